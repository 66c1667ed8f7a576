//! Cells as the protocol writes them: `x,y`, from 0, with the column first.

use crate::domain::Cell;

pub(super) fn read_point(text: &str) -> Option<Cell> {
    numbers(text).map(|[x, y]| Cell::new(y, x).offset(1, 1))
}

pub(super) fn spelled(cell: Cell) -> String {
    format!("{},{}", cell.col - 1, cell.row - 1)
}

/// Exactly `N` numbers, parted by commas.
pub(super) fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let parsed: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

//! The Gomocup protocol, with which a *manager* runs games between five-in-a-row engines.
//!
//! `brain` is the engine's end, and serves `expert` to a manager. `strategy` is the manager's
//! end, and makes any engine a strategy. This file holds the encodings that both use.

mod brain;
mod input;
mod settings;
mod stones;
mod strategy;
mod yixin;

pub use self::brain::serve_gomocup;
pub use self::strategy::GomocupStrategy;
use crate::domain::{Cell, GomokuRule};

/// Reads a cell in the protocol's form: `x,y`, the column first, both counted from 0.
fn parse_point(text: &str) -> Option<Cell> {
    parse_numbers(text).map(|[x, y]| Cell::new(y, x).offset(1, 1))
}

fn format_point(cell: Cell) -> String {
    format!("{},{}", cell.col - 1, cell.row - 1)
}

/// The points on one line, with a space between them.
fn format_points(cells: &[Cell]) -> String {
    cells.iter().copied().map(format_point).collect::<Vec<_>>().join(" ")
}

/// Reads exactly `N` numbers, separated by commas.
fn parse_numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let parsed: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

/// The rule that a value of `INFO rule` stands for. The value is a bit set, in which 1 means
/// exactly five and 4 means renju. Renju already says which lines win, so 5 is the same as 4.
fn rule_from_number(number: i64) -> Option<GomokuRule> {
    match number {
        0 => Some(GomokuRule::Freestyle),
        1 => Some(GomokuRule::Exact),
        4 | 5 => Some(GomokuRule::Renju),
        _ => None,
    }
}

/// The value of `INFO rule` for a rule.
fn rule_number(rule: GomokuRule) -> u8 {
    match rule {
        GomokuRule::Freestyle => 0,
        GomokuRule::Exact => 1,
        GomokuRule::Renju => 4,
    }
}

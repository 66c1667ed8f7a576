//! Cells and areas.

use super::boards::*;
use crate::domain::*;

#[test]
fn a_diagonal_step_counts_as_one() {
    assert_eq!([at(1, 1), at(4, 2), at(-1, 9)].map(|cell| at(1, 1).distance(cell)), [0, 3, 8]);
}

#[test]
fn an_offset_stops_at_the_largest_number() {
    assert_eq!(at(2, 3).offset(1, -5), at(3, -2));
    assert_eq!(at(i32::MAX, i32::MIN).offset(1, -1), at(i32::MAX, i32::MIN));
}

#[test]
fn an_area_is_the_rectangle_between_any_two_corners() {
    let area = Area::new(at(3, 1), at(2, 2));
    assert_eq!((area.top_left(), area.bottom_right()), (at(2, 1), at(3, 2)));
    assert!(area.cells().eq([at(2, 1), at(2, 2), at(3, 1), at(3, 2)]));
    assert!(Area::around(at(2, 2), 2).cells().filter(|&cell| area.contains(cell)).eq(area.cells()));
    assert_eq!(area.including(at(0, 5)), Area::new(at(0, 1), at(3, 5)));
    assert_eq!([at(9, -9), at(2, 2)].map(|cell| area.clamp(cell)), [at(3, 1), at(2, 2)]);
    assert_eq!(Area::around(at(0, 5), 2), Area::new(at(-2, 3), at(2, 7)));
}

#[test]
fn the_centre_rounds_up_and_to_the_left() {
    let centre = |board: &str| board.parse::<BoardSize>().unwrap().centre();
    assert_eq!(["15", "4x6", "infinite"].map(centre), [at(8, 8), at(2, 3), at(2, 2)]);
}

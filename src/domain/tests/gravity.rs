//! Marks that fall. In a picture, `v` is each cell on which a mark would land.

use super::boards::*;
use crate::domain::*;

fn falling(picture: &str) -> Game {
    drawn(picture, |rules| rules.with_win_length(3)?.with_gravity())
}

#[test]
fn a_mark_lands_on_the_lowest_free_cell_of_its_column() {
    let picture = "
        ..vO
        .vOX
        vXXO";
    let game = falling(picture);
    assert_eq!(sorted(game.legal_moves()), signs(picture, 'v'));
    let landings = [None, Some(at(3, 1)), Some(at(2, 2)), Some(at(1, 3)), None, None];
    assert_eq!([0, 1, 2, 3, 4, 5].map(|col| game.landing(col)), landings);
    assert_eq!(game.free_cells().len(), 6);
}

#[test]
fn no_mark_floats_in_play_or_in_a_set_up() {
    let empty = falling("... ... ...");
    assert_eq!(empty.check(at(2, 1)), Err(MoveError::Floating(at(2, 1))));
    assert!(empty.clone().with_setup([(at(2, 1), X), (at(3, 1), O)]).is_ok());
    assert_eq!(
        empty.with_setup([(at(1, 1), X), (at(3, 1), O)]),
        Err(MoveError::Floating(at(1, 1)))
    );
}

#[test]
fn a_line_wins_only_once_its_cell_can_be_reached() {
    let game = falling("... XX. OO.");
    assert!(game.completes_line(at(2, 3), X) && !game.would_win(at(2, 3), X));
    assert!(game.would_win(at(3, 3), O) && !game.completes_line(at(3, 3), X));
}

#[test]
fn without_gravity_nothing_falls() {
    let game = tic_tac_toe("");
    assert_eq!((game.landing(1), game.legal_moves().count()), (None, 9));
}

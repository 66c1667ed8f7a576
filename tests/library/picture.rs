use noughts::adapters::draw_board;
use noughts::*;

use crate::{cell, game};

fn draw(game: Game, symbols: [&str; 2], around: Option<Cell>) -> String {
    draw_board(&SessionState::new(game, symbols.map(Player::human).into()).unwrap(), around)
}

#[test]
fn wide_symbols_keep_the_columns_aligned_and_the_winning_line_is_marked() {
    let expected = "     1    2    3
   ┌────┬────┬────┐
 1 │[❌]│[❌]│    │
   ├────┼────┼────┤
 2 │    │    │ e\u{301}  │
   └────┴────┴────┘
";
    assert_eq!(draw(game("2x3", 2, "1,1 2,3 1,2"), ["❌", "e\u{301}"], None), expected);
}

#[test]
fn an_unbounded_board_starts_as_a_plain_one_and_grows() {
    let plain = |board, moves| draw(game(board, 3, moves), ["X", "O"], None);
    assert_eq!(plain("infinite", "2,2"), plain("3", "2,2"));
    let grown = plain("infinite", "2,2 0,-1");
    assert!(grown.starts_with("    -1   0   1   2   3\n") && grown.contains(" 0 │(O)│"), "{grown}");
}

#[test]
fn past_25_cells_a_window_counts_the_marks_outside_it() {
    let far = game("infinite", 5, "-1000000,-1000000 1,1 1000000,1000000");
    let last = draw(far.clone(), ["X", "O"], None);
    assert!(last.contains("(X)") && last.contains("2 marks outside") && last.lines().count() < 32);
    let viewed = draw(far, ["X", "O"], Some(cell("1,1")));
    assert!(viewed.contains(" O ") && !viewed.contains("(X)"));

    assert!(!draw(game("25", 5, "1,1 25,25"), ["X", "O"], None).contains("outside"));
    assert!(draw(game("26", 5, "1,1 26,26"), ["X", "O"], None).contains("1 mark outside"));
}

#[test]
fn an_empty_cell_never_looks_like_a_mark() {
    assert_eq!(draw(game("10", 5, "1,1 2,2"), ["·", "O"], None).matches('·').count(), 1);
}

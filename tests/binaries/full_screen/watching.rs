//! Games between AIs.

use super::{full_screen, moves_in};
use crate::Desk;
use crate::terminal::Terminal;

const AIS: &str = "--player X=chain --player O=chain --seed 1";

#[test]
fn a_game_is_stepped_saved_played_out_and_left_on_show() {
    let desk = Desk::new();
    // Nobody moves behind the menu, and keys that come with the one that closes it are in time.
    let mut terminal = Terminal::start(&desk, &format!("play {AIS}"));
    terminal.expect("Who starts");
    terminal.type_in("\r ");
    terminal.expect("Paused");
    terminal.type_in("..");
    terminal.expect("2 O ");
    terminal.type_in(":save game.json\r");
    terminal.expect("Saved to");
    assert_eq!(moves_in(&desk, "game.json").len(), 2);

    terminal.type_in("+++ ");
    assert!(terminal.expect("Play again?").contains("The game is a draw"));
    terminal.type_in("\x1b[D");
    terminal.expect("Move 8 of 9");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
    terminal.expect("Score: X 0, O 0, drawn 1");
}

#[test]
fn a_finished_game_that_is_loaded_stays_on_show() {
    let desk = Desk::new();
    desk.output(&format!("{AIS} --autosave game.json"), "");
    let mut terminal = full_screen(&desk, "--load game.json");
    terminal.expect("The game is a draw");
    terminal.type_in("3\r");
    terminal.expect("Move 3 of 9");
}

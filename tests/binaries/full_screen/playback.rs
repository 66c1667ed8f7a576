//! Games that the user only watches: `noughts replay` on a terminal, and games between AIs.

use rustix::process::Signal;

use super::{full_screen, moves_in};
use crate::terminal::Terminal;
use crate::{Desk, send};

fn replay(flags: &str) -> (Desk, Terminal) {
    let desk = Desk::new();
    desk.output("--autosave game.json", "1 1\n2 2\n3 3\n1 2\nresign\n");
    let terminal = Terminal::start(&desk, &format!("replay game.json {flags}"));
    (desk, terminal)
}

#[test]
fn a_console_replay_goes_back_and_jumps() {
    let (_desk, mut terminal) = replay("--notation letters");
    terminal.expect("move 1 of 4");
    terminal.type_in("end\r");
    assert!(terminal.expect("Enter leaves").contains("Player X resigns"));
    terminal.type_in("b\r");
    terminal.expect("move 4 of 4");
    terminal.type_in("what\r");
    terminal.expect("a number from 0 to 4");
    terminal.type_in("1\r\r");
    terminal.expect("Player O has entered a move in b2");
    terminal.type_in("99\r\r");
    assert_eq!(terminal.wait(), 0);
}

#[test]
fn a_full_screen_replay_takes_keys_and_clicks() {
    let (_desk, mut terminal) = replay("--io tui");
    terminal.expect("Move 0 of 4");
    terminal.type_in("\x1b[C\r");
    terminal.expect("Move 2 of 4");
    terminal.click_on("4 O 1,2");
    terminal.expect("Player O wins");
    terminal.click_on("back");
    terminal.expect("Move 3 of 4");
    terminal.type_in("0\r+++ ");
    terminal.expect("Player X resigns");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
}

#[test]
fn a_signal_ends_a_replay_with_the_terminal_restored() {
    let (_desk, mut terminal) = replay("--io tui");
    terminal.expect("Move 0 of 4");
    send(terminal.process_id(), Signal::TERM);
    assert_eq!(terminal.wait(), 143);
}

const TWO_AIS: &str = "--player X=chain --player O=chain --seed 1";

#[test]
fn a_game_is_stepped_saved_played_out_and_left_on_show() {
    let desk = Desk::new();
    // No AI moves while the menu is open. The space arrives together with the Enter that closes
    // the menu, so it pauses the game before the first move.
    let mut terminal = Terminal::start(&desk, &format!("play {TWO_AIS}"));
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
    desk.output(&format!("{TWO_AIS} --autosave game.json"), "");
    let mut terminal = full_screen(&desk, "--load game.json");
    terminal.expect("The game is a draw");
    terminal.type_in("3\r");
    terminal.expect("Move 3 of 9");
}

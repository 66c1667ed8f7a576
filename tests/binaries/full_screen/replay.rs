//! `noughts replay` on a terminal, in both its forms.

use rustix::process::Signal;

use crate::terminal::Terminal;
use crate::{Desk, send};

fn replay(flags: &str) -> (Desk, Terminal) {
    let desk = Desk::new();
    desk.output("--autosave game.json", "1 1\n2 2\n3 3\n1 2\nresign\n");
    let terminal = Terminal::start(&desk, &format!("replay game.json {flags}"));
    (desk, terminal)
}

#[test]
fn the_console_goes_back_and_jumps() {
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
fn the_full_screen_takes_keys_and_clicks() {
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
fn a_signal_ends_the_full_screen_with_the_terminal_restored() {
    let (_desk, mut terminal) = replay("--io tui");
    terminal.expect("Move 0 of 4");
    send(terminal.process(), Signal::TERM);
    assert_eq!(terminal.wait(), 143);
}

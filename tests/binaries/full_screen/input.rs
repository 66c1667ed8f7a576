//! Pastes, bursts of keys, the mouse and control keys.

use super::{full_screen, moves_in};
use crate::Desk;

#[test]
fn a_paste_is_text_on_the_command_line() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--autosave game.json");
    terminal.paste("hello world, thank you\n");
    terminal.expect(":hello world, thank you");
    terminal.type_in("\r");
    assert!(terminal.expect("Type help for the commands").contains("The input must be"));
    terminal.paste("1 3");
    terminal.type_in("\rq");
    assert_eq!(terminal.wait(), 0);
    assert_eq!(moves_in(&desk, "game.json"), [(1, 3)]);
}

#[test]
fn a_burst_of_moves_is_played_in_full() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--board infinite --win 100");
    terminal.type_in(&format!("{}:save game.json\r", "\r\x1b[C".repeat(600)));
    terminal.expect("Saved to");
    assert_eq!(moves_in(&desk, "game.json"), Vec::from_iter((2..602).map(|col| (2, col))));
}

#[test]
fn a_key_at_the_end_of_a_burst_is_seen() {
    let desk = Desk::new();
    for last in ["q", "\x03"] {
        let mut terminal = full_screen(&desk, "");
        terminal.type_in(&("hl".repeat(1500) + last));
        assert_eq!(terminal.wait(), 0);
    }
}

#[test]
fn ctrl_l_erases_stray_output() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "");
    terminal.show_stray_output("\x1b[1;1HYou have mail\x1b[5;1HYou have mail");
    terminal.type_in("\x0c");
    terminal.expect_no("You have mail");
    terminal.expect("Noughts");
}

#[test]
fn a_digit_or_a_click_drops_a_disc() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--game connect4 --autosave game.json");
    terminal.type_in("77h\r");
    terminal.expect("3 X col 6");
    terminal.click_on(" 1 ");
    terminal.expect("4 O col 1");
    assert_eq!(moves_in(&desk, "game.json"), [(6, 7), (5, 7), (6, 6), (6, 1)]);
}

#[test]
fn escape_cancels_a_long_command() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--board 15 --moves 8,8 --think 1h");
    terminal.type_in("t");
    terminal.expect("Working");
    terminal.type_in("\x1b");
    terminal.expect("Player O to move");
}

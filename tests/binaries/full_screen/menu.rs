//! The menu of `noughts play`.

use super::moves_in;
use crate::Desk;
use crate::terminal::Terminal;

fn at_the_menu(desk: &Desk, flags: &str) -> Terminal {
    let terminal = Terminal::start(desk, &format!("play {flags}"));
    terminal.expect("q quit");
    terminal
}

#[test]
fn one_key_starts_tic_tac_toe_against_an_easy_opponent() {
    let desk = Desk::new();
    let mut terminal = at_the_menu(&desk, "");
    terminal.expect("[Tic-tac-toe]");
    terminal.type_in("\r\r");
    assert!(terminal.expect("Player O has entered").contains("O easy"));
}

#[test]
fn keys_typed_ahead_belong_to_the_game_that_was_chosen() {
    let desk = Desk::new();
    let mut terminal = at_the_menu(&desk, "--autosave game.json");
    terminal.type_in("ljhhjl\r26");
    terminal.expect("2 X col 6");
    assert_eq!(moves_in(&desk, "game.json"), [(6, 2), (6, 6)]);
}

#[test]
fn the_menu_works_with_the_mouse_alone() {
    let desk = Desk::new();
    let mut terminal = at_the_menu(&desk, "");
    for text in ["Renju", "8 Hard", "Opponent (O)", "Play  ]"] {
        terminal.click_on(text);
    }
    assert!(terminal.expect("1 O ").contains("renju"));
    terminal.click_on("m menu");
    terminal.expect("[8 Hard]");
    terminal.click_on("q quit");
    assert_eq!(terminal.wait(), 0);
}

#[test]
fn flags_set_the_menu_and_no_ai_moves_behind_it() {
    let desk = Desk::new();
    let mut terminal = at_the_menu(&desk, "--game gomoku --ai 5 --first O --autosave game.json");
    for chosen in ["[Gomoku]", "[5 Medium]", "[Opponent (O)]"] {
        terminal.expect(chosen);
    }
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
    assert!(!desk.path("game.json").exists());
}

#[test]
fn a_loaded_game_comes_first_and_survives_opening_the_menu() {
    let desk = Desk::new();
    desk.output("--autosave game.json", "1 1\n");
    let mut terminal = at_the_menu(&desk, "--load game.json");
    terminal.expect("1 X 1,1");
    terminal.type_in("mlh");
    terminal.expect("Carry on");
    terminal.type_in("\r");
    terminal.expect("1 X 1,1");

    terminal.type_in("ml\r");
    terminal.expect("Press u to go back");
    terminal.type_in("u");
    terminal.expect("1 X 1,1");
}

#[test]
fn a_choice_waits_neither_for_an_ai_nor_for_an_answer() {
    let desk = Desk::new();
    let mut terminal = at_the_menu(&desk, "--game gomoku --moves 8,8 --ai expert --think 1h");
    terminal.expect("Player O is thinking");
    terminal.type_in("mh\r");
    terminal.expect("with gravity");
    terminal.type_in(":resign\r");
    terminal.expect("Play again?");
    terminal.type_in("mh\r");
    terminal.expect("3x3 board");
}

//! The clock and Swap2.

use super::full_screen;
use crate::Desk;
use crate::terminal::Terminal;

#[test]
fn the_flag_falls_without_a_key_and_undo_does_not_lift_it() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--clock 300ms --moves 1,1");
    assert!(terminal.expect("Play again?").contains("Player O has run out of time"));
    terminal.type_in("u");
    terminal.expect("cannot be undone");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
    terminal.expect("Score: X 1, O 0");
}

#[test]
fn a_bot_that_never_answers_loses_on_time() {
    let desk = Desk::new();
    let terminal = full_screen(&desk, "--clock 300ms --moves 1,1 --ai 'bot:sleep 600'");
    assert!(terminal.expect("Play again?").contains("Player O has run out of time"));
}

#[test]
fn a_clock_ticks_without_a_key() {
    let desk = Desk::new();
    let terminal = full_screen(&desk, "--clock 1h");
    assert!(terminal.expect(" 59:").contains("1:00:00"));
}

#[test]
fn the_next_run_has_the_clock_and_the_rule_and_continues_after_the_swap() {
    let desk = Desk::new();
    let mut terminal =
        Terminal::start(&desk, "play --name X=Mia --name O=Ben --player X=human --player O=human");
    for text in ["Gomoku", "Swap2", "30m+30s", "Play  ]"] {
        terminal.click_on(text);
    }
    terminal.expect("Mia: place 3 stones");
    terminal.type_in("h8\ri9\rj7\r");
    terminal.click_on("Take Black");
    terminal.expect("Mia (O) to move");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);

    let mut terminal = Terminal::start(&desk, "play");
    for text in ["[Gomoku]", "[30m+30s]", "[Swap2]", "[Mia (X)]", "X: Mia"] {
        terminal.expect(text);
    }
    terminal.click_on("Continue");
    // Three increments have put Mia's clock above the main time.
    assert!(terminal.expect("Mia (O) to move").contains("O Mia    31:"));
    terminal.type_in("u");
    terminal.expect("Ben: choose a colour");

    let terminal = Terminal::start(&desk, "play --game connect4");
    assert!(!terminal.expect("[30m+30s]").contains("Swap2"));
}

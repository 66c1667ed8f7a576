//! The full screen, in a pseudo-terminal.

mod club;
mod input;
mod kept_games;
mod menu;
mod playback;
mod terminal_state;

use noughts::adapters::{CapturedOutput, NearbyStrategy, SavedGame, ScriptedInput};
use noughts::{Rules, Seat, SessionBuilder};

use crate::Desk;
use crate::terminal::Terminal;

/// Starts a game on the full screen, and waits for the first frame.
fn full_screen(desk: &Desk, arguments: &str) -> Terminal {
    let terminal = Terminal::start(desk, &format!("--io tui {arguments}"));
    terminal.expect("q quit");
    terminal
}

/// The moves of a saved game, as rows and columns.
fn moves_in(desk: &Desk, file: &str) -> Vec<(i32, i32)> {
    let saved = SavedGame::load(desk.path(file)).unwrap();
    saved.game().moves().iter().map(|cell| (cell.row, cell.col)).collect()
}

#[test]
fn one_script_gives_the_same_game_through_every_adapter() {
    let script = [
        "1 1", "1 1", "nonsense", "9 9", "undo", "undo", "redo", "5 5", "help me", "9 1", "resign",
        "n",
    ];
    let mut session = SessionBuilder::new(Rules::new("9".parse().unwrap()))
        .add_player("X", Seat::human())
        .add_player("O", Seat::ai("nearby", NearbyStrategy::default()))
        .with_seed(3)
        .build(ScriptedInput::new(script), CapturedOutput::new())
        .unwrap();
    session.run().unwrap();
    assert_eq!(session.state().game().moves().len(), 6);

    let (desk, flags) = (Desk::new(), "--board 9 --ai nearby --seed 3 --autosave");
    desk.output(&format!("{flags} console"), &script.join("\n"));
    desk.output(&format!("{flags} json --io json"), &script.join("\n"));
    let mut terminal = full_screen(&desk, &format!("{flags} tui"));
    terminal.type_in(&script.map(|line| format!(":{line}\r")).concat());
    assert_eq!(terminal.wait(), 0);
    for file in ["console", "json", "tui"] {
        assert_eq!(
            SavedGame::load(desk.path(file)).unwrap(),
            SavedGame::of(session.state()),
            "{file}"
        );
    }
}

#[test]
fn a_name_that_cannot_be_used_is_refused_with_the_cause() {
    for (flags, cause) in [
        ("--name Mia", "as in X=Mia"),
        ("--name X=", "the name is empty"),
        ("--name X=\x1b[31mMia", "control character"),
        (&format!("--name X={}", "a".repeat(33)), "at most 32 characters"),
        ("--name Z=Mia", "the symbols are X, O"),
        ("--name X=Mia --name x=Tom", "X is named twice"),
    ] {
        Desk::new().assert_fails(flags, 2, cause);
    }
}

#[test]
fn bare_noughts_uses_names_and_writes_no_file() {
    let desk = Desk::new();
    assert!(desk.output("--name 'o = Mia Rose '", "resign\nn\n").contains("Mia Rose wins"));
    let mut terminal = full_screen(&desk, "--name X=Mia");
    terminal.expect("Mia to move");
    terminal.type_in("\rq");
    assert_eq!(terminal.wait(), 0);
    assert_eq!(std::fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn keys_and_clicks_play_a_game() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--autosave game.json --notation xy");
    let (up, click_bottom_right) = ("\x1b[A", "\x1b[<0;44;18M\x1b[<0;44;18m");
    terminal.type_in(&format!("\r{up}{up}{up} hh\rur"));
    terminal.expect("Restored 1 move");
    terminal.type_in("t");
    terminal.expect("Hint: row 3 and column 3 blocks");
    terminal.type_in(&format!("jjh\r{click_bottom_right}"));
    assert!(terminal.expect("Play again?").contains("Player X wins"));
    assert!(desk.read("game.json").contains("[[2,2],[1,2],[1,1],[3,2],[3,3]]"));

    terminal.type_in("yy?");
    terminal.expect("save FILE");
    terminal.type_in("q");
    assert_eq!(terminal.wait(), 0);
    terminal.expect("Score: X 1, O 0, drawn 0\nThanks for playing");
}

#[test]
fn a_large_board_scrolls_and_survives_resizing() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "--board infinite --moves 1,1");
    terminal.type_in(":view -999999 1000000\r");
    terminal.expect("1 mark unseen");
    terminal.type_in("KL");
    terminal.resize(20, 5);
    terminal.expect("too small");
    terminal.resize(150, 50);
    terminal.expect("Cursor -1000000,1000000");
    terminal.type_in("c");
    terminal.expect("(X)");
}

//! The full screen, in a pseudo-terminal.

mod input;
mod job_control;
mod menu;
mod replay;
mod watching;

use noughts::adapters::{CapturedOutput, NearbyStrategy, SavedGame, ScriptedInput, open_tui};
use noughts::{CommandRow, Keyword, Rules, Seat, SessionBuilder, StopFlag};
use portable_pty::CommandBuilder;
use rustix::process::Signal;

use crate::terminal::Terminal;
use crate::{Desk, NOUGHTS, send};

fn full_screen(desk: &Desk, arguments: &str) -> Terminal {
    let terminal = Terminal::start(desk, &format!("--io tui {arguments}"));
    terminal.expect("q quit");
    terminal
}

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

#[test]
fn every_way_out_restores_the_terminal_even_while_an_ai_thinks() {
    for (seats, sign) in [("", "Player O to move"), ("--ai expert", "Player O is thinking")] {
        for (keys, status) in [("q", 0), ("\x03", 0), ("", 143)] {
            let desk = Desk::new();
            let mut terminal =
                full_screen(&desk, &format!("--board 15 --moves 8,8 --think 1h {seats}"));
            terminal.expect(sign);
            match keys {
                "" => send(terminal.process(), Signal::TERM),
                keys => terminal.type_in(keys),
            }
            assert_eq!(terminal.wait(), status, "{seats} {keys:?}");
        }
    }
}

#[test]
fn an_error_restores_the_terminal_before_it_is_shown() {
    let desk = Desk::new();
    desk.write("essay.txt", "Dear all");
    let mut terminal = Terminal::start(&desk, "--io tui --autosave essay.txt");
    assert_eq!(terminal.wait(), 1);
    terminal.expect("error: cannot autosave");
}

/// No binary has a command that panics, so this test runs itself again, as a library user's program.
#[test]
fn a_panic_in_a_users_own_command_restores_the_terminal() {
    const INSIDE: &str = "NOUGHTS_TEST_IN_TERMINAL";
    if std::env::var_os(INSIDE).is_some() {
        let (input, output) = open_tui(StopFlag::default()).unwrap();
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .add_command(CommandRow::new(Keyword::new(["boom"]), |(), _: &_| panic!("it blew up")));
        builder.build(input, output).unwrap().run().unwrap();
        return;
    }
    let mut itself = CommandBuilder::new(std::env::current_exe().unwrap());
    itself.args(["--nocapture", "a_panic_in_a_users_own_command"]);
    itself.env(INSIDE, "1");
    itself.env("RUST_BACKTRACE", "0");
    let mut terminal = Terminal::run(itself);
    terminal.expect("Player X to move");
    terminal.type_in(":boom\r");
    assert_eq!(terminal.wait(), 101);
    terminal.expect("it blew up");
}

#[test]
fn without_a_terminal_there_is_a_clear_error() {
    for arguments in ["--io tui", "play"] {
        Desk::new().assert_fails(arguments, 1, "needs a terminal");
        Desk::new().assert_fails(arguments, 1, "--io console");
    }
}

#[test]
fn a_dumb_terminal_is_pointed_to_the_console() {
    let mut command = CommandBuilder::new(NOUGHTS);
    command.args(["--io", "tui"]);
    let mut terminal = Terminal::of_kind("dumb", command);
    assert_eq!(terminal.wait(), 1);
    assert!(terminal.expect("--io console").contains("TERM is dumb"));
}

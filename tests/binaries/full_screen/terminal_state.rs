//! The terminal is left as it was found: after a quit, a signal, an error, a panic and Ctrl-Z.
//! A terminal that is unfit for the full screen gets a clear error.

use noughts::adapters::open_tui;
use noughts::{CommandRow, Keyword, Rules, Seat, SessionBuilder, StopFlag};
use portable_pty::CommandBuilder;
use rustix::process::Signal;

use super::full_screen;
use crate::terminal::Terminal;
use crate::{Desk, NOUGHTS, send};

#[test]
fn every_way_out_restores_the_terminal_even_while_an_ai_thinks() {
    for (seats, status_line) in [("", "Player O to move"), ("--ai expert", "Player O is thinking")]
    {
        for (keys, status) in [("q", 0), ("\x03", 0), ("", 143)] {
            let desk = Desk::new();
            let mut terminal =
                full_screen(&desk, &format!("--board 15 --moves 8,8 --think 1h {seats}"));
            terminal.expect(status_line);
            match keys {
                "" => send(terminal.process_id(), Signal::TERM),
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

/// No binary has a command that panics. This test therefore starts its own executable in a terminal,
/// where it acts as a library user's program.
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
    let mut terminal = Terminal::with_term("dumb", command);
    assert_eq!(terminal.wait(), 1);
    assert!(terminal.expect("--io console").contains("TERM is dumb"));
}

/// Runs the game as a shell's job. After the job is suspended, Enter makes the shell run `fg`.
fn under_a_shell(desk: &Desk) -> Terminal {
    let script = r#"set -m
        sh -c 'echo $$ > pid; exec "$0" --io tui' "$0"
        echo the shell is back; read line; fg"#;
    let mut shell = CommandBuilder::new("sh");
    shell.args(["-c", script, NOUGHTS]);
    shell.cwd(desk.path(""));
    let terminal = Terminal::run(shell);
    terminal.expect("q quit");
    terminal
}

#[test]
fn the_shell_gets_a_restored_terminal_and_fg_resumes_the_game() {
    for by_key in [true, false] {
        let desk = Desk::new();
        let mut terminal = under_a_shell(&desk);
        terminal.type_in("\r");
        terminal.expect("Player O to move");
        match by_key {
            true => terminal.type_in("\x1a"),
            false => send(desk.read("pid").trim().parse().unwrap(), Signal::TSTP),
        }
        terminal.expect("the shell is back");
        terminal.expect_restored();

        terminal.type_in("\r");
        terminal.expect("Player O to move");
        terminal.type_in("u");
        terminal.expect("Took back 1 move");
        terminal.type_in("q");
        assert_eq!(terminal.wait(), 0);
    }
}

#[test]
fn with_no_shell_ctrl_z_does_not_freeze_the_terminal() {
    let desk = Desk::new();
    let mut terminal = full_screen(&desk, "");
    terminal.type_in("\x1a");
    terminal.expect("no shell to go back to");
}

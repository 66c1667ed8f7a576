//! Suspending, under a shell.

use portable_pty::CommandBuilder;
use rustix::process::Signal;

use super::full_screen;
use crate::terminal::Terminal;
use crate::{Desk, NOUGHTS, send};

/// Runs the game as a job. Once it has stopped, a line brings it back.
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
fn the_shell_gets_a_sound_terminal_and_the_game_comes_back() {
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
        terminal.expect_as_found();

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

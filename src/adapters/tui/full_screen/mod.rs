//! A session on the full screen, with a menu, and with a pace for games between AIs.

mod setup_menu;
#[cfg(test)]
mod tests;

use crate::adapters::tui::{Mode, TuiInput, TuiOutput, open_as};
use crate::domain::{Exit, OutputSink, PortError, Session, SessionBuilder, Status, StopFlag};

/// What the screen shows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The menu, unless the game has a mark in it already.
    Menu,
    /// The game.
    Game,
}

/// Takes over the terminal, as [`open_tui`](crate::adapters::open_tui) does, for a session that is
/// to be built by [`prepare`] and driven by [`run`].
///
/// # Errors
/// Without a terminal that is fit for it.
pub fn open(opening: Opening, stop: StopFlag) -> Result<(TuiInput, TuiOutput), PortError> {
    open_as(
        Mode::WithMenu { menu: setup_menu::rows, opens_at_menu: opening == Opening::Menu },
        stop,
    )
}

/// Adds the menu's command, and has a game between AIs stay on show at its end.
pub fn prepare(builder: SessionBuilder) -> SessionBuilder {
    builder.add_command(setup_menu::command()).attended()
}

/// As [`Session::run`], but each move of an AI waits for the screen's leave.
///
/// # Errors
/// As soon as a port fails.
pub fn run(session: &mut Session<TuiInput, impl OutputSink>) -> Result<Exit, PortError> {
    session.advance()?;
    loop {
        let (state, game) = (session.state(), session.state().game());
        let ai_is_next = !game.is_over() && !state.players()[game.to_move().index()].is_human();
        match session.status() {
            Status::Ended(exit) => return Ok(exit),
            Status::Ready if ai_is_next => match session.input().before_ai_moves()? {
                Some(command) => session.submit(command).map(drop),
                None => session.advance().map(drop),
            },
            _ => session.step().map(drop),
        }?;
    }
}

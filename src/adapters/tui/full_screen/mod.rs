//! A session on the full screen, with a menu, and with a pace for games between AIs.

mod setup_menu;
#[cfg(test)]
mod tests;

use crate::adapters::tui::{Mode, TuiInput, TuiOutput, open_as};
use crate::domain::{PortError, SessionBuilder, SessionState, StopFlag};

/// What the screen shows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The menu, unless the game has a mark in it already.
    Menu,
    /// The game.
    Game,
}

/// Takes over the terminal, as [`open_tui`](crate::adapters::open_tui) does, for a session that is
/// to be built by [`prepare`].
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

/// Shows the game in `record` from its start, until the user quits or `stop` is raised.
///
/// # Errors
/// Without a terminal that is fit for it.
pub fn replay(record: SessionState, stop: StopFlag) -> Result<(), PortError> {
    super::show_replay(record, stop)
}

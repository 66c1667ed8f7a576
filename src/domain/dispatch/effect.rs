use crate::domain::{Cell, Ending};

/// What an [`Executor`](crate::Executor) may ask of the session. One that the rules forbid is rejected, and those
/// after it are dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Mark this cell for the player to move.
    Play(Cell),
    /// Go back to the previous human turn.
    Undo,
    /// Go forward again.
    Redo,
    /// Answer the open question with a yes or a no.
    Answer(bool),
    /// Cut the game short.
    End(Ending),
    /// Show the board, around this cell if there is one.
    ShowBoard(Option<Cell>),
    /// List the commands.
    ShowHelp,
    /// Recommend a move.
    Suggest {
        /// The move.
        cell: Cell,
        /// Why, as free text.
        reason: String,
    },
    /// Show this text.
    Say(String),
    /// End the session.
    Quit,
}

use crate::domain::{Cell, Ending, Notation, PlayerId, Rules};

/// What an [`Executor`](crate::Executor) may ask of the session. One that the rules forbid is rejected, and those
/// after it are dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Mark this cell for the player to move.
    Play(Cell),
    /// Go back to the previous human turn or, from the start of a game, to the one that was left.
    Undo,
    /// Go forward again.
    Redo,
    /// Answer the open question with a yes or a no.
    Answer(bool),
    /// Cut the game short.
    End(Ending),
    /// Leave this game for another. Unfinished, it scores for nobody.
    NewGame {
        /// The new game's rules.
        rules: Rules,
        /// Its usual notation, or `None` for this game's. The session's own choice outranks it.
        notation: Option<Notation>,
        /// Who starts it, by their place in this game, or `None` for whoever would anyway.
        first: Option<PlayerId>,
    },
    /// Set whether, after each finished game, the next player in the order goes first.
    Alternate(bool),
    /// Hand a player's marks and score to somebody else, from this move on.
    Seat {
        /// Whose.
        player: PlayerId,
        /// `human`, or a name for the maker of
        /// [`with_ai_command`](crate::SessionBuilder::with_ai_command).
        kind: String,
    },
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

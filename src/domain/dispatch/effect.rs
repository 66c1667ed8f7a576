//! What a command can ask the session to do.

use crate::domain::{
    Cell, ColourChoice, Ending, Game, Hint, Notation, OpeningRule, PlayerId, Rules, TimeControl,
};

/// What an [`Executor`](crate::Executor) may ask of the session.
///
/// The session applies a command's effects in order. If the rules forbid one, it is rejected and
/// the effects after it are dropped. The effects before it stand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Mark this cell for the player to move. It is rejected if that player is an AI.
    Play(Cell),
    /// Make this choice under the opening rule. It is rejected if an AI is to choose.
    Choose(ColourChoice),
    /// Go back to the previous human turn or, from the start of a game, to the one that was left.
    Undo,
    /// Go forward again.
    Redo,
    /// Answer the open question with a yes or a no.
    Answer(bool),
    /// Cut the game short. On an AI's turn, that AI's resignation is rejected.
    End(Ending),
    /// Leave this game for a new one. An unfinished game does not count in the score.
    NewGame {
        /// The new game's rules.
        rules: Rules,
        /// Its usual notation, or `None` to keep this game's. A notation that the players chose
        /// overrides it.
        notation: Option<Notation>,
        /// Who starts it, by their place in this game. With `None`, the usual player starts.
        first: Option<PlayerId>,
    },
    /// Leave this game, and continue the given one with the same players in the same order.
    Resume(Box<Game>),
    /// Set the clock and the opening rule for the next [`NewGame`](Self::NewGame) or
    /// [`Resume`](Self::Resume). Without this, a game has those of the game before it.
    NextGame {
        /// The time control, or `None` for no clock.
        time_control: Option<TimeControl>,
        /// The opening rule, if any.
        opening_rule: Option<OpeningRule>,
    },
    /// Set or remove a player's name.
    Name {
        /// The player to name.
        player: PlayerId,
        /// The new name.
        name: Option<String>,
    },
    /// Set whether, after each finished game, the next player in the order goes first.
    Alternate(bool),
    /// Hand a player's marks and score to somebody else, from this move on.
    Seat {
        /// The player whose seat changes hands.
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
    /// Recommend a move as [`Suggest`](Self::Suggest) does, and keep its data in
    /// [`SessionState::hint`](crate::SessionState::hint). The crate's `hint` command uses it.
    Hint {
        /// The move, and what is known about it.
        hint: Hint,
        /// The same in English.
        reason: String,
    },
    /// Recommend a choice under the opening rule.
    SuggestChoice(ColourChoice),
    /// Have the session's caller compute a hint, by way of a [`MoveRequest`](crate::MoveRequest).
    /// The same row must accept the [`Input::Hint`](crate::Input::Hint) that comes back. It is
    /// rejected unless a human is to move.
    RequestHint,
    /// Show this text.
    Say(String),
    /// End the session.
    Quit,
}

impl Effect {
    /// Whether a move that was computed before this effect may be wrong after it.
    pub(in crate::domain) fn changes_game_or_seat(&self) -> bool {
        match self {
            Self::Play(_) | Self::Undo | Self::Redo | Self::End(_) | Self::Answer(_) => true,
            Self::NewGame { .. } | Self::Resume(_) | Self::Seat { .. } | Self::Quit => true,
            Self::Choose(_) => true,
            Self::NextGame { .. } | Self::SuggestChoice(_) => false,
            Self::Name { .. } | Self::Alternate(_) | Self::ShowBoard(_) | Self::ShowHelp => false,
            Self::Suggest { .. } | Self::Hint { .. } | Self::RequestHint | Self::Say(_) => false,
        }
    }
}

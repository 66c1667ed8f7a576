//! What the session tells an output sink.

use std::ops::RangeInclusive;

use crate::domain::{
    Axis, Cell, ColourChoice, Flaw, Foul, MoveError, Notation, OpeningError, Outcome, PlayerId,
    Prompt, RulesError,
};

/// Something that the session has to say. It is data: adapters choose the words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// A game has begun, or has been resumed.
    GameStarted,
    /// How to move and get help. It comes once, and only if a human plays.
    Instructions,
    /// A tip for a player who may be lost. It changes nothing.
    Guidance(Guidance),
    /// The session waits for an input.
    Prompt(Prompt),
    /// This player's strategy is about to be asked.
    Thinking(PlayerId),
    /// A move has been made.
    Moved {
        /// Whose mark it is. Under an opening rule, the other player may have placed it.
        player: PlayerId,
        /// Where.
        cell: Cell,
    },
    /// A choice has been made under an opening rule. The players may have changed places.
    Chose {
        /// Who chose, by the place that they have now.
        player: PlayerId,
        /// What.
        choice: ColourChoice,
    },
    /// An input changed nothing, and the prompt will be repeated.
    Rejected(Rejection),
    /// These moves, oldest first, have been taken back, with any choices among them.
    Undone(Vec<Cell>),
    /// These moves, oldest first, have been made again, with any choices among them.
    Redone(Vec<Cell>),
    /// Somebody else now plays this player's marks.
    Seated(PlayerId),
    /// The board was asked for, around this cell if there is one.
    Board(Option<Cell>),
    /// The commands in [`SessionState::help`](crate::SessionState::help) were asked for.
    Help,
    /// A command recommends a move.
    Suggestion {
        /// The move.
        cell: Cell,
        /// Why, as free text. For a hint, [`SessionState::hint`](crate::SessionState::hint) has
        /// the same as data.
        reason: String,
    },
    /// A command recommends this choice.
    ChoiceSuggested(ColourChoice),
    /// Free text from a command or an adapter.
    Notice(String),
    /// The game has ended.
    GameOver(Outcome),
    /// The running score is due, after each [`GameOver`](Self::GameOver).
    Score,
    /// The session has ended. Nothing follows.
    Goodbye(Exit),
}

/// A tip for a player who may be lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guidance {
    /// Only humans are seated, and the `ai` command would bring an opponent.
    AiAvailable,
    /// The line just rejected began with this word, which is no command.
    NoCommand(String),
    /// An unfinished game was left, and `undo` goes back to it.
    GameLeft,
}

/// Why an input changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// It is neither a command nor a move in this notation.
    Format(Notation),
    /// This value is not a whole number.
    NotAnInteger(Axis),
    /// This value is outside these bounds.
    OutOfRange(Axis, RangeInclusive<i32>),
    /// The cell has a mark on it.
    Taken,
    /// Under gravity, the cell below is empty.
    Floating,
    /// Under gravity, the column has no room.
    ColumnFull,
    /// Under renju, the move would be this foul.
    Forbidden(Foul),
    /// It is neither a command nor a yes or a no.
    NotYesOrNo,
    /// The line could not be read.
    Unreadable(Flaw),
    /// The command needs a game in progress.
    GameOver,
    /// No human has had an earlier turn in this game.
    NothingToUndo,
    /// Nothing has been undone since the last new move.
    NothingToRedo,
    /// The game was lost on time, which cannot be undone.
    LostOnTime,
    /// The opening rule asks for a choice, and this is none of those that it offers.
    ChooseColour,
    /// The opening rule asks for no choice now.
    NothingToChoose,
    /// The opening rule does not go with that game.
    Opening(OpeningError),
    /// `view` was given no cell.
    NothingToView,
    /// A strategy is to move.
    NotYourTurn,
    /// `new` was given this text, which is neither a preset nor a board.
    NoSuchGame(String),
    /// These rules do not go together, or do not allow this number of players.
    Rules(RulesError),
    /// The session cannot seat an AI.
    NoAi,
    /// The game refused an effect, for a reason that no typed move can have.
    Refused(MoveError),
    /// Free text from a command.
    Other(String),
}

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// A player quit.
    Quit,
    /// The players wanted no further game.
    Declined,
    /// The input ran out.
    EndOfInput,
    /// No human was seated, and the one game is over.
    Completed,
    /// The budget's stop flag was raised, or a strategy was interrupted.
    Interrupted,
}

//! The session as one JSON object a line. `docs/json.md` is the contract.

use std::io::Write;

use serde_json::{Value, json};

use super::{describe, draw_board};
use crate::adapters::view::text::printable;
use crate::domain::{
    Axis, Cell, Ending, Exit, Message, Outcome, OutputSink, PlayerId, PortError, Prompt, Rejection,
    SessionState,
};

/// An [`OutputSink`] that writes each message as a line of JSON, with a `type` and the console's
/// words as `text`.
///
/// ```
/// use noughts::{Exit, Message, OutputSink, SessionState, adapters::JsonWriter};
///
/// let mut out = Vec::new();
/// JsonWriter::new(&mut out).emit(&Message::Goodbye(Exit::Quit), &SessionState::default())?;
/// assert!(out.starts_with(br#"{"type":"goodbye","reason":"quit""#));
/// # Ok::<(), noughts::PortError>(())
/// ```
pub struct JsonWriter<W>(W);

impl<W: Write> JsonWriter<W> {
    /// Writes to any stream, and flushes each line.
    pub fn new(out: W) -> Self {
        Self(out)
    }
}

impl<W: Write> OutputSink for JsonWriter<W> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let mut object = object(message, state);
        object["text"] = describe(message, state).into();
        self.0.write_all(format!("{object}\n").as_bytes())?;
        Ok(self.0.flush()?)
    }
}

fn object(message: &Message, state: &SessionState) -> Value {
    let game = state.game();
    let symbol = |player: &PlayerId| state.symbol(*player);
    match message {
        Message::GameStarted => game_started(state),
        Message::Instructions => json!({"type": "instructions"}),
        Message::Prompt(Prompt::Move(player)) => {
            json!({"type": "prompt", "for": "move", "player": symbol(player)})
        }
        Message::Prompt(Prompt::PlayAgain) => json!({"type": "prompt", "for": "play_again"}),
        Message::Prompt(Prompt::PlayAgainstAi) => {
            json!({"type": "prompt", "for": "play_against_ai"})
        }
        Message::Thinking(player) => json!({"type": "thinking", "player": symbol(player)}),
        Message::Moved { player, cell } => {
            json!({"type": "move", "player": symbol(player), "row": cell.row, "col": cell.col})
        }
        Message::Rejected(rejection) => json!({"type": "rejected", "reason": reason(rejection)}),
        Message::Undone(moves) => json!({"type": "undone", "moves": pairs(moves)}),
        Message::Redone(moves) => json!({"type": "redone", "moves": pairs(moves)}),
        Message::Board(around) => {
            json!({"type": "board", "moves": pairs(game.moves()), "picture": draw_board(state, *around)})
        }
        Message::Help => {
            let lines = state.help().iter();
            let commands =
                lines.map(|line| json!({"usage": line.usage(), "summary": line.summary()}));
            json!({"type": "help", "commands": commands.collect::<Value>()})
        }
        Message::Suggestion { cell, .. } => {
            json!({"type": "hint", "row": cell.row, "col": cell.col})
        }
        Message::Notice(_) => json!({"type": "notice"}),
        Message::GameOver(outcome) => game_over(outcome, state),
        Message::Score => {
            let score = state.score();
            let players = (0..game.player_count() as u8).map(PlayerId::new);
            let wins: Value = players.map(|player| (symbol(&player), score.wins(player))).collect();
            json!({"type": "score", "wins": wins, "draws": score.draws(), "abandoned": score.abandoned()})
        }
        Message::Goodbye(exit) => {
            let reason = match exit {
                Exit::Quit => "quit",
                Exit::Declined => "declined",
                Exit::EndOfInput => "end_of_input",
                Exit::Completed => "completed",
                Exit::Interrupted => "interrupted",
            };
            json!({"type": "goodbye", "reason": reason})
        }
    }
}

/// Cells as `[row, column]` pairs.
pub(super) fn pairs(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| json!([cell.row, cell.col])).collect()
}

fn game_started(state: &SessionState) -> Value {
    let game = state.game();
    let players = state.players().iter().map(|player| {
        let (kind, name) = (printable(player.kind()), player.name().map(printable));
        json!({"symbol": player.symbol(), "kind": kind, "name": name})
    });
    json!({
        "type": "game_started",
        "board": game.rules().size().to_string(),
        "win": game.rules().win_length(),
        "exact": game.rules().is_exact(),
        "players": players.collect::<Value>(),
        "moves": pairs(game.moves()),
    })
}

fn game_over(outcome: &Outcome, state: &SessionState) -> Value {
    let (how, line) = match outcome {
        Outcome::Won { line, .. } => ("line", Some(pairs(&line.cells().collect::<Vec<_>>()))),
        Outcome::BoardFull => ("board_full", None),
        Outcome::Ended(Ending::MoveLimit) => ("move_limit", None),
        Outcome::Ended(Ending::Resignation(_)) => ("resignation", None),
        Outcome::Ended(Ending::Forfeit { .. }) => ("forfeit", None),
    };
    let winner = state.game().winner().map(|player| state.symbol(player));
    let who = state.game().ending().and_then(Ending::loser).map(|player| state.symbol(player));
    json!({"type": "game_over", "how": how, "winner": winner, "line": line, "who": who})
}

fn reason(rejection: &Rejection) -> &'static str {
    match rejection {
        Rejection::Format(_) => "format",
        Rejection::NotAnInteger(Axis::Row) => "row_integer",
        Rejection::NotAnInteger(Axis::Column) => "column_integer",
        Rejection::OutOfRange(Axis::Row, _) => "row_range",
        Rejection::OutOfRange(Axis::Column, _) => "column_range",
        Rejection::Taken => "taken",
        Rejection::NotYesOrNo => "yes_or_no",
        Rejection::Unreadable(_) => "unreadable",
        Rejection::GameOver => "game_over",
        Rejection::NothingToUndo => "nothing_to_undo",
        Rejection::NothingToRedo => "nothing_to_redo",
        Rejection::Other(_) => "other",
    }
}

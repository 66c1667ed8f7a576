//! The output sink that writes a session as JSON Lines. `docs/json.md` documents every object, and
//! other programs rely on it.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::record::{OpeningRecord, RulesRecord, pair, pairs, setup};
use super::text::printable;
use super::view::picture::draw_board;
use super::view::wording::{club::placer_of, describe, given_name, player_kind};
use crate::domain::{
    Axis, Ending, Exit, Message, Opening, OpeningStep, Outcome, OutputSink, Player, PlayerId,
    PortError, Prompt, Rejection, SessionState,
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
        let event = Event::new(message, state);
        let names = if event.mentions_players() { names_by_symbol(state) } else { BTreeMap::new() };
        let clock_ms = state
            .clock()
            .filter(|_| event.has_clocks())
            .map(|clock| BySymbol::new(state, |player| clock.left_ms(player)));
        let opening = state.opening().filter(|_| event.has_opening()).map(OpeningJson::new);
        let line = EventJson { event, clock_ms, opening, names, text: describe(message, state) };
        let mut bytes = serde_json::to_vec(&line).map_err(io::Error::from)?;
        bytes.push(b'\n');
        self.0.write_all(&bytes)?;
        Ok(self.0.flush()?)
    }
}

impl<W> fmt::Debug for JsonWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JsonWriter").finish_non_exhaustive()
    }
}

/// One line of output: the event's own keys, and then those that several events share.
#[derive(Serialize)]
struct EventJson<'a> {
    #[serde(flatten)]
    event: Event<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock_ms: Option<BySymbol<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening: Option<OpeningJson>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    names: BTreeMap<&'a str, String>,
    text: String,
}

/// The name of each player who has one.
pub(super) fn names_by_symbol(state: &SessionState) -> BTreeMap<&str, String> {
    let players = state.players().iter();
    players.filter_map(|player| Some((player.symbol(), given_name(player)?))).collect()
}

/// Cells as `[row, column]`.
type Cells = Vec<[i32; 2]>;

/// A [`Message`] as JSON. The variant's name is the `type`, and its fields are the other keys.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Event<'a> {
    GameStarted {
        #[serde(flatten)]
        rules: RulesRecord,
        players: Vec<PlayerJson<'a>>,
        setup: Vec<(i32, i32, usize)>,
        first: &'a str,
        moves: Cells,
        #[serde(skip_serializing_if = "Option::is_none")]
        clock: Option<String>,
    },
    Instructions,
    Guidance,
    Seated {
        player: &'a str,
        kind: String,
    },
    Prompt {
        r#for: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        player: Option<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        forbidden: Cells,
        #[serde(flatten)]
        step: Option<StepJson<'a>>,
    },
    Thinking {
        player: &'a str,
    },
    Move {
        player: &'a str,
        row: i32,
        col: i32,
        /// Who placed a stone of the opening.
        #[serde(skip_serializing_if = "Option::is_none")]
        by: Option<&'a str>,
    },
    Chose {
        player: &'a str,
        choice: &'a str,
    },
    Rejected {
        reason: &'a str,
    },
    Undone {
        moves: Cells,
    },
    Redone {
        moves: Cells,
    },
    Board {
        moves: Cells,
        picture: String,
    },
    Help {
        commands: Vec<CommandJson<'a>>,
    },
    Hint {
        row: i32,
        col: i32,
    },
    #[serde(rename = "hint")]
    ChoiceHint {
        choice: &'a str,
    },
    Notice,
    GameOver {
        how: &'a str,
        winner: Option<&'a str>,
        line: Option<Cells>,
        who: Option<&'a str>,
    },
    Score {
        wins: BySymbol<'a>,
        draws: u64,
        abandoned: u64,
    },
    Goodbye {
        reason: &'a str,
    },
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    symbol: &'a str,
    kind: String,
    name: Option<String>,
}

#[derive(Serialize)]
struct CommandJson<'a> {
    usage: &'a str,
    summary: &'a str,
}

#[derive(Serialize)]
struct OpeningJson {
    #[serde(flatten)]
    record: OpeningRecord,
    swapped: bool,
}

impl OpeningJson {
    fn new(opening: &Opening) -> Self {
        Self { record: OpeningRecord::of(opening), swapped: opening.is_swapped() }
    }
}

/// The keys that a prompt gains inside an opening.
#[derive(Serialize)]
#[serde(untagged)]
enum StepJson<'a> {
    Place { stone: &'a str, stones_left: usize },
    Choose { choices: Vec<&'a str> },
}

impl<'a> StepJson<'a> {
    fn of(state: &'a SessionState) -> Option<Self> {
        Some(match state.opening_step()? {
            OpeningStep::Place { left } => {
                Self::Place { stone: state.symbol(state.game().to_move()), stones_left: left }
            }
            OpeningStep::Choose { choices, .. } => {
                Self::Choose { choices: choices.iter().map(|choice| choice.name()).collect() }
            }
        })
    }
}

/// Serialises as an object such as `{"X": 2, "O": 1}`, with its keys in turn order.
struct BySymbol<'a>(Vec<(&'a str, u64)>);

impl<'a> BySymbol<'a> {
    fn new(state: &'a SessionState, number: impl Fn(PlayerId) -> u64) -> Self {
        let players = (0..).map(PlayerId::new).take(state.players().len());
        Self(players.map(|player| (state.symbol(player), number(player))).collect())
    }
}

impl Serialize for BySymbol<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl<'a> Event<'a> {
    fn new(message: &Message, state: &'a SessionState) -> Self {
        let game = state.game();
        let prompt = |r#for, player: Option<PlayerId>, forbidden| {
            let player = player.map(|player| state.symbol(player));
            Self::Prompt { r#for, player, forbidden, step: StepJson::of(state) }
        };
        match message {
            Message::GameStarted => Self::GameStarted {
                rules: RulesRecord::of(game.rules()),
                players: state.players().iter().map(PlayerJson::new).collect(),
                setup: setup(game),
                first: state.symbol(game.first_mover()),
                moves: pairs(game.moves()),
                clock: state.clock().map(|clock| clock.control().to_string()),
            },
            Message::Instructions => Self::Instructions,
            Message::Guidance(_) => Self::Guidance,
            Message::Seated(player) => Self::Seated {
                player: state.symbol(*player),
                kind: printable(player_kind(*player, state)),
            },
            Message::Prompt(Prompt::Move(player)) => {
                let forbidden = game.forbidden_cells().map(|(cell, _)| pair(cell));
                prompt("move", Some(*player), forbidden.collect())
            }
            Message::Prompt(Prompt::Colour(player)) => prompt("colour", Some(*player), Vec::new()),
            Message::Prompt(Prompt::PlayAgain) => prompt("play_again", None, Vec::new()),
            Message::Prompt(Prompt::PlayAgainstAi) => prompt("play_against_ai", None, Vec::new()),
            Message::Thinking(player) | Message::Prompt(Prompt::Decision(player)) => {
                Self::Thinking { player: state.symbol(*player) }
            }
            Message::Moved { player, cell } => {
                let by = placer_of(*cell, state).map(|(placer, _)| state.symbol(placer));
                Self::Move { player: state.symbol(*player), row: cell.row, col: cell.col, by }
            }
            Message::Chose { player, choice } => {
                Self::Chose { player: state.symbol(*player), choice: choice.name() }
            }
            Message::ChoiceSuggested(choice) => Self::ChoiceHint { choice: choice.name() },
            Message::Rejected(rejection) => Self::Rejected { reason: rejection_code(rejection) },
            Message::Undone(moves) => Self::Undone { moves: pairs(moves) },
            Message::Redone(moves) => Self::Redone { moves: pairs(moves) },
            Message::Board(around) => {
                Self::Board { moves: pairs(game.moves()), picture: draw_board(state, *around) }
            }
            Message::Help => {
                let lines = state.help().iter();
                let commands =
                    lines.map(|line| CommandJson { usage: line.usage(), summary: line.summary() });
                Self::Help { commands: commands.collect() }
            }
            Message::Suggestion { cell, .. } => Self::Hint { row: cell.row, col: cell.col },
            Message::Notice(_) => Self::Notice,
            Message::GameOver(outcome) => Self::game_over(outcome, state),
            Message::Score => {
                let score = state.score();
                Self::Score {
                    wins: BySymbol::new(state, |player| score.wins(player)),
                    draws: score.draws(),
                    abandoned: score.abandoned(),
                }
            }
            Message::Goodbye(exit) => Self::Goodbye {
                reason: match exit {
                    Exit::Quit => "quit",
                    Exit::Declined => "declined",
                    Exit::EndOfInput => "end_of_input",
                    Exit::Completed => "completed",
                    Exit::Interrupted => "interrupted",
                },
            },
        }
    }

    /// Whether it refers to players by their symbols alone.
    fn mentions_players(&self) -> bool {
        matches!(
            self,
            Self::Seated { .. }
                | Self::Prompt { player: Some(_), .. }
                | Self::Thinking { .. }
                | Self::Move { .. }
                | Self::Chose { .. }
                | Self::GameOver { .. }
                | Self::Score { .. }
        )
    }

    fn has_clocks(&self) -> bool {
        matches!(
            self,
            Self::GameStarted { .. }
                | Self::Prompt { .. }
                | Self::Thinking { .. }
                | Self::GameOver { .. }
        )
    }

    /// Whether the opening's choices may have changed, and the players' places with them.
    fn has_opening(&self) -> bool {
        matches!(
            self,
            Self::GameStarted { .. }
                | Self::Chose { .. }
                | Self::Undone { .. }
                | Self::Redone { .. }
        )
    }

    fn game_over(outcome: &Outcome, state: &'a SessionState) -> Self {
        let (how, line) = match outcome {
            Outcome::Won { line, .. } => ("line", Some(line.cells().map(pair).collect())),
            Outcome::BoardFull => ("board_full", None),
            Outcome::Stalemate => ("no_legal_move", None),
            Outcome::Ended(Ending::MoveLimit) => ("move_limit", None),
            Outcome::Ended(Ending::Resignation(_)) => ("resignation", None),
            Outcome::Ended(Ending::Forfeit { .. }) => ("forfeit", None),
            Outcome::Ended(Ending::Timeout(_)) => ("timeout", None),
        };
        let winner = state.game().winner().map(|player| state.symbol(player));
        let who = state.game().ending().and_then(Ending::loser).map(|player| state.symbol(player));
        Self::GameOver { how, winner, line, who }
    }
}

impl<'a> PlayerJson<'a> {
    fn new(player: &'a Player) -> Self {
        let (kind, name) = (printable(player.kind()), player.name().map(printable));
        Self { symbol: player.symbol(), kind, name }
    }
}

/// The `reason` of a `rejected` event.
fn rejection_code(rejection: &Rejection) -> &'static str {
    match rejection {
        Rejection::Format(_) => "format",
        Rejection::NotAnInteger(Axis::Row) => "row_integer",
        Rejection::NotAnInteger(Axis::Column) => "column_integer",
        Rejection::OutOfRange(Axis::Row, _) => "row_range",
        Rejection::OutOfRange(Axis::Column, _) => "column_range",
        Rejection::Taken => "taken",
        Rejection::Floating => "floating",
        Rejection::ColumnFull => "column_full",
        Rejection::Forbidden(_) => "forbidden",
        Rejection::NotYesOrNo => "yes_or_no",
        Rejection::Unreadable(_) => "unreadable",
        Rejection::GameOver => "game_over",
        Rejection::NothingToUndo => "nothing_to_undo",
        Rejection::NothingToRedo => "nothing_to_redo",
        Rejection::LostOnTime => "lost_on_time",
        Rejection::ChooseColour => "colour",
        Rejection::NothingToChoose => "nothing_to_choose",
        Rejection::NothingToView
        | Rejection::Opening(_)
        | Rejection::NotYourTurn
        | Rejection::NoSuchGame(_)
        | Rejection::Rules(_)
        | Rejection::NoAi
        | Rejection::Refused(_)
        | Rejection::Other(_) => "other",
    }
}

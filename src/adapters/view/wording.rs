//! The English for every message, and for the players, moves and rules that messages mention.
//!
//! Scripts match on some of these phrases, so each phrase must appear for its own event only.

pub(crate) mod club;

use std::error::Error;
use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::adapters::io::lines::MAX_LINE_BYTES;
use crate::adapters::text::{closest, counted, padded, printable, printable_lines, quoted};
use crate::domain::{
    Axis, Cell, Distance, Ending, Exit, Flaw, Guidance, HelpLine, Message, Notation, Outcome,
    Outlook, Player, PlayerId, Preset, Prompt, Rejection, Rules, SessionState, Variant, is_blank,
};

/// A message in the console's words, free of control characters. The text may take several lines.
/// It is empty for a message that needs no words, such as [`Message::Board`]. A player with a name is
/// called by it, and any other by their symbol.
///
/// ```
/// use noughts::{Cell, Message, PlayerId, SessionState, adapters::describe};
///
/// let moved = Message::Moved { player: PlayerId::SECOND, cell: Cell::new(2, 3) };
/// let words = describe(&moved, &SessionState::default());
/// assert_eq!(words, "Player O has entered a move in row 2 and column 3");
/// ```
pub fn describe(message: &Message, state: &SessionState) -> String {
    let player = |player| player_name(player, state);
    printable_lines(&match message {
        Message::GameStarted => introduction(state),
        Message::Instructions => {
            let (opening, syntax) = (club::opening_instructions(state), MoveSyntax::of(state));
            format!("{opening}Type {}, or help for the commands.", syntax.instruction)
        }
        Message::Guidance(guidance) => guidance_in_words(guidance, state),
        Message::Seated(seated) => {
            format!("{} is now {}", player(*seated), kind_in_words(player_kind(*seated, state)))
        }
        Message::Prompt(Prompt::Move(mover)) => {
            let task = club::stone_to_place(state).unwrap_or_else(|| "your move".into());
            format!("{}, {task} ({}):", player(*mover), MoveSyntax::of(state).reminder)
        }
        Message::Prompt(Prompt::Colour(chooser)) => {
            format!("{}, choose {}:", player(*chooser), club::choices_in_words(state))
        }
        Message::Prompt(Prompt::PlayAgain) => "Play again? (Y/N)".into(),
        Message::Prompt(Prompt::PlayAgainstAi) => "Play against the AI? (Y/N)".into(),
        Message::Thinking(mover) | Message::Prompt(Prompt::Decision(mover)) => {
            format!("{} is thinking…", player(*mover))
        }
        Message::Moved { player: mover, cell } => {
            let deed = club::stone_placed(*cell, state)
                .unwrap_or_else(|| format!("{} has entered a move", player(*mover)));
            format!("{deed} in {}", cell_in_words(*cell, state))
        }
        Message::Chose { player, choice } => club::choice_made(*player, *choice, state),
        Message::ChoiceSuggested(choice) => format!("Hint: choose {}", choice.name()),
        Message::Rejected(rejection) => rejection_in_words(rejection, state),
        Message::Undone(moves) if moves.is_empty() && club::is_choice_due(state) => {
            "Went back to the choice of colour".into()
        }
        Message::Undone(moves) if moves.is_empty() => "Took back the resignation".into(),
        Message::Undone(moves) => format!("Took back {}", counted(moves.len(), "move")),
        Message::Redone(moves) if moves.is_empty() && club::is_under_way(state) => {
            "Restored the choice of colour".into()
        }
        Message::Redone(moves) if moves.is_empty() => "Restored the resignation".into(),
        Message::Redone(moves) => format!("Restored {}", counted(moves.len(), "move")),
        Message::Help => help_text(state),
        Message::Suggestion { cell, reason } => {
            format!("Hint: {} {reason}", move_in_words(*cell, state))
        }
        Message::Notice(text) => text.clone(),
        Message::GameOver(outcome) => outcome_in_words(outcome, state),
        Message::Score => format!("Score: {}", score_entries(state).join(", ")),
        Message::Goodbye(Exit::Quit) => "Thanks for playing".into(),
        Message::Board(_) | Message::Goodbye(_) => String::new(),
    })
}

fn kind_in_words(kind: &str) -> String {
    match kind {
        Player::HUMAN => "a human".into(),
        _ => format!("the computer ({})", printable(kind)),
    }
}

fn guidance_in_words(guidance: &Guidance, state: &SessionState) -> String {
    match guidance {
        Guidance::AiAvailable => "Type ai easy to play against the computer.".into(),
        Guidance::GameLeft => "Type undo to go back to the game that you left.".into(),
        Guidance::NoCommand(word) => match closest_command(word, state) {
            Some(command) => format!("Did you mean {command}?"),
            None => "Type help for the commands.".into(),
        },
    }
}

/// The command that a mistyped `word` most resembles, among those that can be used now. A sink
/// calls it to put [`Guidance::NoCommand`] into its own words.
///
/// ```
/// use noughts::adapters::{CapturedOutput, ScriptedInput, closest_command};
/// use noughts::{Rules, Seat, SessionBuilder};
///
/// let session = SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", Seat::human())
///     .build(ScriptedInput::default(), CapturedOutput::new())?;
/// assert_eq!(closest_command("udno", session.state()), Some("undo"));
/// assert_eq!(closest_command("banana", session.state()), None);
/// # Ok::<(), noughts::SeatingError>(())
/// ```
pub fn closest_command<'a>(word: &str, state: &'a SessionState) -> Option<&'a str> {
    let needs_game_in_progress = |command: &str| matches!(command, "hint" | "resign");
    let commands = state.help().iter().flat_map(HelpLine::words);
    let available =
        commands.filter(|command| !(state.game().is_over() && needs_game_in_progress(command)));
    closest(word, available)
}

/// `Noughts: 3x3 board, 3 in a row. Playing: X (human), O (easy)`.
fn introduction(state: &SessionState) -> String {
    let players = state.players().iter();
    let seats = players.map(|player| format!("{} ({})", player.symbol(), player_label(player)));
    let seats = seats.collect::<Vec<_>>().join(", ");
    let (rules, club) = (rules_in_words(state.game().rules()), club::rules_in_words(state));
    format!("Noughts: {rules}{club}. Playing: {seats}")
}

fn help_text(state: &SessionState) -> String {
    let width = state.help().iter().map(|line| line.usage().width()).max().unwrap_or(0);
    let mut text = "Commands:".to_owned();
    for line in state.help() {
        text += &format!("\n  {}  {}", padded(line.usage(), width), line.summary());
    }
    text
}

/// `Mia 2`, `O 1`, `drawn 0`.
fn score_entries(state: &SessionState) -> Vec<String> {
    let score = state.score();
    let players = (0..).map(PlayerId::new).take(state.players().len());
    let entry = |player| {
        let name = distinct_name(player, state).unwrap_or_else(|| state.symbol(player).into());
        format!("{name} {}", score.wins(player))
    };
    let mut entries: Vec<String> = players.map(entry).collect();
    entries.push(format!("drawn {}", score.draws()));
    if score.abandoned() > 0 {
        entries.push(format!("abandoned {}", score.abandoned()));
    }
    entries
}

/// Why an input changed nothing. It is the rejection's `Display`, unless `state` can add to that.
fn rejection_in_words(rejection: &Rejection, state: &SessionState) -> String {
    match rejection {
        Rejection::Format(notation) => wrong_format(*notation, state.game().rules()),
        Rejection::OutOfRange(Axis::Column, range) => {
            let ends = [range.start(), range.end()].map(|&end| state.notation().column_label(end));
            out_of_range(Axis::Column, ends)
        }
        Rejection::Unreadable(flaw) => {
            // Start with what any other bad answer to the current prompt would get.
            let usual = if state.game().is_over() {
                Rejection::NotYesOrNo
            } else if club::is_choice_due(state) {
                Rejection::ChooseColour
            } else {
                Rejection::Format(state.notation())
            };
            format!("{} (the line {})", rejection_in_words(&usual, state), flaw_in_words(*flaw))
        }
        Rejection::NothingToView if state.notation() == Notation::Letters => {
            "Say which cell to view, as in: view b1".into()
        }
        Rejection::NotYourTurn => {
            format!("Wait for {} to move", player_name(state.actor(), state))
        }
        Rejection::ChooseColour => format!("The choice must be {}", club::choices_in_words(state)),
        _ => rejection.to_string(),
    }
}

/// The words that need no session. [`describe`] also knows the rules, the notation and the players.
impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable_lines(&match self {
            Self::Format(notation) => wrong_format(*notation, Rules::default()),
            Self::NotAnInteger(axis) => {
                format!("The {} must be an integer value", axis_name(*axis))
            }
            Self::OutOfRange(axis, range) => out_of_range(*axis, [range.start(), range.end()]),
            Self::Taken => "That cell is taken: the move has already been made".into(),
            Self::Floating => {
                "That cell has an empty cell below it, and marks fall: give the column alone".into()
            }
            Self::ColumnFull => "That column is full".into(),
            Self::Forbidden(foul) => format!("That move is forbidden: it makes {foul}"),
            Self::NotYesOrNo => "Value must be 'Y' or 'N'".into(),
            Self::Unreadable(flaw) => format!("The line {}", flaw_in_words(*flaw)),
            Self::GameOver => "This game is over".into(),
            Self::NothingToUndo => "There is nothing to undo".into(),
            Self::NothingToRedo => "There is nothing to redo".into(),
            Self::LostOnTime => "A loss on time cannot be undone".into(),
            Self::ChooseColour => "The choice must be a colour".into(),
            Self::NothingToChoose => "There is no colour to choose now".into(),
            Self::Opening(error) => {
                format!("That game needs a session with no opening rule, since {error}")
            }
            Self::NothingToView => "Say which row and column to view, as in: view 2 3".into(),
            Self::NotYourTurn => "It is not your turn".into(),
            Self::NoSuchGame(text) => {
                format!("{}, or give a board and a line, as in: new 5x6 4", no_such_game(text))
            }
            Self::Rules(error) => format!("There can be no such game: {error}"),
            Self::NoAi => "No AI can be seated here".into(),
            Self::Refused(error) => error.to_string(),
            Self::Other(text) => text.clone(),
        }))
    }
}

impl Error for Rejection {}

fn wrong_format(notation: Notation, rules: Rules) -> String {
    format!("The input must be {}", MoveSyntax::new(notation, rules).correction)
}

fn out_of_range(axis: Axis, [first, last]: [impl fmt::Display; 2]) -> String {
    format!("The {} must be a value between {first} and {last}", axis_name(axis))
}

fn axis_name(axis: Axis) -> &'static str {
    match axis {
        Axis::Row => "row",
        Axis::Column => "column",
    }
}

/// Why a line could not be read, in words that follow `the line`.
pub(crate) fn flaw_in_words(flaw: Flaw) -> String {
    match flaw {
        Flaw::NotUtf8 => "was not UTF-8 text".into(),
        Flaw::TooLong => format!("was over {MAX_LINE_BYTES} bytes long"),
    }
}

/// The game's result, after a line with its cause if the board does not show that.
fn outcome_in_words(outcome: &Outcome, state: &SessionState) -> String {
    let result = result_in_words(outcome, state);
    match cause_in_words(outcome, state) {
        Some(cause) => format!("{cause}\n{result}"),
        None => result,
    }
}

/// Who won, if anyone: `Mia wins`, or `Player X wins`.
pub(crate) fn result_in_words(outcome: &Outcome, state: &SessionState) -> String {
    let wins = |winner| format!("{} wins", player_name(winner, state));
    match outcome {
        Outcome::Won { player, .. } => wins(*player),
        Outcome::BoardFull | Outcome::Stalemate | Outcome::Ended(Ending::MoveLimit) => {
            "The game is a draw".into()
        }
        Outcome::Ended(Ending::Resignation(_) | Ending::Forfeit { .. } | Ending::Timeout(_)) => {
            state.game().winner().map_or("The game ends without a winner".into(), wins)
        }
    }
}

/// Why the game ended, if the board does not show it: `Player O resigns`.
pub(crate) fn cause_in_words(outcome: &Outcome, state: &SessionState) -> Option<String> {
    let player = |player| player_name(player, state);
    Some(match outcome {
        Outcome::Won { .. } | Outcome::BoardFull => return None,
        Outcome::Stalemate => format!("{} has no legal move", player(state.game().to_move())),
        Outcome::Ended(Ending::MoveLimit) => "The move limit is reached".into(),
        Outcome::Ended(Ending::Resignation(loser)) => format!("{} resigns", player(*loser)),
        Outcome::Ended(Ending::Timeout(loser)) => format!("{} has run out of time", player(*loser)),
        Outcome::Ended(Ending::Forfeit { player: loser, reason }) => {
            format!("{} forfeits: {}", player(*loser), printable(reason))
        }
    })
}

/// `win`, `draw` or `loss` if that is proved, and otherwise `unknown`.
pub(crate) fn value_name(outlook: Option<Outlook>) -> &'static str {
    match outlook {
        Some(Outlook::Win(_)) => "win",
        Some(Outlook::Draw) => "draw",
        Some(Outlook::Loss(_)) => "loss",
        Some(Outlook::Estimate(_)) | None => "unknown",
    }
}

/// Where a move leads: `wins in 3 moves`. The distance counts only the winner's moves.
pub(crate) fn outlook_in_words(outlook: Outlook) -> String {
    let when = |distance| match distance {
        Distance::Exactly(plies) => format!("in {}", counted(plies.div_ceil(2), "move")),
        Distance::AtMost(plies) => format!("in {} or fewer", counted(plies.div_ceil(2), "move")),
        Distance::Unknown => "by force".into(),
    };
    match outlook {
        Outlook::Win(distance) => format!("wins {}", when(distance)),
        Outlook::Draw => "holds the draw".into(),
        Outlook::Loss(distance) => format!("loses {}", when(distance)),
        Outlook::Estimate(percent) => format!("scores about {percent}% (an estimate, not proved)"),
    }
}

/// What a sentence calls a player: their [`distinct_name`], or else `Player X`.
pub(crate) fn player_name(player: PlayerId, state: &SessionState) -> String {
    distinct_name(player, state).unwrap_or_else(|| unnamed(state.symbol(player)))
}

fn unnamed(symbol: &str) -> String {
    format!("Player {}", printable(symbol))
}

/// A player's name, if they have one. Where it could be taken for another player, the symbol is
/// added: `Mia (X)`.
pub(crate) fn distinct_name(player: PlayerId, state: &SessionState) -> Option<String> {
    let player = state.players().get(player.index())?;
    let name = given_name(player)?;
    let mut others = state.players().iter().filter(|other| other.symbol() != player.symbol());
    let is_ambiguous = others.any(|other| {
        let other_name = given_name(other).unwrap_or_else(|| unnamed(other.symbol()));
        other_name.to_lowercase() == name.to_lowercase() || other.symbol() == name
    });
    Some(if is_ambiguous { with_symbol(&name, player.symbol()) } else { name })
}

/// What to call a player beside a board, which shows symbols: `Mia (X)`, or `X` with no name.
pub(crate) fn name_beside_board(player: PlayerId, state: &SessionState) -> String {
    match state.players().get(player.index()).and_then(given_name) {
        Some(name) => with_symbol(&name, state.symbol(player)),
        None => printable(state.symbol(player)),
    }
}

/// `Mia (X)`.
pub(crate) fn with_symbol(name: &str, symbol: &str) -> String {
    format!("{name} ({})", printable(symbol))
}

/// A player's name on one line, safe to print. A blank name counts as none.
pub(crate) fn given_name(player: &Player) -> Option<String> {
    let name = printable(player.name()?).trim_matches(is_blank).to_owned();
    (!name.is_empty()).then_some(name)
}

/// `human`, or the name of the player's strategy.
pub(crate) fn player_kind(player: PlayerId, state: &SessionState) -> &str {
    state.players().get(player.index()).map_or("?", Player::kind)
}

/// A player's name, or its kind if it has no name, safe to print. An AI level is given as
/// `level 3`, since a bare number would read as a score.
pub(crate) fn player_label(player: &Player) -> String {
    given_name(player).unwrap_or_else(|| {
        let prefix = if player.kind().parse::<u8>().is_ok() { "level " } else { "" };
        format!("{prefix}{}", printable(player.kind()))
    })
}

/// The [`player_label`], or `None` for a human with no name.
pub(crate) fn display_name(player: &Player) -> Option<String> {
    (given_name(player).is_some() || !player.is_human()).then(|| player_label(player))
}

/// A cell in words: `row 8 and column 8`, or `h8`.
pub(crate) fn cell_in_words(cell: Cell, state: &SessionState) -> String {
    match state.notation() {
        Notation::Letters => Notation::Letters.format(cell, state.game().rules().size().area()),
        _ => format!("row {} and column {}", cell.row, cell.col),
    }
}

/// As [`cell_in_words`], but `column 4` under gravity.
pub(crate) fn move_in_words(cell: Cell, state: &SessionState) -> String {
    if state.game().rules().has_gravity() {
        format!("column {}", state.notation().column_label(cell.col))
    } else {
        cell_in_words(cell, state)
    }
}

/// A move as it is typed: `h8`, `8,8` or, under gravity, its column.
pub(crate) fn move_name(cell: Cell, state: &SessionState) -> String {
    let (notation, rules) = (state.notation(), state.game().rules());
    if rules.has_gravity() {
        notation.column_label(cell.col)
    } else {
        notation.format(cell, rules.size().area())
    }
}

/// `3x3 board, 3 in a row`.
pub(crate) fn rules_in_words(rules: Rules) -> String {
    let exactly = if rules.is_exact() { "exactly " } else { "" };
    let variant = match rules.variant() {
        Variant::Plain => "",
        Variant::Gravity => ", with gravity",
        Variant::Renju => ", renju",
    };
    format!("{} board, {exactly}{} in a row{variant}", rules.size(), rules.win_length())
}

/// The error for `typed` when it is no preset's name. It lists the presets, and suggests the
/// nearest one.
pub fn no_such_game(typed: &str) -> String {
    let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
    let guess = closest(typed, names.iter().copied().chain(["connect4"]));
    let guess = guess.map_or(String::new(), |name| format!(" (did you mean {name}?)"));
    format!("{} is no game{guess}; choose from {}", quoted(typed), names.join(", "))
}

/// How a move is typed, worded for the three messages that say so.
struct MoveSyntax {
    /// For the instructions before the first move.
    instruction: &'static str,
    /// For each prompt.
    reminder: &'static str,
    /// For the rejection of input that is not a move.
    correction: &'static str,
}

impl MoveSyntax {
    fn of(state: &SessionState) -> Self {
        Self::new(state.notation(), state.game().rules())
    }

    fn new(notation: Notation, rules: Rules) -> Self {
        let [instruction, reminder, correction] = match (rules.has_gravity(), notation) {
            (true, Notation::Letters) => ["a column, as in b", "column", "a column's letter"],
            (true, _) => ["a column, as in 2", "column", "a column's number"],
            (_, Notation::RowColumn) => [
                "a row and a column, as in 1 2",
                "row column",
                "a row value followed by a space followed by a column value",
            ],
            (_, Notation::Xy) => [
                "x,y with the column first, as in 2,1",
                "x,y; column first",
                "x,y: a column value followed by a comma followed by a row value",
            ],
            (_, Notation::Letters) => [
                "a letter and a number, as in b1",
                "letter and number",
                "a column's letter followed by a row's number, as in b1",
            ],
        };
        Self { instruction, reminder, correction }
    }
}

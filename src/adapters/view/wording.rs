//! Every message in words, for every adapter. Scripts match on some of these phrases, so each
//! appears for its own event only.

use unicode_width::UnicodeWidthStr;

use super::text::{counted, padded, printable, printable_lines};
use crate::adapters::io::lines::MAX_LINE;
use crate::domain::{
    Axis, Cell, Distance, Ending, Exit, Flaw, Message, Notation, Outcome, Outlook, PlayerId,
    Prompt, Rejection, Rules, SessionState,
};

/// A message in the console's words, free of control characters. It may take several lines, and is
/// empty for a message that needs none, such as [`Message::Board`].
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
        Message::Instructions => match state.notation() {
            Notation::RowColumn => "Type a row and a column, as in 1 2, or help for the commands.",
            Notation::Xy => "Type x,y with the column first, as in 2,1, or help for the commands.",
        }
        .into(),
        Message::Prompt(Prompt::Move(mover)) => match state.notation() {
            Notation::RowColumn => format!("{}, your move (row column):", player(*mover)),
            Notation::Xy => format!("{}, your move (x,y; column first):", player(*mover)),
        },
        Message::Prompt(Prompt::PlayAgain) => "Play again? (Y/N)".into(),
        Message::Prompt(Prompt::PlayAgainstAi) => "Play against the AI? (Y/N)".into(),
        Message::Thinking(mover) => format!("{} is thinking…", player(*mover)),
        Message::Moved { player: mover, cell } => {
            format!("{} has entered a move in {}", player(*mover), place(*cell))
        }
        Message::Rejected(rejection) => rejected(rejection, state),
        Message::Undone(moves) if moves.is_empty() => "Took back the resignation".into(),
        Message::Undone(moves) => format!("Took back {}", counted(moves.len(), "move")),
        Message::Redone(moves) if moves.is_empty() => "Restored the resignation".into(),
        Message::Redone(moves) => format!("Restored {}", counted(moves.len(), "move")),
        Message::Help => help(state),
        Message::Suggestion { cell, reason } => format!("Hint: {} {reason}", place(*cell)),
        Message::Notice(text) => text.clone(),
        Message::GameOver(outcome) => game_over(outcome, state),
        Message::Score => format!("Score: {}", score(state).join(", ")),
        Message::Goodbye(Exit::Quit) => "Thanks for playing".into(),
        Message::Board(_) | Message::Goodbye(_) => String::new(),
    })
}

fn player_name(player: PlayerId, state: &SessionState) -> String {
    format!("Player {}", state.symbol(player))
}

pub(crate) fn place(cell: Cell) -> String {
    format!("row {} and column {}", cell.row, cell.col)
}

/// `3x3 board, 3 in a row`.
pub(crate) fn rules_in_force(rules: Rules) -> String {
    let exactly = if rules.is_exact() { "exactly " } else { "" };
    format!("{} board, {exactly}{} in a row", rules.size(), rules.win_length())
}

fn introduction(state: &SessionState) -> String {
    let players = state.players().iter();
    let seats =
        players.map(|player| format!("{} ({})", player.symbol(), printable(player.label())));
    let seats = seats.collect::<Vec<_>>().join(", ");
    format!("Noughts: {}. Playing: {seats}", rules_in_force(state.game().rules()))
}

fn rejected(rejection: &Rejection, state: &SessionState) -> String {
    let name = |axis: &Axis| match axis {
        Axis::Row => "row",
        Axis::Column => "column",
    };
    match rejection {
        Rejection::Format(Notation::RowColumn) => {
            "The input must be a row value followed by a space followed by a column value".into()
        }
        Rejection::Format(Notation::Xy) => {
            "The input must be x,y: a column value followed by a comma followed by a row value"
                .into()
        }
        Rejection::NotAnInteger(axis) => format!("The {} must be an integer value", name(axis)),
        Rejection::OutOfRange(axis, range) => {
            format!(
                "The {} must be a value between {} and {}",
                name(axis),
                range.start(),
                range.end()
            )
        }
        Rejection::Taken => "That cell is taken: the move has already been made".into(),
        Rejection::NotYesOrNo => "Value must be 'Y' or 'N'".into(),
        Rejection::Unreadable(flaw) => {
            let asked_to_move = !state.game().is_over();
            let usual = if asked_to_move {
                Rejection::Format(state.notation())
            } else {
                Rejection::NotYesOrNo
            };
            format!("{} (the line {})", rejected(&usual, state), flawed(*flaw))
        }
        Rejection::GameOver => "This game is over".into(),
        Rejection::NothingToUndo => "There is nothing to undo".into(),
        Rejection::NothingToRedo => "There is nothing to redo".into(),
        Rejection::Other(text) => text.clone(),
    }
}

pub(crate) fn flawed(flaw: Flaw) -> String {
    match flaw {
        Flaw::NotUtf8 => "was not UTF-8 text".into(),
        Flaw::TooLong => format!("was over {MAX_LINE} bytes long"),
    }
}

fn help(state: &SessionState) -> String {
    let width = state.help().iter().map(|line| line.usage().width()).max().unwrap_or(0);
    let entries = state.help().iter();
    let entries =
        entries.map(|line| format!("\n  {}  {}", padded(line.usage(), width), line.summary()));
    entries.fold("Commands:".to_owned(), |text, entry| text + &entry)
}

fn game_over(outcome: &Outcome, state: &SessionState) -> String {
    const DRAW: &str = "The game is a draw";
    let player = |player| player_name(player, state);
    let wins = |winner| format!("{} wins", player(winner));
    let walkover = || state.game().winner().map_or("The game ends without a winner".into(), wins);
    match outcome {
        Outcome::Won { player, .. } => wins(*player),
        Outcome::BoardFull => DRAW.into(),
        Outcome::Ended(Ending::MoveLimit) => format!("The move limit is reached\n{DRAW}"),
        Outcome::Ended(Ending::Resignation(loser)) => {
            format!("{} resigns\n{}", player(*loser), walkover())
        }
        Outcome::Ended(Ending::Forfeit { player: loser, reason }) => {
            format!("{} forfeits: {}\n{}", player(*loser), printable(reason), walkover())
        }
    }
}

/// `X 2`, `O 1`, `drawn 0`.
fn score(state: &SessionState) -> Vec<String> {
    let score = state.score();
    let players = (0..).map(PlayerId::new).take(state.players().len());
    let wins = players.map(|player| format!("{} {}", state.symbol(player), score.wins(player)));
    let abandoned = (score.abandoned() > 0).then(|| format!("abandoned {}", score.abandoned()));
    wins.chain([format!("drawn {}", score.draws())]).chain(abandoned).collect()
}

/// What a move does for its player: `wins in 3 moves`, counted in the winner's own moves.
pub(crate) fn prospect(outlook: Outlook) -> String {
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

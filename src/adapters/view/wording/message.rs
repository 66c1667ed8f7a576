use unicode_width::UnicodeWidthStr;

use super::outcome::game_over;
use super::rejection::rejected;
use super::terms::{
    Typing, cell_in_words, kind_of, label, move_in_words, player_name, rules_in_force,
};
use crate::adapters::text::{closest, counted, padded, printable, printable_lines};
use crate::domain::{Exit, Guidance, HelpLine, Message, Player, PlayerId, Prompt, SessionState};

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
        Message::Instructions => {
            format!("Type {}, or help for the commands.", Typing::of(state).instruction)
        }
        Message::Guidance(guidance) => guide(guidance, state),
        Message::Seated(seated) => {
            format!("{} is now {}", player(*seated), kind_in_words(kind_of(*seated, state)))
        }
        Message::Prompt(Prompt::Move(mover)) => {
            format!("{}, your move ({}):", player(*mover), Typing::of(state).reminder)
        }
        Message::Prompt(Prompt::PlayAgain) => "Play again? (Y/N)".into(),
        Message::Prompt(Prompt::PlayAgainstAi) => "Play against the AI? (Y/N)".into(),
        Message::Thinking(mover) => format!("{} is thinking…", player(*mover)),
        Message::Moved { player: mover, cell } => {
            format!("{} has entered a move in {}", player(*mover), cell_in_words(*cell, state))
        }
        Message::Rejected(rejection) => rejected(rejection, state),
        Message::Undone(moves) if moves.is_empty() => "Took back the resignation".into(),
        Message::Undone(moves) => format!("Took back {}", counted(moves.len(), "move")),
        Message::Redone(moves) if moves.is_empty() => "Restored the resignation".into(),
        Message::Redone(moves) => format!("Restored {}", counted(moves.len(), "move")),
        Message::Help => help(state),
        Message::Suggestion { cell, reason } => {
            format!("Hint: {} {reason}", move_in_words(*cell, state))
        }
        Message::Notice(text) => text.clone(),
        Message::GameOver(outcome) => game_over(outcome, state),
        Message::Score => format!("Score: {}", score(state).join(", ")),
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

fn guide(guidance: &Guidance, state: &SessionState) -> String {
    match guidance {
        Guidance::AiAvailable => "Type ai easy to play against the computer.".into(),
        Guidance::GameLeft => "Type undo to go back to the game that you left.".into(),
        Guidance::NoCommand(word) => {
            let commands = state.help().iter().flat_map(HelpLine::words);
            let in_play_only = ["hint", "resign"];
            let allowed =
                commands.filter(|it| !(state.game().is_over() && in_play_only.contains(it)));
            match closest(word, allowed) {
                Some(command) => format!("Did you mean {command}?"),
                None => "Type help for the commands.".into(),
            }
        }
    }
}

fn introduction(state: &SessionState) -> String {
    let players = state.players().iter();
    let seats = players.map(|player| format!("{} ({})", player.symbol(), label(player)));
    let seats = seats.collect::<Vec<_>>().join(", ");
    format!("Noughts: {}. Playing: {seats}", rules_in_force(state.game().rules()))
}

fn help(state: &SessionState) -> String {
    let width = state.help().iter().map(|line| line.usage().width()).max().unwrap_or(0);
    let entries = state.help().iter();
    let entries =
        entries.map(|line| format!("\n  {}  {}", padded(line.usage(), width), line.summary()));
    entries.fold("Commands:".to_owned(), |text, entry| text + &entry)
}

/// `X 2`, `O 1`, `drawn 0`.
fn score(state: &SessionState) -> Vec<String> {
    let score = state.score();
    let players = (0..).map(PlayerId::new).take(state.players().len());
    let wins = players.map(|player| format!("{} {}", state.symbol(player), score.wins(player)));
    let abandoned = (score.abandoned() > 0).then(|| format!("abandoned {}", score.abandoned()));
    wins.chain([format!("drawn {}", score.draws())]).chain(abandoned).collect()
}

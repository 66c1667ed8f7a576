//! The rows that every session has.

use super::validators::{MoveValidator, UnreadableValidator, YesNoValidator};
use crate::domain::{
    CommandRow, Effect, Ending, Keyword, KeywordWithText, Notation, Player, PlayerId, Preset,
    Rejection, Rules, RulesError, SessionState, is_blank,
};

/// The built-in commands, and then the three rows that claim every input left over.
pub(in crate::domain) fn standard_rows() -> Vec<CommandRow> {
    let keyword = |spellings: &[&str], effect: Effect, summary| {
        CommandRow::new(Keyword::new(spellings), effect).with_help(spellings.join(", "), summary)
    };
    vec![
        keyword(&["undo"], Effect::Undo, "go back to your last turn"),
        keyword(&["redo"], Effect::Redo, "go forward again"),
        keyword(&["board"], Effect::ShowBoard(None), "show the board"),
        CommandRow::new(KeywordWithText::new("view"), view)
            .with_help("view ROW COL", "show the board around a cell"),
        CommandRow::new(Keyword::new(["resign"]), resign).with_help("resign", "give up this game"),
        CommandRow::new(KeywordWithText::new("new"), new)
            .with_help("new [GAME]", "start again, or play another game: new gomoku, new 5x6 4"),
        CommandRow::new(Keyword::new(["swap"]), swap)
            .with_help("swap", "start again, with the next player first"),
        keyword(&["help", "?"], Effect::ShowHelp, "list the commands"),
        keyword(&["quit", "q"], Effect::Quit, "leave"),
        CommandRow::new(Keyword::new(["exit"]), Effect::Quit),
        CommandRow::new(UnreadableValidator, |never, _: &_| match never {}),
        CommandRow::new(MoveValidator, |cell, _: &_| Ok(vec![Effect::Play(cell)])),
        CommandRow::new(YesNoValidator, |yes, _: &_| Ok(vec![Effect::Answer(yes)])),
    ]
}

/// `ai LEVEL` and `ai off`, for a session that can make seats. Its help line lists `names`.
pub(in crate::domain) fn ai_row(names: Option<&str>) -> CommandRow {
    let ai = |kind: String, state: &SessionState| {
        let kind = if kind.eq_ignore_ascii_case("off") { Player::HUMAN.into() } else { kind };
        Ok(vec![Effect::Seat { player: state.second_seat(), kind }])
    };
    let names = names.map(|names| format!(": {names}")).unwrap_or_default();
    CommandRow::new(KeywordWithText::new("ai"), ai)
        .with_help("ai LEVEL", format!("play the computer{names}; or ai off"))
}

fn view(text: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let uses_letters = state.notation() == Notation::Letters;
    let notation = if uses_letters { Notation::Letters } else { Notation::RowColumn };
    match notation.parse(&text, state.game().rules().size().area()) {
        Ok(cell) => Ok(vec![Effect::ShowBoard(Some(cell))]),
        Err(Rejection::Format(_)) => Err(Rejection::NothingToView),
        Err(rejection) => Err(rejection),
    }
}

fn resign((): (), state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    Ok(vec![Effect::End(Ending::Resignation(state.game().to_move()))])
}

fn swap((): (), state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let (rules, first) = (state.game().rules(), Some(PlayerId::SECOND));
    Ok(vec![Effect::NewGame { rules, notation: None, first }])
}

fn new(text: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let (rules, notation) = if text.is_empty() || text.eq_ignore_ascii_case("game") {
        (state.game().rules(), None)
    } else if let Ok(preset) = text.parse::<Preset>() {
        (preset.rules(), Some(preset.notation()))
    } else {
        match board_and_win(&text) {
            Ok(rules) => (rules, Some(Notation::default())),
            Err(RulesError::BoardSpelling) => return Err(Rejection::NoSuchGame(text)),
            Err(error) => return Err(Rejection::Rules(error)),
        }
    };
    Ok(vec![Effect::NewGame { rules, notation, first: None }])
}

/// Parses a board with an optional win length: `5x6`, or `5x6 4`.
fn board_and_win(text: &str) -> Result<Rules, RulesError> {
    match (text.parse(), text.rsplit_once(is_blank)) {
        (Err(RulesError::BoardSpelling), Some((board, win))) => Rules::new(board.parse()?)
            .with_win_length(win.parse().or(Err(RulesError::BoardSpelling))?),
        (board, _) => board.map(Rules::new),
    }
}

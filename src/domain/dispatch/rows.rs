//! The rows that every session has.

use super::fallbacks::{MoveValidator, UnreadableValidator, YesNoValidator};
use crate::domain::{
    CommandRow, Effect, Ending, Keyword, KeywordWithText, Notation, Rejection, SessionState,
};

/// The built-in commands, and then the fallbacks, which claim every input left over.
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
        keyword(&["help", "?"], Effect::ShowHelp, "list the commands"),
        keyword(&["quit", "q"], Effect::Quit, "leave"),
        CommandRow::new(UnreadableValidator, |never, _: &_| match never {}),
        CommandRow::new(MoveValidator, |cell, _: &_| Ok(vec![Effect::Play(cell)])),
        CommandRow::new(YesNoValidator, |yes, _: &_| Ok(vec![Effect::Answer(yes)])),
    ]
}

fn view(text: String, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    let lettered = state.notation() == Notation::Letters;
    let notation = if lettered { Notation::Letters } else { Notation::RowColumn };
    match notation.parse(&text, state.game().rules().size().area()) {
        Ok(cell) => Ok(vec![Effect::ShowBoard(Some(cell))]),
        Err(Rejection::Format(_)) => Err(Rejection::NothingToView),
        Err(rejection) => Err(rejection),
    }
}

fn resign((): (), state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    Ok(vec![Effect::End(Ending::Resignation(state.game().to_move()))])
}

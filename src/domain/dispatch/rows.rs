//! The rows that every session has.

use super::validators::{ChoiceValidator, MoveValidator, UnreadableValidator, YesNoValidator};
use crate::domain::{
    ColourChoice, CommandRow, Effect, Ending, Keyword, KeywordWithText, Notation, Player, Preset,
    Prompt, Rejection, Rules, RulesError, SessionState, is_blank,
};

/// The built-in commands, and then the three rows that claim every input left over. `help`
/// lists the choices only if the session `has_opening_rule`.
pub(in crate::domain) fn standard_rows(has_opening_rule: bool) -> Vec<CommandRow> {
    let choice = |choice: ColourChoice, summary| {
        let row = CommandRow::new(ChoiceValidator(choice), Effect::Choose(choice));
        if has_opening_rule { row.with_help(choice.name(), summary) } else { row }
    };
    let keyword = |spellings: &[&str], effect: Effect, summary| {
        CommandRow::new(Keyword::new(spellings), effect).with_help(spellings.join(", "), summary)
    };
    vec![
        choice(ColourChoice::Black, "in the opening, take the first player's stones"),
        choice(
            ColourChoice::White,
            "in the opening, take the second player's stones, and the move",
        ),
        choice(
            ColourChoice::More,
            "in the opening, place two more stones and let the opener choose",
        ),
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

/// Whether `row` is a built-in command that changes the game in another way than by a move.
pub(in crate::domain) fn changes_the_game(row: &CommandRow) -> bool {
    let command = row.help.as_ref().map(|line| line.command());
    matches!(command, Some("undo" | "redo" | "resign" | "new" | "swap"))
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
    Ok(vec![Effect::End(Ending::Resignation(state.actor()))])
}

fn swap((): (), state: &SessionState) -> Result<Vec<Effect>, Rejection> {
    // Whoever types `swap` at a choice wants a colour, and not another game.
    if let Prompt::Colour(_) = state.prompt() {
        return Err(Rejection::ChooseColour);
    }
    let (rules, first) = (state.game().rules(), Some(state.game().next_player(state.opener())));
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

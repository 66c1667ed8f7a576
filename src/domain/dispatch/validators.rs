//! The built-in validators: for a move, for a yes or a no, and for a command's keyword.

use std::convert::Infallible;

use crate::domain::{
    Cell, ColourChoice, Input, Player, Prompt, Rejection, SessionState, Validator, Verdict,
    first_word,
};

/// Accepts a legal move, typed or pointed at. While a game is on, it claims every input that the
/// commands before it have left, so that none goes unanswered.
pub(super) struct MoveValidator;

impl Validator for MoveValidator {
    type Command = Cell;

    fn validate(&self, input: &Input, prompt: Prompt, state: &SessionState) -> Verdict<Cell> {
        let cell = match (prompt, input) {
            (Prompt::Move(_), Input::Cell(cell)) => Ok(*cell),
            (Prompt::Move(_), Input::Line(line)) => state.notation().parse_move(line, state.game()),
            (Prompt::Colour(_), Input::Cell(_) | Input::Line(_)) => Err(Rejection::ChooseColour),
            _ => return Verdict::NotMine,
        };
        let legal = |cell| match state.game().check(cell) {
            Ok(()) => Ok(cell),
            Err(error) => Err(state.rejection(error)),
        };
        cell.and_then(legal).into()
    }
}

/// Accepts the name of one choice, in a game that has an opening rule. While a choice is due, its
/// initial or its colour's symbol will do.
pub(super) struct ChoiceValidator(pub(super) ColourChoice);

impl Validator for ChoiceValidator {
    type Command = ();

    fn validate(&self, input: &Input, prompt: Prompt, state: &SessionState) -> Verdict<()> {
        let Some(text) = input.text().filter(|_| state.opening().is_some()) else {
            return Verdict::NotMine;
        };
        let may_be_short = matches!(prompt, Prompt::Colour(_)) && !state.is_command(text);
        let choice = text.parse().ok().or(short_choice(text, state).filter(|_| may_be_short));
        if choice == Some(self.0) { Verdict::Accept(()) } else { Verdict::NotMine }
    }
}

/// The choice with this initial, or else the colour with this symbol.
fn short_choice(text: &str, state: &SessionState) -> Option<ColourChoice> {
    let initials = ColourChoice::ALL.map(|choice| (&choice.name()[..1], choice));
    let colours = [ColourChoice::Black, ColourChoice::White];
    let symbols = state.players().iter().map(Player::symbol).zip(colours);
    let mut spellings = initials.into_iter().chain(symbols);
    let exact = spellings.clone().find(|&(spelling, _)| spelling == text);
    let found =
        exact.or_else(|| spellings.find(|(spelling, _)| spelling.eq_ignore_ascii_case(text)));
    found.map(|(_, choice)| choice)
}

/// Rejects a line that the source could not read. It accepts nothing.
pub(super) struct UnreadableValidator;

impl Validator for UnreadableValidator {
    type Command = Infallible;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<Infallible> {
        match input {
            Input::Unreadable(flaw) => Verdict::Reject(Rejection::Unreadable(*flaw)),
            _ => Verdict::NotMine,
        }
    }
}

/// Accepts `Y` or `N`, and rejects everything else. It is the last row, after the
/// [`MoveValidator`], so it sees only the answers to the questions between games.
pub(super) struct YesNoValidator;

impl Validator for YesNoValidator {
    type Command = bool;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<bool> {
        match input.text() {
            Some("Y" | "y") => Verdict::Accept(true),
            Some("N" | "n") => Verdict::Accept(false),
            _ => Verdict::Reject(Rejection::NotYesOrNo),
        }
    }
}

/// A [`Validator`] for a command of one word, in any letter case, at any prompt.
///
/// ```
/// use noughts::{Keyword, Prompt, SessionState, Validator, Verdict};
///
/// let (quit, state) = (Keyword::new(["quit", "q"]), SessionState::default());
/// assert_eq!(quit.validate(&" Q ".into(), Prompt::PlayAgain, &state), Verdict::Accept(()));
/// ```
#[derive(Clone, Debug)]
pub struct Keyword(Vec<String>);

impl Keyword {
    /// Accepts each of these spellings.
    pub fn new(spellings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(spellings.into_iter().map(|word| word.as_ref().to_lowercase()).collect())
    }
}

impl Validator for Keyword {
    type Command = ();

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<()> {
        match input.text() {
            Some(text) if self.0.iter().any(|word| matches_ignoring_case(text, word)) => {
                Verdict::Accept(())
            }
            _ => Verdict::NotMine,
        }
    }
}

/// A [`Validator`] for a word, in any letter case, and the rest of the line as it was typed. The
/// rest is the command, and may be empty.
///
/// ```
/// use noughts::{KeywordWithText, Prompt, SessionState, Validator, Verdict};
///
/// let (save, state) = (KeywordWithText::new("save"), SessionState::default());
/// let verdict = save.validate(&"SAVE My Game".into(), Prompt::PlayAgain, &state);
/// assert_eq!(verdict, Verdict::Accept("My Game".to_owned()));
/// ```
#[derive(Clone, Debug)]
pub struct KeywordWithText(String);

impl KeywordWithText {
    /// Accepts the lines that start with this word.
    pub fn new(word: &str) -> Self {
        Self(word.to_lowercase())
    }
}

impl Validator for KeywordWithText {
    type Command = String;

    fn validate(&self, input: &Input, _: Prompt, _: &SessionState) -> Verdict<String> {
        match input.text().map(first_word) {
            Some((word, rest)) if matches_ignoring_case(word, &self.0) => {
                Verdict::Accept(rest.to_owned())
            }
            _ => Verdict::NotMine,
        }
    }
}

fn matches_ignoring_case(typed: &str, lowercase: &str) -> bool {
    typed.chars().flat_map(char::to_lowercase).eq(lowercase.chars())
}

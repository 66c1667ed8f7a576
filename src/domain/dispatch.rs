//! The command table, through which every input passes. Each row pairs a [`Validator`], which
//! recognises an input, with an [`Executor`], which says what the session is to do about it.

mod effect;
mod rows;
mod validators;

use std::fmt;

pub use effect::Effect;
pub use validators::{Keyword, KeywordWithText};

pub(super) use rows::{ai_row, changes_the_game, standard_rows};

use crate::domain::{HelpLine, Input, Prompt, Rejection, SessionState};

/// Recognises one kind of input, and turns it into a command. It changes nothing.
pub trait Validator {
    /// What the row's [`Executor`] is given.
    type Command;

    /// Says whether `input` is meant for this row and, if so, whether it is valid.
    fn validate(
        &self,
        input: &Input,
        prompt: Prompt,
        state: &SessionState,
    ) -> Verdict<Self::Command>;
}

/// A [`Validator`]'s judgement. The first that is not `NotMine` decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<C> {
    /// Ask the next row.
    NotMine,
    /// The input is meant for this row, but is not valid.
    Reject(Rejection),
    /// Run this row's executor.
    Accept(C),
}

impl<C> From<Result<C, Rejection>> for Verdict<C> {
    fn from(result: Result<C, Rejection>) -> Self {
        result.map_or_else(Self::Reject, Self::Accept)
    }
}

/// Turns a valid command into the [`Effect`]s that it should have.
///
/// A closure with the signature of `execute` is an executor. So is a single [`Effect`], which
/// returns a copy of itself.
pub trait Executor<C> {
    /// Says what the session is to do, in order. Only the session changes the game.
    ///
    /// # Errors
    /// If the command cannot be carried out. The player is told, and asked again.
    fn execute(&mut self, command: C, state: &SessionState) -> Result<Vec<Effect>, Rejection>;
}

impl<C, F: FnMut(C, &SessionState) -> Result<Vec<Effect>, Rejection>> Executor<C> for F {
    fn execute(&mut self, command: C, state: &SessionState) -> Result<Vec<Effect>, Rejection> {
        self(command, state)
    }
}

impl Executor<()> for Effect {
    fn execute(&mut self, (): (), _: &SessionState) -> Result<Vec<Effect>, Rejection> {
        Ok(vec![self.clone()])
    }
}

/// What a row makes of an input that it claims.
type Dispatched = Result<Vec<Effect>, Rejection>;
type Handler = dyn FnMut(&Input, Prompt, &SessionState) -> Option<Dispatched>;

/// One row of the command table, for [`SessionBuilder::add_command`](crate::SessionBuilder::add_command).
///
/// ```
/// use noughts::{Cell, CommandRow, Effect, Keyword};
///
/// let row = CommandRow::new(Keyword::new(["middle"]), Effect::Play(Cell::new(2, 2)))
///     .with_help("middle", "take the middle cell");
/// ```
#[must_use]
pub struct CommandRow {
    /// The validator and its executor in one closure, so that rows with different command types fit
    /// in one list. It returns `None` for [`Verdict::NotMine`].
    handler: Box<Handler>,
    help: Option<HelpLine>,
}

impl CommandRow {
    /// A row whose executor runs on what its validator accepts, and on nothing else.
    pub fn new<V: Validator + 'static>(
        validator: V,
        mut executor: impl Executor<V::Command> + 'static,
    ) -> Self {
        let handler = move |input: &Input, prompt, state: &SessionState| match validator
            .validate(input, prompt, state)
        {
            Verdict::NotMine => None,
            Verdict::Reject(rejection) => Some(Err(rejection)),
            Verdict::Accept(command) => Some(executor.execute(command, state)),
        };
        Self { handler: Box::new(handler), help: None }
    }

    /// Lists the row under `help`. `usage` is what to type, and `summary` is what that does.
    pub fn with_help(self, usage: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { help: Some(HelpLine::new(usage.into(), summary.into())), ..self }
    }
}

impl fmt::Debug for CommandRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandRow").field("help", &self.help).finish_non_exhaustive()
    }
}

/// The rows of a session, in the order in which they are tried.
#[derive(Debug)]
pub(super) struct CommandTable {
    rows: Vec<CommandRow>,
}

impl CommandTable {
    pub(super) fn new(rows: Vec<CommandRow>) -> Self {
        Self { rows }
    }

    /// Offers `input` to each row in turn. The first row that claims it decides.
    pub(super) fn dispatch(
        &mut self,
        input: &Input,
        prompt: Prompt,
        state: &SessionState,
    ) -> Dispatched {
        let decided = self.rows.iter_mut().find_map(|row| (row.handler)(input, prompt, state));
        decided.unwrap_or(Err(Rejection::Format(state.notation())))
    }

    /// The rows' help lines, without the commands that an earlier row has replaced.
    pub(super) fn help(&self) -> Vec<HelpLine> {
        let mut lines = Vec::new();
        for line in self.rows.iter().filter_map(|row| row.help.as_ref()) {
            lines.extend(line.without_spellings_of(&lines));
        }
        lines
    }
}

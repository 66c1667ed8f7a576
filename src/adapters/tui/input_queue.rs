//! Type-ahead: what the user has entered and the session has not yet asked for.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::adapters::data_folder::games::KeptGame;
use crate::domain::{Cell, ColourChoice, Game, Input, Prompt};

/// How long a queued quit waits before it interrupts the session, if it is next in the queue or an
/// AI is thinking.
const QUIT_TIMEOUT: Duration = Duration::from_millis(200);

/// How long it waits otherwise. Interrupting would lose the inputs that are queued before it.
const LONG_QUIT_TIMEOUT: Duration = Duration::from_secs(3);

/// A first-in, first-out queue. It is unbounded, so no input is dropped for lack of room.
pub(super) struct InputQueue {
    inputs: VecDeque<QueuedInput>,
    /// The number of [`QueuedInput::Quit`] among them.
    quit_count: usize,
    last_change: Instant,
}

impl InputQueue {
    pub(super) fn new() -> Self {
        Self { inputs: VecDeque::new(), quit_count: 0, last_change: Instant::now() }
    }

    pub(super) fn push(&mut self, input: QueuedInput) {
        match input {
            QueuedInput::Quit => self.quit_count += 1,
            // The queued moves were meant for the game that is being left.
            QueuedInput::MenuChoice(_) | QueuedInput::Open(_) => {
                self.inputs.retain(|queued| {
                    !matches!(queued, QueuedInput::Play(_) | QueuedInput::Choose(_))
                });
            }
            _ => {}
        }
        self.inputs.push_back(input);
        self.last_change = Instant::now();
    }

    pub(super) fn pop(&mut self) -> Option<QueuedInput> {
        let input = self.inputs.pop_front()?;
        if input == QueuedInput::Quit {
            self.quit_count -= 1;
        }
        self.last_change = Instant::now();
        Some(input)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Whether a choice from the menu is queued. It is always last, because no further key is
    /// interpreted until the session has carried it out.
    pub(super) fn has_menu_choice(&self) -> bool {
        matches!(self.inputs.back(), Some(QueuedInput::MenuChoice(_) | QueuedInput::Open(_)))
    }

    /// If a quit is queued, when to stop waiting for the session to read it.
    pub(super) fn quit_deadline(&self, ai_is_thinking: bool) -> Option<Instant> {
        let is_next = self.inputs.front() == Some(&QueuedInput::Quit);
        let timeout = if is_next || ai_is_thinking { QUIT_TIMEOUT } else { LONG_QUIT_TIMEOUT };
        (self.quit_count > 0).then(|| self.last_change + timeout)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum QueuedInput {
    /// A move. Under gravity only the column counts.
    Play(Cell),
    /// A choice under the opening rule.
    Choose(ColourChoice),
    /// `y` or `n`.
    Answer(&'static str),
    Command(Input),
    /// The command line that the menu has put together.
    MenuChoice(String),
    /// A kept game. It ends this session, and the program starts another for it.
    Open(Box<KeptGame>),
    Quit,
}

impl QueuedInput {
    pub(super) fn command(line: impl Into<Input>) -> Self {
        Self::Command(line.into())
    }

    /// The input for the session, or `None` if this makes no sense at `prompt`. Before an AI's
    /// move there is no prompt.
    pub(super) fn into_input(self, prompt: Option<Prompt>, game: &Game) -> Option<Input> {
        let wants_choice = matches!(prompt, Some(Prompt::Colour(_)));
        let is_a_turn = wants_choice || matches!(prompt, Some(Prompt::Move(_)));
        match self {
            Self::Choose(choice) => wants_choice.then(|| choice.name().into()),
            Self::Play(_) if !is_a_turn => None,
            Self::Play(cell) if game.rules().has_gravity() => Some(cell.col.to_string().into()),
            Self::Play(cell) => Some(cell.into()),
            Self::Answer(_) if is_a_turn || prompt.is_none() => None,
            Self::Answer(answer) => Some(answer.into()),
            Self::Command(input) => Some(input),
            Self::MenuChoice(line) => Some(line.into()),
            Self::Quit | Self::Open(_) => Some("quit".into()),
        }
    }
}

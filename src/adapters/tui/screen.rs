//! All that the screen shows, kept up to date from the session's messages.

use super::event::Update;
use super::viewport::Viewport;
use crate::adapters::view::picture::focus;
use crate::domain::{Cell, Game, Message, Prompt, SessionState};

/// What the keyboard is doing.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Board,
    Help,
    /// Typing this command, after a colon.
    Command(String),
}

pub(super) struct Screen {
    /// For the players, the score and the commands. Its game may be some moves behind.
    pub(super) state: SessionState,
    pub(super) game: Game,
    pub(super) cursor: Cell,
    /// A move to scroll into sight at the next frame.
    pub(super) reveal: Option<Cell>,
    /// Where the board was last drawn.
    pub(super) viewport: Option<Viewport>,
    pub(super) mode: Mode,
    /// What the session is waiting for, if it is.
    pub(super) prompt: Option<Prompt>,
    /// Whose turn it is, who is thinking, or the open question.
    pub(super) status: String,
    /// How the game ended.
    pub(super) result: String,
    /// The last thing said, and whether it was a rejection.
    pub(super) news: (String, bool),
    /// A notice outlasts the moves that follow it, until the player has acted again.
    pinned: bool,
}

impl Screen {
    pub(super) fn new() -> Self {
        let state = SessionState::default();
        Self {
            game: state.game().clone(),
            cursor: state.game().rules().size().centre(),
            state,
            reveal: None,
            viewport: None,
            mode: Mode::Board,
            prompt: None,
            status: String::new(),
            result: String::new(),
            news: Default::default(),
            pinned: false,
        }
    }

    pub(super) fn apply(&mut self, Update { message, words, state }: Update) {
        if let Some(state) = state {
            self.game = state.game().clone();
            self.state = state;
            self.result.clear();
        }
        match message {
            Message::GameStarted => {
                self.viewport = None;
                self.look_at(None);
                self.tell(String::new());
            }
            Message::Prompt(Prompt::Move(player)) => {
                self.status = format!("Player {} to move", self.state.symbol(player));
            }
            Message::Prompt(_) | Message::Thinking(_) => self.status = words,
            Message::Moved { cell, .. } => {
                // The session has just made this move in the same position.
                let _ = self.game.play(cell);
                self.reveal = Some(cell);
                self.tell(words);
            }
            Message::Undone(moves) | Message::Redone(moves) => {
                self.reveal = moves.first().copied();
                self.tell(words);
            }
            Message::Rejected(_) => self.news = (words, true),
            Message::Board(around) => self.look_at(around),
            Message::Help => self.mode = Mode::Help,
            Message::Suggestion { cell, .. } => {
                self.look_at(Some(cell));
                self.tell(words);
            }
            Message::Notice(_) => (self.news, self.pinned) = ((words, false), true),
            Message::GameOver(_) => {
                // The last line is the result, and any before it say how that came about.
                let (how, result) = words.rsplit_once('\n').unwrap_or(("", &words));
                self.result = result.to_owned();
                self.tell(how.to_owned());
            }
            _ => {}
        }
    }

    /// The session has been given an input, and is busy with it.
    pub(super) fn answered(&mut self) {
        self.prompt = None;
        self.status = "Working…".into();
        self.dismiss_news();
    }

    pub(super) fn dismiss_news(&mut self) {
        (self.news, self.pinned) = Default::default();
    }

    /// Puts the cursor as near as the board allows to this cell, or else to the last move.
    pub(super) fn look_at(&mut self, cell: Option<Cell>) {
        self.cursor = focus(&self.game, cell);
        self.reveal = None;
    }

    fn tell(&mut self, words: String) {
        if !self.pinned {
            self.news = (words, false);
        }
    }
}

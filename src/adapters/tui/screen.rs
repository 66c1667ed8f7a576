//! All that the screen shows, kept up to date from the session's messages.

use std::time::Instant;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::event::{Update, Wait};
use super::menu::{Menu, MenuRow};
use super::page::{Pager, PagerContent};
use super::playback::Playback;
use super::viewport::Viewport;
use crate::adapters::view::picture::focus;
use crate::adapters::view::wording::{cause, describe};
use crate::app::replay::Timeline;
use crate::domain::{Cell, Game, Guidance, Message, Player, Prompt, SessionState};

/// A notice of more lines or characters than these gets a page to itself.
const LONGEST_NEWS: (usize, usize) = (3, 240);

/// What the screen is for.
pub(crate) enum Mode {
    /// A session that runs by itself, and comes to the screen only for its humans' input.
    Library,
    /// A session that also asks before each move of an AI, and has a row for the menu's command.
    WithMenu { menu: fn(&SessionState) -> Vec<MenuRow>, opens_at_menu: bool },
    /// No session: this state's game is looked through.
    Replay(Box<SessionState>),
}

/// What the session is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Waiting(Wait),
    /// Making the move that was pointed at.
    Moving,
    /// Running a command.
    Working,
    Thinking,
}

/// What hides the board.
pub(super) enum Overlay {
    Menu(Menu),
    Pager(Pager),
}

/// What a click on a part of the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClickTarget {
    Key(KeyCode),
    Option {
        row: usize,
        option: usize,
    },
    /// The position after so many moves.
    Position(usize),
}

/// The last thing said.
#[derive(Default)]
pub(super) struct StatusMessage {
    pub(super) text: String,
    pub(super) is_warning: bool,
    /// A notice outlasts the moves that follow it, until the player has acted again.
    pinned: bool,
}

pub(super) struct Screen {
    pub(super) role: Mode,
    /// For the players, the score and the commands. Its game may be some moves behind.
    pub(super) state: SessionState,
    pub(super) timeline: Timeline,
    pub(super) playback: Playback,
    pub(super) activity: Activity,
    /// Whose turn it is, who is thinking, or the open question.
    pub(super) status: String,
    pub(super) news: StatusMessage,
    pub(super) cursor: Cell,
    /// A move to scroll into sight at the next frame.
    pub(super) reveal: Option<Cell>,
    pub(super) overlay: Option<Overlay>,
    /// The command being typed, after a colon.
    pub(super) typing: Option<String>,
    /// When the last key was pressed, if it was a column's number.
    pub(super) column_typed: Option<Instant>,
    /// Where the board was last drawn.
    pub(super) viewport: Option<Viewport>,
    /// What else could be clicked in the last frame.
    pub(super) targets: Vec<(Rect, ClickTarget)>,
}

impl Screen {
    pub(super) fn new(role: Mode) -> Self {
        let state = match &role {
            Mode::Replay(state) => SessionState::clone(state),
            _ => SessionState::default(),
        };
        let mut screen = Self {
            role,
            timeline: Timeline::new(state.game().clone()),
            cursor: state.game().rules().size().centre(),
            state,
            playback: Playback::new(),
            activity: Activity::Moving,
            status: String::new(),
            news: StatusMessage::default(),
            reveal: None,
            overlay: None,
            typing: None,
            column_typed: None,
            viewport: None,
            targets: Vec::new(),
        };
        if screen.is_replay() {
            screen.move_cursor_to(screen.state.game().moves().first().copied());
            screen.jump_to(0);
        }
        screen
    }

    /// The position on show.
    pub(super) fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub(super) fn is_replay(&self) -> bool {
        matches!(self.role, Mode::Replay(_))
    }

    /// Whether nobody at the keyboard plays, and the screen sets the pace.
    pub(super) fn is_watched(&self) -> bool {
        match self.role {
            Mode::Library => false,
            Mode::WithMenu { .. } => !self.state.players().iter().any(Player::is_human),
            Mode::Replay(_) => true,
        }
    }

    /// Whether earlier positions may be looked at.
    pub(super) fn can_seek(&self) -> bool {
        self.is_watched() || self.state.game().is_over()
    }

    /// Whether a move can be pointed at.
    pub(super) fn is_playable(&self) -> bool {
        !self.can_seek() && !self.game().is_over()
    }

    pub(super) fn has_command(&self, word: &str) -> bool {
        self.state.help().iter().any(|line| line.usage().split([' ', ',']).next() == Some(word))
    }

    pub(super) fn apply(&mut self, Update { message, words, state }: Update) {
        if let Some(state) = state {
            self.timeline = Timeline::new(state.game().clone());
            self.state = state;
        }
        match message {
            Message::GameStarted => self.start_game(),
            Message::Prompt(Prompt::Move(_)) => self.await_move(),
            Message::Prompt(_) => self.status = words,
            Message::Thinking(_) => (self.status, self.activity) = (words, Activity::Thinking),
            Message::Moved { cell, .. } => {
                self.timeline.push(cell);
                self.playback.restart_clock();
                if self.timeline.is_at_end() {
                    // A move that was pointed at was in sight, and the cursor may have gone on.
                    self.reveal = Some(cell).filter(|_| self.activity != Activity::Moving);
                    self.tell(words);
                }
            }
            Message::Undone(moves) | Message::Redone(moves) => {
                self.reveal = moves.first().copied();
                self.tell(words);
            }
            Message::Seated(_) => self.tell(words),
            Message::Rejected(_) => self.warn(words),
            Message::Guidance(guidance) => self.guide(&guidance, &words),
            Message::Board(around) => self.move_cursor_to(around),
            Message::Help => self.open_page(PagerContent::Help),
            Message::Suggestion { cell, .. } => {
                self.move_cursor_to(Some(cell));
                self.tell(words);
            }
            Message::Notice(_) => self.notify(words),
            Message::GameOver(outcome) => {
                self.tell(cause(&outcome, &self.state).unwrap_or_default())
            }
            _ => {}
        }
    }

    fn start_game(&mut self) {
        self.viewport = None;
        self.move_cursor_to(None);
        self.tell(String::new());
        self.playback.restart_clock();
        if let Mode::WithMenu { opens_at_menu, .. } = &mut self.role
            && std::mem::take(opens_at_menu)
            && self.game().mark_count() == 0
        {
            self.open_menu();
        }
    }

    /// The console's words would have the player type what is a key here.
    fn guide(&mut self, guidance: &Guidance, words: &str) {
        match guidance {
            Guidance::NoCommand(_) => self.news.text += &format!("\n{words}"),
            Guidance::GameLeft => {
                self.notify("Press u to go back to the game that you left".into())
            }
            Guidance::AiAvailable if matches!(self.role, Mode::WithMenu { .. }) => {
                self.tell("Press m to play against the computer, or another game".into());
            }
            Guidance::AiAvailable => {}
        }
    }

    fn await_move(&mut self) {
        let mover = self.state.game().mover_of(self.timeline.move_count());
        self.status = format!("Player {} to move", self.state.symbol(mover));
    }

    pub(super) fn asked(&mut self, wait: Wait) {
        self.activity = Activity::Waiting(wait);
        if wait == Wait::AiGoAhead {
            self.await_move();
        }
    }

    /// The session has been given an input, and is busy with it.
    pub(super) fn answered(&mut self, activity: Activity) {
        self.activity = activity;
        self.status = "Working…".into();
        self.news = StatusMessage::default();
    }

    /// When the next move is to come by itself, be it an AI's or one that was wound back.
    pub(super) fn next_move_due(&self) -> Option<Instant> {
        let ai_waits = self.activity == Activity::Waiting(Wait::AiGoAhead);
        match (&self.overlay, self.is_watched()) {
            (Some(Overlay::Menu(_)), _) | (Some(_), true) => None,
            (_, true) => self.playback.due().filter(|_| ai_waits || !self.timeline.is_at_end()),
            (_, false) => ai_waits.then(Instant::now),
        }
    }

    /// Shows the next move, or returns true if an AI has yet to make it.
    pub(super) fn make_next_move(&mut self) -> bool {
        self.playback.take_step();
        let is_new = self.timeline.is_at_end();
        match is_new {
            true => self.activity = Activity::Thinking,
            false => self.wind_to(self.timeline.shown() + 1),
        }
        is_new
    }

    /// Pauses at the position after so many moves.
    pub(super) fn jump_to(&mut self, moves: usize) {
        self.playback.set_paused(true);
        self.wind_to(moves);
    }

    fn wind_to(&mut self, moves: usize) {
        self.timeline.seek(moves);
        self.playback.restart_clock();
        let (game, state) = (self.timeline.game(), &self.state);
        self.reveal = game.last_move();
        let moved = game.last_move().map(|cell| {
            describe(
                &Message::Moved { player: game.mover_of(self.timeline.shown() - 1), cell },
                state,
            )
        });
        let text = game.outcome().and_then(|outcome| cause(outcome, state)).or(moved);
        self.news = StatusMessage { text: text.unwrap_or_default(), ..StatusMessage::default() };
    }

    pub(super) fn open_menu(&mut self) {
        if let Mode::WithMenu { menu, .. } = self.role {
            self.overlay = Some(Overlay::Menu(Menu::new(menu(&self.state))));
        }
    }

    pub(super) fn open_page(&mut self, topic: PagerContent) {
        self.overlay = Some(Overlay::Pager(Pager::new(topic)));
    }

    /// Puts the cursor as near as the board allows to this cell, or else to the last move.
    pub(super) fn move_cursor_to(&mut self, cell: Option<Cell>) {
        self.cursor = focus(self.game(), cell);
        self.reveal = None;
    }

    /// The cell that Enter would mark: the cursor's or, under gravity, where a mark would land.
    pub(super) fn target_cell(&self) -> Option<Cell> {
        match self.game().rules().has_gravity() {
            true => self.game().landing(self.cursor.col),
            false => Some(self.cursor),
        }
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.news = StatusMessage { text: text.into(), is_warning: true, pinned: false };
    }

    fn notify(&mut self, text: String) {
        if text.lines().count() > LONGEST_NEWS.0 || text.chars().count() > LONGEST_NEWS.1 {
            self.open_page(PagerContent::Notice(text));
        } else {
            self.news = StatusMessage { text, is_warning: false, pinned: true };
        }
    }

    fn tell(&mut self, text: String) {
        if !self.news.pinned {
            self.news = StatusMessage { text, ..StatusMessage::default() };
        }
    }
}

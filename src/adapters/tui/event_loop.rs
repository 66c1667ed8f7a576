//! The screen's thread. It sleeps until an event arrives or a timer is due, and replies to the
//! session when that is waiting.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use ratatui::crossterm::event;

use super::controls::{self, Action};
use super::draw::draw;
use super::event::{Event, Wait};
use super::input_queue::{InputQueue, QueuedInput};
use super::screen::{Activity, Screen};
use super::terminal::TerminalGuard;
use crate::adapters::data_folder::games::KeptGame;
use crate::domain::{Input, PortError, StopFlag};

/// The time from a change to the frame that shows it. All changes within this time share one
/// frame, so drawing does not slow a fast game down.
const FRAME_DELAY: Duration = Duration::from_millis(12);

/// The answer to a [`Wait`]: an input, or `None` to go on without one.
pub(super) type Reply = Result<Option<Input>, PortError>;

enum ClosedBy {
    Session,
    User,
}

pub(super) struct EventLoop {
    screen: Screen,
    terminal: TerminalGuard,
    replies: Sender<Reply>,
    opened_games: Sender<KeptGame>,
    stop: StopFlag,
    /// Keys and mouse events that have not been interpreted yet.
    pending_keys: VecDeque<event::Event>,
    /// Whether a game is about to start. What a key means depends on the game, so until then the
    /// keys stay pending.
    awaits_new_game: bool,
    /// What the interpreted keys have for the session.
    inputs: InputQueue,
    /// When to draw, if the screen has changed since the last frame.
    frame_due: Option<Instant>,
}

impl EventLoop {
    pub(super) fn new(
        screen: Screen,
        terminal: TerminalGuard,
        replies: Sender<Reply>,
        opened_games: Sender<KeptGame>,
        stop: StopFlag,
    ) -> Self {
        Self {
            awaits_new_game: screen.has_menu(),
            // A replay has no session whose first message would cause a frame.
            frame_due: screen.is_replay().then(Instant::now),
            screen,
            terminal,
            replies,
            opened_games,
            stop,
            pending_keys: VecDeque::new(),
            inputs: InputQueue::new(),
        }
    }

    pub(super) fn run(mut self, events: Receiver<Event>) {
        match self.run_until_closed(&events) {
            Ok(ClosedBy::Session) => {}
            Ok(ClosedBy::User) => self.stop.raise(),
            Err(error) => drop(self.replies.send(Err(error.into()))),
        }
        // Dropping the terminal wakes the thread that reads keys. That thread stops only if it
        // finds the channel closed, so the channel goes first.
        drop(events);
    }

    fn run_until_closed(&mut self, events: &Receiver<Event>) -> io::Result<ClosedBy> {
        let mut tick_due = None;
        loop {
            self.screen.pause_clocks_while_covered();
            let has_ticked = is_due(tick_due);
            tick_due = self.screen.clocks().next_tick().map(|wait| Instant::now() + wait);
            if has_ticked || is_due(self.frame_due) {
                self.frame_due = None;
                self.terminal.draw(|frame| draw(frame, &mut self.screen))?;
            }
            let quit_due = self.inputs.quit_deadline(self.screen.activity() == Activity::Thinking);
            if self.stop.ends_session() || is_due(quit_due) {
                return Ok(ClosedBy::User);
            }
            let timers = [self.frame_due, tick_due, quit_due, self.next_move_due()];
            let event = match timers.into_iter().flatten().min() {
                Some(at) => events.recv_timeout(at.saturating_duration_since(Instant::now())),
                None => events.recv().map_err(Into::into),
            };
            let flow = match event {
                Ok(event) => self.handle_event(event)?,
                Err(RecvTimeoutError::Timeout) => Continue(()),
                Err(RecvTimeoutError::Disconnected) => Break(ClosedBy::Session),
            };
            if let Break(closed_by) = flow {
                return Ok(closed_by);
            }
            if let Break(closed_by) = self.handle_pending_keys()? {
                return Ok(closed_by);
            }
            if self.screen.clocks().has_flag_fallen() {
                self.call_time();
            }
            if !self.reply_from_queue() {
                self.advance_playback();
            }
        }
    }

    fn handle_event(&mut self, event: Event) -> io::Result<ControlFlow<ClosedBy>> {
        match event {
            Event::Close => return Ok(Break(ClosedBy::Session)),
            Event::HungUp => return Ok(Break(ClosedBy::User)),
            Event::Terminal(key) => {
                let key = key?;
                if controls::is_abort(&key) {
                    return Ok(Break(ClosedBy::User));
                }
                self.pending_keys.push_back(key);
                return Ok(Continue(()));
            }
            Event::Suspended => self.terminal.suspend(),
            Event::Continued => self.terminal.resume(&self.stop)?,
            Event::Update(update) => self.screen.apply(*update),
            Event::Caption(caption) => self.screen.set_caption(*caption),
            Event::Waiting(wait) => {
                // Esc may have come just after the command that it was meant for had finished.
                // That must not cancel the next command.
                self.stop.clear_cancellation();
                self.awaits_new_game = self.inputs.has_menu_choice();
                self.screen.on_session_waiting(wait);
            }
        }
        // Scrolling to a move can drag the cursor along. Keys that were typed ahead rely on where
        // the cursor was.
        if !self.inputs.is_empty() {
            self.screen.cancel_scroll();
        }
        self.schedule_frame();
        Ok(Continue(()))
    }

    fn handle_pending_keys(&mut self) -> io::Result<ControlFlow<ClosedBy>> {
        while !self.awaits_new_game
            && let Some(key) = self.pending_keys.pop_front()
        {
            match controls::handle(&mut self.screen, key) {
                Action::Ignore => continue,
                Action::Draw => {}
                Action::ClearAndDraw => self.terminal.clear()?,
                Action::Suspend => {
                    if !self.terminal.suspend_job() {
                        self.screen.warn("There is no shell to go back to");
                    }
                }
                Action::CancelCommand => self.stop.cancel_move(),
                Action::Abort => return Ok(Break(ClosedBy::User)),
                Action::Queue(input) => self.queue(input),
            }
            self.schedule_frame();
        }
        Ok(Continue(()))
    }

    fn queue(&mut self, input: QueuedInput) {
        self.inputs.push(input);
        self.awaits_new_game = self.inputs.has_menu_choice();
        // A choice from the menu does not wait for an AI to finish thinking.
        if self.awaits_new_game && !matches!(self.screen.activity(), Activity::Waiting(_)) {
            self.stop.cancel_move();
        }
    }

    /// Has the session look at its clock, whatever it is waiting for.
    fn call_time(&mut self) {
        match self.screen.activity() {
            Activity::Waiting(Wait::Input(_)) => {
                self.screen.on_input_sent(Activity::Moving);
                self.reply(Some(Input::Elapsed(Duration::ZERO)));
            }
            Activity::Thinking | Activity::Working => self.stop.cancel_move(),
            Activity::Moving | Activity::Waiting(Wait::AiGoAhead) => {}
        }
    }

    /// Answers a waiting session with the first queued input that fits its prompt, and drops the
    /// inputs before that one. Returns whether it answered.
    fn reply_from_queue(&mut self) -> bool {
        let prompt = match self.screen.activity() {
            Activity::Waiting(Wait::Input(prompt)) => Some(prompt),
            // An input waits for a human's turn, unless this game will have no more of those.
            Activity::Waiting(Wait::AiGoAhead)
                if self.screen.is_spectating() || self.inputs.has_menu_choice() =>
            {
                None
            }
            _ => return false,
        };
        while let Some(queued) = self.inputs.pop() {
            let activity = match queued {
                QueuedInput::Play(_) | QueuedInput::Choose(_) => Activity::Moving,
                _ => Activity::Working,
            };
            if let QueuedInput::Open(kept) = &queued {
                self.screen.on_game_opened(kept);
                // As in `reply`, sending fails only if the session has panicked.
                let _ = self.opened_games.send(KeptGame::clone(kept));
            }
            if let Some(input) = queued.into_input(prompt, self.screen.game()) {
                self.screen.on_input_sent(activity);
                self.reply(Some(input));
                return true;
            }
        }
        false
    }

    fn next_move_due(&self) -> Option<Instant> {
        self.screen.next_move_due(!self.inputs.is_empty())
    }

    /// If a move is due, shows the next recorded one, or else lets the AI make a new one.
    fn advance_playback(&mut self) {
        if is_due(self.next_move_due()) {
            self.schedule_frame();
            let ai_must_move = self.screen.start_next_move();
            if ai_must_move {
                self.reply(None);
            }
        }
    }

    fn reply(&mut self, input: Option<Input>) {
        self.schedule_frame();
        // Sending fails only if the session has panicked, and then `Event::Close` is on its way.
        let _ = self.replies.send(Ok(input));
    }

    fn schedule_frame(&mut self) {
        self.frame_due.get_or_insert_with(|| Instant::now() + FRAME_DELAY);
    }
}

fn is_due(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

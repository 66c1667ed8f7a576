//! The screen's thread: it sleeps until something happens or is due, and serves the session.

use std::collections::VecDeque;
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use ratatui::crossterm::event;

use super::controls::is_abort;
use super::draw::draw;
use super::event::{Event, Wait};
use super::input_queue::InputQueue;
use super::request::{QueuedInput, Request};
use super::screen::{Activity, Mode, Screen};
use super::terminal::TerminalGuard;
use crate::domain::{Input, PortError, StopFlag};

/// How long a change waits for others to share its frame, so that drawing holds up no fast game.
const FRAME: Duration = Duration::from_millis(12);

/// The answer to a [`Wait`]: an input, or leave to go on without one.
pub(super) type Reply = Result<Option<Input>, PortError>;

enum Ended {
    BySession,
    ByUser,
}

pub(super) struct EventLoop {
    screen: Screen,
    terminal: TerminalGuard,
    replies: Sender<Reply>,
    stop: StopFlag,
    ahead: InputQueue,
    /// Keys not yet looked at. What one means depends on the game, so it waits while one starts.
    keys: VecDeque<event::Event>,
    starting: bool,
    /// When to draw, if the screen has changed since the last frame.
    frame_due: Option<Instant>,
}

impl EventLoop {
    pub(super) fn new(
        screen: Screen,
        terminal: TerminalGuard,
        replies: Sender<Reply>,
        stop: StopFlag,
    ) -> Self {
        let starting = matches!(screen.role, Mode::WithMenu { .. });
        let frame_due = screen.is_replay().then(Instant::now);
        let (ahead, keys) = (InputQueue::new(), VecDeque::new());
        Self { screen, terminal, replies, stop, ahead, keys, starting, frame_due }
    }

    pub(super) fn run(mut self, events: Receiver<Event>) {
        match self.pump(&events) {
            Ok(Ended::BySession) => {}
            Ok(Ended::ByUser) => self.stop.raise(),
            Err(error) => drop(self.replies.send(Err(error.into()))),
        }
        // Before the terminal, whose reader must find nobody listening when it is woken.
        drop(events);
    }

    fn pump(&mut self, events: &Receiver<Event>) -> io::Result<Ended> {
        loop {
            if self.frame_due.take_if(|due| Instant::now() >= *due).is_some() {
                self.terminal.draw(|frame| draw(frame, &mut self.screen))?;
            }
            let quit = self.ahead.quit_deadline(self.screen.activity == Activity::Thinking);
            if self.stop.is_final() || quit.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Ended::ByUser);
            }
            let alarms = [self.frame_due, quit, self.screen.next_move_due()];
            let event = match alarms.into_iter().flatten().min() {
                Some(at) => events.recv_timeout(at.saturating_duration_since(Instant::now())),
                None => events.recv().map_err(Into::into),
            };
            let flow = match event {
                Ok(event) => self.handle(event)?,
                Err(RecvTimeoutError::Timeout) => Continue(()),
                Err(RecvTimeoutError::Disconnected) => Break(Ended::BySession),
            };
            if let Break(ended) = flow {
                return Ok(ended);
            }
            if let Break(ended) = self.take_keys()? {
                return Ok(ended);
            }
            self.serve();
        }
    }

    fn handle(&mut self, event: Event) -> io::Result<ControlFlow<Ended>> {
        match event {
            Event::Close => return Ok(Break(Ended::BySession)),
            Event::HungUp => return Ok(Break(Ended::ByUser)),
            Event::Terminal(key) => {
                let key = key?;
                if is_abort(&key) {
                    return Ok(Break(Ended::ByUser));
                }
                self.keys.push_back(key);
                return Ok(Continue(()));
            }
            Event::Suspended => self.terminal.suspend(),
            Event::Continued => self.terminal.resume(&self.stop)?,
            Event::Update(update) => self.screen.apply(*update),
            Event::Asked(wait) => {
                self.stop.clear_cancellation();
                self.starting = self.ahead.has_choice();
                self.screen.asked(wait);
            }
        }
        // Scrolling to a move can take the cursor along, from under keys that were typed ahead.
        if !self.ahead.is_empty() {
            self.screen.reveal = None;
        }
        self.changed();
        Ok(Continue(()))
    }

    fn take_keys(&mut self) -> io::Result<ControlFlow<Ended>> {
        while !self.starting
            && let Some(key) = self.keys.pop_front()
        {
            match self.screen.react(key) {
                None => {}
                Some(Request::Nothing) => continue,
                Some(Request::Abort) => return Ok(Break(Ended::ByUser)),
                Some(Request::Redraw) => self.terminal.wipe()?,
                Some(Request::Suspend) if self.terminal.suspend_job() => {}
                Some(Request::Suspend) => self.screen.warn("There is no shell to go back to"),
                Some(Request::Cancel) => self.stop.cancel_move(),
                Some(Request::Session(order)) => self.queue(order),
            }
            self.changed();
        }
        Ok(Continue(()))
    }

    fn queue(&mut self, order: QueuedInput) {
        self.ahead.push(order);
        self.starting = self.ahead.has_choice();
        if self.starting && !matches!(self.screen.activity, Activity::Waiting(_)) {
            self.stop.cancel_move();
        }
    }

    /// Gives the session what it is waiting for, if that is to be had, and keeps a film rolling.
    fn serve(&mut self) {
        let prompt = match self.screen.activity {
            Activity::Waiting(Wait::Input(prompt)) => Some(prompt),
            _ => None,
        };
        // An order waits for a human's turn, unless there will be none in this game.
        let ai_waits = self.screen.activity == Activity::Waiting(Wait::AiGoAhead);
        if prompt.is_some() || (ai_waits && (self.screen.is_watched() || self.ahead.has_choice())) {
            while let Some(order) = self.ahead.pop() {
                let is_move = matches!(order, QueuedInput::Play(_));
                if let Some(input) = order.input_for(prompt, self.screen.timeline.game()) {
                    self.screen.answered(if is_move {
                        Activity::Moving
                    } else {
                        Activity::Working
                    });
                    return self.reply(Some(input));
                }
            }
        }
        if self.screen.next_move_due().is_some_and(|due| Instant::now() >= due) {
            self.changed();
            if self.screen.make_next_move() {
                self.reply(None);
            }
        }
    }

    fn changed(&mut self) {
        self.frame_due.get_or_insert_with(|| Instant::now() + FRAME);
    }

    fn reply(&mut self, input: Option<Input>) {
        self.changed();
        // The session can only have gone after a panic, and then a close is on its way.
        let _ = self.replies.send(Ok(input));
    }
}

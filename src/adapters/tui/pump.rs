//! The screen's thread: it sleeps until something happens, and hands inputs to the session.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::controls::Request;
use super::draw::draw;
use super::event::Event;
use super::screen::Screen;
use super::terminal::Fullscreen;
use crate::domain::{Input, PortError, StopFlag};

/// The least time between two frames, so that a fast game is not held up by drawing.
const FRAME: Duration = Duration::from_millis(15);

/// How long a quit waits its turn behind earlier keys before it interrupts whoever is thinking.
const PATIENCE: Duration = Duration::from_millis(100);

type Answers = Sender<Result<Input, PortError>>;

pub(super) fn run(
    mut terminal: Fullscreen,
    events: Receiver<Event>,
    answers: Answers,
    stop: StopFlag,
) {
    let mut pump = Pump {
        screen: Screen::new(),
        queue: VecDeque::new(),
        waiting_since: Instant::now(),
        answers,
    };
    match pump.run(&mut terminal, &events, &stop) {
        Ok(Ended::BySession) => {}
        Ok(Ended::ByUser) => stop.raise(),
        Err(error) => drop(pump.answers.send(Err(error.into()))),
    }
    // Before the terminal, whose reader must find nobody listening when it is woken.
    drop(events);
}

enum Ended {
    BySession,
    ByUser,
}

struct Pump {
    screen: Screen,
    /// What has been typed while the session was busy.
    queue: VecDeque<Request>,
    /// When the queue last moved or changed.
    waiting_since: Instant,
    answers: Answers,
}

impl Pump {
    fn run(
        &mut self,
        terminal: &mut Fullscreen,
        events: &Receiver<Event>,
        stop: &StopFlag,
    ) -> io::Result<Ended> {
        let (mut stale, mut drawn) = (false, Instant::now());
        loop {
            if stale && drawn.elapsed() >= FRAME {
                terminal.draw(|frame| draw(frame, &mut self.screen))?;
                (stale, drawn) = (false, Instant::now());
            }
            let quitting = self.queue.contains(&Request::Quit);
            if stop.is_raised() || (quitting && self.waiting_since.elapsed() >= PATIENCE) {
                return Ok(Ended::ByUser);
            }
            let event = match stale || quitting {
                true => events.recv_timeout(FRAME / 3),
                false => events.recv().map_err(Into::into),
            };
            match event {
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) | Ok(Event::Close) => {
                    return Ok(Ended::BySession);
                }
                Ok(Event::HungUp) => return Ok(Ended::ByUser),
                Ok(Event::Suspended) => terminal.suspend(),
                Ok(Event::Continued) => terminal.resume(stop)?,
                Ok(Event::Update(update)) => self.screen.apply(*update),
                Ok(Event::Asked(prompt)) => self.screen.prompt = Some(prompt),
                Ok(Event::Terminal(event)) => match self.screen.react(event?) {
                    Some(Request::Abort) => return Ok(Ended::ByUser),
                    Some(Request::Nothing) => continue,
                    Some(Request::Redraw) => terminal.wipe()?,
                    Some(Request::Suspend) => drop(terminal.suspend_job()),
                    Some(request) => {
                        self.queue.push_back(request);
                        self.waiting_since = Instant::now();
                    }
                    _ => {}
                },
            }
            self.answer();
            stale = true;
        }
    }

    /// Gives the session the next input, if it is waiting for one.
    fn answer(&mut self) {
        while let Some(prompt) = self.screen.prompt
            && let Some(request) = self.queue.pop_front()
        {
            if let Some(input) = request.input_for(prompt) {
                self.screen.answered();
                self.waiting_since = Instant::now();
                // The session can only have gone after a panic, and then a close is on its way.
                let _ = self.answers.send(Ok(input));
            }
        }
    }
}

//! Plays puzzles one after another. Each gets a session of its own, on the same two ports.

use std::cell::RefCell;
use std::rc::Rc;

use super::attempt::{Attempt, Phase, rows};
use super::{state_of, words};
use crate::app::puzzle::{Prover, Puzzle};
use crate::domain::{
    Area, Budget, Guidance, InputSource, Message, Notation, OutputSink, PortError, Seat,
    SessionBuilder, SessionState,
};

/// Some puzzles, and how they are to be set.
#[derive(Debug)]
pub struct Round {
    /// The puzzles, in order.
    pub puzzles: Vec<Puzzle>,
    /// What a proof may spend. Its stop flag ends the round.
    pub budget: Budget,
    /// The notation, if it is not each game's usual one.
    pub notation: Option<Notation>,
    /// Whether a refutation, or a puzzle's end, stays on show until the next input.
    pub pauses: bool,
}

/// How the puzzles of a round have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Solved with no wrong move, and without being shown a move.
    pub solved: usize,
    /// Any other puzzle in which a wrong move was played, or a move was shown.
    pub failed: usize,
    /// Left before either happened.
    pub skipped: usize,
}

/// What a screen shows beside the session's own messages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// `Puzzle 2 of 10, level 3`.
    pub(crate) title: String,
    /// What the solver has to do.
    pub(crate) task: String,
    /// During a pause, what Enter does, as in `try again`.
    pub(crate) pause: Option<&'static str>,
    /// The area that the hints have given away.
    pub(crate) area: Option<Area>,
    pub(crate) tally: Tally,
}

impl Caption {
    /// What the solver is asked now: the task or, during a pause, to press Enter.
    pub(crate) fn status(&self) -> String {
        self.pause.map_or_else(|| self.task.clone(), |action| format!("Enter to {action}"))
    }
}

/// An output sink for puzzles. A line of play reaches it as one [`Message::Moved`] for each move,
/// and then a [`Message::Board`].
pub trait PuzzleSink {
    /// Shows a message of the session, given how the puzzle stands.
    ///
    /// # Errors
    /// As [`OutputSink::emit`].
    fn show(
        &mut self,
        message: &Message,
        state: &SessionState,
        caption: &Caption,
    ) -> Result<(), PortError>;
}

impl Round {
    /// Sets the puzzles until they or the input run out, or the solver quits. `on_result` is told
    /// whether a puzzle was solved as soon as that is settled, so that a crash loses nothing.
    ///
    /// # Errors
    /// As soon as a port fails.
    pub fn play(
        self,
        mut input: impl InputSource,
        mut sink: impl PuzzleSink,
        mut on_result: impl FnMut(&Puzzle, bool),
    ) -> Result<Tally, PortError> {
        let prover = Rc::new(RefCell::new(Prover::new(&self.budget)));
        let mut tally = Tally::default();
        for (number, puzzle) in (1..).zip(&self.puzzles) {
            let attempt = Attempt::new(puzzle.clone(), Rc::clone(&prover), self.pauses);
            let attempt = Rc::new(RefCell::new(attempt));
            let count = self.puzzles.len();
            let relay = Relay { sink, attempt: Rc::clone(&attempt), number, count, tally };
            let builder = rows(&attempt)
                .into_iter()
                .fold(self.builder(puzzle), |builder, row| builder.add_command(row));
            let mut session =
                builder.build(input, relay).map_err(|error| PortError::Failed(error.into()))?;

            let mut result = None;
            loop {
                let exit = session.step();
                if let (None, Some(solved)) = (result, attempt.borrow().result()) {
                    result = Some(solved);
                    on_result(puzzle, solved);
                }
                if exit?.is_some() {
                    break;
                }
            }
            (input, Relay { sink, .. }) = session.into_ports();
            tally = tally.with(result);
            match attempt.borrow().phase() {
                Phase::Left => tally.skipped += usize::from(result.is_none()),
                _ => break,
            }
        }
        Ok(tally)
    }

    fn builder(&self, puzzle: &Puzzle) -> SessionBuilder {
        let notation = self.notation.filter(|chosen| chosen.fits(puzzle.game().rules().size()));
        SessionBuilder::resume(puzzle.game().clone())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .with_notation(notation.unwrap_or_else(|| state_of(puzzle).notation()))
            .with_budget(self.budget.clone())
            .with_fixed_game()
    }
}

impl Tally {
    /// The tally with one more puzzle, if it is settled whether that was `solved`.
    fn with(self, solved: Option<bool>) -> Self {
        match solved {
            Some(true) => Self { solved: self.solved + 1, ..self },
            Some(false) => Self { failed: self.failed + 1, ..self },
            None => self,
        }
    }
}

/// Passes a session's messages on with their caption, but not those about games and their score.
struct Relay<S> {
    sink: S,
    attempt: Rc<RefCell<Attempt>>,
    /// The puzzle's place in the round, from 1.
    number: usize,
    count: usize,
    /// The puzzles before this one.
    tally: Tally,
}

impl<S: PuzzleSink> OutputSink for Relay<S> {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let (attempt, Self { number, count, .. }) = (self.attempt.borrow(), &self);
        let puzzle = attempt.puzzle();
        let caption = Caption {
            title: format!("Puzzle {number} of {count}, level {}", puzzle.level()),
            task: words::task(puzzle, state),
            pause: match attempt.phase() {
                Phase::Solving => None,
                Phase::Refuted => Some("try again"),
                _ if number == count => Some("finish"),
                _ => Some("go on"),
            },
            area: attempt.hinted_area(),
            tally: self.tally.with(attempt.result()),
        };
        match message {
            Message::Guidance(Guidance::GameLeft) | Message::Score => Ok(()),
            // This comes once, after the first board.
            Message::Instructions => {
                if *number == 1 {
                    self.sink.show(message, state, &caption)?;
                }
                let origin = words::origin(puzzle, state).map(Message::Notice);
                origin.map_or(Ok(()), |origin| self.sink.show(&origin, state, &caption))
            }
            _ => self.sink.show(message, state, &caption),
        }
    }
}

//! Carries out what executors ask for.

use std::mem;

use super::run::{Phase, Session};
use crate::domain::{Effect, Exit, InputSource, Message, OutputSink, PortError, Prompt, Rejection};

impl<I: InputSource, O: OutputSink> Session<I, O> {
    pub(super) fn apply_all(&mut self, effects: Vec<Effect>) -> Result<(), PortError> {
        for effect in effects {
            if matches!(self.phase, Phase::Ended(_)) {
                break;
            }
            match self.apply(effect) {
                Ok(emitted) => emitted?,
                Err(rejection) => return self.emit(&Message::Rejected(rejection)),
            }
        }
        Ok(())
    }

    /// Refuses an effect and changes nothing, or else carries it out and tells the sink.
    fn apply(&mut self, effect: Effect) -> Result<Result<(), PortError>, Rejection> {
        Ok(match effect {
            Effect::Play(cell) => {
                let moved = self.play(cell).map_err(|error| self.state.rejection(error))?;
                self.report(&moved)
            }
            Effect::Undo => {
                let moves = self.history.undo(&mut self.state.game, &self.state.players)?;
                self.report(&Message::Undone(moves))
            }
            Effect::Redo => {
                let moves = self.history.redo(&mut self.state.game)?;
                self.report(&Message::Redone(moves))
            }
            Effect::End(ending) => {
                self.state.game.end(ending).map_err(|error| self.state.rejection(error))?;
                self.history.clear();
                self.settle()
            }
            Effect::Answer(yes) => match self.phase {
                Phase::Asking(question) => self.answer(question, yes),
                _ => return Err(Rejection::Format(self.state.notation)),
            },
            Effect::ShowBoard(around) => self.emit(&Message::Board(around)),
            Effect::ShowHelp => self.emit(&Message::Help),
            Effect::Suggest { cell, reason } => self.emit(&Message::Suggestion { cell, reason }),
            Effect::Say(text) => self.emit(&Message::Notice(text)),
            Effect::Quit => self.end(Exit::Quit),
        })
    }

    fn answer(&mut self, question: Prompt, yes: bool) -> Result<(), PortError> {
        match (question, &mut self.offer) {
            (Prompt::PlayAgain, _) if !yes => return self.end(Exit::Declined),
            (Prompt::PlayAgain, Some(_)) => {
                self.phase = Phase::Asking(Prompt::PlayAgainstAi);
                return Ok(());
            }
            (_, Some(offer)) if offer.taken != yes => {
                offer.taken = yes;
                offer.player.swap_occupant(&mut self.state.players[1]);
                mem::swap(&mut offer.mind, &mut self.minds[1]);
            }
            _ => {}
        }
        self.next_game();
        self.start_game()
    }
}

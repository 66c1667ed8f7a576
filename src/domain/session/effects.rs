//! Carries out what executors ask for.

use super::run::{Phase, Session};
use crate::domain::{Effect, Exit, Game, Message, OutputSink, PortError, Prompt, Rejection};

impl<I, O: OutputSink> Session<I, O> {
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
                let undone = self.history.undo(&mut self.state)?;
                self.report(&undone)
            }
            Effect::Redo => {
                let redone = self.history.redo(&mut self.state)?;
                self.report(&redone)
            }
            Effect::End(ending) => {
                self.state.round.game.end(ending).map_err(|error| self.state.rejection(error))?;
                self.history.forget_undone();
                self.settle()
            }
            Effect::Answer(yes) => match self.phase {
                Phase::Asking(question) => self.answer(question, yes),
                _ => return Err(Rejection::Format(self.state.notation())),
            },
            Effect::NewGame { rules, notation, first } => {
                first.map(|player| self.state.check_player(player)).transpose()?;
                let game = Game::with_players(rules, self.state.players.len());
                self.leave_for(game.map_err(Rejection::Rules)?, notation, first)
            }
            Effect::Alternate(alternates) => {
                self.state.alternates = alternates;
                Ok(())
            }
            Effect::Seat { player, kind } => {
                self.state.check_player(player)?;
                self.seats.fill(player, &kind, &mut self.state)?;
                self.emit(&Message::Seated(player)).and_then(|()| match self.phase {
                    // That answers the question.
                    Phase::Asking(Prompt::PlayAgainstAi) => self.play_again(),
                    _ => Ok(()),
                })
            }
            Effect::ShowBoard(around) => self.emit(&Message::Board(around)),
            Effect::ShowHelp => self.emit(&Message::Help),
            Effect::Suggest { cell, reason } => self.emit(&Message::Suggestion { cell, reason }),
            Effect::Say(text) => self.emit(&Message::Notice(text)),
            Effect::Quit => self.end(Exit::Quit),
        })
    }
}

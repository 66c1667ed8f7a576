//! How an input gets into the loop: read from the source, or handed over by the caller.

use super::run::{Phase, Session, Status};
use crate::domain::{
    Effect, Exit, Guidance, Input, InputSource, Message, OutputSink, PortError, Prompt, Rejection,
};

impl<I: InputSource, O: OutputSink> Session<I, O> {
    /// Repeats [`step`](Self::step) until the session ends.
    ///
    /// # Errors
    /// As soon as a port fails.
    pub fn run(&mut self) -> Result<Exit, PortError> {
        loop {
            if let Some(exit) = self.step()? {
                return Ok(exit);
            }
        }
    }

    /// Does one thing: starts a game, reads and handles one input, or has one strategy move. Once
    /// the session has ended it does nothing, and says why.
    ///
    /// # Errors
    /// If a port fails. The game keeps every move that was made.
    pub fn step(&mut self) -> Result<Option<Exit>, PortError> {
        if self.is_ai_to_move()
            && let Some(input) = self.input.read_before_ai_move(&self.state)?
        {
            let status = self.submit(input)?;
            return Ok(if let Status::Ended(exit) = status { Some(exit) } else { None });
        }
        let mut status = self.advance()?;
        if let Status::Waiting(prompt) = status {
            let input = self.input.read(prompt, &self.state)?;
            status = self.submit(input)?;
        }
        Ok(if let Status::Ended(exit) = status { Some(exit) } else { None })
    }
}

impl<I, O: OutputSink> Session<I, O> {
    /// Handles one input, at any time. On a strategy's turn a command is obeyed, and a move or a
    /// resignation is rejected. An ended session ignores it.
    ///
    /// # Errors
    /// If the sink fails. The game keeps every move that was made.
    pub fn submit(&mut self, input: impl Into<Input>) -> Result<Status, PortError> {
        if let Phase::Starting = self.phase {
            self.start_game()?;
        }
        self.open = None;
        let prompt = match self.phase {
            Phase::Ended(_) => return Ok(self.status()),
            Phase::Asking(question) => question,
            _ => Prompt::Move(self.state.game().to_move()),
        };
        match input.into() {
            Input::End if self.is_stopped() => self.end(Exit::Interrupted)?,
            Input::End => self.end(Exit::EndOfInput)?,
            input => match self.dispatch(&input, prompt) {
                Ok(effects) => self.apply_all(effects)?,
                Err(rejection) => self.reject(&input, rejection)?,
            },
        }
        self.state.budget().stop_flag().clear_cancellation();
        Ok(self.status())
    }

    fn is_ai_to_move(&self) -> bool {
        let game = self.state.game();
        matches!(self.phase, Phase::Playing)
            && !game.is_over()
            && !self.state.players()[game.to_move().index()].is_human()
    }

    fn dispatch(&mut self, input: &Input, prompt: Prompt) -> Result<Vec<Effect>, Rejection> {
        let effects = self.table.dispatch(input, prompt, &self.state)?;
        let takes_the_turn = |effect: &Effect| matches!(effect, Effect::Play(_) | Effect::End(_));
        match prompt {
            Prompt::Move(player)
                if !self.state.players()[player.index()].is_human()
                    && effects.iter().any(takes_the_turn) =>
            {
                Err(Rejection::NotYourTurn)
            }
            _ => Ok(effects),
        }
    }

    fn reject(&mut self, input: &Input, rejection: Rejection) -> Result<(), PortError> {
        use Rejection::{Format, NotAnInteger, NotYesOrNo};

        let misread = matches!(rejection, Format(_) | NotAnInteger(_) | NotYesOrNo);
        self.emit(&Message::Rejected(rejection))?;
        match input.word().filter(|word| misread && !self.state.is_command(word)) {
            Some(word) => self.emit(&Message::Guidance(Guidance::NoCommand(word.to_owned()))),
            None => Ok(()),
        }
    }
}

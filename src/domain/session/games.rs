//! From one game to the next, and who sits down to it.

use super::run::{Phase, Session};
use crate::domain::{
    Cell, Exit, Game, Guidance, Message, MoveError, Notation, OutputSink, PlayerId, PortError,
    Prompt,
};

impl<I, O: OutputSink> Session<I, O> {
    /// Takes a yes or a no to one of the questions between two games.
    pub(super) fn answer(&mut self, question: Prompt, yes: bool) -> Result<(), PortError> {
        match question {
            Prompt::PlayAgain if !yes => return self.end(Exit::Declined),
            Prompt::PlayAgain if self.seats.has_offer() => {
                self.phase = Phase::Asking(Prompt::PlayAgainstAi);
                return Ok(());
            }
            _ => {
                let second = self.state.second_seat().index();
                self.seats.take_offer(yes, &mut self.state.players[second]);
            }
        }
        self.play_again()
    }

    pub(super) fn play_again(&mut self) -> Result<(), PortError> {
        let mut game = self.state.game().clone();
        game.restart();
        self.state.begin(game, None, None);
        self.history = Default::default();
        self.start_game()
    }

    /// Starts this game, and keeps the one that is left for `undo`.
    pub(super) fn leave_for(
        &mut self,
        game: Game,
        notation: Option<Notation>,
        first: Option<PlayerId>,
    ) -> Result<(), PortError> {
        let played = self.state.last_human_turn().is_some();
        let unfinished = played && !self.state.game().is_over();
        self.history.keep(self.state.begin(game, notation, first), played);
        self.start_game()?;
        if unfinished { self.emit(&Message::Guidance(Guidance::GameLeft)) } else { Ok(()) }
    }

    /// Readies a session for another game, from these moves and with this seed, whatever came
    /// before. It allocates nothing, so a match can call it a million times a second.
    pub(crate) fn rematch(&mut self, opening: &[Cell], seed: u64) -> Result<(), MoveError> {
        (self.seats.seed, self.games, self.phase) = (seed, 0, Phase::Starting);
        let game = &mut self.state.round.game;
        game.restart();
        opening.iter().try_for_each(|&cell| game.play(cell))
    }

    /// Has the first two players change places. The symbols stay where they are.
    pub(crate) fn swap_seats(&mut self) {
        if let [first, second, ..] = &mut self.state.players[..] {
            first.swap_occupant(second);
            let seats = [PlayerId::FIRST, PlayerId::SECOND].map(|player| self.state.seat(player));
            self.seats.strategies.swap(seats[0], seats[1]);
        }
    }
}

//! Where one job plays one pair's games.

use super::entrant::BoxError;
use super::move_log::{Instrumented, MoveLog, StderrExcerpt};
use super::plan::Plan;
use crate::domain::{
    Ending, Exit, Game, Player, PlayerId, Seat, Session, SessionBuilder, SessionState, derive_seed,
};

pub(crate) const SYMBOLS: [&str; 2] = ["X", "O"];

/// An entrant that has been started. Only programs and timed strategies pay for being watched.
pub(crate) struct Started {
    pub(crate) seat: Seat,
    pub(crate) watched: Option<Instrumented>,
}

/// One session, which is used again for each game.
pub(crate) struct PairSession {
    session: Session<(), ()>,
    /// Which of the pair has the first seat.
    starter: usize,
    watched: [Option<Instrumented>; 2],
}

impl PairSession {
    pub(crate) fn new(plan: &Plan, [first, second]: [Started; 2]) -> Result<Self, BoxError> {
        let session = SessionBuilder::new(plan.rules)
            .with_budget(plan.budget.clone())
            .with_move_limit(plan.longest_game())
            .add_player(SYMBOLS[0], first.seat)
            .add_player(SYMBOLS[1], second.seat)
            .build((), ())?;
        Ok(Self { session, starter: 0, watched: [first.watched, second.watched] })
    }

    /// Plays the pair's game `round`, which is the tournament's game `index`. Returns whether it
    /// was finished.
    pub(crate) fn play(&mut self, plan: &Plan, index: u64, round: u64) -> Result<bool, BoxError> {
        if self.starter != (round % 2) as usize {
            self.session.swap_seats();
            self.starter ^= 1;
        }
        self.notebooks().for_each(|notes| notes.begin_game(plan.number(index)));
        self.session.rematch(plan.opening(round), derive_seed(plan.seed, index))?;
        Ok(self.session.run()? != Exit::Interrupted)
    }

    pub(crate) fn state(&self) -> &SessionState {
        self.session.state()
    }

    /// What both sides printed in the last game.
    pub(crate) fn excerpts(&self) -> Vec<StderrExcerpt> {
        self.notebooks().flat_map(MoveLog::excerpts).collect()
    }

    pub(crate) fn close(self) -> [Option<Instrumented>; 2] {
        self.watched
    }

    fn notebooks(&self) -> impl Iterator<Item = &MoveLog> {
        self.watched.iter().flatten().map(|watched| &watched.notebook)
    }
}

/// A game that is forfeited unplayed, if either entrant is absent for some reason. If both are, it
/// is the one to move who loses.
#[cold]
pub(crate) fn walkover(
    plan: &Plan,
    mut pair: [usize; 2],
    round: u64,
    mut absences: [Option<String>; 2],
) -> Result<SessionState, BoxError> {
    if round % 2 == 1 {
        pair.reverse();
        absences.reverse();
    }
    let mut game = Game::new(plan.rules);
    plan.opening(round).iter().try_for_each(|&cell| game.play(cell))?;
    let forfeit = |player: PlayerId| {
        absences[player.index()].take().map(|reason| Ending::Forfeit { player, reason })
    };
    game.turn_order().find_map(forfeit).map_or(Ok(()), |ending| game.end(ending))?;
    let players = SYMBOLS.into_iter().zip(pair.map(|entrant| &plan.entrants[entrant]));
    let players = players.map(|(symbol, who)| Player::new(symbol, who.kind()).with_name(&who.name));
    Ok(SessionState::new(game, players.collect())?)
}

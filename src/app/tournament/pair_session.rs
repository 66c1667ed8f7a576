//! Plays the games between two entrants, and reads the outcome of each.
//!
//! A *side* is 0 for the pair's first entrant and 1 for its second, whichever of them moves first.
//! A *round* numbers the pair's games from 0. Side 0 moves first in the even rounds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::BoxError;
use super::move_log::{Instrumented, StderrExcerpt};
use super::plan::Plan;
use super::pool::ReadyPlayer;
use crate::domain::{
    Ending, Exit, Game, Player, PlayerId, Session, SessionBuilder, SessionState, derive_seed,
};

/// The players' symbols, in turn order.
pub(crate) const SYMBOLS: [&str; 2] = ["X", "O"];

/// One worker's session for one pair. It has no input or output, and is reused for every game.
pub(super) struct PairSession {
    session: Session<(), ()>,
    /// The side that is now in the first seat.
    first_mover: usize,
    /// Indexed by side.
    instrumented: [Option<Instrumented>; 2],
}

impl PairSession {
    pub(super) fn new(plan: &Plan, [first, second]: [ReadyPlayer; 2]) -> Result<Self, BoxError> {
        let session = SessionBuilder::new(plan.rules)
            .with_budget(plan.budget.clone())
            .with_move_limit(plan.effective_move_limit())
            .add_player(SYMBOLS[0], first.seat)
            .add_player(SYMBOLS[1], second.seat)
            .build((), ())?;
        Ok(Self {
            session,
            first_mover: 0,
            instrumented: [first.instrumented, second.instrumented],
        })
    }

    /// Plays the pair's game `round`, which is the tournament's game `index`. Returns false if the
    /// stop flag interrupted it.
    pub(super) fn play(&mut self, plan: &Plan, index: u64, round: u64) -> Result<bool, BoxError> {
        if self.first_mover != first_mover(round) {
            self.session.swap_seats();
            self.first_mover = first_mover(round);
        }
        for player in self.instrumented.iter().flatten() {
            player.begin_game(plan.game_number(index));
        }
        self.session.rematch(plan.opening(round), derive_seed(plan.seed, index))?;
        Ok(self.session.run()? != Exit::Interrupted)
    }

    pub(super) fn state(&self) -> &SessionState {
        self.session.state()
    }

    /// What both sides printed during the latest game.
    pub(super) fn excerpts(&self) -> Vec<StderrExcerpt> {
        self.instrumented.iter().flatten().flat_map(Instrumented::excerpts).collect()
    }

    /// Ends the session, and returns each side's strategy if it is instrumented.
    pub(super) fn into_players(self) -> [Option<Instrumented>; 2] {
        self.instrumented
    }
}

/// The final state of a walkover: a game that is forfeited without being played.
///
/// `reasons` holds, for each side, why it cannot play. If neither can, the one to move loses.
#[cold]
pub(super) fn walkover(
    plan: &Plan,
    mut pair: [usize; 2],
    round: u64,
    mut reasons: [Option<String>; 2],
) -> Result<SessionState, BoxError> {
    if first_mover(round) == 1 {
        pair.reverse();
        reasons.reverse();
    }
    let mut game = Game::new(plan.rules);
    for &cell in plan.opening(round) {
        game.play(cell)?;
    }
    let forfeit = game.turn_order().find_map(|player: PlayerId| {
        reasons[player.index()].take().map(|reason| Ending::Forfeit { player, reason })
    });
    if let Some(ending) = forfeit {
        game.end(ending)?;
    }
    let players = SYMBOLS.into_iter().zip(pair).map(|(symbol, entrant)| {
        let entrant = &plan.entrants[entrant];
        Player::new(symbol, &entrant.kind).with_name(&entrant.name)
    });
    Ok(SessionState::new(game, players.collect())?)
}

/// The side that moves first in this round.
fn first_mover(round: u64) -> usize {
    (round % 2) as usize
}

/// A finished game, with its outcome given by side instead of by seat.
#[derive(Clone, Copy)]
pub(super) struct FinishedGame<'a> {
    pub(super) round: u64,
    pub(super) game: &'a Game,
}

impl<'a> FinishedGame<'a> {
    /// The side that moved first.
    pub(super) fn first_mover(self) -> usize {
        first_mover(self.round)
    }

    /// The side that won.
    pub(super) fn winner(self) -> Option<usize> {
        self.game.winner().map(|player| self.side_of(player))
    }

    /// The side that forfeited, and why.
    pub(super) fn forfeit(self) -> Option<(usize, &'a str)> {
        let Ending::Forfeit { player, reason } = self.game.ending()? else { return None };
        Some((self.side_of(*player), reason))
    }

    /// A hash that two of a pair's games share if each side made the same moves in both.
    pub(super) fn fingerprint(self) -> u64 {
        fingerprint((self.first_mover(), self.game.moves()))
    }

    fn side_of(self, player: PlayerId) -> usize {
        (self.first_mover() + player.index()) % 2
    }
}

/// A hash that is the same on every thread and in every run.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

//! Plays the games between two entrants, and reads the outcome of each.
//!
//! A *side* is 0 for the pair's first entrant and 1 for its second, whichever of them moves first.
//! A *round* numbers the pair's games from 0. Side 0 moves first in the even rounds.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use super::BoxError;
use super::move_log::Instrumented;
use super::plan::Plan;
use super::pool::ReadyPlayer;
use super::scoreboard::PlayedGame;
use super::stats::ForfeitKind;
use crate::domain::{
    Ending, Exit, Game, Input, InputSource, Opening, Player, PlayerId, PortError, Prompt, Session,
    SessionBuilder, SessionState, derive_seed,
};

/// The players' symbols, in turn order.
pub(crate) const SYMBOLS: [&str; 2] = ["X", "O"];

/// One worker's session for one pair. It has no input or output, and is reused for every game.
pub(super) struct PairSession {
    session: Session<TimeSource, ()>,
    /// The side that starts the latest game.
    first_mover: usize,
    /// Indexed by side.
    instrumented: [Option<Instrumented>; 2],
}

impl PairSession {
    pub(super) fn new(
        plan: &Plan,
        [first, second]: [ReadyPlayer; 2],
        timer: Option<Box<dyn InputSource>>,
    ) -> Result<Self, BoxError> {
        let mut builder = SessionBuilder::new(plan.rules)
            .with_budget(plan.budget.clone())
            .with_move_limit(plan.effective_move_limit())
            .add_player(SYMBOLS[0], first.seat)
            .add_player(SYMBOLS[1], second.seat);
        if let Some(control) = plan.time_control {
            builder = builder.with_clock(control);
        }
        if let Some(rule) = plan.opening_rule {
            builder = builder.with_opening_rule(rule);
        }
        let session = builder.build(TimeSource(timer), ())?;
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

    /// The latest game, with both sides' logs. Call it once for each game.
    pub(super) fn played_game(&self) -> PlayedGame {
        let players = self.instrumented.each_ref().map(Option::as_ref);
        PlayedGame {
            state: self.state().clone(),
            forfeit_kind: ForfeitKind::of(self.state()),
            logs: players.map(|player| player.map(Instrumented::end_game).unwrap_or_default()),
        }
    }

    /// Ends the session, and returns each side's strategy if it is instrumented.
    pub(super) fn into_players(self) -> [Option<Instrumented>; 2] {
        self.instrumented
    }
}

/// An input that only tells the time, and only if the games have a clock.
struct TimeSource(Option<Box<dyn InputSource>>);

impl InputSource for TimeSource {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(Input::End)
    }

    fn elapsed(&mut self) -> Duration {
        self.0.as_mut().map_or(Duration::ZERO, InputSource::elapsed)
    }
}

/// A walkover: a game that is forfeited without being played.
///
/// `causes` holds, for each side, why it cannot play. If neither can, the one to move loses.
#[cold]
pub(super) fn walkover(
    plan: &Plan,
    mut pair: [usize; 2],
    round: u64,
    mut causes: [Option<(ForfeitKind, String)>; 2],
) -> Result<PlayedGame, BoxError> {
    if first_mover(round) == 1 {
        pair.reverse();
        causes.reverse();
    }
    let mut game = Game::new(plan.rules);
    for &cell in plan.opening(round) {
        game.play(cell)?;
    }
    let loser = game.turn_order().find_map(|player| Some((player, causes[player.index()].take()?)));
    let (player, (kind, reason)) = loser.ok_or("both entrants of a walkover can play")?;
    game.end(Ending::Forfeit { player, reason })?;
    let players = SYMBOLS.into_iter().zip(pair).map(|(symbol, entrant)| {
        let entrant = &plan.entrants[entrant];
        Player::new(symbol, &entrant.kind).with_name(&entrant.name)
    });
    let state = SessionState::new(game, players.collect())?;
    Ok(PlayedGame { state, forfeit_kind: Some(kind), logs: Default::default() })
}

/// The side that moves first in this round.
fn first_mover(round: u64) -> usize {
    (round % 2) as usize
}

/// The player who forfeited, and why. A loss on time counts as a forfeit.
pub(super) fn forfeit_of(ending: &Ending) -> Option<(PlayerId, &str)> {
    match ending {
        Ending::Forfeit { player, reason } => Some((*player, reason)),
        Ending::Timeout(player) => Some((*player, "its clock ran out")),
        Ending::MoveLimit | Ending::Resignation(_) => None,
    }
}

/// A finished game, with its outcome given by side instead of by colour.
#[derive(Clone, Copy)]
pub(super) struct FinishedGame<'a> {
    pub(super) round: u64,
    pub(super) state: &'a SessionState,
}

impl<'a> FinishedGame<'a> {
    /// The side that won.
    pub(super) fn winner(self) -> Option<usize> {
        self.state.game().winner().map(|player| self.side_of(player))
    }

    /// The side that forfeited, and why.
    pub(super) fn forfeit(self) -> Option<(usize, &'a str)> {
        let (player, reason) = forfeit_of(self.state.game().ending()?)?;
        Some((self.side_of(player), reason))
    }

    /// A hash that two of a pair's games share if each side had the same marks in both.
    pub(super) fn fingerprint(self) -> u64 {
        fingerprint((self.side_of(PlayerId::FIRST), self.state.game().moves()))
    }

    /// The side that had the marks of `player` at the end, after any swap.
    pub(super) fn side_of(self, player: PlayerId) -> usize {
        let is_swapped = self.state.opening().is_some_and(Opening::is_swapped);
        (first_mover(self.round) + player.index() + usize::from(is_swapped)) % 2
    }
}

/// A hash that is the same on every thread and in every run.
pub(super) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

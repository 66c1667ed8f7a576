//! The time manager, which decides how much of a game clock one move gets.
//!
//! A move starts with its *optimum* time. After each iteration of the search, that is scaled by how
//! much the best move is in doubt. `docs/club-play.md` has the formulas.

use std::time::Duration;

use super::score::Score;
use super::wins;
use crate::domain::{Budget, Game};

/// A move's optimum is `usable time / MOVES_TO_GO + increment * 3 / 4`. Most games are decided
/// early, so this is fewer moves than a game has.
const MOVES_TO_GO: u32 = 14;
/// No move takes more than this many times its optimum, or than a third of the usable time.
const MAX_OPTIMA: u32 = 4;
/// The most that a forced move takes. It is searched only for its score.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(50);

/// A browser hands each move to a worker and back, and its timers are coarser.
const IS_BROWSER: bool = cfg!(target_family = "wasm");
/// The time that is kept back in case the system pauses the program.
const MAX_LAG: Duration = Duration::from_millis(if IS_BROWSER { 500 } else { 200 });
/// What a move may cost outside the search.
const MOVE_OVERHEAD: Duration = Duration::from_millis(if IS_BROWSER { 20 } else { 2 });
/// The overhead is kept back for this number of moves, unless the increment pays for it.
const RESERVED_MOVES: u32 = 100;

/// No iteration is begun after this fraction of the target time, since it would overshoot.
const LAST_START: f64 = 0.6;
/// An iteration that has begun may run until this multiple of the target time.
const MAX_OVERSHOOT: f64 = 2.0;

/// The time for one move under a game clock. Every duration counts from the start of the move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeManager {
    optimum: Duration,
    /// It includes the budget's cap, so it may be less than `optimum`.
    maximum: Duration,
    /// `None` until the first iteration has finished.
    trend: Option<Trend>,
}

/// What the iterations so far have shown. In each average, an iteration counts half as much as the
/// one after it.
#[derive(Clone, Copy, Debug)]
struct Trend {
    /// When the first iteration ended. The time before that went to the solvers.
    started: Duration,
    /// The changes of the best move, from 0 to 2.
    changes: f64,
    /// The average expected result, from 0 to 1.
    expected: f64,
}

impl TimeManager {
    /// The manager for a move on `budget`, if that has a game clock.
    pub(crate) fn new(budget: &Budget) -> Option<Self> {
        let (left, increment) = (budget.time_left()?, budget.increment());
        let reserve = MAX_LAG + MOVE_OVERHEAD.saturating_sub(increment) * RESERVED_MOVES;
        // Even a clock that is down to the reserve pays for a very short search.
        let usable = left.saturating_sub(reserve).max(left / 8);
        let optimum = (usable / MOVES_TO_GO).saturating_add(increment / 4 * 3);
        let maximum = optimum.saturating_mul(MAX_OPTIMA).min(usable / 3);
        Some(Self {
            optimum: optimum.min(maximum),
            maximum: budget.time_cap().map_or(maximum, |cap| cap.min(maximum)),
            trend: None,
        })
    }

    /// When the search must end, until an iteration has finished.
    pub(crate) fn first_deadline(&self) -> Duration {
        self.optimum.min(self.maximum)
    }

    /// When the search must end, given that an iteration has ended at `now` with `score`.
    pub(crate) fn next_deadline(
        &mut self,
        now: Duration,
        has_best_move_changed: bool,
        score: Score,
    ) -> Duration {
        let expected = f64::from(score.expected());
        let trend = self.trend.get_or_insert(Trend { started: now, changes: 0.0, expected });
        trend.changes = trend.changes / 2.0 + f64::from(u8::from(has_best_move_changed));
        let fall = (trend.expected - expected).clamp(0.0, 0.1);
        trend.expected = trend.expected.midpoint(expected);

        let doubt = match score.is_proved() {
            true => 0.25,
            false => (0.7 + 0.9 * trend.changes) * (1.0 + 8.0 * fall),
        };
        let target = self.optimum.saturating_sub(trend.started).as_secs_f64() * doubt;
        let after = |fraction: f64| {
            let time = Duration::try_from_secs_f64(target * fraction).unwrap_or(Duration::MAX);
            trend.started.saturating_add(time)
        };
        if now >= after(LAST_START) { now } else { after(MAX_OVERSHOOT) }.min(self.maximum)
    }
}

/// `budget`, with next to no time if it has a game clock and the move is forced. A move is forced if
/// no other is legal, or if anyone could win at once.
pub(crate) fn saving_on_forced_move(game: &Game, budget: &Budget) -> Budget {
    let is_forced =
        || game.legal_moves().nth(1).is_none() || wins::winning_cells(game).next().is_some();
    match TimeManager::new(budget) {
        Some(manager) if game.player_count() == 2 && is_forced() => {
            budget.clone().with_time(FORCED_MOVE_TIME.min(manager.first_deadline() / 8))
        }
        _ => budget.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Cell, Distance, Preset};

    const fn ms(millis: u64) -> Duration {
        Duration::from_millis(millis)
    }

    fn clock(left: Duration, increment: Duration) -> Budget {
        Budget::default().with_time_left(left, increment)
    }

    /// The milliseconds that a search takes if each iteration adds a tenth to its time. `iteration`
    /// says, from an iteration's number, whether the best move changed, and the score.
    fn time_taken(budget: &Budget, iteration: impl Fn(u16) -> (bool, Score)) -> u128 {
        let mut manager = TimeManager::new(budget).unwrap();
        let (mut now, mut deadline) = (ms(1), manager.first_deadline());
        for number in 0.. {
            if now >= deadline {
                break;
            }
            let (has_changed, score) = iteration(number);
            deadline = manager.next_deadline(now, has_changed, score);
            now = now.mul_f64(1.1);
        }
        deadline.as_millis()
    }

    #[test]
    fn doubt_gets_more_time_and_certainty_less() {
        let budget = clock(ms(14_400), ms(0));
        assert_eq!(TimeManager::new(&budget).unwrap().first_deadline(), ms(1000));
        let proved = time_taken(&budget, |_| (false, Score::Win(Distance::Unknown)));
        let steady = time_taken(&budget, |_| (false, Score::EVEN));
        let falling =
            time_taken(&budget, |n| (false, Score::Estimate(0.99 - f32::from(n) * 0.012)));
        let changing = time_taken(&budget, |_| (true, Score::EVEN));
        assert!(proved < 200 && (400..500).contains(&steady), "{proved} {steady}");
        assert!(falling > steady && changing > 1400, "{falling} {changing}");
    }

    #[test]
    fn a_cap_holds_in_doubt_and_is_used_in_full_if_the_clock_can_afford_it() {
        let budget = clock(ms(600_000), ms(0)).with_time(ms(300));
        assert_eq!(
            [true, false].map(|doubt| time_taken(&budget, |_| (doubt, Score::EVEN))),
            [300; 2]
        );
    }

    #[test]
    fn the_time_that_a_solver_took_is_not_held_against_the_search() {
        let mut manager = TimeManager::new(&clock(ms(14_400), ms(0))).unwrap();
        assert!(manager.next_deadline(ms(875), false, Score::EVEN) > ms(1000));
    }

    #[test]
    fn a_game_of_moves_that_all_take_the_maximum_is_not_lost_on_time() {
        for (main, increment) in [(2000, 20), (2000, 0), (300_000, 0), (100, 5000), (1000, 1)] {
            let mut left = ms(main);
            for _ in 0..113 {
                let manager = TimeManager::new(&clock(left, ms(increment))).unwrap();
                let spent = manager.maximum + Duration::from_micros(100);
                assert!(spent < left, "{main}+{increment}");
                left = left - spent + ms(increment);
            }
        }
    }

    #[test]
    fn extreme_clocks_are_safe() {
        for left in [Duration::ZERO, Duration::MAX] {
            let mut manager = TimeManager::new(&clock(left, Duration::MAX)).unwrap();
            assert!(manager.next_deadline(ms(1), true, Score::EVEN) <= left / 3);
        }
    }

    #[test]
    fn a_forced_move_gets_next_to_no_time_but_only_under_a_clock() {
        let mut game = Game::new(Preset::FourInARow.rules());
        let time = |game: &Game, budget| saving_on_forced_move(game, &budget).time_cap();
        for (row, col) in [(6, 1), (6, 2), (5, 1), (5, 2), (4, 1)] {
            assert_eq!(time(&game, clock(ms(60_000), ms(0))), None);
            game.play(Cell::new(row, col)).unwrap();
        }
        assert_eq!(time(&game, clock(ms(60_000), ms(0))), Some(FORCED_MOVE_TIME));
        assert_eq!(time(&game, clock(ms(1520), ms(0))), Some(ms(10)));
        assert_eq!(time(&game, Budget::default()), None);
    }
}

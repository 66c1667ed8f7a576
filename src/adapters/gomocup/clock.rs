//! How long to think, given the limits on a move and on the game.

use std::time::Duration;

/// A move takes at most one part in this many of the time left in the game.
const MOVES_TO_COME: u32 = 20;

/// Held back from each move, with a thirtieth of it, for the search's overrun and for the pipes.
const RESERVE: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Clock {
    turn: Option<Duration>,
    game: Option<Duration>,
    /// As the manager last said, less what has been spent since.
    left: Option<Duration>,
    /// Whether a move has been made since the manager said so.
    left_is_stale: bool,
    /// The manager has said that the game has no limit, so there is nothing to share out.
    endless: bool,
}

impl Clock {
    /// `timeout_turn`: 0 means move at once.
    pub(super) fn set_turn(&mut self, millis: i64) {
        self.turn = Some(duration(millis));
    }

    /// `timeout_match`: 0 means no limit.
    pub(super) fn set_game(&mut self, millis: i64) {
        self.endless = millis == 0;
        self.game = (!self.endless).then(|| duration(millis));
    }

    /// `time_left`: it may be negative, and the largest 32-bit number means no limit.
    pub(super) fn set_left(&mut self, millis: i64) {
        self.left = (millis < i32::MAX.into()).then(|| duration(millis));
        self.left_is_stale = false;
    }

    /// Forgets the last game's time, but not one that was sent ahead of this game.
    pub(super) fn new_game(&mut self) {
        self.left.take_if(|_| self.left_is_stale);
    }

    pub(super) fn spend(&mut self, time: Duration) {
        self.left_is_stale = true;
        if !self.endless {
            self.left = self.left.or(self.game).map(|left| left.saturating_sub(time));
        }
    }

    /// The time to think, where the manager has set any limit.
    pub(super) fn allowance(&self) -> Option<Duration> {
        let share = match self.endless {
            true => self.left.filter(|left| !left.is_zero()),
            false => self.left.or(self.game).map(|left| left / MOVES_TO_COME),
        };
        let limit = self.turn.into_iter().chain(share).min()?;
        Some(limit.saturating_sub(RESERVE + limit / 30))
    }
}

fn duration(millis: i64) -> Duration {
    Duration::from_millis(millis.try_into().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(turn: Option<i64>, game: Option<i64>, left: Option<i64>) -> Option<u128> {
        let mut clock = Clock::default();
        turn.into_iter().for_each(|millis| clock.set_turn(millis));
        game.into_iter().for_each(|millis| clock.set_game(millis));
        left.into_iter().for_each(|millis| clock.set_left(millis));
        clock.allowance().map(|time| time.as_millis())
    }

    #[test]
    fn each_limit_means_what_the_protocol_says() {
        assert_eq!(allowance(None, None, None), None);
        assert_eq!(allowance(Some(900), Some(0), Some(300)), Some(275));
        assert_eq!(allowance(Some(0), Some(60_000), None), Some(0));
        assert_eq!(allowance(Some(300), Some(0), Some(0)), Some(275));
        assert_eq!(allowance(None, None, Some(i32::MAX.into())), None);
        assert_eq!(allowance(Some(30_000), Some(60_000), None), Some(2885));
        assert_eq!(allowance(Some(30_000), Some(60_000), Some(6000)), Some(275));
        assert_eq!(allowance(Some(30_000), Some(60_000), Some(-5)), Some(0));
    }

    #[test]
    fn it_keeps_its_own_count_if_the_manager_does_not() {
        let mut clock = Clock::default();
        clock.set_game(10_000);
        clock.spend(Duration::from_secs(4));
        assert_eq!(clock.allowance().unwrap().as_millis(), 275);
        clock.new_game();
        assert_eq!(clock.allowance().unwrap().as_millis(), 468);
    }
}

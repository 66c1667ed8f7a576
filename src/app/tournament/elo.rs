//! The Elo difference that a record shows.

use super::results::Record;

/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_964;

/// An Elo difference and its 95% interval. A perfect or a nil score gives infinities.
#[derive(Clone, Copy, Debug)]
pub(super) struct Elo {
    pub(super) difference: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Elo {
    /// Uses Wilson's interval for the score, which stays sensible for a few games or a whitewash.
    pub(super) fn of(record: Record) -> Option<Self> {
        let (score, games) = (record.score()?, record.games() as f64);
        // Draws make a score vary less than coin tosses would, as more games would. Where every
        // result is the same there is no spread to measure, so none is assumed away.
        let tossed = score * (1.0 - score);
        let variance = tossed - record.draws as f64 / games / 4.0;
        let uniform = [record.wins, record.draws, record.losses].contains(&record.games());
        let n = if uniform { games } else { games * tossed / variance };

        let shrink = 1.0 + Z * Z / n;
        let centre = (score + Z * Z / (2.0 * n)) / shrink;
        let margin = Z * (tossed / n + Z * Z / (4.0 * n * n)).sqrt() / shrink;
        let low = if score == 0.0 { 0.0 } else { centre - margin };
        let high = if score == 1.0 { 1.0 } else { centre + margin };
        Some(Self { difference: elo(score), low: elo(low), high: elo(high) })
    }
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(wins: u64, draws: u64, losses: u64) -> [f64; 3] {
        let elo = Elo::of(Record { wins, draws, losses, forfeits: 0 }).unwrap();
        [elo.low, elo.difference, elo.high].map(f64::round)
    }

    #[test]
    fn without_draws_the_interval_is_wilsons() {
        // 75 of 100 has the Wilson interval 0.657 to 0.825.
        assert_eq!(rounded(75, 0, 25), [113.0, 191.0, 269.0]);
        assert_eq!(rounded(25, 0, 75), [-269.0, -191.0, -113.0]);
    }

    #[test]
    fn draws_narrow_the_interval() {
        assert_eq!(rounded(50, 0, 50), [-68.0, 0.0, 68.0]);
        assert_eq!(rounded(10, 80, 10), [-30.0, 0.0, 30.0]);
    }

    #[test]
    fn uniform_results_keep_an_honest_interval() {
        assert_eq!(rounded(100, 0, 0), [566.0, f64::INFINITY, f64::INFINITY]);
        assert_eq!(rounded(0, 0, 100), [f64::NEG_INFINITY, f64::NEG_INFINITY, -566.0]);
        assert_eq!(rounded(0, 100, 0), [-68.0, 0.0, 68.0]);
        assert!(Elo::of(Record::default()).is_none());
    }
}

//! Estimates an Elo difference and its 95% confidence interval from a pair's results.
//!
//! The interval comes from the score test for the mean of a multinomial distribution. With only
//! wins and losses, that is the Wilson interval. It allows for results that have not occurred yet,
//! so it does not shrink to a point when every game is drawn.

/// `z²`, where `z` is the normal quantile for a two-sided 95% interval.
const Z_SQUARED: f64 = 1.959_964 * 1.959_964;

/// Results come in whole games, so each bound is computed with this fraction of a game moved in its
/// direction. Without that, the interval of a lopsided match holds the true value only 90% of the
/// time.
const CONTINUITY_CORRECTION: f64 = 1.0 / 3.0;

/// Counts of games, indexed by the mean score of their trial: 0, ¼, ½, ¾ or 1. A trial is one game,
/// or a game pair: the two games of one opening.
pub(super) type Pentanomial = [u64; 5];

/// An Elo difference and its 95% interval. A score of 0% or 100% gives infinities.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elo {
    pub(crate) difference: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Elo {
    /// `trials` is the number of independent trials that the games amount to. Returns `None` if
    /// there are no games.
    pub(super) fn estimate(pentanomial: Pentanomial, trials: f64) -> Option<Self> {
        let games = pentanomial.map(|games| games as f64);
        // Our lower bound is 1 minus the opponent's upper bound.
        let mut mirrored = games;
        mirrored.reverse();
        let (low, high) = (1.0 - upper_bound(mirrored, trials)?, upper_bound(games, trials)?);
        Some(Self { difference: elo(mean(games, |score| score)), low: elo(low), high: elo(high) })
    }
}

/// The highest true mean score that the score test does not reject.
///
/// Among distributions with a mean above the observed one, the most likely weights each score's
/// count by `1 / (pole - score)`, for some `pole >= 1`. The test statistic falls as `pole` grows,
/// so bisection finds the `pole` at which it equals `z²`. The bound is then
/// `(trials * observed + z² * pole) / (trials + z²)`.
fn upper_bound(mut games: [f64; 5], trials: f64) -> Option<f64> {
    match games.iter().position(|&games| games > 0.0)? {
        4 => return Some(1.0),
        worst => games[worst] -= CONTINUITY_CORRECTION,
    }
    games[4] += CONTINUITY_CORRECTION;

    let observed = mean(games, |score| score);
    let is_ruled_out = |pole: f64| {
        mean(games, |score| (pole - observed) / (pole - score)) > 1.0 + Z_SQUARED / trials
    };
    // Bisect on `1 / pole`, which lies between 0 and 1.
    let (mut accepted, mut rejected) = (0.0, 1.0);
    for _ in 0..50 {
        let middle = f64::midpoint(accepted, rejected);
        if is_ruled_out(1.0 / middle) {
            rejected = middle;
        } else {
            accepted = middle;
        }
    }
    Some((trials * observed + Z_SQUARED / rejected) / (trials + Z_SQUARED))
}

/// The mean of `function(score)` over all the games.
fn mean(games: [f64; 5], function: impl Fn(f64) -> f64) -> f64 {
    let terms =
        (0..).zip(games).map(|(quarters, games)| games * function(f64::from(quarters) / 4.0));
    terms.sum::<f64>() / games.iter().sum::<f64>()
}

fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn rounded(wins: u64, draws: u64, losses: u64) -> [f64; 3] {
        let elo =
            Elo::estimate([losses, 0, draws, 0, wins], (wins + draws + losses) as f64).unwrap();
        [elo.low, elo.difference, elo.high].map(f64::round)
    }

    #[test]
    fn without_draws_the_interval_is_wilsons() {
        // Wilson's bounds for 74⅔ and 75⅓ of 100 are 0.6534 and 0.8274.
        assert_eq!(rounded(75, 0, 25), [110.0, 191.0, 272.0]);
        assert_eq!(rounded(25, 0, 75), [-272.0, -191.0, -110.0]);
    }

    #[test]
    fn the_interval_narrows_smoothly_towards_all_draws() {
        assert_eq!(rounded(50, 0, 50), [-70.0, 0.0, 70.0]);
        assert_eq!(rounded(10, 80, 10), [-35.0, 0.0, 35.0]);
        assert_eq!(rounded(1, 99, 0), [-13.0, 3.0, 21.0]);
        assert_eq!(rounded(0, 100, 0), [-15.0, 0.0, 15.0]);
    }

    #[test]
    fn a_perfect_score_has_one_finite_bound() {
        assert_eq!(rounded(100, 0, 0), [538.0, f64::INFINITY, f64::INFINITY]);
        assert_eq!(rounded(0, 0, 100), [f64::NEG_INFINITY, f64::NEG_INFINITY, -538.0]);
        assert!(Elo::estimate([0; 5], 0.0).is_none());
    }

    /// The fraction of simulated matches in which the interval holds the true Elo difference.
    /// `chances` gives the probability of each trial score, in percent.
    fn coverage(chances: Pentanomial, trials: u64, games_per_trial: u64) -> f64 {
        const MATCHES: usize = 1000;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let outcomes: Vec<usize> = (0..5).flat_map(|at| vec![at; chances[at] as usize]).collect();
        let truth = elo(mean(chances.map(|chance| chance as f64), |score| score));
        let covered = (0..MATCHES).filter(|_| {
            let mut pentanomial = [0; 5];
            (0..trials)
                .for_each(|_| pentanomial[outcomes[rng.random_range(0..100)]] += games_per_trial);
            Elo::estimate(pentanomial, trials as f64)
                .is_some_and(|elo| (elo.low..=elo.high).contains(&truth))
        });
        covered.count() as f64 / MATCHES as f64
    }

    #[test]
    fn the_interval_covers_the_truth_with_few_draws_and_with_many() {
        let few = [[50, 0, 0, 0, 50], [20, 0, 5, 0, 75], [1, 0, 0, 0, 99]].map(|game| (game, 1));
        let many = [[5, 0, 80, 0, 15], [0, 0, 98, 0, 2]].map(|game| (game, 1));
        let paired =
            [[10, 20, 30, 25, 15], [1, 2, 90, 4, 3], [0, 0, 10, 5, 85]].map(|two| (two, 2));
        for (chances, games_per_trial) in few.into_iter().chain(many).chain(paired) {
            for trials in [10, 100] {
                let coverage = coverage(chances, trials, games_per_trial);
                assert!(coverage >= 0.93, "{chances:?}, {trials} trials: {coverage}");
            }
        }
    }
}

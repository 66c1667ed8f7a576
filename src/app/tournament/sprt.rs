//! The sequential probability ratio test (SPRT), which stops a match once it has its answer.
//!
//! It is the generalised test. Each hypothesis fixes only the mean score, and stands for the most
//! likely distribution of results that has this mean. So it assumes nothing about the draw rate.

use std::collections::HashSet;
use std::str::FromStr;

use super::elo::Pentanomial;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;

/// Beyond this Elo difference, the expected score is too near to 0 or 1 to test.
const MAX_ELO: f64 = 1000.0;

/// Only this many different games are remembered, which bounds the memory used.
const MAX_REMEMBERED_GAMES: usize = 1 << 20;

/// The two hypotheses of a test: that the first entrant is stronger by `elo0`, or by `elo1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtBounds {
    elo0: f64,
    elo1: f64,
}

impl SprtBounds {
    /// `elo0` and `elo1`, the lower first.
    pub fn elo(self) -> [f64; 2] {
        [self.elo0, self.elo1]
    }
}

/// Parses `0,20`. Other programs print it as `[0, 20]`, which is taken too.
impl FromStr for SprtBounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.replace('−', "-");
        let words = text.split(|c: char| c.is_whitespace() || ",，;[]".contains(c));
        let numbers: Result<Vec<f64>, _> =
            words.filter(|word| !word.is_empty()).map(str::parse).collect();
        let Ok(&[elo0, elo1]) = numbers.as_deref() else {
            return Err("give two Elo differences, as in 0,20".into());
        };
        if !(elo0.abs() <= MAX_ELO && elo1.abs() <= MAX_ELO) {
            Err(format!("each Elo difference must be from -{MAX_ELO} to {MAX_ELO}"))
        } else if elo0 >= elo1 {
            Err("the first Elo difference must be below the second, as in 0,20".into())
        } else {
            Ok(Self { elo0, elo1 })
        }
    }
}

/// What a test has shown about the first entrant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SprtResult {
    Better,
    NotBetter,
    Undecided,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug)]
pub struct SprtStatus {
    pub(crate) bounds: SprtBounds,
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub(crate) llr: f64,
    /// How many games were the same as an earlier one.
    pub(crate) repeats: u64,
}

impl SprtStatus {
    /// Wald's threshold: the test ends when the LLR is this far from 0.
    pub(crate) fn threshold() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    pub(crate) fn result(self) -> SprtResult {
        match self.llr {
            llr if llr >= Self::threshold() => SprtResult::Better,
            llr if llr <= -Self::threshold() => SprtResult::NotBetter,
            _ => SprtResult::Undecided,
        }
    }
}

/// A test in progress.
pub(super) struct Sprt {
    status: SprtStatus,
    fingerprints: HashSet<u64>,
}

impl Sprt {
    pub(super) fn new(bounds: SprtBounds) -> Self {
        Self { status: SprtStatus { bounds, llr: 0.0, repeats: 0 }, fingerprints: HashSet::new() }
    }

    pub(super) fn status(&self) -> SprtStatus {
        self.status
    }

    pub(super) fn note_game(&mut self, fingerprint: u64) {
        if self.fingerprints.contains(&fingerprint) {
            self.status.repeats += 1;
        } else if self.fingerprints.len() < MAX_REMEMBERED_GAMES {
            self.fingerprints.insert(fingerprint);
        }
    }

    /// Weighs all the games that have been noted, which make whole trials.
    ///
    /// Repeats count towards the share of each result, but not towards the number of trials. Leaving
    /// them out altogether would favour the entrant whose wins are the more varied.
    pub(super) fn update(&mut self, pentanomial: Pentanomial, games_per_trial: u64) {
        let games: u64 = pentanomial.iter().sum();
        let trials = (games - self.status.repeats) as f64 / games_per_trial as f64;
        let shares = pentanomial.map(|count| count as f64 / games as f64);
        let [from_elo0, from_elo1] =
            self.status.bounds.elo().map(|elo| divergence(shares, expected_score(elo)));
        self.status.llr = trials * (from_elo0 - from_elo1);
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The Kullback-Leibler divergence from the observed `shares` of each score to the nearest
/// distribution with this `mean`.
///
/// It is the maximum over `t` of `Σ share * ln(1 + t * (score - mean))`, where `t` keeps the argument
/// of `ln` positive for every score from 0 to 1. The sum is concave, so bisection on its slope finds
/// the maximum.
fn divergence(shares: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        (0..5).map(|quarters| shares[quarters] * term(quarters as f64 / 4.0 - mean)).sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..40 {
        let t = f64::midpoint(low, high);
        if sum(&|excess| excess / (1.0 + t * excess)) > 0.0 {
            low = t;
        } else {
            high = t;
        }
    }
    sum(&|excess| (f64::midpoint(low, high) * excess).ln_1p())
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn llr(pentanomial: Pentanomial, fingerprints: impl Iterator<Item = u64>) -> f64 {
        let mut sprt = Sprt::new("0,20".parse().unwrap());
        fingerprints.for_each(|fingerprint| sprt.note_game(fingerprint));
        sprt.update(pentanomial, 1);
        sprt.status().llr
    }

    #[test]
    fn without_draws_the_llr_is_walds() {
        let score = expected_score(20.0);
        for (wins, losses) in [(60, 40), (45, 55), (100, 0), (0, 100)] {
            let expected =
                wins as f64 * (score / 0.5).ln() + losses as f64 * ((1.0 - score) / 0.5).ln();
            assert!((llr([losses, 0, 0, 0, wins], 0..100) - expected).abs() < 1e-6, "{wins}");
        }
    }

    #[test]
    fn repeats_add_no_evidence() {
        let once = llr([1, 0, 0, 0, 3], 0..4);
        let repeated = llr([1000, 0, 0, 0, 3000], (0..4000).map(|game| game % 4));
        assert!(once > 0.0 && (once - repeated).abs() < 1e-9);
    }

    #[test]
    fn bounds_are_read_as_people_write_them() {
        for text in ["-5,2.5", " -5, +2.5 ", "[-5.0, 2.5]", "−5 2.5"] {
            assert_eq!(text.parse().map(SprtBounds::elo), Ok([-5.0, 2.5]));
        }
        for text in ["", "20", "0,1,2", "20,0", "5,5", "0,nan", "0,inf", "0,1001", "a,b"] {
            assert!(text.parse::<SprtBounds>().is_err(), "{text}");
        }
    }

    /// How the games of a simulated match come about.
    #[derive(Clone, Copy, Debug)]
    struct Model {
        draw_rate: f64,
        /// Each opening adds this to the first mover's expected score. With none, a trial is one game.
        opening_bias: f64,
    }

    const MODELS: [Model; 3] = [
        Model { draw_rate: 0.0, opening_bias: 0.0 },
        Model { draw_rate: 0.7, opening_bias: 0.0 },
        Model { draw_rate: 0.1, opening_bias: 0.3 },
    ];

    /// For each hypothesis, the share of the matches under it that end with the wrong verdict.
    fn error_rates(bounds: &str, model: Model, matches: u32) -> [f64; 2] {
        let bounds: SprtBounds = bounds.parse().unwrap();
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let biases = [model.opening_bias, -model.opening_bias];
        let biases = &biases[..if model.opening_bias > 0.0 { 2 } else { 1 }];
        let mut verdict = |elo: f64| {
            let (mut sprt, mut pentanomial) = (Sprt::new(bounds), [0; 5]);
            while sprt.status().result() == SprtResult::Undecided {
                let half_points = biases.iter().map(|bias| {
                    let wins = expected_score(elo) + bias - model.draw_rate / 2.0;
                    let roll: f64 = rng.random();
                    usize::from(roll < wins) + usize::from(roll < wins + model.draw_rate)
                });
                pentanomial[half_points.sum::<usize>() * 2 / biases.len()] += biases.len() as u64;
                sprt.update(pentanomial, biases.len() as u64);
            }
            sprt.status().result()
        };
        [(bounds.elo0, SprtResult::Better), (bounds.elo1, SprtResult::NotBetter)].map(
            |(elo, wrong)| {
                (0..matches).filter(|_| verdict(elo) == wrong).count() as f64 / f64::from(matches)
            },
        )
    }

    #[test]
    fn both_error_rates_are_about_five_percent() {
        for model in MODELS {
            let rates = error_rates("0,100", model, 1000);
            assert!(rates.iter().all(|rate| (0.01..0.065).contains(rate)), "{model:?}: {rates:?}");
        }
    }

    #[test]
    #[ignore = "takes minutes; it gives the figures in the manual"]
    fn error_rates_between_0_and_20_elo() {
        let rates = MODELS.map(|model| error_rates("0,20", model, 10_000));
        assert_eq!(rates, [[0.0481, 0.0483], [0.0497, 0.0471], [0.0516, 0.05]]);
    }
}

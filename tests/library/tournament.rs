//! Tournaments, as the library's users run them.

use std::error::Error;
use std::io;

use noughts::adapters::{ChainStrategy, RandomStrategy};
use noughts::tournament::{Results, Tournament};
use noughts::{Budget, Decision, Game, MoveStrategy, Rules, StopFlag, StrategyError, built_in_ai};

/// A strategy made from a closure.
struct FnStrategy<F>(F);

impl<F: FnMut(&Game) -> Result<Decision, StrategyError> + Send> MoveStrategy for FnStrategy<F> {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        self.0(game)
    }
}

fn first_cell(game: &Game) -> Result<Decision, StrategyError> {
    Ok(game.legal_moves().min().unwrap().into())
}

/// A tournament of two entrants that always take the first free cell.
fn twins() -> Tournament {
    Tournament::new(Rules::default())
        .add_entrant("a", || FnStrategy(first_cell))
        .add_entrant("b", || FnStrategy(first_cell))
}

fn counts(results: &Results, entrant: usize) -> [u64; 4] {
    let record = results.standings()[entrant].record();
    [record.wins(), record.draws(), record.losses(), record.forfeits()]
}

#[test]
fn results_are_typed_and_equal_scores_share_a_rank() {
    let broken = || FnStrategy(|_: &Game| Err(StrategyError::Failed("no idea".into())));
    let results = twins().add_entrant("c", broken).with_games(10).play().unwrap();
    assert_eq!(
        [0, 1, 2].map(|at| counts(&results, at)),
        [[15, 0, 5, 0], [15, 0, 5, 0], [0, 0, 20, 20]]
    );
    let standings = results.standings().iter().map(|it| (it.name(), it.rank(), it.first_forfeit()));
    assert!(standings.eq([("a", 1, None), ("b", 1, None), ("c", 3, Some("no idea"))]));
    let pairs = results.pairs().iter().map(|pair| (pair.entrants(), pair.elo()));
    let perfect_score = Some(f64::INFINITY);
    assert!(pairs.eq([([0, 1], Some(0.0)), ([0, 2], perfect_score), ([1, 2], perfect_score)]));
    assert!(results.is_complete());
}

/// A strategy that panics in the method with this name.
struct PanicsIn(&'static str);

impl PanicsIn {
    fn enter(&self, method: &str) {
        assert!(self.0 != method, "a bug in {method}");
    }
}

impl MoveStrategy for PanicsIn {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        self.enter("choose");
        first_cell(game)
    }

    fn new_game(&mut self, _: u64) {
        self.enter("new_game");
    }
}

impl Drop for PanicsIn {
    fn drop(&mut self) {
        self.enter("drop");
    }
}

#[test]
fn an_entrant_that_panics_forfeits_and_the_results_are_kept() {
    for (method, forfeits) in [("make", 8), ("new_game", 8), ("choose", 8), ("drop", 0)] {
        let make = move || {
            let strategy = PanicsIn(method);
            strategy.enter("make");
            strategy
        };
        let results = twins().add_entrant("c", make).with_games(4).with_jobs(2).play().unwrap();
        assert_eq!((results.is_complete(), counts(&results, 2)[3]), (true, forfeits));
        let reason = (forfeits > 0).then(|| format!("it panicked: a bug in {method}"));
        assert_eq!(results.standings()[2].first_forfeit(), reason.as_deref());
    }
}

#[test]
fn a_strategy_that_panicked_is_replaced_for_the_next_game() {
    let tires = || {
        let mut moves_left = 4;
        FnStrategy(move |game: &Game| {
            assert!(moves_left > 0);
            moves_left -= 1;
            first_cell(game)
        })
    };
    // Each new strategy finishes a game as O, and panics in the next.
    let results = twins().add_entrant("c", tires).with_games(4).play().unwrap();
    assert_eq!(counts(&results, 2), [0, 0, 8, 4]);
}

#[test]
fn a_built_in_ai_is_entered_by_its_name() {
    let play = |name| twins().add_seat("ai", move || built_in_ai(name)).with_games(10).play();
    assert_eq!(play("hard").unwrap().standings()[2].rank(), 1);
    assert!(play("esay").unwrap_err().to_string().contains("did you mean easy?"));
    assert_eq!(play("off").unwrap_err().to_string(), "ai: its seat has no strategy");
}

#[test]
fn a_seed_decides_the_results_whatever_the_jobs() {
    let tournament = Tournament::new(Rules::default())
        .add_entrant("chain", ChainStrategy::default)
        .add_entrant("one", RandomStrategy::default)
        .add_entrant("two", RandomStrategy::default)
        .add_opening([(1, 1)])
        .add_opening([(1, 2), (2, 2)])
        .with_games(51);
    let play = |seed, jobs| {
        let results = tournament.clone().with_seed(seed).with_jobs(jobs).play().unwrap();
        format!("{:?}", results.pairs())
    };
    assert_eq!(play(1, 1), play(1, 4));
    assert_ne!(play(1, 1), play(2, 1));
}

#[test]
fn repeats_are_counted_and_do_not_narrow_the_interval() {
    let [few, many] = [2, 2000].map(|games| twins().with_games(games).with_jobs(2).play().unwrap());
    assert_eq!(many.pairs()[0].distinct(), 2);
    let [few_upper, many_upper] =
        [&few, &many].map(|it| *it.pairs()[0].elo_interval().unwrap().end());
    assert!(many_upper > 0.7 * few_upper, "{few_upper} {many_upper}");
    assert!(many.to_string().contains("a against b played only 2 different games in 1000"));
    assert!(!few.to_string().contains("warning"));
}

#[test]
fn the_two_games_of_an_opening_are_one_trial() {
    // The twins play each opening alike from both sides, so each pair of games is a tie.
    let cells = || (1..=3).flat_map(|row| (1..=3).map(move |col| (row, col)));
    let openings = cells().flat_map(|a| cells().filter(move |&b| a < b).map(move |b| [a, b]));
    let results = openings.fold(twins(), Tournament::add_opening).with_games(72).play().unwrap();
    let [wins, _, losses, _] = counts(&results, 0);
    assert!(wins > 25 && wins == losses);
    // If each game counted as a trial, the upper bound would be 80.
    assert_eq!(results.pairs()[0].elo_interval().unwrap().end().round(), 36.0);
}

#[test]
fn the_stop_flag_ends_it_with_the_results_so_far() {
    let stop = StopFlag::default();
    let budget = Budget::default().with_stop_flag(stop.clone());
    let quitter = move || {
        let stop = stop.clone();
        FnStrategy(move |game: &Game| first_cell(game).inspect(|_| stop.raise()))
    };
    let results = twins().add_entrant("c", quitter).with_budget(budget).play().unwrap();
    assert_eq!((results.is_complete(), counts(&results, 0)), (false, [50, 0, 50, 0]));
    assert_eq!(results.pairs()[1].elo(), None);
}

#[test]
fn a_move_limit_draws_and_no_games_is_no_error() {
    assert_eq!(counts(&twins().with_move_limit(3).play().unwrap(), 0), [0, 100, 0, 0]);
    assert!(twins().with_games(0).with_jobs(0).play().unwrap().is_complete());
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let error = twins().add_opening([(1, 1), (1, 1)]).play().unwrap_err();
    assert_eq!(error.to_string(), "opening 1: 1,1 is already marked");

    let crowd = (2..2001).fold(twins(), |all, _| all.add_entrant("r", RandomStrategy::default));
    let error = crowd.play().unwrap_err();
    assert_eq!(error.to_string(), "there are 2001 entrants, and the limit is 2000");

    let missing = || Err::<RandomStrategy, _>(io::Error::other("no weights"));
    let error = twins().add_fallible_entrant("net", missing).play().unwrap_err();
    assert_eq!(error.to_string(), "net: no weights");
    assert!(error.source().is_some_and(|cause| cause.is::<io::Error>()));
}

#[test]
fn a_large_field_has_the_same_results_with_many_jobs() {
    let add =
        |field: Tournament, name: u32| field.add_entrant(name.to_string(), RandomStrategy::default);
    let field = (0..100).fold(Tournament::new(Rules::default()), add).with_games(2);
    let [one, many] = [1, 200].map(|jobs| field.clone().with_jobs(jobs).play().unwrap());
    assert!(many.is_complete() && many.pairs().len() == 4950);
    assert!(one.to_string() == many.to_string());
}

#[test]
fn the_results_read_the_same_however_many_instances_share_a_script() {
    let plan = Tournament::new(Rules::default())
        .add_entrant("random", RandomStrategy::default)
        .add_entrant("illegal", || noughts::adapters::ScriptedStrategy::new([(9, 9)]))
        .with_games(40)
        .with_seed(1);
    let text = plan.play().unwrap().to_string();
    assert!(text.contains("illegal forfeited 40 games, the first because"), "{text}");
    assert_eq!(plan.with_jobs(2).play().unwrap().to_string(), text);
}

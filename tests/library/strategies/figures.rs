//! Measures the figures for club play in `docs/performance.md`. Each takes minutes.

use std::collections::BTreeSet;
use std::time::Duration;

use noughts::adapters::{ExpertStrategy, Timer};
use noughts::*;

/// `expert` without its time manager. Each move gets [`Budget::time`], a fixed share of the clock.
#[derive(Default)]
struct FixedShare(ExpertStrategy);

impl MoveStrategy for FixedShare {
    fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError> {
        self.0.choose(game, &Budget::default().with_time(budget.time()))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}

/// The three stones that `expert` offers under this seed.
fn opening(seed: u64, nodes: u64) -> Game {
    let (mut expert, mut game) = (ExpertStrategy::default(), Game::new(Preset::Gomoku.rules()));
    expert.new_game(seed);
    for left in [3, 2, 1] {
        let budget = Budget::default().with_nodes(nodes);
        let Ok(Action::Move(stone)) =
            expert.play_opening(&game, OpeningStep::Place { left }, &budget)
        else {
            panic!("no stone in {game:?}");
        };
        game.play(stone.cell()).unwrap();
    }
    game
}

/// Where a game of `player` is counted among wins, losses and draws.
fn column(game: &Game, player: PlayerId) -> usize {
    game.winner().map_or(2, |winner| usize::from(winner != player))
}

fn score([won, lost, drawn]: [u32; 3]) -> f64 {
    f64::from(2 * won + drawn) / f64::from(2 * (won + lost + drawn))
}

#[test]
#[ignore = "a measurement"]
fn black_scores_about_half_from_experts_openings() {
    let (mut record, mut openings) = ([0; 3], BTreeSet::new());
    for seed in 1..=100 {
        let game = opening(seed, 200_000);
        openings.insert(game.moves().to_vec());
        let builder = (SessionBuilder::resume(game).with_seed(seed))
            .with_budget(Budget::default().with_nodes(10_000))
            .add_player("X", Seat::ai("expert", ExpertStrategy::default()))
            .add_player("O", Seat::ai("expert", ExpertStrategy::default()));
        let mut session = builder.build((), ()).unwrap();
        session.run().unwrap();
        record[column(session.state().game(), PlayerId::FIRST)] += 1;
    }
    println!("{} different openings; Black won, lost and drew {record:?}", openings.len());
    assert!((0.4..=0.6).contains(&score(record)));
}

#[test]
#[ignore = "a measurement"]
fn the_time_manager_beats_a_fixed_share_and_never_loses_on_time() {
    let (mut record, mut timeouts, mut least_left) = ([0; 3], 0, Duration::MAX);
    for seed in 1001..=1100 {
        let game = opening(seed, 50_000);
        for managed in [PlayerId::FIRST, PlayerId::SECOND] {
            let seat = |player| match player == managed {
                true => Seat::ai("expert", ExpertStrategy::default()),
                false => Seat::ai("fixed share", FixedShare::default()),
            };
            let builder = (SessionBuilder::resume(game.clone()).with_seed(seed))
                .with_clock("2s+20ms".parse().unwrap())
                .add_player("X", seat(PlayerId::FIRST))
                .add_player("O", seat(PlayerId::SECOND));
            let mut session = builder.build(Timer::default(), ()).unwrap();
            session.run().unwrap();
            let state = session.state();
            record[column(state.game(), managed)] += 1;
            timeouts += u32::from(state.game().ending() == Some(&Ending::Timeout(managed)));
            least_left = least_left.min(state.clock().unwrap().left(managed));
        }
        println!("won, lost, drawn: {record:?}; on time: {timeouts}; least left: {least_left:?}");
    }
    assert!(timeouts == 0 && score(record) >= 0.5);
}

//! What it spends, and that it repeats.

use std::collections::BTreeSet;
use std::time::Duration;

use super::*;
use crate::domain::StopFlag;
use crate::engine::search::maintenance::bench;

fn opening(search: &mut Search, seed: u64) -> Vec<Cell> {
    search.reset(seed);
    let mut game = Game::new(rules("15", 5, false));
    for _ in 0..4 {
        game.play(search.run(&game, &mut limits(3000), MEMORY).cell).unwrap();
    }
    game.moves().to_vec()
}

#[test]
fn play_depends_on_the_seed_and_on_nothing_before_a_reset() {
    let mut search = Search::default();
    let openings: Vec<_> = (0..16).map(|seed| opening(&mut search, seed)).collect();
    assert!(openings.iter().collect::<BTreeSet<_>>().len() >= 10);
    assert_eq!(opening(&mut search, 3), openings[3]);
    assert_eq!(opening(&mut Search::default(), 5), openings[5]);
}

#[test]
fn a_raised_flag_or_no_time_stops_it_before_the_first_node() {
    let stop = StopFlag::default();
    stop.raise();
    let game = set_up(rules("15", 5, false), &[(8, 8)], &[(7, 7)]);
    let endless = Budget::default().with_time(Duration::MAX);
    for budget in [endless.with_stop_flag(stop), Budget::default().with_time(Duration::ZERO)] {
        let mut limits = SearchLimits::start(&budget);
        let found = Search::default().run(&game, &mut limits, MEMORY);
        assert_eq!((game.check(found.cell), limits.nodes()), (Ok(()), 0));
    }
}

/// A change that is meant to alter the search updates this number. A refactoring leaves it alone.
#[test]
fn the_bench_total_is_pinned() {
    let results: Vec<_> = bench(5000).collect();
    assert_eq!(results.len(), 8);
    assert!(results.iter().all(|result| result.visited <= 5000));
    assert_eq!(results.iter().map(|result| result.nodes).sum::<u64>(), 28_924);
}

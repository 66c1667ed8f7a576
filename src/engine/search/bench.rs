//! The benchmark: fixed positions on a node budget. Their node total is a signature of the search.

use super::Search;
use crate::domain::{BoardSize, Budget, Cell, Game, Rules};
use crate::engine::limits::SearchLimits;
use crate::engine::request::{Goal, SearchRequest};

/// A name, the board, the win length, whether the rule is exact, and the moves.
type BenchPosition = (&'static str, &'static str, usize, bool, &'static [(i32, i32)]);

#[rustfmt::skip]
const POSITIONS: [BenchPosition; 8] = [
    ("opening", "15", 5, false, &[(8, 8), (7, 9), (5, 11)]),
    ("edge", "15", 5, false, &[(3, 3), (4, 5), (2, 6), (5, 4), (3, 6), (3, 5), (5, 5)]),
    ("middle game", "15", 5, false, &[
        (8, 8), (7, 9), (7, 7), (9, 9), (8, 9), (8, 10), (6, 8), (9, 8), (9, 11), (9, 7), (9, 6),
        (10, 8), (11, 7), (7, 11), (6, 12), (7, 8),
    ]),
    ("attack", "15", 5, false, &[(8, 8), (7, 8), (7, 9), (9, 7), (8, 10), (5, 5)]),
    ("exact", "20", 5, true, &[(10, 10), (9, 11), (12, 11), (10, 12), (11, 13), (9, 10)]),
    ("two clusters", "infinite", 5, false, &[
        (0, 0), (1, 1), (0, 2), (900, -70), (901, -70), (0, 1),
    ]),
    ("four in a row", "5x7", 4, false, &[(1, 1), (3, 4), (3, 3)]),
    ("seven in a row", "19", 7, false, &[(9, 9), (10, 10), (9, 10), (10, 9), (9, 11), (10, 11)]),
];

/// The search's result for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BenchResult {
    /// What kind of position it is.
    pub name: &'static str,
    /// The move found.
    pub cell: Cell,
    /// The deepest iteration that was finished.
    pub depth: u32,
    /// The nodes that it took to finish that iteration. Almost any change to the search shows here.
    pub nodes: u64,
    /// All the nodes visited, including those of the unfinished iteration.
    pub visited: u64,
}

/// Searches each position in turn, as the iterator is advanced, on a budget of `nodes`.
pub fn bench(nodes: u64) -> impl Iterator<Item = BenchResult> {
    POSITIONS.iter().filter_map(move |position| {
        let budget = Budget::default().with_nodes(nodes);
        let mut limits = SearchLimits::start(&budget);
        let game = game(position)?;
        let result =
            Search::default().search(SearchRequest::new(&game, Goal::BestMove, &mut limits))?;
        Some(BenchResult {
            name: position.0,
            cell: result.best,
            depth: result.depth,
            nodes: result.nodes,
            visited: limits.nodes(),
        })
    })
}

fn game(&(_, size, length, exact, moves): &BenchPosition) -> Option<Game> {
    let rules = Rules::new(size.parse::<BoardSize>().ok()?).with_win_length(length).ok()?;
    let mut game = Game::new(rules.with_exact(exact));
    moves.iter().try_for_each(|&cell| game.play(cell.into())).ok()?;
    Some(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A change that is meant to alter the search updates this number. A refactoring leaves it
    /// alone.
    #[test]
    fn the_bench_total_is_pinned() {
        let results: Vec<_> = bench(5000).collect();
        assert_eq!(results.len(), 8);
        assert!(results.iter().all(|result| result.visited <= 5000));
        assert_eq!(results.iter().map(|result| result.nodes).sum::<u64>(), 27_613);
    }
}

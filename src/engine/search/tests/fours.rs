//! Wins by fours, against a plain search of them on the domain's own game.

use std::collections::HashSet;

use super::*;
use crate::engine::wins;

/// Long wins under the freestyle rule, from the puzzle collections of github.com/lfz084/renju.
const PUZZLES: [&str; 2] = [
    "6,10 5,11 7,9 7,8 8,8 8,9 9,10 9,7 10,8 9,9 10,9 9,11 10,10 10,7 11,8 11,10 12,10 12,7",
    "1,5 1,4 4,1 1,7 4,4 1,9 4,11 1,12 4,14 3,15 5,1 4,15 5,11 5,14 5,15 6,2 6,6 6,3 8,8 7,6 \
     8,15 7,13 9,13 8,11 10,2 9,4 11,4 10,1 11,9 10,3 12,2 10,4 12,13 10,11 13,5 11,5 14,5 \
     13,11 14,9 13,13 14,11 14,13",
];

fn played(moves: &str) -> Game {
    let mut game = Game::new(rules("15", 5, false));
    for (row, col) in moves.split_whitespace().filter_map(|cell| cell.split_once(',')) {
        game.play(Cell::new(row.parse().unwrap(), col.parse().unwrap())).unwrap();
    }
    game
}

/// Whether the mover wins by moves that each threaten to win at once.
pub(in crate::engine::search) fn wins_by_fours(game: &mut Game, failed: &mut HashSet<u64>) -> bool {
    let attacker = game.to_move();
    if game.is_over() || !failed.insert(game.key()) {
        return false;
    }
    let fives = |game: &Game, player| -> Vec<Cell> {
        wins::winning_cells(game).filter(|win| win.1 == player).map(|win| win.0).collect()
    };
    !fives(game, attacker).is_empty()
        || game.legal_moves().collect::<Vec<_>>().into_iter().any(|four| {
            game.play(four).unwrap();
            let blocks = fives(game, attacker);
            let wins = !blocks.is_empty()
                && fives(game, game.to_move()).is_empty()
                && blocks.into_iter().all(|block| {
                    if game.play(block).is_err() {
                        return true;
                    }
                    let wins = wins_by_fours(game, failed);
                    game.undo();
                    wins
                });
            game.undo();
            wins
        })
}

/// The score after a single iteration, which leaves every long win to the search of fours.
fn glance(game: &Game) -> Found {
    let mut limits = SearchLimits::start(&Budget::default().with_nodes(400_000).with_depth(1));
    Search::default().run(game, &mut limits, 16 * MEMORY)
}

#[test]
fn proves_every_win_by_fours_under_each_rule() {
    for rules in [rules("9", 5, false), rules("9", 5, true), renju("9")] {
        let mut long = 0;
        for seed in 0..150 {
            let mut game = scattered(rules, [20, 20], &mut rng(seed));
            if wins_by_fours(&mut game, &mut HashSet::new()) {
                let Score::Win { plies } = glance(&game).score else { panic!("{game:?}") };
                long += usize::from(plies > 5);
            }
        }
        assert!(long > 0, "{rules:?} tested nothing");
    }
}

#[test]
fn proves_long_wins_and_plays_them_to_the_end() {
    for moves in PUZZLES {
        let mut game = played(moves);
        let attacker = game.to_move();
        while !game.is_over() {
            let found = glance(&game);
            let wins = matches!(found.score, Score::Win { .. });
            assert_eq!(wins, game.to_move() == attacker, "{found:?} in {game:?}");
            game.play(found.cell).unwrap();
        }
        assert_eq!(game.winner(), Some(attacker));
    }
}

#[test]
fn walks_into_a_win_by_fours_only_where_all_is_lost() {
    let puzzles = PUZZLES.into_iter().flat_map(|moves| {
        let mut game = played(moves);
        (0..4).map(move |_| game.undo().map(|_| game.clone()).unwrap())
    });
    let seeded = (0..60).map(|seed| scattered(renju("9"), [18, 18], &mut rng(seed)));
    let mut held = 0;
    for mut game in puzzles.chain(seeded) {
        let found = glance(&game);
        if !matches!(found.score, Score::Loss { .. } | Score::Estimate(..0.01)) {
            game.play(found.cell).unwrap();
            assert!(!wins_by_fours(&mut game, &mut HashSet::new()), "{game:?}");
            held += 1;
        }
    }
    assert!(held > 30, "{held}");
}

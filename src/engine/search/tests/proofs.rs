//! A win or a loss that the search reports must hold against plain minimax.

use std::collections::HashMap;

use super::*;

/// Full-width minimax on the domain's own game, which knows nothing of shapes.
#[derive(Default)]
struct Minimax(HashMap<(u64, u32), bool>);

impl Minimax {
    fn wins_within(&mut self, game: &mut Game, plies: u32) -> bool {
        if game.is_over() || plies == 0 {
            return false;
        }
        if let Some(&known) = self.0.get(&(game.key(), plies)) {
            return known;
        }
        let wins = !winning_cells(game, game.to_move()).is_empty()
            || plies >= 3 && options(game).into_iter().any(|c| self.wins_by(game, c, plies));
        self.0.insert((game.key(), plies), wins);
        wins
    }

    fn wins_by(&mut self, game: &mut Game, cell: Cell, plies: u32) -> bool {
        game.play(cell).unwrap();
        let wins = game.winner().is_some() || self.loses_within(game, plies - 1);
        game.undo();
        wins
    }

    fn loses_within(&mut self, game: &mut Game, plies: u32) -> bool {
        if game.is_over() || plies < 2 || !winning_cells(game, game.to_move()).is_empty() {
            return false;
        }
        options(game).into_iter().all(|cell| {
            game.play(cell).unwrap();
            let loses = self.wins_within(game, plies - 1);
            game.undo();
            loses
        })
    }
}

/// Every legal move, except that a threat to win leaves only the blocks, if any is legal.
fn options(game: &Game) -> Vec<Cell> {
    let mut blocks = winning_cells(game, waiter(game));
    blocks.retain(|&cell| game.check(cell).is_ok());
    if blocks.is_empty() { game.legal_moves().collect() } else { blocks }
}

/// Plays on from random positions with one table, as a real game does, and checks each proof of
/// at most `longest` plies. Returns how many took more than three.
fn check_proofs(rules: Rules, moves: usize, longest: u32, games: u64) -> usize {
    check_proofs_from(|rng| random_game(rules, moves, rng), longest, games)
}

fn check_proofs_from(
    start: impl Fn(&mut Xoshiro256PlusPlus) -> Game,
    longest: u32,
    games: u64,
) -> usize {
    let (mut minimax, mut search, mut deep) = (Minimax::default(), Search::default(), 0);
    for seed in 0..games {
        let rng = &mut rng(seed);
        let mut game = start(rng);
        while !game.is_over() {
            let found = search.run(&game, &mut limits(rng.random_range(1..1500)), MEMORY);
            let (holds, plies) = match found.score {
                Score::Win { plies } if plies <= longest => {
                    (minimax.wins_by(&mut game, found.cell, plies), plies)
                }
                Score::Loss { plies } if plies <= longest => {
                    (minimax.loses_within(&mut game, plies), plies)
                }
                _ => (true, 0),
            };
            assert!(holds, "{found:?} in {game:?}");
            deep += usize::from(plies > 3);
            let strays = rng.random_ratio(1, 4);
            game.play(if strays { random_cell(&game, rng) } else { found.cell }).unwrap();
        }
    }
    deep
}

#[test]
fn proofs_hold_on_small_boards() {
    for exact in [false, true] {
        for (size, length, moves) in [("1x9", 2, 1), ("4", 3, 2), ("2x8", 3, 3), ("5", 4, 10)] {
            let deep = check_proofs(rules(size, length, exact), moves, 25, 30);
            assert!(deep > 0 || length == 2, "{size} tested nothing");
        }
    }
}

#[test]
fn proofs_hold_where_the_search_leaves_moves_out() {
    for exact in [false, true] {
        for (size, length, moves) in [("6", 4, 10), ("8", 5, 24), ("9", 6, 50), ("9", 7, 60)] {
            let deep = check_proofs(rules(size, length, exact), moves, 6, 12);
            assert!(deep > 0 || length > 5, "{size} tested nothing");
        }
    }
}

#[test]
fn proofs_hold_under_renju() {
    for (size, percents, longest) in [("6", [45, 25], 9), ("7", [40, 25], 7), ("8", [30, 22], 6)] {
        let deep = check_proofs_from(|rng| scattered(renju(size), percents, rng), longest, 40);
        assert!(deep > 0, "{size} tested nothing");
    }
}

#[test]
fn finds_every_short_win_on_a_small_board() {
    let mut wins = 0;
    for seed in 0..60 {
        let mut game = random_game(rules("5", 4, seed % 2 == 0), 9, &mut rng(seed));
        if Minimax::default().wins_within(&mut game, 5) {
            wins += 1;
            assert!(matches!(find(&game, 5000).score, Score::Win { plies: ..=5 }), "{game:?}");
        }
    }
    assert!(wins > 10);
}

#[test]
fn claims_no_proof_while_marks_are_out_of_sight() {
    let three = [(0, 0), (0, 1), (0, 2)];
    let scattered: Vec<_> = (1..200).map(|n| (n * 1000, n * -777)).collect();
    let rules = rules("infinite", 5, false);
    assert_eq!(find(&set_up(rules, &three, &scattered[..1]), 100).score, Score::Win { plies: 3 });
    let score = find(&set_up(rules, &three, &scattered), 100).score;
    assert!(matches!(score, Score::Estimate(0.99..1.0)), "{score:?}");
}

/// The puzzle is from the collections of github.com/lfz084/renju.
#[test]
fn a_long_win_by_threats_is_proved_for_both_sides_with_its_line() {
    let (black, white) = ([(7, 7), (8, 7), (8, 8), (9, 9)], [(6, 6), (7, 9), (9, 7), (10, 10)]);
    for rules in [rules("15", 5, false), rules("15", 5, true), renju("15")] {
        let mut game = set_up(rules, &black, &white);
        for attacks in [true, false] {
            let mut search = Search::default();
            let found = search.prove(&game, &mut limits(400_000), 16 * MEMORY).unwrap();
            let plies = match (found.score, attacks) {
                (Score::Win { plies }, true) | (Score::Loss { plies }, false) => plies as usize,
                _ => panic!("{found:?} in {game:?}"),
            };
            let (line, mut end) =
                (search.line(&game, found, &mut limits(50_000), 16 * MEMORY), game.clone());
            line.iter().for_each(|&cell| end.play(cell).unwrap());
            assert!(end.winner() == Some(PlayerId::FIRST) && line.len() <= plies, "{end:?}");
            game.play(found.cell).unwrap();
        }
    }
}

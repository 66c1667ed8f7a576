use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::Variation;
use crate::domain::{Budget, Cell, Distance, Game, Outlook, Rules};
use crate::engine::score::rank;
use crate::engine::{Analysis, AnalysisError};

fn rules(size: &str, length: usize) -> Rules {
    Rules::new(size.parse().unwrap()).with_win_length(length).unwrap()
}

fn analyse(game: &Game, lines: usize, nodes: u64) -> Vec<Variation> {
    let budget = Budget::default().with_nodes(nodes).with_memory(8_000_000);
    Analysis::new().analyse(game, lines, &budget).unwrap()
}

/// Plays the line, holds it against its outlook, and says whether it is a win or a loss.
fn check(start: &Game, variation: &Variation) -> bool {
    let (mut game, moves) = (start.clone(), variation.moves());
    assert_eq!(moves[0], variation.decision().cell());
    moves.iter().for_each(|&cell| game.play(cell).unwrap());
    let (winner, distance) = match variation.decision().outlook().unwrap() {
        Outlook::Win(distance) => (start.to_move(), distance),
        Outlook::Loss(distance) => (start.turn_order().last().unwrap(), distance),
        _ => return false,
    };
    assert_eq!(game.winner(), Some(winner), "{variation:?} in {start:?}");
    if let Distance::Exactly(plies) | Distance::AtMost(plies) = distance {
        assert!(moves.len() <= plies as usize, "{variation:?} in {start:?}");
    }
    true
}

#[test]
fn lines_are_legal_distinct_and_sorted_and_proofs_play_out_under_every_rule() {
    let all = [
        rules("4", 3),
        rules("9", 5),
        rules("12", 5).with_exact(true),
        rules("11", 5).with_renju().unwrap(),
        rules("infinite", 4),
        rules("5x6", 4).with_gravity().unwrap(),
        rules("12", 4).with_gravity().unwrap(),
    ];
    for rules in all {
        let (rng, mut decisive) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
        for nodes in [0, 30, 600, 3000] {
            let mut game = Game::new(rules);
            while !game.is_over() && game.moves().len() < 30 {
                let variations = analyse(&game, 3, nodes);
                assert_eq!(variations.len(), game.legal_moves().take(3).count());
                for pair in variations.windows(2) {
                    let [better, worse] = [&pair[0], &pair[1]].map(Variation::decision);
                    assert_ne!(better.cell(), worse.cell());
                    assert!(better.outlook().map(rank) >= worse.outlook().map(rank));
                }
                decisive += variations.iter().filter(|line| check(&game, line)).count();
                let strays = game.moves().len() % 4 == 1;
                let stray = game.legal_moves().choose(rng).filter(|_| strays);
                game.play(stray.unwrap_or(variations[0].decision().cell())).unwrap();
            }
        }
        assert!(decisive >= 10, "{decisive} under {rules:?}");
    }
}

#[test]
fn every_move_of_a_small_board_gets_its_exact_value_and_a_whole_line() {
    let mut game = Game::new(Rules::default());
    game.play(Cell::new(1, 1)).unwrap();
    let variations = analyse(&game, usize::MAX, 200_000);
    assert_eq!(variations.len(), 8);
    assert_eq!(variations[0].decision().cell(), Cell::new(2, 2));
    assert_eq!(variations[0].decision().outlook(), Some(Outlook::Draw));
    assert_eq!(variations[0].moves().len(), 8);
    for variation in &variations[1..] {
        assert_eq!(variation.decision().outlook(), Some(Outlook::Loss(Distance::Exactly(6))));
        assert!(check(&game, variation));
        assert_eq!(variation.moves().len(), 6);
    }
}

#[test]
fn an_even_position_has_lines_of_several_moves() {
    let mut game = Game::new(rules("15", 5));
    game.play(Cell::new(8, 8)).unwrap();
    for variation in analyse(&game, 2, 8000) {
        assert!(!check(&game, &variation) && variation.moves().len() >= 6, "{variation:?}");
    }
}

#[test]
fn no_lines_are_none_and_three_players_are_refused() {
    assert_eq!(analyse(&Game::new(Rules::default()), 0, 100), []);
    let crowded = Game::with_players(Rules::default(), 3).unwrap();
    let refusal = Analysis::new().analyse(&crowded, 1, &Budget::default());
    assert_eq!(refusal, Err(AnalysisError::NotTwoPlayers));
}

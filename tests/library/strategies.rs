use std::collections::BTreeSet;

use noughts::adapters::*;
use noughts::*;
use proptest::prelude::*;

use crate::{any_game, cell, game, played, rules, seeded};

/// From the weakest to the strongest.
fn all() -> [Box<dyn MoveStrategy>; 5] {
    [
        Box::new(RandomStrategy::default()),
        Box::new(NearbyStrategy::default()),
        Box::new(HeuristicStrategy::default()),
        Box::new(ChainStrategy::default()),
        Box::new(ExpertStrategy::default()),
    ]
}

fn choose(strategy: &mut dyn MoveStrategy, game: &Game) -> Cell {
    strategy.choose(game, &Budget::default().with_nodes(200)).unwrap().cell()
}

/// Every move that the strategy makes here, over many seeds.
fn choices(mut strategy: impl MoveStrategy, game: &Game, seeds: u64) -> BTreeSet<Cell> {
    let with_seed = |seed| {
        strategy.new_game(seed);
        choose(&mut strategy, game)
    };
    (0..seeds).map(with_seed).collect()
}

fn cells(list: &str) -> BTreeSet<Cell> {
    list.split(' ').map(cell).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_strategy_moves_legally_and_repeats_by_seed(start in any_game(), seed in any::<u64>()) {
        for (level, mut strategy) in all().into_iter().enumerate() {
            let games = [(); 2].map(|()| {
                let mut game = start.clone();
                strategy.new_game(seed);
                while !game.is_over() && game.moves().len() < 30 {
                    let cell = choose(&mut strategy, &game);
                    let can_win = |player| game.free_cells().iter().any(|&cell| game.would_win(cell, player));
                    if let Some(soonest) = game.turn_order().find(|&player| level >= 2 && can_win(player)) {
                        assert!(game.would_win(cell, soonest), "level {level} played {cell} in {game:?}");
                    }
                    game.play(cell).unwrap();
                }
                game
            });
            prop_assert_eq!(&games[0], &games[1]);
        }
    }
}

#[test]
fn no_strategy_moves_in_a_finished_game() {
    let over = game("3", 3, "3,1 1,1 3,2 2,2 3,3");
    assert!(all().iter_mut().all(|strategy| strategy.choose(&over, &Budget::default()).is_err()));
}

#[test]
fn winning_beats_blocking_from_heuristic_up() {
    let game = game("9", 5, "1,1 5,1 1,2 5,2 1,3 5,3 9,9 5,4 1,4");
    for strategy in all().into_iter().skip(2) {
        assert_eq!(choices(strategy, &game, 3), cells("5,5"));
    }
}

#[test]
fn random_stays_within_two_steps_of_a_mark_or_of_the_start() {
    let near = Area::around(cell("2,2"), 3).cells().chain(Area::around(cell("50,50"), 2).cells());
    let expected = near.filter(|&free| free != cell("50,50")).collect();
    assert_eq!(choices(RandomStrategy::default(), &game("infinite", 5, "50,50"), 2000), expected);
}

#[test]
fn nearby_takes_the_nearest_ring_with_an_empty_cell() {
    let nearby = |moves| choices(NearbyStrategy::default(), &game("4", 4, moves), 200);
    assert_eq!(nearby("1,1"), cells("1,2 2,1 2,2"));
    assert_eq!(nearby("1,2 2,1 2,2 1,1"), cells("1,3 2,3 3,3 3,2 3,1"));
    assert_eq!(nearby("").len(), 16);
}

#[test]
fn heuristic_takes_a_middle_cell() {
    let opening = |board| choices(HeuristicStrategy::default(), &game(board, 3, ""), 50);
    assert_eq!(["3", "4x5", "infinite"].map(opening), ["2,2", "2,3 3,3", "2,2"].map(cells));
}

#[test]
fn the_next_players_win_is_blocked_first() {
    let three = Game::with_players(rules("7", 3), 3).unwrap();
    let game = played(three, "7,1 1,1 4,1 7,7 1,2 4,2");
    for strategy in all().into_iter().skip(2) {
        assert_eq!(choices(strategy, &game, 5), cells("1,3"));
    }
}

#[test]
fn chain_makes_a_fork_and_spoils_one() {
    let chain = |moves| choices(ChainStrategy::default(), &game("15", 5, moves), 10);
    assert!(chain("8,7 1,1 8,8 1,15 8,9 15,1").is_subset(&cells("8,6 8,10")));
    assert_eq!(chain("8,6 1,1 8,7 1,15 8,9"), cells("8,8"));
}

#[test]
fn chain_answers_the_centre_in_a_corner() {
    assert_eq!(
        choices(ChainStrategy::default(), &game("3", 3, "2,2"), 40),
        cells("1,1 1,3 3,1 3,3")
    );
}

#[test]
fn chain_beats_heuristic_at_five_in_a_row() {
    let wins = (0..40).filter(|&seed| {
        let mut seats = [
            Seat::ai("chain", ChainStrategy::default()),
            Seat::ai("heuristic", HeuristicStrategy::default()),
        ];
        seats.rotate_left(seed as usize % 2);
        let [first, second] = seats;
        let builder =
            SessionBuilder::new(rules("15", 5)).add_player("X", first).add_player("O", second);
        crate::run(builder.with_seed(seed), &[]).0.game().winner()
            == Some(PlayerId::new(seed as u8 % 2))
    });
    assert!(wins.count() >= 36);
}

//! What `random`, `nearby`, `heuristic` and `chain` each play.

use noughts::adapters::*;
use noughts::*;

use super::{cells, choices, choose, four_in_a_row};
use crate::{cell, game, played, rules};

#[test]
fn random_stays_within_two_steps_of_a_mark_or_of_the_start() {
    let near = Area::around(cell("2,2"), 3).cells().chain(Area::around(cell("50,50"), 2).cells());
    let expected = near.filter(|&free| free != cell("50,50")).collect();
    assert_eq!(choices(RandomStrategy::default(), &game("infinite", 5, "50,50"), 2000), expected);
}

#[test]
fn random_takes_each_open_column_as_often() {
    let game = played(Game::new(four_in_a_row()), "6,1 5,1 4,1 3,1 2,1 1,1 6,2 5,2 4,2 3,2 2,2");
    let (mut random, mut counts) = (RandomStrategy::default(), [0; 7]);
    (0..6000).for_each(|_| counts[choose(&mut random, &game).col as usize - 1] += 1);
    assert!(counts[0] == 0 && counts[1..].iter().all(|n| (900..1100).contains(n)), "{counts:?}");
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
fn heuristic_and_chain_open_in_the_middle_column() {
    let empty = Game::new(four_in_a_row());
    assert_eq!(choices(HeuristicStrategy::default(), &empty, 10), cells("6,4"));
    assert_eq!(choices(ChainStrategy::default(), &empty, 10), cells("6,4"));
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

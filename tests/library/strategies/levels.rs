//! The nine levels: what they overlook, and that each beats those below it.

use std::collections::BTreeSet;
use std::time::Duration;

use noughts::adapters::{ExpertStrategy, LevelStrategy, RandomStrategy};
use noughts::{Budget, Cell, Game, MoveStrategy, PlayerId, Rules};

use super::child::{Child, Habit};
use super::{cells, choices, choose, four_in_a_row, level, renju};
use crate::{game, rules};

/// A game of at most 60 moves, in which the strategies take turns.
fn duel(rules: Rules, mut seats: [&mut dyn MoveStrategy; 2], seed: u64) -> Game {
    let mut game = Game::new(rules);
    seats.iter_mut().zip(2 * seed..).for_each(|(seat, seed)| seat.new_game(seed));
    while !game.is_over() && game.moves().len() < 60 {
        game.play(choose(seats[game.to_move().index()], &game)).unwrap();
    }
    game
}

/// How many of the games each strategy wins, when they take turns to start.
fn wins(rules: Rules, mut a: impl MoveStrategy, mut b: impl MoveStrategy, games: u64) -> [u64; 2] {
    let mut wins = [0; 2];
    for seed in 0..games {
        let (mut seats, swap) = ([&mut a as &mut dyn MoveStrategy, &mut b], seed as usize % 2);
        seats.rotate_left(swap);
        if let Some(winner) = duel(rules, seats, seed).winner() {
            wins[winner.index() ^ swap] += 1;
        }
    }
    wins
}

/// In how many of 100 tries the level plays none of these cells.
fn misses(number: u8, game: &Game, needed: &str) -> usize {
    let (mut strategy, needed) = (level(number), cells(needed));
    (0..100).filter(|_| !needed.contains(&choose(&mut strategy, game))).count()
}

#[test]
fn the_levels_are_1_to_9() {
    assert!((0..=u8::MAX).filter(|&number| LevelStrategy::new(number).is_some()).eq(1..=9));
}

#[test]
fn a_budget_changes_nothing() {
    let game = game("15", 5, "8,8 7,7 8,7 8,9 9,7 7,9");
    let budgets =
        [Budget::default().with_time(Duration::ZERO), Budget::default().with_nodes(1 << 40)];
    for number in 1..=9 {
        let [hurried, ample] = budgets.each_ref().map(|budget| level(number).choose(&game, budget));
        assert_eq!(hurried, ample, "level {number}");
    }
}

#[test]
fn games_vary_with_the_seed() {
    for rules in [rules("15", 5), four_in_a_row()] {
        for number in [1, 5, 9] {
            let opening = |seed| {
                let (mut strategy, mut game) = (level(number), Game::new(rules));
                strategy.new_game(seed);
                (0..8).for_each(|_| game.play(choose(&mut strategy, &game)).unwrap());
                game.moves().to_vec()
            };
            let openings: BTreeSet<_> = (0..8).map(opening).collect();
            assert!(openings.len() >= 4, "level {number}: {openings:?}");
        }
    }
}

#[test]
fn even_the_lowest_levels_play_near_the_action() {
    for seed in 0..10 {
        let game = duel(rules("30", 5), [&mut level(1), &mut level(2)], seed);
        for (turn, &cell) in game.moves().iter().enumerate().skip(1) {
            let is_near = |earlier: &Cell| earlier.distance(cell) <= 2;
            assert!(game.moves()[..turn].iter().any(is_near), "{cell} in {game:?}");
        }
    }
}

#[test]
fn a_diagonal_and_a_gap_are_overlooked_more_often_than_a_plain_row() {
    let row = misses(1, &game("15", 5, "8,5 8,4 8,6 9,5 8,7 3,12 8,8"), "8,9");
    let diagonal = misses(1, &game("15", 5, "5,5 4,4 6,6 6,5 7,7 3,12 8,8"), "9,9");
    let gap = misses(1, &game("15", 5, "8,5 8,4 8,6 9,5 8,9 3,12 8,8"), "8,7");
    assert!(0 < row && row < diagonal && row < gap, "{row}, {diagonal}, {gap}");
}

#[test]
fn an_open_three_and_a_fork_are_overlooked_less_often_as_the_levels_rise() {
    let three = game("15", 5, "6,6 6,7 7,7 5,8 8,8");
    let fork = game("3", 3, "1,2 3,2 2,1 2,3");
    for (game, needed) in [(three, "5,5 9,9"), (fork, "1,1")] {
        let [low, middle, high] = [1, 5, 8].map(|number| misses(number, &game, needed));
        assert!(low > middle && middle >= high && high < 20, "{low}, {middle}, {high}");
    }
}

#[test]
fn a_high_level_sets_the_trap_whose_block_is_forbidden() {
    // After White's 7,7, Black would have to make two threes at 8,8.
    let game = renju("8,6 4,4 8,7 5,5 6,8 6,6 7,8 1,15 3,3");
    assert_eq!(game.to_move(), PlayerId::SECOND);
    assert_eq!(choices(level(9), &game, 3), cells("7,7"));
}

#[test]
fn a_small_child_beats_level_1_at_connect_four_more_often_than_not() {
    let results = [
        (0.9, 0.5, Habit::Middle),
        (0.8, 0.3, Habit::Stacks),
        (0.7, 0.3, Habit::Anywhere),
        (0.5, 0.1, Habit::Anywhere),
    ]
    .map(|(takes, blocks, habit)| {
        wins(four_in_a_row(), Child::new(takes, blocks, habit), level(1), 400)[0]
    });
    assert!(results.iter().all(|won| (201..380).contains(won)), "{results:?} of 400");
}

#[test]
fn the_lowest_steps_at_connect_four_are_clear_but_not_steep() {
    for low in [1, 2] {
        let [won, lost] = wins(four_in_a_row(), level(low + 1), level(low), 400);
        let percent = (400 + won - lost) / 8;
        assert!((60..=92).contains(&percent), "{percent}% against level {low}");
    }
}

#[test]
fn higher_levels_beat_lower_ones() {
    for (rules, lowest) in [(rules("15", 5), 1), (four_in_a_row(), 2)] {
        let [won, lost] = wins(rules, level(lowest), RandomStrategy::default(), 20);
        assert!(won >= 16, "level {lowest}: {won} to {lost}");
        for (high, low) in [(3, 1), (5, 3), (7, 5)] {
            let [won, lost] = wins(rules, level(high), level(low), 24);
            assert!(won > 2 * lost, "{high} against {low}: {won} to {lost}");
        }
    }
}

#[test]
fn at_tic_tac_toe_easy_loses_often_and_hard_seldom() {
    let losses = |number| wins(Rules::default(), level(number), ExpertStrategy::default(), 200)[1];
    let [easy, medium, hard] = [2, 5, 8].map(losses);
    assert!(easy >= 80 && medium < easy && (2..=30).contains(&hard), "{easy}, {medium}, {hard}");
}

//! The built-in strategies under Swap2 and under a game clock.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use noughts::ColourChoice::{Black, More, White};
use noughts::adapters::*;
use noughts::*;

use super::{four_in_a_row, level};
use crate::{game, played, rules};

const FIRST_CHOICE: OpeningStep =
    OpeningStep::Choose { choices: &[Black, White, More], held: White };
const LAST_CHOICE: OpeningStep = OpeningStep::Choose { choices: &[Black, White], held: Black };

fn nodes(nodes: u64) -> Budget {
    Budget::default().with_nodes(nodes)
}

fn ai(name: &str) -> Box<dyn MoveStrategy> {
    match name {
        "random" => Box::new(RandomStrategy::default()),
        "nearby" => Box::new(NearbyStrategy::default()),
        "heuristic" => Box::new(HeuristicStrategy::default()),
        "chain" => Box::new(ChainStrategy::default()),
        "expert" => Box::new(ExpertStrategy::default()),
        number => Box::new(level(number.parse().unwrap())),
    }
}

/// Has `strategy` place `count` stones of an opening.
fn place(strategy: &mut dyn MoveStrategy, game: &mut Game, count: usize, budget: &Budget) {
    for left in (1..=count).rev() {
        match strategy.play_opening(game, OpeningStep::Place { left }, budget).unwrap() {
            Action::Move(decision) => game.play(decision.cell()).unwrap(),
            other => panic!("{other:?} is no stone"),
        }
    }
}

fn is_even(game: &Game) -> bool {
    let best = Analysis::new().best_move(game, &nodes(2000)).unwrap();
    matches!(best.outlook(), Some(Outlook::Estimate(30..=70)))
}

#[test]
fn every_ai_opens_chooses_and_answers_on_any_board_and_budget() {
    let renju = rules("12", 5).with_renju().unwrap();
    for name in ["random", "nearby", "heuristic", "chain", "1", "5", "expert"] {
        for (rules, budget) in [(renju, 200), (rules("1x6", 5), 200), (rules("15", 5), 0)] {
            let (mut ai, mut game) = (ai(name), Game::new(rules));
            for (count, step) in [(3, FIRST_CHOICE), (2, LAST_CHOICE)] {
                place(&mut ai, &mut game, count, &nodes(budget));
                let Ok(Action::Choice(choice)) = ai.play_opening(&game, step, &nodes(budget))
                else {
                    panic!("{name} made no choice in {game:?}");
                };
                assert!(choice != More || step == FIRST_CHOICE, "{name}");
            }
        }
    }
}

#[test]
fn every_ai_that_judges_takes_the_far_better_colour() {
    for name in ["heuristic", "chain", "1", "5", "expert"] {
        for (moves, step, better) in [
            ("8,8 1,1 8,9", FIRST_CHOICE, Black),
            ("1,1 8,8 15,15", FIRST_CHOICE, White),
            ("8,8 1,1 8,9 15,15 9,8", LAST_CHOICE, Black),
            ("1,1 8,8 15,15 8,9 1,15", LAST_CHOICE, White),
        ] {
            let mut ai = ai(name);
            let action = ai.play_opening(&game("15", 5, moves), step, &nodes(1000));
            assert_eq!(action, Ok(better.into()), "{name} after {moves}");
        }
    }
}

#[test]
fn experts_openings_are_even_differ_by_seed_and_repeat() {
    let opening = |seed| {
        let (mut expert, mut game) = (ExpertStrategy::default(), game("15", 5, ""));
        expert.new_game(seed);
        place(&mut expert, &mut game, 3, &nodes(12_000));
        game
    };
    let openings = [1, 2, 3].map(opening);
    assert!(openings.iter().all(is_even), "{openings:?}");
    assert_eq!(openings.iter().map(Game::moves).collect::<BTreeSet<_>>().len(), 3);
    assert_eq!(opening(1), openings[0]);
}

#[test]
fn expert_answers_an_even_opening_with_two_stones_that_keep_it_even() {
    let (mut expert, budget) = (ExpertStrategy::default(), nodes(12_000));
    let mut answered = (0..8).find_map(|seed| {
        let mut game = game("15", 5, "");
        expert.new_game(seed);
        place(&mut expert, &mut game, 3, &budget);
        (expert.play_opening(&game, FIRST_CHOICE, &budget) == Ok(More.into())).then_some(game)
    });
    let game = answered.as_mut().expect("two more stones, for some seed");
    // The stones were found together with the choice.
    place(&mut expert, game, 2, &nodes(0));
    assert!(is_even(game), "{game:?}");
}

#[test]
fn expert_completes_an_opening_that_has_left_its_plan() {
    let (mut expert, mut planned) = (ExpertStrategy::default(), game("15", 5, ""));
    place(&mut expert, &mut planned, 3, &nodes(500));
    let first = if planned.moves()[0].row < 8 { "13,8" } else { "3,8" };
    let mut game = game("15", 5, first);
    place(&mut expert, &mut game, 2, &nodes(500));
    assert!(game.moves().iter().all(|cell| cell.distance(game.moves()[0]) <= 4), "{game:?}");
}

#[test]
fn under_a_game_clock_every_search_keeps_well_within_the_time_left() {
    /// Each reading of this clock takes a millisecond.
    static MILLIS: AtomicU64 = AtomicU64::new(0);
    let clock = || Duration::from_millis(MILLIS.fetch_add(1, Relaxed));
    let under_clock = |budget: Budget| {
        budget.with_clock(clock).with_time_left(Duration::from_secs(1), Duration::ZERO)
    };
    let time_of = |turn: &mut dyn FnMut()| {
        let started = MILLIS.load(Relaxed);
        turn();
        MILLIS.load(Relaxed) - started
    };
    let positions = [
        game("15", 5, "8,8 8,9 10,10"),
        played(Game::new(rules("8x9", 4).with_gravity().unwrap()), "8,5"),
    ];
    for game in &positions {
        for mut strategy in ["expert", "9"].map(ai) {
            for budget in [Budget::default(), nodes(u64::MAX)].map(under_clock) {
                let taken = time_of(&mut || assert!(strategy.choose(game, &budget).is_ok()));
                assert!((10..250).contains(&taken), "{taken} ms in {game:?}");
            }
        }
    }

    let budget = under_clock(Budget::default());
    let mut expert = ExpertStrategy::default();
    assert!(time_of(&mut || place(&mut expert, &mut game("15", 5, ""), 3, &budget)) < 250);

    let forced = played(Game::new(four_in_a_row()), "6,1 6,2 5,1 5,2 4,1");
    let budget = budget.with_time_left(Duration::from_secs(600), Duration::ZERO);
    let mut block = || assert_eq!(expert.choose(&forced, &budget).unwrap().cell(), Cell::new(3, 1));
    assert!(time_of(&mut block) < 100);
}

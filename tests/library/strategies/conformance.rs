//! What every strategy must do, under every variant of the rules.

use noughts::adapters::*;
use noughts::*;
use proptest::prelude::*;

use super::{cells, choices, choose, four_in_a_row, level, renju};
use crate::{any_game, cell, game, played, rules, seeded};

/// A strategy under test. A tactical one promises to take a win, to block one, and not to let the
/// opponent win on top of its move.
struct Candidate {
    name: String,
    strategy: Box<dyn MoveStrategy>,
    is_tactical: bool,
}

fn all() -> Vec<Candidate> {
    fn candidate(
        name: impl ToString,
        strategy: impl MoveStrategy + 'static,
        is_tactical: bool,
    ) -> Candidate {
        Candidate { name: name.to_string(), strategy: Box::new(strategy), is_tactical }
    }
    let mut all = vec![
        candidate("random", RandomStrategy::default(), false),
        candidate("nearby", NearbyStrategy::default(), false),
        candidate("heuristic", HeuristicStrategy::default(), true),
        candidate("chain", ChainStrategy::default(), true),
        candidate("expert", ExpertStrategy::default(), true),
    ];
    all.extend((1..=9).map(|n| candidate(n, level(n), n >= 5)));
    all
}

fn tactical() -> impl Iterator<Item = Candidate> {
    all().into_iter().filter(|candidate| candidate.is_tactical)
}

fn variants() -> Vec<Game> {
    let among = |rules, players| Game::with_players(rules, players).unwrap();
    let set_up = |rules, crosses: &str, noughts: &str| {
        let marks = |list, player| cells(list).into_iter().map(move |cell| (cell, player));
        let marks = marks(crosses, PlayerId::FIRST).chain(marks(noughts, PlayerId::SECOND));
        Game::new(rules).with_setup(marks).unwrap()
    };
    let small_renju = rules("7", 5).with_renju().unwrap();
    vec![
        among(Rules::default(), 2),
        among(rules("15", 5), 2),
        among(rules("6", 3).with_exact(true), 2),
        among(rules("infinite", 4), 2),
        among(rules("30", 4), 3),
        among(rules("infinite", 3), 5),
        among(four_in_a_row(), 2),
        among(rules("4x5", 3).with_exact(true).with_gravity().unwrap(), 2),
        among(rules("5x6", 3).with_gravity().unwrap(), 3),
        among(rules("12x12", 4).with_gravity().unwrap(), 2),
        among(small_renju, 2),
        set_up(rules("infinite", 5), "900,1 900,2 -1000000,1000000", "5,5"),
        set_up(four_in_a_row(), "6,2 6,3 5,3", "6,4"),
        set_up(small_renju, "4,2 4,3 2,4 3,4 5,5", "1,1"),
    ]
}

/// Has the strategy play every side for a while, and checks each move.
fn play_out(candidate: &mut Candidate, start: &Game, seed: u64, moves: usize) -> Game {
    let mut game = start.clone();
    candidate.strategy.new_game(seed);
    while !game.is_over() && game.moves().len() < moves {
        let cell = choose(&mut candidate.strategy, &game);
        let fault = format!("{} played {cell} in {game:?}", candidate.name);
        assert!(game.check(cell).is_ok(), "{fault}");
        assert!(!candidate.is_tactical || wins_or_blocks(&game, cell), "{fault}");
        game.play(cell).unwrap();
    }
    game
}

/// Whether the move wins, or else blocks the soonest win, wherever a legal move can.
fn wins_or_blocks(game: &Game, cell: Cell) -> bool {
    let can_win = |&player: &PlayerId| game.legal_moves().any(|cell| game.would_win(cell, player));
    game.turn_order().find(can_win).is_none_or(|soonest| game.would_win(cell, soonest))
}

#[test]
fn every_strategy_plays_every_variant_and_repeats_by_seed() {
    // One instance meets them all, as it does when a session changes the rules.
    for mut candidate in all() {
        for (start, seed) in variants().iter().zip(1..) {
            let game = play_out(&mut candidate, start, seed, 24);
            let again = play_out(&mut candidate, start, seed, 6);
            assert!(game.moves().starts_with(again.moves()), "{} in {game:?}", candidate.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_strategy_plays_any_board(start in any_game(), gravity: bool, seed: u64) {
        let rules = start.rules().with_gravity().ok().filter(|_| gravity).unwrap_or(start.rules());
        let start = Game::with_players(rules, start.player_count()).unwrap();
        for mut candidate in all() {
            play_out(&mut candidate, &start, seed, 20);
        }
    }
}

#[test]
fn no_strategy_moves_in_a_finished_game() {
    let over = game("3", 3, "3,1 1,1 3,2 2,2 3,3");
    for mut candidate in all() {
        assert!(
            candidate.strategy.choose(&over, &Budget::default()).is_err(),
            "{}",
            candidate.name
        );
    }
}

#[test]
fn a_strategy_that_is_asked_to_stop_still_has_a_legal_move() {
    let budget = Budget::default();
    budget.stop_flag().raise();
    for mut candidate in all() {
        for game in variants() {
            let cell = candidate.strategy.choose(&game, &budget).unwrap().cell();
            assert!(game.check(cell).is_ok(), "{} played {cell} in {game:?}", candidate.name);
        }
    }
}

#[test]
fn moves_that_are_undone_or_replaced_are_forgotten() {
    for mut candidate in tactical() {
        let mut game = game("infinite", 5, "1,1 1,0 1,2 9,9 1,3 20,20 1,4");
        assert_eq!(choose(&mut candidate.strategy, &game), cell("1,5"), "{}", candidate.name);
        game.undo();
        game.play(cell("1,5")).unwrap();
        assert_eq!(choose(&mut candidate.strategy, &game), cell("1,4"), "{}", candidate.name);
    }
}

fn assert_all_play(game: &Game, expected: &str) {
    for Candidate { name, strategy, .. } in tactical() {
        assert_eq!(choices(strategy, game, 4), cells(expected), "{name}");
    }
}

fn assert_none_plays(game: &Game, wrong: &str) {
    for Candidate { name, strategy, .. } in tactical() {
        assert!(!choices(strategy, game, 8).contains(&cell(wrong)), "{name}");
    }
}

#[test]
fn winning_beats_blocking() {
    assert_all_play(&game("9", 5, "1,1 5,1 1,2 5,2 1,3 5,3 9,9 5,4 1,4"), "5,5");
}

#[test]
fn the_next_players_win_is_blocked_first() {
    let three = Game::with_players(rules("7", 3), 3).unwrap();
    assert_all_play(&played(three, "7,1 1,1 4,1 7,7 1,2 4,2"), "1,3");
}

#[test]
fn a_win_far_from_the_latest_moves_is_taken() {
    let line = (1..5).map(|col| (Cell::new(1, col), PlayerId::FIRST));
    let others = (0..2000).map(|n| (Cell::new(100 + 7 * n, 1), PlayerId::SECOND));
    let marks = line.chain([(cell("1,0"), PlayerId::SECOND)]).chain(others);
    assert_all_play(&Game::new(rules("infinite", 5)).with_setup(marks).unwrap(), "1,5");
}

#[test]
fn under_gravity_nobody_plays_under_the_others_winning_cell() {
    // The second player has 5,1 5,2 5,3, and the middle column is empty.
    let moves = "6,1 5,1 6,2 6,3 6,7 5,2 4,1 5,3";
    assert_none_plays(&played(Game::new(four_in_a_row()), moves), "6,4");
}

#[test]
fn under_renju_white_does_not_block_what_black_may_not_play() {
    // Black's 8,6 would make six.
    assert_none_plays(&renju("8,3 8,2 8,4 8,9 8,5 3,12 8,7 3,13 8,8"), "8,6");
}

#[test]
fn under_renju_black_does_not_foul_even_to_block() {
    // White wins at 8,8, where Black would make two threes.
    let game = renju("8,6 4,4 8,7 5,5 6,8 6,6 7,8 1,15 3,3 7,7");
    assert!(game.would_win(cell("8,8"), PlayerId::SECOND));
    for Candidate { name, strategy, .. } in all() {
        assert!(choices(strategy, &game, 8).iter().all(|&cell| game.check(cell).is_ok()), "{name}");
    }
}

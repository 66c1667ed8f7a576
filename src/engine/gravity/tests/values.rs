//! Values, distances and moves.

use std::collections::HashSet;
use std::mem::discriminant;

use super::super::{Gravity, lookahead, moves_except};
use super::negamax::{Negamax, bears_out};
use super::{MEMORY, ample, nodes, played, rules, samples};
use crate::domain::{Decision, Distance, Game, Outlook};

fn solved(game: &Game) -> Option<Outlook> {
    Gravity::seeded(0).prove(game, &mut ample(), MEMORY)?.outlook()
}

#[test]
fn the_solver_agrees_with_negamax_on_every_move_of_seeded_positions() {
    let (mut gravity, mut kinds, mut long) = (Gravity::seeded(1), HashSet::new(), 0);
    for game in samples(1, 4) {
        let mut negamax = Negamax::new(&game);
        let value = negamax.best_of(game.legal_moves());
        let proof = gravity.prove(&game, &mut ample(), MEMORY).unwrap();
        assert_eq!(proof.outlook(), Some(value), "{game:?}");
        assert_eq!(negamax.best_of([proof.cell()]), value, "{proof:?} in {game:?}");

        let mut taken = Vec::new();
        while let Some(next) = gravity.choose(&game, &taken, &mut ample(), MEMORY) {
            let value = negamax.best_of(moves_except(&game, &taken));
            assert_eq!(next.outlook(), Some(value), "without {taken:?} in {game:?}");
            assert_eq!(negamax.best_of([next.cell()]), value, "{next:?} in {game:?}");
            taken.push(next.cell());
        }
        assert_eq!(taken.len(), game.legal_moves().count());
        kinds.insert(discriminant(&value));
        long += usize::from(matches!(value, Outlook::Win(Distance::Exactly(7..))));
    }
    assert!(kinds.len() == 3 && long > 3, "the samples are too easy");
}

#[test]
fn a_short_budget_proves_less_and_never_misleads() {
    let mut bounded = [0, 0];
    for game in samples(2, 2) {
        let mut negamax = Negamax::new(&game);
        let moves = moves_except(&game, &[]);
        for limit in [0, 3, 10, 30, 300] {
            let solved = Gravity::seeded(0).prove(&game, &mut nodes(limit), MEMORY);
            let seen = lookahead::choose(&game, &moves, &mut nodes(limit)).map(Decision::from);
            for (decision, bounded) in [solved, seen].into_iter().zip(&mut bounded) {
                let Some((cell, claim)) = decision.and_then(|d| Some((d.cell(), d.outlook()?)))
                else {
                    continue;
                };
                assert!(bears_out(negamax.best_of(moves.clone()), claim), "{claim:?} in {game:?}");
                assert!(bears_out(negamax.best_of([cell]), claim), "{cell} in {game:?}");
                *bounded += usize::from(matches!(claim, Outlook::Win(Distance::AtMost(_))));
            }
        }
    }
    assert!(bounded[0] > 0 && bounded[1] > 0, "no distance was left open");
}

/// As John Tromp published them.
#[test]
fn small_empty_boards_have_their_known_values() {
    for board in ["4x4", "4x5", "5x5", "4x7"] {
        assert_eq!(solved(&Game::new(rules(board, 4))), Some(Outlook::Draw), "{board}");
    }
    assert_eq!(solved(&Game::new(rules("4x6", 4))), Some(Outlook::Loss(Distance::Exactly(24))));
}

/// From Pascal Pons's test set `Test_L3_R1`.
#[test]
fn published_connect_four_positions_have_their_values() {
    for (columns, outlook) in [
        ("513564224215534471475512263171", Outlook::Win(Distance::Exactly(7))),
        ("575774725711621514245113443634526", Outlook::Draw),
        ("524653332256623414472524557673341711", Outlook::Loss(Distance::Exactly(6))),
        ("36567362271455275762755373223", Outlook::Win(Distance::Exactly(11))),
    ] {
        let columns: Vec<i32> = columns.bytes().map(|digit| i32::from(digit - b'0')).collect();
        assert_eq!(solved(&played(rules("6x7", 4), &columns)), Some(outlook));
    }
}

#[test]
fn a_quick_win_is_found_on_a_board_far_too_large_to_solve() {
    let game = played(rules("8x16", 4), &[8, 8, 9, 9]);
    assert_eq!(solved(&game), Some(Outlook::Win(Distance::Exactly(3))));
    for board in ["1x100", "2x64"] {
        assert_eq!(solved(&Game::new(rules(board, 2))), Some(Outlook::Win(Distance::Exactly(3))));
    }
}

#[test]
fn tall_boards_are_drawn() {
    for (board, win) in [("64x2", 3), ("100x1", 2), ("64x2", 64)] {
        assert_eq!(solved(&Game::new(rules(board, win))), Some(Outlook::Draw), "{board}");
    }
}

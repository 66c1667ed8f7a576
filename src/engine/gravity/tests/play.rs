//! The moves that are chosen.

use std::collections::BTreeSet;

use super::super::Gravity;
use super::{MEMORY, nodes, played, rules};
use crate::domain::{Distance, Game, Outlook};

/// The columns that some seed chooses.
fn choices(game: &Game, limit: u64) -> Vec<i32> {
    let choose = |seed| Gravity::seeded(seed).choose(game, &[], &mut nodes(limit), MEMORY);
    let columns: BTreeSet<i32> = (0..12).map(|seed| choose(seed).unwrap().cell().col).collect();
    columns.into_iter().collect()
}

#[test]
fn on_any_board_and_budget_it_wins_blocks_and_keeps_from_under_a_threat() {
    for board in ["6x7", "8x16", "12", "30x40"] {
        let after = |columns| played(rules(board, 4), columns);
        for limit in [0, 200] {
            assert_eq!(choices(&after(&[1, 2, 1, 2, 1, 2]), limit), [1]);
            assert_eq!(choices(&after(&[1, 2, 1, 2, 1]), limit), [1]);
            // The second player has the second row of columns 1 to 3.
            assert!(!choices(&after(&[1, 1, 2, 2, 7, 3, 7, 3]), limit).contains(&4));
            let although_lost = choices(&after(&[3, 3, 4, 4, 5]), limit);
            assert!(although_lost.iter().all(|col| [2, 6].contains(col)));
        }
    }
}

#[test]
fn the_lookahead_proves_a_fork_on_a_large_board() {
    let game = played(rules("20", 4), &[10, 10, 11, 11]);
    let proof = Gravity::seeded(0).prove(&game, &mut nodes(2_000), MEMORY).unwrap();
    assert_eq!(proof.outlook(), Some(Outlook::Win(Distance::Exactly(3))));
    assert!([9, 12].contains(&proof.cell().col));
}

#[test]
fn a_line_that_is_too_long_is_no_win_under_exact_rules() {
    for board in ["6x7", "12"] {
        let columns = [1, 1, 2, 2, 4, 4, 5, 5];
        let wins_now = |exact| {
            let game = played(rules(board, 4).with_exact(exact), &columns);
            Gravity::seeded(0).prove(&game, &mut nodes(0), MEMORY).map(|proof| proof.cell().col)
        };
        assert_eq!([wins_now(false), wins_now(true)], [Some(3), None]);
    }
}

#[test]
fn the_seed_picks_among_equal_moves() {
    assert_eq!(choices(&played(rules("6x7", 4), &[3, 3, 4, 4]), 10_000), [2, 5]);
    let openings = choices(&Game::new(rules("12", 4)), 0);
    assert!(openings.len() > 2 && openings.iter().all(|col| (4..=9).contains(col)));
}

#[test]
fn it_opens_connect_four_in_the_middle() {
    assert_eq!(choices(&Game::new(rules("6x7", 4)), 1_000), [4]);
}

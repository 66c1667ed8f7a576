//! The moves that it chooses.

use super::*;

const RULES: [(&str, usize); 12] = [
    ("1x2", 2),
    ("9x1", 3),
    ("3", 3),
    ("3x9", 4),
    ("8", 5),
    ("9", 6),
    ("11", 8),
    ("2x100", 100),
    ("infinite", 2),
    ("infinite", 3),
    ("infinite", 5),
    ("infinite", 7),
];

#[test]
fn takes_a_win_and_blocks_a_loss_under_any_rules_and_budget() {
    let (mut wins, mut blocks) = (0, 0);
    for (size, length) in RULES {
        for seed in 0..24 {
            let rng = &mut rng(seed);
            let game =
                random_game(rules(size, length, seed % 2 == 0), rng.random_range(0..99), rng);
            let found = find(&game, seed % 3 * 40);
            let own = winning_cells(&game, game.to_move());
            let other = winning_cells(&game, waiter(&game));
            assert_eq!(found.score == Score::Win { plies: 1 }, !own.is_empty(), "{game:?}");
            if !own.is_empty() {
                wins += 1;
                assert!(own.contains(&found.cell), "{game:?}");
            } else if !other.is_empty() {
                blocks += 1;
                assert!(other.contains(&found.cell), "{game:?}");
                assert!(other.len() == 1 || found.score == Score::Loss { plies: 2 }, "{game:?}");
            }
        }
    }
    assert!(wins > 20 && blocks > 10, "{wins} wins, {blocks} blocks");
}

#[test]
fn a_forced_block_gets_a_score_on_a_small_part_of_the_budget() {
    let own = [(1, 1), (8, 7), (8, 8), (8, 9)];
    let game = set_up(rules("15", 5, false), &own, &[(1, 2), (1, 3), (1, 4), (1, 5)]);
    let mut limits = limits(16_000);
    let found = Search::default().run(&game, &mut limits, MEMORY);
    assert_eq!(found.cell, Cell::new(1, 6));
    assert!(matches!(found.score, Score::Win { .. } | Score::Estimate(0.7..)), "{found:?}");
    assert!(limits.nodes() <= 1000);
}

#[test]
fn sees_an_open_three_in_any_cluster() {
    let corners = [(-999_990, -999_990), (999_990, 5), (40, 999_990)];
    for (clusters, (row, col)) in [2, 60, 3000].into_iter().zip(corners) {
        let own: Vec<_> = (0..clusters).map(|n| (n * 300, n * -211)).collect();
        let mut other: Vec<_> = own.iter().map(|&(row, col)| (row + 1, col)).collect();
        other.extend([(row, col), (row + 1, col + 1), (row + 2, col + 2)]);
        let cell = find(&set_up(rules("infinite", 5, false), &own, &other), 2000).cell;
        assert!([Cell::new(row - 1, col - 1), Cell::new(row + 3, col + 3)].contains(&cell));
    }
}

#[test]
fn sees_a_fork_of_two_closed_threes_among_many_single_ones() {
    let (mut own, mut other) = (vec![(-500, -504), (-504, -500)], Vec::new());
    for n in 1..=50 {
        own.push((n * 100, n * 100));
        other.extend((1..=3).map(|step| (n * 100, n * 100 + step)));
    }
    other.extend((1..=3).flat_map(|step| [(-500, -500 - step), (-500 - step, -500)]));
    let cell = find(&set_up(rules("infinite", 5, false), &own, &other), 2000).cell;
    assert!(cell.distance(Cell::new(-500, -500)) <= 1, "{cell}");
}

#[test]
fn the_unbounded_board_ends_at_its_limit() {
    let edge = 1_000_000;
    let four: Vec<_> = (0..4).map(|n| (edge, edge - n)).collect();
    let found = find(&set_up(rules("infinite", 5, false), &[], &four), 500);
    assert_eq!(found.cell, Cell::new(edge, edge - 4));
    assert!(matches!(found.score, Score::Estimate(_)));
}

#[test]
fn beats_random_play_at_any_win_length() {
    for (size, length) in [("15", 5), ("infinite", 4), ("19", 6), ("30", 9), ("infinite", 30)] {
        let (mut game, rng) = (Game::new(rules(size, length, length == 6)), &mut rng(1));
        while !game.is_over() && game.moves().len() < 600 {
            let random = game.to_move() == PlayerId::FIRST;
            game.play(if random { random_cell(&game, rng) } else { find(&game, 50).cell }).unwrap();
        }
        assert_eq!(game.winner(), Some(PlayerId::SECOND), "{size}, {length}");
    }
}

#[test]
fn plays_the_longest_lines_on_the_largest_boards() {
    let line: Vec<_> = (2..=98).map(|col| (50, col)).collect();
    for size in ["100", "infinite"] {
        let found = find(&set_up(rules(size, 100, true), &[(1, 1)], &line), 20);
        assert_eq!(found.cell.row, 50, "{size}");
    }
}

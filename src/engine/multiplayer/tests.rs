use rand::seq::IteratorRandom;

use super::*;
use crate::domain::{PlayerId, Rules};

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

fn set_up(rules: Rules, marks: &[&[(i32, i32)]]) -> Game {
    let game = Game::with_players(rules, marks.len()).unwrap();
    let owned = |(player, cells): (PlayerId, &&[(i32, i32)])| {
        cells.iter().map(|&cell| (Cell::from(cell), player)).collect::<Vec<_>>()
    };
    let marks: Vec<_> = game.turn_order().zip(marks).flat_map(owned).collect();
    game.with_setup(marks).unwrap()
}

fn best_move(game: &Game, nodes: u64) -> Option<Cell> {
    MultiplayerSearch::default().best_move(game, &Budget::default().with_nodes(nodes))
}

#[test]
fn a_position_offers_legal_moves_and_every_win_as_the_game_goes_on() {
    let variants = [
        (rules("7", 4), 3),
        (rules("7", 3).with_exact(true), 4),
        (rules("20x1", 8), 3),
        (rules("1x9", 2), 3),
        (rules("6x7", 4).with_gravity().unwrap(), 3),
        (rules("6x7", 3).with_exact(true).with_gravity().unwrap(), 8),
    ];
    let (rng, mut seen) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for (rules, players) in variants.into_iter().cycle().take(60) {
        let mut game = Game::with_players(rules, players).unwrap();
        game.play(game.legal_moves().choose(rng).unwrap()).unwrap();
        let mut position = Position::new(&game).unwrap();
        while !game.is_over() {
            let win_turn = |cell| game.turn_order().position(|player| game.would_win(cell, player));
            let mut wins = 0;
            for (index, rating) in position.moves() {
                assert_eq!(game.check(position.cell(index)), Ok(()), "{game:?}");
                assert_eq!(rating.win_turn, win_turn(position.cell(index)), "{game:?}");
                wins += rating.win_turn.iter().count();
            }
            assert_eq!(wins, game.legal_moves().filter_map(win_turn).count(), "{game:?}");
            seen += wins;
            let quiet = position.moves().filter(|(_, rating)| rating.win_turn != Some(0));
            let Some((index, _)) = quiet.choose(rng) else { break };
            game.play(position.cell(index)).unwrap();
            position.play(index);
        }
    }
    assert!(seen > 100, "{seen}");
}

#[test]
fn it_makes_more_threats_than_the_others_can_block() {
    // Only 5,5 makes three threats: both ends of the row, and 3,5 in the column.
    let own = [(5, 3), (5, 4), (2, 5), (4, 5)];
    let game = set_up(rules("9", 4), &[&own, &[(1, 5), (6, 5)], &[(9, 9)]]);
    assert_eq!(best_move(&game, 3_000), Some(Cell::new(5, 5)));
}

#[test]
fn it_prevents_a_win_that_one_block_each_would_not_stop() {
    let next = [(5, 3), (5, 4), (2, 5), (4, 5)];
    let mut game = set_up(rules("9", 4), &[&[(1, 5), (8, 1), (8, 2)], &next, &[(6, 5)]]);
    let (me, cell) = (game.to_move(), best_move(&game, 5_000).unwrap());
    game.play(cell).unwrap();
    for _ in 0..6 {
        game.play(best_move(&game, 2_000).unwrap()).unwrap();
        assert!(game.winner().is_none_or(|winner| winner == me), "{game:?}");
    }
}

#[test]
fn it_blocks_a_win_beyond_the_part_that_it_searches() {
    let far = [(500, 1), (500, 2), (500, 3)];
    let game = set_up(rules("infinite", 4), &[&[(1, 1), (1, 2)], &far, &[(500, 0)]]);
    assert_eq!(best_move(&game, 500), Some(Cell::new(500, 4)));
}

#[test]
fn it_ends_by_itself_once_the_tree_is_exhausted() {
    let game = set_up(rules("3", 3), &[&[(1, 1)], &[(2, 2)], &[(3, 3)]]);
    assert!(game.check(best_move(&game, u64::MAX).unwrap()).is_ok());
}

#[test]
fn it_declines_an_empty_board_nine_players_and_nine_in_a_row() {
    assert_eq!(best_move(&Game::with_players(rules("9", 4), 3).unwrap(), 100), None);
    for (win, players) in [(4, 9), (9, 3)] {
        let mut game = Game::with_players(rules("12", win), players).unwrap();
        game.play(Cell::new(6, 6)).unwrap();
        assert_eq!(best_move(&game, 100), None);
    }
}

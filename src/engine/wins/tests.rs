use std::collections::BTreeSet;

use super::{Bookmark, Wins, winning_cells};
use crate::domain::{Cell, Game, PlayerId, Rules, derive_seed};

fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

#[test]
fn the_scan_and_the_tracker_agree_with_asking_about_every_cell() {
    let variants = [
        (rules("3", 3), 2),
        (rules("1x9", 2), 3),
        (rules("7", 4), 2),
        (rules("7", 3).with_exact(true), 2),
        (rules("6x7", 4).with_gravity().unwrap(), 2),
        (rules("6x7", 3).with_exact(true).with_gravity().unwrap(), 3),
        (rules("8", 5).with_renju().unwrap(), 2),
        (rules("infinite", 3), 4),
    ];
    // One tracker for all, since new rules may come at any time.
    let mut wins = Wins::default();
    let mut rolls = (0..).map(|index| derive_seed(1, index) as usize);
    let mut below = |count: usize| rolls.next().unwrap() % count;
    for (rules, players) in variants {
        let mut game = Game::with_players(rules, players).unwrap();
        let mut seen = 0;
        for _ in 0..150 {
            // Wins are left standing, so that they pile up.
            for _ in 0..below(4) {
                let mover = game.to_move();
                let quiet: Vec<_> =
                    game.legal_moves().filter(|&cell| !game.would_win(cell, mover)).collect();
                if quiet.is_empty() || game.moves().len() > 50 {
                    game.rewind(below(game.moves().len()));
                } else {
                    game.play(quiet[below(quiet.len())]).unwrap();
                }
            }
            let scanned: BTreeSet<_> = winning_cells(&game).collect();
            for player in game.turn_order() {
                let mut expected = game.free_cells().to_vec();
                expected.retain(|&cell| game.would_win(cell, player));
                expected.sort();
                let own = scanned.iter().filter(|win| win.1 == player).map(|win| win.0);
                assert_eq!(own.collect::<Vec<_>>(), expected, "{game:?}");
                assert_eq!(wins.of(&game, player).collect::<Vec<_>>(), expected, "{game:?}");
                seen += expected.len();
            }
        }
        assert!(seen > 10, "{rules:?}");
    }
}

#[test]
fn a_bookmark_gives_only_the_new_marks_of_a_game_that_goes_on() {
    let mut bookmark = Bookmark::default();
    let mut since = |game: &Game| bookmark.advance(game).map(Vec::from_iter);
    let mut game = Game::new(Rules::default());
    game.play(Cell::new(1, 1)).unwrap();
    assert_eq!(since(&game), None);
    assert_eq!(since(&game), Some(vec![]));
    game.play(Cell::new(2, 2)).unwrap();
    assert_eq!(since(&game), Some(vec![(Cell::new(2, 2), PlayerId::SECOND)]));
    game.undo();
    game.play(Cell::new(3, 3)).unwrap();
    assert_eq!(since(&game), None);
    game.undo();
    assert_eq!(since(&game), None);
}

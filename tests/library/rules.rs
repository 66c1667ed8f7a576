use std::collections::{HashMap, HashSet};

use noughts::*;
use proptest::prelude::*;

use crate::{any_game, cell, game, played, rules, seeded};

#[derive(Default)]
struct Census {
    games: HashMap<Option<PlayerId>, u32>,
    /// Each position, and whether it is final.
    positions: HashMap<Vec<Option<PlayerId>>, bool>,
}

fn enumerate(game: &mut Game, census: &mut Census) {
    let position = game.extent().cells().map(|cell| game.owner(cell)).collect();
    census.positions.insert(position, game.is_over());
    if game.is_over() {
        return *census.games.entry(game.winner()).or_default() += 1;
    }
    for cell in game.free_cells().to_vec() {
        game.play(cell).unwrap();
        enumerate(game, census);
        game.undo();
    }
}

#[test]
fn tic_tac_toe_has_the_known_games_and_positions() {
    let mut census = Census::default();
    enumerate(&mut Game::new(Rules::default()), &mut census);
    let games = [Some(PlayerId::FIRST), Some(PlayerId::SECOND), None].map(|w| census.games[&w]);
    assert_eq!(games, [131_184, 77_904, 46_080]);
    assert_eq!(census.positions.len(), 5_478);
    assert_eq!(census.positions.values().filter(|&&over| over).count(), 958);
}

#[test]
fn lines_are_found_where_they_are_and_nowhere_else() {
    let six = "5,1 1,1 5,2 1,3 5,3 1,5 5,5 1,7 5,6 1,9 5,4";
    for (game, won) in [
        (game("3", 3, "1,1 1,2 2,1 1,3 2,3 2,2 3,2 3,3 3,1"), true),
        (game("3", 3, "3,1 1,1 3,2 2,2 3,3"), true),
        (game("4", 3, "1,3 4,1 1,4 4,3 2,1"), false),
        (game("5", 4, "1,1 1,2 2,2 1,3 4,4 2,1 5,5"), false),
        (game("6x7", 4, "3,4 1,1 4,5 1,2 5,6 1,3 6,7"), true),
        (game("9", 5, six), true),
        (played(Game::new(rules("9", 5).with_exact(true)), six), false),
        (game("infinite", 3, "-1,1 9,9 0,0 -1000000,1000000 1,-1"), true),
    ] {
        assert_eq!(
            (game.is_over(), game.winner()),
            (won, won.then_some(PlayerId::FIRST)),
            "{game:?}"
        );
    }
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let far = Cell::new(i32::MIN, i32::MAX);
    for (before, cell, error) in [
        (game("3", 3, "3,1 1,1 3,2 2,2 3,3"), cell("1,2"), MoveError::GameOver),
        (game("3", 3, "1,1"), cell("1,1"), MoveError::Taken(cell("1,1"))),
        (game("2x3", 2, ""), cell("3,2"), MoveError::OffBoard(cell("3,2"))),
        (game("infinite", 5, ""), far, MoveError::OffBoard(far)),
    ] {
        let mut after = before.clone();
        assert_eq!(after.play(cell), Err(error));
        assert!(after == before && !after.would_win(cell, PlayerId::FIRST));
    }
}

#[test]
fn the_defaults_and_the_limits_hold() {
    let usual = |board: &str| Rules::new(board.parse().unwrap()).win_length();
    assert_eq!(["1x9", "3", " 4 X 6", "100", "Infinite"].map(usual), [2, 3, 4, 5, 5]);
    for board in ["", "0", "1", "101", "3x", "3x3x3", "-3", "256x3"] {
        assert!(board.parse::<BoardSize>().is_err(), "{board}");
    }
    assert_eq!(rules("4x6", 6).with_win_length(7), Err(RulesError::WinLength { max: 6 }));
    assert_eq!(rules("infinite", 100).with_win_length(1), Err(RulesError::WinLength { max: 100 }));
    let seats =
        [1, 2, 100, 101].map(|players| Game::with_players(Rules::default(), players).is_ok());
    assert_eq!(seats, [false, true, true, false]);
}

#[test]
fn an_unbounded_game_is_drawn_at_its_move_limit() {
    let mut game = Game::new(rules("infinite", 5));
    (0..100_000).for_each(|n| game.play(Cell::new(0, n)).unwrap());
    assert_eq!((game.ending(), game.winner()), (Some(&Ending::MoveLimit), None));
}

#[test]
fn a_set_up_takes_marks_in_any_numbers() {
    let marks =
        |list: &str| list.split(' ').map(|text| (cell(text), PlayerId::SECOND)).collect::<Vec<_>>();
    let set_up = |list| Game::new(Rules::default()).with_setup(marks(list));
    assert_eq!(set_up("1,3 1,1").unwrap().to_move(), PlayerId::FIRST);
    assert_eq!(set_up("1,3 1,1 1,2 3,3").unwrap().winner(), Some(PlayerId::SECOND));
    assert_eq!(set_up("1,3 1,3"), Err(MoveError::Taken(cell("1,3"))));
}

/// Looks for a line from every mark, knowing nothing of the last move.
fn naive_winner(game: &Game) -> Option<PlayerId> {
    let marks: HashMap<Cell, PlayerId> = game.marks().collect();
    let length = game.rules().win_length() as i32;
    marks.iter().find_map(|(start, player)| {
        let is_line = |(rows, cols): (i32, i32)| {
            let own = |n: i32| marks.get(&start.offset(n * rows, n * cols)) == Some(player);
            (0..length).all(own) && !(game.rules().is_exact() && (own(-1) || own(length)))
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(is_line).then_some(*player)
    })
}

fn naive_free_cells(game: &Game) -> HashSet<Cell> {
    let size = game.rules().size();
    let start = size.starting_area().cells().chain(game.moves().iter().copied());
    let near = start.flat_map(|cell| Area::around(cell, 2).cells());
    near.filter(|cell| size.area().contains(*cell) && !game.moves().contains(cell)).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_index_agrees_with_a_naive_scan_and_undo_restores_it(
        mut game in any_game(),
        cells in prop::collection::vec((-2..8, -2..8), 0..150),
    ) {
        let mut earlier = Vec::new();
        for cell in cells {
            let before = game.clone();
            if game.play(cell.into()).is_ok() {
                prop_assert_eq!(game.winner(), naive_winner(&game));
                prop_assert_eq!(game.winner().is_some(), before.would_win(cell.into(), before.to_move()));
                earlier.push(before);
            }
        }
        let free = naive_free_cells(&game);
        prop_assert_eq!(game.free_cells().len(), free.len());
        prop_assert!(game.free_cells().iter().all(|cell| free.contains(cell)));
        while let Some(before) = earlier.pop() {
            game.undo();
            prop_assert_eq!((&game, game.free_cells(), game.extent()), (&before, before.free_cells(), before.extent()));
        }
    }
}

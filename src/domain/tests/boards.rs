//! Games written as pictures and as lists of moves.

use crate::domain::*;

pub const X: PlayerId = PlayerId::FIRST;
pub const O: PlayerId = PlayerId::SECOND;
pub const THIRD: PlayerId = PlayerId::new(2);

pub fn at(row: i32, col: i32) -> Cell {
    Cell::new(row, col)
}

pub fn rules(board: &str, win: usize) -> Rules {
    Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
}

/// The game after moves written as in `1,1 2,2`.
pub fn played(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        game.play(Notation::RowColumn.parse(text, BoardSize::UNBOUNDED.area()).unwrap()).unwrap();
    }
    game
}

pub fn tic_tac_toe(moves: &str) -> Game {
    played(Game::new(Rules::default()), moves)
}

/// The cells at which a picture has this sign. White space parts its rows.
pub fn signs(picture: &str, sign: char) -> Vec<Cell> {
    let rows = picture.split_whitespace().zip(1..);
    let cells =
        rows.flat_map(|(line, row)| line.chars().zip(1..).map(move |(c, col)| (c, at(row, col))));
    cells.filter(|&(c, _)| c == sign).map(|(_, cell)| cell).collect()
}

/// The picture's `X` and `O` set up on a board of its size, X to move. Other signs are empty cells.
pub fn drawn(picture: &str, rules: impl FnOnce(Rules) -> Result<Rules, RulesError>) -> Game {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let plain = Rules::new(BoardSize::new(rows.len(), rows[0].len()).unwrap());
    let marks = |sign, player| signs(picture, sign).into_iter().map(move |cell| (cell, player));
    Game::new(rules(plain).unwrap()).with_setup(marks('X', X).chain(marks('O', O))).unwrap()
}

pub fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<_> = cells.into_iter().collect();
    cells.sort();
    cells
}

//! Plays a list of moves that is written on one line: `1,1 2,2` or `h8i9j10`. Under gravity a move
//! may also be a column: `4 4 5` or `445`. The list may stand inside a [`Link`].

use crate::adapters::text::quoted;
use crate::domain::{Area, BoardSize, Cell, Game, MoveError, Notation, Rejection, is_blank};

/// Why a list of moves cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}{fault}")]
pub struct MoveListError {
    /// The move's number, counted from 1.
    number: usize,
    fault: MoveFault,
}

/// What is wrong with one move. Each message follows the words `move N`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum MoveFault {
    #[error(" is {0}, but moves are written row,column with spaces between: 1,1 2,2; or h8i9")]
    NotACell(String),
    #[error(" is {0}, but moves are written as columns, 4 4 5, or as row,column: 6,4 5,4")]
    NotAColumn(String),
    #[error(" is {0}, but each move of this list is a letter and a number, as in h8")]
    NotLetters(String),
    #[error(" is {0}, but letters count the rows from the bottom, so they take a bounded board")]
    LettersUnbounded(String),
    #[error(": {0} is off the board ({1})")]
    OffBoard(String, BoardSize),
    #[error(": there is no column {0} on the board ({1})")]
    NoColumn(String, BoardSize),
    #[error(": column {0} is full")]
    ColumnFull(i32),
    #[error(": {0}")]
    Illegal(String),
}

/// Plays a list of moves. A pair of numbers is always a row and then a column, whatever the
/// session's notation is.
///
/// # Errors
/// Names the first move at fault.
pub fn play_list(game: &mut Game, list: &str) -> Result<(), MoveListError> {
    let list = without_link(list);
    if is_letter_list(list) { play_letter_list(game, list) } else { play_number_list(game, list) }
}

fn play_letter_list(game: &mut Game, list: &str) -> Result<(), MoveListError> {
    for (number, word) in (1..).zip(letter_words(list)) {
        let cell = letter_cell(number, word, game.rules().size())?;
        play(game, cell, word).map_err(|fault| MoveListError { number, fault })?;
    }
    Ok(())
}

fn play_number_list(game: &mut Game, list: &str) -> Result<(), MoveListError> {
    // Remove the spaces beside each comma, so that `7 , 9` is one word.
    let list =
        list.split(',').map(|part| part.trim_matches(is_blank)).collect::<Vec<_>>().join(",");
    let words = list.split(|c| is_blank(c) || c == ';').filter(|word| !word.is_empty());
    let rules = game.rules();
    let moves = words.flat_map(|word| match rules.size().sides() {
        Some((_, cols)) if rules.has_gravity() => split_columns(word, cols),
        _ => vec![word],
    });
    for (number, word) in (1..).zip(moves) {
        let error = |fault| MoveListError { number, fault };
        let cell = numbered_cell(word, game).map_err(error)?;
        play(game, cell, &cell.to_string()).map_err(error)?;
    }
    Ok(())
}

fn play(game: &mut Game, cell: Cell, spelling: &str) -> Result<(), MoveFault> {
    game.play(cell).map_err(|error| MoveFault::Illegal(describe_move_error(error, spelling)))
}

/// The error's message, with the cell written as `spelling`, the way that the user or the file had it.
pub(crate) fn describe_move_error(error: MoveError, spelling: &str) -> String {
    use MoveError::{Floating, Forbidden, OffBoard, Taken};

    match error {
        OffBoard(cell) | Taken(cell) | Floating(cell) | Forbidden(cell, _) => {
            error.to_string().replacen(&cell.to_string(), spelling, 1)
        }
        _ => error.to_string(),
    }
}

/// Splits one word into moves, under gravity. `4,4,5` is three columns, and so is `445` on a board
/// of up to nine columns. `6,4` is one cell.
fn split_columns(word: &str, cols: usize) -> Vec<&str> {
    if cols <= 9 && is_number(word) {
        (0..word.len()).map(|at| &word[at..=at]).collect()
    } else if word.matches(',').count() > 1 {
        word.split_terminator(',').collect()
    } else {
        vec![word]
    }
}

/// The cell that `row,column` names or, under gravity, the one where a mark in `column` would land.
fn numbered_cell(word: &str, game: &Game) -> Result<Cell, MoveFault> {
    let (size, gravity) = (game.rules().size(), game.rules().has_gravity());
    if gravity && is_number(word) {
        let col = word.parse().ok().filter(|col| size.area().cols().contains(col));
        let col = col.ok_or_else(|| MoveFault::NoColumn(quoted(word), size))?;
        return game.landing(col).ok_or(MoveFault::ColumnFull(col));
    }
    let any_cell = Area::new(Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
    Notation::RowColumn.parse(word, any_cell).map_err(|rejection| match rejection {
        Rejection::OutOfRange(..) => MoveFault::OffBoard(quoted(word), size),
        _ if gravity => MoveFault::NotAColumn(quoted(word)),
        _ => MoveFault::NotACell(quoted(word)),
    })
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the list starts with a move such as `h8`.
pub fn is_letter_list(list: &str) -> bool {
    letter_words(without_link(list)).next().is_some_and(
        |word| matches!(word.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic()),
    )
}

/// Splits a letter list into words such as `h8`: a run of letters and the digits after it. Any other
/// character separates words. Move numbers, as in `1. h8 2. i9`, are skipped.
pub(super) fn letter_words(list: &str) -> impl Iterator<Item = &str> {
    let mut rest = list;
    std::iter::from_fn(move || {
        loop {
            let start = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
            rest =
                start.trim_start_matches(char::is_alphabetic).trim_start_matches(char::is_numeric);
            let word = &start[..start.len() - rest.len()];
            if !(is_number(word) && rest.starts_with('.')) {
                return (!word.is_empty()).then_some(word);
            }
        }
    })
}

/// The cell that a word such as `h8` names. `number` is the move's number, for the error.
pub(super) fn letter_cell(
    number: usize,
    word: &str,
    size: BoardSize,
) -> Result<Cell, MoveListError> {
    let fault = match Notation::Letters.parse(word, size.area()) {
        _ if size.is_unbounded() => MoveFault::LettersUnbounded(quoted(word)),
        Ok(cell) => return Ok(cell),
        Err(Rejection::OutOfRange(..)) => MoveFault::OffBoard(quoted(word), size),
        Err(_) => MoveFault::NotLetters(quoted(word)),
    };
    Err(MoveListError { number, fault })
}

/// The moves in a link to another site's board. A link is only parsed, and never fetched.
pub(super) enum Link<'a> {
    /// `https://www.gomocalc.com/#/h8i9`
    Gomocalc(&'a str),
    /// `https://connect4.gamesolver.org/?pos=4453`
    GameSolver(&'a str),
}

impl<'a> Link<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let text = text.trim_matches(|c| is_blank(c) || "<>\"'".contains(c));
        let (host, path) = text.split_once("://").map_or(text, |(_, rest)| rest).split_once('/')?;
        match host.to_lowercase().trim_start_matches("www.") {
            "gomocalc.com" => Some(Self::Gomocalc(path.split_once('#')?.1.split('?').next()?)),
            "connect4.gamesolver.org" => {
                let mut parameters = path.split(['?', '&', '#']);
                parameters.find_map(|pair| pair.strip_prefix("pos=")).map(Self::GameSolver)
            }
            _ => None,
        }
    }
}

fn without_link(list: &str) -> &str {
    match Link::parse(list) {
        Some(Link::Gomocalc(moves) | Link::GameSolver(moves)) => moves,
        None => list,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Preset, Rules};

    fn outcome(rules: Rules, list: &str) -> String {
        let mut game = Game::new(rules);
        match play_list(&mut game, list) {
            Ok(()) => game.moves().iter().map(Cell::to_string).collect::<Vec<_>>().join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn letters_are_read_in_either_case_joined_or_separated_by_anything() {
        for list in [
            "h8i9j10",
            "https://www.gomocalc.com/#/h8i9j10",
            "H8I9J10",
            "h8 i9\tj10\n",
            "h8, i9, j10,",
            "h8_i9-J10",
            "[\"h8\"，\"i9\"、\"j10\"]",
            "1. h8 i9 2.j10",
            "8,8 7 , 9; 6,10",
        ] {
            assert_eq!(outcome(Preset::Gomoku.rules(), list), "8,8 7,9 6,10", "{list}");
        }
        assert_eq!(outcome(Rules::new("2x4".parse().unwrap()), "a1d2"), "2,1 1,4");
    }

    #[test]
    fn under_gravity_a_move_is_a_column_or_a_cell() {
        let rules = Preset::FourInARow.rules();
        for list in ["4 4 5", "445", "44 5", "4,4,5", "4, 4, 5", "6,4 4 6,5", "d1d2e1"] {
            assert_eq!(outcome(rules, list), "6,4 5,4 6,5", "{list}");
        }
        let wide = Rules::new("4x12".parse().unwrap()).with_gravity().unwrap();
        assert_eq!(outcome(wide, "11 1"), "4,11 4,1");
    }

    #[test]
    fn a_fault_is_named_by_its_move_and_in_its_spelling() {
        let (five, four) = (Preset::Renju.rules(), Preset::FourInARow.rules());
        for (rules, list, fault) in [
            (five, "h8 H8", "move 2: H8 is already marked"),
            (five, "h8p1", "move 2: \"p1\" is off the board (15x15)"),
            (five, "h8 a0", "move 2: \"a0\" is off the board"),
            (five, "h8 ii9", "move 2 is \"ii9\", but each move"),
            (five, "h8 9,9", "move 2 is \"9\", but each move"),
            (five, "445", "move 1 is \"445\", but moves are written row,column"),
            (five, "g8a1i8a3h7a5h9a7h8", "move 9: h8 is forbidden: it makes a double three"),
            (Preset::Infinite.rules(), "h8", "take a bounded board"),
            (four, "4444444", "move 7: column 4 is full"),
            (four, "48", "move 2: there is no column \"8\""),
            (four, "4,4", "move 1: 4,4 has an empty cell below it"),
            (four, "4 four", "move 2 is \"four\", but moves are written as columns"),
            (four, "12121212", "move 8: the game is already over"),
        ] {
            let message = outcome(rules, list);
            assert!(message.contains(fault), "{list}: {message}");
        }
    }
}

//! The opening book of Connect Four: the exact score of every position of up to [`PLIES`] marks.
//!
//! `book.bin` has a byte for each way to stack that many marks, at the [`index`] of the position or
//! of its mirror image, whichever is lower. `noughts book` computes it, and `docs/solver.md` says
//! how.

use std::cmp::Reverse;

use crate::domain::{Cell, Distance, Game, Preset};
use crate::engine::request::SearchResult;
use crate::engine::score::Score;

/// The most marks in a position of the book.
const PLIES: usize = 8;
const ROWS: usize = 6;
const COLS: usize = 7;

/// The number of unfinished positions with [`PLIES`] marks, up to mirroring.
#[cfg(any(test, feature = "train"))]
pub const BOOK_POSITIONS: u64 = 91_295;

static BOOK: &[u8] = include_bytes!("book.bin");

/// What the book knows of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Entry {
    /// The plies until the game is won, or 0 for a draw. The mover wins if the number is odd.
    plies: u8,
    /// A best column, from 0. It is stored only at [`PLIES`] marks, since the moves of an earlier
    /// position can be looked up.
    column: u8,
}

impl Entry {
    /// Reads the entry of `game` from `book`. A byte of 0 is no entry, and any other is
    /// `1 + plies * stored_columns + column`.
    fn read(book: &[u8], game: &Game) -> Option<Self> {
        let (index, is_mirrored) = index(game)?;
        let (code, columns) = (book.get(index)?.checked_sub(1)?, stored_columns(game));
        Some(Self { plies: code / columns, column: code % columns }.mirrored(is_mirrored, columns))
    }

    fn mirrored(self, is_mirrored: bool, columns: u8) -> Self {
        if is_mirrored { Self { column: columns - 1 - self.column, ..self } } else { self }
    }

    fn score(self) -> Score {
        match u32::from(self.plies) {
            0 => Score::Draw,
            plies if plies % 2 == 1 => Score::Win(Distance::Exactly(plies)),
            plies => Score::Loss(Distance::Exactly(plies)),
        }
    }
}

fn stored_columns(game: &Game) -> u8 {
    if game.mark_count() == PLIES { COLS as u8 } else { 1 }
}

/// How many moves of a line from `game` the book gives, if it has the position.
pub(in crate::engine) fn plies_from(game: &Game) -> Option<usize> {
    Entry::read(BOOK, game).map(|_| PLIES + 1 - game.mark_count())
}

/// The best of `moves`, if the book can tell. Among drawing moves it takes the one with the most
/// replies that lose, as the solver does, and among other equal moves the first.
pub(super) fn search(game: &Game, moves: &[Cell]) -> Option<SearchResult> {
    let entry = Entry::read(BOOK, game)?;
    if game.mark_count() == PLIES {
        let best = moves.iter().find(|cell| cell.col == i32::from(entry.column) + 1)?;
        return Some(SearchResult::new(*best, entry.score()));
    }
    let mut game = game.clone();
    let mut results = Vec::new();
    for &cell in moves {
        let mut traps = 0;
        let score = Score::of_move(&mut game, cell, |after| {
            let score = Entry::read(BOOK, after)?.score();
            traps = if score == Score::Draw { count_losing_moves(after) } else { 0 };
            Some(score)
        })?;
        results.push((Reverse((score.rank(), traps)), SearchResult::new(cell, score)));
    }
    results.into_iter().min_by_key(|(order, _)| *order).map(|(_, result)| result)
}

/// The number of moves that the book knows to lose.
fn count_losing_moves(game: &Game) -> usize {
    let mut scratch = game.clone();
    let look_up = |after: &Game| Entry::read(BOOK, after).map(Entry::score);
    let scores = game.legal_moves().filter_map(|cell| Score::of_move(&mut scratch, cell, look_up));
    scores.filter(|score| matches!(score, Score::Loss(_))).count()
}

/// The place of a position in the book, and whether that is the place of its mirror image.
///
/// A position is spelt as a word: each column's marks from the bottom up, with a separator between
/// columns. Words are numbered by their length, and then in dictionary order.
fn index(game: &Game) -> Option<(usize, bool)> {
    const MOVER: usize = 0;
    const OPPONENT: usize = 1;
    const SEPARATOR: usize = 2;
    let marks = game.mark_count();
    if marks > PLIES || game.rules() != Preset::FourInARow.rules() {
        return None;
    }
    let movers = game.marks().filter(|&(_, player)| player == game.to_move()).count();
    if movers != marks / 2 {
        return None;
    }
    let column = |col: usize| {
        let owners =
            (1..=ROWS as i32).rev().map_while(move |row| game.owner(Cell::new(row, col as i32)));
        owners
            .map(|owner| if owner == game.to_move() { MOVER } else { OPPONENT })
            .chain([SEPARATOR])
    };
    let plain = rank((1..=COLS).flat_map(column), letters(marks));
    let mirror = rank((1..=COLS).rev().flat_map(column), letters(marks));
    Some((length_before(marks) + plain.min(mirror), mirror < plain))
}

/// How often each letter occurs in the word of a position with this number of marks.
fn letters(marks: usize) -> [usize; 3] {
    [marks / 2, marks.div_ceil(2), COLS - 1]
}

/// The bytes that the positions with fewer than `marks` marks take.
fn length_before(marks: usize) -> usize {
    (0..marks).map(|fewer| count_words(letters(fewer))).sum()
}

/// The number of words that have each letter this often: a multinomial coefficient.
fn count_words(letters: [usize; 3]) -> usize {
    let factorial = |n: usize| (1..=n as u64).product::<u64>();
    (factorial(letters.iter().sum()) / letters.map(factorial).iter().product::<u64>()) as usize
}

/// The number of words with these `letters` that come before `word` in dictionary order. Whatever
/// `word` has beyond those letters is ignored.
fn rank(word: impl Iterator<Item = usize>, mut letters: [usize; 3]) -> usize {
    let (mut rank, mut words) = (0, count_words(letters));
    for (letter, length) in word.zip((1..=letters.iter().sum::<usize>()).rev()) {
        // Of the words that are left, the share `letters[x] / length` starts with the letter `x`.
        rank += words * letters[..letter].iter().sum::<usize>() / length;
        words = words * letters[letter] / length;
        letters[letter] -= 1;
    }
    rank
}

/// Computes the book with the solver, and calls `progress` after each of the [`BOOK_POSITIONS`].
#[cfg(feature = "train")]
pub fn solve_book(mut progress: impl FnMut()) -> Option<Vec<u8>> {
    use crate::domain::Budget;
    use crate::engine::limits::SearchLimits;
    use crate::engine::request::{Goal, SearchRequest};

    // One table serves all the positions. Its size can change which of equal moves is found.
    let budget = Budget::default().with_nodes(u64::MAX).with_memory(3_750_000_000);
    let (mut engine, mut limits) = (super::GravityEngine::seeded(0), SearchLimits::start(&budget));
    compute(|game| {
        engine.search(SearchRequest::new(game, Goal::Proof, &mut limits)).inspect(|_| progress())
    })
}

/// Computes a book. `solve` gives the exact result of each position with [`PLIES`] marks, and the
/// earlier positions follow by minimax.
#[cfg(any(test, feature = "train"))]
fn compute(mut solve: impl FnMut(&Game) -> Option<SearchResult>) -> Option<Vec<u8>> {
    fn fill(
        book: &mut [u8],
        game: &Game,
        solve: &mut impl FnMut(&Game) -> Option<SearchResult>,
    ) -> Option<Score> {
        if let Some(entry) = Entry::read(book, game) {
            return Some(entry.score());
        }
        let (score, column) = if game.mark_count() == PLIES {
            solve(game).map(|result| (result.score, result.best.col as u8 - 1))?
        } else {
            let (mut scratch, mut scores) = (game.clone(), Vec::new());
            // The middle first: what the solver learns there serves the most positions later.
            for cell in [4, 3, 5, 2, 6, 1, 7].into_iter().filter_map(|col| game.landing(col)) {
                scores.push(Score::of_move(&mut scratch, cell, |after| fill(book, after, solve))?);
            }
            (scores.into_iter().max_by_key(|score| score.rank())?, 0)
        };
        let ((index, is_mirrored), columns) = (index(game)?, stored_columns(game));
        let entry = Entry { plies: score.plies().unwrap_or(0) as u8, column };
        book[index] = 1 + entry.plies * columns + entry.mirrored(is_mirrored, columns).column;
        Some(score)
    }
    let mut book = vec![0; length_before(PLIES + 1)];
    fill(&mut book, &Game::new(Preset::FourInARow.rules()), &mut solve)?;
    Some(book)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::domain::{Budget, Outlook, PlayerId};
    use crate::engine::Analysis;
    use crate::engine::score::ProofLevel;

    fn played(columns: &str) -> Game {
        let mut game = Game::new(Preset::FourInARow.rules());
        for col in columns.bytes() {
            game.play(game.landing(i32::from(col - b'0')).unwrap()).unwrap();
        }
        game
    }

    fn holds(game: &Game) -> bool {
        plies_from(game).is_some()
    }

    fn no_budget() -> Budget {
        Budget::default().with_nodes(1)
    }

    #[test]
    fn every_position_is_there_and_the_earlier_ones_follow_from_the_deepest() {
        let mut deepest = 0;
        let computed = compute(|game| {
            deepest += 1;
            search(game, &game.legal_moves().collect::<Vec<_>>())
        });
        assert!(computed.unwrap() == BOOK);
        assert_eq!(deepest, BOOK_POSITIONS);
    }

    #[test]
    fn the_solver_confirms_a_sample_of_the_deepest_positions_and_their_moves() {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        let (mut solver, budget) = (Analysis::without_book(), Budget::default().with_nodes(20_000));
        let mut solve = |game: &Game| Some(solver.solve(game, &budget).unwrap()?.outlook()?.into());
        let mut confirmed = 0;
        while confirmed < 4 {
            let mut game = played("");
            while game.mark_count() < PLIES && !game.is_over() {
                game.play(game.legal_moves().choose(rng).unwrap()).unwrap();
            }
            let moves: Vec<_> = game.legal_moves().collect();
            let Some(found) = search(&game, &moves).filter(|_| !game.is_over()) else { continue };
            let scores = [solve(&game), Score::of_move(&mut game, found.best, &mut solve)];
            if scores.iter().all(|&score| ProofLevel::of(score) == ProofLevel::Exact) {
                assert_eq!(scores, [Some(found.score); 2], "{game:?}");
                confirmed += usize::from(found.score.plies().is_none_or(|plies| plies > 9));
            }
        }
    }

    #[test]
    fn the_first_moves_have_their_known_values_on_no_budget() {
        let moves = Analysis::new().solve_all(&played(""), &no_budget()).unwrap();
        let loss = |plies| Some(Outlook::Loss(Distance::Exactly(plies)));
        let (win, draw) = (Some(Outlook::Win(Distance::Exactly(41))), Some(Outlook::Draw));
        let outlooks: Vec<_> = moves.iter().map(|decision| decision.outlook()).collect();
        assert_eq!(outlooks, [loss(40), loss(42), draw, win, draw, loss(42), loss(40)]);
    }

    #[test]
    fn a_value_stays_proved_where_the_budget_does_not_cover_its_line() {
        let lines = Analysis::new().analyse(&played("443"), 7, &no_budget()).unwrap();
        assert_eq!(lines.len(), 7);
        assert!(matches!(lines[0].decision().outlook(), Some(Outlook::Win(Distance::Exactly(_)))));
        for line in lines {
            assert!(Score::from(line.decision().outlook().unwrap()).is_proved(), "{line:?}");
        }
    }

    #[test]
    fn a_line_runs_to_the_win_where_the_budget_covers_it() {
        let (mut game, budget) = (played("1177"), Budget::default().with_nodes(3_000_000));
        let winner = game.to_move();
        let line = &Analysis::new().analyse(&game, 1, &budget).unwrap()[0];
        line.moves().iter().for_each(|&cell| game.play(cell).unwrap());
        assert_eq!(game.winner(), Some(winner));
    }

    #[test]
    fn it_goes_by_the_marks_and_holds_no_other_game() {
        let rules = Preset::FourInARow.rules();
        let set_up = |marks: &[(i32, PlayerId)], mover| {
            let marks = marks.iter().map(|&(col, player)| (Cell::new(6, col), player));
            Game::new(rules).with_setup(marks).unwrap().with_first_mover(mover).unwrap()
        };
        let [first, second] = [PlayerId::FIRST, PlayerId::SECOND];
        let entry = |game: &Game| Entry::read(BOOK, game);
        assert_eq!(entry(&set_up(&[(4, second)], first)), entry(&played("4")));
        assert!(!holds(&set_up(&[(4, first)], first)));
        assert!(!holds(&set_up(&[(3, first), (4, first)], second)));
        assert!(!holds(&Game::new(rules.with_exact(true))));
        assert!(!holds(&Game::new(rules.with_win_length(5).unwrap())));
        assert!(holds(&played("44444413")) && !holds(&played("444444131")));
        assert_eq!(Analysis::without_book().solve(&played(""), &no_budget()), Ok(None));
    }
}

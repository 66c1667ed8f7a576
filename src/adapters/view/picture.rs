//! What of a game to draw, and how its marks stand out.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::paint::{Paint, TextStyle};
use crate::adapters::text::{counted, printable};
use crate::domain::{Area, Cell, Game, MoveError, Outcome, PlayerId, SessionState};

/// The most rows, and columns, that are drawn.
const WINDOW_SIDE: i32 = 25;

/// Draws the board as plain text: numbered, with the last move as `(X)` and a winning line as
/// `[X]`. A dot shows where a mark would land under gravity, and `!` a forbidden cell under
/// renju. Past 25x25 it draws the window around `around`, or else around the last move, and says
/// how many marks lie outside it.
///
/// ```
/// use noughts::{SessionState, adapters::draw_board};
///
/// assert!(draw_board(&SessionState::default(), None).contains("2 │   │   │   │"));
/// ```
pub fn draw_board(state: &SessionState, around: Option<Cell>) -> String {
    draw_painted_board(state, around, Paint::Plain)
}

pub(crate) fn draw_painted_board(
    state: &SessionState,
    around: Option<Cell>,
    paint: Paint,
) -> String {
    let game = state.game();
    let area = window(game, around);
    let grid = Grid { area, text_width: symbol_width(state) + 2, empty: empty_mark(state), paint };
    let (notation, board) = (state.notation(), game.rules().size().area());
    let mut text = grid.draw(notation, board, |cell| {
        let Some(player) = game.owner(cell) else {
            return match game.check(cell) {
                Err(MoveError::Forbidden(..)) => {
                    Some((forbidden_mark(state).into(), TextStyle::Strong))
                }
                Ok(()) if game.rules().has_gravity() => Some((grid.empty.into(), TextStyle::Faint)),
                Err(MoveError::Floating(_)) => Some((" ".into(), TextStyle::Faint)),
                _ => None,
            };
        };
        let emphasis = Emphasis::of(game, cell);
        let [open, close] = emphasis.brackets();
        let winning = emphasis == Emphasis::Winning;
        // A symbol keeps its colour whoever starts.
        let seat = PlayerId::new(state.seat(player) as u8);
        let style = if winning { TextStyle::WinningMark(seat) } else { TextStyle::Mark(seat) };
        Some((format!("{open}{}{close}", printable(state.symbol(player))), style))
    });
    let fouls = game.forbidden_cells().filter(|&(cell, _)| area.contains(cell));
    for (cell, foul) in fouls {
        let (mark, cell) = (forbidden_mark(state), notation.format(cell, board));
        text += &format!("{mark} {cell} is forbidden: it makes {foul}\n");
    }
    let extent = game.extent();
    if !area.contains(extent.top_left()) || !area.contains(extent.bottom_right()) {
        let outside = counted(marks_outside(game, area), "mark");
        text += &format!("{outside} outside this window; view ROW COL looks elsewhere\n");
    }
    text
}

/// The cells to draw: all that there is to see if that fits, or else those around the focus.
pub(super) fn window(game: &Game, around: Option<Cell>) -> Area {
    let (board, focus) = (game.rules().size().area(), focus(game, around));
    let whole = game.extent().including(focus);
    let span = |whole: RangeInclusive<i32>, board: RangeInclusive<i32>, focus: i32| {
        if whole.end() - whole.start() < WINDOW_SIDE {
            return whole.into_inner();
        }
        let first =
            (focus - WINDOW_SIDE / 2).clamp(*board.start(), board.end() - (WINDOW_SIDE - 1));
        (first, first + (WINDOW_SIDE - 1))
    };
    let (top, bottom) = span(whole.rows(), board.rows(), focus.row);
    let (left, right) = span(whole.cols(), board.cols(), focus.col);
    Area::new(Cell::new(top, left), Cell::new(bottom, right))
}

/// The cell of the board nearest to `around`, or else the last move, or else the centre.
pub(crate) fn focus(game: &Game, around: Option<Cell>) -> Cell {
    let size = game.rules().size();
    size.area().clamp(around.or(game.last_move()).unwrap_or(size.centre()))
}

/// How many marks a picture of this area leaves out.
pub(crate) fn marks_outside(game: &Game, area: Area) -> usize {
    game.mark_count() - area.cells().filter(|&cell| game.owner(cell).is_some()).count()
}

/// The terminal columns that the widest symbol takes.
pub(crate) fn symbol_width(state: &SessionState) -> usize {
    state.players().iter().map(|player| player.symbol().width()).max().unwrap_or(1)
}

/// A dot for an empty cell that is nobody's symbol.
pub(crate) fn empty_mark(state: &SessionState) -> &'static str {
    unused_mark(["·", ".", "_"], state)
}

/// A sign for a forbidden cell that is nobody's symbol.
pub(crate) fn forbidden_mark(state: &SessionState) -> &'static str {
    unused_mark(["!", "*", "-"], state)
}

fn unused_mark(marks: [&'static str; 3], state: &SessionState) -> &'static str {
    let unused = |mark: &&str| state.players().iter().all(|player| player.symbol() != *mark);
    marks.into_iter().find(unused).unwrap_or(" ")
}

/// How a mark stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Emphasis {
    None,
    Last,
    Winning,
}

impl Emphasis {
    pub(crate) fn of(game: &Game, cell: Cell) -> Self {
        match game.outcome() {
            Some(Outcome::Won { line, .. }) if line.contains(cell) => Self::Winning,
            _ if game.last_move() == Some(cell) => Self::Last,
            _ => Self::None,
        }
    }

    pub(crate) fn brackets(self) -> [&'static str; 2] {
        match self {
            Self::None => ["", ""],
            Self::Last => ["(", ")"],
            Self::Winning => ["[", "]"],
        }
    }
}

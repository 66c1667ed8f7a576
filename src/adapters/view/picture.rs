//! Draws the board of a game as text. The terminal UI uses the same focus, signs and emphasis.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::grid::Grid;
use super::paint::{Paint, TextStyle};
use crate::adapters::text::{counted, printable};
use crate::domain::{Area, Cell, Game, MoveError, Outcome, PlayerId, SessionState};

/// At most this many rows, and this many columns, are drawn.
const WINDOW_SIDE: i32 = 25;

/// Draws the board as plain text, with its rows and columns labelled.
///
/// The last move is drawn as `(X)`, and a winning line as `[X]`. Under gravity, a dot shows where
/// a mark would land. Under renju, `!` shows a forbidden cell.
///
/// Of a board larger than 25x25, only a window is drawn, and a line says how many marks lie outside
/// it. The window is centred on `around`, or on the last move if that is `None`.
///
/// ```
/// use noughts::{SessionState, adapters::draw_board};
///
/// assert!(draw_board(&SessionState::default(), None).contains("2 │   │   │   │"));
/// ```
pub fn draw_board(state: &SessionState, around: Option<Cell>) -> String {
    draw_painted_board(state, around, Paint::Plain)
}

/// As [`draw_board`], in colour if `paint` asks for it.
pub(crate) fn draw_painted_board(
    state: &SessionState,
    around: Option<Cell>,
    paint: Paint,
) -> String {
    let game = state.game();
    let area = window(game, around);
    // The 2 is for the brackets around the last move and the winning line.
    let grid = Grid { area, text_width: symbol_width(state) + 2, empty: empty_mark(state), paint };
    let (notation, board) = (state.notation(), game.rules().size().area());
    let mut text = grid.draw(notation, board, |cell| match game.owner(cell) {
        Some(player) => Some(marked_cell(state, cell, player)),
        None => empty_cell(state, cell),
    });
    for (cell, foul) in game.forbidden_cells().filter(|&(cell, _)| area.contains(cell)) {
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

fn marked_cell(state: &SessionState, cell: Cell, player: PlayerId) -> (String, TextStyle) {
    let emphasis = Emphasis::of(state.game(), cell);
    let [open, close] = emphasis.brackets();
    let seat = state.symbol_seat(player);
    let style = match emphasis {
        Emphasis::Winning => TextStyle::WinningMark(seat),
        Emphasis::Last | Emphasis::None => TextStyle::Mark(seat),
    };
    (format!("{open}{}{close}", printable(state.symbol(player))), style)
}

/// What an empty cell shows, or `None` if it is an ordinary one.
fn empty_cell(state: &SessionState, cell: Cell) -> Option<(String, TextStyle)> {
    let game = state.game();
    let (text, style) = match game.check(cell) {
        Err(MoveError::Forbidden(..)) => (forbidden_mark(state), TextStyle::Strong),
        Ok(()) if game.rules().has_gravity() => (empty_mark(state), TextStyle::Faint),
        Err(MoveError::Floating(_)) => (" ", TextStyle::Faint),
        _ => return None,
    };
    Some((text.into(), style))
}

/// The cells to draw: the game's whole extent if that fits in [`WINDOW_SIDE`], and otherwise the
/// cells around the [`focus`]. Rows and columns are cropped separately.
pub(crate) fn window(game: &Game, around: Option<Cell>) -> Area {
    let (board, focus) = (game.rules().size().area(), focus(game, around));
    let wanted = game.extent().including(focus);
    let (top, bottom) = crop(wanted.rows(), board.rows(), focus.row);
    let (left, right) = crop(wanted.cols(), board.cols(), focus.col);
    Area::new(Cell::new(top, left), Cell::new(bottom, right))
}

/// The first and last index to draw along one axis. If `wanted` is too long, the window is centred
/// on `focus`, as far as the ends of the `board` allow.
fn crop(wanted: RangeInclusive<i32>, board: RangeInclusive<i32>, focus: i32) -> (i32, i32) {
    if wanted.end() - wanted.start() < WINDOW_SIDE {
        return wanted.into_inner();
    }
    let first = (focus - WINDOW_SIDE / 2).clamp(*board.start(), board.end() - (WINDOW_SIDE - 1));
    (first, first + (WINDOW_SIDE - 1))
}

/// The cell to centre the view on: `around`, moved onto the board if need be. Without `around` it
/// is the last move, or the centre of an empty board.
pub(crate) fn focus(game: &Game, around: Option<Cell>) -> Cell {
    let size = game.rules().size();
    size.area().clamp(around.or(game.last_move()).unwrap_or(size.centre()))
}

/// How many marks lie outside `area`.
pub(crate) fn marks_outside(game: &Game, area: Area) -> usize {
    game.mark_count() - area.cells().filter(|&cell| game.owner(cell).is_some()).count()
}

/// The width of the widest player's symbol, in terminal columns.
pub(crate) fn symbol_width(state: &SessionState) -> usize {
    state.players().iter().map(|player| player.symbol().width()).max().unwrap_or(1)
}

/// The sign for an empty cell. It is a dot, unless a player has that as a symbol.
pub(crate) fn empty_mark(state: &SessionState) -> &'static str {
    unused_mark(["·", ".", "_"], state)
}

/// The sign for a forbidden cell. It is `!`, unless a player has that as a symbol.
pub(crate) fn forbidden_mark(state: &SessionState) -> &'static str {
    unused_mark(["!", "*", "-"], state)
}

/// The first of `marks` that is no player's symbol.
fn unused_mark(marks: [&'static str; 3], state: &SessionState) -> &'static str {
    let unused = |mark: &&str| state.players().iter().all(|player| player.symbol() != *mark);
    marks.into_iter().find(unused).unwrap_or(" ")
}

/// Why a mark is highlighted: as the last move, or as part of the winning line.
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

    /// What goes before and after the symbol, so that the highlight shows without colour.
    pub(crate) fn brackets(self) -> [&'static str; 2] {
        match self {
            Self::None => ["", ""],
            Self::Last => ["(", ")"],
            Self::Winning => ["[", "]"],
        }
    }
}

//! Reads the lines through one cell, without a search.
//!
//! A *window* is a row of `win_length` cells. [`CellLines`] values the windows through an empty
//! cell, for the strategies that do not search. [`Axis`] finds the fours and threes that a
//! [`Tactic`](super::Tactic) names. Both detect open threes with [`open_three`].

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, Variant};

/// A cell is near a mark if it lies on a line with it, at most this number of steps away.
const NEAR_DISTANCE: i32 = 2;

/// The value of a move to a window that it leaves 1, 2, 3, … marks short of a win.
const VALUES: [u64; 6] = [1800, 1000, 60, 8, 2, 1];

/// A step in rows and in columns.
pub(crate) type Step = (i32, i32);

/// The windows through an empty cell, in one direction, that one player can still complete. The
/// fields describe them as they would be with the player's mark on that cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellLines {
    /// The number of windows.
    pub(crate) count: u64,
    /// The sum of their [`VALUES`].
    pub(crate) value: u64,
    /// Whether the mark completes a window.
    pub(crate) wins: bool,
    /// The cells that would complete a window after the mark: at most one on each side.
    gaps: [Option<Cell>; 2],
    /// Whether the mark is part of an open three.
    pub(crate) makes_open_three: bool,
}

impl CellLines {
    pub(crate) fn through(game: &Game, cell: Cell, (rows, cols): Step, player: PlayerId) -> Self {
        let rules = game.rules();
        let (length, board) = (rules.win_length() as i32, rules.size().area());
        let exact = rules.is_exact_for(player);
        let at = |n: i32| cell.offset(n * rows, n * cols);
        // Each cell is read once, since lookups are most of the cost on an unbounded board. A side
        // gives a mask of the player's marks, in which bit `n` is the cell `n` steps out, and the
        // offset of the furthest cell that a window can use.
        let read_side = |side: i32| {
            let (mut owned, mut room) = (0u128, 0);
            for n in 1..length + i32::from(exact) {
                match game.owner(at(n * side)) {
                    Some(owner) if owner == player => owned |= 1 << n,
                    None if board.contains(at(n * side)) => {}
                    _ => break,
                }
                room = n.min(length - 1);
            }
            (owned, room * side)
        };
        let ((behind, first), (ahead, last)) = (read_side(-1), read_side(1));
        let own = |n: i32| (if n < 0 { behind } else { ahead }) >> n.abs() & 1 == 1;
        let empty = |n: i32| n != 0 && !own(n);

        // Slide a window along the line. `marks` counts the player's marks in it.
        let mut lines = Self::default();
        let mut marks = (first..first + length - 1).filter(|&n| own(n)).count();
        for start in first..=last + 1 - length {
            let end = start + length;
            marks += usize::from(own(end - 1));
            if !(exact && (own(start - 1) || own(end))) {
                let short = length as usize - marks - 1;
                lines.count += 1;
                lines.value += VALUES[short.clamp(1, VALUES.len()) - 1];
                match short {
                    0 => lines.wins = true,
                    1 => {
                        for gap in (start..end).filter(|&n| empty(n)) {
                            lines.gaps[usize::from(gap > 0)] = Some(at(gap));
                        }
                    }
                    2 if start > first => {
                        let is_own = |n| !empty(n);
                        let three = open_three(start - 1, length, exact, is_own, empty);
                        lines.makes_open_three |= three.is_some();
                    }
                    _ => {}
                }
            }
            marks -= usize::from(own(start));
        }
        lines
    }

    /// Where the player could win straight after marking `cell`.
    pub(crate) fn threats(self, game: &Game, cell: Cell) -> impl Iterator<Item = Cell> {
        self.gaps.into_iter().flatten().filter(move |&gap| match game.rules().variant() {
            Variant::Plain | Variant::Renju => true,
            Variant::Gravity => gap == cell.offset(-1, 0) || game.landing(gap.col) == Some(gap),
        })
    }
}

/// The lines through an empty cell, for each player and direction with a mark of that player's
/// nearby. Under renju it leaves out Black if the cell is forbidden.
pub(crate) fn lines_at(
    game: &Game,
    cell: Cell,
) -> impl Iterator<Item = (PlayerId, Step, CellLines)> {
    let neighbours = DIRECTIONS.into_iter().flat_map(move |step @ (rows, cols)| {
        let [ahead, behind] = [1, -1].map(|side| {
            (1..=NEAR_DISTANCE)
                .find_map(|n| game.owner(cell.offset(n * side * rows, n * side * cols)))
        });
        let players = [ahead, behind.filter(|_| behind != ahead)];
        players.into_iter().flatten().map(move |player| (player, step))
    });
    let mut is_forbidden = None;
    neighbours
        .filter(move |&(player, _)| {
            player != PlayerId::FIRST
                || !*is_forbidden.get_or_insert_with(|| game.foul(cell).is_some())
        })
        .map(move |(player, step)| (player, step, CellLines::through(game, cell, step, player)))
        .filter(|(.., lines)| lines.value > 0)
}

/// The empty cells whose [`lines_at`] may count this mark's owner. Some may be off the board.
pub(crate) fn cells_near(game: &Game, mark: Cell) -> impl Iterator<Item = Cell> {
    let steps = DIRECTIONS.into_iter().flat_map(|(rows, cols)| [(rows, cols), (-rows, -cols)]);
    steps.flat_map(move |(rows, cols)| {
        let outwards = (1..=NEAR_DISTANCE).map(move |n| mark.offset(n * rows, n * cols));
        outwards.take_while(|&cell| game.owner(cell).is_none())
    })
}

/// The weight of a line whose player moves in `turn` turns. Building one's own line counts a little
/// more than blocking the same line.
pub(crate) fn turn_weight(turn: usize) -> u64 {
    if turn == 0 { 5 } else { 4 }
}

/// The value of all the mover's windows through the cell, those with no marks yet included.
pub(crate) fn line_value(game: &Game, cell: Cell) -> u64 {
    DIRECTIONS.iter().map(|&step| CellLines::through(game, cell, step, game.to_move()).value).sum()
}

/// Under gravity, whether `player` would win in the cell above `cell`.
pub(crate) fn supports_win(game: &Game, cell: Cell, player: PlayerId) -> bool {
    game.rules().has_gravity() && game.completes_line(cell.offset(-1, 0), player)
}

/// Under gravity, whether a move on `cell` lets another player win on top of it.
pub(crate) fn lets_opponent_win(game: &Game, cell: Cell) -> bool {
    game.turn_order().skip(1).any(|player| supports_win(game, cell, player))
}

/// The move on `cell`, or under gravity in its column, if that is legal and lets nobody win on top
/// of it.
pub(crate) fn safe_move_at(game: &Game, cell: Cell) -> Option<Cell> {
    let cell = if game.rules().has_gravity() { game.landing(cell.col)? } else { cell };
    (game.check(cell).is_ok() && !lets_opponent_win(game, cell)).then_some(cell)
}

/// The row, column or diagonal through a cell, read for one player. Offsets count steps from that
/// cell.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    game: &'a Game,
    player: PlayerId,
    cell: Cell,
    step: (i32, i32),
}

/// The offsets of the first and the last mark of an unbroken run.
type Run = (i32, i32);

impl<'a> Axis<'a> {
    pub(super) fn through(game: &'a Game, cell: Cell, player: PlayerId) -> [Self; 4] {
        DIRECTIONS.map(|step| Self { game, player, cell, step })
    }

    /// The empty cells that would complete a line through the player's mark on the cell.
    pub(super) fn gaps(self) -> impl Iterator<Item = Cell> {
        let (first, last) = self.extended((0, 0));
        let tried = [(first - 1, (first - 1, last)), (last + 1, (first, last + 1))];
        let completes = move |&(gap, run): &(i32, Run)| {
            self.is_empty(self.at(gap)) && self.wins(self.extended(run))
        };
        tried.into_iter().filter(completes).map(move |(gap, _)| self.at(gap))
    }

    /// Whether the player's mark on the cell is in a four that can be completed at either end.
    pub(super) fn is_open_four(self) -> bool {
        let (first, last) = self.extended((0, 0));
        (last - first + 2) as usize == self.game.rules().win_length()
            && self.gaps().filter(|&gap| is_playable(self.game, gap)).count() == 2
    }

    /// Whether the player has an open three near the cell, as the board stands. The move that makes
    /// it an open four must be legal, and under gravity both ends must be playable.
    pub(super) fn has_open_three(self) -> bool {
        let rules = self.game.rules();
        let (length, exact) = (rules.win_length() as i32, rules.is_exact_for(self.player));
        let is_own = |n| self.game.owner(self.at(n)) == Some(self.player);
        let is_empty = |n| self.is_empty(self.at(n));
        let is_foul = |n| self.player == PlayerId::FIRST && self.game.foul(self.at(n)).is_some();
        let opens_four = |fill: i32| {
            let first = self.extended((fill, fill)).0 - 1;
            let cells = [first, fill, first + length];
            open_three(first, length, exact, is_own, is_empty) == Some(fill)
                && cells.iter().all(|&n| is_playable(self.game, self.at(n)))
                && !is_foul(fill)
        };
        // The move is on the cell itself, or on one of the two empty cells nearest to it on a side.
        let nearest = |side: i32| {
            let others = (1..=length).map(move |n| n * side).filter(|&n| !is_own(n));
            others.take_while(|&n| is_empty(n)).take(2)
        };
        nearest(-1).chain(nearest(1)).chain([0]).any(opens_four)
    }

    /// The run, extended at both ends by the player's adjoining marks.
    fn extended(self, (first, last): Run) -> Run {
        let reach = self.game.rules().win_length() as i32;
        let more = |end: i32, side: i32| {
            let owns = |n: &i32| self.game.owner(self.at(end + n * side)) == Some(self.player);
            (1..=reach).take_while(owns).count() as i32
        };
        (first - more(first, -1), last + more(last, 1))
    }

    fn wins(self, (first, last): Run) -> bool {
        let (rules, length) = (self.game.rules(), (last - first + 1) as usize);
        length == rules.win_length()
            || (length > rules.win_length() && !rules.is_exact_for(self.player))
    }

    fn at(self, steps: i32) -> Cell {
        self.cell.offset(steps * self.step.0, steps * self.step.1)
    }

    fn is_empty(self, cell: Cell) -> bool {
        self.game.rules().size().area().contains(cell) && self.game.owner(cell).is_none()
    }
}

/// Detects an open three, and returns the cell that would make it an open four. Cells are numbered
/// along a line, and `length` is the win length.
///
/// The pattern takes the cells `first..=first + length`. Both ends are empty, and the player owns
/// all but one of the cells between them, as in `.XX.X.`. Under `exact` rules, a mark of the
/// player's just beyond either end would make an overline, and so spoils it.
fn open_three(
    first: i32,
    length: i32,
    exact: bool,
    is_own: impl Fn(i32) -> bool,
    is_empty: impl Fn(i32) -> bool,
) -> Option<i32> {
    let last = first + length;
    if !is_empty(first) || !is_empty(last) || (exact && (is_own(first - 1) || is_own(last + 1))) {
        return None;
    }
    let mut missing = (first + 1..last).filter(|&n| !is_own(n));
    missing.next().filter(|&n| is_empty(n) && missing.next().is_none())
}

/// Whether an empty cell can be played now. Under gravity it must be the lowest in its column.
pub(super) fn is_playable(game: &Game, cell: Cell) -> bool {
    !game.rules().has_gravity() || game.landing(cell.col) == Some(cell)
}

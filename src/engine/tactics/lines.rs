//! What a mark would do for the lines through its cell, as far as that shows without a search.

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, Variant};

/// How far along a line from a mark a move is considered.
const NEAR_DISTANCE: i32 = 2;

/// What a move is worth to a line that it leaves 1, 2, 3, … marks short of a win.
const VALUES: [u64; 6] = [1800, 1000, 60, 8, 2, 1];

/// A step in rows and in columns.
pub(crate) type Step = (i32, i32);

/// The lines through an empty cell, in one direction, that one player can still complete.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellLines {
    pub(crate) count: u64,
    pub(crate) value: u64,
    /// Whether a mark on the cell completes one.
    pub(crate) wins: bool,
    /// The cells that one would then lack: at most one on each side.
    gaps: [Option<Cell>; 2],
    /// Whether one more mark could then leave a gap at both ends, as from an open three.
    pub(crate) makes_open_three: bool,
}

impl CellLines {
    pub(crate) fn through(game: &Game, cell: Cell, (rows, cols): Step, player: PlayerId) -> Self {
        let rules = game.rules();
        let (length, board) = (rules.win_length() as i32, rules.size().area());
        let exact = rules.is_exact_for(player);
        let at = |n: i32| cell.offset(n * rows, n * cols);
        // Each cell is read once, since a lookup is most of the cost on an unbounded board. Bit n
        // of a side is the cell n steps out.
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
                    1 => (start..end)
                        .filter(|&n| empty(n))
                        .for_each(|gap| lines.gaps[usize::from(gap > 0)] = Some(at(gap))),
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

/// The lines through an empty cell of each player who has a mark close by on them. It leaves out
/// a player who may not mark the cell.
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
    let mut barred = None;
    neighbours
        .filter(move |&(player, _)| {
            player != PlayerId::FIRST || !*barred.get_or_insert_with(|| game.foul(cell).is_some())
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

/// How much a line counts, by the turns until its player's. Building a line is worth a little more
/// than spoiling the same line.
pub(crate) fn turn_weight(turn: usize) -> u64 {
    if turn == 0 { 5 } else { 4 }
}

/// The worth of all the mover's lines through the cell, those with no marks yet included.
pub(crate) fn line_value(game: &Game, cell: Cell) -> u64 {
    DIRECTIONS.iter().map(|&step| CellLines::through(game, cell, step, game.to_move()).value).sum()
}

/// Whether a mark on the cell would hold up one on which this player wins.
pub(crate) fn supports_win(game: &Game, cell: Cell, player: PlayerId) -> bool {
    game.rules().has_gravity() && game.completes_line(cell.offset(-1, 0), player)
}

/// Whether the move lets another player win on top of it.
pub(crate) fn lets_opponent_win(game: &Game, cell: Cell) -> bool {
    game.turn_order().skip(1).any(|player| supports_win(game, cell, player))
}

/// The move on the cell, or under gravity in its column, if it is legal and gives nothing away.
pub(crate) fn safe_move_at(game: &Game, cell: Cell) -> Option<Cell> {
    let cell = if game.rules().has_gravity() { game.landing(cell.col)? } else { cell };
    (game.check(cell).is_ok() && !lets_opponent_win(game, cell)).then_some(cell)
}

/// One of the four lines through a cell, as it would be with a player's mark on that cell.
#[derive(Clone, Copy)]
pub(super) struct Axis<'a> {
    game: &'a Game,
    player: PlayerId,
    cell: Cell,
    step: (i32, i32),
}

/// The first and last of a run of marks, in steps from the ray's cell.
type Run = (i32, i32);

impl<'a> Axis<'a> {
    pub(super) fn through(game: &'a Game, cell: Cell, player: PlayerId) -> [Self; 4] {
        DIRECTIONS.map(|step| Self { game, player, cell, step })
    }

    /// The empty cells that would complete a line through the mark.
    pub(super) fn gaps(self) -> impl Iterator<Item = Cell> {
        let (first, last) = self.extended((0, 0));
        let tried = [(first - 1, (first - 1, last)), (last + 1, (first, last + 1))];
        let completes = move |&(gap, run): &(i32, Run)| {
            self.is_empty(self.at(gap)) && self.wins(self.extended(run))
        };
        tried.into_iter().filter(completes).map(move |(gap, _)| self.at(gap))
    }

    /// Whether the mark is in a run that can be completed at either end: an open four.
    pub(super) fn is_open_four(self) -> bool {
        let (first, last) = self.extended((0, 0));
        (last - first + 2) as usize == self.game.rules().win_length()
            && self.gaps().filter(|&gap| is_playable(self.game, gap)).count() == 2
    }

    /// Whether one move near the cell, as the board stands, would make an open run on this line:
    /// the player has an open three there.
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

    /// The run, with the player's marks that adjoin it.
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

/// Whether an empty cell has what it needs underneath.
pub(super) fn is_playable(game: &Game, cell: Cell) -> bool {
    !game.rules().has_gravity() || game.landing(cell.col) == Some(cell)
}

//! What a mark would do for the lines through its cell, as far as that shows without a search.

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, Variant};

/// How far along a line from a mark a move is considered.
const REACH: i32 = 2;

/// What a move is worth to a line that it leaves 1, 2, 3, … marks short of a win.
const WORTH: [u64; 6] = [1800, 1000, 60, 8, 2, 1];

/// A step in rows and in columns.
pub(super) type Step = (i32, i32);

/// The lines through an empty cell, in one direction, that one player can still complete.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    pub(super) count: u64,
    pub(super) worth: u64,
    /// Whether a mark on the cell completes one.
    pub(super) wins: bool,
    /// The cells that one would then lack: at most one on each side.
    gaps: [Option<Cell>; 2],
    /// Whether one more mark could then leave a gap at both ends, as from an open three.
    pub(super) opens: bool,
}

impl Lines {
    pub(super) fn through(game: &Game, cell: Cell, (rows, cols): Step, player: PlayerId) -> Self {
        let rules = game.rules();
        let (length, board) = (rules.win_length() as i32, rules.size().area());
        let exact = rules.is_exact_for(player);
        let at = |n: i32| cell.offset(n * rows, n * cols);
        // Each cell is read once, since a lookup is most of the cost on an unbounded board. Bit n
        // of a side is the cell n steps out.
        let survey = |side: i32| {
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
        let ((behind, first), (ahead, last)) = (survey(-1), survey(1));
        let own = |n: i32| (if n < 0 { behind } else { ahead }) >> n.abs() & 1 == 1;
        let empty = |n: i32| n != 0 && !own(n);

        let mut lines = Self::default();
        let mut marks = (first..first + length - 1).filter(|&n| own(n)).count();
        let mut last_two_short = None;
        for start in first..=last + 1 - length {
            let end = start + length;
            marks += usize::from(own(end - 1));
            if !(exact && (own(start - 1) || own(end))) {
                let short = length as usize - marks - 1;
                lines.count += 1;
                lines.worth += WORTH[short.clamp(1, WORTH.len()) - 1];
                match short {
                    0 => lines.wins = true,
                    1 => (start..end)
                        .filter(|&n| empty(n))
                        .for_each(|gap| lines.gaps[usize::from(gap > 0)] = Some(at(gap))),
                    2 => {
                        let follows = last_two_short.replace(start) == Some(start - 1);
                        lines.opens |= follows && empty(start - 1) && empty(end - 1);
                    }
                    _ => {}
                }
            }
            marks -= usize::from(own(start));
        }
        lines
    }

    /// Where the player could win straight after marking `cell`.
    pub(super) fn threats(self, game: &Game, cell: Cell) -> impl Iterator<Item = Cell> {
        self.gaps.into_iter().flatten().filter(move |&gap| match game.rules().variant() {
            Variant::Plain | Variant::Renju => true,
            Variant::Gravity => gap == cell.offset(-1, 0) || game.landing(gap.col) == Some(gap),
        })
    }
}

/// The lines through an empty cell of each player who has a mark close by on them. It leaves out
/// a player who may not mark the cell.
pub(super) fn lines_at(game: &Game, cell: Cell) -> impl Iterator<Item = (PlayerId, Step, Lines)> {
    let neighbours = DIRECTIONS.into_iter().flat_map(move |step @ (rows, cols)| {
        let [ahead, behind] = [1, -1].map(|side| {
            (1..=REACH).find_map(|n| game.owner(cell.offset(n * side * rows, n * side * cols)))
        });
        let players = [ahead, behind.filter(|_| behind != ahead)];
        players.into_iter().flatten().map(move |player| (player, step))
    });
    let mut barred = None;
    neighbours
        .filter(move |&(player, _)| {
            player != PlayerId::FIRST || !*barred.get_or_insert_with(|| game.foul(cell).is_some())
        })
        .map(move |(player, step)| (player, step, Lines::through(game, cell, step, player)))
        .filter(|(.., lines)| lines.worth > 0)
}

/// The empty cells whose [`lines_at`] may count this mark's owner. Some may be off the board.
pub(super) fn cells_near(game: &Game, mark: Cell) -> impl Iterator<Item = Cell> {
    let steps = DIRECTIONS.into_iter().flat_map(|(rows, cols)| [(rows, cols), (-rows, -cols)]);
    steps.flat_map(move |(rows, cols)| {
        let outwards = (1..=REACH).map(move |n| mark.offset(n * rows, n * cols));
        outwards.take_while(|&cell| game.owner(cell).is_none())
    })
}

/// How much a line counts, by the turns until its player's. Building a line is worth a little more
/// than spoiling the same line.
pub(super) fn weight(turn: usize) -> u64 {
    if turn == 0 { 5 } else { 4 }
}

/// The worth of all the mover's lines through the cell, those with no marks yet included.
pub(super) fn room(game: &Game, cell: Cell) -> u64 {
    DIRECTIONS.iter().map(|&step| Lines::through(game, cell, step, game.to_move()).worth).sum()
}

/// Whether a mark on the cell would hold up one on which this player wins.
pub(super) fn props_up(game: &Game, cell: Cell, player: PlayerId) -> bool {
    game.rules().has_gravity() && game.completes_line(cell.offset(-1, 0), player)
}

/// Whether the move lets another player win on top of it.
pub(super) fn gives_away(game: &Game, cell: Cell) -> bool {
    game.turn_order().skip(1).any(|player| props_up(game, cell, player))
}

/// The move on the cell, or under gravity in its column, if it is legal and gives nothing away.
pub(super) fn safe_move_at(game: &Game, cell: Cell) -> Option<Cell> {
    let cell = if game.rules().has_gravity() { game.landing(cell.col)? } else { cell };
    (game.check(cell).is_ok() && !gives_away(game, cell)).then_some(cell)
}

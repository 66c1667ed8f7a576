use super::dice::Dice;
use crate::domain::{
    Budget, Cell, DIRECTIONS, Decision, Game, MoveStrategy, PlayerId, StrategyError,
};
use crate::engine::wins::{turns_until, urgent_move};

/// How far along a line from a mark a move is considered.
const REACH: i32 = 2;

/// What a move is worth to a line that it leaves 1, 2, 3, … marks short of a win.
const WORTH: [u64; 6] = [1800, 1000, 60, 8, 2, 1];

/// Wins, else blocks; else makes a fork, else spoils one; else plays where the most open lines,
/// its own and the others', are nearest to complete. It does not search, and plays any rules.
#[derive(Clone, Debug, Default)]
pub struct ChainStrategy(Dice);

impl MoveStrategy for ChainStrategy {
    fn choose(&mut self, game: &Game, _: &Budget) -> Result<Decision, StrategyError> {
        let centre = game.rules().size().centre();
        let cell = urgent_move(game)
            .or_else(|| self.0.pick(best_cells(game).into_iter()))
            .or_else(|| game.check(centre).is_ok().then_some(centre));
        cell.map_or_else(|| self.0.free_cell(game), Ok).map(Decision::new)
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Dice::new(seed);
    }
}

/// What a move on one cell would do, summed over the lines through it.
#[derive(Clone, Copy, Default)]
struct Merit {
    worth: u64,
    /// A bit for each player who would threaten to win, at the player's turn from now.
    threats: u128,
    /// The same for those who would threaten twice.
    forks: u128,
}

impl Merit {
    fn add(&mut self, turn: usize, lines: Lines) {
        // Building a line is worth a little more than spoiling the same line.
        self.worth += lines.worth * if turn == 0 { 5 } else { 4 };
        for _ in 0..lines.threats {
            self.forks |= self.threats & (1 << turn);
            self.threats |= 1 << turn;
        }
    }

    /// The soonest fork comes first.
    fn rank(self) -> (u32, u64) {
        (u128::BITS - self.forks.trailing_zeros(), self.worth)
    }
}

/// The cells of the highest rank, in reading order. Working outwards from the marks keeps the
/// cost in proportion to them, however far apart they lie.
fn best_cells(game: &Game) -> Vec<Cell> {
    let mut found = Vec::new();
    for (mark, player) in game.marks() {
        for (rows, cols) in DIRECTIONS {
            for side in [1, -1] {
                let outwards = (1..=REACH).map(|n| mark.offset(n * side * rows, n * side * cols));
                for cell in outwards.take_while(|&cell| game.check(cell).is_ok()) {
                    // A cell between two of the player's marks is counted from one of them.
                    let mut behind = (1..=REACH).map(|n| cell.offset(-n * rows, -n * cols));
                    if side < 0 && behind.find_map(|cell| game.owner(cell)) == Some(player) {
                        continue;
                    }
                    let lines = open_lines(game, cell, (rows, cols), player);
                    if lines.worth > 0 {
                        found.push((cell, turns_until(game, player), lines));
                    }
                }
            }
        }
    }
    found.sort_unstable_by_key(|&(cell, ..)| cell);
    let ranks = found.chunk_by(|a, b| a.0 == b.0).map(|same_cell| {
        let mut merit = Merit::default();
        same_cell.iter().for_each(|&(_, turn, lines)| merit.add(turn, lines));
        (same_cell[0].0, merit.rank())
    });
    let best = ranks.clone().map(|(_, rank)| rank).max();
    let mut cells: Vec<Cell> =
        ranks.filter(|&(_, rank)| Some(rank) == best).map(|(cell, _)| cell).collect();
    if !game.rules().size().is_unbounded() {
        // Near an edge, cells differ in the lines through them that have no marks yet.
        let room = |&cell: &Cell| -> u64 {
            DIRECTIONS.iter().map(|&step| open_lines(game, cell, step, game.to_move()).worth).sum()
        };
        let most = cells.iter().map(room).max();
        cells.retain(|cell| Some(room(cell)) == most);
    }
    cells
}

#[derive(Clone, Copy, Default)]
struct Lines {
    worth: u64,
    /// The different cells on which the player could then win.
    threats: usize,
}

/// Sums the lines through an empty cell, in one direction, that the player can still complete.
fn open_lines(game: &Game, cell: Cell, (rows, cols): (i32, i32), player: PlayerId) -> Lines {
    let rules = game.rules();
    let (length, board) = (rules.win_length() as i32, rules.size().area());
    let at = |n: i32| cell.offset(n * rows, n * cols);
    // Each cell is read once, since a lookup is most of the cost on an unbounded board. Bit n of a
    // side is the cell n steps out.
    let survey = |side: i32| {
        let (mut owned, mut room) = (0u128, 0);
        for n in 1..length + i32::from(rules.is_exact()) {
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

    let mut lines = Lines::default();
    let mut last_gap = None;
    let mut marks = (first..first + length - 1).filter(|&n| own(n)).count();
    for start in first..=last + 1 - length {
        let end = start + length;
        marks += usize::from(own(end - 1));
        if !(rules.is_exact() && (own(start - 1) || own(end))) {
            let short = (length as usize - marks).saturating_sub(1).max(1);
            lines.worth += WORTH[short.min(WORTH.len()) - 1];
            if short == 1 {
                let gap = (start..end).find(|&n| n != 0 && !own(n));
                lines.threats += usize::from(gap != last_gap);
                last_gap = gap;
            }
        }
        marks -= usize::from(own(start));
    }
    lines
}

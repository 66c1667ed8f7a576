//! Wins in one move, under any rules and for any number of players.
//!
//! [`winning_cells`] answers once, in time that grows with the marks. [`WinTracker`] answers at every
//! move of a game, in time that does not.

use std::collections::BTreeSet;

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, derive_seed};

/// The wins in one move of a game that is being played. Each question costs only the moves made
/// since the last, unless the game has gone back or is another.
#[derive(Clone, Debug, Default)]
pub(crate) struct WinTracker {
    cursor: GameCursor,
    gaps: BTreeSet<(PlayerId, Cell)>,
}

pub(crate) use WinTracker as Wins; // SHIM: Wins -> WinTracker

impl WinTracker {
    // SHIM: of -> cells
    pub(crate) fn of(&mut self, game: &Game, player: PlayerId) -> impl Iterator<Item = Cell> {
        self.cells(game, player)
    }

    /// The cells on which the player could win now, in reading order.
    pub(crate) fn cells(&mut self, game: &Game, player: PlayerId) -> impl Iterator<Item = Cell> {
        self.sync(game);
        let (first, last) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        let cells = self.gaps.range((player, first)..=(player, last)).map(|&(_, cell)| cell);
        cells.filter(move |&cell| game.would_win(cell, player))
    }

    /// The win of the player to move, or else a legal block of whoever could win soonest.
    pub(crate) fn urgent_move(&mut self, game: &Game) -> Option<Cell> {
        let is_legal = |&cell: &Cell| game.check(cell).is_ok();
        game.turn_order().find_map(|player| self.cells(game, player).find(is_legal))
    }

    fn sync(&mut self, game: &Game) {
        // A finished game shows no wins, yet it may be reopened as it stands.
        if game.is_over() {
            return;
        }
        match self.cursor.advance(game) {
            Some(marks) => marks.for_each(|(mark, owner)| self.add_mark(game, mark, owner)),
            None => self.gaps = gaps(game).map(|(cell, player)| (player, cell)).collect(),
        }
    }

    /// A mark fills its cell, and makes or spoils a win only at the ends of the runs that it joins.
    fn add_mark(&mut self, game: &Game, mark: Cell, owner: PlayerId) {
        for player in game.turn_order() {
            self.gaps.remove(&(player, mark));
        }
        let length = game.rules().win_length() as i32;
        for (rows, cols) in DIRECTIONS {
            for side in [1, -1] {
                let mut run = (1..=length).map(|n| mark.offset(n * side * rows, n * side * cols));
                let Some(end) = run.find(|&cell| game.owner(cell) != Some(owner)) else { continue };
                if game.completes_line(end, owner) {
                    self.gaps.insert((owner, end));
                } else {
                    self.gaps.remove(&(owner, end));
                }
            }
        }
    }
}

/// How many moves are made before this player's next.
pub(crate) fn turns_until(game: &Game, player: PlayerId) -> usize {
    let players = game.player_count();
    (player.index() + players - game.to_move().index()) % players
}

/// How far a game has been read. It lets an index of the marks catch up from the game alone,
/// whatever has been undone or loaded meanwhile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameCursor(Option<Checkpoint>);

#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    turn: usize,
    key: u64,
}

impl GameCursor {
    /// Moves to the end of the game, and returns the marks made since the last call. It is `None`
    /// if the game does not go on from there, and so has to be read afresh.
    pub(crate) fn advance<'a>(
        &mut self,
        game: &'a Game,
    ) -> Option<impl Iterator<Item = (Cell, PlayerId)> + use<'a>> {
        let now = Checkpoint { turn: game.moves().len(), key: game.key() };
        let then = self.0.replace(now)?;
        let goes_on = game.key_before(then.turn) == Some(then.key);
        goes_on.then(|| (then.turn..now.turn).map(|turn| (game.moves()[turn], game.mover_of(turn))))
    }
}

/// Cells counted at one go, as a branch after each would be mispredicted on a crowded board.
const PROBE_BATCH: i32 = 6;
/// The sieve's size. At this many, few of its bits are set.
const BITS_PER_MARK: usize = 32;

/// Every cell on which a player could win now, with that player. A cell may come more than once.
pub(crate) fn winning_cells(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    gaps(game).filter(|&(cell, player)| game.would_win(cell, player))
}

/// As [`winning_cells`], but also those that nothing holds up yet under gravity.
fn gaps(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    let filter = BloomFilter::new(game);
    let length = game.rules().win_length() as i32;
    let lines = game.marks().flat_map(|(mark, owner)| DIRECTIONS.map(|step| (mark, owner, step)));
    lines
        .filter(move |&(mark, owner, step)| filter.may_start_line(mark, owner, step, length))
        .filter(|&(mark, owner, (rows, cols))| game.owner(mark.offset(-rows, -cols)) != Some(owner))
        .flat_map(move |(first, owner, (rows, cols))| {
            // The missing mark is before the line's first, or in the first gap after it.
            let along = |steps: i32| first.offset(steps * rows, steps * cols);
            let gap = (1..length).map(along).find(|&cell| game.owner(cell) != Some(owner));
            gap.into_iter().chain([along(-1)]).map(move |cell| (cell, owner))
        })
        .filter(|&(cell, owner)| game.completes_line(cell, owner))
}

/// A set of marks that may hold some by mistake, and never misses one.
struct BloomFilter {
    words: Vec<u64>,
    shift: u32,
    /// What a row, a column and a player each add to a hash.
    factors: [u64; 3],
}

impl BloomFilter {
    fn new(game: &Game) -> Self {
        let bits = (game.mark_count() * BITS_PER_MARK).next_power_of_two().max(64);
        let mut filter = Self {
            words: vec![0; bits / 64],
            shift: u64::BITS - bits.ilog2(),
            factors: [0, 1, 2].map(|index| derive_seed(0, index)),
        };
        for (cell, owner) in game.marks() {
            let bit = (filter.hash(cell, owner) >> filter.shift) as usize;
            filter.words[bit / 64] |= 1 << (bit % 64);
        }
        filter
    }

    /// Whether the owner may hold all but one of the `length` cells from `mark` on.
    #[inline]
    fn may_start_line(&self, mark: Cell, owner: PlayerId, step: (i32, i32), length: i32) -> bool {
        let step = self.hash(step.into(), PlayerId::FIRST);
        let (mut at, mut left, mut gaps) = (self.hash(mark, owner), length - 1, 0);
        while left > 0 && gaps <= 1 {
            for _ in 0..left.min(PROBE_BATCH) {
                at = at.wrapping_add(step);
                let bit = (at >> self.shift) as usize;
                gaps += !self.words[bit / 64] >> (bit % 64) & 1;
            }
            left -= PROBE_BATCH;
        }
        gaps <= 1
    }

    /// Linear, so that a step along a line always adds the same.
    #[inline]
    fn hash(&self, cell: Cell, owner: PlayerId) -> u64 {
        let parts = [cell.row as u64, cell.col as u64, owner.index() as u64];
        let terms = parts.into_iter().zip(self.factors).map(|(part, by)| part.wrapping_mul(by));
        terms.fold(0, u64::wrapping_add)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{GameCursor, WinTracker, winning_cells};
    use crate::domain::{Cell, Game, PlayerId, Rules, derive_seed};

    fn rules(board: &str, win: usize) -> Rules {
        Rules::new(board.parse().unwrap()).with_win_length(win).unwrap()
    }

    #[test]
    fn the_scan_and_the_tracker_agree_with_asking_about_every_cell() {
        let variants = [
            (rules("3", 3), 2),
            (rules("1x9", 2), 3),
            (rules("7", 4), 2),
            (rules("7", 3).with_exact(true), 2),
            (rules("6x7", 4).with_gravity().unwrap(), 2),
            (rules("6x7", 3).with_exact(true).with_gravity().unwrap(), 3),
            (rules("8", 5).with_renju().unwrap(), 2),
            (rules("infinite", 3), 4),
        ];
        // One tracker for all, since new rules may come at any time.
        let mut wins = WinTracker::default();
        let mut rolls = (0..).map(|index| derive_seed(1, index) as usize);
        let mut below = |count: usize| rolls.next().unwrap() % count;
        for (rules, players) in variants {
            let mut game = Game::with_players(rules, players).unwrap();
            let mut seen = 0;
            for _ in 0..150 {
                // Wins are left standing, so that they pile up.
                for _ in 0..below(4) {
                    let mover = game.to_move();
                    let quiet: Vec<_> =
                        game.legal_moves().filter(|&cell| !game.would_win(cell, mover)).collect();
                    if quiet.is_empty() || game.moves().len() > 50 {
                        game.rewind(below(game.moves().len()));
                    } else {
                        game.play(quiet[below(quiet.len())]).unwrap();
                    }
                }
                let scanned: BTreeSet<_> = winning_cells(&game).collect();
                for player in game.turn_order() {
                    let mut expected = game.free_cells().to_vec();
                    expected.retain(|&cell| game.would_win(cell, player));
                    expected.sort();
                    let own = scanned.iter().filter(|win| win.1 == player).map(|win| win.0);
                    assert_eq!(own.collect::<Vec<_>>(), expected, "{game:?}");
                    assert_eq!(wins.cells(&game, player).collect::<Vec<_>>(), expected, "{game:?}");
                    seen += expected.len();
                }
            }
            assert!(seen > 10, "{rules:?}");
        }
    }

    #[test]
    fn a_cursor_gives_only_the_new_marks_of_a_game_that_goes_on() {
        let mut cursor = GameCursor::default();
        let mut since = |game: &Game| cursor.advance(game).map(Vec::from_iter);
        let mut game = Game::new(Rules::default());
        game.play(Cell::new(1, 1)).unwrap();
        assert_eq!(since(&game), None);
        assert_eq!(since(&game), Some(vec![]));
        game.play(Cell::new(2, 2)).unwrap();
        assert_eq!(since(&game), Some(vec![(Cell::new(2, 2), PlayerId::SECOND)]));
        game.undo();
        game.play(Cell::new(3, 3)).unwrap();
        assert_eq!(since(&game), None);
        game.undo();
        assert_eq!(since(&game), None);
    }
}

//! Wins in one move, under any rules and for any number of players.
//!
//! A *gap* is an empty cell that would complete a player's line. [`winning_cells`] scans the whole
//! game for gaps, in time that grows with the marks. [`WinTracker`] updates them move by move, in
//! time that does not.

use std::collections::BTreeSet;

use crate::domain::{Cell, DIRECTIONS, Game, PlayerId, derive_seed};

/// Tracks the wins in one move while a game is played. A query costs only the moves made since the
/// last query. After an undo that it was not told of, or for another game, it scans the whole game
/// again.
#[derive(Clone, Debug, Default)]
pub(crate) struct WinTracker {
    cursor: GameCursor,
    gaps: BTreeSet<(PlayerId, Cell)>,
}

impl WinTracker {
    /// The cells on which the player could win now, in reading order.
    pub(crate) fn cells(&mut self, game: &Game, player: PlayerId) -> impl Iterator<Item = Cell> {
        self.sync(game);
        let (first, last) = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        let cells = self.gaps.range((player, first)..=(player, last)).map(|&(_, cell)| cell);
        cells.filter(move |&cell| game.would_win(cell, player))
    }

    /// A winning move for the player to move, or else a legal block of the player who could win
    /// soonest.
    pub(crate) fn urgent_move(&mut self, game: &Game) -> Option<Cell> {
        let is_legal = |&cell: &Cell| game.check(cell).is_ok();
        game.turn_order().find_map(|player| self.cells(game, player).find(is_legal))
    }

    /// Takes back the last move of `game`, and follows it without a scan.
    pub(crate) fn undo(&mut self, game: &mut Game) -> Option<Cell> {
        self.sync(game);
        let is_synced = !game.is_over();
        let cell = game.undo()?;
        if is_synced {
            self.cursor.advance(game);
            self.update(game, cell, game.to_move());
        }
        Some(cell)
    }

    fn sync(&mut self, game: &Game) {
        // A finished game shows no wins, but it may be reopened with the same marks. So the cursor
        // must not move past it.
        if game.is_over() {
            return;
        }
        match self.cursor.advance(game) {
            Some(marks) => marks.for_each(|(mark, owner)| self.update(game, mark, owner)),
            None => self.gaps = gaps(game).map(|(cell, player)| (player, cell)).collect(),
        }
    }

    /// Updates the gaps for a mark that was made or taken back. That can make or spoil a gap only in
    /// its own cell, and at the ends of the runs that it touches.
    fn update(&mut self, game: &Game, mark: Cell, owner: PlayerId) {
        for player in game.turn_order() {
            self.check_gap(game, mark, player);
        }
        let length = game.rules().win_length() as i32;
        for (rows, cols) in DIRECTIONS {
            for side in [1, -1] {
                let mut run = (1..=length).map(|n| mark.offset(n * side * rows, n * side * cols));
                let Some(end) = run.find(|&cell| game.owner(cell) != Some(owner)) else { continue };
                self.check_gap(game, end, owner);
            }
        }
    }

    fn check_gap(&mut self, game: &Game, cell: Cell, player: PlayerId) {
        if game.completes_line(cell, player) {
            self.gaps.insert((player, cell));
        } else {
            self.gaps.remove(&(player, cell));
        }
    }
}

/// The number of moves that are made before this player's next one.
pub(crate) fn turns_until(game: &Game, player: PlayerId) -> usize {
    let players = game.player_count();
    (player.index() + players - game.to_move().index()) % players
}

/// Remembers how far a game has been read. An incremental index of the marks uses it to catch up
/// from the game alone, whatever was undone or loaded meanwhile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GameCursor(Option<Checkpoint>);

/// A number of moves, and the game's hash key after them.
#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    turn: usize,
    key: u64,
}

impl GameCursor {
    /// Moves to the end of the game, and returns the marks made since the last call. It returns
    /// `None` if the game does not continue from there, and so has to be read from the start.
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

/// The Bloom filter probes this number of cells between two branches. A branch after each cell
/// would often be mispredicted on a crowded board.
const PROBE_BATCH: i32 = 6;
/// The size of the Bloom filter. At this size, few of its bits are set.
const BITS_PER_MARK: usize = 32;

/// Every cell on which a player could win now, with that player. A cell may come more than once.
pub(crate) fn winning_cells(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    gaps(game).filter(|&(cell, player)| game.would_win(cell, player))
}

/// Every gap, with its player. Unlike [`winning_cells`], it includes cells that cannot be played
/// yet under gravity.
///
/// Looking up every mark's neighbours in the game would be too slow. So a Bloom filter first picks
/// the marks that may start a line, and the scan takes a few milliseconds among any number of
/// marks.
fn gaps(game: &Game) -> impl Iterator<Item = (Cell, PlayerId)> {
    let filter = BloomFilter::new(game);
    let length = game.rules().win_length() as i32;
    let lines = game.marks().flat_map(|(mark, owner)| DIRECTIONS.map(|step| (mark, owner, step)));
    lines
        .filter(move |&(mark, owner, step)| filter.may_start_line(mark, owner, step, length))
        .filter(|&(mark, owner, (rows, cols))| game.owner(mark.offset(-rows, -cols)) != Some(owner))
        .flat_map(move |(first, owner, (rows, cols))| {
            // The missing mark is just before `first`, or in the first hole after it.
            let along = |steps: i32| first.offset(steps * rows, steps * cols);
            let gap = (1..length).map(along).find(|&cell| game.owner(cell) != Some(owner));
            gap.into_iter().chain([along(-1)]).map(move |cell| (cell, owner))
        })
        .filter(|&(cell, owner)| game.completes_line(cell, owner))
}

/// A Bloom filter of the game's marks, with one hash. It may give a false positive, but never a
/// false negative.
struct BloomFilter {
    words: Vec<u64>,
    shift: u32,
    /// The hash is `row * factors[0] + col * factors[1] + player * factors[2]`.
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

    /// The hash is linear, so a step along a line always adds the same amount.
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
                if below(3) == 0 {
                    wins.undo(&mut game);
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

//! One game: its moves, which moves are legal, and how it ends.

mod board;
mod geometry;
pub(super) mod hash;
mod outcome;
mod renju;
mod rules;

use std::fmt;
use std::ops::BitXor;

pub use geometry::{Area, Cell, Line};
pub use outcome::{Ending, MoveError, Outcome, PlayerId};
pub use renju::Foul;
pub use rules::{BoardSize, Rules, RulesError};

pub(crate) use geometry::DIRECTIONS;
pub(crate) use hash::derive_seed;
pub(crate) use rules::{GomokuRule, Variant};

use board::Board;
use hash::mark_key;

/// A game on the unbounded board is drawn after this number of moves.
pub(crate) const UNBOUNDED_MOVE_LIMIT: usize = 100_000;

const MAX_PLAYERS: usize = 100;
const MAX_SETUP: usize = 100_000;

/// One game on any board: its rules, a set-up (usually empty) and the moves since.
///
/// ```
/// use noughts::{Game, MoveError, PlayerId, Rules};
///
/// let mut game = Game::new(Rules::default());
/// for cell in [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)] {
///     game.play(cell.into())?;
/// }
/// assert_eq!(game.winner(), Some(PlayerId::FIRST));
/// assert_eq!(game.play((3, 3).into()), Err(MoveError::GameOver));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    players: u8,
    setup: Vec<(Cell, PlayerId)>,
    moves: Vec<Cell>,
    first_mover: PlayerId,
    to_move: PlayerId,
    outcome: Option<Outcome>,
    board: Board,
    /// The XOR of the Zobrist keys of all the marks.
    marks_key: u64,
}

impl Game {
    /// An empty board for two players.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            players: 2,
            setup: Vec::new(),
            moves: Vec::new(),
            first_mover: PlayerId::FIRST,
            to_move: PlayerId::FIRST,
            outcome: None,
            board: Board::new(rules.size()),
            marks_key: 0,
        }
    }

    /// An empty board for any number of players.
    ///
    /// # Errors
    /// Unless there are 2 to 100, or under renju 2.
    pub fn with_players(rules: Rules, players: usize) -> Result<Self, RulesError> {
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(RulesError::PlayerCount);
        }
        if rules.is_renju() && players != 2 {
            return Err(RulesError::Renju);
        }
        let players = players as u8;
        Ok(Self { players, ..Self::new(rules) })
    }

    /// Starts again from a set-up: marks that are on the board before the first move. They may come
    /// in any order, and the players need not have equally many. The first player is to move.
    ///
    /// A set-up that holds a winning line, or fills the board, is a finished game.
    ///
    /// # Errors
    /// If a mark is off the board, on another mark, floating, or of a player who is not in the
    /// game, or if there are over 100,000.
    pub fn with_setup(
        mut self,
        marks: impl IntoIterator<Item = (Cell, PlayerId)>,
    ) -> Result<Self, MoveError> {
        // Count the marks first, since placing too many on the unbounded board would be slow.
        let marks: Vec<_> = marks.into_iter().take(MAX_SETUP + 1).collect();
        if marks.len() > MAX_SETUP {
            return Err(MoveError::TooManyMarks);
        }
        self.restart();
        for (cell, player) in marks {
            self.check_free(cell)?;
            self.check_player(player)?;
            self.mark(cell, player);
            self.setup.push((cell, player));
        }
        match self.setup.iter().find(|&&(cell, _)| self.floats(cell)) {
            Some(&(cell, _)) => Err(MoveError::Floating(cell)),
            None => self.with_first_mover(PlayerId::FIRST),
        }
    }

    /// Starts afresh from the set-up, with this player to move.
    ///
    /// # Errors
    /// If the player is not in the game.
    pub fn with_first_mover(mut self, player: PlayerId) -> Result<Self, MoveError> {
        self.check_player(player)?;
        self.rewind(0);
        (self.first_mover, self.to_move, self.outcome) = (player, player, None);
        self.outcome = (self.setup.iter())
            .find_map(|&(cell, player)| self.win_at(cell, player))
            .or_else(|| self.drawn_outcome());
        Ok(self)
    }

    /// Goes back to an empty board.
    pub fn restart(&mut self) {
        self.setup.clear();
        self.moves.clear();
        (self.first_mover, self.to_move) = (PlayerId::FIRST, PlayerId::FIRST);
        self.outcome = None;
        self.board.clear();
        self.marks_key = 0;
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many players there are.
    pub fn player_count(&self) -> usize {
        self.players.into()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> PlayerId {
        self.to_move
    }

    /// Who made, or is to make, the first move.
    pub fn first_mover(&self) -> PlayerId {
        self.first_mover
    }

    /// Who moves at `turn`, which counts from 0.
    pub(crate) fn mover_of(&self, turn: usize) -> PlayerId {
        PlayerId::new(((self.first_mover.index() + turn) % self.player_count()) as u8)
    }

    /// Every player in the order in which they move next, from [`to_move`](Self::to_move).
    pub fn turn_order(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let first = self.to_move.index() as u8;
        (first..self.players).chain(0..first).map(PlayerId::new)
    }

    /// The marks that were there before the first move.
    pub fn setup(&self) -> &[(Cell, PlayerId)] {
        &self.setup
    }

    /// The moves, oldest first.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves.last().copied()
    }

    /// Every mark with its owner: the set-up, then the moves.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, PlayerId)> + Clone {
        let movers = (0..self.players).map(PlayerId::new).cycle().skip(self.first_mover.index());
        (self.setup.iter().copied()).chain(self.moves.iter().copied().zip(movers))
    }

    /// How many marks there are, the set-up's included.
    pub(crate) fn mark_count(&self) -> usize {
        self.setup.len() + self.moves.len()
    }

    /// Whose mark is on the cell.
    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<PlayerId> {
        self.board.owner(cell)
    }

    /// The empty cells, in no particular order. An unbounded board lists only those within two
    /// steps of a mark or of its 3x3 start, although any other may be played too.
    pub fn free_cells(&self) -> &[Cell] {
        self.board.free()
    }

    /// The area that a picture of the game must show. That is the whole of a bounded board. On an
    /// unbounded board it holds the 3x3 start and every mark.
    pub fn extent(&self) -> Area {
        self.board.extent()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// The player who made a line. With two players, also the opponent of one who resigned,
    /// forfeited or ran out of time.
    pub fn winner(&self) -> Option<PlayerId> {
        match self.outcome.as_ref()? {
            Outcome::Won { player, .. } => Some(*player),
            Outcome::Ended(ending) if self.players == 2 => {
                ending.loser().map(|p| self.next_player(p))
            }
            _ => None,
        }
    }

    /// Marks the cell for the player to move.
    ///
    /// # Errors
    /// As [`check`](Self::check), and nothing changes.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check(cell)?;
        let player = self.to_move;
        self.mark(cell, player);
        self.moves.push(cell);
        self.to_move = self.next_player(player);
        // Skip the search for a line until somebody has enough marks for one. On a small board
        // that saves it for half of all moves.
        let too_early = self.setup.is_empty()
            && self.moves.len() <= (self.rules.win_length() - 1) * self.player_count();
        let win = if too_early { None } else { self.win_at(cell, player) };
        self.outcome = win.or_else(|| self.drawn_outcome());
        Ok(())
    }

    /// Takes back the latest move and returns it, reopening a finished game.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.to_move = self.owner(cell)?;
        self.board.unmark(cell);
        self.toggle_key(cell, self.to_move);
        self.outcome = None;
        Some(cell)
    }

    /// Cuts the game short.
    ///
    /// # Errors
    /// If it is over already, or the ending names a player who is not in it.
    pub fn end(&mut self, ending: Ending) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        if let Some(loser) = ending.loser() {
            self.check_player(loser)?;
        }
        self.outcome = Some(Outcome::Ended(ending));
        Ok(())
    }

    /// How the game was cut short, if it was.
    pub fn ending(&self) -> Option<&Ending> {
        match &self.outcome {
            Some(Outcome::Ended(ending)) => Some(ending),
            _ => None,
        }
    }

    /// Reopens the game as it stood after `turn` moves.
    pub(crate) fn rewind(&mut self, turn: usize) {
        self.outcome.take_if(|outcome| matches!(outcome, Outcome::Ended(_)));
        while self.moves.len() > turn {
            self.undo();
        }
    }

    #[inline(always)]
    fn mark(&mut self, cell: Cell, player: PlayerId) {
        self.board.mark(cell, player);
        self.toggle_key(cell, player);
    }

    pub(super) fn check_player(&self, player: PlayerId) -> Result<(), MoveError> {
        let known = player.index() < self.player_count();
        known.then_some(()).ok_or(MoveError::NoSuchPlayer(player))
    }

    pub(super) fn next_player(&self, player: PlayerId) -> PlayerId {
        let next = player.index() as u8 + 1;
        PlayerId::new(if next == self.players { 0 } else { next })
    }
}

/// Which moves are legal, and what ends the game.
impl Game {
    /// Checks a move without making it.
    ///
    /// # Errors
    /// If the game is over, or the cell is off the board, marked, floating or forbidden.
    #[inline(always)]
    pub fn check(&self, cell: Cell) -> Result<(), MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        self.check_free(cell)?;
        if self.rules().variant() == Variant::Plain { Ok(()) } else { self.check_variant(cell) }
    }

    /// Out of line, so that the plain check is small enough to inline.
    #[inline(never)]
    fn check_variant(&self, cell: Cell) -> Result<(), MoveError> {
        let error = match self.rules().variant() {
            Variant::Plain => None,
            Variant::Gravity => self.floats(cell).then_some(MoveError::Floating(cell)),
            Variant::Renju if self.to_move() != PlayerId::FIRST => None,
            Variant::Renju => self.foul(cell).map(|foul| MoveError::Forbidden(cell, foul)),
        };
        error.map_or(Ok(()), Err)
    }

    /// The [`free_cells`](Self::free_cells) that the player to move may play, in no
    /// particular order. A finished game has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone {
        self.free_cells().iter().copied().filter(|&cell| self.check(cell).is_ok())
    }

    /// One of the [`legal_moves`](Self::legal_moves), each as likely as another. `random_below(n)`
    /// must return a random number in `0..n`.
    ///
    /// Use this for random playouts. It checks a few cells, where `legal_moves` checks them all,
    /// which under renju is slow.
    ///
    /// ```
    /// use noughts::{Game, Preset};
    /// use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    ///
    /// let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    /// let mut game = Game::new(Preset::Renju.rules());
    /// while let Some(cell) = game.random_move(|n| rng.random_range(0..n)) {
    ///     game.play(cell)?;
    /// }
    /// assert!(game.is_over());
    /// # Ok::<(), noughts::MoveError>(())
    /// ```
    #[inline]
    pub fn random_move(&self, mut random_below: impl FnMut(usize) -> usize) -> Option<Cell> {
        /// Rejection sampling gives up after this many illegal cells, and lists the legal ones.
        const SAMPLES: usize = 4;

        if self.is_over() {
            return None;
        }
        let mut pick = |cells: &[Cell]| cells.get(random_below(cells.len())).copied();
        for _ in 0..SAMPLES {
            let cell = pick(self.free_cells())?;
            if self.rules.variant() == Variant::Plain || self.check_variant(cell).is_ok() {
                return Some(cell);
            }
        }
        pick(&self.legal_moves().collect::<Vec<_>>())
    }

    /// Where a mark dropped into this column lands. It is `None` if the column is full or off the
    /// board, and without gravity.
    pub fn landing(&self, col: i32) -> Option<Cell> {
        let board = self.rules().has_gravity().then(|| self.rules().size().area())?;
        let mut upwards = board.rows().rev().map(|row| Cell::new(row, col));
        upwards.find(|&cell| self.check_free(cell).is_ok())
    }

    /// Whether this player, if it were their turn, could mark the cell and win.
    pub fn would_win(&self, cell: Cell, player: PlayerId) -> bool {
        self.completes_line(cell, player) && !self.floats(cell)
    }

    /// As [`would_win`](Self::would_win), but under gravity the cell need not be playable yet.
    pub(crate) fn completes_line(&self, cell: Cell, player: PlayerId) -> bool {
        self.check_free(cell).is_ok() && !self.is_over() && self.win_at(cell, player).is_some()
    }

    /// Under renju, why the first player may not mark this empty cell, whoever is to move.
    pub(crate) fn foul(&self, cell: Cell) -> Option<Foul> {
        let applies = self.rules().is_renju() && self.check_free(cell).is_ok();
        applies.then(|| renju::foul(&self.board, self.rules().size().area(), cell))?
    }

    /// The cells that renju forbids to the player to move, in reading order.
    pub(crate) fn forbidden_cells(&self) -> impl Iterator<Item = (Cell, Foul)> {
        let cells = self.rules().is_renju().then(|| self.extent().cells()).into_iter().flatten();
        cells.filter_map(|cell| match self.check(cell) {
            Err(MoveError::Forbidden(cell, foul)) => Some((cell, foul)),
            _ => None,
        })
    }

    #[inline(always)]
    fn check_free(&self, cell: Cell) -> Result<(), MoveError> {
        if !self.rules().size().area().contains(cell) {
            Err(MoveError::OffBoard(cell))
        } else if self.owner(cell).is_some() {
            Err(MoveError::Taken(cell))
        } else {
            Ok(())
        }
    }

    /// Whether, under gravity, the cell below is empty.
    fn floats(&self, cell: Cell) -> bool {
        self.rules().has_gravity() && self.check_free(cell.offset(1, 0)).is_ok()
    }

    /// The win that this player's mark on `cell` is, or would be, part of.
    #[inline]
    fn win_at(&self, cell: Cell, player: PlayerId) -> Option<Outcome> {
        let line = self.board.line_through(cell, player, self.rules())?;
        Some(Outcome::Won { player, line })
    }

    fn drawn_outcome(&self) -> Option<Outcome> {
        if self.free_cells().is_empty() {
            return Some(Outcome::BoardFull);
        }
        if self.rules().is_renju() && self.legal_moves().next().is_none() {
            return Some(Outcome::Stalemate);
        }
        (self.moves().len() >= UNBOUNDED_MOVE_LIMIT).then_some(Outcome::Ended(Ending::MoveLimit))
    }
}

/// The Zobrist key.
impl Game {
    /// The Zobrist key of the position, for a transposition table. It takes constant time.
    ///
    /// It depends on the rules, the marks and who is to move, but not on the order of the moves.
    /// Two positions share a key only by a chance of about 1 in 2⁶⁴. Keys may differ between
    /// releases, so do not store them.
    #[doc(alias = "zobrist", alias = "hash")]
    pub fn key(&self) -> u64 {
        self.position_key(self.marks_key, self.to_move())
    }

    /// What [`key`](Self::key) was after `turn` moves. Its cost is proportional to the moves since.
    pub(crate) fn key_before(&self, turn: usize) -> Option<u64> {
        let since = self.moves().get(turn..)?.iter().zip(turn..);
        let keys = since.map(|(&cell, turn)| mark_key(cell, self.mover_of(turn)));
        Some(self.position_key(keys.fold(self.marks_key, u64::bitxor), self.mover_of(turn)))
    }

    fn position_key(&self, marks_key: u64, to_move: PlayerId) -> u64 {
        let (rules, players) = (self.rules(), self.player_count());
        let (rows, cols) = rules.size().sides().unwrap_or_default();
        let (exact, variant) = (rules.is_exact().into(), rules.variant() as usize);
        let rest = [rows, cols, rules.win_length(), exact, variant, players, to_move.index()];
        rest.into_iter().fold(marks_key, |key, part| derive_seed(key, part as u64))
    }

    /// Puts a mark into the key, or takes it out again.
    #[inline]
    fn toggle_key(&mut self, cell: Cell, player: PlayerId) {
        self.marks_key ^= mark_key(cell, player);
    }
}

/// Two games are equal if their rules, set-ups, moves and outcomes are. The board follows from those.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.players, &self.outcome) == (other.rules, other.players, &other.outcome)
            && (&self.setup, self.first_mover) == (&other.setup, other.first_mover)
            && self.moves == other.moves
    }
}

impl Eq for Game {}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("rules", &self.rules)
            .field("players", &self.players)
            .field("setup", &self.setup)
            .field("first_mover", &self.first_mover)
            .field("moves", &self.moves)
            .field("outcome", &self.outcome)
            .finish_non_exhaustive()
    }
}

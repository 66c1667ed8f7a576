//! The search's board. It keeps both players' patterns on every empty cell, the threat counts, the
//! Zobrist key and the NNUE's accumulators up to date as moves are played and undone.

use fearless_simd::Level;

use super::bitboard::Bitboards;
use super::frame::{Frame, Point};
use super::nnue::stack::{AccumulatorStack, Inputs};
use super::nnue::weights::{self, MAX_DISTANCE, policy_case};
use super::nnue::{Evaluation, Network};
use super::params;
use super::patterns::Side::{Them, Us};
use super::patterns::{Pattern, PatternTable, Shapes, Side, Square, Stance, Threat, ThreatCounts};
use super::shape::Shape;
use super::value::{MAX_EVAL, Value};
use super::zobrist::{SIDE_TO_MOVE_KEY, hash64, mark_key};
use crate::domain::{Game, PlayerId};
use crate::engine::limits::{Aborted, SearchLimits};

/// The bytes that a position needs for each point of its frame, lists included.
pub(crate) const BYTES_PER_POINT: usize = 56;
/// Every empty cell within this distance of one of the game's marks is a candidate move.
const CANDIDATE_RADIUS: isize = 2;
/// With more candidates than this, a node counts as slow.
const SLOW_CANDIDATES: usize = 1000;
/// The number of cells that are set up between two checks of the limits.
const SETUP_POLL_INTERVAL: usize = 256;
/// A longer line takes more marks than shapes can see, so the NNUE says nothing about it.
const MAX_NNUE_WIN_LENGTH: usize = 6;

/// A position inside a frame. Arrays of two are indexed by player.
pub(crate) struct Position<'a> {
    network: &'a Network,
    patterns: [&'a PatternTable; 2],
    bitboards: Bitboards,
    /// The distance between neighbouring points in each direction.
    steps: [isize; 4],
    win_length: usize,
    bounded: bool,
    renju: bool,
    /// Whether the game had only its first few marks at the root.
    is_opening: bool,
    /// Whether a node may take so long that the limits must be checked at each.
    has_slow_nodes: bool,
    state: State,
    squares: Vec<Square>,
    /// The moves worth generating: the cells near a mark of the game, and those that would make an
    /// open two or better. Some have been marked since they were listed.
    candidates: Vec<Point>,
    /// The cells on which each player can make a four or better, or could earlier in this line.
    fours: [Vec<Point>; 2],
    /// The squares as they were before each change. Undo restores them, and the NNUE reads from
    /// them what has changed.
    journal: Vec<Square>,
    undo_stack: Vec<Undo>,
    accumulators: AccumulatorStack,
}

/// What a move changes besides the squares. Undo copies it back whole.
#[derive(Clone, Copy, Default)]
struct State {
    threats: [ThreatCounts; 2],
    key: u64,
    last_move: [Option<Point>; 2],
    /// The index of the player to move.
    mover: usize,
    empty_cells: usize,
    proofs_are_sound: bool,
}

/// The state before a move, and the lengths of the lists that the move adds to.
struct Undo {
    state: State,
    journal_len: usize,
    candidates_len: usize,
    fours_len: [usize; 2],
}

impl<'a> Position<'a> {
    // Set-up

    /// Sets up the framed part of the game. `seed` enters the Zobrist key.
    pub(crate) fn new(
        game: &Game,
        frame: &Frame,
        network: &'a Network,
        seed: u64,
        limits: &SearchLimits,
    ) -> Result<Self, Aborted> {
        limits.check()?;
        let (rules, mover) = (game.rules(), game.to_move().index());
        let renju = rules.is_renju();
        let first_player_patterns =
            if renju { PatternTable::for_black() } else { network.patterns() };
        let mut position = Self {
            network,
            patterns: [first_player_patterns, network.patterns()],
            renju,
            has_slow_nodes: false,
            bitboards: Bitboards::new(rules, frame),
            steps: frame.steps().map(|step| step as isize),
            win_length: rules.win_length(),
            bounded: !rules.size().is_unbounded(),
            is_opening: game.mark_count() <= params::OPENING_MARKS,
            state: State { mover, proofs_are_sound: frame.holds_all_marks(), ..State::default() },
            squares: vec![Square::default(); frame.len()],
            candidates: Vec::new(),
            fours: Default::default(),
            journal: Vec::new(),
            undo_stack: Vec::new(),
            accumulators: AccumulatorStack::new(Level::new()),
        };
        let rules_salt = 2 * rules.win_length() as u64 + u64::from(rules.is_exact());
        let rules_salt = u64::from(renju) << 8 | rules_salt;
        position.state.key = hash64(hash64(hash64(seed) ^ rules_salt) ^ frame.hash());
        position.state.key ^= SIDE_TO_MOVE_KEY * mover as u64;
        for (player, &cell) in [1 - mover, mover].into_iter().zip(game.moves().iter().rev()) {
            position.state.last_move[player] = frame.point(cell);
        }
        position.place_marks(game, frame, limits)?;
        position.find_shapes(frame, limits)?;
        position.has_slow_nodes =
            !position.bitboards.has_shape_table() || position.candidates.len() > SLOW_CANDIDATES;
        Ok(position)
    }

    /// Fills in the squares and bitboards, and flags the cells near a mark as candidates.
    fn place_marks(
        &mut self,
        game: &Game,
        frame: &Frame,
        limits: &SearchLimits,
    ) -> Result<(), Aborted> {
        let stride = frame.stride();
        for (count, (point, cell)) in frame.cells().enumerate() {
            poll_limits(limits, count)?;
            let owner = game.owner(cell);
            let square = &mut self.squares[point.index()];
            (square.point, square.empty) = (point, owner.is_none());
            square.is_near_cut = !self.bounded && !frame.surrounds(point, self.win_length);
            square.place = [point.index() / stride, point.index() % stride].map(|n| n as u8);
            self.bitboards.clear_wall(point);
            let Some(owner) = owner else {
                self.state.empty_cells += 1;
                continue;
            };
            self.bitboards.toggle(point, owner);
            self.state.key ^= mark_key(point.index(), owner.index());
            self.state.proofs_are_sound &= !square.is_near_cut;
            for rows in -CANDIDATE_RADIUS..=CANDIDATE_RADIUS {
                for cols in -CANDIDATE_RADIUS..=CANDIDATE_RADIUS {
                    let near = point.offset(rows * stride as isize + cols);
                    self.squares[near.index()].is_candidate = true;
                }
            }
        }
        Ok(())
    }

    /// Computes the shapes and patterns of every empty cell, and the lists that follow from them.
    fn find_shapes(&mut self, frame: &Frame, limits: &SearchLimits) -> Result<(), Aborted> {
        for (count, (point, _)) in frame.cells().enumerate() {
            poll_limits(limits, count)?;
            let square = &mut self.squares[point.index()];
            if !square.empty {
                continue;
            }
            for direction in 0..4 {
                let shapes = self.bitboards.shapes(point, direction);
                for (player, shape) in shapes.into_iter().enumerate() {
                    square.shapes[player] = square.shapes[player].with(direction, shape);
                    square.is_candidate |= shape >= Shape::OpenTwo;
                }
            }
            for (player, threats) in self.state.threats.iter_mut().enumerate() {
                square.patterns[player] = self.patterns[player].of(square.shapes[player]);
                threats.replace(Pattern::default(), square.patterns[player]);
                if square.patterns[player].at_least(Threat::Four) {
                    self.fours[player].push(point);
                }
            }
            if square.is_candidate {
                self.candidates.push(point);
            }
        }
        Ok(())
    }

    // Making and unmaking moves

    /// Marks an empty cell for the side to move. The mark must not complete a line.
    pub(crate) fn play(&mut self, point: Point) {
        let Self { bitboards, state, squares, candidates, fours, journal, .. } = self;
        self.undo_stack.push(Undo {
            state: *state,
            journal_len: journal.len(),
            candidates_len: candidates.len(),
            fours_len: [fours[0].len(), fours[1].len()],
        });
        let (mut threats, squares) = (state.threats, &mut squares[..]);
        let patterns = self.patterns;
        let square = &mut squares[point.index()];
        journal.push(*square);
        for (counts, pattern) in threats.iter_mut().zip(square.patterns) {
            counts.replace(pattern, Pattern::default());
        }
        *square =
            Square { place: square.place, is_near_cut: square.is_near_cut, ..Square::default() };
        state.proofs_are_sound &= !square.is_near_cut;
        state.key ^= mark_key(point.index(), state.mover) ^ SIDE_TO_MOVE_KEY;
        state.last_move[state.mover] = Some(point);
        state.empty_cells -= 1;
        bitboards.toggle(point, PlayerId::new(state.mover as u8));
        state.mover ^= 1;

        // Only the cells in line with the move can change.
        let has_table = bitboards.has_shape_table();
        for (direction, step) in self.steps.into_iter().enumerate() {
            bitboards.for_each_affected(
                point,
                direction,
                #[inline(always)]
                |offset, shapes| {
                    let point = point.offset(offset * step);
                    let square = &mut squares[point.index()];
                    // Most of a long line stays as it is, and would swell the journal.
                    if !has_table && square.shapes.map(|old| old.get(direction)) == shapes {
                        return;
                    }
                    journal.push(*square);
                    for player in 0..2 {
                        square.shapes[player] =
                            square.shapes[player].with(direction, shapes[player]);
                        let new = patterns[player].of(square.shapes[player]);
                        let old = std::mem::replace(&mut square.patterns[player], new);
                        threats[player].replace(old, new);
                        if new.at_least(Threat::Four) & !old.at_least(Threat::Four) {
                            push_unique(&mut fours[player], point);
                        }
                    }
                    if !square.is_candidate & (shapes[0].max(shapes[1]) >= Shape::OpenTwo) {
                        square.is_candidate = true;
                        candidates.push(point);
                    }
                },
            );
        }
        state.threats = threats;
    }

    /// Plays a move, and counts it as a node.
    #[inline]
    pub(crate) fn play_counted(
        &mut self,
        point: Point,
        limits: &mut SearchLimits,
    ) -> Result<(), Aborted> {
        if self.has_slow_nodes {
            limits.check()?;
        }
        limits.tick()?;
        self.play(point);
        Ok(())
    }

    /// Takes back the latest [`play`](Self::play).
    pub(crate) fn undo(&mut self) {
        let Some(undo) = self.undo_stack.pop() else { return };
        self.state = undo.state;
        let played = self.journal[undo.journal_len].point;
        self.bitboards.toggle(played, PlayerId::new(self.state.mover as u8));
        let squares = &mut self.squares[..];
        for square in self.journal[undo.journal_len..].iter().rev() {
            squares[square.point.index()] = *square;
        }
        self.journal.truncate(undo.journal_len);
        self.accumulators.undo(undo.journal_len);
        self.candidates.truncate(undo.candidates_len);
        self.fours[0].truncate(undo.fours_len[0]);
        self.fours[1].truncate(undo.fours_len[1]);
    }

    /// Takes back moves until `ply` are left.
    pub(crate) fn rewind(&mut self, ply: i32) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// Passes the turn, but adds no ply. A second call takes the pass back.
    pub(crate) fn null_move(&mut self) {
        self.state.mover ^= 1;
        self.state.key ^= SIDE_TO_MOVE_KEY;
    }

    // Evaluation and policy

    /// The static evaluation for the side to move, with a little noise. It is meant for a position
    /// with no static win and no forced block.
    #[inline]
    pub(crate) fn evaluate(&mut self) -> Evaluation {
        if !self.has_nnue() {
            return Evaluation::default();
        }
        let bits = if self.is_opening { params::OPENING_NOISE_BITS } else { params::NOISE_BITS };
        let noise = (self.key() as i64 >> (i64::BITS - bits)) as Value;
        let eval = self.nnue_eval();
        Evaluation { value: (eval.value + noise).clamp(-MAX_EVAL, MAX_EVAL), ..eval }
    }

    /// Whether the NNUE serves this win length. If not, every evaluation is a draw.
    pub(crate) fn has_nnue(&self) -> bool {
        self.win_length() <= MAX_NNUE_WIN_LENGTH
    }

    /// What the NNUE makes of the position, for the side to move.
    pub(crate) fn nnue_eval(&mut self) -> Evaluation {
        let (accumulators, inputs) = self.nnue_inputs();
        accumulators.evaluation(&inputs)
    }

    /// A move's policy score from lookup tables alone, without running the NNUE. It is
    /// `POLICY_SCALE * ln(odds that the move is best)`, plus a constant.
    #[inline(always)]
    pub(crate) fn pattern_policy(&self, point: Point, stance: Stance) -> i32 {
        let for_side = |side| {
            let case = policy_case(stance, side);
            self.network.pattern_policy(self.pattern(point, side), case)
                + self.network.distance_policy(case, self.distance_from_last_move(point, side))
        };
        for_side(Us) + for_side(Them)
    }

    /// The rows and the columns from the last move of `side`, each capped at [`MAX_DISTANCE`].
    #[inline]
    pub(crate) fn distance_from_last_move(&self, point: Point, side: Side) -> [usize; 2] {
        match self.last_move(side) {
            Some(last_move) => self.distance(point, last_move).map(|steps| steps.min(MAX_DISTANCE)),
            None => [MAX_DISTANCE; 2],
        }
    }

    /// Adds the output of the NNUE's policy head to each move's policy score.
    pub(crate) fn apply_policy_head(&mut self, moves: &mut [(Point, i32)]) {
        let (accumulators, inputs) = self.nnue_inputs();
        accumulators.apply_policy_head(&inputs, moves);
    }

    #[inline]
    fn nnue_inputs(&mut self) -> (&mut AccumulatorStack, Inputs<'_>) {
        let inputs = Inputs {
            weights: self.network.weights(),
            squares: &self.squares,
            journal: &self.journal,
            last_move: self.last_move(Them),
            mover: self.state.mover,
            bucket: weights::bucket(self.stance(), self.black()),
        };
        (&mut self.accumulators, inputs)
    }

    // Patterns and threats

    #[inline]
    pub(crate) fn pattern(&self, point: Point, side: Side) -> Pattern {
        self.squares[point.index()].patterns[self.player(side)]
    }

    #[inline]
    pub(crate) fn shapes(&self, point: Point, side: Side) -> Shapes {
        self.squares[point.index()].shapes[self.player(side)]
    }

    #[inline]
    pub(crate) fn shape(&self, point: Point, side: Side, direction: usize) -> Shape {
        self.shapes(point, side).get(direction)
    }

    #[inline]
    pub(crate) fn threats(&self, side: Side) -> ThreatCounts {
        self.state.threats[self.player(side)]
    }

    #[inline]
    pub(crate) fn stance(&self) -> Stance {
        if self.threats(Them).has(Threat::Fork) { Stance::Defending } else { Stance::Free }
    }

    /// The cells on which `side` would make a four or better, newest first.
    #[inline]
    pub(crate) fn fours(&self, side: Side) -> impl Iterator<Item = (Point, Pattern)> {
        let cells = self.fours[self.player(side)].iter().rev();
        cells
            .map(move |&point| (point, self.pattern(point, side)))
            .filter(|(_, pattern)| pattern.at_least(Threat::Four))
    }

    /// The cells on which `side` would make `threat`, which must be a four or better.
    #[inline]
    pub(crate) fn cells_with(&self, side: Side, threat: Threat) -> impl Iterator<Item = Point> {
        self.fours(side).filter(move |(_, pattern)| pattern.is(threat)).map(|(point, _)| point)
    }

    /// A cell on which the opponent would complete a line.
    #[inline]
    pub(crate) fn forced_block(&self) -> Option<Point> {
        if !self.threats(Them).has(Threat::Five) {
            return None;
        }
        self.cells_with(Them, Threat::Five).next()
    }

    /// Visits each empty cell of the windows that give `side` at least `shape` on `cell`. It may
    /// visit other cells of the same lines too.
    pub(crate) fn for_each_window_cell(
        &self,
        cell: Point,
        side: Side,
        shape: Shape,
        mut visit: impl FnMut(Point),
    ) {
        for direction in (0..4).filter(|&direction| self.shape(cell, side, direction) >= shape) {
            self.points_along(cell, direction)
                .filter(|&point| self.shape(point, side, direction) >= shape)
                .for_each(&mut visit);
        }
    }

    // Cells and geometry

    #[inline]
    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.squares.get(point.index()).is_some_and(|square| square.empty)
    }

    pub(crate) fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.squares.iter().filter(|square| square.empty).map(|square| square.point)
    }

    /// Whether the whole board has exactly `count` empty cells. An unbounded one never has.
    pub(crate) fn empty_count_is(&self, count: usize) -> bool {
        self.bounded && self.state.empty_cells == count
    }

    /// The empty cells that are worth generating as moves.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates.iter().copied().filter(|point| self.squares[point.index()].empty)
    }

    /// Whether one window could hold both points.
    #[inline]
    pub(crate) fn share_window(&self, a: Point, b: Point) -> bool {
        let [rows, cols] = self.distance(a, b);
        rows.max(cols) < self.win_length && (rows == 0 || cols == 0 || rows == cols)
    }

    /// The rows and the columns between two points.
    #[inline]
    fn distance(&self, a: Point, b: Point) -> [usize; 2] {
        let (a, b) = (self.squares[a.index()].place, self.squares[b.index()].place);
        [a[0].abs_diff(b[0]).into(), a[1].abs_diff(b[1]).into()]
    }

    /// The points less than the win length from `point` in `direction`, walls included.
    pub(crate) fn points_along(
        &self,
        point: Point,
        direction: usize,
    ) -> impl Iterator<Item = Point> {
        let (step, reach) = (self.steps[direction], self.win_length as isize - 1);
        let indices = (-reach..=reach).map(move |offset| point.index() as isize + offset * step);
        indices
            .filter(|&index| (index as usize) < self.squares.len())
            .map(|index| Point(index as u16))
    }

    /// The distance between neighbouring points in a direction.
    pub(crate) fn step(&self, direction: usize) -> isize {
        self.steps[direction]
    }

    pub(crate) fn bitboards(&self) -> &Bitboards {
        &self.bitboards
    }

    // The state of the game

    /// The number of moves played since the root.
    #[inline]
    pub(crate) fn ply(&self) -> i32 {
        self.undo_stack.len() as i32
    }

    /// The Zobrist key.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        self.state.key
    }

    /// The key after a move, without playing it.
    pub(crate) fn key_after_move(&self, point: Point) -> u64 {
        self.key() ^ mark_key(point.index(), self.state.mover) ^ SIDE_TO_MOVE_KEY
    }

    /// The key after a move and its `reply`, without playing them.
    pub(crate) fn key_after_pair(&self, point: Point, reply: Point) -> u64 {
        let mover = self.state.mover;
        self.key() ^ mark_key(point.index(), mover) ^ mark_key(reply.index(), mover ^ 1)
    }

    #[inline]
    pub(crate) fn last_move(&self, side: Side) -> Option<Point> {
        self.state.last_move[self.player(side)]
    }

    /// Which side is Black under renju. It is `None` under other rules.
    #[inline]
    pub(crate) fn black(&self) -> Option<Side> {
        self.renju.then_some(if self.state.mover == 0 { Us } else { Them })
    }

    pub(crate) fn win_length(&self) -> usize {
        self.win_length
    }

    /// Whether every window that holds a mark lies inside the frame. Only then can no threat or
    /// defence be missed.
    #[inline]
    pub(crate) fn proofs_are_sound(&self) -> bool {
        self.state.proofs_are_sound
    }

    #[inline]
    fn player(&self, side: Side) -> usize {
        (self.state.mover ^ side as usize) & 1
    }
}

/// Checks the limits at every [`SETUP_POLL_INTERVAL`]th `count`.
fn poll_limits(limits: &SearchLimits, count: usize) -> Result<(), Aborted> {
    if count.is_multiple_of(SETUP_POLL_INTERVAL) { limits.check() } else { Ok(()) }
}

#[cold]
fn push_unique(points: &mut Vec<Point>, point: Point) {
    if !points.contains(&point) {
        points.push(point);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::search::tests::{limits, random_game, rng, rules};

    /// Everything that a position must agree on however it was reached.
    fn contents(position: &Position) -> impl PartialEq + std::fmt::Debug + use<> {
        let fours = [Us, Them].map(|side| {
            let mut cells: Vec<_> = position.fours(side).map(|(point, _)| point).collect();
            cells.sort();
            cells
        });
        let shapes: Vec<_> = position.squares.iter().map(|square| square.shapes).collect();
        (position.key(), position.state.threats, fours, shapes)
    }

    #[test]
    fn playing_and_undoing_agree_with_a_fresh_set_up() {
        let network = Network::shipped();
        let boards = [("9x1", 3), ("3x4", 3), ("9", 5), ("9", 6), ("8x12", 8)];
        let plain = boards.map(|(size, length)| [false, true].map(|e| rules(size, length, e)));
        for rules in plain.into_iter().flatten().chain(rules("9", 5, false).with_renju()) {
            let mut game = Game::new(rules);
            let frame = Frame::whole(rules.size());
            let fresh = |game: &Game| Position::new(game, &frame, &network, 0, &limits(1)).unwrap();
            let mut position = fresh(&game);
            for &cell in random_game(rules, 60, &mut rng(7)).moves() {
                game.play(cell).unwrap();
                position.play(frame.point(cell).unwrap());
                assert_eq!(contents(&position), contents(&fresh(&game)), "{game:?}");
            }
            while game.undo().is_some() {
                position.undo();
                assert_eq!(contents(&position), contents(&fresh(&game)), "{game:?}");
            }
        }
    }

    fn nnue_outputs(position: &mut Position) -> (Evaluation, Vec<(Point, i32)>) {
        let mut moves: Vec<_> = position.empty_points().map(|point| (point, 0)).collect();
        position.apply_policy_head(&mut moves);
        (position.nnue_eval(), moves)
    }

    /// This CPU's best instructions, and each older set.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [levels[0].as_avx2().map(Level::Avx2), levels[0].as_sse4_2().map(Level::Sse4_2)]
                .into_iter()
                .flatten(),
        );
        levels.push(Level::baseline());
        levels
    }

    #[test]
    fn incremental_and_fresh_evaluation_agree_on_every_simd_level() {
        let (network, rng) = (Network::shipped(), &mut rng(3));
        let renju = rules("15", 5, false).with_renju().unwrap();
        for rules in [rules("20", 5, false), rules("9", 6, true), rules("5x7", 4, false), renju] {
            let (mut game, frame) = (Game::new(rules), Frame::whole(rules.size()));
            let fresh = |game: &Game| Position::new(game, &frame, &network, 0, &limits(1)).unwrap();
            let (line, mut position) = (random_game(rules, 60, rng), fresh(&game));
            let mut values = Vec::new();
            for step in 0..150 {
                let next = line.moves().get(game.moves().len()).filter(|_| rng.random_ratio(3, 4));
                if let Some(&cell) = next {
                    game.play(cell).unwrap();
                    position.play(frame.point(cell).unwrap());
                } else if game.undo().is_some() {
                    position.undo();
                }
                if rng.random() {
                    let mut other = fresh(&game);
                    other.accumulators = AccumulatorStack::new(levels()[step % levels().len()]);
                    assert_eq!(nnue_outputs(&mut position), nnue_outputs(&mut other), "{game:?}");
                    values.push(position.nnue_eval().value);
                }
            }
            assert!(values.iter().any(|&value| value != values[0]));
        }
    }

    #[test]
    fn empty_space_adds_nothing_to_a_value() {
        let network = Network::shipped();
        let values = ["20", "100"].map(|size| {
            let mut game = Game::new(rules(size, 5, false));
            for cell in [(10, 10), (11, 11), (10, 11), (9, 11)] {
                game.play(cell.into()).unwrap();
            }
            let frame = Frame::whole(game.rules().size());
            Position::new(&game, &frame, &network, 0, &limits(1)).unwrap().nnue_eval().value
        });
        assert!(values[0] != 0 && values[0].abs_diff(values[1]) < 20, "{values:?}");
    }
}

//! The search's own board: every empty cell's pattern for both players, kept up move by move.

use super::frame::{Frame, Point};
use super::key::{TURN_KEY, mark_key, mix};
use super::lines::Lines;
use super::model::{ByCase, Model};
use super::pattern::{Pattern, Shapes, Threat, ThreatCounts};
use super::shape::Shape;
use super::weights::Role;
use crate::domain::{Game, PlayerId};
use crate::engine::meter::{Meter, Spent};

/// The bytes that a position needs for each point of its frame, lists included.
pub(super) const BYTES_PER_POINT: usize = 40;
/// Every empty cell within so many steps of one of the game's marks is a candidate.
const NEAR: isize = 2;
/// Cells set up between two looks at the meter.
const SETUP_POLL: usize = 256;

/// A marked cell or a wall has no shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
struct Square {
    shapes: [Shapes; 2],
    patterns: [Pattern; 2],
    empty: bool,
    listed: bool,
    /// Whether a window through here leaves the frame.
    fringe: bool,
    point: Point,
    /// Its row and column in the frame.
    place: [u8; 2],
}

/// One player's totals over all empty cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) threats: ThreatCounts,
    pub(super) value: ByCase<i32>,
}

/// What a move changes besides squares, and an undo copies back.
#[derive(Clone, Copy, Default)]
struct State {
    tallies: [Tally; 2],
    key: u64,
    latest: [Option<Point>; 2],
    mover: usize,
    empty_cells: usize,
    faithful: bool,
}

/// The state before a move, and the lengths of the lists that grow.
struct Undo {
    state: State,
    journal: usize,
    candidates: usize,
    fours: [usize; 2],
}

pub(super) struct Position<'a> {
    pub(super) model: &'a Model,
    lines: Lines,
    steps: [isize; 4],
    win_length: usize,
    bounded: bool,
    state: State,
    squares: Vec<Square>,
    /// The cells near a mark or in line with one. Some have been marked since.
    candidates: Vec<Point>,
    /// The cells on which each player can make a four or better, or could earlier.
    fours: [Vec<Point>; 2],
    /// Squares as they were before each change.
    journal: Vec<Square>,
    undos: Vec<Undo>,
}

impl<'a> Position<'a> {
    /// Sets up the framed part of the game. The seed enters the key.
    pub(super) fn new(
        game: &Game,
        frame: &Frame,
        model: &'a Model,
        seed: u64,
        meter: &Meter,
    ) -> Result<Self, Spent> {
        meter.check()?;
        let (rules, mover) = (game.rules(), game.to_move().index());
        let mut position = Self {
            model,
            lines: Lines::new(rules, frame),
            steps: frame.steps().map(|step| step as isize),
            win_length: rules.win_length(),
            bounded: !rules.size().is_unbounded(),
            state: State { mover, faithful: frame.holds_all_marks(), ..State::default() },
            squares: vec![Square::default(); frame.len()],
            candidates: Vec::new(),
            fours: Default::default(),
            journal: Vec::new(),
            undos: Vec::new(),
        };
        let rules_salt = 2 * rules.win_length() as u64 + u64::from(rules.is_exact());
        position.state.key = mix(mix(mix(seed) ^ rules_salt) ^ frame.fingerprint());
        position.state.key ^= TURN_KEY * mover as u64;
        for (player, &cell) in [1 - mover, mover].into_iter().zip(game.moves().iter().rev()) {
            position.state.latest[player] = frame.point(cell);
        }
        position.place_marks(game, frame, meter)?;
        position.find_shapes(frame, meter)?;
        Ok(position)
    }

    fn place_marks(&mut self, game: &Game, frame: &Frame, meter: &Meter) -> Result<(), Spent> {
        let stride = frame.stride();
        for (count, (point, cell)) in frame.cells().enumerate() {
            poll(meter, count)?;
            let owner = game.owner(cell);
            let square = &mut self.squares[point.index()];
            (square.point, square.empty) = (point, owner.is_none());
            square.fringe = !self.bounded && !frame.surrounds(point, self.win_length);
            square.place = [point.index() / stride, point.index() % stride].map(|n| n as u8);
            self.lines.open(point);
            let Some(owner) = owner else {
                self.state.empty_cells += 1;
                continue;
            };
            self.lines.toggle(point, owner);
            self.state.key ^= mark_key(point, owner.index());
            self.state.faithful &= !square.fringe;
            for rows in -NEAR..=NEAR {
                for near in (-NEAR..=NEAR).map(|cols| point.offset(rows * stride as isize + cols)) {
                    self.squares[near.index()].listed = true;
                }
            }
        }
        Ok(())
    }

    fn find_shapes(&mut self, frame: &Frame, meter: &Meter) -> Result<(), Spent> {
        for (count, (point, _)) in frame.cells().enumerate() {
            poll(meter, count)?;
            let square = &mut self.squares[point.index()];
            if !square.empty {
                continue;
            }
            for direction in 0..4 {
                for (player, shape) in self.lines.shapes(point, direction).into_iter().enumerate() {
                    square.shapes[player] = square.shapes[player].with(direction, shape);
                    square.listed |= shape >= Shape::OpenTwo;
                }
            }
            for (player, tally) in self.state.tallies.iter_mut().enumerate() {
                square.patterns[player] = self.model.patterns.of(square.shapes[player]);
                tally.replace(self.model, Pattern::default(), square.patterns[player]);
                if square.patterns[player].at_least(Threat::Four) {
                    self.fours[player].push(point);
                }
            }
            if square.listed {
                self.candidates.push(point);
            }
        }
        Ok(())
    }

    /// Marks an empty cell for the player to move. It must not complete a line.
    pub(super) fn play(&mut self, point: Point) {
        let Self { model, lines, state, squares, candidates, fours, journal, .. } = self;
        self.undos.push(Undo {
            state: *state,
            journal: journal.len(),
            candidates: candidates.len(),
            fours: [fours[0].len(), fours[1].len()],
        });
        let (mut tallies, squares, model) = (state.tallies, &mut squares[..], *model);
        let square = &mut squares[point.index()];
        journal.push(*square);
        for (tally, pattern) in tallies.iter_mut().zip(square.patterns) {
            tally.replace(model, pattern, Pattern::default());
        }
        *square = Square { place: square.place, fringe: square.fringe, ..Square::default() };
        state.faithful &= !square.fringe;
        state.key ^= mark_key(point, state.mover) ^ TURN_KEY;
        state.latest[state.mover] = Some(point);
        state.empty_cells -= 1;
        lines.toggle(point, PlayerId::new(state.mover as u8));
        state.mover ^= 1;

        for (direction, step) in self.steps.into_iter().enumerate() {
            lines.around(
                point,
                direction,
                #[inline(always)]
                |offset, shapes| {
                    let point = point.offset(offset * step);
                    let square = &mut squares[point.index()];
                    journal.push(*square);
                    for player in 0..2 {
                        square.shapes[player] =
                            square.shapes[player].with(direction, shapes[player]);
                        let new = model.patterns.of(square.shapes[player]);
                        let old = std::mem::replace(&mut square.patterns[player], new);
                        tallies[player].replace(model, old, new);
                        if new.at_least(Threat::Four) & !old.at_least(Threat::Four) {
                            note(&mut fours[player], point);
                        }
                    }
                    if !square.listed & (shapes[0].max(shapes[1]) >= Shape::OpenTwo) {
                        square.listed = true;
                        candidates.push(point);
                    }
                },
            );
        }
        state.tallies = tallies;
    }

    /// Takes back the latest [`play`](Self::play).
    pub(super) fn undo(&mut self) {
        let Some(undo) = self.undos.pop() else { return };
        self.state = undo.state;
        self.lines.toggle(self.journal[undo.journal].point, PlayerId::new(self.state.mover as u8));
        let squares = &mut self.squares[..];
        for square in self.journal[undo.journal..].iter().rev() {
            squares[square.point.index()] = *square;
        }
        self.journal.truncate(undo.journal);
        self.candidates.truncate(undo.candidates);
        self.fours[0].truncate(undo.fours[0]);
        self.fours[1].truncate(undo.fours[1]);
    }

    /// The moves played since the set-up.
    #[inline]
    pub(super) fn ply(&self) -> i32 {
        self.undos.len() as i32
    }

    #[inline]
    pub(super) fn key(&self) -> u64 {
        self.state.key
    }

    pub(super) fn win_length(&self) -> usize {
        self.win_length
    }

    /// Whether every window that holds a mark lies in the frame, so that no threat is missed.
    #[inline]
    pub(super) fn is_faithful(&self) -> bool {
        self.state.faithful
    }

    /// Whether the whole board has just this many empty cells.
    pub(super) fn has_empty_cells(&self, count: usize) -> bool {
        self.bounded && self.state.empty_cells == count
    }

    /// Whether a node may take so long that the meter should be read at each.
    pub(super) fn is_slow(&self) -> bool {
        !self.lines.is_tabled() || self.candidates.len() > 1000
    }

    #[inline]
    pub(super) fn tally(&self, role: Role) -> &Tally {
        &self.state.tallies[self.player(role)]
    }

    #[inline]
    pub(super) fn threats(&self, role: Role) -> ThreatCounts {
        self.tally(role).threats
    }

    #[inline]
    pub(super) fn latest(&self, role: Role) -> Option<Point> {
        self.state.latest[self.player(role)]
    }

    #[inline]
    pub(super) fn is_empty(&self, point: Point) -> bool {
        self.squares.get(point.index()).is_some_and(|square| square.empty)
    }

    #[inline]
    pub(super) fn pattern(&self, point: Point, role: Role) -> Pattern {
        self.squares[point.index()].patterns[self.player(role)]
    }

    #[inline]
    pub(super) fn shape(&self, point: Point, role: Role, direction: usize) -> Shape {
        self.squares[point.index()].shapes[self.player(role)].get(direction)
    }

    /// The rows and the columns between two points.
    #[inline]
    pub(super) fn distance(&self, a: Point, b: Point) -> [usize; 2] {
        let (a, b) = (self.squares[a.index()].place, self.squares[b.index()].place);
        [a[0].abs_diff(b[0]).into(), a[1].abs_diff(b[1]).into()]
    }

    /// Whether one window could hold both points.
    #[inline]
    pub(super) fn are_in_line(&self, a: Point, b: Point) -> bool {
        let [rows, cols] = self.distance(a, b);
        rows.max(cols) < self.win_length && (rows == 0 || cols == 0 || rows == cols)
    }

    /// The empty cells worth a look.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Point> {
        self.candidates.iter().copied().filter(|point| self.squares[point.index()].empty)
    }

    /// The cells on which a player would make a four or better, newest first.
    #[inline]
    pub(super) fn fours(&self, role: Role) -> impl Iterator<Item = (Point, Pattern)> {
        let cells = self.fours[self.player(role)].iter().rev();
        (cells.map(move |&point| (point, self.pattern(point, role))))
            .filter(|(_, pattern)| pattern.at_least(Threat::Four))
    }

    /// The points, walls too, that are less than the win length from `point` in a direction.
    pub(super) fn in_line(&self, point: Point, direction: usize) -> impl Iterator<Item = Point> {
        let (step, reach) = (self.steps[direction], self.win_length as isize - 1);
        let indices = (-reach..=reach).map(move |offset| point.index() as isize + offset * step);
        (indices.filter(|&index| (index as usize) < self.squares.len()))
            .map(|index| Point(index as u16))
    }

    #[inline]
    fn player(&self, role: Role) -> usize {
        (self.state.mover ^ role as usize) & 1
    }
}

impl Tally {
    #[inline]
    fn replace(&mut self, model: &Model, old: Pattern, new: Pattern) {
        self.threats.replace(old, new);
        let (old, new) = (model.value(old), model.value(new));
        self.value = std::array::from_fn(|case| self.value[case] + new[case] - old[case]);
    }
}

#[cold]
fn note(points: &mut Vec<Point>, point: Point) {
    if !points.contains(&point) {
        points.push(point);
    }
}

fn poll(meter: &Meter, count: usize) -> Result<(), Spent> {
    if count.is_multiple_of(SETUP_POLL) { meter.check() } else { Ok(()) }
}

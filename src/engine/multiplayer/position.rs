//! A part of the board with every player's live lines, and the policy that ranks moves on it.
//!
//! A *window* is a row of `win_length` cells. It is *live* for a player who has a mark in it and
//! can still complete it. Each cell holds the sum of the live windows through it, for each player.
//! There is no undo, since copying a position is quicker than taking back a playout.

use std::cmp::Reverse;
use std::{iter, mem};

use crate::domain::{Area, Cell, DIRECTIONS, Game};
use crate::engine::tactics::lines::turn_weight;

/// The most players, and the longest win length, that a position can hold.
const MAX_PLAYERS: usize = u8::BITS as usize;
const MAX_WIN_LENGTH: usize = 8;
/// On a larger board, only the cells up to this distance from the last move are searched.
const REACH: i32 = 15;

/// What a live window adds to each of its cells, as three fields of one number: its value in the
/// low 16 bits, then a count of the threats that a mark there would make, then a count of wins.
const THREAT: u32 = 1 << 16;
const WIN: u32 = 1 << 24;
/// The value of a live window that is 2, 3, 4, … marks short of a win.
const VALUES: [u32; MAX_WIN_LENGTH - 2] = [1000, 60, 32, 8, 2, 1];
/// What the policy adds for each threat beyond the first that a mark would make.
const FORK_VALUE: u32 = 4000;

/// The most candidates that a new position starts with.
const MAX_CANDIDATES: usize = 32;
/// After that, a cell becomes a candidate if a player has a threat to make there, or the worth of
/// this number of windows with one mark.
const CANDIDATE_WINDOWS: u32 = 3;

/// A cell's place in the arrays. Rows are `width` apart, with a column of border between them.
pub(super) type Index = u16;

#[derive(Clone, Copy, Default)]
struct Window {
    marks: u8,
    /// Bit `n` is set if player `n` can still complete it. With a mark in it, at most one can.
    players: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Marked, or outside the area.
    Closed,
    Empty,
    /// Empty, and listed in `candidates`.
    Candidate,
}

/// What the policy makes of a move.
#[derive(Clone, Copy)]
pub(super) struct Rating {
    /// The turns until the first player who could win on this cell moves, if any could.
    pub(super) win_turn: Option<usize>,
    /// Higher is better. It is 0 for a move that lets another player win on top of it.
    weight: u32,
}

impl Rating {
    pub(super) fn is_safe(self) -> bool {
        self.weight > 0
    }

    /// A sort key that is higher for the better move: a win, then the blocks from the soonest, then
    /// the rest. The weight is multiplied by `factor`.
    pub(super) fn order(self, factor: u32) -> u64 {
        let urgency = self.win_turn.map_or(0, |turn| MAX_PLAYERS - turn) as u64;
        urgency << 48 | (u64::from(self.weight) * u64::from(factor))
    }
}

#[derive(Clone)]
pub(super) struct Position {
    area: Area,
    width: usize,
    /// The unused places before and after the rows, so that a step along a line needs no check.
    margin: usize,
    win_length: usize,
    is_exact: bool,
    has_gravity: bool,
    players: usize,
    mover: usize,
    /// What a live window adds to its cells, by the number of its marks.
    worth: [u32; MAX_WIN_LENGTH + 1],
    /// The sum, for any one player, that makes a cell a candidate.
    least_sum: u32,
    /// The window that starts at each cell, in each direction.
    windows: Vec<[Window; 4]>,
    /// The sums of `worth`, at `cell * players + player`.
    sums: Vec<u32>,
    states: Vec<State>,
    /// The moves to consider: the more promising cells of the live windows or, under gravity, the
    /// lowest empty cell of each column.
    candidates: Vec<Index>,
}

impl Position {
    /// The position of `game`, unless it has too many players or too long a win length.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let (rules, players) = (game.rules(), game.player_count());
        let win_length = rules.win_length();
        if players > MAX_PLAYERS || win_length > MAX_WIN_LENGTH {
            return None;
        }
        let area = searched_area(game);
        let width = area.cols().count() + 1;
        let margin = win_length * (width + 1);
        let length = width * area.rows().count() + 2 * margin;
        let worth = std::array::from_fn(|marks| match win_length.saturating_sub(marks) {
            _ if marks == 0 => 0,
            0 | 1 => WIN,
            2 => THREAT + VALUES[0],
            short => VALUES[short - 2],
        });
        let mut position = Self {
            area,
            width,
            margin,
            win_length,
            is_exact: rules.is_exact(),
            has_gravity: rules.has_gravity(),
            players,
            mover: game.to_move().index(),
            worth,
            least_sum: 1,
            windows: vec![Default::default(); length],
            sums: vec![0; length * players],
            states: vec![State::Closed; length],
            candidates: Vec::new(),
        };
        for cell in area.cells() {
            let (index, last) = (position.index(cell), win_length as i32 - 1);
            position.states[index] = State::Empty;
            position.windows[index] = DIRECTIONS.map(|(rows, cols)| {
                let fits = area.contains(cell.offset(last * rows, last * cols));
                Window { marks: 0, players: if fits { u8::MAX } else { 0 } }
            });
        }
        for (cell, owner) in area.cells().filter_map(|cell| Some((cell, game.owner(cell)?))) {
            position.mark(position.index(cell), owner.index());
        }
        if position.has_gravity {
            let landings = area.cols().filter_map(|col| game.landing(col));
            for cell in landings.filter(|&cell| area.contains(cell)) {
                position.add_candidate(position.index(cell));
            }
        }
        position.prune();
        Some(position)
    }

    /// Keeps the best candidates, and raises the bar for new ones. A playout rates every candidate
    /// at every move, so this is what keeps it quick in a long game.
    fn prune(&mut self) {
        let mut candidates = mem::take(&mut self.candidates);
        candidates.sort_by_cached_key(|&index| Reverse(self.rate(index.into()).order(1)));
        for index in candidates.drain(candidates.len().min(MAX_CANDIDATES)..) {
            self.states[usize::from(index)] = State::Empty;
        }
        self.candidates = candidates;
        self.least_sum = self.worth[1].saturating_mul(CANDIDATE_WINDOWS).min(THREAT);
    }

    pub(super) fn player_count(&self) -> usize {
        self.players
    }

    pub(super) fn mover(&self) -> usize {
        self.mover
    }

    pub(super) fn cell(&self, index: Index) -> Cell {
        let place = usize::from(index) - self.margin;
        self.area.top_left().offset((place / self.width) as i32, (place % self.width) as i32)
    }

    fn index(&self, cell: Cell) -> usize {
        let corner = self.area.top_left();
        self.margin
            + (cell.row - corner.row) as usize * self.width
            + (cell.col - corner.col) as usize
    }

    /// Each candidate move with its rating.
    pub(super) fn moves(&self) -> impl Iterator<Item = (Index, Rating)> {
        self.candidates.iter().map(|&index| (index, self.rate(index.into())))
    }

    /// Makes a candidate move that does not win.
    pub(super) fn play(&mut self, index: Index) {
        let index = usize::from(index);
        self.mark(index, self.mover);
        if self.has_gravity {
            self.add_candidate(index - self.width);
        }
        self.mover = (self.mover + 1) % self.players;
    }

    /// The policy: a cell is worth the live windows through it, and more if it is a fork.
    #[inline]
    fn rate(&self, index: usize) -> Rating {
        let (mut win_turn, mut weight) = (None, 1);
        for (turn, sum) in self.sums_by_turn(index).enumerate() {
            if sum >= WIN {
                win_turn = win_turn.or(Some(turn));
            }
            let extra_threats = (sum % WIN / THREAT).saturating_sub(1);
            weight += (sum % THREAT + extra_threats * FORK_VALUE) * turn_weight(turn) as u32;
        }
        let gives_win = self.has_gravity
            && self.states[index - self.width] != State::Closed
            && self.sums_by_turn(index - self.width).skip(1).any(|sum| sum >= WIN);
        Rating { win_turn, weight: if gives_win { 0 } else { weight } }
    }

    /// The cell's sums, in the order in which the players move from now on.
    #[inline]
    fn sums_by_turn(&self, index: usize) -> impl Iterator<Item = u32> {
        let (earlier, later) =
            self.sums[index * self.players..][..self.players].split_at(self.mover);
        iter::chain(later, earlier).copied()
    }

    fn mark(&mut self, index: usize, player: usize) {
        if self.states[index] == State::Candidate {
            self.candidates.retain(|&candidate| usize::from(candidate) != index);
        }
        self.states[index] = State::Closed;
        for (direction, (rows, cols)) in DIRECTIONS.into_iter().enumerate() {
            let step = rows as isize * self.width as isize + cols as isize;
            let back = |steps: isize| index.wrapping_add_signed(-steps * step);
            for start in (0..self.win_length as isize).map(back) {
                self.update(start, direction, step, 1, 1 << player);
            }
            if self.is_exact {
                // Completing a window next to the mark would make an overline.
                for start in [back(self.win_length as isize), back(-1)] {
                    self.update(start, direction, step, 0, !(1 << player));
                }
            }
        }
    }

    /// Adds `marks` to a window and closes it to all but `players`, and corrects its cells' sums.
    #[inline]
    fn update(&mut self, start: usize, direction: usize, step: isize, marks: u8, players: u8) {
        let old = self.windows[start][direction];
        if old.players == 0 {
            return;
        }
        let new = Window { marks: old.marks + marks, players: old.players & players };
        self.windows[start][direction] = new;
        let owner = if old.marks == 0 { new.players } else { old.players };
        let gained = if new.players == 0 { 0 } else { self.worth[usize::from(new.marks)] };
        let change = gained.wrapping_sub(self.worth[usize::from(old.marks)]);
        if change == 0 {
            return;
        }
        for index in (0..self.win_length as isize).map(|n| start.wrapping_add_signed(n * step)) {
            let sum = &mut self.sums[index * self.players + owner.trailing_zeros() as usize];
            *sum = sum.wrapping_add(change);
            if *sum >= self.least_sum && !self.has_gravity {
                self.add_candidate(index);
            }
        }
    }

    fn add_candidate(&mut self, index: usize) {
        if self.states[index] == State::Empty {
            self.states[index] = State::Candidate;
            self.candidates.push(index as Index);
        }
    }
}

/// The whole board if it is small enough, and otherwise the part around the last move.
fn searched_area(game: &Game) -> Area {
    let size = game.rules().size();
    let (board, centre) = (size.area(), game.last_move().unwrap_or(size.centre()));
    let span = |centre: i32, first: i32, last: i32| {
        let start = (centre - REACH).min(last - 2 * REACH).max(first);
        (start, last.min(start + 2 * REACH))
    };
    let (first, last) = (board.top_left(), board.bottom_right());
    let (top, bottom) = span(centre.row, first.row, last.row);
    let (left, right) = span(centre.col, first.col, last.col);
    Area::new(Cell::new(top, left), Cell::new(bottom, right))
}

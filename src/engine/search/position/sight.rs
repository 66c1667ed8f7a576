//! The network's view of a position. It catches up only when asked, so that moves which are never
//! judged, such as fours and their blocks, cost it nothing.

use fearless_simd::{Level, Simd, dispatch};

use super::square::Square;
use crate::engine::search::frame::Point;
use crate::engine::search::network::{Head, Site, Sums, View};
use crate::engine::search::value::Value;
use crate::engine::search::weights::Weights;

/// The network sees so many rows and columns around the latest move at its first look, which keeps
/// its sums from overflowing on a vast and crowded board.
const RANGE: u8 = 20;
/// So many looks along the current line are kept. Later ones start from the last but one.
const MAX_LOOKS: usize = 16;
/// The `met` of a cell that is out of range.
const NEVER: u64 = u64::MAX;

/// What the network is shown of a position.
pub(super) struct Scene<'a> {
    pub(super) weights: Weights<'a>,
    pub(super) squares: &'a [Square],
    pub(super) journal: &'a [Square],
    pub(super) latest: Option<Point>,
    pub(super) mover: usize,
    pub(super) context: usize,
}

#[derive(Clone, Copy)]
struct Cell {
    site: Site,
    /// The number of the latest look that came across it.
    met: u64,
}

/// What the network made of the position when its journal had so many entries.
#[derive(Default)]
struct Look {
    journal: usize,
    sums: Sums,
    head: Head,
}

pub(super) struct Sight {
    pub(super) level: Level,
    /// Empty until the first look.
    cells: Vec<Cell>,
    /// The first `held` are of positions on the current line.
    looks: Vec<Look>,
    held: usize,
    count: u64,
    changes: Vec<(Site, [View; 2])>,
}

impl Sight {
    pub(super) fn new(level: Level) -> Self {
        let (cells, looks, held, count, changes) = Default::default();
        Self { level, cells, looks, held, count, changes }
    }

    /// Takes in that the journal was cut back to this length by one move.
    #[inline]
    pub(super) fn undo(&mut self, journal: usize) {
        let latest = self.looks.get(self.held.wrapping_sub(1));
        self.held -= usize::from(latest.is_some_and(|look| look.journal > journal));
    }

    pub(super) fn value(&mut self, scene: &Scene) -> Value {
        let level = self.level;
        let head = &self.look(scene).head;
        dispatch!(level, simd => head.value(simd, scene.weights))
    }

    /// Adds the network's correction to each move's plain promise.
    pub(super) fn correct(&mut self, scene: &Scene, moves: &mut [(Point, i32)]) {
        self.look(scene);
        dispatch!(self.level, simd => self.correct_with(simd, scene, moves));
    }

    #[inline(always)]
    fn correct_with(&self, simd: impl Simd, scene: &Scene, moves: &mut [(Point, i32)]) {
        let Look { sums, head, .. } = &self.looks[self.held - 1];
        let wish = head.wish(simd, scene.weights);
        for (point, promise) in moves {
            let (cell, square) = (self.cells[point.index()], scene.squares[point.index()]);
            *promise += wish.rate(scene.weights, sums, cell.site, square.view());
        }
    }

    fn look(&mut self, scene: &Scene) -> &Look {
        let latest = self.looks[..self.held].last();
        let is_new = latest.is_none_or(|look| look.journal != scene.journal.len());
        if is_new || latest.is_some_and(|look| look.head.mover() != scene.mover) {
            if self.held == MAX_LOOKS || !is_new {
                self.held -= 1;
            }
            let changes = if self.held == 0 { self.list_all(scene) } else { self.list(scene) };
            if self.looks.len() == self.held {
                self.looks.push(Look::default());
            }
            dispatch!(self.level, simd => self.take_in(simd, scene, changes));
            self.held += 1;
        }
        &self.looks[self.held - 1]
    }

    /// Lists the cells that differ from the latest look, and returns their number.
    fn list(&mut self, scene: &Scene) -> usize {
        let journal = &scene.journal[self.looks[self.held - 1].journal..];
        if self.changes.len() < journal.len() {
            self.changes.resize(journal.len(), Default::default());
        }
        self.count += 1;
        let (cells, changes, mut listed) = (&mut self.cells[..], &mut self.changes[..], 0);
        for before in journal {
            let index = before.point.index();
            let (cell, views) = (&mut cells[index], [before.view(), scene.squares[index].view()]);
            // No branch here, as none could be predicted.
            changes[listed] = (cell.site, views);
            listed += usize::from((cell.met < self.count) & (views[0] != views[1]));
            cell.met = cell.met.max(self.count);
        }
        listed
    }

    /// As [`list`](Self::list), where there is no look to start from.
    #[cold]
    fn list_all(&mut self, scene: &Scene) -> usize {
        let counts = |square: &Square| square.view() != View::default();
        if self.cells.is_empty() {
            let latest = scene.latest.map(|point| scene.squares[point.index()]);
            let focus = latest.or_else(|| scene.squares.iter().copied().find(counts));
            let [row, col] = focus.unwrap_or_default().place;
            self.cells.extend(scene.squares.iter().map(|&Square { place: [r, c], .. }| Cell {
                site: Site::new(r.into(), c.into()),
                met: if r.abs_diff(row).max(c.abs_diff(col)) <= RANGE { 0 } else { NEVER },
            }));
        }
        let cells = self.cells.iter().zip(scene.squares);
        self.changes = (cells.filter(|(cell, square)| cell.met != NEVER && counts(square)))
            .map(|(cell, square)| (cell.site, [View::default(), square.view()]))
            .collect();
        self.changes.len()
    }

    /// Makes the next look from the latest and the first so many changes.
    #[inline(always)]
    fn take_in(&mut self, simd: impl Simd, scene: &Scene, changes: usize) {
        let (earlier, later) = self.looks.split_at_mut(self.held);
        let (look, weights) = (&mut later[0], scene.weights);
        look.sums = *earlier.last().map_or(&Sums::ZERO, |look| &look.sums);
        look.sums.replace(simd, weights, &self.changes[..changes]);
        look.head = Head::new(simd, weights, &look.sums, scene.mover, scene.context);
        look.journal = scene.journal.len();
    }
}

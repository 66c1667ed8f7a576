//! Iterative deepening at the root, which always has a move ready.

use super::chase::Chase;
use super::frame::Point;
use super::moves::Omitted;
use super::position::Position;
use super::screen::Screen;
use super::table::Tables;
use super::tree::{Node, Tree};
use super::tuning::{self, MAX_ITERATIONS, PLY};
use super::value::{self, INFINITE, Value};
use crate::engine::meter::{Meter, Spent};

/// Iterations spent on a shorter win, or a longer defence, once the result is proved.
const ITERATIONS_AFTER_PROOF: i32 = 4;
/// A forced block is searched, for its score alone, on one part in so many of the budget.
const FORCED_PARTS: u32 = 16;
/// The mover's own fours may take one part in so many of the budget.
const FOURS_PARTS: u32 = 2;
/// Where every likely move loses, the others are tried too if there are no more than this.
const MAX_UNLIKELY: usize = 1000;

/// The moves of the root, best first, and what is known so far of its value.
struct Root {
    moves: Vec<Point>,
    omitted: Omitted,
    value: Value,
    screen: Screen,
}

/// A move with its value. A proved value holds for that very move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice<Place> {
    pub(super) place: Place,
    pub(super) value: Value,
    /// The iterations that were finished, and the nodes that they took.
    pub(super) iterations: i32,
    pub(super) nodes: u64,
}

impl<Place> Choice<Place> {
    pub(super) fn unsearched(place: Place, value: Value) -> Self {
        Self { place, value, iterations: 0, nodes: 0 }
    }
}

/// The move that the caller would play without a search.
#[derive(Clone, Copy)]
pub(super) enum Advice<Place> {
    /// Every other move loses at once.
    Forced(Place),
    /// It is to be played if the search cannot tell moves apart.
    Plain(Place),
}

impl<Place> Advice<Place> {
    pub(super) fn place(self) -> Place {
        let (Self::Forced(place) | Self::Plain(place)) = self;
        place
    }
}

/// Looks for a win by fours, deepens until the meter is spent or the result is settled, and returns
/// the best move that is not `left_out`.
pub(super) fn choose(
    mut position: Position,
    tables: &mut Tables,
    meter: &mut Meter,
    advice: Advice<Point>,
    left_out: &[Point],
) -> Choice<Point> {
    let is_allowed = |&(point, _): &(Point, Value)| match advice {
        Advice::Forced(block) => point == block,
        Advice::Plain(_) => !left_out.contains(&point),
    };
    if let Some((point, value)) = position.winning_move().filter(is_allowed) {
        return Choice::unsearched(point, value);
    }
    // The table of fours speaks of whole positions, in which no move is left out.
    let chase = |meter: &mut Meter| {
        Chase::new(&mut position, &mut tables.fours, meter).run(&mut Vec::new())
    };
    let win = left_out.is_empty().then(|| meter.share(FOURS_PARTS, chase).ok()?).flatten();
    let spent = meter.nodes();
    let parts = if matches!(advice, Advice::Forced(_)) { FORCED_PARTS } else { 1 };
    meter.share(parts, |meter| {
        let mut tree = Tree::new(position, tables, meter);
        let mut root = tree.root(advice, left_out);
        if let Some((four, value)) = win.filter(is_allowed) {
            root.moves.retain(|&point| point != four);
            root.moves.insert(0, four);
            root.value = value;
        }
        let choice = tree.deepen(root, left_out);
        Choice { nodes: spent + choice.nodes, ..choice }
    })
}

impl Tree<'_> {
    fn deepen(&mut self, mut root: Root, left_out: &[Point]) -> Choice<Point> {
        let deepest = self.meter.depth().map_or(MAX_ITERATIONS, |depth| {
            depth.clamp(1, MAX_ITERATIONS.unsigned_abs()).cast_signed()
        });
        let (mut iterations, mut nodes, mut proved_for) = (0, 0, 0);
        for iteration in 1..=deepest {
            if proved_for > ITERATIONS_AFTER_PROOF || self.iterate(&mut root, iteration).is_err() {
                break;
            }
            (iterations, nodes) = (iteration, self.meter.nodes());
            proved_for += i32::from(value::is_proved(root.value));
            if value::is_loss(root.value) && root.omitted == Omitted::Unknown {
                self.widen(&mut root, left_out);
            }
        }
        // The meter may end before any move that holds has been searched.
        let holds = |point: &&Point| value::is_decisive(root.value) || !root.screen.loses(**point);
        let place = *root.moves.iter().find(holds).unwrap_or(&root.moves[0]);
        Choice { place, value: root.value, iterations, nodes }
    }

    /// Adds the moves that looked idle: one may save the game, and otherwise the loss is proved.
    fn widen(&self, root: &mut Root, left_out: &[Point]) {
        let empty: Vec<_> = self.position.empty_points().take(MAX_UNLIKELY + 1).collect();
        if empty.len() > MAX_UNLIKELY {
            return;
        }
        if self.position.has_empty_cells(empty.len()) {
            root.omitted = Omitted::Nothing;
        }
        for point in empty {
            let is_new = !root.moves.contains(&point) && !left_out.contains(&point);
            if is_new && self.position.is_legal(point) {
                root.moves.push(point);
            }
        }
    }

    fn root(&mut self, advice: Advice<Point>, left_out: &[Point]) -> Root {
        let (value, screen) = (self.position.evaluate(), Screen::default());
        let plain = match advice {
            Advice::Forced(block) => {
                return Root { moves: vec![block], omitted: Omitted::Nothing, value, screen };
            }
            Advice::Plain(plain) => plain,
        };
        let (ranked, omitted) = self.moves.ranked(&mut self.position);
        let mut moves: Vec<_> = ranked.iter().map(|next| next.point()).collect();
        moves.retain(|point| !left_out.contains(point));
        if moves.is_empty() || !(self.position.is_judged() || omitted.is_losing()) {
            moves.retain(|&point| point != plain);
            moves.insert(0, plain);
        }
        Root { moves, omitted, value, screen }
    }

    /// Searches `iteration` plies deep, in a window around the last value that widens as needed.
    fn iterate(&mut self, root: &mut Root, iteration: i32) -> Result<(), Spent> {
        let mut margin = tuning::ASPIRATION;
        loop {
            let (alpha, beta) = if iteration < 3 || value::is_decisive(root.value.abs() + margin) {
                (-INFINITE, INFINITE)
            } else {
                (root.value - margin, root.value + margin)
            };
            let mut node = Node::new(iteration * PLY, alpha, beta);
            self.try_all(root, &mut node)?;
            if alpha < node.value && node.value < beta {
                return Ok(());
            }
            margin *= 2;
        }
    }

    /// Tries the root's moves until one reaches beta. Each that raises alpha goes to the front at
    /// once, so that an unfinished pass counts too.
    fn try_all(&mut self, root: &mut Root, node: &mut Node) -> Result<(), Spent> {
        let won = |value: Value| value > 0 && value::is_proved(value);
        if won(root.value) {
            // A proof is only given up for a shorter one.
            (node.value, node.alpha) = (root.value, root.value);
        }
        for index in 0..root.moves.len() {
            let point = root.moves[index];
            root.screen.try_move(self, node, point)?;
            if node.best == Some(point) {
                root.moves[..=index].rotate_right(1);
                let keeps_proof = value::is_proved(node.value) || !value::is_proved(root.value);
                if keeps_proof && !value::is_loss(node.value) {
                    root.value = node.value;
                }
            }
            if node.value >= node.beta {
                return Ok(());
            }
        }
        let value = root.omitted.settle(node.value.max(root.omitted.floor()));
        if value::is_proved(value) || !value::is_proved(root.value) {
            root.value = value;
        }
        Ok(())
    }
}

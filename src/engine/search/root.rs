//! The search of the root, on one thread or several.
//!
//! Each thread searches the whole position on its own. They share the tables, so each is spared
//! what another has done, and each puts off a move that another is searching.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

use super::alphabeta::{Node, Searcher};
use super::frame::Point;
use super::movepick::Omitted;
use super::params::{self, MAX_ITERATIONS, PLY};
use super::position::Position;
use super::smp::BusyTable;
use super::tt::HashTables;
use super::value::{self, INFINITE, Value};
use super::vcf::VcfSolver;
use super::vct::VctSolver;
use crate::engine::limits::{Aborted, SearchLimits};

/// A forced block is searched, for its score alone, on one part in so many of the budget.
const FORCED_PARTS: u32 = 16;
/// The mover's own fours may take one part in so many of the budget.
const FOURS_PARTS: u32 = 2;

/// What the threads share besides the tables.
struct Crew {
    /// The deepest iteration that any has finished.
    finished: AtomicI32,
    claims: Option<BusyTable>,
}

/// One thread's choice, and the iteration that it comes from.
type Report = (Choice<Point>, i32);

/// The best move that the task allows, found by at most so many `threads`. It is `None` only if
/// the meter ran out before the position was `set_up`.
pub(crate) fn choose<'a>(
    set_up: impl Fn(&SearchLimits) -> Option<Position<'a>> + Sync,
    threads: usize,
    tables: &HashTables,
    limits: &mut SearchLimits,
    task: Task,
) -> Option<Choice<Point>> {
    let claims = (limits.threads() > 1).then(BusyTable::new);
    let crew = Crew { finished: AtomicI32::new(0), claims };
    let reports = limits.race(threads, |limits, thread| {
        Some(search(set_up(limits)?, &mut tables.clone(), limits, task, thread, &crew))
    });
    let authority = |&(Choice { value, .. }, reached): &Report| {
        (value::is_proved(value).then_some(value.max(0)), reached, value)
    };
    reports.into_iter().flatten().max_by_key(authority).map(|(choice, _)| choice)
}

/// One thread's work. The first looks for a win by fours before it deepens.
fn search(
    mut position: Position,
    tables: &mut HashTables,
    limits: &mut SearchLimits,
    task: Task,
    thread: usize,
    crew: &Crew,
) -> Report {
    if let Some((point, value)) = position.winning_move().filter(|win| task.allows(win.0)) {
        return (Choice::unsearched(point, value), 0);
    }
    let chase = |limits: &mut SearchLimits| {
        VcfSolver::new(&mut position, &mut tables.vcf_tt, limits).run(&mut Vec::new())
    };
    // The table of fours speaks of whole positions, in which no move is left out.
    let chases = thread == 0 && task.excluded.is_empty();
    let win = chases.then(|| limits.share(FOURS_PARTS, chase).ok()?).flatten();
    let spent = limits.nodes();
    let is_decided = matches!(task.advice, Advice::Forced(_)) && task.aim == Aim::Move;
    let parts = if is_decided { FORCED_PARTS } else { 1 };
    let mut prover = VctSolver::new(tables.vct_table.clone());
    limits.share(parts, |limits| {
        let mut tree = Searcher::new(position, tables, limits);
        tree.claims = crew.claims.as_ref();
        let mut root = tree.root(task);
        if let Some(win) = win.filter(|win| task.allows(win.0)) {
            root.adopt(win);
        }
        let choice = tree.iterative_deepening(&mut prover, &mut root, task, &crew.finished);
        (Choice { nodes: spent + choice.nodes, ..choice }, root.reached)
    })
}

/// The question that every thread of a search works on.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) advice: Advice<Point>,
    pub(crate) aim: Aim,
    /// Moves that count as illegal for this turn.
    pub(crate) excluded: &'a [Point],
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Move,
    /// Only a proved value is of any use.
    Proof,
}

/// A move with its value. A proved value holds for that very move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<Place> {
    pub(crate) place: Place,
    pub(crate) value: Value,
    /// The iterations that were finished, and the nodes that they took.
    pub(crate) iterations: i32,
    pub(crate) nodes: u64,
}

impl<Place> Choice<Place> {
    pub(crate) fn unsearched(place: Place, value: Value) -> Self {
        Self { place, value, iterations: 0, nodes: 0 }
    }
}

/// The move that the caller would play without a search.
#[derive(Clone, Copy)]
pub(crate) enum Advice<Place> {
    /// Every other move loses at once.
    Forced(Place),
    /// It is to be played if the search cannot tell moves apart.
    Plain(Place),
}

impl<Place> Advice<Place> {
    pub(crate) fn place(self) -> Place {
        let (Self::Forced(place) | Self::Plain(place)) = self;
        place
    }
}

impl Task<'_> {
    pub(crate) fn allows(&self, point: Point) -> bool {
        match self.advice {
            Advice::Forced(block) => point == block,
            Advice::Plain(_) => !self.excluded.contains(&point),
        }
    }
}

/// The moves of the root, best first, and what is known so far of its value.
pub(crate) struct Root {
    pub(crate) moves: Vec<Point>,
    pub(crate) omitted: Omitted,
    pub(crate) value: Value,
    /// The latest iteration, finished or not, in which a move became the best.
    pub(crate) reached: i32,
    pub(crate) screen: RootVcfFilter,
}

impl Root {
    /// Makes a move with a proved value the best.
    pub(crate) fn adopt(&mut self, (best, value): (Point, Value)) {
        self.moves.retain(|&point| point != best);
        self.moves.insert(0, best);
        self.value = value;
    }
}

/// Iterations spent on a shorter win, or a longer defence, once the result is proved.
const ITERATIONS_AFTER_PROOF: i32 = 4;
/// Where every likely move loses, the others are tried too if there are no more than this.
const MAX_UNLIKELY: usize = 1000;

impl Searcher<'_> {
    /// Deepens until the meter is spent or the result is settled. It skips the iterations that
    /// another thread has `finished`.
    pub(crate) fn iterative_deepening(
        &mut self,
        prover: &mut VctSolver,
        root: &mut Root,
        task: Task,
        finished: &AtomicI32,
    ) -> Choice<Point> {
        let deepest = self.limits.depth().map_or(MAX_ITERATIONS, |depth| {
            depth.clamp(1, MAX_ITERATIONS.unsigned_abs()).cast_signed()
        });
        let (mut iterations, mut nodes, mut proved_for) = (0, 0, 0);
        while iterations < deepest && proved_for <= ITERATIONS_AFTER_PROOF {
            let iteration = deepest.min(finished.load(Relaxed) + 1);
            let before = self.limits.nodes();
            if self.aspiration_search(root, iteration).is_err() {
                break;
            }
            finished.fetch_max(iteration, Relaxed);
            (iterations, nodes) = (iteration, self.limits.nodes());
            if self.consult(prover, root, task, nodes - before).is_err() {
                break;
            }
            proved_for += i32::from(value::is_proved(root.value));
            if value::is_loss(root.value) && root.omitted == Omitted::Unknown {
                self.widen(root, task.excluded);
            }
        }
        // The meter may end before any move that holds has been searched.
        let holds = |point: &&Point| value::is_decisive(root.value) || !root.screen.loses(**point);
        let place = *root.moves.iter().find(holds).unwrap_or(&root.moves[0]);
        Choice { place, value: root.value, iterations, nodes }
    }

    /// Adds the moves that looked idle: one may save the game, and otherwise the loss is proved.
    fn widen(&self, root: &mut Root, excluded: &[Point]) {
        let empty: Vec<_> = self.position.empty_points().take(MAX_UNLIKELY + 1).collect();
        if empty.len() > MAX_UNLIKELY {
            return;
        }
        if self.position.empty_count_is(empty.len()) {
            root.omitted = Omitted::Nothing;
        }
        for point in empty {
            let is_new = !root.moves.contains(&point) && !excluded.contains(&point);
            if is_new && self.position.is_legal(point) {
                root.moves.push(point);
            }
        }
    }

    pub(crate) fn root(&mut self, task: Task) -> Root {
        let (value, screen) = (self.position.evaluate(), RootVcfFilter::default());
        let plain = match task.advice {
            Advice::Forced(block) => {
                return Root {
                    moves: vec![block],
                    omitted: Omitted::Nothing,
                    value,
                    reached: 0,
                    screen,
                };
            }
            Advice::Plain(plain) => plain,
        };
        let (sorted_moves, omitted) = self.moves.sorted_moves(&mut self.position);
        let mut moves: Vec<_> = sorted_moves.iter().map(|next| next.point()).collect();
        moves.retain(|&point| task.allows(point));
        if moves.is_empty() || !(self.position.has_nnue() || omitted.is_losing()) {
            moves.retain(|&point| point != plain);
            moves.insert(0, plain);
        }
        Root { moves, omitted, value, reached: 0, screen }
    }

    /// Searches `iteration` plies deep, in a window around the last value that widens as needed.
    fn aspiration_search(&mut self, root: &mut Root, iteration: i32) -> Result<(), Aborted> {
        let mut margin = params::ASPIRATION;
        loop {
            let (alpha, beta) = if iteration < 3 || value::is_decisive(root.value.abs() + margin) {
                (-INFINITE, INFINITE)
            } else {
                (root.value - margin, root.value + margin)
            };
            let mut node = Node::new(iteration * PLY, alpha, beta);
            self.search_root(root, &mut node)?;
            if alpha < node.value && node.value < beta {
                return Ok(());
            }
            margin *= 2;
        }
    }

    /// Tries the root's moves until one reaches beta. Each that raises alpha goes to the front at
    /// once, so that an unfinished pass counts too.
    fn search_root(&mut self, root: &mut Root, node: &mut Node) -> Result<(), Aborted> {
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
                root.reached = node.depth / PLY;
                let keeps_proof = value::is_proved(node.value) || !value::is_proved(root.value);
                if keeps_proof && !value::is_loss(node.value) {
                    root.value = node.value;
                }
            }
            if node.value >= node.beta {
                return Ok(());
            }
        }
        let value = root.omitted.final_value(node.value.max(root.omitted.initial_value()));
        if value::is_proved(value) || !value::is_proved(root.value) {
            root.value = value;
        }
        Ok(())
    }

    /// Follows an iteration of so many `nodes`, and tells the root whatever is proved. After the
    /// last that there can be, a proof gets all that is left.
    pub(crate) fn consult(
        &mut self,
        prover: &mut VctSolver,
        root: &mut Root,
        task: Task,
        nodes: u64,
    ) -> Result<(), Aborted> {
        let takes_all = task.aim == Aim::Proof && root.reached == MAX_ITERATIONS;
        if value::is_proved(root.value) || self.limits.nodes() < LEAST_NODES && !takes_all {
            return Ok(());
        }
        let (shares, best) = (Shares::of(task.aim, root.value), root.moves[0]);
        let part = |share: u64| if takes_all { u64::MAX } else { nodes * share / 16 };
        if let Some(win) = prover.win(self, task.excluded, part(shares.win))? {
            root.adopt(win);
            return Ok(());
        }
        if shares.blunder > 0 && !root.screen.loses(best) {
            self.play(best)?;
            let win = prover.win(self, &[], part(shares.blunder))?;
            self.position.undo();
            if let Some((_, value)) = win {
                root.screen.mark_losing(best, -value);
            }
        }
        if task.excluded.is_empty()
            && let Some((defence, value)) = prover.loss(self, part(shares.loss))?
        {
            root.adopt((defence.unwrap_or(best), value));
        }
        Ok(())
    }
}

/// A search of fewer nodes does without the prover, which could not get far on a part of them.
const LEAST_NODES: u64 = 10_000;
/// From this estimate on, a win by threats is likely enough to be worth much of a move's time.
const CLEAR_LEAD: Value = 400;

/// The nodes that each question gets, in sixteenths of the tree's.
struct Shares {
    /// Does the mover win?
    win: u64,
    /// Does the best move so far lose?
    blunder: u64,
    /// Does every move lose?
    loss: u64,
}

impl Shares {
    fn of(aim: Aim, value: Value) -> Self {
        let (win, blunder, loss) = match aim {
            Aim::Move if value >= CLEAR_LEAD => (8, 0, 0),
            Aim::Move if value <= -CLEAR_LEAD => (1, 4, 2),
            Aim::Move => (1, 0, 0),
            Aim::Proof if value <= -CLEAR_LEAD => (32, 0, 32),
            Aim::Proof => (64, 0, 4),
        };
        Self { win, blunder, loss }
    }
}

/// A move may take one part in so many of what is left of the budget, and twice as many parts
/// after each for which that was too little.
const PARTS: u32 = 3;
/// With more of the budget gone than this, no move that cannot be screened becomes the best.
const LATE: f64 = 0.75;

#[derive(Default)]
pub(crate) struct RootVcfFilter {
    /// The moves screened, each with its value if it is proved to lose.
    losses: BTreeMap<Point, Option<Value>>,
    /// The latest win, which most other moves lose to as well.
    fours: Vec<Point>,
    unfinished: u32,
}

impl RootVcfFilter {
    /// Whether this move is known to lose.
    pub(crate) fn loses(&self, point: Point) -> bool {
        matches!(self.losses.get(&point), Some(Some(_)))
    }

    /// Takes in a move's loss that was proved elsewhere.
    pub(crate) fn mark_losing(&mut self, point: Point, loss: Value) {
        self.losses.insert(point, Some(loss));
    }

    /// As [`Searcher::try_move`], at the root.
    pub(crate) fn try_move(
        &mut self,
        tree: &mut Searcher,
        node: &mut Node,
        point: Point,
    ) -> Result<(), Aborted> {
        if let Some(&Some(loss)) =
            self.losses.get(&point).filter(|l| l.is_some_and(|l| l <= node.alpha))
        {
            node.note(point, loss);
            return Ok(());
        }
        let mut after = *node;
        tree.try_move(&mut after, point, node.reduction(0))?;
        let is_doubtful = after.best == Some(point) && !value::is_proved(after.value);
        match if is_doubtful { self.loss(tree, point)? } else { None } {
            Some(loss) => node.note(point, loss.min(after.value)),
            None => *node = after,
        }
        Ok(())
    }

    /// The value of a move, if fours beat it.
    fn loss(&mut self, tree: &mut Searcher, point: Point) -> Result<Option<Value>, Aborted> {
        if let Some(&known) = self.losses.get(&point) {
            return Ok(known);
        }
        tree.play(point)?;
        let Searcher { position, fours, limits, .. } = tree;
        if position.static_win_check().is_some() {
            position.undo();
            return Ok(None);
        }
        let chase = |limits: &mut SearchLimits| {
            VcfSolver::new(position, fours, limits).run(&mut self.fours)
        };
        let win = limits.share(PARTS << self.unfinished.min(8), chase);
        position.undo();
        if win.is_err() && limits.used() > LATE {
            return Err(Aborted);
        }
        self.unfinished += u32::from(win.is_err());
        let loss = win.unwrap_or(None).map(|(_, value)| -value);
        self.losses.insert(point, loss);
        Ok(loss)
    }
}

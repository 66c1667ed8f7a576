//! One thread's search of the root: iterative deepening with aspiration windows.
//!
//! The VCF solver runs before the first iteration, and the VCT solver after each one.

use std::collections::BTreeMap;

use super::alphabeta::{Node, Searcher};
use super::frame::Point;
use super::movepick::Omitted;
use super::params::{self, MAX_ITERATIONS, PLY, VctBudget};
use super::position::Position;
use super::pv;
use super::renju;
use super::smp::{SharedState, ThreadResult};
use super::threats;
use super::tt::HashTables;
use super::value::{self, INFINITE, Value};
use super::vcf::VcfSolver;
use super::vct::VctSolver;
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::request::Goal;

/// When every generated move loses, all other moves are tried too, unless the board has more empty
/// cells than this.
const MAX_ROOT_MOVES: usize = 1000;

/// What every thread is asked, in points of the frame.
#[derive(Clone, Copy)]
pub(crate) struct RootTask<'a> {
    pub(crate) goal: Goal,
    /// The move to play if the search cannot tell moves apart.
    pub(crate) default_move: Point,
    /// Whether `default_move` is a forced block, so that every other move loses at once.
    pub(crate) is_forced: bool,
    /// Moves that count as illegal for this turn.
    pub(crate) excluded: &'a [Point],
    pub(crate) on_iteration: Option<OnIteration<'a>>,
}

/// Is told the result so far and its principal variation after each finished iteration.
pub(crate) type OnIteration<'a> = &'a (dyn Fn(ThreadResult, &[Point]) + Sync);

impl RootTask<'_> {
    fn allows(&self, point: Point) -> bool {
        if self.is_forced { point == self.default_move } else { !self.excluded.contains(&point) }
    }
}

/// One thread's whole search. Thread 0 looks for a VCF before it starts deepening.
pub(crate) fn search_thread(
    mut position: Position,
    tables: &mut HashTables,
    limits: &mut SearchLimits,
    task: RootTask,
    thread_index: usize,
    shared: &SharedState,
) -> ThreadResult {
    if let Some((best_move, value)) = threats::winning_move(&position)
        && task.allows(best_move)
    {
        return ThreadResult { best_move, value, depth: 0, nodes: 0, best_move_depth: 0 };
    }

    // An entry of the VCF table speaks for all moves of its position, so none may be excluded.
    let mut vcf_win = None;
    if thread_index == 0 && task.excluded.is_empty() {
        let solved = limits.with_fraction(1, params::ROOT_VCF_DIVISOR, |limits| {
            VcfSolver::new(&mut position, &mut tables.vcf_tt, limits).solve(&mut Vec::new())
        });
        vcf_win = solved.unwrap_or(None);
    }
    let vcf_nodes = limits.nodes();

    let needs_only_a_score = task.is_forced && task.goal == Goal::BestMove;
    let divisor = if needs_only_a_score { params::FORCED_MOVE_DIVISOR } else { 1 };
    let vct = VctSolver::new(tables.vct_table.clone());
    limits.with_fraction(1, divisor, |limits| {
        let searcher = Searcher::new(position, tables, limits).with_busy_table(shared.busy_table());
        let mut root = RootSearch::new(searcher, vct, task);
        if let Some((four, value)) = vcf_win
            && task.allows(four)
        {
            root.set_proved(four, value);
        }
        root.iterative_deepening(shared, vcf_nodes)
    })
}

/// The root's moves, and what is known so far of its value.
struct RootSearch<'a> {
    searcher: Searcher<'a>,
    vct: VctSolver,
    vcf_filter: RootVcfFilter,
    task: RootTask<'a>,
    /// Best first, and never empty.
    moves: Vec<Point>,
    /// What is known of the legal moves that are not in `moves`.
    omitted: Omitted,
    value: Value,
    /// The latest iteration, finished or not, in which a move became the best.
    best_move_depth: i32,
}

impl<'a> RootSearch<'a> {
    fn new(mut searcher: Searcher<'a>, vct: VctSolver, task: RootTask<'a>) -> Self {
        let value = searcher.position_mut().evaluate().value;
        let (mut moves, omitted) =
            if task.is_forced { (Vec::new(), Omitted::Nothing) } else { searcher.sorted_moves() };
        moves.retain(|&point| task.allows(point));
        // Without the NNUE the order means little, unless these are the defences to a threat.
        let is_ordered = searcher.position().has_nnue() || omitted.is_losing();
        if moves.is_empty() || !is_ordered {
            move_to_front(&mut moves, task.default_move);
        }
        let vcf_filter = RootVcfFilter::default();
        Self { searcher, vct, vcf_filter, task, moves, omitted, value, best_move_depth: 0 }
    }

    /// Deepens until the limits are reached or the result is proved. It skips the iterations that
    /// another thread has finished. `earlier_nodes` were spent before, and count in the result.
    fn iterative_deepening(&mut self, shared: &SharedState, earlier_nodes: u64) -> ThreadResult {
        let max_depth = match self.searcher.limits().depth() {
            Some(depth) => depth.clamp(1, MAX_ITERATIONS.unsigned_abs()).cast_signed(),
            None => MAX_ITERATIONS,
        };
        let (mut depth, mut nodes) = (0, earlier_nodes);
        let (mut reported_nodes, mut proved_iterations) = (0, 0);
        while depth < max_depth && proved_iterations <= params::ITERATIONS_AFTER_PROOF {
            let next_depth = shared.next_depth().min(max_depth);
            let nodes_before = self.searcher.limits().nodes();
            let previous_best = self.moves[0];
            if self.aspiration_search(next_depth).is_err() {
                break;
            }
            shared.finish(next_depth);
            let nodes_after = self.searcher.limits().nodes();
            (depth, nodes) = (next_depth, earlier_nodes + nodes_after);

            if let Some(on_iteration) = self.task.on_iteration {
                shared.report_once(depth, nodes - reported_nodes, |total_nodes| {
                    let result = self.result(depth, total_nodes);
                    on_iteration(
                        result,
                        &pv::peek(&mut self.searcher, result.best_move, result.value),
                    );
                });
                reported_nodes = nodes;
            }

            if self.run_vct(nodes_after - nodes_before).is_err() {
                break;
            }
            proved_iterations += i32::from(value::is_proved(self.value));
            if value::is_loss(self.value) && self.omitted == Omitted::Unknown {
                self.add_omitted_moves();
            }
            let has_changed = self.result(depth, nodes).best_move != previous_best;
            let score = value::to_score(self.value, usize::MAX);
            self.searcher.limits_mut().finish_iteration(has_changed, score);
        }
        self.result(depth, nodes)
    }

    /// The result so far. The limits may end before any safe move has been searched, so it passes
    /// over the moves that are known to lose.
    fn result(&self, depth: i32, nodes: u64) -> ThreadResult {
        let is_playable =
            |&point: &Point| value::is_decisive(self.value) || !self.vcf_filter.loses(point);
        let best_move = self.moves.iter().copied().find(is_playable).unwrap_or(self.moves[0]);
        ThreadResult {
            best_move,
            value: self.value,
            depth,
            nodes,
            best_move_depth: self.best_move_depth,
        }
    }

    /// Searches `plies` deep, in a window around the last value that doubles until it holds.
    fn aspiration_search(&mut self, plies: i32) -> Result<(), Aborted> {
        let mut delta = params::ASPIRATION_DELTA;
        loop {
            let full_window = plies < params::ASPIRATION_MIN_ITERATION
                || value::is_decisive(self.value.abs() + delta);
            let (alpha, beta) = if full_window {
                (-INFINITE, INFINITE)
            } else {
                (self.value - delta, self.value + delta)
            };
            let mut node = Node::new(plies * PLY, alpha, beta);
            self.search_root(&mut node)?;
            if alpha < node.value && node.value < beta {
                return Ok(());
            }
            delta *= 2;
        }
    }

    /// Tries the root's moves until one reaches beta. A move that raises alpha goes to the front at
    /// once, so that an unfinished iteration counts too.
    fn search_root(&mut self, node: &mut Node) -> Result<(), Aborted> {
        if self.value > 0 && value::is_proved(self.value) {
            // A proved win is given up only for a shorter one.
            (node.value, node.alpha) = (self.value, self.value);
        }
        for index in 0..self.moves.len() {
            let point = self.moves[index];
            self.vcf_filter.search_move(&mut self.searcher, node, point)?;
            if node.best_move == Some(point) {
                self.moves[..=index].rotate_right(1);
                self.best_move_depth = node.depth / PLY;
                if !value::is_loss(node.value) {
                    self.update_value(node.value);
                }
            }
            if node.value >= node.beta {
                return Ok(());
            }
        }
        self.update_value(self.omitted.final_value(node.value.max(self.omitted.initial_value())));
        Ok(())
    }

    /// Sets the root's value, but never replaces a proof by an estimate.
    fn update_value(&mut self, value: Value) {
        if value::is_proved(value) || !value::is_proved(self.value) {
            self.value = value;
        }
    }

    /// Makes a move with a proved value the best.
    fn set_proved(&mut self, best_move: Point, value: Value) {
        move_to_front(&mut self.moves, best_move);
        self.value = value;
    }

    /// Gives the VCT solver its turn, in proportion to the `iteration_nodes` just spent. After the
    /// deepest possible iteration, a search for a proof gives it all that is left.
    fn run_vct(&mut self, iteration_nodes: u64) -> Result<(), Aborted> {
        let gets_the_rest = self.task.goal == Goal::Proof && self.best_move_depth == MAX_ITERATIONS;
        let is_too_early = self.searcher.limits().nodes() < params::VCT_MIN_NODES && !gets_the_rest;
        if value::is_proved(self.value) || is_too_early {
            return Ok(());
        }
        let (budget, best_move) = (self.vct_budget(), self.moves[0]);
        let nodes =
            |share: u64| if gets_the_rest { u64::MAX } else { iteration_nodes * share / 16 };

        // Do we win?
        let win = self.vct.prove_win(&mut self.searcher, self.task.excluded, nodes(budget.win))?;
        if let Some((threat, value)) = win {
            self.set_proved(threat, value);
            return Ok(());
        }
        // Does the best move so far lose?
        if budget.blunder > 0 && !self.vcf_filter.loses(best_move) {
            self.searcher.play(best_move)?;
            let their_win = self.vct.prove_win(&mut self.searcher, &[], nodes(budget.blunder))?;
            self.searcher.undo();
            if let Some((_, value)) = their_win {
                self.vcf_filter.mark_losing(best_move, -value);
            }
        }
        // Does every move lose?
        if self.task.excluded.is_empty()
            && let Some((defence, value)) =
                self.vct.prove_loss(&mut self.searcher, nodes(budget.loss))?
        {
            self.set_proved(defence.unwrap_or(best_move), value);
        }
        Ok(())
    }

    fn vct_budget(&self) -> VctBudget {
        let is_behind = self.value <= -params::VCT_CLEAR_LEAD;
        match self.task.goal {
            Goal::Proof if is_behind => params::VCT_PROOF_BEHIND,
            Goal::Proof => params::VCT_PROOF,
            _ if is_behind => params::VCT_BEHIND,
            _ if self.value >= params::VCT_CLEAR_LEAD => params::VCT_AHEAD,
            _ => params::VCT_LEVEL,
        }
    }

    /// Adds the legal moves that were not generated. One may save the game, and otherwise the loss
    /// is proved.
    fn add_omitted_moves(&mut self) {
        let position = self.searcher.position();
        let empty: Vec<_> = position.empty_points().take(MAX_ROOT_MOVES + 1).collect();
        if empty.len() > MAX_ROOT_MOVES {
            return;
        }
        if position.empty_count_is(empty.len()) {
            self.omitted = Omitted::Nothing;
        }
        for point in empty {
            let is_new = !self.moves.contains(&point) && !self.task.excluded.contains(&point);
            if is_new && renju::is_legal(position, point) {
                self.moves.push(point);
            }
        }
    }
}

/// Puts `first` at the front of `moves`, whether it was among them or not.
fn move_to_front(moves: &mut Vec<Point>, first: Point) {
    moves.retain(|&point| point != first);
    moves.insert(0, first);
}

/// Checks each root move that would become the best against the opponent's VCF, which may be too
/// long for the alpha-beta search to see.
#[derive(Default)]
struct RootVcfFilter {
    /// The moves checked so far, each with its value if it is proved to lose.
    checked: BTreeMap<Point, Option<Value>>,
    /// The fours of the opponent's latest VCF. Most other moves lose to the same one.
    last_vcf: Vec<Point>,
    /// The number of checks that ran out of time or nodes.
    aborted_checks: u32,
}

impl RootVcfFilter {
    /// As [`Searcher::search_move`], but a move that allows a VCF gets the value of that loss.
    fn search_move(
        &mut self,
        searcher: &mut Searcher,
        node: &mut Node,
        point: Point,
    ) -> Result<(), Aborted> {
        if let Some(&Some(loss)) = self.checked.get(&point)
            && loss <= node.alpha
        {
            node.update(point, loss);
            return Ok(());
        }
        let mut searched = *node;
        searcher.search_move(&mut searched, point, node.late_move_reduction(0))?;
        let needs_check = searched.best_move == Some(point) && !value::is_proved(searched.value);
        if needs_check && let Some(loss) = self.check(searcher, point)? {
            node.update(point, loss.min(searched.value));
        } else {
            *node = searched;
        }
        Ok(())
    }

    /// The value of a move, if the opponent has a VCF after it.
    fn check(&mut self, searcher: &mut Searcher, point: Point) -> Result<Option<Value>, Aborted> {
        if let Some(&loss) = self.checked.get(&point) {
            return Ok(loss);
        }
        searcher.play(point)?;
        if threats::static_win_check(searcher.position()).is_some() {
            searcher.undo();
            return Ok(None);
        }
        let divisor = params::VCF_FILTER_DIVISOR << self.aborted_checks.min(8);
        let their_win = searcher.solve_vcf(divisor, &mut self.last_vcf);
        searcher.undo();
        if their_win.is_err() {
            if searcher.limits().used() > params::VCF_FILTER_DEADLINE {
                return Err(Aborted);
            }
            self.aborted_checks += 1;
        }
        let loss = their_win.unwrap_or(None).map(|(_, value)| -value);
        self.checked.insert(point, loss);
        Ok(loss)
    }

    /// Whether this move is known to lose.
    fn loses(&self, point: Point) -> bool {
        matches!(self.checked.get(&point), Some(Some(_)))
    }

    /// Records a `loss` that the VCT solver has proved for this move.
    fn mark_losing(&mut self, point: Point, loss: Value) {
        self.checked.insert(point, Some(loss));
    }
}

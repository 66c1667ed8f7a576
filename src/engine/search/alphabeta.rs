//! The main search: alpha-beta with principal variation search (PVS). [`Searcher::search`] reads as
//! numbered steps. Their margins are in `params.rs`.

use super::frame::Point;
use super::history::History;
use super::movepick::{MovePicker, Omitted};
use super::nnue::Evaluation;
use super::nnue::weights::POLICY_SCALE;
use super::params::{self, PLY};
use super::patterns::Side::Us;
use super::patterns::{Stance, Threat};
use super::position::Position;
use super::smp::BusyTable;
use super::threats;
use super::tt::{Bound, HashTables, TranspositionTable, TtEntry};
use super::value::{self, DRAW, INFINITE, Value};
use super::vcf::{self, VcfSolver};
use crate::engine::limits::{Aborted, SearchLimits};

/// No line is searched deeper, which bounds the recursion.
const MAX_PLY: i32 = 100;
/// Leaves are stored under keys with this bit set, and other nodes under keys with it clear. So the
/// many leaves never replace a deeper entry.
const LEAF_BIT: u64 = 1;

/// One thread's alpha-beta search. After [`Aborted`], the position is left somewhere in the tree.
pub(crate) struct Searcher<'a> {
    position: Position<'a>,
    moves: MovePicker,
    history: History,
    tt: &'a mut TranspositionTable,
    vcf_tt: &'a mut TranspositionTable,
    limits: &'a mut SearchLimits,
    /// `None` if there is only one thread.
    busy: Option<&'a BusyTable>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(
        position: Position<'a>,
        tables: &'a mut HashTables,
        limits: &'a mut SearchLimits,
    ) -> Self {
        let HashTables { tt, vcf_tt, .. } = tables;
        let (moves, history) = (MovePicker::default(), History::default());
        Self { position, moves, history, tt, vcf_tt, limits, busy: None }
    }

    pub(crate) fn with_busy_table(self, busy: Option<&'a BusyTable>) -> Self {
        Self { busy, ..self }
    }

    /// The value for the side to move: an upper bound if it is at most `alpha`, and a lower bound
    /// if it is at least `beta`.
    ///
    /// Pruning makes all of that approximate, with two exceptions. A proved win above `alpha`
    /// can be forced within its plies, and a proved loss below `beta` cannot be put off longer.
    pub(crate) fn search(
        &mut self,
        depth: i32,
        alpha: Value,
        beta: Value,
    ) -> Result<Value, Aborted> {
        // Step 1. Terminal nodes: threats decide the game, the line is too long, or the board is
        // full.
        if let Some(value) = threats::static_win_check(&self.position) {
            return Ok(value);
        }
        let ply = self.position.ply();
        if ply >= MAX_PLY || self.position.empty_count_is(0) {
            return Ok(DRAW);
        }

        // Step 2. Mate distance pruning. After step 1, nobody wins in fewer than three plies.
        let fastest_win = value::proved_win(ply + 3);
        if fastest_win <= alpha {
            return Ok(alpha);
        }
        if -fastest_win >= beta {
            return Ok(beta);
        }

        // Step 3. Forced block: a four has only one answer, which costs no depth.
        if let Some(block) = self.position.forced_block() {
            self.play(block)?;
            let value = -self.search(depth, -beta, -alpha)?;
            self.undo();
            return Ok(value);
        }

        let mut node = Node::new(depth, alpha, beta);
        let tt_entry = self.probe();
        if depth <= 0 || !node.is_pv() {
            // Step 4. Transposition table cutoff.
            if let Some(entry) = tt_entry
                && (entry.depth >= depth || entry.is_decisive_bound())
                && entry.allows_cutoff(alpha, beta)
            {
                return Ok(entry.value);
            }
            // Steps 5 to 8 may return without trying a move.
            if let Some(value) = self.prune(&node, tt_entry)? {
                return Ok(value);
            }
        }

        // Steps 9 to 17 try the moves.
        self.search_moves(&mut node, tt_entry)?;

        // Step 18. Transposition table store.
        let bound = match node.value {
            value if value >= beta => Bound::Lower,
            value if value <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let best_move = node.best_move.or(tt_entry.and_then(|entry| entry.best_move));
        self.store(TtEntry { value: node.value, bound, depth, best_move });
        Ok(node.value)
    }

    /// The value of a node that needs no move loop: a leaf, or a node whose evaluation lies far
    /// outside its window.
    #[inline]
    fn prune(&mut self, node: &Node, tt_entry: Option<TtEntry>) -> Result<Option<Value>, Aborted> {
        let is_leaf = node.depth <= 0;
        if !is_leaf && (value::is_decisive(node.alpha) || value::is_decisive(node.beta)) {
            return Ok(None);
        }

        // Step 5. Static evaluation.
        let eval = self.static_eval(tt_entry);
        let (rfp_margin, razor_margin) =
            if is_leaf { (0, 0) } else { node.margins(self.position.evaluate()) };

        let (value, bound, best_move) = if eval - rfp_margin >= node.beta {
            // Step 6. Reverse futility pruning. A leaf has no margin: it stands pat.
            (eval, Bound::Lower, None)
        } else {
            // Step 7. Razoring: only a leaf, or a node far below alpha, goes on to step 8.
            if !is_leaf && eval + razor_margin > node.alpha {
                return Ok(None);
            }
            // Step 8. Quiescence search: the evaluation stands unless there is a VCF.
            match self.quick_vcf()? {
                Some((four, win)) => (win, Bound::Lower, Some(four)),
                None => (eval, Bound::Exact, None),
            }
        };
        self.store(TtEntry { value, bound, depth: 0, best_move });
        Ok(Some(value))
    }

    /// The NNUE evaluation, unless the transposition table has it or holds a better bound.
    #[inline]
    fn static_eval(&mut self, tt_entry: Option<TtEntry>) -> Value {
        let Some(entry) = tt_entry.filter(|entry| !value::is_decisive(entry.value)) else {
            return self.position.evaluate().value;
        };
        match entry.bound {
            Bound::Upper if entry.depth > 0 => entry.value.min(self.position.evaluate().value),
            Bound::Lower if entry.depth > 0 => entry.value.max(self.position.evaluate().value),
            _ => entry.value,
        }
    }

    /// The move loop. It leaves the node's value as [`search`](Self::search) returns it.
    fn search_moves(&mut self, node: &mut Node, tt_entry: Option<TtEntry>) -> Result<(), Aborted> {
        let tt_move = tt_entry.and_then(|entry| entry.best_move);
        let tt_move = tt_move.filter(|&point| self.position.is_empty(point));

        // Step 9. Internal iterative reduction (IIR).
        if tt_move.is_none() && node.depth > params::IIR_MIN_DEPTH {
            node.depth -= params::IIR_REDUCTION;
        }

        // Step 10. The TT move, before any move is generated. Without one, look for a VCF. An entry
        // that is not a lower bound shows that an earlier visit has looked in vain.
        let vcf_failed = tt_entry.is_some_and(|entry| entry.bound != Bound::Lower);
        if let Some(tt_move) = tt_move {
            self.search_move(node, tt_move, 0)?;
        } else if !vcf_failed && let Some((four, value)) = self.quick_vcf()? {
            (node.value, node.best_move) = (value, Some(four));
            return Ok(());
        }
        if node.value >= node.beta {
            return Ok(());
        }

        // Step 11. Move generation, and ordering by policy and history.
        let ply = self.position.ply();
        let start = self.moves.len();
        let mut omitted = self.moves.generate(&self.position);
        self.moves
            .score_with_policy(start, &mut self.position, |point| self.history.bonus(ply, point));
        node.value = node.value.max(omitted.initial_value());

        let mut best_policy = None;
        let mut deferred = Vec::new();
        while node.value < node.beta
            && let Some(next) = self.moves.next(start)
        {
            let point = next.point();
            let policy_gap = *best_policy.get_or_insert(next.policy()) - next.policy();

            // Step 12. Late move pruning (LMP) and policy pruning.
            if node.should_prune_late_move(policy_gap) {
                omitted = Omitted::Unknown;
                break;
            }
            if Some(point) == tt_move {
                continue;
            }

            // Step 13. ABDADA: defer a move that another thread is searching.
            if node.move_count > 0 && self.is_busy(point) {
                deferred.push((point, node.late_move_reduction(policy_gap)));
                node.move_count += 1;
                continue;
            }

            // Steps 14 to 16 search the move.
            self.search_move(node, point, node.late_move_reduction(policy_gap))?;

            // Step 17. History update.
            self.history.update(ply, point, node.depth, node.value >= node.beta);
        }
        self.moves.truncate(start);

        // By now the other threads have mostly stored the values of the deferred moves.
        for (point, reduction) in deferred {
            if node.value < node.beta {
                self.search_move(node, point, reduction)?;
            }
        }
        node.value = if node.value == -INFINITE { DRAW } else { omitted.final_value(node.value) };
        Ok(())
    }

    /// Searches one move, and updates the node with its value.
    pub(crate) fn search_move(
        &mut self,
        node: &mut Node,
        point: Point,
        reduction: i32,
    ) -> Result<(), Aborted> {
        // Step 14. Threat extensions: a forcing move costs less than a ply.
        let depth = node.depth - self.depth_cost(point);
        let (alpha, is_first) = (node.alpha, node.move_count == 0);
        self.play(point)?;
        let key = self.position.key();
        let busy = self.busy.filter(|_| depth > 0);
        if let Some(busy) = busy {
            busy.enter(key);
        }

        // Step 15. Late move reduction (LMR): a shallower search with a null window comes first.
        let mut value = INFINITE;
        if !is_first && reduction > 0 && depth > 0 {
            value = -self.search(depth - reduction, -alpha - 1, -alpha)?;
        }

        // Step 16. Principal variation search (PVS): a later move gets the full window only once it
        // has beaten alpha with a null window.
        if value > alpha && !is_first && node.is_pv() {
            value = -self.search(depth, -alpha - 1, -alpha)?;
        }
        if value > alpha {
            value = -self.search(depth, -node.beta, -alpha)?;
        }

        if let Some(busy) = busy {
            busy.leave(key);
        }
        self.undo();
        node.update(point, value);
        Ok(())
    }

    /// The depth that a move uses up.
    fn depth_cost(&self, point: Point) -> i32 {
        let pattern = self.position.pattern(point, Us);
        if pattern.at_least(Threat::Four) {
            params::FOUR_COST
        } else if self.position.stance() == Stance::Defending {
            params::DEFENCE_COST
        } else if pattern.at_least(Threat::OpenThree) {
            params::THREE_COST
        } else {
            PLY
        }
    }

    /// Whether another thread is searching this move.
    fn is_busy(&self, point: Point) -> bool {
        self.busy.is_some_and(|busy| busy.contains(self.position.key_after_move(point)))
    }

    /// The transposition table's entry for the current position.
    #[inline]
    fn probe(&self) -> Option<TtEntry> {
        let (key, ply) = (self.position.key(), self.position.ply());
        self.tt.probe(key & !LEAF_BIT, ply).or_else(|| self.tt.probe(key | LEAF_BIT, ply))
    }

    #[inline]
    fn store(&mut self, entry: TtEntry) {
        let key = self.position.key() & !LEAF_BIT | if entry.depth > 0 { 0 } else { LEAF_BIT };
        self.tt.store(key, self.position.ply(), entry);
    }

    // The root, the VCT solver and the PV extraction work on this position through what follows.

    #[inline]
    pub(crate) fn position(&self) -> &Position<'a> {
        &self.position
    }

    #[inline]
    pub(crate) fn position_mut(&mut self) -> &mut Position<'a> {
        &mut self.position
    }

    #[inline]
    pub(crate) fn limits(&self) -> &SearchLimits {
        self.limits
    }

    pub(crate) fn limits_mut(&mut self) -> &mut SearchLimits {
        self.limits
    }

    /// Plays a move, which counts as a node.
    #[inline]
    pub(crate) fn play(&mut self, point: Point) -> Result<(), Aborted> {
        self.position.play_counted(point, self.limits)
    }

    #[inline]
    pub(crate) fn undo(&mut self) {
        self.position.undo();
    }

    /// The moves of the current position, best first by policy.
    pub(crate) fn sorted_moves(&mut self) -> (Vec<Point>, Omitted) {
        self.moves.sorted_moves(&mut self.position)
    }

    /// The transposition table's best move for the current position.
    pub(crate) fn tt_move(&self) -> Option<Point> {
        self.probe()?.best_move.filter(|&point| self.position.is_empty(point))
    }

    /// Runs [`vcf::quick_vcf`] on the current position.
    #[inline]
    pub(crate) fn quick_vcf(&mut self) -> Result<Option<(Point, Value)>, Aborted> {
        vcf::quick_vcf(&mut self.position, &mut self.moves, self.limits)
    }

    /// Runs [`VcfSolver::solve`] on the current position, on `1 / divisor` of the remaining limits.
    pub(crate) fn solve_vcf(
        &mut self,
        divisor: u32,
        likely_fours: &mut Vec<Point>,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        self.limits.with_fraction(1, divisor, |limits| {
            VcfSolver::new(&mut self.position, self.vcf_tt, limits).solve(likely_fours)
        })
    }

    /// The move and the value of a VCF or VCT that is on record for the side to move.
    pub(crate) fn recorded_win(&self) -> Option<(Point, Value)> {
        self.vcf_tt.probe_win(self.position.key(), self.position.ply())
    }

    /// The move of either side in a VCF or VCT that is on record.
    pub(crate) fn recorded_move(&self) -> Option<Point> {
        self.vcf_tt.probe(self.position.key(), self.position.ply())?.best_move
    }

    /// Records one step of a proved VCT.
    pub(crate) fn record_proof(&mut self, best_move: Point, value: Value) {
        let entry = TtEntry { value, bound: Bound::Exact, depth: 0, best_move: Some(best_move) };
        self.vcf_tt.store(self.position.key(), self.position.ply(), entry);
    }
}

/// The state of a move loop.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) depth: i32,
    pub(crate) alpha: Value,
    pub(crate) beta: Value,
    /// The number of moves tried so far.
    move_count: i32,
    /// The best value so far.
    pub(crate) value: Value,
    /// The move that last raised alpha.
    pub(crate) best_move: Option<Point>,
}

impl Node {
    pub(crate) fn new(depth: i32, alpha: Value, beta: Value) -> Self {
        Self { depth, alpha, beta, move_count: 0, value: -INFINITE, best_move: None }
    }

    /// Counts a move that has been searched, and raises alpha if its `value` is higher.
    #[inline]
    pub(crate) fn update(&mut self, point: Point, value: Value) {
        self.move_count += 1;
        self.value = self.value.max(value);
        if value > self.alpha {
            (self.alpha, self.best_move) = (value, Some(point));
        }
    }

    /// Whether this is a PV node: one whose window is wider than a null window.
    fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The margins of reverse futility pruning and of razoring. They are wider in a sharp position.
    fn margins(&self, Evaluation { upside, downside, .. }: Evaluation) -> (Value, Value) {
        let rfp = params::RFP_BASE + params::RFP_PER_PLY * self.depth / PLY;
        let razor = params::RAZOR_BASE + params::RAZOR_PER_PLY * self.depth / PLY;
        let scale =
            |swing, percent| 100 * (100 - percent) + 100 * percent * swing / params::TYPICAL_SWING;
        (
            rfp * scale(downside, params::RFP_SWING_PERCENT) / 10_000,
            razor * scale(upside, params::RAZOR_SWING_PERCENT) / 10_000,
        )
    }

    /// Whether late move pruning or policy pruning ends the move loop before the next move.
    fn should_prune_late_move(&self, policy_gap: i32) -> bool {
        let max_moves = params::LMP_BASE + params::LMP_PER_FOUR_PLIES * self.depth / (4 * PLY);
        if value::is_loss(self.value) {
            return self.move_count >= max_moves + params::LMP_EXTRA_WHEN_LOSING;
        }
        let max_gap = params::POLICY_PRUNE_BASE + params::POLICY_PRUNE_PER_PLY * self.depth / PLY;
        self.move_count >= max_moves || policy_gap > max_gap
    }

    /// The depth that LMR takes off the next move.
    pub(crate) fn late_move_reduction(&self, policy_gap: i32) -> i32 {
        // `ilog2(n²) / 2` is `log2(n)` in steps of one half.
        let double_log = (self.move_count + 1).pow(2).ilog2() as i32;
        let by_count = params::LMR_PER_DOUBLING * double_log / 2;
        let by_policy = params::LMR_PER_POLICY_GAP * policy_gap / POLICY_SCALE;
        let percent = 100 + params::LMR_PERCENT_PER_PLY * self.depth / PLY;
        let pv_bonus = if self.is_pv() { params::LMR_PV_BONUS } else { 0 };
        ((by_count + by_policy) * percent / 100 - pv_bonus).max(0)
    }
}

//! [`Prover`]: the engine, as puzzles use it.

use std::time::Duration;

use super::{after, is_solved_exactly};
use crate::app::analyse::expected_score;
use crate::domain::{Budget, Cell, Game, Outlook, PlayerId};
use crate::engine::Analysis;
use crate::engine::limits::nominal_nodes;

/// The memory of the searches, in bytes. It is fixed, since the size of a transposition table
/// changes the result.
const MEMORY: usize = 64_000_000;
/// Under gravity a node takes far less time, so a search there gets this multiple of the nodes.
const GRAVITY_FACTOR: u64 = 30;
/// A quick search gets `1 / QUICK_DIVISOR` of the nodes.
const QUICK_DIVISOR: u64 = 16;

/// Proves wins, draws and losses within a number of nodes. It keeps its tables between calls, so
/// one prover should serve a whole puzzle.
#[derive(Debug)]
pub struct Prover {
    analysis: Analysis,
    budget: Budget,
}

impl Prover {
    /// The time that the default prover's nodes stand for. Most machines take far less.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);

    /// A prover that spends up to `budget` on a proof, and obeys its stop flag. Time is counted in
    /// nodes, and no clock is read.
    pub fn new(budget: &Budget) -> Self {
        Self { analysis: Analysis::new(), budget: budget.clone().with_memory(MEMORY) }
    }

    /// Whether it has at least the default prover's nodes.
    pub fn is_thorough(&self) -> bool {
        self.nodes() >= Self::default().nodes()
    }

    /// Forgets everything, and reseeds the choice among equal moves.
    pub(super) fn reset(&mut self, seed: u64) {
        self.analysis.reset(seed);
    }

    /// The nodes for one proof.
    pub(super) fn nodes(&self) -> u64 {
        nominal_nodes(&self.budget)
    }

    /// The nodes for a first try. Most proofs need no more.
    pub(super) fn quick_nodes(&self) -> u64 {
        self.nodes() / QUICK_DIVISOR
    }

    /// Whether the stop flag is raised. A missing proof then says nothing about a position.
    pub(super) fn is_stopped(&self) -> bool {
        self.budget.stop_flag().is_raised()
    }

    /// A best move with its proved outlook, if `nodes` suffice.
    pub(super) fn solve(&mut self, game: &Game, nodes: u64) -> Option<(Cell, Outlook)> {
        let best = self.analysis.solve(game, &self.budget_of(game, nodes)).ok()??;
        Some((best.cell(), best.outlook()?))
    }

    /// As [`solve`](Self::solve), on all the nodes. A search goes on looking for a shorter win
    /// while it has nodes, so a quick one is tried first.
    pub(super) fn prove(&mut self, game: &Game) -> Option<(Cell, Outlook)> {
        let quick = (!is_solved_exactly(game)).then(|| self.solve(game, self.quick_nodes()));
        quick.flatten().or_else(|| self.solve(game, self.nodes()))
    }

    /// The proved outlook of playing `cell`, if `nodes` suffice.
    pub(super) fn solve_move(&mut self, game: &Game, cell: Cell, nodes: u64) -> Option<Outlook> {
        let after = after(game, cell)?;
        let reply = Outlook::at_the_end(&after).or_else(|| Some(self.solve(&after, nodes)?.1));
        reply.map(Outlook::one_ply_earlier)
    }

    /// The best move that `nodes` find, with its expected score in percent. It is `None` if the
    /// game is over.
    pub(super) fn estimate(&mut self, game: &Game, nodes: u64) -> Option<(Cell, u8)> {
        let best = self.analysis.best_move(game, &self.budget_of(game, nodes)).ok()?;
        Some((best.cell(), expected_score(best.outlook()?)))
    }

    /// The best `count` moves that all the nodes find.
    pub(super) fn best_moves(&mut self, game: &Game, count: usize) -> Vec<Cell> {
        let lines = self.analysis.analyse(game, count, &self.budget_of(game, self.nodes()));
        lines.iter().flatten().map(|line| line.decision().cell()).collect()
    }

    /// The moves that take `start` to the end of the game, once it is proved that `winner` wins or,
    /// with no winner, that it is a draw. It is `None` unless they end with that very result.
    pub(super) fn play_out(&mut self, start: &Game, winner: Option<PlayerId>) -> Option<Vec<Cell>> {
        let mut game = start.clone();
        while !game.is_over() {
            let moves = match self.decisive_line(&game) {
                Some(line) => line,
                None => match self.prove(&game) {
                    Some((cell, _)) => vec![cell],
                    // Every move of the loser's loses, so that side needs no proof.
                    None if winner.is_some_and(|winner| winner != game.to_move()) => {
                        vec![self.estimate(&game, self.quick_nodes())?.0]
                    }
                    None => return None,
                },
            };
            moves.into_iter().try_for_each(|cell| game.play(cell)).ok()?;
        }
        (game.winner() == winner).then(|| game.moves()[start.moves().len()..].to_vec())
    }

    /// A whole line to a win or a loss, from one quick search. A solver keeps no lines.
    fn decisive_line(&mut self, game: &Game) -> Option<Vec<Cell>> {
        if is_solved_exactly(game) {
            return None;
        }
        let budget = self.budget_of(game, self.quick_nodes());
        let line = self.analysis.analyse(game, 1, &budget).ok()?.pop()?;
        let is_decisive = matches!(line.decision().outlook()?, Outlook::Win(_) | Outlook::Loss(_));
        is_decisive.then(|| line.moves().to_vec())
    }

    fn budget_of(&self, game: &Game, nodes: u64) -> Budget {
        let factor = if game.rules().has_gravity() { GRAVITY_FACTOR } else { 1 };
        self.budget.clone().with_nodes(nodes.saturating_mul(factor))
    }
}

impl Default for Prover {
    fn default() -> Self {
        Self::new(&Budget::default().with_time(Self::DEFAULT_TIME))
    }
}

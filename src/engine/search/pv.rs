//! The line of play behind a root move, read from the table that its search left.

use super::alphabeta::Searcher;
use super::frame::Point;
use super::params::{MAX_ITERATIONS, PLY};
use super::patterns::{Side, Threat};
use super::value::{self, Value};
use super::vct::VctSolver;
use crate::engine::limits::Aborted;

impl Searcher<'_> {
    /// The moves expected from `first` on, which has this value. Those of a proof run to the
    /// winning move, unless the table has lost a part that the meter cannot pay for again.
    pub(crate) fn line(
        mut self,
        mut prover: VctSolver,
        first: Point,
        mut value: Value,
    ) -> Vec<Point> {
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next {
            line.push(point);
            if self.position.pattern(point, Side::Us).is(Threat::Five) {
                break;
            }
            self.position.play(point);
            value = -value;
            next = self.expected(&mut prover, value).unwrap_or(None);
        }
        line
    }

    /// The mover's next move on a line of this value.
    fn expected(&mut self, prover: &mut VctSolver, value: Value) -> Result<Option<Point>, Aborted> {
        let win = self.position.winning_move().filter(|&(_, win)| win >= value);
        let block = || self.position.forced_block().filter(|&block| self.position.is_legal(block));
        let forced = win.map(|(point, _)| point).or_else(block);
        Ok(match forced {
            Some(point) => Some(point),
            None if !value::is_proved(value) => self.hint(),
            None if value > 0 => self.prove(prover, value)?,
            None => self.longest_defence().or_else(|| self.hint()).or_else(|| self.last_stand()),
        })
    }

    /// A move that is worth at least this win. The tree and the prover take turns, and what they
    /// have kept leads them straight to it.
    fn prove(&mut self, prover: &mut VctSolver, win: Value) -> Result<Option<Point>, Aborted> {
        let wins = |found: Option<(Point, Value)>| Some(found.filter(|found| found.1 >= win)?.0);
        if let Some(recorded) = wins(self.fours.win(self.position.key(), self.position.ply())) {
            return Ok(Some(recorded));
        }
        if let Some(four) = wins(self.quick_vcf()?) {
            return Ok(Some(four));
        }
        let mut nodes = 0;
        for iteration in 1..=MAX_ITERATIONS {
            if let Some(threat) = wins(prover.win(self, &[], nodes)?) {
                return Ok(Some(threat));
            }
            let before = self.limits.nodes();
            if self.search(iteration * PLY, win - 1, win)? >= win {
                return Ok(self.hint());
            }
            nodes = self.limits.nodes() - before;
        }
        Ok(None)
    }

    /// The best move that the table knows of.
    fn hint(&self) -> Option<Point> {
        let entry = self.known()?;
        entry.best_move.filter(|&point| self.position.is_empty(point))
    }

    /// The defence that held out longest, where the prover has beaten them all.
    fn longest_defence(&self) -> Option<Point> {
        self.fours.get(self.position.key(), self.position.ply())?.best_move
    }

    /// The likeliest move where all lose.
    fn last_stand(&mut self) -> Option<Point> {
        let (defences, _) = self.moves.sorted_moves(&mut self.position);
        let stance = self.position.stance();
        let legal = self.position.candidates().filter(|&point| self.position.is_legal(point));
        let any = || legal.max_by_key(|&point| self.position.pattern_policy(point, stance));
        defences.first().map(|defence| defence.point()).or_else(any)
    }
}

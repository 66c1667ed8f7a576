//! The prover of wins by threats. `docs/proofs.md` says why it is sound.
//!
//! The attacker makes only moves that threaten a win by fours, so the defender has few replies that
//! need a search. `threat` finds those, `branches` lists each side's moves, and `descent` searches
//! them by proof numbers, which takes it far deeper than the tree.

mod dfpn;

use self::dfpn::{Dfpn, Role, VctState};
use super::alphabeta::Searcher;
use super::frame::Point;
use super::patterns::Side::{Them, Us};
use super::patterns::{Side, Threat};
use super::position::Position;
use super::shape::Shape;
use super::tt::LocklessTable;
use super::value::{self, Value};
use crate::engine::limits::Aborted;

/// Shorter lines are the solver's, and with them a mark far outside the frame could be a defence.
const SHORTEST_LINE: usize = 4;

/// Works in attempts of so many nodes, each of which goes on where the last one stopped.
pub(crate) struct VctSolver {
    notes: VctState,
}

impl VctSolver {
    pub(crate) fn new(standings: LocklessTable) -> Self {
        Self { notes: VctState::new(standings) }
    }

    /// The first move and the value of a win for the mover, by a move that is not `excluded`. A win
    /// holds against every defence; `None` proves nothing.
    pub(crate) fn win(
        &mut self,
        tree: &mut Searcher,
        excluded: &[Point],
        nodes: u64,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let proved = self.attempt(tree, Role::Attacker, excluded, nodes)?;
        Ok(proved.and_then(|(best, value)| Some((best?, value))))
    }

    /// The longest defence, if one stands out, and the value of a loss that no move avoids.
    pub(crate) fn loss(
        &mut self,
        tree: &mut Searcher,
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.attempt(tree, Role::Defender, &[], nodes)
    }

    fn attempt(
        &mut self,
        tree: &mut Searcher,
        mover: Role,
        excluded: &[Point],
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        if nodes == 0 || tree.position.win_length() < SHORTEST_LINE {
            return Ok(None);
        }
        let (start, until) = (tree.position.ply(), tree.limits.nodes().saturating_add(nodes));
        Dfpn { tree, notes: &mut self.notes, start, until }.run(mover, excluded)
    }
}

/// Black must be sure of a move for the plies of a verdict, and for the one that it did not pass.
const SURE_PLIES: i32 = 6;

impl Searcher<'_> {
    /// If a threat turns up, puts every move that might prevent it into the empty `moves`, and
    /// returns the plies in which any other loses. Some of the moves may be forbidden.
    ///
    /// There must be no verdict and no forced block.
    pub(crate) fn threat(&mut self, moves: &mut Vec<Point>) -> Result<Option<i32>, Aborted> {
        if let Some(plies) = self.position.defences(moves) {
            return Ok(self.position.proofs_are_sound().then_some(plies));
        }
        moves.clear();
        let start = self.position.ply();
        self.position.null_move();
        let end = self.follow_fours(moves);
        self.position.rewind(start);
        self.position.null_move();
        moves.sort_unstable();
        moves.dedup();
        Ok(end?.map(|end| 1 + end - start))
    }

    /// Plays out a win by fours, notes the cells that it depends on, and returns its last ply.
    fn follow_fours(&mut self, cells: &mut Vec<Point>) -> Result<Option<i32>, Aborted> {
        loop {
            let static_win_check = self.position.static_win_check();
            let win = match static_win_check {
                Some(_) => self.position.winning_move(),
                None => self.quick_vcf()?,
            };
            let position = &self.position;
            let Some((next, _)) = win.filter(|win| value::is_proved(win.1)) else {
                return Ok(None);
            };
            let pattern = position.pattern(next, Us);
            // A mark of White's can forbid a suspect cell, and leaving Black no move is a draw.
            if pattern.may_be_forbidden()
                || position.black() == Some(Them) && !position.black_can_move_for(SURE_PLIES)
            {
                return Ok(None);
            }
            cells.push(next);
            cells.extend(position.fours(Them).map(|(point, _)| point));
            if pattern.is(Threat::DoubleThree) {
                position.spoilers_of_threes(next, cells);
                return Ok(Some(position.ply() + 5));
            }
            self.play(next)?;
            let fives = self.position.fours(Them).filter(|four| four.1.is(Threat::Five));
            let before = cells.len();
            cells.extend(fives.map(|(point, _)| point));
            match (self.position.static_win_check(), &cells[before..]) {
                (None, &[block]) => self.play(block)?,
                (Some(value), fives) if value < 0 && value::is_proved(value) => {
                    if let &[trap] = fives {
                        self.limits.check()?;
                        cells.extend(self.position.unforbidding_moves(trap));
                    }
                    return Ok(Some(self.position.ply() + 2));
                }
                _ => return Ok(None),
            }
        }
    }
}

impl Position<'_> {
    pub(crate) fn best_shape(&self, point: Point, side: Side) -> Shape {
        (0..4).fold(Shape::Dead, |best, direction| best.max(self.shape(point, side, direction)))
    }

    /// A double three is spoiled on its lines, or by a mark that gives the waiter a four to make.
    fn spoilers_of_threes(&self, cell: Point, cells: &mut Vec<Point>) {
        self.for_each_window_cell(cell, Us, Shape::Three, |point| cells.push(point));
        cells.extend(
            self.candidates().filter(|&point| self.best_shape(point, Them) >= Shape::Three),
        );
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::domain::{Cell, Game, Rules};
    use crate::engine::score::Proved;
    use crate::engine::search::Score;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::nnue::Network;
    use crate::engine::search::tests::renju;
    use crate::engine::search::tests::{limits, rng, rules, scattered, wins_by_fours};
    use crate::engine::search::tt::HashTables;
    use crate::engine::search::vcf::VcfSolver;
    use crate::engine::solver::Solver;

    const MEMORY: usize = 1_000_000;

    fn tables() -> HashTables {
        let mut tables = HashTables::default();
        tables.set_memory_limit(MEMORY);
        tables.allocate();
        tables
    }

    fn with_tree<T>(
        game: &Game,
        tables: &mut HashTables,
        work: impl FnOnce(&mut Searcher, &Frame) -> T,
    ) -> T {
        let (network, frame) = (Network::shipped(), Frame::whole(game.rules().size()));
        let mut limits = limits(u64::MAX);
        let position = Position::new(game, &frame, &network, 0, &limits).unwrap();
        work(&mut Searcher::new(position, tables, &mut limits), &frame)
    }

    /// A win or a loss that is proved in so many nodes, with its move.
    fn prove(game: &Game, tables: &mut HashTables, nodes: u64) -> Option<(Option<Cell>, Score)> {
        let mut prover = VctSolver::new(tables.vct_table.clone());
        with_tree(game, tables, |tree, frame| {
            let win =
                tree.position.winning_move().or_else(|| prover.win(tree, &[], nodes).unwrap());
            let win = win.map(|(point, value)| (Some(point), value));
            let (best, value) = win.or_else(|| prover.loss(tree, nodes).unwrap())?;
            Some((best.and_then(|point| frame.cell(point)), value::to_score(value, usize::MAX)))
        })
    }

    fn positions(rules: Rules, percents: [u32; 2], count: u64) -> impl Iterator<Item = Game> {
        (0..count).map(move |seed| scattered(rules, percents, &mut rng(seed)))
    }

    #[test]
    fn wins_and_losses_agree_with_the_exact_solver() {
        for exact in [false, true] {
            let (mut tables, mut solver, mut deep) = (tables(), Solver::default(), [0; 2]);
            let boards = [("5x6", 4, 14), ("7", 5, 20), ("8", 6, 28)];
            let games =
                boards.map(|(size, k, each)| positions(rules(size, k, exact), [each; 2], 150));
            for mut game in games.into_iter().flatten() {
                // After a winning move, the loss is proved and checked in its turn.
                while let Some((best, score)) = prove(&game, &mut tables, 2000) {
                    let solved = solver.solve(&game, &mut limits(u64::MAX), 16 * MEMORY).unwrap();
                    let (least, most) = match (solved.value, score) {
                        (Proved::Win { plies: least }, Score::Win { plies })
                        | (Proved::Loss { plies: least }, Score::Loss { plies }) => (least, plies),
                        _ => panic!("{score:?} against {solved:?} in {game:?}"),
                    };
                    assert!(least.unwrap() <= most, "{score:?} against {solved:?} in {game:?}");
                    deep[most as usize % 2] += usize::from(most > 7);
                    let Some(best) = best.filter(|_| most > 5) else { break };
                    game.play(best).unwrap();
                }
            }
            assert!(deep.iter().all(|&count| count > 5), "{deep:?}");
        }
    }

    /// Follows the prover against every legal reply, until the domain's plain search of fours wins.
    /// Returns how many of the prover's moves that took in all.
    fn play_out(game: &mut Game, tables: &mut HashTables, seen: &mut HashSet<u64>) -> usize {
        assert!(!game.is_over(), "{game:?}");
        if !seen.insert(game.key()) || wins_by_fours(game, &mut HashSet::new()) {
            return 0;
        }
        let Some((Some(attack), Score::Win { .. })) = prove(game, tables, 1_000_000) else {
            panic!("the proof breaks off in {game:?}")
        };
        game.play(attack).unwrap();
        assert!(!game.is_over(), "{game:?}");
        let mut moves = 1;
        for reply in game.legal_moves().collect::<Vec<_>>() {
            game.play(reply).unwrap();
            moves += play_out(game, tables, seen);
            game.undo();
        }
        game.undo();
        moves
    }

    #[test]
    fn wins_play_out_against_every_reply() {
        for rules in [rules("8", 5, false), rules("8", 5, true), renju("8")] {
            let (mut tables, mut moves) = (tables(), 0);
            for mut game in positions(rules, [20, 18], 30) {
                if let Some((_, Score::Win { .. })) = prove(&game, &mut tables, 300) {
                    moves += play_out(&mut game, &mut tables, &mut HashSet::new());
                }
            }
            assert!(moves > 0, "{moves} under {rules:?}");
        }
    }

    /// Whether there is a threat that takes more than a count to see. Any move that is not listed
    /// against it must leave the win on the board.
    fn check_threat(tree: &mut Searcher, prover: &mut VctSolver, game: &Game) -> bool {
        let position = &tree.position;
        if position.static_win_check().is_some() || position.forced_block().is_some() {
            return false;
        }
        let (is_plain, mut defences) = (position.defences(&mut Vec::new()).is_some(), Vec::new());
        if tree.threat(&mut defences).unwrap().is_none() {
            return false;
        }
        let idle = tree.position.empty_points().filter(|point| !defences.contains(point));
        for point in idle.filter(|&point| tree.position.is_legal(point)).collect::<Vec<_>>() {
            tree.position.play(point);
            let value = tree.position.static_win_check().or_else(|| {
                let chased = VcfSolver::new(&mut tree.position, tree.fours, tree.limits)
                    .run(&mut Vec::new());
                // Beside a cell where Black would make six, a double three takes a search.
                Some(chased.unwrap().or_else(|| prover.win(tree, &[], 1000).unwrap())?.1)
            });
            assert!(value > Some(0), "{point:?} in {game:?}");
            tree.position.undo();
        }
        !is_plain
    }

    #[test]
    fn no_move_but_the_listed_ones_stops_a_threat() {
        let plain = [false, true].map(|exact| (rules("10", 5, exact), [14, 14]));
        let fouls = [[14, 14], [24, 18]].map(|percents| (renju("10"), percents));
        for (rules, percents) in plain.into_iter().chain(fouls) {
            let mut tables = tables();
            let mut prover = VctSolver::new(tables.vct_table.clone());
            let threats = positions(rules, percents, 2500)
                .filter(|game| {
                    with_tree(game, &mut tables, |tree, _| check_threat(tree, &mut prover, game))
                })
                .count();
            assert!(threats > 10, "{threats} under {rules:?}");
        }
    }
}

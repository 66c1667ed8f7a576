//! VCT, victory by continuous threats: a win in which every move threatens a VCF.
//!
//! The defender has few replies to such a threat, and [`threat_defences`] lists them. So the
//! proof-number search of `dfpn.rs` gets far deeper than alpha-beta. `docs/proofs.md` says why it
//! is sound.

mod dfpn;

use self::dfpn::{Dfpn, DfpnState, Role};
use super::alphabeta::Searcher;
use super::frame::Point;
use super::patterns::Side::{Them, Us};
use super::patterns::Threat;
use super::position::Position;
use super::renju;
use super::shape::Shape;
use super::threats;
use super::tt::LocklessTable;
use super::value::{self, Value};
use crate::engine::limits::Aborted;

/// With a shorter win length, a mark far outside the frame could be a defence. Those games are left
/// to the exact solver.
const MIN_WIN_LENGTH: usize = 4;
/// Under renju, Black must be sure of a legal move for this many plies: the five of the longest
/// static win, and the one in which it is taken to pass.
const BLACK_MUST_MOVE_PLIES: i32 = 6;

/// One thread's VCT solver. Each call spends a number of nodes, and the next goes on from there.
pub(crate) struct VctSolver {
    state: DfpnState,
}

impl VctSolver {
    /// `table` holds the proof numbers, and is shared by all threads.
    pub(crate) fn new(table: LocklessTable) -> Self {
        Self { state: DfpnState::new(table) }
    }

    /// The first move and the value of a VCT for the side to move, if one is proved in `nodes`. The
    /// move is not among `excluded`. A win holds against every defence, and `None` proves nothing.
    pub(crate) fn prove_win(
        &mut self,
        searcher: &mut Searcher,
        excluded: &[Point],
        nodes: u64,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let proved = self.attempt(searcher, Role::Attacker, excluded, nodes)?;
        Ok(proved.and_then(|(best_move, value)| Some((best_move?, value))))
    }

    /// The value of a loss to a VCT that no move avoids, if that is proved in `nodes`. With it
    /// comes the longest defence, unless all moves lose alike.
    pub(crate) fn prove_loss(
        &mut self,
        searcher: &mut Searcher,
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.attempt(searcher, Role::Defender, &[], nodes)
    }

    fn attempt(
        &mut self,
        searcher: &mut Searcher,
        to_move: Role,
        excluded: &[Point],
        nodes: u64,
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        if nodes == 0 || searcher.position().win_length() < MIN_WIN_LENGTH {
            return Ok(None);
        }
        Dfpn::new(searcher, &mut self.state, nodes).run(to_move, excluded)
    }
}

/// Looks for a threat: a VCF that the opponent would have if we passed. If there is one, it puts
/// every move that might stop it into the empty list `moves`, and returns the plies in which any
/// other move loses. Some of the moves may be forbidden.
///
/// [`threats::static_win_check`] must have found nothing, and there must be no forced block.
fn threat_defences(
    searcher: &mut Searcher,
    moves: &mut Vec<Point>,
) -> Result<Option<i32>, Aborted> {
    let position = searcher.position_mut();
    if let Some(plies) = threats::defences(position, moves) {
        return Ok(position.proofs_are_sound().then_some(plies));
    }
    moves.clear();
    let start_ply = position.ply();
    position.null_move();
    let end_ply = play_out_vcf(searcher, moves);
    let position = searcher.position_mut();
    position.rewind(start_ply);
    position.null_move();
    moves.sort_unstable();
    moves.dedup();
    Ok(end_ply?.map(|end_ply| 1 + end_ply - start_ply))
}

/// Plays out a VCF for the side to move, and returns its last ply. It adds to `defences` each cell
/// on which an earlier mark of the defender's could have stopped it.
///
/// A mark stops a VCF in only three ways. It takes one of the VCF's cells. It makes a counter-four,
/// alone or with the forced blocks. Or it changes which moves are forbidden.
fn play_out_vcf(
    searcher: &mut Searcher,
    defences: &mut Vec<Point>,
) -> Result<Option<i32>, Aborted> {
    loop {
        let win = match threats::static_win_check(searcher.position()) {
            Some(_) => threats::winning_move(searcher.position()),
            None => searcher.quick_vcf()?,
        };
        let Some((attack, _)) = win.filter(|&(_, value)| value::is_proved(value)) else {
            return Ok(None);
        };
        let position = searcher.position();
        let pattern = position.pattern(attack, Us);
        // A white mark could make this move forbidden. And leaving Black without a move is a draw.
        if pattern.may_be_forbidden()
            || position.black() == Some(Them)
                && !renju::black_can_move_for(position, BLACK_MUST_MOVE_PLIES)
        {
            return Ok(None);
        }
        defences.push(attack);
        defences.extend(position.fours(Them).map(|(point, _)| point));
        if pattern.is(Threat::DoubleThree) {
            double_three_defences(position, attack, defences);
            return Ok(Some(position.ply() + 5));
        }

        searcher.play(attack)?;
        let position = searcher.position();
        let first_five = defences.len();
        defences.extend(position.cells_with(Them, Threat::Five));
        match (threats::static_win_check(position), &defences[first_five..]) {
            (None, &[block]) => searcher.play(block)?,
            (Some(value), fives) if value < 0 && value::is_proved(value) => {
                // A single four wins only because its block is forbidden.
                if let &[block] = fives {
                    searcher.limits().check()?;
                    defences.extend(renju::unforbidding_moves(position, block));
                }
                return Ok(Some(position.ply() + 2));
            }
            _ => return Ok(None),
        }
    }
}

/// Our double three on `cell` is stopped on its lines, or by a mark that gives them a four to make.
fn double_three_defences(position: &Position, cell: Point, defences: &mut Vec<Point>) {
    position.for_each_window_cell(cell, Us, Shape::Three, |point| defences.push(point));
    defences.extend(
        position.candidates().filter(|&point| position.shapes(point, Them).best() >= Shape::Three),
    );
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::domain::{Budget, Cell, Distance, Game, Rules};
    use crate::engine::limits::SearchLimits;
    use crate::engine::request::{Goal, SearchRequest};
    use crate::engine::score::Score;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::nnue::Network;
    use crate::engine::search::tests::{
        MEMORY, has_vcf, limits, renju_rules, rng, rules, scattered,
    };
    use crate::engine::search::tt::HashTables;
    use crate::engine::solver::Solver;

    fn tables() -> HashTables {
        let mut tables = HashTables::default();
        tables.set_memory_limit(MEMORY);
        tables.allocate();
        tables
    }

    fn with_searcher<T>(
        game: &Game,
        tables: &mut HashTables,
        work: impl FnOnce(&mut Searcher, &Frame) -> T,
    ) -> T {
        let (network, frame) = (Network::shipped(), Frame::whole(game.rules().size()));
        let mut limits = limits(u64::MAX);
        let position = Position::new(game, &frame, &network, 0, &limits).unwrap();
        work(&mut Searcher::new(position, tables, &mut limits), &frame)
    }

    /// A win or a loss that the VCT solver proves in `nodes`, with its move.
    fn prove(game: &Game, tables: &mut HashTables, nodes: u64) -> Option<(Option<Cell>, Score)> {
        let mut vct = VctSolver::new(tables.vct_table.clone());
        with_searcher(game, tables, |searcher, frame| {
            let win = threats::winning_move(searcher.position())
                .or_else(|| vct.prove_win(searcher, &[], nodes).unwrap());
            let win = win.map(|(point, value)| (Some(point), value));
            let (best, value) = win.or_else(|| vct.prove_loss(searcher, nodes).unwrap())?;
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
                    let budget = Budget::default().with_nodes(u64::MAX).with_memory(16 * MEMORY);
                    let mut limits = SearchLimits::start(&budget);
                    let request = SearchRequest::new(&game, Goal::Proof, &mut limits);
                    let solved = solver.search(request).unwrap().score;
                    let (least, most) = match (solved, score) {
                        (Score::Win(Distance::Exactly(least)), Score::Win(_))
                        | (Score::Loss(Distance::Exactly(least)), Score::Loss(_)) => {
                            (least, score.plies().unwrap())
                        }
                        _ => panic!("{score:?} against {solved:?} in {game:?}"),
                    };
                    assert!(least <= most, "{score:?} against {solved:?} in {game:?}");
                    deep[most as usize % 2] += usize::from(most > 7);
                    let Some(best) = best.filter(|_| most > 5) else { break };
                    game.play(best).unwrap();
                }
            }
            assert!(deep.iter().all(|&count| count > 5), "{deep:?}");
        }
    }

    /// Follows the VCT against every legal reply, until `has_vcf` confirms the win. Returns how
    /// many of the VCT solver's moves that took in all.
    fn play_out(game: &mut Game, tables: &mut HashTables, seen: &mut HashSet<u64>) -> usize {
        assert!(!game.is_over(), "{game:?}");
        if !seen.insert(game.key()) || has_vcf(game, &mut HashSet::new()) {
            return 0;
        }
        let Some((Some(attack), Score::Win(_))) = prove(game, tables, 1_000_000) else {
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
        for rules in [rules("8", 5, false), rules("8", 5, true), renju_rules("8")] {
            let (mut tables, mut moves) = (tables(), 0);
            for mut game in positions(rules, [20, 18], 30) {
                if let Some((_, Score::Win(_))) = prove(&game, &mut tables, 300) {
                    moves += play_out(&mut game, &mut tables, &mut HashSet::new());
                }
            }
            assert!(moves > 0, "{moves} under {rules:?}");
        }
    }

    /// Checks that every move outside the listed defences still loses. Returns whether there was a
    /// threat that the threat counts alone do not show.
    fn check_threat(searcher: &mut Searcher, vct: &mut VctSolver, game: &Game) -> bool {
        let position = searcher.position();
        if threats::static_win_check(position).is_some() || position.forced_block().is_some() {
            return false;
        }
        let is_static = threats::defences(position, &mut Vec::new()).is_some();
        let mut defences = Vec::new();
        if threat_defences(searcher, &mut defences).unwrap().is_none() {
            return false;
        }
        let position = searcher.position();
        let others = position.empty_points().filter(|point| !defences.contains(point));
        for point in others.filter(|&point| renju::is_legal(position, point)).collect::<Vec<_>>() {
            searcher.play(point).unwrap();
            let value = threats::static_win_check(searcher.position()).or_else(|| {
                let vcf = searcher.solve_vcf(1, &mut Vec::new()).unwrap();
                // Beside a cell where Black would make six, a double three takes a search.
                Some(vcf.or_else(|| vct.prove_win(searcher, &[], 1000).unwrap())?.1)
            });
            assert!(value > Some(0), "{point:?} in {game:?}");
            searcher.undo();
        }
        !is_static
    }

    #[test]
    fn no_move_but_the_listed_ones_stops_a_threat() {
        let plain = [false, true].map(|exact| (rules("10", 5, exact), [14, 14]));
        let fouls = [[14, 14], [24, 18]].map(|percents| (renju_rules("10"), percents));
        for (rules, percents) in plain.into_iter().chain(fouls) {
            let mut tables = tables();
            let mut vct = VctSolver::new(tables.vct_table.clone());
            let threats = positions(rules, percents, 2500)
                .filter(|game| {
                    with_searcher(game, &mut tables, |searcher, _| {
                        check_threat(searcher, &mut vct, game)
                    })
                })
                .count();
            assert!(threats > 10, "{threats} under {rules:?}");
        }
    }
}

//! The principal variation (PV): the moves expected of both players, read from the hash tables.

use super::alphabeta::Searcher;
use super::frame::Point;
use super::params::{MAX_ITERATIONS, PLY};
use super::patterns::Side::Us;
use super::patterns::Threat;
use super::position::Position;
use super::renju;
use super::threats;
use super::value::{self, Value};
use super::vct::VctSolver;
use crate::engine::limits::Aborted;

/// The PV from the root move `first`, which has this `value`, as far as the tables hold it. It
/// counts no node and changes no table, so a running search may call it.
pub(crate) fn peek(searcher: &mut Searcher, first: Point, value: Value) -> Vec<Point> {
    follow(searcher, first, value, |searcher, value| {
        let recorded = searcher.recorded_move().filter(|_| value::is_proved(value));
        recorded.or_else(|| searcher.tt_move())
    })
}

/// As [`peek`], but the PV of a proof runs to the winning move. Where the tables have lost a step,
/// it is searched again. The PV stops short only if the limits do not allow that.
pub(crate) fn extract(
    searcher: &mut Searcher,
    vct: &mut VctSolver,
    first: Point,
    value: Value,
) -> Vec<Point> {
    follow(searcher, first, value, |searcher, value| {
        if !value::is_proved(value) {
            searcher.tt_move()
        } else if value > 0 {
            find_win(searcher, vct, value).unwrap_or(None)
        } else {
            // The VCT solver records the defence that held out longest.
            let known = searcher.recorded_move().or_else(|| searcher.tt_move());
            known.or_else(|| likeliest_defence(searcher))
        }
    })
}

/// Plays out the PV, and takes it back again. Where no move is forced, `choose` is asked for one,
/// with the value for the side to move.
fn follow(
    searcher: &mut Searcher,
    first: Point,
    mut value: Value,
    mut choose: impl FnMut(&mut Searcher, Value) -> Option<Point>,
) -> Vec<Point> {
    let root_ply = searcher.position().ply();
    let mut line = Vec::new();
    let mut next = Some(first);
    while let Some(point) = next {
        line.push(point);
        if searcher.position().pattern(point, Us).is(Threat::Five) {
            break;
        }
        searcher.position_mut().play(point);
        value = -value;
        next = forced_move(searcher.position(), value).or_else(|| choose(searcher, value));
    }
    searcher.position_mut().rewind(root_ply);
    line
}

/// A move that needs no search: a win that is worth at least `value`, or else a legal block.
fn forced_move(position: &Position, value: Value) -> Option<Point> {
    match threats::winning_move(position) {
        Some((point, win)) if win >= value => Some(point),
        _ => position.forced_block().filter(|&block| renju::is_legal(position, block)),
    }
}

/// A move that is worth at least `win`. The VCT solver and the alpha-beta search take turns, and
/// what is left in their tables leads them straight to it.
fn find_win(
    searcher: &mut Searcher,
    vct: &mut VctSolver,
    win: Value,
) -> Result<Option<Point>, Aborted> {
    let good_enough = |found: Option<(Point, Value)>| {
        found.filter(|&(_, value)| value >= win).map(|(point, _)| point)
    };
    if let Some(recorded) = good_enough(searcher.recorded_win()) {
        return Ok(Some(recorded));
    }
    if let Some(four) = good_enough(searcher.quick_vcf()?) {
        return Ok(Some(four));
    }
    let mut vct_nodes = 0;
    for plies in 1..=MAX_ITERATIONS {
        if let Some(threat) = good_enough(vct.prove_win(searcher, &[], vct_nodes)?) {
            return Ok(Some(threat));
        }
        let nodes_before = searcher.limits().nodes();
        if searcher.search(plies * PLY, win - 1, win)? >= win {
            return Ok(searcher.tt_move());
        }
        vct_nodes = searcher.limits().nodes() - nodes_before;
    }
    Ok(None)
}

/// The move with the best policy score, in a position where all moves lose.
fn likeliest_defence(searcher: &mut Searcher) -> Option<Point> {
    let (defences, _) = searcher.sorted_moves();
    if let Some(&defence) = defences.first() {
        return Some(defence);
    }
    let position = searcher.position();
    let legal = position.candidates().filter(|&point| renju::is_legal(position, point));
    legal.max_by_key(|&point| position.pattern_policy(point, position.stance()))
}

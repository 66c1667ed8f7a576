//! The search of the root, on one thread or several.
//!
//! Each thread searches the whole position on its own. They share the tables, so each is spared
//! what another has done, and each puts off a move that another is searching.

mod consult;
mod deepen;
mod state;
mod task;

use std::sync::atomic::AtomicI32;

pub(super) use self::task::{Advice, Aim, Choice, Task};
use super::chase::Chase;
use super::frame::Point;
use super::position::Position;
use super::prove::Prover;
use super::table::{Claims, Tables};
use super::tree::Tree;
use super::value;
use crate::engine::limits::SearchLimits;

/// A forced block is searched, for its score alone, on one part in so many of the budget.
const FORCED_PARTS: u32 = 16;
/// The mover's own fours may take one part in so many of the budget.
const FOURS_PARTS: u32 = 2;

/// What the threads share besides the tables.
struct Crew {
    /// The deepest iteration that any has finished.
    finished: AtomicI32,
    claims: Option<Claims>,
}

/// One thread's choice, and the iteration that it comes from.
type Report = (Choice<Point>, i32);

/// The best move that the task allows, found by at most so many `threads`. It is `None` only if
/// the meter ran out before the position was `set_up`.
pub(super) fn choose<'a>(
    set_up: impl Fn(&SearchLimits) -> Option<Position<'a>> + Sync,
    threads: usize,
    tables: &Tables,
    limits: &mut SearchLimits,
    task: Task,
) -> Option<Choice<Point>> {
    let claims = (limits.threads() > 1).then(Claims::new);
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
    tables: &mut Tables,
    limits: &mut SearchLimits,
    task: Task,
    thread: usize,
    crew: &Crew,
) -> Report {
    if let Some((point, value)) = position.winning_move().filter(|win| task.allows(win.0)) {
        return (Choice::unsearched(point, value), 0);
    }
    let chase = |limits: &mut SearchLimits| {
        Chase::new(&mut position, &mut tables.fours, limits).run(&mut Vec::new())
    };
    // The table of fours speaks of whole positions, in which no move is left out.
    let chases = thread == 0 && task.left_out.is_empty();
    let win = chases.then(|| limits.share(FOURS_PARTS, chase).ok()?).flatten();
    let spent = limits.nodes();
    let is_decided = matches!(task.advice, Advice::Forced(_)) && task.aim == Aim::Move;
    let parts = if is_decided { FORCED_PARTS } else { 1 };
    let mut prover = Prover::new(tables.standings.clone());
    limits.share(parts, |limits| {
        let mut tree = Tree::new(position, tables, limits);
        tree.claims = crew.claims.as_ref();
        let mut root = tree.root(task);
        if let Some(win) = win.filter(|win| task.allows(win.0)) {
            root.adopt(win);
        }
        let choice = tree.deepen(&mut prover, &mut root, task, &crew.finished);
        (Choice { nodes: spent + choice.nodes, ..choice }, root.reached)
    })
}

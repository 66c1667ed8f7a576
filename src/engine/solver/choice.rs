//! Chooses among moves that are equally good against perfect play.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::Proved;
use super::cells::{Cells, Index};
use super::finding::Moves;
use super::position::{Contest, Position, Role};
use super::search::Search;
use super::value::Question;
use crate::engine::meter::Spent;

/// No further move is considered after so many nodes: a few hundredths of a second.
const NODES_IN_ALL: u64 = 40_000;
/// The nodes for showing that one more move is as good as the best.
const NODES_A_MOVE: u64 = 4_000;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_A_REPLY: u64 = 40;

/// A move that is proved to be as good as `best`, which itself serves if nothing else does.
pub(super) fn pick<C: Cells>(
    search: &mut Search<C>,
    marks: [C; 2],
    (value, best): (Proved, Index),
    rng: &mut Xoshiro256PlusPlus,
) -> Index {
    let position = Position::new(search.grid, marks, Role::Attacker, Contest::Real);
    let urgent = [position.mover.wins, position.waiter.wins].into_iter().find(|c| !c.is_empty());
    let mut cells: Vec<Index> = urgent.unwrap_or(position.empty).iter().collect();
    for end in 1..cells.len() {
        cells.swap(end, rng.random_range(0..=end as u32) as usize);
    }
    if urgent.is_some() {
        return cells[0];
    }
    let stop_at = search.nodes() + NODES_IN_ALL;
    let mut choice = (best, None);
    for cell in cells {
        if search.nodes() >= stop_at {
            break;
        }
        let after = [marks[1], marks[0] | C::only(cell)];
        match if cell == best { Ok(true) } else { keeps(search, after, value) } {
            Ok(true) if value != Proved::Draw => return cell,
            Ok(true) => match traps(search, after) {
                Ok(traps) if Some(traps) > choice.1 => choice = (cell, Some(traps)),
                Ok(_) => {}
                Err(Spent) => break,
            },
            Ok(false) => {}
            Err(Spent) => break,
        }
    }
    choice.0
}

/// Whether the move that led to `after` is quickly shown to keep the value and the distance.
fn keeps<C: Cells>(search: &mut Search<C>, after: [C; 2], value: Proved) -> Result<bool, Spent> {
    let mut within = |role, moves: u32| {
        let position = Position::new(search.grid, after, role, Contest::Real);
        search.ask(&position, Moves(moves as u8), NODES_A_MOVE)
    };
    let (finding, wanted) = match value {
        Proved::Win { plies: Some(plies) } => (within(Role::Defender, plies / 2)?, Role::Attacker),
        Proved::Loss { plies: Some(plies) } => {
            (within(Role::Attacker, plies / 2 - 1)?, Role::Defender)
        }
        Proved::Win { plies: None } | Proved::Loss { plies: None } => return Ok(false),
        Proved::Draw => {
            let mut question = Question::new(search, after, Role::Attacker);
            (question.pursue(search, NODES_A_MOVE)?, Role::Defender)
        }
    };
    Ok(finding.is_some_and(|finding| finding.victor == wanted))
}

/// How many of the opponent's replies in the drawn position `after` are quickly shown to lose.
fn traps<C: Cells>(search: &mut Search<C>, after: [C; 2]) -> Result<usize, Spent> {
    let position = Position::new(search.grid, after, Role::Defender, Contest::Real);
    let mut next = Position::default();
    let mut traps = 0;
    for reply in position.empty.iter() {
        next.follow(search.grid, &position, reply);
        let finding = search.ask(&next, Moves::ANY, NODES_A_REPLY)?;
        traps += usize::from(finding.is_some_and(|finding| finding.victor == Role::Attacker));
    }
    Ok(traps)
}

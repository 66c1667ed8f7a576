//! The exact solver: the value of a position, the distance to the win, and a best move.
//!
//! `docs/solver.md` says how the parts fit together.

mod dfpn;
mod moves;
mod pairing;
mod pn_init;
mod position;
mod proof;
#[cfg(test)]
mod tests;
mod tt;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::dfpn::{Search, Store};
use self::pn_init::Outlook;
use self::position::{Contest, Grid, Position, Role};
use self::proof::{Finding, Moves};
use crate::domain::{Game, Variant};
use crate::engine::bitboard::{self, Cells, Index};
use crate::engine::limits::{Aborted, SearchLimits};
use crate::engine::score::{Proof, Proved};

/// Breaking ties may take one part in so many of what the proof left of the budget.
const TIE_BREAK_PARTS: u32 = 2;
/// The empty 7x7 board with a win of five has a potential of 1.9, and 8x8 has 3.
const MOST_POTENTIAL: f32 = 2.75;

/// Solves positions, and keeps what it learns for as long as the rules stay the same.
pub(crate) struct Solver {
    narrow: Option<Workspace<u64>>,
    wide: Option<Workspace<u128>>,
    rng: Xoshiro256PlusPlus,
}

impl Default for Solver {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Solver {
    /// Whether the game has plain rules, two players and a bounded board of up to 128 cells.
    pub(crate) fn fits(game: &Game) -> bool {
        let rules = game.rules();
        rules.variant() == Variant::Plain
            && game.player_count() == 2
            && bitboard::fit::<u128>(rules)
    }

    /// Whether a proof is likely enough to deserve much of a budget.
    ///
    /// With lines of five or more, the search finds a win sooner than the solver, which only adds
    /// draws. It proves those where either side's lines are few for their length.
    pub(crate) fn is_promising(game: &Game) -> bool {
        Self::fits(game)
            && (game.rules().win_length() < 5 || pn_init::potential(game) < MOST_POTENTIAL)
    }

    /// Forgets everything. Results under a node budget then depend only on the seed and the calls.
    pub(crate) fn reset(&mut self, seed: u64) {
        *self = Self::seeded(seed);
    }

    /// Proves the value, then the distance, in at most `memory` bytes. `None` if the meter runs out
    /// before the value is proved, or the game is over or does not fit.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Proof> {
        self.run(game, limits, memory, Ties::Any)
    }

    /// As [`solve`](Self::solve), then spends a little more on choosing among equally good moves:
    /// by the seed, and in a drawn position by how many replies would lose.
    pub(crate) fn choose(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Proof> {
        self.run(game, limits, memory, Ties::Broken)
    }

    fn seeded(seed: u64) -> Self {
        Self { narrow: None, wide: None, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
        ties: Ties,
    ) -> Option<Proof> {
        if !Self::fits(game) || game.is_over() {
            return None;
        }
        let rng = (ties == Ties::Broken).then_some(&mut self.rng);
        if bitboard::fit::<u64>(game.rules()) {
            self.wide = None;
            Workspace::renew(&mut self.narrow, game).prove(game, limits, memory, rng)
        } else {
            self.narrow = None;
            Workspace::renew(&mut self.wide, game).prove(game, limits, memory, rng)
        }
    }
}

#[derive(PartialEq)]
enum Ties {
    Any,
    Broken,
}

/// All that the solver holds for one set of rules.
struct Workspace<C: Cells> {
    grid: Grid<C>,
    store: Store<C>,
}

impl<C: Cells> Workspace<C> {
    fn renew<'a>(slot: &'a mut Option<Self>, game: &Game) -> &'a mut Self {
        slot.take_if(|workspace| workspace.grid.rules != game.rules());
        slot.get_or_insert_with(|| Self { grid: Grid::new(game.rules()), store: Store::new() })
    }

    fn prove(
        &mut self,
        game: &Game,
        limits: &mut SearchLimits,
        memory: usize,
        rng: Option<&mut Xoshiro256PlusPlus>,
    ) -> Option<Proof> {
        let Self { grid, store } = self;
        store.limit_to(grid, memory);
        let marks = grid.marks(game);
        let (value, mut best) = prove_value(&mut Search::new(grid, store, limits), marks).ok()?;
        if let Some(rng) = rng {
            best = limits.share(TIE_BREAK_PARTS, |limits| {
                pick(&mut Search::new(grid, store, limits), marks, (value, best), rng)
            });
        }
        Some(Proof { value, best: grid.cell(best) })
    }
}

/// The two questions take turns. The first turn has so many nodes.
const FIRST_TURN: u64 = 256;
/// Each turn is longer than the last by one part in so many.
const TURN_GROWTH: u64 = 4;
/// The one-sided game gets so many times the real game's nodes, since its defences are cheaper.
const ONE_SIDED_PRIORITY: u64 = 4;

/// Whether one of the players can force a win.
struct Question<C> {
    real: Position<C>,
    /// Dropped once the attacker is found to win it.
    one_sided: Option<Position<C>>,
}

impl<C: Cells> Question<C> {
    /// `marks` are the mover's, then the waiter's, and `role` is the mover's.
    fn new(search: &Search<C>, marks: [C; 2], role: Role) -> Self {
        let position = |contest| Position::new(search.grid, marks, role, contest);
        Self { real: position(Contest::Real), one_sided: Some(position(Contest::OneSided)) }
    }

    /// Spends about `nodes` on the answer, in the one-sided game for as long as that may give one.
    fn pursue(
        &mut self,
        search: &mut Search<C>,
        mut nodes: u64,
    ) -> Result<Option<Finding<C>>, Aborted> {
        if let Some(position) = &self.one_sided {
            match search.ask(position, Moves::ANY, nodes)? {
                Some(finding) if finding.victor == Role::Defender => return Ok(Some(finding)),
                Some(_) => self.one_sided = None,
                None => nodes /= ONE_SIDED_PRIORITY,
            }
        }
        search.ask(&self.real, Moves::ANY, nodes)
    }
}

/// The value for the mover and a move that keeps it. Fails only if the value is not proved.
fn prove_value<C: Cells>(
    search: &mut Search<C>,
    marks: [C; 2],
) -> Result<(Proved, Index), Aborted> {
    let mut open =
        Vec::from([Role::Attacker, Role::Defender].map(|role| Question::new(search, marks, role)));
    let any_move = plausible_move(search.grid, &open[0].real);
    let mut holding_move = None;
    let mut nodes = FIRST_TURN;
    // Either answer may be far cheaper than the other, and a win makes the other needless.
    while !open.is_empty() {
        let mut question = open.remove(0);
        match question.pursue(search, nodes)? {
            Some(win) if win.victor == Role::Attacker => {
                let (value, best) = measure(search, &question.real, win);
                return Ok((value, best.unwrap_or(any_move)));
            }
            Some(defence) => holding_move = holding_move.or(defence.best),
            None => open.push(question),
        }
        nodes = nodes.saturating_add(nodes / TURN_GROWTH);
    }
    Ok((Proved::Draw, holding_move.unwrap_or(any_move)))
}

/// Finds how long a proved win takes, by raising the limit until the defence gives out.
fn measure<C: Cells>(
    search: &mut Search<C>,
    position: &Position<C>,
    mut win: Finding<C>,
) -> (Proved, Option<Index>) {
    let mut defence = Finding::too_slow(Moves(0));
    let exact = loop {
        let limit = defence.moves.before(Role::Attacker);
        if limit >= win.moves {
            break true;
        }
        match search.ask(position, limit, u64::MAX) {
            Ok(Some(finding)) if finding.victor == Role::Attacker => win = finding,
            Ok(Some(finding)) => defence = finding,
            Ok(None) | Err(Aborted) => break false,
        }
    };
    let plies = exact.then_some(2 * u32::from(win.moves.0));
    match position.role {
        Role::Attacker => (Proved::Win { plies: plies.map(|plies| plies - 1) }, win.best),
        Role::Defender => (Proved::Loss { plies }, defence.best),
    }
}

/// A move for when the proof needs none in particular: a block, else the busiest cell.
fn plausible_move<C: Cells>(grid: &Grid<C>, position: &Position<C>) -> Index {
    let cells = if position.waiter.wins.is_empty() { position.empty } else { position.waiter.wins };
    let outlook = Outlook::new(grid, position, cells);
    let busiest = cells.iter().max_by(|&a, &b| outlook.score(a).total_cmp(&outlook.score(b)));
    busiest.unwrap_or_default()
}

/// No further move is considered after this much work: a few hundredths of a second. A node counts
/// once for each window of the board, since that is what its cost grows with.
const WORK_IN_ALL: u64 = 2_000_000;
/// Showing that one more move is as good as the best may take one part in so many of that.
const PARTS_A_MOVE: u64 = 8;
/// Chance may take up to this much of a move's score, in ordering the moves of a drawn position.
const WHIM: f32 = 0.5;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_A_REPLY: u64 = 40;

/// A move that is proved to be as good as `best`, which itself serves if nothing else does.
fn pick<C: Cells>(
    search: &mut Search<C>,
    marks: [C; 2],
    (value, best): (Proved, Index),
    rng: &mut Xoshiro256PlusPlus,
) -> Index {
    let position = Position::new(search.grid, marks, Role::Attacker, Contest::Real);
    let urgent = [position.mover.wins, position.waiter.wins].into_iter().find(|c| !c.is_empty());
    let cells = urgent.unwrap_or(position.empty);
    // In a draw the busy cells come first, since they lead to traps beyond those counted here.
    let outlook = (value == Proved::Draw).then(|| Outlook::new(search.grid, &position, cells));
    let score = |cell| outlook.as_ref().map_or(1.0, |outlook| outlook.score(cell));
    let mut order: Vec<_> =
        cells.iter().map(|cell| (cell, score(cell) * (1.0 - WHIM * rng.random::<f32>()))).collect();
    order.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut order = order.into_iter().map(|(cell, _)| cell);
    if urgent.is_some() {
        return order.next().unwrap_or(best);
    }

    let allowance = WORK_IN_ALL / search.grid.windows.len() as u64;
    let stop_at = search.nodes() + allowance;
    let (mut choice, mut most_traps) = (best, None);
    for cell in order {
        let after = [marks[1], marks[0] | C::only(cell)];
        if cell == best || keeps(search, after, value, allowance / PARTS_A_MOVE) == Ok(true) {
            if value != Proved::Draw {
                return cell;
            }
            let traps = traps(search, after).ok();
            if traps > most_traps {
                (choice, most_traps) = (cell, traps);
            }
        }
        if search.nodes() >= stop_at || search.is_spent() {
            break;
        }
    }
    choice
}

/// Whether `nodes` suffice to show that the move which led to `after` keeps value and distance.
fn keeps<C: Cells>(
    search: &mut Search<C>,
    after: [C; 2],
    value: Proved,
    nodes: u64,
) -> Result<bool, Aborted> {
    let mut within = |role, moves: u32| {
        let position = Position::new(search.grid, after, role, Contest::Real);
        search.ask(&position, Moves(moves as u8), nodes)
    };
    let (finding, wanted) = match value {
        Proved::Win { plies: Some(plies) } => (within(Role::Defender, plies / 2)?, Role::Attacker),
        Proved::Loss { plies: Some(plies) } => {
            (within(Role::Attacker, plies / 2 - 1)?, Role::Defender)
        }
        Proved::Win { plies: None } | Proved::Loss { plies: None } => return Ok(false),
        Proved::Draw => {
            (Question::new(search, after, Role::Attacker).pursue(search, nodes)?, Role::Defender)
        }
    };
    Ok(finding.is_some_and(|finding| finding.victor == wanted))
}

/// How many of the opponent's replies in the drawn position `after` are quickly shown to lose.
fn traps<C: Cells>(search: &mut Search<C>, after: [C; 2]) -> Result<usize, Aborted> {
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

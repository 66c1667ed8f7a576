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

use self::dfpn::{Dfpn, DfpnState};
use self::pn_init::PnInit;
use self::position::{GameMode, Grid, LinePosition, Role};
use self::proof::{MoveCount, ProofResult};
use crate::domain::{Distance, Game, Variant};
use crate::engine::bitboard::{self, Bitboard, CellIndex};
use crate::engine::limits::Aborted;
use crate::engine::request::{Goal, SearchRequest, SearchResult};
use crate::engine::score::Score;

/// Breaking ties may take one part in so many of what the proof left of the budget.
const TIE_BREAK_DIVISOR: u32 = 2;
/// The empty 7x7 board with a win of five has a potential of 1.9, and 8x8 has 3.
const MAX_POTENTIAL: f32 = 2.75;

/// The two questions take turns. The first turn has so many nodes.
const FIRST_SLICE: u64 = 256;
/// Each turn is longer than the last by one part in so many.
const SLICE_GROWTH_DIVISOR: u64 = 4;
/// The one-sided game gets so many times the real game's nodes, since its defences are cheaper.
const ONE_SIDED_PRIORITY: u64 = 4;
/// No further move is considered after this much work: a few hundredths of a second. A node counts
/// once for each window of the board, since that is what its cost grows with.
const TIE_BREAK_WORK: u64 = 2_000_000;
/// Showing that one more move is as good as the best may take one part in so many of that.
const WORK_PER_MOVE_DIVISOR: u64 = 8;
/// Chance may take up to this much of a move's score, in ordering the moves of a drawn position.
const TIE_NOISE: f32 = 0.5;
/// The nodes for showing that one reply loses. A trap that takes more is not counted.
const NODES_PER_REPLY: u64 = 40;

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
    /// Proves the value, and then the distance. For [`Goal::BestMove`] it also breaks ties among
    /// equally good moves.
    ///
    /// The result is `None` if the limits end before the value is proved. It is also `None` if the
    /// game is over or does not [fit](Self::fits), or if the request excludes a move.
    pub(crate) fn search(&mut self, request: SearchRequest) -> Option<SearchResult> {
        let game = request.game;
        if !Self::fits(game) || game.is_over() || !request.excluded.is_empty() {
            return None;
        }
        if bitboard::fits::<u64>(game.rules()) {
            self.wide = None;
            Workspace::for_game(&mut self.narrow, game).search(request, &mut self.rng)
        } else {
            self.narrow = None;
            Workspace::for_game(&mut self.wide, game).search(request, &mut self.rng)
        }
    }

    /// Whether the game has plain rules, two players and a bounded board of up to 128 cells.
    pub(crate) fn fits(game: &Game) -> bool {
        let rules = game.rules();
        rules.variant() == Variant::Plain
            && game.player_count() == 2
            && bitboard::fits::<u128>(rules)
    }

    /// Whether a proof is likely enough to deserve much of a budget.
    ///
    /// With lines of five or more, the search finds a win sooner than the solver, which only adds
    /// draws. It proves those where either side's lines are few for their length.
    pub(crate) fn is_promising(game: &Game) -> bool {
        Self::fits(game)
            && (game.rules().win_length() < 5 || pn_init::potential(game) < MAX_POTENTIAL)
    }

    /// Forgets everything. Results under a node budget then depend only on the seed and the calls.
    pub(crate) fn reset(&mut self, seed: u64) {
        *self = Self::seeded(seed);
    }

    // SHIM: solve -> search
    #[cfg(test)]
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        limits: &mut super::limits::SearchLimits,
        memory: usize,
    ) -> Option<super::score::Proof> {
        use super::score::{Proof, Proved::*};
        let mut request = SearchRequest::new(game, Goal::Proof, limits);
        let score = request.with_memory(memory, |request| self.search(request))?.score;
        let plies = score.plies();
        let value = match score {
            Score::Win(_) => Win { plies },
            Score::Loss(_) => Loss { plies },
            _ => Draw,
        };
        Some(Proof { value })
    }

    fn seeded(seed: u64) -> Self {
        Self { narrow: None, wide: None, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }
}

/// All that the solver holds for one set of rules.
struct Workspace<C: Bitboard> {
    grid: Grid<C>,
    state: DfpnState<C>,
}

impl<C: Bitboard> Workspace<C> {
    fn for_game<'a>(slot: &'a mut Option<Self>, game: &Game) -> &'a mut Self {
        slot.take_if(|workspace| workspace.grid.rules != game.rules());
        slot.get_or_insert_with(|| Self { grid: Grid::new(game.rules()), state: DfpnState::new() })
    }

    fn search(
        &mut self,
        request: SearchRequest,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<SearchResult> {
        let SearchRequest { game, goal, limits, .. } = request;
        let Self { grid, state } = self;
        state.set_memory(grid, limits.memory());
        let nodes_before = limits.nodes();
        let marks = grid.marks(game);
        let (score, mut best) = prove_value(&mut Dfpn::new(grid, state, limits), marks).ok()?;
        if goal == Goal::BestMove {
            best = limits.with_fraction(1, TIE_BREAK_DIVISOR, |limits| {
                break_tie(&mut Dfpn::new(grid, state, limits), marks, (score, best), rng)
            });
        }
        let nodes = limits.nodes() - nodes_before;
        Some(SearchResult { nodes, ..SearchResult::new(grid.cell(best), score) })
    }
}

/// Whether one of the players can force a win.
struct WinQuery<C> {
    real: LinePosition<C>,
    /// Dropped once the attacker is found to win it.
    one_sided: Option<LinePosition<C>>,
}

impl<C: Bitboard> WinQuery<C> {
    /// `marks` are the mover's, then the waiter's, and `role` is the mover's.
    fn new(dfpn: &Dfpn<C>, marks: [C; 2], role: Role) -> Self {
        let position = |mode| LinePosition::new(dfpn.grid, marks, role, mode);
        Self { real: position(GameMode::Real), one_sided: Some(position(GameMode::OneSided)) }
    }

    /// Spends about `nodes` on the answer, in the one-sided game for as long as that may give one.
    fn advance(
        &mut self,
        dfpn: &mut Dfpn<C>,
        mut nodes: u64,
    ) -> Result<Option<ProofResult<C>>, Aborted> {
        if let Some(position) = &self.one_sided {
            match dfpn.prove(position, MoveCount::UNLIMITED, nodes)? {
                Some(result) if result.winner == Role::Defender => return Ok(Some(result)),
                Some(_) => self.one_sided = None,
                None => nodes /= ONE_SIDED_PRIORITY,
            }
        }
        dfpn.prove(&self.real, MoveCount::UNLIMITED, nodes)
    }
}

/// The value for the mover and a move that keeps it. Fails only if the value is not proved.
fn prove_value<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    marks: [C; 2],
) -> Result<(Score, CellIndex), Aborted> {
    let mut undecided =
        Vec::from([Role::Attacker, Role::Defender].map(|role| WinQuery::new(dfpn, marks, role)));
    let any_move = fallback_move(dfpn.grid, &undecided[0].real);
    let mut holding_move = None;
    let mut nodes = FIRST_SLICE;
    // Either answer may be far cheaper than the other, and a win makes the other needless.
    while !undecided.is_empty() {
        let mut query = undecided.remove(0);
        match query.advance(dfpn, nodes)? {
            Some(win) if win.winner == Role::Attacker => {
                let (score, best) = find_distance(dfpn, &query.real, win);
                return Ok((score, best.unwrap_or(any_move)));
            }
            Some(defence) => holding_move = holding_move.or(defence.best),
            None => undecided.push(query),
        }
        nodes = nodes.saturating_add(nodes / SLICE_GROWTH_DIVISOR);
    }
    Ok((Score::Draw, holding_move.unwrap_or(any_move)))
}

/// Finds how long a proved win takes, by raising the limit until the defence gives out.
fn find_distance<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    position: &LinePosition<C>,
    mut win: ProofResult<C>,
) -> (Score, Option<CellIndex>) {
    let mut defence = ProofResult::no_win_within(MoveCount(0));
    let is_exact = loop {
        let limit = defence.moves.before(Role::Attacker);
        if limit >= win.moves {
            break true;
        }
        match dfpn.prove(position, limit, u64::MAX) {
            Ok(Some(result)) if result.winner == Role::Attacker => win = result,
            Ok(Some(result)) => defence = result,
            Ok(None) | Err(Aborted) => break false,
        }
    };
    let distance = |plies| if is_exact { Distance::Exactly(plies) } else { Distance::Unknown };
    let plies = 2 * u32::from(win.moves.0);
    match position.role {
        Role::Attacker => (Score::Win(distance(plies - 1)), win.best),
        Role::Defender => (Score::Loss(distance(plies)), defence.best),
    }
}

/// A move for when the proof needs none in particular: a block, else the busiest cell.
fn fallback_move<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>) -> CellIndex {
    let cells =
        if position.opponent.wins.is_empty() { position.empty } else { position.opponent.wins };
    let pn_init = PnInit::new(grid, position, cells);
    let busiest = cells.iter().max_by(|&a, &b| pn_init.score(a).total_cmp(&pn_init.score(b)));
    busiest.unwrap_or_default()
}

/// A move that is proved to be as good as `best`, which itself serves if nothing else does.
fn break_tie<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    marks: [C; 2],
    (score, best): (Score, CellIndex),
    rng: &mut Xoshiro256PlusPlus,
) -> CellIndex {
    let position = LinePosition::new(dfpn.grid, marks, Role::Attacker, GameMode::Real);
    let urgent = [position.mover.wins, position.opponent.wins].into_iter().find(|c| !c.is_empty());
    let cells = urgent.unwrap_or(position.empty);
    // In a draw the busy cells come first, since they lead to traps beyond those counted here.
    let pn_init = (score == Score::Draw).then(|| PnInit::new(dfpn.grid, &position, cells));
    let cell_score = |cell| pn_init.as_ref().map_or(1.0, |pn_init| pn_init.score(cell));
    let mut order: Vec<_> = cells
        .iter()
        .map(|cell| (cell, cell_score(cell) * (1.0 - TIE_NOISE * rng.random::<f32>())))
        .collect();
    order.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut order = order.into_iter().map(|(cell, _)| cell);
    if urgent.is_some() {
        return order.next().unwrap_or(best);
    }

    let allowance = TIE_BREAK_WORK / dfpn.grid.windows.len() as u64;
    let stop_at = dfpn.nodes() + allowance;
    let (mut choice, mut most_traps) = (best, None);
    for cell in order {
        let after = [marks[1], marks[0] | C::single(cell)];
        if cell == best
            || keeps_score(dfpn, after, score, allowance / WORK_PER_MOVE_DIVISOR) == Ok(true)
        {
            if score != Score::Draw {
                return cell;
            }
            let traps = count_traps(dfpn, after).ok();
            if traps > most_traps {
                (choice, most_traps) = (cell, traps);
            }
        }
        if dfpn.nodes() >= stop_at || dfpn.is_aborted() {
            break;
        }
    }
    choice
}

/// Whether `nodes` suffice to show that the move which led to `after` keeps value and distance.
fn keeps_score<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    after: [C; 2],
    score: Score,
    nodes: u64,
) -> Result<bool, Aborted> {
    let mut within = |role, moves: u32| {
        let position = LinePosition::new(dfpn.grid, after, role, GameMode::Real);
        dfpn.prove(&position, MoveCount(moves as u8), nodes)
    };
    let (result, wanted) = match score {
        Score::Win(Distance::Exactly(plies)) => {
            (within(Role::Defender, plies / 2)?, Role::Attacker)
        }
        Score::Loss(Distance::Exactly(plies)) => {
            (within(Role::Attacker, plies / 2 - 1)?, Role::Defender)
        }
        Score::Win(_) | Score::Loss(_) | Score::Estimate(_) => return Ok(false),
        Score::Draw => {
            (WinQuery::new(dfpn, after, Role::Attacker).advance(dfpn, nodes)?, Role::Defender)
        }
    };
    Ok(result.is_some_and(|result| result.winner == wanted))
}

/// How many of the opponent's replies in the drawn position `after` are quickly shown to lose.
fn count_traps<C: Bitboard>(dfpn: &mut Dfpn<C>, after: [C; 2]) -> Result<usize, Aborted> {
    let position = LinePosition::new(dfpn.grid, after, Role::Defender, GameMode::Real);
    let mut next = LinePosition::default();
    let mut traps = 0;
    for reply in position.empty.iter() {
        next.set_after_move(dfpn.grid, &position, reply);
        let result = dfpn.prove(&next, MoveCount::UNLIMITED, NODES_PER_REPLY)?;
        traps += usize::from(result.is_some_and(|result| result.winner == Role::Attacker));
    }
    Ok(traps)
}

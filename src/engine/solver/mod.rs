//! The exact solver for games without gravity. It proves the value of a position, the distance to
//! the win, and a best move.
//!
//! [`dfpn`] answers one yes-or-no question: can the attacker win within a given number of moves?
//! This file asks it in three steps: [`prove_value`], [`find_distance`] and [`break_tie`].
//! `docs/solver.md` has the overview and a glossary.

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

/// Breaking ties may take `1 / TIE_BREAK_DIVISOR` of the limits that the proof leaves.
const TIE_BREAK_DIVISOR: u32 = 2;
/// A draw is likely to be provable below this [potential](pn_init::potential). With a win length of
/// 5, the empty 7x7 board has 1.9 and 8x8 has 3.
const MAX_POTENTIAL: f32 = 2.75;

/// The two players' [`WinQuery`]s run in alternating slices. The first slice has this number of
/// nodes.
const FIRST_SLICE: u64 = 256;
/// After each slice, `nodes += nodes / SLICE_GROWTH_DIVISOR`.
const SLICE_GROWTH_DIVISOR: u64 = 4;
/// While the one-sided game is undecided, the real game gets only `nodes / ONE_SIDED_PRIORITY`. A
/// defence is cheaper to prove in the one-sided game.
const ONE_SIDED_PRIORITY: u64 = 4;
/// Breaking ties stops after `TIE_BREAK_WORK / windows` nodes, which takes a few hundredths of a
/// second. The cost of a node grows with the board's number of windows.
const TIE_BREAK_WORK: u64 = 2_000_000;
/// Proving one move as good as the best may take `1 / WORK_PER_MOVE_DIVISOR` of those nodes.
const WORK_PER_MOVE_DIVISOR: u64 = 8;
/// Ties are tried in the order of `cell_score * (1 - TIE_NOISE * random)`, with `random` in `0..1`.
const TIE_NOISE: f32 = 0.5;
/// The nodes for proving that one reply loses. A trap that takes more is not counted.
const NODES_PER_REPLY: u64 = 40;

/// Solves positions, and keeps its transposition table for as long as the rules stay the same.
pub(crate) struct Solver {
    /// For boards of up to 64 cells.
    narrow: Option<Workspace<u64>>,
    /// For boards of 65 to 128 cells. Only one of the two is kept at a time.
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
    /// With a win length of 5 or more, the search finds wins sooner, so the solver adds only draws.
    /// It can prove those where both sides have a low potential.
    pub(crate) fn is_promising(game: &Game) -> bool {
        Self::fits(game)
            && (game.rules().win_length() < 5 || pn_init::potential(game) < MAX_POTENTIAL)
    }

    /// Forgets everything. Results under a node budget then depend only on the seed and the calls.
    pub(crate) fn reset(&mut self, seed: u64) {
        *self = Self::seeded(seed);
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
    /// The workspace in `slot`, which is replaced first if it was made for other rules.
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

/// The question whether one player, the attacker, can force a win in any number of moves.
struct WinQuery<C> {
    real: LinePosition<C>,
    /// The same position in the one-sided game. It is dropped if the attacker wins there, since
    /// that proves nothing.
    one_sided: Option<LinePosition<C>>,
}

impl<C: Bitboard> WinQuery<C> {
    /// `marks` are the mover's and then the opponent's. `role` is the mover's.
    fn new(dfpn: &Dfpn<C>, marks: [C; 2], role: Role) -> Self {
        let position = |mode| LinePosition::new(dfpn.grid, marks, role, mode);
        Self { real: position(GameMode::Real), one_sided: Some(position(GameMode::OneSided)) }
    }

    /// Spends about `nodes` on the answer, and returns it if it is proved.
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

/// The score for the mover, and a move that keeps it. It fails only if the limits end before the
/// value is proved. If neither player can force a win, the value is a draw.
fn prove_value<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    marks: [C; 2],
) -> Result<(Score, CellIndex), Aborted> {
    let mut undecided =
        Vec::from([Role::Attacker, Role::Defender].map(|role| WinQuery::new(dfpn, marks, role)));
    let any_move = fallback_move(dfpn.grid, &undecided[0].real);
    let mut holding_move = None;
    let mut nodes = FIRST_SLICE;
    // The queries alternate: either may be far cheaper, and a win for one player settles both.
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

/// Finds the distance of a proved `win`, by raising the move limit until the defence fails. The
/// last defence that held is the loser's best move.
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

/// A move for when the proof needs none in particular: a block, or else the cell with the highest
/// heuristic score.
fn fallback_move<C: Bitboard>(grid: &Grid<C>, position: &LinePosition<C>) -> CellIndex {
    let cells =
        if position.opponent.wins.is_empty() { position.empty } else { position.opponent.wins };
    let pn_init = PnInit::new(grid, position, cells);
    let busiest = cells.iter().max_by(|&a, &b| pn_init.score(a).total_cmp(&pn_init.score(b)));
    busiest.unwrap_or_default()
}

/// Chooses among the moves that are proved as good as `best`. In a win or a loss it takes a random
/// one. In a draw it takes the one with the most *traps*: replies that lose.
fn break_tie<C: Bitboard>(
    dfpn: &mut Dfpn<C>,
    marks: [C; 2],
    (score, best): (Score, CellIndex),
    rng: &mut Xoshiro256PlusPlus,
) -> CellIndex {
    let position = LinePosition::new(dfpn.grid, marks, Role::Attacker, GameMode::Real);
    let urgent = [position.mover.wins, position.opponent.wins].into_iter().find(|c| !c.is_empty());
    let cells = urgent.unwrap_or(position.empty);
    // In a draw, cells on many live lines come first. They lead to deeper traps than those counted
    // here.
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

/// Whether the move that led to `after` is proved, within `nodes`, to keep `score` and its
/// distance.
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

/// The number of replies in the drawn position `after` that are quickly proved to lose.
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

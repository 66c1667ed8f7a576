//! [`Analysis`], the engine's public interface. It turns a game and a budget into requests to the
//! portfolio.

use std::error::Error;
use std::fmt;
use std::sync::Mutex;

use super::bitboard;
use super::limits::SearchLimits;
use super::multipv::{self, Variation};
use super::portfolio::Portfolio;
use super::request::{Goal, Observer, SearchRequest, SearchResult};
use super::score::{ProofLevel, Score};
use crate::domain::{Budget, Decision, Game, MoveError, Progress, Variant};

/// The number of passes that [`Analysis::solve_all`] makes over the moves that are still unproved.
const PASSES: usize = 4;

/// The engine: it gives exact values where a solver can finish, and searches elsewhere. It keeps
/// its transposition tables between calls, so asking about related positions is quick.
///
/// A call that finds an answer gives it to the budget's [observer](Budget::with_observer) as its
/// last report. The depth there is 0 if a solver answered, or if the move needed no search.
///
/// `wasm32-unknown-unknown` has no clock. Unless the budget [brings one](Budget::with_clock), each
/// second of its time counts there as 100,000 nodes.
///
/// ```
/// use noughts::{Analysis, Budget, Distance, Game, Outlook, Rules};
///
/// let game = Game::new(Rules::new("3x4".parse()?));
/// let best = Analysis::new().solve(&game, &Budget::default().with_nodes(1_000_000))?;
/// assert_eq!(best.and_then(|best| best.outlook()), Some(Outlook::Win(Distance::Exactly(7))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Analysis {
    portfolio: Portfolio,
}

impl Analysis {
    /// An engine with empty tables. It takes memory only when it searches.
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine that has to work out the openings of Connect Four like any other position.
    pub(crate) fn without_book() -> Self {
        Self { portfolio: Portfolio::without_book() }
    }

    /// Forgets everything, and reseeds the choice among equal moves. Under a node budget, the same
    /// calls then give the same answers.
    pub fn reset(&mut self, seed: u64) {
        self.portfolio.reset(seed);
    }

    /// Whether an exact solver accepts this game. That takes two players and a bounded board of up
    /// to 128 cells, with or without gravity, but not renju. A draw can be proved only in such a
    /// game.
    pub fn can_solve(game: &Game) -> bool {
        let has_solver = match game.rules().variant() {
            Variant::Plain | Variant::Gravity => true,
            Variant::Renju => false,
        };
        has_solver && game.player_count() == 2 && bitboard::fits::<u128>(game.rules())
    }

    /// A best move with its proved outlook, or `None`, never a guess, if the budget runs out first.
    ///
    /// In a game that [`can_solve`](Self::can_solve) rejects, it answers if the search proves a win
    /// or a loss. The distance is then usually an upper bound. A win in one ply or a loss in two
    /// takes no budget on any board.
    ///
    /// # Errors
    /// Fails unless the game has two players and is in progress.
    pub fn solve(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Option<Decision>, AnalysisError> {
        check_analysable(game)?;
        Ok(self.search(game, Goal::Proof, budget))
    }

    /// Every legal move in reading order, each with its outlook for the player to move if that was
    /// proved. The moves share the budget.
    ///
    /// # Errors
    /// Fails unless the game has two players and is in progress.
    pub fn solve_all(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Vec<Decision>, AnalysisError> {
        check_analysable(game)?;
        let mut limits = SearchLimits::start(budget);
        let mut moves: Vec<_> = game.legal_moves().map(|cell| (cell, None)).collect();
        moves.sort_unstable_by_key(|&(cell, _)| cell);
        let wanted = if Self::can_solve(game) { ProofLevel::Exact } else { ProofLevel::Value };
        let is_open = |score| ProofLevel::of(score) < wanted;
        let mut game = game.clone();
        for _ in 0..PASSES {
            let mut open_count = moves.iter().filter(|(_, score)| is_open(*score)).count() as u32;
            for (cell, score) in moves.iter_mut().filter(|(_, score)| is_open(*score)) {
                let solved = Score::of_move(&mut game, *cell, |after| {
                    limits.check().ok()?;
                    // An equal share each, so that one hard move does not starve the others.
                    let proof = SearchRequest::new(after, Goal::Proof, &mut limits).with_fraction(
                        1,
                        open_count,
                        |request| self.portfolio.search(request),
                    )?;
                    Some(proof.score)
                });
                if ProofLevel::of(solved) > ProofLevel::of(*score) {
                    *score = solved;
                }
                if !is_open(*score) {
                    open_count -= 1;
                }
            }
            if limits.check().is_err() {
                break;
            }
        }
        let solved =
            moves.iter().filter_map(|&(cell, score)| Some(SearchResult::new(cell, score?)));
        if let Some(best) = solved.max_by_key(|result| result.score.rank()) {
            report(budget, &SearchResult { nodes: limits.nodes(), ..best });
        }
        let decision = |(cell, score): (_, Option<Score>)| match score {
            Some(score) => Decision::new(cell).with_outlook(score.into()),
            None => Decision::new(cell),
        };
        Ok(moves.into_iter().map(decision).collect())
    }

    /// The best move that the budget finds. Its outlook is proved if it can be, and an estimate
    /// otherwise. Even with no budget at all it takes a win and blocks a loss.
    ///
    /// # Errors
    /// Fails unless the game has two players and is in progress.
    pub fn best_move(&mut self, game: &Game, budget: &Budget) -> Result<Decision, AnalysisError> {
        check_analysable(game)?;
        self.search(game, Goal::BestMove, budget).ok_or(AnalysisError::GameOver)
    }

    /// The best `lines` moves, best first, each with its principal variation (MultiPV). The moves
    /// share the budget. There are fewer if fewer are legal, or if the board is so large that the
    /// budget does not cover them all. Three are given on any budget.
    ///
    /// A win or a loss comes with a line that shows it. If the budget ends before that line does,
    /// the outlook is an estimate close to certainty. Connect Four's opening book is the exception:
    /// in a position of up to eight marks the outlook stays proved, and the line stops short.
    ///
    /// # Errors
    /// Fails unless the game has two players and is in progress.
    #[doc(alias = "multipv")]
    pub fn analyse(
        &mut self,
        game: &Game,
        lines: usize,
        budget: &Budget,
    ) -> Result<Vec<Variation>, AnalysisError> {
        self.analyse_within(game, lines, budget, &mut SearchLimits::start(budget))
    }

    /// As [`analyse`](Self::analyse), on `limits` that were started from `budget`. The caller can
    /// then read from them what was spent.
    pub(crate) fn analyse_within(
        &mut self,
        game: &Game,
        lines: usize,
        budget: &Budget,
        limits: &mut SearchLimits,
    ) -> Result<Vec<Variation>, AnalysisError> {
        check_analysable(game)?;
        let lines = lines.min(multipv::max_variations(game, budget));
        let request = SearchRequest::new(game, Goal::BestMove, limits);
        let results = observed(request, budget, |request| {
            multipv::search(&mut self.portfolio, request, lines)
        });
        Ok(results.into_iter().map(Variation::new).collect())
    }

    /// Answers a request from another part of the engine, with the same tables.
    pub(super) fn answer(&mut self, request: SearchRequest) -> Option<SearchResult> {
        self.portfolio.search(request)
    }

    fn search(&mut self, game: &Game, goal: Goal, budget: &Budget) -> Option<Decision> {
        let limits = &mut SearchLimits::start(budget);
        let results = observed(SearchRequest::new(game, goal, limits), budget, |request| {
            Vec::from_iter(self.portfolio.search(request))
        });
        results.first().map(SearchResult::decision)
    }
}

/// Has `search` answer `request` with its results, the best first. The observer of `budget` is told
/// of each iteration, and then of the best result.
fn observed(
    request: SearchRequest,
    budget: &Budget,
    search: impl FnOnce(SearchRequest) -> Vec<SearchResult>,
) -> Vec<SearchResult> {
    if budget.observer().is_none() {
        return search(request);
    }
    let latest = Mutex::new(None);
    let on_iteration = |result: &SearchResult| {
        report(budget, result);
        if let Ok(mut latest) = latest.lock() {
            *latest = Some(result.clone());
        }
    };
    let SearchRequest { game, goal, excluded, limits, .. } = request;
    let observer = Some(&on_iteration as Observer);
    let results = search(SearchRequest { game, goal, excluded, limits, observer });

    if let Some(best) = results.first() {
        let mut last = SearchResult { nodes: limits.nodes(), ..best.clone() };
        // A result may hold its move alone. The latest iteration has the line that goes with it.
        if let Ok(Some(latest)) = latest.into_inner()
            && last.pv == [latest.best]
            && (last.score == latest.score || !last.score.is_proved())
        {
            last.pv = latest.pv;
        }
        report(budget, &last);
    }
    results
}

/// Tells the observer of `budget`, if it has one.
fn report(budget: &Budget, result: &SearchResult) {
    if let Some(observer) = budget.observer() {
        let line = result.pv.clone();
        observer(&Progress::new(result.depth, result.nodes, result.score.into(), line));
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").finish_non_exhaustive()
    }
}

/// Why a game cannot be analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisError {
    /// There is no move left to find.
    GameOver,
    /// The engine searches only games of two players. With more, best play is not defined.
    NotTwoPlayers,
}

impl fmt::Display for AnalysisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => MoveError::GameOver.fmt(f),
            Self::NotTwoPlayers => f.write_str("only a game of two players can be analysed"),
        }
    }
}

impl Error for AnalysisError {}

/// Fails unless the game has two players and is in progress.
fn check_analysable(game: &Game) -> Result<(), AnalysisError> {
    if game.is_over() {
        return Err(AnalysisError::GameOver);
    }
    if game.player_count() == 2 { Ok(()) } else { Err(AnalysisError::NotTwoPlayers) }
}

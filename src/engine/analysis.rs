use std::error::Error;
use std::fmt;

use super::bitboard;
use super::limits::SearchLimits;
use super::portfolio::Portfolio;
use super::score::{self, Extent};
use crate::domain::{Budget, Cell, Decision, Game, MoveError, Outlook, Variant};

/// How often [`Analysis::solve_all`] goes round the moves that are still unproved.
const PASSES: usize = 4;

/// The engine's public face: exact values where the solver reaches, and a search elsewhere. It
/// keeps what it learns, so asking about related positions is quick.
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
    engine: Portfolio,
}

impl Analysis {
    /// An engine that knows nothing yet, and has allocated next to nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, and reseeds the choice among equal moves. Under a node budget, the same
    /// calls then give the same answers.
    pub fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }

    /// Whether an exact solver takes this game on: two players, on a bounded board of up to 128
    /// cells, with or without gravity, but not renju. Only then can a draw be proved.
    pub fn can_solve(game: &Game) -> bool {
        let has_solver = match game.rules().variant() {
            Variant::Plain | Variant::Gravity => true,
            Variant::Renju => false,
        };
        has_solver && game.player_count() == 2 && bitboard::fits::<u128>(game.rules())
    }

    /// A best move with its proved outlook, or `None`, never a guess, if the budget runs out first.
    ///
    /// Beyond [`can_solve`](Self::can_solve) it answers where the search proves a win or a loss,
    /// mostly with a bound on the distance. A win in one, or a loss that no move puts off, takes no
    /// budget on any board.
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn solve(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Option<Decision>, AnalysisError> {
        check(game)?;
        Ok(self.engine.prove(game, &mut SearchLimits::start(budget), budget.memory()))
    }

    /// Every legal move in reading order, with its outlook for the player to move where that was
    /// proved. The budget is for all of them together.
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn solve_all(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Vec<Decision>, AnalysisError> {
        check(game)?;
        let mut limits = SearchLimits::start(budget);
        let mut moves: Vec<Decision> = game.legal_moves().map(Decision::new).collect();
        moves.sort_unstable_by_key(|candidate| candidate.cell());
        let enough = if Self::can_solve(game) { Extent::Everything } else { Extent::Value };
        let is_open = |candidate: &Decision| Extent::of(Some(*candidate)) < enough;
        let mut game = game.clone();
        for _ in 0..PASSES {
            let mut open = moves.iter().filter(|candidate| is_open(candidate)).count() as u32;
            for candidate in moves.iter_mut().filter(|candidate| is_open(candidate)) {
                // An equal share each, so that one hard move does not starve the others.
                let parts = limits.check().map(|()| open).ok();
                let solved =
                    self.solve_move(&mut game, candidate.cell(), &mut limits, parts, budget);
                *candidate = score::fuller(Some(*candidate), solved).unwrap_or(*candidate);
                open -= u32::from(!is_open(candidate));
            }
        }
        Ok(moves)
    }

    /// The best move that the budget finds. Its outlook is proved if it can be, and an estimate
    /// otherwise. Even with no budget at all it takes a win and blocks a loss.
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn best_move(&mut self, game: &Game, budget: &Budget) -> Result<Decision, AnalysisError> {
        check(game)?;
        let best = self.best_except(game, &[], &mut SearchLimits::start(budget), budget.memory());
        best.ok_or(AnalysisError::GameOver)
    }

    /// As [`best_move`](Self::best_move) among the legal moves that are not `excluded`, if there
    /// are any. The game must have passed [`check`].
    pub(super) fn best_except(
        &mut self,
        game: &Game,
        excluded: &[Cell],
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Option<Decision> {
        self.engine.choose(game, excluded, limits, memory)
    }

    /// The moves that are known to follow from a decision of [`best_except`](Self::best_except),
    /// its own first.
    pub(super) fn expected_line(
        &mut self,
        game: &Game,
        decision: Decision,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> Vec<Cell> {
        self.engine.line(game, decision, limits, memory)
    }

    /// Proves a move's outlook on one in so many `parts` of the meter. With none, it only sees
    /// whether the move ends the game.
    fn solve_move(
        &mut self,
        game: &mut Game,
        cell: Cell,
        limits: &mut SearchLimits,
        parts: Option<u32>,
        budget: &Budget,
    ) -> Option<Decision> {
        game.play(cell).ok()?;
        let reply = Outlook::at_the_end(game).or_else(|| {
            limits
                .share(parts?, |limits| self.engine.prove(game, limits, budget.memory()))?
                .outlook()
        });
        game.undo();
        Some(Decision::new(cell).with_outlook(reply?.one_ply_earlier()))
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
    /// With three or more players there is no one best play.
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

/// Whether the game is one that can be analysed.
pub(in crate::engine) fn check(game: &Game) -> Result<(), AnalysisError> {
    if game.is_over() {
        return Err(AnalysisError::GameOver);
    }
    if game.player_count() == 2 { Ok(()) } else { Err(AnalysisError::NotTwoPlayers) }
}

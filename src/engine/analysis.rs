use std::{error::Error, fmt};

use super::meter::Meter;
use super::proof::{Proof, Proved};
use super::search::{Score, Search};
use super::solver::Solver;
use crate::domain::{Budget, Decision, Distance, Game, MoveError, Outlook};

/// The most memory that the engine takes, however much a budget offers.
const MAX_MEMORY: usize = 256_000_000;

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
    solver: Solver,
    search: Search,
}

impl Analysis {
    /// An engine that knows nothing yet, and has allocated next to nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets everything, and reseeds the choice among equal moves. Under a node budget, the same
    /// calls then give the same answers.
    pub fn reset(&mut self, seed: u64) {
        self.solver.reset(seed);
        self.search.reset(seed);
    }

    /// Whether the solver takes this game on: two players, on a bounded board of up to 128 cells.
    pub fn can_solve(game: &Game) -> bool {
        Solver::fits(game)
    }

    /// A best move with its proved outlook. It is `None`, never a guess, if the budget runs out or
    /// the game is beyond [`can_solve`](Self::can_solve).
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn solve(
        &mut self,
        game: &Game,
        budget: &Budget,
    ) -> Result<Option<Decision>, AnalysisError> {
        check(game)?;
        Ok(self.solver.solve(game, &mut Meter::start(budget), solver_memory(budget)).map(decision))
    }

    /// Every free cell in reading order, with its outlook for the player to move where that was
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
        let mut meter = Meter::start(budget);
        let mut moves: Vec<Decision> =
            game.free_cells().iter().copied().map(Decision::new).collect();
        moves.sort_unstable_by_key(|candidate| candidate.cell());
        let mut game = game.clone();
        for _ in 0..PASSES {
            let mut open = moves.iter().filter(|&&candidate| !is_settled(candidate)).count() as u32;
            for candidate in moves.iter_mut().filter(|candidate| !is_settled(**candidate)) {
                // An equal share each, so that one hard move does not starve the others.
                let outlook = meter
                    .share(open, |meter| self.solve_move(&mut game, *candidate, meter, budget));
                *candidate = outlook.map_or(*candidate, |outlook| candidate.with_outlook(outlook));
                open -= u32::from(is_settled(*candidate));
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
        let mut meter = Meter::start(budget);
        let proof = meter.share(2, |half| self.solver.choose(game, half, solver_memory(budget)));
        Ok(proof.map(decision).unwrap_or_else(|| {
            let found = self.search.run(game, &mut meter, search_memory(budget));
            Decision::new(found.cell).with_outlook(match found.score {
                Score::Win { plies } => Outlook::Win(bounded(plies)),
                Score::Loss { plies } => Outlook::Loss(bounded(plies)),
                // Certainty is for proofs.
                Score::Estimate(chance) => {
                    Outlook::Estimate(((chance * 100.0).round() as u8).clamp(1, 99))
                }
            })
        }))
    }

    fn solve_move(
        &mut self,
        game: &mut Game,
        candidate: Decision,
        meter: &mut Meter,
        budget: &Budget,
    ) -> Option<Outlook> {
        game.play(candidate.cell()).ok()?;
        let reply = Outlook::at_the_end(game)
            .or_else(|| decision(self.solver.solve(game, meter, solver_memory(budget))?).outlook());
        game.undo();
        reply.map(Outlook::one_ply_earlier)
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Analysis").finish_non_exhaustive()
    }
}

fn check(game: &Game) -> Result<(), AnalysisError> {
    if game.is_over() {
        return Err(AnalysisError::GameOver);
    }
    if game.player_count() == 2 { Ok(()) } else { Err(AnalysisError::NotTwoPlayers) }
}

// The two tables live side by side, and leave a sixteenth for the rest of the process.
fn solver_memory(budget: &Budget) -> usize {
    budget.memory().min(MAX_MEMORY) / 16 * 11
}

fn search_memory(budget: &Budget) -> usize {
    budget.memory().min(MAX_MEMORY) / 16 * 4
}

fn decision(proof: Proof) -> Decision {
    Decision::new(proof.best).with_outlook(match proof.value {
        Proved::Win { plies } => Outlook::Win(exact(plies)),
        Proved::Draw => Outlook::Draw,
        Proved::Loss { plies } => Outlook::Loss(exact(plies)),
    })
}

fn exact(plies: Option<u32>) -> Distance {
    plies.map_or(Distance::Unknown, Distance::Exactly)
}

/// The search takes an immediate win, so it can have missed nothing shorter than three plies.
fn bounded(plies: u32) -> Distance {
    if plies <= 3 { Distance::Exactly(plies) } else { Distance::AtMost(plies) }
}

/// Whether both the value and the distance are known.
fn is_settled(candidate: Decision) -> bool {
    !matches!(
        candidate.outlook(),
        None | Some(Outlook::Win(Distance::Unknown) | Outlook::Loss(Distance::Unknown))
    )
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

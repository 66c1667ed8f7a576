//! The best few moves of a position, each with its line of play.

use std::cmp::Reverse;

use super::analysis::{Analysis, AnalysisError, check};
use super::limits::SearchLimits;
use super::score::rank;
use crate::domain::{Budget, Cell, Decision, Distance, Game, Outlook};

/// A move, where it leads, and the play that is expected after it.
///
/// ```
/// use noughts::{Analysis, Budget, Game, Rules};
///
/// let mut game = Game::new(Rules::new("3x4".parse()?));
/// let lines = Analysis::new().analyse(&game, 1, &Budget::default().with_nodes(1_000_000))?;
/// let mover = game.to_move();
/// for &cell in lines[0].moves() {
///     game.play(cell)?;
/// }
/// assert_eq!(game.winner(), Some(mover));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    decision: Decision,
    moves: Vec<Cell>,
}

impl Variation {
    /// The move, and its outlook for the player who makes it.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// Both players' moves in turn, this one first. The line of a proved win or loss runs to the
    /// winning move, within the plies of its outlook.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }
}

/// The choice of a move leaves one part in so many of its budget for its line.
const LINE_PARTS: u32 = 6;
/// An estimate's line is searched on until it has so many moves.
const SHORTEST_LINE: usize = 6;

impl Analysis {
    /// The best `lines` moves, or as many as are legal, best first. The budget is for all of them
    /// together.
    ///
    /// A win or a loss comes with a line that shows it. If the budget ends before that line does,
    /// the outlook is an estimate close to certainty.
    ///
    /// # Errors
    /// Unless the game has two players and is in progress.
    pub fn analyse(
        &mut self,
        game: &Game,
        lines: usize,
        budget: &Budget,
    ) -> Result<Vec<Variation>, AnalysisError> {
        check(game)?;
        let (mut limits, memory) = (SearchLimits::start(budget), budget.memory());
        let lines = game.legal_moves().take(lines).count() as u32;
        let (mut variations, mut taken, mut previous) = (Vec::new(), Vec::new(), None);
        for left in (1..=lines).rev() {
            // The best move matters most, and gets half.
            let parts = if taken.is_empty() { left.min(2) } else { left };
            let best = limits.share(parts, |limits| {
                limits.spare(LINE_PARTS, |limits| self.best_except(game, &taken, limits, memory))
            });
            let Some(decision) = best.map(|best| capped(best, previous)) else { break };
            taken.push(decision.cell());
            previous = decision.outlook();
            let parts =
                if is_decisive(decision) { 1 } else { left * LINE_PARTS - (LINE_PARTS - 1) };
            let (end, moves) =
                limits.share(parts, |limits| self.play_out(game, decision, limits, memory));
            variations.push(Variation { decision: shown(decision, game, &end), moves });
        }
        variations.sort_by_key(|variation| Reverse(variation.decision.outlook().map(rank)));
        Ok(variations)
    }

    /// The game at the end of a move's line, and that line.
    fn play_out(
        &mut self,
        game: &Game,
        first: Decision,
        limits: &mut SearchLimits,
        memory: usize,
    ) -> (Game, Vec<Cell>) {
        let is_estimate = matches!(first.outlook(), Some(Outlook::Estimate(_)));
        let (mut end, mut next) = (game.clone(), Some(first));
        while let Some(decision) = next {
            let moves = self.expected_line(&end, decision, limits, memory);
            let played = moves.into_iter().try_for_each(|cell| end.play(cell));
            let length = end.moves().len() - game.moves().len();
            if played.is_err() || end.is_over() || is_estimate && length >= SHORTEST_LINE {
                break;
            }
            let is_spent = limits.check().is_err();
            let parts = if is_estimate { SHORTEST_LINE + 1 - length } else { 2 };
            next = limits.share(parts as u32, |limits| self.best_except(&end, &[], limits, memory));
            // A proof's line holds no guess, and no line a move that was not searched.
            next = next.filter(|&next| !is_guess(next) || is_estimate && !is_spent);
        }
        let moves = end.moves()[game.moves().len()..].to_vec();
        (end, moves)
    }
}

/// No move is better than the proved best of a list that held it.
fn capped(decision: Decision, previous: Option<Outlook>) -> Decision {
    let Some(Outlook::Estimate(percent)) = decision.outlook() else { return decision };
    decision.with_outlook(match previous {
        Some(Outlook::Draw) => Outlook::Estimate(percent.min(50)),
        Some(Outlook::Loss(_)) => Outlook::Estimate(1),
        _ => Outlook::Estimate(percent),
    })
}

/// The decision, with no more claimed for it than the line from `start` to `end` shows.
fn shown(decision: Decision, start: &Game, end: &Game) -> Decision {
    let (wins, distance) = match decision.outlook() {
        Some(Outlook::Win(distance)) => (true, distance),
        Some(Outlook::Loss(distance)) => (false, distance),
        _ => return decision,
    };
    let plies = (end.moves().len() - start.moves().len()) as u32;
    let in_time = match distance {
        Distance::Exactly(most) | Distance::AtMost(most) => plies <= most,
        Distance::Unknown => true,
    };
    if in_time && end.winner().is_some_and(|winner| (winner == start.to_move()) == wins) {
        return decision;
    }
    decision.with_outlook(Outlook::Estimate(if wins { 99 } else { 1 }))
}

fn is_decisive(decision: Decision) -> bool {
    matches!(decision.outlook(), Some(Outlook::Win(_) | Outlook::Loss(_)))
}

fn is_guess(decision: Decision) -> bool {
    matches!(decision.outlook(), None | Some(Outlook::Estimate(_)))
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;

    use super::Variation;
    use crate::domain::{Budget, Cell, Distance, Game, Outlook, Rules};
    use crate::engine::score::rank;
    use crate::engine::{Analysis, AnalysisError};

    fn rules(size: &str, length: usize) -> Rules {
        Rules::new(size.parse().unwrap()).with_win_length(length).unwrap()
    }

    fn analyse(game: &Game, lines: usize, nodes: u64) -> Vec<Variation> {
        let budget = Budget::default().with_nodes(nodes).with_memory(8_000_000);
        Analysis::new().analyse(game, lines, &budget).unwrap()
    }

    /// Plays the line, holds it against its outlook, and says whether it is a win or a loss.
    fn check(start: &Game, variation: &Variation) -> bool {
        let (mut game, moves) = (start.clone(), variation.moves());
        assert_eq!(moves[0], variation.decision().cell());
        moves.iter().for_each(|&cell| game.play(cell).unwrap());
        let (winner, distance) = match variation.decision().outlook().unwrap() {
            Outlook::Win(distance) => (start.to_move(), distance),
            Outlook::Loss(distance) => (start.turn_order().last().unwrap(), distance),
            _ => return false,
        };
        assert_eq!(game.winner(), Some(winner), "{variation:?} in {start:?}");
        if let Distance::Exactly(plies) | Distance::AtMost(plies) = distance {
            assert!(moves.len() <= plies as usize, "{variation:?} in {start:?}");
        }
        true
    }

    #[test]
    fn lines_are_legal_distinct_and_sorted_and_proofs_play_out_under_every_rule() {
        let all = [
            rules("4", 3),
            rules("9", 5),
            rules("12", 5).with_exact(true),
            rules("11", 5).with_renju().unwrap(),
            rules("infinite", 4),
            rules("5x6", 4).with_gravity().unwrap(),
            rules("12", 4).with_gravity().unwrap(),
        ];
        for rules in all {
            let (rng, mut decisive) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 0);
            for nodes in [0, 30, 600, 3000] {
                let mut game = Game::new(rules);
                while !game.is_over() && game.moves().len() < 30 {
                    let variations = analyse(&game, 3, nodes);
                    assert_eq!(variations.len(), game.legal_moves().take(3).count());
                    for pair in variations.windows(2) {
                        let [better, worse] = [&pair[0], &pair[1]].map(Variation::decision);
                        assert_ne!(better.cell(), worse.cell());
                        assert!(better.outlook().map(rank) >= worse.outlook().map(rank));
                    }
                    decisive += variations.iter().filter(|line| check(&game, line)).count();
                    let strays = game.moves().len() % 4 == 1;
                    let stray = game.legal_moves().choose(rng).filter(|_| strays);
                    game.play(stray.unwrap_or(variations[0].decision().cell())).unwrap();
                }
            }
            assert!(decisive >= 10, "{decisive} under {rules:?}");
        }
    }

    #[test]
    fn every_move_of_a_small_board_gets_its_exact_value_and_a_whole_line() {
        let mut game = Game::new(Rules::default());
        game.play(Cell::new(1, 1)).unwrap();
        let variations = analyse(&game, usize::MAX, 200_000);
        assert_eq!(variations.len(), 8);
        assert_eq!(variations[0].decision().cell(), Cell::new(2, 2));
        assert_eq!(variations[0].decision().outlook(), Some(Outlook::Draw));
        assert_eq!(variations[0].moves().len(), 8);
        for variation in &variations[1..] {
            assert_eq!(variation.decision().outlook(), Some(Outlook::Loss(Distance::Exactly(6))));
            assert!(check(&game, variation));
            assert_eq!(variation.moves().len(), 6);
        }
    }

    #[test]
    fn an_even_position_has_lines_of_several_moves() {
        let mut game = Game::new(rules("15", 5));
        game.play(Cell::new(8, 8)).unwrap();
        for variation in analyse(&game, 2, 8000) {
            assert!(!check(&game, &variation) && variation.moves().len() >= 6, "{variation:?}");
        }
    }

    #[test]
    fn no_lines_are_none_and_three_players_are_refused() {
        assert_eq!(analyse(&Game::new(Rules::default()), 0, 100), []);
        let crowded = Game::with_players(Rules::default(), 3).unwrap();
        let refusal = Analysis::new().analyse(&crowded, 1, &Budget::default());
        assert_eq!(refusal, Err(AnalysisError::NotTwoPlayers));
    }
}

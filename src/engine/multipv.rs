//! MultiPV: the best few moves of a position, each with its principal variation (PV).
//!
//! Each move is found by a search that excludes the moves found before it.

use std::cmp::Reverse;

use super::limits::{SearchLimits, nominal_nodes, setup_nodes};
use super::portfolio::Portfolio;
use super::request::{Goal, SearchRequest, SearchResult};
use super::score::Score;
use crate::domain::{Budget, Cell, Decision, Game};

/// Of the limits for one variation, `1 / PV_DIVISOR` is kept back for playing out its PV.
const PV_DIVISOR: u32 = 6;
/// The PV of an estimate is extended by further searches until it has this number of moves.
const MIN_PV_LENGTH: usize = 6;
/// This number of variations is given on any board, whatever the budget.
const MIN_VARIATIONS: usize = 3;
/// More are given whatever the budget, while setting them up costs at most this number of nodes.
/// That covers every move of a small board.
const FREE_SETUP_NODES: u64 = 2_500;

/// A move, its outlook, and the play that is expected after it: its principal variation.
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
#[doc(alias = "pv", alias = "principal variation")]
pub struct Variation {
    decision: Decision,
    moves: Vec<Cell>,
}

impl Variation {
    pub(super) fn new(result: SearchResult) -> Self {
        Self { decision: result.decision(), moves: result.pv }
    }

    /// The move, and its outlook for the player who makes it.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// Both players' moves in turn, this one first. The line of a proved win or loss runs to the
    /// winning move, within the plies of its outlook. Only a line from Connect Four's opening book
    /// may stop short, if the budget does not cover the rest.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }
}

/// The most variations that `budget` can pay to set up.
pub(super) fn max_variations(game: &Game, budget: &Budget) -> usize {
    guaranteed_variations(game).max(variations_within(game, nominal_nodes(budget)))
}

/// The number of variations that are given even when the limits are spent.
fn guaranteed_variations(game: &Game) -> usize {
    variations_within(game, FREE_SETUP_NODES).max(MIN_VARIATIONS)
}

fn variations_within(game: &Game, nodes: u64) -> usize {
    usize::try_from(nodes / setup_nodes(game).max(1)).unwrap_or(usize::MAX)
}

/// The best `count` moves that the request allows, best first, each with its PV. There are fewer if
/// the limits end first.
pub(super) fn search(
    portfolio: &mut Portfolio,
    request: SearchRequest,
    count: usize,
) -> Vec<SearchResult> {
    let SearchRequest { game, goal, excluded, limits, observer } = request;
    let count = game.legal_moves().take(count).count() as u32;
    let mut excluded = excluded.to_vec();
    let mut results = Vec::new();
    let mut previous_score = None;
    for remaining in (1..=count).rev() {
        if results.len() >= guaranteed_variations(game) && limits.check().is_err() {
            break;
        }
        // The searches after the first leave out the best move, so the observer is not told of them.
        let observer = observer.filter(|_| results.is_empty());
        // 1. Find the best of the remaining moves. The first matters most, and gets half.
        let divisor = if results.is_empty() { remaining.min(2) } else { remaining };
        let found = limits.with_fraction(1, divisor, |limits| {
            SearchRequest { game, goal, excluded: &excluded, limits, observer }.with_fraction(
                PV_DIVISOR - 1,
                PV_DIVISOR,
                |request| portfolio.search(request),
            )
        });
        let Some(mut result) = found else { break };
        result.score = capped(result.score, previous_score);
        previous_score = Some(result.score);
        excluded.push(result.best);

        // 2. Play out its PV. A win or a loss has to be shown, so it may take all that is left.
        // Any other takes one unit, and leaves `PV_DIVISOR` units for each later variation.
        let divisor = match result.score {
            Score::Win(_) | Score::Loss(_) => 1,
            Score::Draw | Score::Estimate(_) => 1 + (remaining - 1) * PV_DIVISOR,
        };
        let end =
            limits.with_fraction(1, divisor, |limits| play_out(portfolio, game, &result, limits));
        result.pv = end.moves()[game.moves().len()..].to_vec();
        let shown = shown_score(&result, game, &end);
        match portfolio.book_plies(game) {
            // The book's proof needs no line, so it stands with the moves that the book gives.
            Some(plies) if shown != result.score => result.pv.truncate(plies),
            _ => result.score = shown,
        }
        results.push(result);
    }
    results.sort_by_key(|result| Reverse(result.score.rank()));
    results
}

/// Plays the PV of `first`, and returns the game at its end. Where the PV stops short, a new search
/// continues it.
fn play_out(
    portfolio: &mut Portfolio,
    game: &Game,
    first: &SearchResult,
    limits: &mut SearchLimits,
) -> Game {
    let is_estimate = !first.score.is_proved();
    let mut end = game.clone();
    let mut next = Some(first.clone());
    while let Some(SearchResult { best, score, .. }) = next {
        let found = portfolio.search(SearchRequest::new(&end, Goal::Pv { best, score }, limits));
        let pv = found.map_or_else(|| vec![best], |result| result.pv);
        let played = pv.into_iter().try_for_each(|cell| end.play(cell));
        let length = end.moves().len() - game.moves().len();
        if played.is_err() || end.is_over() || (is_estimate && length >= MIN_PV_LENGTH) {
            break;
        }
        // A proof's PV holds only proved moves, and no PV holds a move that was not searched.
        let accepts_estimate = is_estimate && limits.check().is_ok();
        let divisor = if is_estimate { MIN_PV_LENGTH + 1 - length } else { 2 };
        next = SearchRequest::new(&end, Goal::BestMove, limits)
            .with_fraction(1, divisor as u32, |request| portfolio.search(request))
            .filter(|result| result.score.is_proved() || accepts_estimate);
    }
    end
}

/// Lowers an estimate to fit the `previous` variation's score. If that is proved, it was the best
/// of a set of moves that held this one too.
fn capped(score: Score, previous: Option<Score>) -> Score {
    match (score, previous) {
        (Score::Estimate(result), Some(Score::Draw)) => Score::Estimate(result.min(0.5)),
        (Score::Estimate(_), Some(Score::Loss(_))) => Score::Estimate(0.0),
        _ => score,
    }
}

/// The score that the PV of `result` bears out, where that leads from `start` to `end`. A win or a
/// loss that it does not reach in time becomes the nearest estimate.
fn shown_score(result: &SearchResult, start: &Game, end: &Game) -> Score {
    let (mover_wins, estimate) = match result.score {
        Score::Win(_) => (true, 1.0),
        Score::Loss(_) => (false, 0.0),
        Score::Draw | Score::Estimate(_) => return result.score,
    };
    let in_time = result.score.plies().is_none_or(|plies| result.pv.len() <= plies as usize);
    let right_winner = end.winner().is_some_and(|winner| (winner == start.to_move()) == mover_wins);
    if in_time && right_winner { result.score } else { Score::Estimate(estimate) }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IteratorRandom;

    use super::Variation;
    use crate::domain::{Budget, Cell, Distance, Game, Outlook, Rules};
    use crate::engine::score::Score;
    use crate::engine::{Analysis, AnalysisError};

    fn rules(size: &str, length: usize) -> Rules {
        Rules::new(size.parse().unwrap()).with_win_length(length).unwrap()
    }

    fn analyse(game: &Game, lines: usize, nodes: u64) -> Vec<Variation> {
        let budget = Budget::default().with_nodes(nodes).with_memory(8_000_000);
        Analysis::new().analyse(game, lines, &budget).unwrap()
    }

    /// Plays the line and checks it against its outlook. Returns whether that is a win or a loss.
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
                        let rank = |outlook| Score::from(outlook).rank();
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
    fn a_large_board_gets_only_the_lines_that_the_budget_can_set_up() {
        let game = Game::new(rules("100", 5).with_renju().unwrap());
        assert_eq!([0, 10_000].map(|nodes| analyse(&game, 1000, nodes).len()), [3, 8]);
        assert_eq!(analyse(&Game::new(rules("7", 4)), 1000, 0).len(), 49);
    }

    #[test]
    fn no_further_line_is_begun_once_the_search_is_stopped() {
        let budget = Budget::default().with_nodes(u64::MAX);
        budget.stop_flag().raise();
        let lines = Analysis::new().analyse(&Game::new(rules("100", 5)), 1000, &budget);
        assert_eq!(lines.unwrap().len(), 3);
    }

    #[test]
    fn no_lines_are_none_and_three_players_are_refused() {
        assert_eq!(analyse(&Game::new(Rules::default()), 0, 100), []);
        let crowded = Game::with_players(Rules::default(), 3).unwrap();
        let refusal = Analysis::new().analyse(&crowded, 1, &Budget::default());
        assert_eq!(refusal, Err(AnalysisError::NotTwoPlayers));
    }
}

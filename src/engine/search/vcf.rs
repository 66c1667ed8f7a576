//! VCF, victory by continuous fours: a win in which every move leaves the defender one reply.
//!
//! [`VcfSolver`] is the complete search, which the root uses. [`quick_vcf`] is a bounded one, which
//! serves the alpha-beta search as its quiescence search.

use super::frame::Point;
use super::movepick::MovePicker;
use super::params;
use super::patterns::Side::{Them, Us};
use super::patterns::Threat;
use super::position::Position;
use super::renju;
use super::shape::Shape;
use super::threats;
use super::tt::{Bound, TranspositionTable, TtEntry};
use super::value::{self, DRAW, Value};
use crate::engine::limits::{Aborted, SearchLimits};

/// The number of jumps that each pass allows. The last is more than any line has fours.
const JUMPS_PER_PASS: [i32; 4] = [0, 1, 2, value::MAX_PLIES];
/// In the VCF table, the `depth` of a failure is the number of jumps that were allowed. This depth
/// stands for a search that skipped no four.
const EXHAUSTIVE: i32 = i16::MAX as i32;
/// Orders the fours that share a window with the previous four before all others.
const SAME_WINDOW_BONUS: i32 = 1 << 14;

/// The complete VCF search: every four, to any depth.
///
/// Unrelated fours multiply the positions, and in a real win each four mostly shares a window with
/// the one before. A four that does not is a *jump*. Each pass allows more jumps, until one pass
/// has skipped nothing.
pub(crate) struct VcfSolver<'a, 'p> {
    position: &'a mut Position<'p>,
    vcf_tt: &'a mut TranspositionTable,
    limits: &'a mut SearchLimits,
    moves: MovePicker,
    root_ply: i32,
}

/// A position on the current path, whose fours are being tried. The path is a list and not the call
/// stack, since it can be thousands of moves long.
struct StackFrame {
    /// The four that led here.
    four: Option<Point>,
    /// Where its fours begin in the move picker.
    moves_start: usize,
    jumps_left: i32,
    /// Whether no four below it has been skipped so far.
    exhaustive: bool,
}

/// Where a four and its block lead.
enum FourResult {
    Win(Value),
    Undecided,
    Failure,
}

enum PassResult {
    Win(Vcf),
    Failure { exhaustive: bool },
}

/// A win that has been found.
struct Vcf {
    fours: Vec<Point>,
    value: Value,
}

impl<'a, 'p> VcfSolver<'a, 'p> {
    pub(crate) fn new(
        position: &'a mut Position<'p>,
        vcf_tt: &'a mut TranspositionTable,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { root_ply: position.ply(), position, vcf_tt, limits, moves: MovePicker::default() }
    }

    /// The first move and the value of a VCF for the side to move, or of any win on record. `None`
    /// proves that there is no VCF. The position is left as it was.
    ///
    /// The sequence `likely_fours` is tried first, and is replaced by the fours of a win.
    /// [`threats::static_win_check`] must have found nothing.
    pub(crate) fn solve(
        mut self,
        likely_fours: &mut Vec<Point>,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        if let Some(win) = self.vcf_tt.probe_win(self.position.key(), self.root_ply) {
            return Ok(Some(win));
        }
        let found = self.find(likely_fours);
        self.position.rewind(self.root_ply);
        let Some(vcf) = found? else { return Ok(None) };
        let vcf = self.shorten(vcf);
        self.record(&vcf);
        *likely_fours = vcf.fours;
        Ok(likely_fours.first().map(|&four| (four, vcf.value)))
    }

    fn find(&mut self, likely_fours: &[Point]) -> Result<Option<Vcf>, Aborted> {
        if let Some(vcf) = self.replay(likely_fours)? {
            return Ok(Some(vcf));
        }
        for max_jumps in JUMPS_PER_PASS {
            match self.search_pass(max_jumps)? {
                PassResult::Win(vcf) => return Ok(Some(vcf)),
                PassResult::Failure { exhaustive: true } => break,
                PassResult::Failure { exhaustive: false } => {}
            }
        }
        Ok(None)
    }

    /// One depth-first search, in which no line has more than `max_jumps` jumps.
    fn search_pass(&mut self, max_jumps: i32) -> Result<PassResult, Aborted> {
        let mut path = vec![self.generate_fours(None, max_jumps)];
        // Whether the latest four was refuted without skipping any four below it.
        let mut exhaustive = true;
        while let Some(top) = path.last_mut() {
            top.exhaustive &= exhaustive;
            exhaustive = true;
            let Some(next) = self.moves.next(top.moves_start) else {
                exhaustive = top.exhaustive;
                self.store(DRAW, if exhaustive { EXHAUSTIVE } else { top.jumps_left }, None);
                path.pop();
                self.rewind_to(path.len().saturating_sub(1));
                continue;
            };
            let four = next.point();
            let jumps_left = top.jumps_left - i32::from(self.is_jump(top.four, four));
            // Skip the four if it is one jump too many, or has failed before with as many jumps.
            let failure = self.probe_after(four).filter(|entry| entry.best_move.is_none());
            let jumps_tried = failure.map_or(-1, |entry| entry.depth);
            if jumps_tried >= jumps_left {
                exhaustive = jumps_tried == EXHAUSTIVE;
                continue;
            }
            match self.play_four(four)? {
                FourResult::Win(value) => {
                    let fours = path.iter().filter_map(|frame| frame.four).chain([four]).collect();
                    return Ok(PassResult::Win(Vcf { fours, value }));
                }
                FourResult::Undecided => path.push(self.generate_fours(Some(four), jumps_left)),
                FourResult::Failure => self.rewind_to(path.len() - 1),
            }
        }
        Ok(PassResult::Failure { exhaustive })
    }

    /// Lists the fours of the current position, which the four `previous` led to.
    fn generate_fours(&mut self, previous: Option<Point>, jumps_left: i32) -> StackFrame {
        let (moves_start, position) = (self.moves.len(), &*self.position);
        let block = position.forced_block();
        for (point, _) in position.fours(Us) {
            if block.is_none_or(|block| block == point) && renju::is_legal(position, point) {
                let follows = previous.is_some_and(|four| position.share_window(point, four));
                let policy = position.pattern_policy(point, position.stance()) / 8;
                self.moves.push(point, policy + i32::from(follows) * SAME_WINDOW_BONUS);
            }
        }
        StackFrame { four: previous, moves_start, jumps_left, exhaustive: true }
    }

    fn is_jump(&self, previous: Option<Point>, four: Point) -> bool {
        previous.is_some_and(|previous| !self.position.share_window(four, previous))
            && self.position.forced_block().is_none()
    }

    /// Plays a four, and its block too unless the four decides the game.
    fn play_four(&mut self, four: Point) -> Result<FourResult, Aborted> {
        self.position.play_counted(four, self.limits)?;
        let mut value = threats::static_win_check(self.position).map(|value| -value);
        if value.is_none() {
            let block =
                self.position.forced_block().filter(|_| self.position.ply() < value::MAX_PLIES);
            let Some(block) = block else { return Ok(FourResult::Failure) };
            self.position.play_counted(block, self.limits)?;
            value = threats::static_win_check(self.position);
        }
        Ok(match value {
            None => FourResult::Undecided,
            Some(value) if value > 0 => FourResult::Win(value),
            Some(_) => FourResult::Failure,
        })
    }

    /// Plays these fours from the root. If they win, it returns those that were needed.
    fn replay(&mut self, fours: &[Point]) -> Result<Option<Vcf>, Aborted> {
        self.position.rewind(self.root_ply);
        for (index, &four) in fours.iter().enumerate() {
            let position = &*self.position;
            let is_playable = position.fours(Us).any(|(point, _)| point == four)
                && position.forced_block().is_none_or(|block| block == four)
                && renju::is_legal(position, four);
            if !is_playable {
                break;
            }
            match self.play_four(four)? {
                FourResult::Win(value) => {
                    return Ok(Some(Vcf { fours: fours[..=index].to_vec(), value }));
                }
                FourResult::Undecided => {}
                FourResult::Failure => break,
            }
        }
        self.position.rewind(self.root_ply);
        Ok(None)
    }

    /// Drops the needless fours that a depth-first search plays on its way. If the limits end
    /// meanwhile, the win stands as it is.
    fn shorten(&mut self, mut vcf: Vcf) -> Vcf {
        for dropped in (0..vcf.fours.len()).rev() {
            let kept = (0..vcf.fours.len()).filter(|&index| index != dropped);
            let fours: Vec<_> = kept.map(|index| vcf.fours[index]).collect();
            if let Ok(Some(shorter)) = self.replay(&fours)
                && shorter.value > vcf.value
            {
                vcf = shorter;
            }
        }
        vcf
    }

    /// Stores each step of a win, for the principal variation and for the turns to come.
    fn record(&mut self, vcf: &Vcf) {
        self.position.rewind(self.root_ply);
        for &four in &vcf.fours {
            self.store(vcf.value, EXHAUSTIVE, Some(four));
            self.position.play(four);
            if let Some(block) = self.position.forced_block() {
                self.position.play(block);
            }
        }
        self.position.rewind(self.root_ply);
    }

    /// Takes back moves until only the first `four_count` fours and their blocks are left.
    fn rewind_to(&mut self, four_count: usize) {
        self.position.rewind(self.root_ply + 2 * four_count as i32);
    }

    /// The entry for the position after a four and its block, without playing them.
    ///
    /// There is none if the block may be forbidden: it can be legal in one order of the same fours
    /// and forbidden in another.
    fn probe_after(&self, four: Point) -> Option<TtEntry> {
        let position = &*self.position;
        let block = threats::only_block(position, four, Us)?;
        if position.pattern(block, Them).may_be_forbidden() {
            return None;
        }
        self.vcf_tt.probe(position.key_after_pair(four, block), position.ply() + 2)
    }

    fn store(&mut self, value: Value, depth: i32, best_move: Option<Point>) {
        let entry = TtEntry { value, bound: Bound::Lower, depth, best_move };
        self.vcf_tt.store(self.position.key(), self.position.ply(), entry);
    }
}

/// The quiescence search: the first move and the value of a VCF for the side to move, if it finds
/// one. A win is real. `None` proves nothing, as it tries only fours that build on each other.
///
/// [`threats::static_win_check`] must have found nothing, and there must be no forced block.
#[inline]
pub(crate) fn quick_vcf(
    position: &mut Position,
    moves: &mut MovePicker,
    limits: &mut SearchLimits,
) -> Result<Option<(Point, Value)>, Aborted> {
    QuickVcf { position, moves, limits }.search(None, params::QUICK_VCF_MAX_FOURS)
}

/// Whether a four on `four` may prepare a further threat that is worth trying. Reading that off the
/// cells in line with it costs far less than playing the four and its block.
fn has_sequel(position: &Position, four: Point) -> bool {
    let is_sequel = |point: Point, direction: usize| {
        let shapes = position.shapes(point, Us);
        let needed = match shapes.get(direction) {
            shape if shape >= Shape::Three => Shape::OpenTwo,
            shape if shape >= Shape::OpenTwo => Shape::OpenThree,
            _ => Shape::Four,
        };
        let others = shapes.with(direction, Shape::Dead);
        point != four && shapes.get(direction) >= Shape::OpenOne && others.best() >= needed
    };
    let mut directions = (0..4).filter(|&direction| {
        (Shape::OpenOne..Shape::Four).contains(&position.shape(four, Us, direction))
    });
    directions.any(|direction| {
        position.points_along(four, direction).any(|point| is_sequel(point, direction))
    })
}

struct QuickVcf<'a, 'p> {
    position: &'a mut Position<'p>,
    moves: &'a mut MovePicker,
    limits: &'a mut SearchLimits,
}

impl QuickVcf<'_, '_> {
    /// A VCF of at most `fours_left` fours, which follows on from the four `previous`. A forced
    /// block is played only if it is a four itself.
    fn search(
        &mut self,
        previous: Option<Point>,
        fours_left: i32,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let position = &*self.position;
        // Under renju, even a plain four of White's wins if its block is forbidden.
        let can_trap = position.black() == Some(Them);
        let weakest = if can_trap { Threat::Four } else { Threat::FourPlus };
        if fours_left == 0 || !position.threats(Us).has_at_least(weakest) {
            return Ok(None);
        }
        let start = self.moves.len();
        let block = position.forced_block();
        for (point, pattern) in position.fours(Us) {
            let is_worth_trying = match block {
                Some(block) => point == block,
                None => {
                    let follows = || previous.is_none_or(|four| position.share_window(point, four));
                    pattern.at_least(Threat::FourThree)
                        || pattern.is(Threat::FourPlus) && follows() && has_sequel(position, point)
                        || can_trap && renju::may_trap(position, point)
                }
            };
            if is_worth_trying {
                self.moves.push(point, pattern.number() as i32);
            }
        }
        while let Some(four) = self.moves.next(start) {
            if let Some(value) = self.try_four(four.point(), fours_left)? {
                self.moves.truncate(start);
                return Ok(Some((four.point(), value)));
            }
        }
        Ok(None)
    }

    /// The value of the win that this four starts, if it finds one.
    fn try_four(&mut self, four: Point, fours_left: i32) -> Result<Option<Value>, Aborted> {
        self.position.play_counted(four, self.limits)?;
        let mut value = threats::static_win_check(self.position).map(|value| -value);
        if let (None, Some(block)) = (value, self.position.forced_block()) {
            self.position.play_counted(block, self.limits)?;
            value = match threats::static_win_check(self.position) {
                None => self.search(Some(four), fours_left - 1)?.map(|(_, value)| value),
                decided => decided,
            };
            self.position.undo();
        }
        self.position.undo();
        Ok(value.filter(|&value| value > 0))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::domain::{Budget, Cell, Game};
    use crate::engine::request::SearchResult;
    use crate::engine::score::Score;
    use crate::engine::search::Search;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::nnue::Network;
    use crate::engine::search::tests::{
        MEMORY, best_move, has_vcf, limits, renju_rules, rng, rules, scattered,
    };

    /// Long wins under the freestyle rule, from the puzzle collections of github.com/lfz084/renju.
    const PUZZLES: [&str; 2] = [
        "6,10 5,11 7,9 7,8 8,8 8,9 9,10 9,7 10,8 9,9 10,9 9,11 10,10 10,7 11,8 11,10 12,10 12,7",
        "1,5 1,4 4,1 1,7 4,4 1,9 4,11 1,12 4,14 3,15 5,1 4,15 5,11 5,14 5,15 6,2 6,6 6,3 8,8 7,6 \
         8,15 7,13 9,13 8,11 10,2 9,4 11,4 10,1 11,9 10,3 12,2 10,4 12,13 10,11 13,5 11,5 14,5 \
         13,11 14,9 13,13 14,11 14,13",
    ];

    fn played(moves: &str) -> Game {
        let mut game = Game::new(rules("15", 5, false));
        for (row, col) in moves.split_whitespace().filter_map(|cell| cell.split_once(',')) {
            game.play(Cell::new(row.parse().unwrap(), col.parse().unwrap())).unwrap();
        }
        game
    }

    /// The result of a single iteration, which leaves every long win to the VCF solver.
    fn search_one_ply(game: &Game) -> SearchResult {
        let mut limits = SearchLimits::start(
            &Budget::default().with_nodes(400_000).with_depth(1).with_memory(16 * MEMORY),
        );
        best_move(&mut Search::default(), game, &mut limits)
    }

    #[test]
    fn a_four_has_a_sequel_only_if_its_other_line_crosses_a_threat() {
        let sequel = |moves: &str| {
            let (game, network) = (played(moves), Network::shipped());
            let frame = Frame::whole(game.rules().size());
            let position = Position::new(&game, &frame, &network, 0, &limits(1)).unwrap();
            let four = frame.point(Cell::new(8, 8)).unwrap();
            assert!(position.pattern(four, Us).is(Threat::FourPlus));
            has_sequel(&position, four)
        };
        let four_and_two = "8,5 8,4 8,6 1,1 8,7 1,15 11,8 15,1";
        assert!(!sequel(four_and_two));
        assert!(sequel(&format!("{four_and_two} 10,9 15,15 10,10 1,8")));
    }

    #[test]
    fn proves_every_vcf_under_each_rule() {
        for rules in [rules("9", 5, false), rules("9", 5, true), renju_rules("9")] {
            let mut long = 0;
            for seed in 0..150 {
                let mut game = scattered(rules, [20, 20], &mut rng(seed));
                if has_vcf(&mut game, &mut HashSet::new()) {
                    let score = search_one_ply(&game).score;
                    let (Score::Win(_), Some(plies)) = (score, score.plies()) else {
                        panic!("{game:?}")
                    };
                    long += usize::from(plies > 5);
                }
            }
            assert!(long > 0, "{rules:?} tested nothing");
        }
    }

    #[test]
    fn proves_long_wins_and_plays_them_to_the_end() {
        for moves in PUZZLES {
            let mut game = played(moves);
            let attacker = game.to_move();
            while !game.is_over() {
                let found = search_one_ply(&game);
                let wins = matches!(found.score, Score::Win(_));
                assert_eq!(wins, game.to_move() == attacker, "{found:?} in {game:?}");
                game.play(found.best).unwrap();
            }
            assert_eq!(game.winner(), Some(attacker));
        }
    }

    #[test]
    fn allows_a_vcf_only_in_a_lost_position() {
        let puzzles = PUZZLES.into_iter().flat_map(|moves| {
            let mut game = played(moves);
            (0..4).map(move |_| game.undo().map(|_| game.clone()).unwrap())
        });
        let seeded = (0..60).map(|seed| scattered(renju_rules("9"), [18, 18], &mut rng(seed)));
        let mut defended = 0;
        for mut game in puzzles.chain(seeded) {
            let found = search_one_ply(&game);
            if !matches!(found.score, Score::Loss(_) | Score::Estimate(..0.01)) {
                game.play(found.best).unwrap();
                assert!(!has_vcf(&mut game, &mut HashSet::new()), "{game:?}");
                defended += 1;
            }
        }
        assert!(defended > 30, "{defended}");
    }
}

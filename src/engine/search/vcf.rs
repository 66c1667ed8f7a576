//! The whole search for a win by fours: every four, to any depth, with a table of its own.
//!
//! Fours that have nothing to do with each other multiply the positions, and a real win mostly goes
//! from each four to one in line with it. So each pass allows more *jumps* to a four elsewhere,
//! until one pass has left nothing out.

use super::alphabeta::Searcher;
use super::frame::Point;
use super::movepick::MovePicker;
use super::params;
use super::patterns::Side::{Them, Us};
use super::patterns::{Side, Threat};
use super::position::Position;
use super::tt::{Bound, TranspositionTable, TtEntry};
use super::value::{self, DRAW, Value};
use crate::engine::limits::{Aborted, SearchLimits};

/// The depth of an entry whose search left nothing out. Otherwise it is the jumps allowed.
const WHOLE: i32 = i16::MAX as i32;
/// The jumps that each pass allows. The last has more than any line has fours.
const JUMPS: [i32; 4] = [0, 1, 2, value::MAX_PLIES];
/// Puts the fours in line with the previous one before all others.
const IN_LINE_BONUS: i32 = 1 << 14;

/// One search, which leaves the position as it was.
pub(crate) struct VcfSolver<'a, 'p> {
    position: &'a mut Position<'p>,
    table: &'a mut TranspositionTable,
    limits: &'a mut SearchLimits,
    moves: MovePicker,
    start: i32,
}

/// A position on the current path, whose fours are being tried. The path is a list, not the call
/// stack, since it can be thousands long.
struct Stop {
    /// The four that led here.
    four: Option<Point>,
    /// Where its list begins in the stack of moves.
    list: usize,
    jumps: i32,
    whole: bool,
}

/// Where a four and its block lead.
enum Sequel {
    Win(Value),
    Open,
    Failure,
}

/// What a pass came to.
enum Pass {
    Win(Vec<Point>, Value),
    Failure { whole: bool },
}

impl<'a, 'p> VcfSolver<'a, 'p> {
    pub(crate) fn new(
        position: &'a mut Position<'p>,
        table: &'a mut TranspositionTable,
        limits: &'a mut SearchLimits,
    ) -> Self {
        Self { start: position.ply(), position, table, limits, moves: MovePicker::default() }
    }

    /// The first move and the value of a win by fours for the mover, or of any win on record.
    /// `None` proves that fours do not win. The fours of `likely` are tried first, and become those
    /// of the win.
    ///
    /// There must be no verdict.
    pub(crate) fn run(
        mut self,
        likely: &mut Vec<Point>,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let found = self.find(likely);
        self.position.rewind(self.start);
        found
    }

    fn find(&mut self, likely: &mut Vec<Point>) -> Result<Option<(Point, Value)>, Aborted> {
        if let Some(known) = self.table.win(self.position.key(), self.position.ply()) {
            return Ok(Some(known));
        }
        let mut win = self.replay(likely)?;
        for jumps in JUMPS {
            if win.is_none() {
                match self.pass(jumps)? {
                    Pass::Win(fours, value) => win = Some((fours, value)),
                    Pass::Failure { whole: true } => break,
                    Pass::Failure { whole: false } => {}
                }
            }
        }
        let Some((mut fours, mut value)) = win else { return Ok(None) };
        // Depth first, the search plays idle fours on its way. The win stands if time runs out.
        for index in (0..fours.len()).rev() {
            let without: Vec<_> =
                (0..fours.len()).filter(|&n| n != index).map(|n| fours[n]).collect();
            if let Ok(Some(shorter)) =
                self.replay(&without).map(|win| win.filter(|win| win.1 > value))
            {
                (fours, value) = shorter;
            }
        }
        self.record(&fours, value);
        *likely = fours;
        Ok(likely.first().map(|&four| (four, value)))
    }

    fn pass(&mut self, jumps: i32) -> Result<Pass, Aborted> {
        let mut path = vec![self.arrive(None, jumps)];
        let mut whole = true;
        while let Some(stop) = path.last_mut() {
            stop.whole &= std::mem::replace(&mut whole, true);
            let Some(next) = self.moves.next(stop.list) else {
                whole = stop.whole;
                self.put(DRAW, if whole { WHOLE } else { stop.jumps }, None);
                path.pop();
                self.position.rewind(self.ply_of(path.len().max(1) - 1));
                continue;
            };
            let four = next.point();
            let jumps = stop.jumps - i32::from(self.is_jump(stop.four, four));
            let failed = self.known_after(four).filter(|entry| entry.best_move.is_none());
            let tried = failed.map_or(-1, |entry| entry.depth);
            if tried >= jumps {
                whole = tried == WHOLE;
                continue;
            }
            match self.play(four)? {
                Sequel::Win(value) => {
                    let fours = path.iter().filter_map(|stop| stop.four).chain([four]).collect();
                    return Ok(Pass::Win(fours, value));
                }
                Sequel::Open => path.push(self.arrive(Some(four), jumps)),
                Sequel::Failure => self.position.rewind(self.ply_of(path.len() - 1)),
            }
        }
        Ok(Pass::Failure { whole })
    }

    /// Lists the fours of the position that `four` led to.
    fn arrive(&mut self, four: Option<Point>, jumps: i32) -> Stop {
        let (list, position) = (self.moves.len(), &*self.position);
        let block = position.forced_block();
        for (point, _) in position.fours(Us) {
            if block.is_none_or(|block| block == point) && position.is_legal(point) {
                let follows = four.is_some_and(|four| position.share_window(point, four));
                let policy = position.pattern_policy(point, position.stance()) / 8;
                self.moves.push(point, policy + i32::from(follows) * IN_LINE_BONUS);
            }
        }
        Stop { four, list, jumps, whole: true }
    }

    fn is_jump(&self, previous: Option<Point>, four: Point) -> bool {
        previous.is_some_and(|previous| !self.position.share_window(four, previous))
            && self.position.forced_block().is_none()
    }

    /// Plays a four, and its block if that decides nothing.
    fn play(&mut self, four: Point) -> Result<Sequel, Aborted> {
        self.position.play_counted(four, self.limits)?;
        let mut static_win_check = self.position.static_win_check().map(|value| -value);
        if static_win_check.is_none() {
            let block =
                self.position.forced_block().filter(|_| self.position.ply() < value::MAX_PLIES);
            let Some(block) = block else { return Ok(Sequel::Failure) };
            self.position.play_counted(block, self.limits)?;
            static_win_check = self.position.static_win_check();
        }
        Ok(match static_win_check {
            None => Sequel::Open,
            Some(value) if value > 0 => Sequel::Win(value),
            Some(_) => Sequel::Failure,
        })
    }

    /// Plays these fours from the start. If they win, it returns those that it took, and the value.
    fn replay(&mut self, fours: &[Point]) -> Result<Option<(Vec<Point>, Value)>, Aborted> {
        self.position.rewind(self.start);
        for (index, &four) in fours.iter().enumerate() {
            let position = &*self.position;
            let is_playable = position.fours(Us).any(|(point, _)| point == four)
                && position.forced_block().is_none_or(|block| block == four)
                && position.is_legal(four);
            match if is_playable { self.play(four)? } else { Sequel::Failure } {
                Sequel::Win(value) => return Ok(Some((fours[..=index].to_vec(), value))),
                Sequel::Open => {}
                Sequel::Failure => break,
            }
        }
        self.position.rewind(self.start);
        Ok(None)
    }

    /// Stores each step of a win, for its line and for the turns to come.
    fn record(&mut self, fours: &[Point], value: Value) {
        self.position.rewind(self.start);
        for &four in fours {
            self.put(value, WHOLE, Some(four));
            self.position.play(four);
            if let Some(block) = self.position.forced_block() {
                self.position.play(block);
            }
        }
    }

    fn ply_of(&self, fours: usize) -> i32 {
        self.start + 2 * fours as i32
    }

    /// The entry for the position after a four and its block, without playing them. A block that
    /// was legal in another order of the same fours may be a foul in this one, so it has none.
    fn known_after(&self, four: Point) -> Option<TtEntry> {
        let position = &*self.position;
        let block = position.only_block(four, Us);
        let block = block.filter(|&block| !position.pattern(block, Them).may_be_forbidden())?;
        self.table.get(position.key_after_pair(four, block), position.ply() + 2)
    }

    fn put(&mut self, value: Value, depth: i32, best: Option<Point>) {
        let entry = TtEntry { value, bound: Bound::Lower, depth, best_move: best };
        self.table.put(self.position.key(), self.position.ply(), entry);
    }
}

impl Searcher<'_> {
    /// The first move and the value of a win by fours for the mover, if one turns up. A win is
    /// real; `None` proves nothing, as only fours that build on each other are tried.
    ///
    /// There must be no verdict and no forced block.
    #[inline]
    pub(crate) fn quick_vcf(&mut self) -> Result<Option<(Point, Value)>, Aborted> {
        self.chain_fours(None, params::MAX_FOURS)
    }

    /// As [`quick_vcf`](Self::quick_vcf), in at most `left` fours, the first of them in
    /// line with `previous`. A forced block is allowed, and played if it is a four itself.
    fn chain_fours(
        &mut self,
        previous: Option<Point>,
        left: i32,
    ) -> Result<Option<(Point, Value)>, Aborted> {
        let position = &self.position;
        let sets_traps = position.black() == Some(Side::Them);
        let weakest = if sets_traps { Threat::Four } else { Threat::FourPlus };
        if left == 0 || !position.threats(Side::Us).has_at_least(weakest) {
            return Ok(None);
        }
        let start = self.moves.len();
        let block = position.forced_block();
        for (point, pattern) in position.fours(Side::Us) {
            let builds = || {
                pattern.at_least(Threat::FourThree)
                    || pattern.is(Threat::FourPlus)
                        && previous.is_none_or(|previous| position.share_window(point, previous))
                    || sets_traps && position.may_trap(point)
            };
            if block.map_or_else(builds, |block| block == point) {
                self.moves.push(point, pattern.number() as i32);
            }
        }
        while let Some(four) = self.moves.next(start) {
            if let Some(value) = self.try_four(four.point(), left)? {
                self.moves.truncate(start);
                return Ok(Some((four.point(), value)));
            }
        }
        Ok(None)
    }

    /// The value of the win that this four starts, if one turns up.
    fn try_four(&mut self, four: Point, left: i32) -> Result<Option<Value>, Aborted> {
        self.play(four)?;
        let mut value = self.position.static_win_check().map(|value| -value);
        if let (None, Some(block)) = (value, self.position.forced_block()) {
            self.play(block)?;
            value = match self.position.static_win_check() {
                None => self.chain_fours(Some(four), left - 1)?.map(|(_, value)| value),
                static_win_check => static_win_check,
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
    use crate::engine::search::tests::renju;
    use crate::engine::search::tests::{MEMORY, rng, rules, scattered, wins_by_fours};
    use crate::engine::search::{Found, Score, Search};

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

    /// The score after a single iteration, which leaves every long win to the search of fours.
    fn glance(game: &Game) -> Found {
        let mut limits = SearchLimits::start(&Budget::default().with_nodes(400_000).with_depth(1));
        Search::default().run(game, &mut limits, 16 * MEMORY)
    }

    #[test]
    fn proves_every_win_by_fours_under_each_rule() {
        for rules in [rules("9", 5, false), rules("9", 5, true), renju("9")] {
            let mut long = 0;
            for seed in 0..150 {
                let mut game = scattered(rules, [20, 20], &mut rng(seed));
                if wins_by_fours(&mut game, &mut HashSet::new()) {
                    let Score::Win { plies } = glance(&game).score else { panic!("{game:?}") };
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
                let found = glance(&game);
                let wins = matches!(found.score, Score::Win { .. });
                assert_eq!(wins, game.to_move() == attacker, "{found:?} in {game:?}");
                game.play(found.cell).unwrap();
            }
            assert_eq!(game.winner(), Some(attacker));
        }
    }

    #[test]
    fn walks_into_a_win_by_fours_only_where_all_is_lost() {
        let puzzles = PUZZLES.into_iter().flat_map(|moves| {
            let mut game = played(moves);
            (0..4).map(move |_| game.undo().map(|_| game.clone()).unwrap())
        });
        let seeded = (0..60).map(|seed| scattered(renju("9"), [18, 18], &mut rng(seed)));
        let mut held = 0;
        for mut game in puzzles.chain(seeded) {
            let found = glance(&game);
            if !matches!(found.score, Score::Loss { .. } | Score::Estimate(..0.01)) {
                game.play(found.cell).unwrap();
                assert!(!wins_by_fours(&mut game, &mut HashSet::new()), "{game:?}");
                held += 1;
            }
        }
        assert!(held > 30, "{held}");
    }
}

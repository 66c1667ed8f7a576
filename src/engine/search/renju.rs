//! Renju as the search sees it: Black's fouls, and which threats still hold beside them.
//!
//! A cell's pattern for Black says whether it is *suspect*. Any other is legal, and stays so
//! whatever White plays. Only two threes take more than the shapes to judge, since a three counts
//! only if Black may make it a straight four.

use std::iter::successors;

use super::frame::Point;
use super::patterns::Side;
use super::position::Position;
use super::shape::{self, Occupant, Shape};

/// A black mark that is tried on top of the position, after those tried earlier.
#[derive(Clone, Copy)]
struct TrialMark<'a> {
    point: Point,
    earlier: Option<&'a TrialMark<'a>>,
}

impl Position<'_> {
    /// Whether the mover may mark this empty cell.
    #[inline]
    pub(crate) fn is_legal(&self, point: Point) -> bool {
        !(self.pattern(point, Side::Us).may_be_forbidden()
            && self.is_forbidden(TrialMark::new(point)))
    }

    /// Whether the mover has no legal move.
    pub(crate) fn is_stalemate(&self) -> bool {
        !self.empty_points().any(|point| self.is_legal(point))
    }

    /// Whether the mover's four on this cell may have a block that is forbidden.
    pub(crate) fn may_trap(&self, four: Point) -> bool {
        let mut traps = false;
        self.for_each_window_cell(four, Side::Us, Shape::Four, |block| {
            traps |= block != four && self.pattern(block, Side::Them).may_be_forbidden();
        });
        traps
    }

    /// The cells on which one more mark would allow Black, the mover, this forbidden one.
    pub(crate) fn unforbidding_moves(&self, point: Point) -> impl Iterator<Item = Point> {
        self.empty_points().filter(move |&other| {
            other != point
                && !self.is_forbidden(TrialMark { point, earlier: Some(&TrialMark::new(other)) })
        })
    }

    /// Whether Black is sure of a legal move until White wins in so many plies. Without one the
    /// game would be drawn first.
    pub(crate) fn black_can_move_for(&self, plies: i32) -> bool {
        let marks_before = plies.unsigned_abs() as usize - 2;
        let stays_legal = |&point: &Point| self.marks_to_forbid(point) > marks_before / 2;
        self.empty_points().filter(stays_legal).nth(marks_before).is_some()
    }

    /// Whether the three that Black makes on this cell is sure to allow a straight four.
    pub(crate) fn has_real_three(&self, point: Point, side: Side) -> bool {
        let trial = TrialMark::new(point);
        let mut threes =
            (0..4).filter(|&direction| self.shape(point, side, direction).is_open_three());
        threes.any(|direction| {
            self.straight_fours(&trial, direction).any(|next| {
                let mut shapes = [0, 1, 2, 3].map(|other| self.shape(next.point, side, other));
                shapes[direction] = Shape::OpenFour;
                !shape::may_be_forbidden(shapes)
            })
        })
    }

    #[cold]
    fn is_forbidden(&self, trial: TrialMark) -> bool {
        let shapes = self.trial_shapes(trial);
        if shapes.contains(&Shape::Five) {
            return false;
        }
        let allowed =
            |next| !self.trial_shapes(next).contains(&Shape::Five) && !self.is_forbidden(next);
        let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
        shape::is_surely_forbidden(shapes)
            || threes.clone().count() >= 2
                && threes.filter(|&way| self.straight_fours(&trial, way).any(allowed)).count() >= 2
    }

    /// The further marks that make a straight four of the trial's in this direction.
    fn straight_fours<'t>(
        &self,
        trial: &'t TrialMark,
        direction: usize,
    ) -> impl Iterator<Item = TrialMark<'t>> {
        let line = self.bitboards().segment_with_black(trial.point, direction, trial.points());
        let (point, step) = (trial.point, self.step(direction));
        shape::straight_fours(move |offset| line.occupant(offset)).map(move |offset| TrialMark {
            point: point.offset(offset as isize * step),
            earlier: Some(trial),
        })
    }

    fn trial_shapes(&self, trial: TrialMark) -> [Shape; 4] {
        let lines = self.bitboards();
        [0, 1, 2, 3].map(|way| {
            lines.black_shape_in(lines.segment_with_black(trial.point, way, trial.points()))
        })
    }

    /// At least how many more black marks it takes to forbid this cell: a foul needs four others in
    /// one line, or two in each of two.
    fn marks_to_forbid(&self, point: Point) -> usize {
        let mut marks = [0, 1, 2, 3].map(|direction| {
            let line = self.bitboards().segment_with_black(point, direction, None);
            let side = |way: i32| {
                let seen = (1..5).map(|distance| line.occupant(way * distance));
                seen.take_while(|&cell| cell != Occupant::Blocked)
                    .filter(|&cell| cell == Occupant::Own)
                    .count()
            };
            side(-1) + side(1)
        });
        marks.sort_unstable();
        let [.., second, most] = marks;
        4 - most.min(4).max(most.min(2) + second.min(2))
    }
}

impl TrialMark<'_> {
    fn new(point: Point) -> Self {
        Self { point, earlier: None }
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        successors(Some(self), |trial| trial.earlier).map(|trial| trial.point)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::RngExt;

    use super::*;
    use crate::domain::{Budget, Cell, Game, Outcome, PlayerId};
    use crate::engine::limits::SearchLimits;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::nnue::Network;
    use crate::engine::search::tests::renju;
    use crate::engine::search::tests::{
        MEMORY, find, limits, random_cell, rng, scattered, set_up, winning_cells,
    };
    use crate::engine::search::{Score, Search};

    /// Black's marks and White's, with White to move.
    fn white_to_move(size: &str, black: &[(i32, i32)], white: &[(i32, i32)]) -> Game {
        set_up(renju(size), black, white).with_first_mover(PlayerId::SECOND).unwrap()
    }

    #[test]
    fn its_fouls_are_the_domains() {
        let (network, mut kinds, mut false_threes) = (Network::shipped(), BTreeSet::new(), 0);
        for seed in 0..600 {
            let rng = &mut rng(seed);
            let percents = [rng.random_range(15..45), rng.random_range(0..15)];
            let mut game = scattered(renju(["9", "11", "6x13"][seed as usize % 3]), percents, rng);
            let frame = Frame::whole(game.rules().size());
            let mut position = Position::new(&game, &frame, &network, 0, &limits(1)).unwrap();
            while !game.is_over() && game.moves().len() < 6 {
                for &cell in game.free_cells() {
                    let point = frame.point(cell).unwrap();
                    let foul = game.foul(cell).filter(|_| game.to_move() == PlayerId::FIRST);
                    assert_eq!(position.is_legal(point), foul.is_none(), "{cell} in {game:?}");
                    let may_be_forbidden = position.pattern(point, Side::Us).may_be_forbidden();
                    false_threes += usize::from(may_be_forbidden && foul.is_none());
                    kinds.extend(foul.map(|foul| foul.to_string()));
                }
                let cell = random_cell(&game, rng);
                game.play(cell).unwrap();
                position.play(frame.point(cell).unwrap());
            }
        }
        assert!(kinds.len() == 3 && false_threes > 100, "{kinds:?}, {false_threes}");
    }

    #[test]
    fn black_never_fouls_on_any_budget() {
        for seed in 0..300 {
            let game = scattered(renju("9"), [30, 10], &mut rng(seed));
            let found = find(&game, seed % 4 * 50);
            let can_win = !winning_cells(&game, game.to_move()).is_empty();
            assert_eq!(found.score == Score::Win { plies: 1 }, can_win, "{game:?}");
        }
    }

    #[test]
    fn white_makes_the_four_whose_block_is_forbidden() {
        let black = [(8, 6), (8, 7), (6, 8), (7, 8), (13, 13)];
        let mut game = white_to_move("15", &black, &[(10, 10), (11, 11), (12, 12)]);
        let found = find(&game, 500);
        assert_eq!((found.cell, found.score), (Cell::new(9, 9), Score::Win { plies: 3 }));
        game.play(found.cell).unwrap();
        assert_eq!(find(&game, 0).score, Score::Loss { plies: 2 });
    }

    #[test]
    fn a_trap_is_found_although_the_same_fours_fail_in_another_order() {
        #[rustfmt::skip]
        let black = [
            (1, 3), (1, 4), (2, 1), (2, 7), (3, 1), (4, 1), (4, 5), (4, 10),
            (5, 8), (6, 4), (7, 2), (7, 3), (7, 9), (8, 1), (8, 7), (10, 3),
        ];
        #[rustfmt::skip]
        let white = [
            (1, 6), (1, 8), (2, 6), (3, 4), (4, 9), (5, 1), (5, 2), (5, 4),
            (6, 9), (7, 10), (8, 6), (8, 8), (9, 3), (9, 9), (10, 1),
        ];
        let game = white_to_move("10", &black, &white);
        let mut limits = SearchLimits::start(&Budget::default().with_nodes(5000).with_depth(1));
        let found = Search::default().run(&game, &mut limits, MEMORY);
        assert_eq!((found.cell, found.score), (Cell::new(4, 3), Score::Win { plies: 5 }));
    }

    #[test]
    fn an_overline_wins_for_white_alone() {
        let five = [(3, 1), (3, 2), (3, 3), (3, 5), (3, 6)];
        assert_eq!(find(&white_to_move("15", &[], &five), 0).score, Score::Win { plies: 1 });
        assert_ne!(find(&set_up(renju("15"), &five, &[]), 200).cell, Cell::new(3, 4));
    }

    #[test]
    fn a_four_is_no_win_if_it_leaves_black_without_a_move() {
        // The two lines cross at 3,5, where Black would make six.
        let (black, white) = ([(1, 5), (2, 5), (4, 5), (5, 5), (6, 5)], [(3, 1), (3, 2), (3, 3)]);
        let gaps = [(3, 4), (3, 5)];
        let (mut black, mut white) = (black.to_vec(), white.to_vec());
        for cell in (1..=6).flat_map(|row| (1..=5).map(move |col| (row, col))) {
            if !(black.contains(&cell) || white.contains(&cell) || gaps.contains(&cell)) {
                if (cell.0 + cell.1 / 2) % 2 == 0 { &mut black } else { &mut white }.push(cell);
            }
        }
        let mut game = white_to_move("6x5", &black, &white);
        assert!(matches!(find(&game, 500).score, Score::Estimate(_)));
        game.play(Cell::new(3, 4)).unwrap();
        assert_eq!(game.outcome(), Some(&Outcome::Stalemate));
    }
}

//! Renju in the search: Black's forbidden moves, and which threats still hold beside them.
//!
//! Black's pattern on a cell says whether it *may be forbidden*. Any other cell is legal, and stays
//! so whatever White plays. Overlines and double fours follow from the shapes. A double three takes
//! a recursive check, since a three counts only if Black may legally make it a straight four.

use std::iter::successors;

use super::frame::Point;
use super::patterns::Side;
use super::patterns::Side::{Them, Us};
use super::position::Position;
use super::shape::{self, Occupant, Shape};

/// Whether the side to move may mark this empty cell.
#[inline]
pub(crate) fn is_legal(position: &Position, point: Point) -> bool {
    !(position.pattern(point, Us).may_be_forbidden()
        && is_forbidden(position, TrialMark::new(point)))
}

/// Whether the side to move has no legal move.
pub(crate) fn is_stalemate(position: &Position) -> bool {
    !position.empty_points().any(|point| is_legal(position, point))
}

/// Whether White, to move, may have a trap: a `four` whose block is forbidden to Black.
pub(crate) fn may_trap(position: &Position, four: Point) -> bool {
    let mut traps = false;
    position.for_each_window_cell(four, Us, Shape::Four, |block| {
        traps |= block != four && position.pattern(block, Them).may_be_forbidden();
    });
    traps
}

/// The cells on which one more black mark would make the `forbidden` cell legal.
pub(crate) fn unforbidding_moves(
    position: &Position,
    forbidden: Point,
) -> impl Iterator<Item = Point> {
    position.empty_points().filter(move |&other| {
        let trial = TrialMark { point: forbidden, earlier: Some(&TrialMark::new(other)) };
        other != forbidden && !is_forbidden(position, trial)
    })
}

/// Whether Black is sure to have a legal move until White wins in `plies`. Without one, the game
/// would be drawn first.
pub(crate) fn black_can_move_for(position: &Position, plies: i32) -> bool {
    let marks_before = plies.unsigned_abs() as usize - 2;
    let stays_legal = |&point: &Point| marks_to_forbid(position, point) > marks_before / 2;
    position.empty_points().filter(stays_legal).nth(marks_before).is_some()
}

/// Whether the three that `black` makes on `point` is sure to allow a legal straight four.
pub(crate) fn has_real_three(position: &Position, point: Point, black: Side) -> bool {
    let trial = TrialMark::new(point);
    let mut threes =
        (0..4).filter(|&direction| position.shape(point, black, direction).is_open_three());
    threes.any(|direction| {
        straight_four_marks(position, &trial, direction).any(|next| {
            let mut shapes = [0, 1, 2, 3].map(|other| position.shape(next.point, black, other));
            shapes[direction] = Shape::OpenFour;
            !shape::may_be_forbidden(shapes)
        })
    })
}

/// The full rule: whether the trial mark makes an overline, a double four or a real double three.
#[cold]
fn is_forbidden(position: &Position, trial: TrialMark) -> bool {
    let shapes = trial_shapes(position, trial);
    if shapes.contains(&Shape::Five) {
        return false;
    }
    if shape::is_surely_forbidden(shapes) {
        return true;
    }
    let makes_legal_four = |next| {
        !trial_shapes(position, next).contains(&Shape::Five) && !is_forbidden(position, next)
    };
    let is_real =
        |&direction: &usize| straight_four_marks(position, &trial, direction).any(makes_legal_four);
    let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
    threes.clone().count() >= 2 && threes.filter(is_real).count() >= 2
}

/// The further marks that would turn the trial mark's three in `direction` into a straight four.
fn straight_four_marks<'t>(
    position: &Position,
    trial: &'t TrialMark,
    direction: usize,
) -> impl Iterator<Item = TrialMark<'t>> {
    let segment = position.bitboards().segment_with_black(trial.point, direction, trial.points());
    let (point, step) = (trial.point, position.step(direction));
    shape::straight_fours(move |offset| segment.occupant(offset)).map(move |offset| TrialMark {
        point: point.offset(offset as isize * step),
        earlier: Some(trial),
    })
}

/// Black's four shapes on the trial mark's cell, with the earlier trial marks in place.
fn trial_shapes(position: &Position, trial: TrialMark) -> [Shape; 4] {
    let bitboards = position.bitboards();
    [0, 1, 2, 3].map(|direction| {
        bitboards.black_shape_in(bitboards.segment_with_black(
            trial.point,
            direction,
            trial.points(),
        ))
    })
}

/// A lower bound on the further black marks that it takes to forbid this cell. A forbidden move
/// needs four other marks in one line, or two in each of two lines.
fn marks_to_forbid(position: &Position, point: Point) -> usize {
    let mut marks = [0, 1, 2, 3].map(|direction| {
        let segment = position.bitboards().segment_with_black(point, direction, None);
        let marks_towards = |sign: i32| {
            (1..5)
                .map(|distance| segment.occupant(sign * distance))
                .take_while(|&cell| cell != Occupant::Blocked)
                .filter(|&cell| cell == Occupant::Own)
                .count()
        };
        marks_towards(-1) + marks_towards(1)
    });
    marks.sort_unstable();
    let [.., second, most] = marks;
    4 - most.min(4).max(most.min(2) + second.min(2))
}

/// A black mark that is imagined on top of the position, linked to those imagined before it.
#[derive(Clone, Copy)]
struct TrialMark<'a> {
    point: Point,
    earlier: Option<&'a TrialMark<'a>>,
}

impl TrialMark<'_> {
    fn new(point: Point) -> Self {
        Self { point, earlier: None }
    }

    /// This mark and all earlier ones.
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
    use crate::engine::score::Score;
    use crate::engine::search::Search;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::nnue::Network;
    use crate::engine::search::tests::{
        MEMORY, best_move, find, limits, random_cell, renju_rules, rng, scattered, set_up,
        winning_cells,
    };

    /// Black's marks and White's, with White to move.
    fn white_to_move(size: &str, black: &[(i32, i32)], white: &[(i32, i32)]) -> Game {
        set_up(renju_rules(size), black, white).with_first_mover(PlayerId::SECOND).unwrap()
    }

    #[test]
    fn forbidden_moves_agree_with_the_domain() {
        let (network, mut kinds, mut false_threes) = (Network::shipped(), BTreeSet::new(), 0);
        for seed in 0..600 {
            let rng = &mut rng(seed);
            let percents = [rng.random_range(15..45), rng.random_range(0..15)];
            let mut game =
                scattered(renju_rules(["9", "11", "6x13"][seed as usize % 3]), percents, rng);
            let frame = Frame::whole(game.rules().size());
            let mut position = Position::new(&game, &frame, &network, 0, &limits(1)).unwrap();
            while !game.is_over() && game.moves().len() < 6 {
                for &cell in game.free_cells() {
                    let point = frame.point(cell).unwrap();
                    let foul = game.foul(cell).filter(|_| game.to_move() == PlayerId::FIRST);
                    assert_eq!(is_legal(&position, point), foul.is_none(), "{cell} in {game:?}");
                    let may_be_forbidden = position.pattern(point, Us).may_be_forbidden();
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
            let game = scattered(renju_rules("9"), [30, 10], &mut rng(seed));
            let found = find(&game, seed % 4 * 50);
            let can_win = !winning_cells(&game, game.to_move()).is_empty();
            assert_eq!(found.score == Score::win_within(1), can_win, "{game:?}");
        }
    }

    #[test]
    fn white_makes_the_four_whose_block_is_forbidden() {
        let black = [(8, 6), (8, 7), (6, 8), (7, 8), (13, 13)];
        let mut game = white_to_move("15", &black, &[(10, 10), (11, 11), (12, 12)]);
        let found = find(&game, 500);
        assert_eq!((found.best, found.score), (Cell::new(9, 9), Score::win_within(3)));
        game.play(found.best).unwrap();
        assert_eq!(find(&game, 0).score, Score::loss_within(2));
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
        let mut limits = SearchLimits::start(
            &Budget::default().with_nodes(5000).with_depth(1).with_memory(MEMORY),
        );
        let found = best_move(&mut Search::default(), &game, &mut limits);
        assert_eq!((found.best, found.score), (Cell::new(4, 3), Score::win_within(5)));
    }

    #[test]
    fn an_overline_wins_for_white_alone() {
        let five = [(3, 1), (3, 2), (3, 3), (3, 5), (3, 6)];
        assert_eq!(find(&white_to_move("15", &[], &five), 0).score, Score::win_within(1));
        assert_ne!(find(&set_up(renju_rules("15"), &five, &[]), 200).best, Cell::new(3, 4));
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

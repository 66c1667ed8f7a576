//! That a fit learns and repeats, and that the search reads its weights as they were meant.

use super::descent::Descent;
use super::example::Example;
use super::factors::export;
use super::fit::Fit;
use super::pass::Pass;
use super::record::{Finding, Variant, place};
use crate::engine::search::frame::{Frame, Point};
use crate::engine::search::model::Model;
use crate::engine::search::position::Position;
use crate::engine::search::table::Tables;
use crate::engine::search::tests::{limits, random_game, rng};
use crate::engine::search::tree::Tree;
use crate::engine::search::value::ODDS_UNIT;
use crate::engine::search::weights::UNIT;

fn fit_with_games(fresh: bool, games: usize) -> Fit {
    let mut fit = Fit::new(1, fresh);
    for game in fit.games(20).take(games) {
        assert!(fit.add(&game), "{game}");
    }
    fit
}

#[test]
fn fitting_repeats_and_learns() {
    let (mut fit, mut again) = (fit_with_games(false, 1), fit_with_games(false, 1));
    let first = fit.round(1);
    assert_eq!((first, fit.weights()), (again.round(1), again.weights()));
    let longer = fit.round(15);
    assert!(longer.value_error < first.value_error * 0.8, "{first:?} {longer:?}");
    assert!(longer.order_error < first.order_error * 0.9, "{first:?} {longer:?}");
}

#[test]
fn a_fit_can_start_from_zeros() {
    let mut fit = fit_with_games(true, 3);
    assert!(fit.weights().iter().all(|&byte| byte == 0));
    assert!(fit.round(1).positions > 0);
    assert!(fit.weights().iter().any(|&byte| byte != 0));
}

#[test]
fn only_games_within_the_rules_are_learnt_from() {
    let game = |side, opening, turns| {
        format!(r#"{{"variant":"Renju","side":{side},"opening":{opening},"turns":{turns}}}"#)
    };
    let mut fit = Fit::new(0, false);
    assert!(fit.add(&game(15, "[[8,8]]", "[[[[7,7],5],null]]")));
    for bad in [
        "{".into(),
        game(0, "[]", "[]"),
        game(15, "[[8,8],[8,8]]", "[]"),
        game(15, "[[8,8]]", "[[[[8,8],5],null],[[[1,1],5],null]]"),
        game(15, "[[8,8]]", "[[[[7,7],5],[[[16,1]],[[1,1],0]]]]"),
    ] {
        assert!(!fit.add(&bad), "{bad}");
    }
    assert_eq!(fit.examples.len(), 1);
}

#[test]
fn the_integer_network_agrees_with_the_one_that_is_fitted() {
    let (mut descent, rng) = (Descent::new(20, rng(1)), &mut rng(2));
    let fit = fit_with_games(false, 1);
    for _ in 0..6 {
        descent.learn(&fit.examples.iter().collect::<Vec<_>>(), rng);
    }
    let (model, mut compared) = (Model::new(Some(export(&descent.weights))), 0);
    for (marks, variant) in
        (5..25).zip([Variant::Freestyle, Variant::Exact, Variant::Renju].iter().cycle())
    {
        let game = random_game(variant.rules(11).unwrap(), marks, rng);
        let (frame, mut limits) = (Frame::whole(game.rules().size()), limits(u64::MAX));
        let position = Position::new(&game, &frame, &model, 0, &limits).unwrap();
        let best = Finding(place(frame.cell(position.candidates().next().unwrap()).unwrap()), 0);
        let tables = &mut Tables::default();
        let mut tree = Tree::new(position, tables, &mut limits);
        let Some(example) = Example::new(&mut tree, &frame, best, 0.5) else { continue };
        let pass = Pass::forward(&descent.weights, &example, [0, 0]);
        let value = tree.position.judge() as f32 / ODDS_UNIT as f32;
        assert!((value - pass.value).abs() < 0.03, "{value} {}", pass.value);
        let point =
            |[row, col]: [u8; 2]| Point(u16::from(row) * frame.stride() as u16 + u16::from(col));
        let mut moves: Vec<_> = example.spots.iter().map(|spot| (point(spot.place), 0)).collect();
        tree.position.correct(&mut moves);
        for ((_, integer), float) in moves.iter().zip(&pass.corrections) {
            assert!((*integer as f32 / UNIT as f32 - float).abs() < 0.2, "{integer} {float}");
            compared += 1;
        }
    }
    assert!(compared > 500, "{compared}");
}

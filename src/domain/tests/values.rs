//! Budgets, decisions and errors.

use std::time::Duration;

use super::mocks::*;
use crate::domain::*;

#[test]
fn a_budget_keeps_each_limit_that_it_is_given() {
    let limits = |it: &Budget| (it.time().as_millis(), it.nodes(), it.depth(), it.memory());
    assert_eq!(limits(&Budget::default()), (1000, None, None, 256_000_000));
    let budget = Budget::default().with_time(Duration::from_millis(5)).with_nodes(6);
    assert_eq!(limits(&budget.with_depth(7).with_memory(8)), (5, Some(6), Some(7), 8));
}

#[test]
fn a_budget_has_one_thread_unless_it_is_given_more_and_counts_time() {
    let with = |threads| Budget::default().with_threads(threads);
    let budgets = [Budget::default(), with(0), with(4), with(4).with_nodes(6)];
    assert_eq!(budgets.map(|budget| budget.threads()), [1, 1, 4, 1]);
}

#[test]
fn clones_share_one_stop_flag() {
    let stop = StopFlag::default();
    let budget = Budget::default().with_stop_flag(stop.clone()).clone();
    assert!(!budget.stop_flag().is_raised());
    stop.raise();
    assert!(budget.stop_flag().is_raised());
}

#[test]
fn a_decision_claims_only_what_it_is_told() {
    let decision = Decision::from(at(1, 2));
    assert_eq!((decision.cell(), decision.outlook()), (at(1, 2), None));
    assert_eq!(decision.with_outlook(Outlook::Draw).outlook(), Some(Outlook::Draw));
}

#[test]
fn one_ply_earlier_the_result_is_the_others_and_further_off() {
    use Distance::{AtMost, Exactly, Unknown};
    use Outlook::{Draw, Estimate, Loss, Win};

    let later = [Win(Exactly(3)), Loss(AtMost(4)), Win(Unknown), Draw, Estimate(30)];
    let earlier = [Loss(Exactly(4)), Win(AtMost(5)), Loss(Unknown), Draw, Estimate(70)];
    assert_eq!(later.map(Outlook::one_ply_earlier), earlier);
    let games = ["X.. ... ...", "XXX ... ...", "XOX XOO OXX"].map(|picture| drawn(picture, Ok));
    assert_eq!(
        games.each_ref().map(Outlook::at_the_end),
        [None, Some(Loss(Exactly(0))), Some(Draw)]
    );
}

#[test]
fn an_error_names_its_cause() {
    let foul = MoveError::Forbidden(at(8, 9), Foul::DoubleThree);
    assert_eq!(foul.to_string(), "8,9 is forbidden: it makes a double three");
    let too_long = SeatingError::Rules(RulesError::WinLength { max: 6 });
    assert_eq!(too_long.to_string(), "a line on this board takes 2 to 6 marks");
}

#[test]
fn debug_output_shows_what_a_session_is_made_of() {
    let row = CommandRow::new(Keyword::new(["go"]), Effect::Undo).with_help("go", "set off");
    let builder = after(&[(1, 2)], Seat::ai("mock", strategy(0))).add_command(row);
    let text = format!("{builder:?}");
    assert!(["row: 1, col: 2", "mock", "set off"].iter().all(|part| text.contains(part)), "{text}");
    assert!(format!("{:?}", builder.build((), ())).contains("Starting"));
}

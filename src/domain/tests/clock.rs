//! The clock. Time is a number that a mocked source, or the test, hands in.

use std::time::Duration;

use super::mocks::*;
use crate::domain::*;

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn wait(count: u64) -> Input {
    Input::Elapsed(seconds(count))
}

fn timed(builder: SessionBuilder) -> SessionBuilder {
    builder.with_clock("60s+5s".parse().unwrap())
}

fn times(state: &SessionState) -> [u64; 2] {
    [X, O].map(|player| state.clock().unwrap().left(player).as_secs())
}

fn timeout(player: PlayerId) -> Outcome {
    Outcome::Ended(Ending::Timeout(player))
}

/// A source with these lines, which reports these laps in seconds, and then none.
fn source<const N: usize>(lines: &[&str], laps: [u64; N]) -> MockTimedSource {
    let mut source = MockTimedSource::new();
    let mut lines = lines.iter().map(|&line| Input::from(line)).collect::<Vec<_>>().into_iter();
    source.expect_read().returning(move |_, _| Ok(lines.next().unwrap_or(Input::End)));
    let mut laps = laps.into_iter();
    source.expect_elapsed().returning(move || seconds(laps.next().unwrap_or(0)));
    source
}

/// The state after these inputs have been submitted.
fn after_inputs<const N: usize>(builder: SessionBuilder, inputs: [Input; N]) -> SessionState {
    let mut session = builder.build((), ()).unwrap();
    inputs.into_iter().for_each(|input| _ = session.submit(input).unwrap());
    session.state().clone()
}

#[test]
fn a_time_control_is_read_as_people_write_it() {
    for (typed, meant) in [
        ("5m+3s", "5m+3s"),
        (" 5 MIN + 3 sec ", "5m+3s"),
        ("5+3", "5m+3s"),
        ("５ｍ＋３ｓ", "5m+3s"),
        ("5m+0", "5m"),
        ("90s", "90s"),
        ("1m30s", "90s"),
        ("1.5h+500ms", "90m+500ms"),
        ("1000h", "1000h"),
    ] {
        assert_eq!(typed.parse::<TimeControl>().unwrap().to_string(), meant, "{typed}");
    }
    let control: TimeControl = "2s+20ms".parse().unwrap();
    assert_eq!((control.main(), control.increment()), (seconds(2), Duration::from_millis(20)));
}

#[test]
fn a_bad_time_control_is_refused_with_its_cause() {
    use TimeControlError::*;

    for (error, texts) in [
        (Spelling, &["", "+", "5m+", "-5m", "5x", "5m+3s+1s", "1..5m", "5 3", "5:00", "m"][..]),
        (NoUnit, &["5", "1m30", "1m30+3"]),
        (NoTime, &["0s", "0+3", "0.1ms"]),
        (TooLong, &["1001h", "1s+1001h", "99999999999999999999999999h"]),
    ] {
        for text in texts {
            assert_eq!(text.parse::<TimeControl>(), Err(error), "{text}");
        }
    }
}

#[test]
fn each_player_pays_for_their_own_turn_and_gains_the_increment() {
    let inputs = [wait(10), "1 1".into(), wait(20), "1 1".into(), wait(1)];
    assert_eq!(times(&after_inputs(timed(two_humans()), inputs)), [55, 39]);
}

#[test]
fn the_time_between_two_turns_is_nobodys() {
    // The session reads the time as it prompts, and as the answer comes.
    let source = source(&["1 1", "help", "2 2"], [100, 10, 100, 1, 2, 4, 100]);
    let mut session = timed(two_humans()).build(Box::new(source), ()).unwrap();
    session.run().unwrap();
    assert_eq!(times(session.state()), [55, 58]);
}

#[test]
fn a_game_without_a_clock_never_asks_for_the_time() {
    let mut source = MockTimedSource::new();
    source.expect_read().once().returning(|_, _| Ok(Input::End));
    let mut session = two_humans().build(source, ()).unwrap();
    session.submit(wait(1_000_000)).unwrap();
    assert_eq!(session.run().unwrap(), Exit::EndOfInput);
    assert!(!session.state().game().is_over());
}

#[test]
fn the_flag_falls_with_no_move_and_undo_does_not_raise_it() {
    let mut calls = Calls::opening();
    calls.plays(X, (1, 1)).asks(Prompt::Move(O), wait(59));
    calls.source.expect_read().once().in_sequence(&mut calls.order).return_once(|_, _| Ok(wait(1)));
    calls.ends_game(timeout(O)).refuses(Prompt::PlayAgain, "undo", Rejection::LostOnTime);
    let state = calls.quit_at(Prompt::PlayAgain, timed(two_humans()));
    assert_eq!((state.score().wins(X), times(&state)), (1, [65, 0]));
}

#[test]
fn undoing_a_new_game_does_not_skip_a_loss_on_time() {
    let inputs = ["1 1".into(), "new".into(), wait(60), "new".into(), "undo".into(), "undo".into()];
    let state = after_inputs(timed(two_humans()), inputs);
    assert_eq!((state.game().outcome(), state.score().wins(O)), (Some(&timeout(X)), 1));
}

#[test]
fn a_recorded_time_is_rounded_up_and_earns_no_increment_twice() {
    let state =
        after_inputs(timed(two_humans()), [Input::Elapsed(seconds(60) - Duration::from_nanos(1))]);
    let clock = state.club().as_recorded(&tic_tac_toe("1,1")).clock.unwrap();
    assert_eq!((clock.left(X), clock.left_ms(O)), (Duration::from_millis(1), 60_000));
    assert_eq!([1, 2].map(|number| clock.increment_for(number)), [seconds(0), seconds(5)]);
    assert_eq!(clock.with_left(O, Duration::MAX).left(O), seconds(3_600_000));
}

#[test]
fn a_hint_under_a_long_clock_is_as_quick_as_usual() {
    let budget = after_inputs(timed(two_humans()), []).hint_budget();
    assert_eq!((budget.time(), budget.time_cap()), (seconds(1), Some(seconds(1))));
}

#[test]
fn a_late_move_is_dropped_but_a_late_command_is_obeyed() {
    for (line, exit) in [("1 1", Exit::EndOfInput), ("quit", Exit::Quit)] {
        let mut calls = Calls::opening();
        calls.says(Message::Prompt(Prompt::Move(X))).ends_game(timeout(X));
        if exit == Exit::EndOfInput {
            calls.says(Message::Prompt(Prompt::PlayAgain));
        }
        calls.says(Message::Goodbye(exit));
        let mut session = timed(two_humans()).build(source(&[line], [0, 60]), calls.sink).unwrap();
        assert_eq!(session.run().unwrap(), exit);
        assert!(session.state().game().moves().is_empty());
    }
}

#[test]
fn undo_gives_no_time_back_and_a_move_made_again_gains_none() {
    let inputs =
        [wait(10), "1 1".into(), "undo".into(), "redo".into(), "undo".into(), "2 2".into()];
    assert_eq!(times(&after_inputs(timed(two_humans()), inputs)), [55, 60]);
}

#[test]
fn a_new_game_has_full_clocks_and_undo_returns_to_the_old_times() {
    let builder = || timed(two_humans());
    let state = after_inputs(builder(), [wait(60), "y".into()]);
    assert_eq!((times(&state), state.game().is_over()), ([60, 60], false));
    assert_eq!(times(&after_inputs(builder(), [wait(10), "1 1".into(), "new".into()])), [60, 60]);
    let inputs = [wait(10), "1 1".into(), "new".into(), wait(30), "undo".into()];
    assert_eq!(times(&after_inputs(builder(), inputs)), [55, 60]);
}

#[test]
fn a_strategy_is_told_its_own_time_and_loses_if_it_takes_that_long() {
    let mut ai = strategy(1);
    let is_told = |budget: &Budget| {
        (budget.time_left(), budget.increment()) == (Some(seconds(60)), seconds(5))
    };
    let call = ai.expect_choose().withf(move |_, budget| is_told(budget));
    call.once().return_const(Ok(Decision::new(at(2, 2))));
    let builder = timed(after(&[(1, 1)], Seat::ai("slow", ai)));
    let mut session = builder.build(source(&[], [0, 60]), ()).unwrap();
    session.run().unwrap();
    let game = session.state().game();
    assert_eq!((game.outcome(), game.moves().len()), (Some(&timeout(O)), 1));
}

#[test]
fn a_deferred_ai_is_stopped_when_its_flag_falls() {
    let mut session = timed(after(&[(1, 1)], Seat::deferred("far"))).build((), ()).unwrap();
    while session.advance().unwrap() == Status::Ready {}
    let request = session.take_request().unwrap();
    assert_eq!(request.budget().time_left(), Some(seconds(60)));
    assert_eq!(session.submit(wait(59)).unwrap(), Status::Waiting(Prompt::Decision(O)));
    session.submit(wait(1)).unwrap();
    assert!(request.budget().stop_flag().is_raised());
    session.submit_decision(&request, Ok(at(2, 2).into())).unwrap();
    assert_eq!(session.state().game().outcome(), Some(&timeout(O)));
}

#[test]
fn a_move_gets_a_share_of_the_clock_and_the_time_for_a_move_caps_it() {
    let clocked =
        |left, increment| Budget::default().with_time_left(seconds(left), seconds(increment));
    assert_eq!(clocked(250, 4).time(), seconds(12));
    assert_eq!(clocked(2, 60).time(), seconds(1));
    assert_eq!(clocked(250, 4).with_time(seconds(3)).time(), seconds(3));
    assert_eq!(clocked(250, 4).with_time(seconds(30)).time(), seconds(12));
}

#[test]
fn a_resumed_game_keeps_its_times_unless_the_time_control_changes() {
    let club = after_inputs(timed(two_humans()), [wait(10)]).club().clone();
    let resumed = |builder: SessionBuilder| times(&after_inputs(builder, []));
    assert_eq!(resumed(two_humans().with_club(club.clone())), [50, 60]);
    assert_eq!(resumed(timed(two_humans().with_club(club.clone()))), [50, 60]);
    assert_eq!(resumed(two_humans().with_club(club).with_clock("9s".parse().unwrap())), [9, 9]);
}

#[test]
fn a_command_sets_the_clock_for_the_next_game_only_once_that_begins() {
    let next = Effect::NextGame { time_control: "9s".parse().ok(), opening_rule: None };
    let builder =
        || two_humans().add_command(CommandRow::new(Keyword::new(["blitz"]), next.clone()));
    assert_eq!(after_inputs(builder(), ["blitz".into()]).clock(), None);
    let state = after_inputs(builder(), ["blitz".into(), "new".into(), "new".into()]);
    assert_eq!(times(&state), [9, 9]);
}

//! Moves and hints that the caller computes elsewhere, and hands in.

use mockall::predicate::*;

use super::mocks::*;
use crate::domain::*;

type MockedSession = Session<MockSource, MockSink>;

/// X has played 1,1, and the deferred O has been asked for its move.
fn thinking(expect: impl FnOnce(&mut Calls)) -> (MockedSession, MoveRequest) {
    let mut calls = Calls::opening();
    expect(calls.says(Message::Thinking(O)));
    let builder = after(&[(1, 1)], Seat::deferred("far"));
    let mut session = calls.session(builder.with_ai_command(|kind| Ok(Seat::deferred(kind))));
    let request = next_request(&mut session);
    (session, request)
}

fn next_request(session: &mut MockedSession) -> MoveRequest {
    while session.advance().unwrap() == Status::Ready {}
    assert_eq!(session.status(), Status::Waiting(Prompt::Decision(O)));
    session.take_request().unwrap()
}

fn answer(session: &mut MockedSession, request: &MoveRequest, cell: (i32, i32)) -> Status {
    session.submit_decision(request, Ok(Cell::from(cell).into())).unwrap()
}

fn is_stopped(request: &MoveRequest) -> bool {
    request.budget().stop_flag().is_raised()
}

#[test]
fn a_request_is_handed_out_once_and_answered_once() {
    let (mut session, request) = thinking(|calls| _ = calls.moves(O, (2, 2)));
    assert_eq!((request.game(), request.is_hint()), (session.state().game(), false));
    session.advance().unwrap();
    assert!(session.take_request().is_none());

    assert_eq!(answer(&mut session, &request, (2, 2)), Status::Ready);
    answer(&mut session, &request, (3, 3));
    assert_eq!(session.state().game().moves(), [at(1, 1), at(2, 2)]);
}

#[test]
fn a_deferred_seat_is_an_ai_for_moves_and_for_undo() {
    let (mut session, request) = thinking(|calls| {
        calls.says(Message::Rejected(Rejection::NotYourTurn)).moves(O, (2, 2));
        calls.says(Message::Undone(vec![at(1, 1), at(2, 2)]));
    });
    session.submit(at(3, 3)).unwrap();
    answer(&mut session, &request, (2, 2));
    session.submit("undo").unwrap();
    assert!(!session.state().players()[1].is_human());
}

#[test]
fn a_command_that_changes_nothing_leaves_the_request_standing() {
    let (mut session, request) = thinking(|calls| {
        calls.says(Message::Help).says(Message::Rejected(Rejection::NothingToRedo));
        calls.moves(O, (2, 2));
    });
    for line in ["help", "redo"] {
        session.submit(line).unwrap();
        assert_eq!(session.advance().unwrap(), Status::Waiting(Prompt::Decision(O)));
        assert!(session.take_request().is_none() && !is_stopped(&request));
    }
    answer(&mut session, &request, (2, 2));
}

#[test]
fn a_change_to_the_game_or_the_seat_stops_the_strategy_and_makes_its_answer_stale() {
    let game_left = Message::Guidance(Guidance::GameLeft);
    for (line, messages) in [
        ("undo", vec![Message::Undone(vec![at(1, 1)])]),
        ("new", vec![Message::GameStarted, game_left]),
        ("ai other", vec![Message::Seated(O)]),
        ("quit", vec![Message::Goodbye(Exit::Quit)]),
    ] {
        let (mut session, request) =
            thinking(|calls| messages.into_iter().for_each(|message| _ = calls.says(message)));
        session.submit(line).unwrap();
        assert!(is_stopped(&request), "{line}");
        answer(&mut session, &request, (2, 2));
        assert_eq!(session.state().game().owner(at(2, 2)), None, "{line}");
    }
}

#[test]
fn after_a_cancellation_only_the_new_request_for_the_same_position_counts() {
    let (mut session, old) =
        thinking(|calls| _ = calls.says(Message::Thinking(O)).moves(O, (3, 3)));
    session.cancel_request();
    assert_eq!((is_stopped(&old), session.status()), (true, Status::Ready));

    let new = next_request(&mut session);
    assert!(!is_stopped(&new));
    assert_eq!(answer(&mut session, &old, (2, 2)), Status::Waiting(Prompt::Decision(O)));
    answer(&mut session, &new, (3, 3));
}

#[test]
fn an_answer_that_the_caller_hurried_is_played() {
    let (mut session, request) = thinking(|calls| _ = calls.moves(O, (2, 2)));
    request.budget().stop_flag().raise();
    assert_eq!(answer(&mut session, &request, (2, 2)), Status::Ready);
}

#[test]
fn an_interrupted_strategy_is_asked_again_and_a_failed_one_forfeits() {
    let (mut session, request) = thinking(|calls| {
        calls.says(Message::Thinking(O));
        calls.ends_game(Outcome::Ended(Ending::Forfeit { player: O, reason: "broke".into() }));
    });
    session.submit_decision(&request, Err(StrategyError::Interrupted)).unwrap();
    let request = next_request(&mut session);
    session.submit_decision(&request, Err(StrategyError::Failed("broke".into()))).unwrap();
    assert_eq!(session.state().score().wins(X), 1);
}

#[test]
fn the_end_of_the_session_stops_the_strategy() {
    let (mut session, request) =
        thinking(|calls| _ = calls.says(Message::Goodbye(Exit::Interrupted)));
    session.state().budget().stop_flag().raise();
    session.advance().unwrap();
    assert!(is_stopped(&request));

    let (session, request) = thinking(|_| {});
    drop(session);
    assert!(is_stopped(&request));
}

#[test]
fn a_request_has_the_seed_that_a_strategy_in_that_seat_gets() {
    let (_, request) = thinking(|_| {});
    let mut ai = MockStrategy::new();
    ai.expect_new_game().with(eq(request.seed())).once().return_const(());
    Calls::opening().session(after(&[], Seat::ai("mock", ai))).advance().unwrap();
}

#[test]
fn only_a_seat_with_a_strategy_gives_one_up_and_no_ai_is_called_human() {
    Seat::ai("mock", strategy(1)).into_strategy().unwrap().new_game(0);
    assert!(Seat::human().into_strategy().is_none());
    let refused = after(&[], Seat::deferred("human")).build((), ()).unwrap_err();
    assert_eq!(refused, SeatingError::StrategyCalledHuman);
}

/// `hint` asks for a hint, and the answer is shown as a view around its cell.
fn with_hints(builder: SessionBuilder) -> SessionBuilder {
    let mut validator = MockCheck::new();
    validator.expect_validate().returning(|input, _, _| match input {
        Input::Hint(Ok(decision)) => Verdict::Accept(decision.cell().col as u8),
        _ => Verdict::NotMine,
    });
    let show = |col: u8, _: &SessionState| Ok(vec![Effect::ShowBoard(Some(at(1, col.into())))]);
    builder
        .add_command(CommandRow::new(Keyword::new(["hint"]), Effect::RequestHint))
        .add_command(CommandRow::new(validator, show))
}

#[test]
fn a_hint_goes_back_to_the_command_table_and_is_not_played() {
    let mut calls = Calls::opening();
    calls.says(Message::Prompt(Prompt::Move(X))).says(Message::Board(Some(at(1, 3))));
    let mut session = calls.session(with_hints(two_humans()));
    session.submit("hint").unwrap();
    let request = session.take_request().unwrap();
    session.submit("hint").unwrap();
    assert!(request.is_hint() && session.take_request().is_none());

    assert_eq!(session.advance().unwrap(), Status::Waiting(Prompt::Move(X)));
    answer(&mut session, &request, (1, 3));
    assert_eq!(session.state().game().moves(), []);
}

#[test]
fn a_move_or_a_cancellation_drops_a_hint_and_the_human_is_not_prompted_twice() {
    let mut calls = Calls::opening();
    calls.moves(X, (1, 1)).says(Message::Prompt(Prompt::Move(O)));
    let mut session = calls.session(with_hints(two_humans()));
    session.submit("hint").unwrap();
    let overtaken = session.take_request().unwrap();
    session.submit("1 1").unwrap();
    answer(&mut session, &overtaken, (1, 3));

    session.submit("hint").unwrap();
    let cancelled = session.take_request().unwrap();
    session.advance().unwrap();
    session.cancel_request();
    assert_eq!(answer(&mut session, &cancelled, (1, 3)), Status::Waiting(Prompt::Move(O)));
}

#[test]
fn there_is_no_hint_on_an_ais_turn_or_after_the_game() {
    let mut calls = Calls::opening();
    calls.says(Message::Rejected(Rejection::NotYourTurn));
    calls.session(with_hints(after(&[(1, 1)], Seat::deferred("far")))).submit("hint").unwrap();

    let mut calls = Calls::opening();
    calls.resigns(X).refuses(Prompt::PlayAgain, "hint", Rejection::GameOver);
    calls.quit_at(Prompt::PlayAgain, with_hints(two_humans()));
}

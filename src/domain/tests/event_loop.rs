//! A session that is handed its inputs. Its source expects no call.

use super::mocks::*;
use crate::domain::*;

fn settled(session: &mut Session<MockSource, MockSink>) -> Status {
    while session.advance().unwrap() == Status::Ready {}
    session.status()
}

#[test]
fn each_prompt_is_emitted_once_however_often_the_loop_comes_round() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.says(Message::Prompt(Prompt::Move(X))).moves(X, (1, 1));
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.says(Message::Prompt(Prompt::Move(X))).says(Message::Rejected(Rejection::Taken));
    calls.says(Message::Prompt(Prompt::Move(X))).says(Message::Goodbye(Exit::Quit));

    let mut session = calls.session(after(&[], Seat::ai("mock", ai)));
    assert_eq!(session.status(), Status::Ready);
    for (input, then) in
        [("1 1", Status::Ready), ("2 2", Status::Ready), ("q", Status::Ended(Exit::Quit))]
    {
        assert_eq!([(); 3].map(|()| settled(&mut session)), [Status::Waiting(Prompt::Move(X)); 3]);
        assert_eq!(session.submit(input).unwrap(), then);
    }
    for late in ["3 3", "nonsense"] {
        assert_eq!(session.submit(late).unwrap(), Status::Ended(Exit::Quit));
    }
}

#[test]
fn an_input_that_comes_early_starts_the_game() {
    let mut calls = Calls::opening();
    calls.moves(X, (2, 2));
    assert_eq!(calls.session(two_humans()).submit(at(2, 2)).unwrap(), Status::Ready);
}

#[test]
fn on_a_strategys_turn_commands_are_obeyed_and_moves_are_not() {
    let mut calls = Calls::opening();
    let not_yours = Message::Rejected(Rejection::NotYourTurn);
    calls.says(not_yours.clone()).says(not_yours).says(Message::Undone(vec![at(1, 1)]));
    let mut session = calls.session(after(&[(1, 1)], Seat::ai("mock", strategy(1))));
    for input in ["2 2", "resign", "undo"] {
        assert_eq!(session.submit(input).unwrap(), Status::Ready);
    }
}

#[test]
fn the_flag_ends_a_session_that_waits() {
    let mut calls = Calls::opening();
    calls.says(Message::Prompt(Prompt::Move(X))).says(Message::Goodbye(Exit::Interrupted));
    let mut session = calls.session(two_humans());
    settled(&mut session);
    session.state().budget().stop_flag().raise();
    assert_eq!(settled(&mut session), Status::Ended(Exit::Interrupted));
}

#[test]
fn the_ports_can_be_changed_and_taken_back() {
    let mut session = Calls::default().session(two_humans());
    session.input_mut().expect_read().once().return_once(|_, _| Ok("2 2".into()));
    session.output_mut().expect_emit().once().returning(|_, _| Err(PortError::Closed));
    let (mut source, mut sink) = session.into_ports();
    let state = SessionState::default();
    assert_eq!(source.read(Prompt::PlayAgain, &state).unwrap(), "2 2".into());
    assert!(sink.emit(&Message::Help, &state).is_err());
}

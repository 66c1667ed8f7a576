//! What stands in for a port, what a failing one does, and a session that is handed its inputs.

use std::error::Error;

use mockall::predicate::*;

use super::mocks::*;
use crate::domain::*;

#[test]
fn a_failing_source_ends_the_run_with_its_error() {
    let mut calls = Calls::opening();
    calls.says(Message::Prompt(Prompt::Move(X)));
    let call = calls.source.expect_read().once().in_sequence(&mut calls.order);
    call.returning(|_, _| Err(PortError::Failed("unplugged".into())));
    assert_eq!(calls.session(two_humans()).run().unwrap_err().to_string(), "unplugged");
}

#[test]
fn nothing_is_read_once_the_sink_has_closed() {
    let mut calls = Calls::default();
    calls.sink.expect_emit().once().returning(|_, _| Err(PortError::Closed));
    calls.source.expect_read().never();
    assert!(matches!(calls.session(two_humans()).run(), Err(PortError::Closed)));
}

#[test]
fn a_move_survives_a_sink_that_fails_to_announce_it() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "2 2");
    let moved = Message::Moved { player: X, cell: Cell::new(2, 2) };
    let call = calls.sink.expect_emit().with(eq(moved), always()).once();
    call.in_sequence(&mut calls.order).returning(|_, _| Err(PortError::Closed));
    calls.asks(Prompt::Move(O), "q").says(Message::Goodbye(Exit::Quit));

    let mut session = calls.session(two_humans());
    assert!(session.run().is_err());
    assert_eq!(session.state().game().moves(), [Cell::new(2, 2)]);
    assert_eq!(session.run().unwrap(), Exit::Quit);
}

#[test]
fn an_end_that_the_sink_failed_to_hear_is_announced_on_the_next_step() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "1 3");
    let moved = Message::Moved { player: X, cell: at(1, 3) };
    let call = calls.sink.expect_emit().with(eq(moved), always()).once();
    call.in_sequence(&mut calls.order).returning(|_, _| Err(PortError::Closed));
    calls.ends_game(tic_tac_toe("1,1 2,1 1,2 2,2 1,3").outcome().unwrap().clone());

    let mut session = calls.session(after(&[(1, 1), (2, 1), (1, 2), (2, 2)], Seat::human()));
    assert!(session.run().is_err());
    assert_eq!(session.step().unwrap(), None);
}

#[test]
fn a_failure_keeps_its_cause() {
    let failure = PortError::Failed(MoveError::GameOver.into());
    assert_eq!(failure.source().unwrap().downcast_ref(), Some(&MoveError::GameOver));
    assert!(PortError::Closed.source().is_none());
}

#[test]
fn borrowed_and_boxed_adapters_stand_in_for_themselves() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.asks(Prompt::Move(X), "q").says(Message::Goodbye(Exit::Quit));
    let builder = after(&[(1, 1)], Seat::ai("mock", Box::new(ai)));
    let mut session = builder.build(&mut calls.source, Box::new(calls.sink)).unwrap();
    assert_eq!(session.run().unwrap(), Exit::Quit);
}

#[test]
fn with_no_source_the_input_has_ended() {
    assert_eq!(two_humans().build((), ()).unwrap().run().unwrap(), Exit::EndOfInput);
}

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

mockall::mock! {
    PacingSource {}
    impl InputSource for PacingSource {
        fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError>;
        fn read_before_ai_move(&mut self, state: &SessionState) -> Result<Option<Input>, PortError>;
    }
}

#[test]
fn a_source_may_slip_a_command_in_before_an_ais_move_and_before_no_other() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.says(Message::Help).consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.says(Message::Prompt(Prompt::Move(X))).says(Message::Goodbye(Exit::EndOfInput));

    let mut source = Box::new(MockPacingSource::new());
    let mut commands = ["help".into()].into_iter();
    source.expect_read_before_ai_move().times(2).returning(move |_| Ok(commands.next()));
    source.expect_read().once().returning(|_, _| Ok(Input::End));
    let session = after(&[(1, 1)], Seat::ai("mock", ai)).build(source, calls.sink);
    assert_eq!(session.unwrap().run().unwrap(), Exit::EndOfInput);
}

//! What a failing port does.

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

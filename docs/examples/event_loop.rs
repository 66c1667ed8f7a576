//! A front end that owns the loop, as a window or a server does. It hands the session each event,
//! and shows what the session has said since.

use noughts::adapters::{describe, draw_board};
use noughts::{
    Cell, Input, Message, OutputSink, PortError, Rules, Seat, SessionBuilder, SessionState, Status,
    built_in_ai,
};

/// What is yet to be shown.
#[derive(Default)]
struct Outbox(Vec<String>);

impl OutputSink for Outbox {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.0.push(describe(message, state));
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human())
        .add_player("O", Seat::human())
        .with_ai_command(built_in_ai)
        .build((), Outbox::default())?;

    let click = |row, col| Input::Cell(Cell::new(row, col));
    let mut events = ["ai easy".into(), click(2, 2), click(2, 2), "quit".into()].into_iter();
    loop {
        // One frame: `advance` never waits for input, and makes one AI move at most.
        let status = session.advance()?;
        session.output_mut().0.drain(..).for_each(|line| println!("{line}"));
        match status {
            Status::Ready => {}
            Status::Waiting(_) => _ = session.submit(events.next().unwrap_or(Input::End))?,
            Status::Ended(_) => break,
        }
    }
    print!("{}", draw_board(session.state(), None));
    Ok(())
}

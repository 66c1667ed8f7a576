//! Any strategy as a five-in-a-row engine for the Gomocup protocol.

mod alarm;
mod brain;
mod clock;
mod position;
mod settings;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

use crate::adapters::io::lines::Lines;
use crate::domain::{Input, MoveStrategy, StopFlag};
use brain::Brain;

/// How long after `END` a move may still be thought about. Managers kill an engine after 500 ms,
/// and a script that is piped in whole still gets a considered answer.
const WINDING_UP: Duration = Duration::from_millis(200);

/// Answers a manager's commands until `END`, or the end of the input.
///
/// # Errors
/// If a stream fails.
pub fn serve_gomocup(
    strategy: impl MoveStrategy,
    seed: u64,
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let stop = StopFlag::default();
    let mut brain = Brain::new(strategy, seed, stop.clone());
    let (send, lines) = sync_channel(1024);
    // A thread reads, so that `END` is seen during a long think.
    thread::Builder::new().spawn(move || {
        let mut source = Lines::new(input);
        loop {
            let line = source.read();
            let text = line.as_ref().ok().and_then(Input::text);
            if text.is_some_and(|text| text.eq_ignore_ascii_case("END")) {
                drop(send);
                thread::sleep(WINDING_UP);
                return stop.raise();
            }
            if matches!(line, Ok(Input::End)) || send.send(line).is_err() {
                return;
            }
        }
    })?;
    for line in lines {
        if let Some(reply) = brain.hear(&line?) {
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

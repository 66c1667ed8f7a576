//! `expert` as a Gomocup engine. Managers pass no arguments, and need the `pbrain-` in the name.

use std::io::{self, BufReader, ErrorKind, Write};
use std::process::ExitCode;

use noughts::adapters::ExpertStrategy;
use noughts::internal::serve_gomocup;

fn main() -> ExitCode {
    let input = BufReader::new(io::stdin());
    match serve_gomocup(ExpertStrategy::default(), rand::random(), input, io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "ERROR {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

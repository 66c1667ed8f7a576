//! `expert` as a Gomocup engine. Managers pass no arguments, and need the `pbrain-` in the name.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use noughts::adapters::ExpertStrategy;
use noughts::internal::serve_gomocup;

fn main() -> ExitCode {
    match serve_gomocup(ExpertStrategy::default(), rand::random(), io::stdin(), io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "ERROR {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

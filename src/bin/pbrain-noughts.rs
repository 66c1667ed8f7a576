//! The `expert` AI as a Gomocup engine. It is a binary of its own because managers pass no
//! arguments, and require a name that starts with `pbrain-`.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use noughts::internal::serve_gomocup;

fn main() -> ExitCode {
    match serve_gomocup(rand::random(), io::stdin(), io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "ERROR {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

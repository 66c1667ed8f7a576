//! Whether to colour.

use std::io::{self, IsTerminal};

/// Whether standard output is a terminal whose user wants colour.
pub fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        && io::stdout().is_terminal()
}

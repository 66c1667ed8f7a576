//! The line-by-line dialogue.

mod reader;
mod writer;

pub use reader::ConsoleReader;
pub use writer::ConsoleWriter;

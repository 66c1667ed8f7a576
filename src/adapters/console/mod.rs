//! The line-by-line dialogue.

mod grid;
mod paint;
mod picture;
mod reader;
mod writer;

pub use picture::draw_board;
pub use reader::ConsoleReader;
pub use writer::ConsoleWriter;

pub(crate) use picture::{Emphasis, empty_mark, window};

//! The line-by-line dialogue.

mod grid;
mod paint;
mod picture;
mod reader;
mod values;
mod writer;

pub use paint::Paint;
pub use picture::draw_board;
pub use reader::ConsoleReader;
pub use values::draw_values;
pub use writer::ConsoleWriter;

#[cfg(feature = "tui")]
pub(crate) use picture::{Emphasis, empty_mark, focus, marks_outside, symbol_width};

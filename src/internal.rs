//! What only this crate's binaries need. It is no part of the API, and may change at any time.

pub use crate::adapters::bot::kill_all_bots;
pub use crate::adapters::gomocup::serve_gomocup;
pub use crate::adapters::io::ticker::with_ticks;
pub use crate::adapters::saved::move_list::play_list;
pub use crate::adapters::view::paint::Paint;
pub use crate::adapters::view::text::{check_symbols, counted, printable, printable_lines};
pub use crate::adapters::view::wording::no_such_game;
pub use crate::app::*;
pub use crate::engine::search::maintenance;

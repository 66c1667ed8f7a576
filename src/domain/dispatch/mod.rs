//! From an input to effects: the `table`, and the `rows` that every session has.

mod effect;
mod fallbacks;
mod keyword;
mod preset;
mod rows;
mod table;
mod typed;

pub use effect::Effect;
pub use keyword::{Keyword, KeywordWithText};
pub use preset::Preset;
pub use table::{CommandRow, Executor, Validator, Verdict};

pub(super) use rows::{ai_row, standard_rows};
pub(super) use table::Table;

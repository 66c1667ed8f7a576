//! The outside of the hexagon: ready-made input sources, output sinks, strategies and commands.
//!
//! | Plugs in as | Adapters |
//! |---|---|
//! | [`InputSource`](crate::InputSource) | [`ConsoleReader`], [`ScriptedInput`], `TuiInput` |
//! | [`OutputSink`](crate::OutputSink) | [`ConsoleWriter`], [`JsonWriter`], [`Autosave`], [`CapturedOutput`], `TuiOutput` |
//! | [`MoveStrategy`](crate::MoveStrategy) | [`RandomStrategy`], [`NearbyStrategy`], [`HeuristicStrategy`], [`ChainStrategy`], [`ExpertStrategy`], [`BotStrategy`], [`ScriptedStrategy`] |
//! | [`CommandRow`](crate::CommandRow) | [`hint_command`], [`save_command`] |

mod bot;
mod console;
mod files;
mod gomocup;
mod hint;
mod io_error;
mod json;
mod kind;
mod lines;
mod move_list;
mod replay;
mod review;
mod saved;
mod scripted;
mod strategies;
mod text;
mod ticker;
mod tournament;
#[cfg(feature = "tui")]
mod tui;
mod wording;

pub use bot::{BotError, BotStrategy};
pub use console::{ConsoleReader, ConsoleWriter, draw_board};
pub use hint::hint_command;
pub use json::JsonWriter;
pub use saved::{Autosave, SavedGame, SavedGameError, save_command};
pub use scripted::{CapturedOutput, ScriptedInput, ScriptedStrategy};
pub use strategies::{
    ChainStrategy, ExpertStrategy, HeuristicStrategy, NearbyStrategy, RandomStrategy,
};
#[cfg(feature = "tui")]
pub use tui::{TuiInput, TuiOutput, open_tui};
pub use wording::describe;

/// What only this crate's binaries need. It is no part of the API, and may change at any time.
#[doc(hidden)]
pub mod internal {
    pub use super::bot::kill_all_bots;
    pub use super::console::{Paint, draw_values};
    pub use super::gomocup::serve_gomocup;
    pub use super::kind::Kind;
    pub use super::move_list::play_list;
    pub use super::replay::replay;
    pub use super::review::review;
    pub use super::text::{check_symbols, counted, printable, printable_lines};
    pub use super::ticker::with_ticks;
    pub use super::tournament::{Archive, Entrant, Tournament, read_openings};
}

//! The outside of the hexagon: ready-made input sources, output sinks, strategies and commands.
//!
//! | Plugs in as | Adapters |
//! |---|---|
//! | [`InputSource`](crate::InputSource) | [`ConsoleReader`], [`ScriptedInput`], `TuiInput` |
//! | [`OutputSink`](crate::OutputSink) | [`ConsoleWriter`], [`JsonWriter`], [`Autosave`], [`CapturedOutput`], `TuiOutput` |
//! | [`MoveStrategy`](crate::MoveStrategy) | [`RandomStrategy`], [`NearbyStrategy`], [`HeuristicStrategy`], [`ChainStrategy`], [`LevelStrategy`], [`ExpertStrategy`], [`BotStrategy`], [`GomocupStrategy`], [`ScriptedStrategy`] |
//! | [`CommandRow`](crate::CommandRow) | [`hint_command`], [`deferred_hint_command`], [`save_command`] |

pub(crate) mod analysis;
pub(crate) mod bot;
mod console;
#[cfg(any(feature = "cli", feature = "tui"))]
pub(crate) mod data_folder;
pub(crate) mod gomocup;
mod hint;
pub(crate) mod io;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod page;
pub(crate) mod play;
pub(crate) mod players;
pub(crate) mod puzzles;
pub(crate) mod record;
pub(crate) mod replay;
pub(crate) mod saved;
mod scripted;
pub(crate) mod strategies;
pub(crate) mod text;
pub(crate) mod tournament;
#[cfg(feature = "tui")]
pub(crate) mod tui;
pub(crate) mod view;
#[cfg(feature = "web")]
pub(crate) mod web;
#[cfg(feature = "cli")]
pub(crate) mod website;

pub use bot::{BotError, BotStrategy};
pub use console::{ConsoleReader, ConsoleWriter};
pub use gomocup::GomocupStrategy;
pub use hint::{deferred_hint_command, hint_command};
pub use io::timer::Timer;
pub use json::JsonWriter;
pub use saved::{Autosave, GameFormat, GameReader, SavedGame, SavedGameError, save_command};
pub use scripted::{CapturedOutput, ScriptedInput, ScriptedStrategy};
pub use strategies::*;
#[cfg(feature = "tui")]
pub use tui::{TuiInput, TuiOutput, open_tui};
pub use view::picture::draw_board;
pub use view::wording::{closest_command, describe};

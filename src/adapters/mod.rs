//! The outside of the hexagon: ready-made input sources, output sinks, strategies and commands.

mod console;
mod lines;
mod scripted;
mod strategies;
mod text;
mod wording;

pub use console::{ConsoleReader, ConsoleWriter, draw_board};
pub use scripted::{CapturedOutput, ScriptedInput, ScriptedStrategy};
pub use strategies::{ChainStrategy, HeuristicStrategy, NearbyStrategy, RandomStrategy};
pub use wording::describe;

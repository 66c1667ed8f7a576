//! The three ports, in `traits.rs`, and the data that crosses them.

mod budget;
mod decision;
mod input;
mod message;
mod notation;
mod traits;

pub use budget::{Budget, StopFlag};
pub use decision::{Decision, Distance, Outlook};
pub use input::{Flaw, Input, Prompt};
pub use message::{Exit, Guidance, Message, Rejection};
pub use notation::{Axis, Notation};
pub use traits::{InputSource, MoveStrategy, OutputSink, PortError, StrategyError};

pub(crate) use input::{first_word, is_blank};

//! A run of games: the loop in `run.rs`, what it does in `effects.rs`, and who plays.

mod builder;
mod effects;
mod help;
mod history;
mod player;
mod run;
mod score;
mod seat;
mod state;

pub use builder::SessionBuilder;
pub use help::HelpLine;
pub use player::Player;
pub use run::Session;
pub use score::Score;
pub use seat::Seat;
pub use state::{SeatingError, SessionState};

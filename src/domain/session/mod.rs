//! A run of games: the loop in `run.rs`, fed by `input.rs`, and what it does in `effects.rs`.

mod access;
mod builder;
mod effects;
mod error;
mod games;
mod help;
mod history;
mod input;
mod player;
mod round;
mod run;
mod score;
mod seat;
mod seats;
mod state;

pub use builder::SessionBuilder;
pub use error::SeatingError;
pub use help::HelpLine;
pub use player::Player;
pub use run::{Session, Status};
pub use score::Score;
pub use seat::Seat;
pub use state::SessionState;

//! Tournaments. Every game runs through the one session loop, with no input and no output.
//!
//! A [`Plan`] says what to play, a [`Lobby`] starts its entrants, and a [`Floor`] deals the games out
//! to jobs. Each job plays a pair's games at a table, and hands in its tally. [`Tournament`] is the
//! library's way to all that.

// What is gathered for the page has no reader without it.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod archive;
mod builder;
mod elo;
mod entrant;
mod floor;
mod list_file;
mod lobby;
mod notebook;
mod openings;
mod pair;
mod plan;
mod record;
pub mod report;
mod results;
mod roster;
mod sample;
mod table;
mod tally;

pub use crate::adapters::bot::Ration;
pub use archive::Archive;
pub use builder::{Tournament, TournamentError};
pub use entrant::{Entrant, Failure};
pub use floor::Floor;
pub use lobby::Lobby;
pub use openings::{OpeningsFormat, read_openings};
pub use pair::Pair;
pub use plan::Plan;
pub use record::Record;
pub use results::{Results, Standing};
pub use roster::read_roster;

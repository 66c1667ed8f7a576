//! Tic-tac-toe and its k-in-a-row relatives, built as a hexagon.
//!
//! | To | Start at |
//! |---|---|
//! | apply the rules | [`Rules`], [`Preset`], [`Game`] |
//! | run games between humans and AIs | [`SessionBuilder`], and the ready-made [`adapters`] |
//! | write an AI | [`MoveStrategy`] |
//! | write a user interface | [`InputSource`], [`OutputSink`] |
//! | drive a game from an event loop | [`Session::advance`], [`Session::submit`] |
//! | let an AI think without blocking | [`Seat::deferred`], [`MoveRequest`] |
//! | play with a clock, or by Swap2 | [`TimeControl`], [`OpeningRule`] |
//! | add a command | [`CommandRow`], [`Validator`], [`Executor`] |
//! | solve or analyse a position | [`Analysis`] |
//! | find the mistakes in a game | [`review::Review`] |
//! | read and write games as bytes | [`adapters::GameReader`], [`adapters::SavedGame`] |
//!
//! This is a whole game against an AI that cannot be beaten:
//!
//! ```no_run
//! use noughts::adapters::{ConsoleReader, ConsoleWriter, ExpertStrategy};
//! use noughts::{Rules, Seat, SessionBuilder};
//!
//! SessionBuilder::new(Rules::default())
//!     .add_player("X", Seat::human())
//!     .add_player("O", Seat::ai("expert", ExpertStrategy::default()))
//!     .build(ConsoleReader::stdin(), ConsoleWriter::stdout())?
//!     .run()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! All but `train` are on by default. Without them the library pulls in no command-line or terminal crate.
//!
//! | Feature | Adds |
//! |---|---|
//! | `colour` | `ConsoleWriter::with_colour` |
//! | `tui` | the full-screen adapter, `open_tui` |
//! | `cli` | the binaries, with `colour` and `web` |
//! | `web` | the adapter behind the browser app, which is no part of the API |
//! | `train` | the hidden subcommands that train the search's network and compute the opening book |

pub mod adapters;
mod app;
#[cfg_attr(
    not(feature = "web"),
    allow(dead_code, unused_imports, reason = "only `web` edits a tree")
)]
mod domain;
mod engine;
#[doc(hidden)]
pub mod internal;

pub use adapters::play::built_in_ai;
/// The review of a game, as data. Start at [`Review`](review::Review).
pub mod review {
    pub use crate::app::review::{
        Mark, Review, ReviewedMove, ScoredLine, TurningPoint, TurningPointKind,
    };
}
/// Round robins among strategies. Start at [`Tournament`](tournament::Tournament).
pub mod tournament {
    pub use crate::app::tournament::{
        Pair, Record, Results, Standing, Tournament, TournamentError,
    };
}

pub use domain::*;
pub use engine::*;

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/extending.md")]
struct Manual;

//! Shows a saved game move by move.

pub use crate::app::replay::*;

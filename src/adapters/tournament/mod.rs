//! Tournaments of programs and AIs: their files, their processes and their reports.

pub use crate::app::tournament::*;

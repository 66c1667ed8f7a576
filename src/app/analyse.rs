//! The best few moves of a position.

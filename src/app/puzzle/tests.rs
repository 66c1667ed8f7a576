//! Tests of the puzzles.

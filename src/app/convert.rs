//! A game from one format to another.

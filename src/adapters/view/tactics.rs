//! What a move does.

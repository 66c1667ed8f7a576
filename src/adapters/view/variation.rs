//! A line of play, in words and on the board.

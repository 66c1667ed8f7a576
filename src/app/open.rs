//! Opens a game in any format.

//! A session on the full screen.

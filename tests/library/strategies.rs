//! The built-in strategies: what all of them owe, what each of the simple ones does, and the levels.

mod conformance;
mod helpers;
mod levels;
mod simple;

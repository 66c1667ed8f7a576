//! The results of `analyse`, `solve` and `review` as text, JSON and HTML.

pub use crate::app::{analyse, review, solve};

//! The use cases. Each takes data and returns data, and imports only the domain and the engine.
//! Adapters turn the results into text, JSON or HTML.

pub mod analyse;
pub mod puzzle;
pub mod replay;
pub mod review;
pub mod rules;
pub mod tournament;

//! The unit suite. Every port and row is a mock: there is no real IO, clock or randomness.

mod dispatch;
mod mocks;
mod ports;
mod turns;

//! The unit suite: the rules on drawn boards, and the session with every port and row mocked. It
//! has no IO, clock or randomness.

mod boards;
mod clock;
mod deferred;
mod dispatch;
mod game;
mod mocks;
mod opening;
mod ports;
mod renju;
mod rules;
mod seating;
mod tree;
mod turns;
mod values;

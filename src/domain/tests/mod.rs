//! The unit suite: the rules on drawn boards, and the session with every port and row mocked. It
//! has no IO, clock or randomness.

mod boards;
mod commands;
mod dispatch;
mod event_loop;
mod games;
mod geometry;
mod gravity;
mod keys;
mod lines;
mod mocks;
mod ports;
mod record;
mod renju;
mod rules;
mod seating;
mod turns;
mod typing;
mod unbounded;
mod values;

//! The files that five-in-a-row programs exchange. Each format is read into a [`Transcript`], and
//! written from one.

mod damage;
pub(super) mod letters;
pub(super) mod psq;
mod reading;
pub(super) mod sgf;
mod transcript;

pub(crate) use damage::Damage;
pub(crate) use reading::Reading;
pub(crate) use transcript::{Five, SYMBOLS, Transcript, Unfit};

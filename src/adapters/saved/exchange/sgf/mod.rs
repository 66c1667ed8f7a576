//! The Smart Game Format: `(;SZ[15]PB[Ann];B[hh];W[hi])`.
//!
//! Files in use break the standard in ways that strict parsers refuse, so the reading is done here:
//! on bytes, since the text may be in any encoding, and without recursion.

mod properties;
mod tokens;
mod trees;
mod values;
mod write;

pub(crate) use tokens::is_one;
pub(crate) use trees::read;
pub(crate) use write::{transcribe, write};

//! `noughts book`: computes the opening book of Connect Four, and prints it.

use std::io::{IsTerminal, Write, stdout};

use anyhow::{Context, ensure};
use noughts::internal::{BOOK_POSITIONS, solve_book};

use crate::progress;

pub fn run() -> anyhow::Result<()> {
    ensure!(!stdout().is_terminal(), "the book is not text: send it to a file with >");
    let bar = progress::bar(BOOK_POSITIONS, "{wide_bar} {pos} of {len} positions, {eta} left")?;
    let book = solve_book(|| bar.inc(1)).context("a position was left unsolved")?;
    Ok(stdout().write_all(&book)?)
}

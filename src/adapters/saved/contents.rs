//! A game from a file in any format, before rules that the file leaves open are chosen.

use std::num::NonZeroUsize;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::error::{Cause, SavedGameError};
use super::exchange::{Reading, letters, psq, sgf};
use super::format::{Format, Found};
use super::game::SavedGame;
use super::json;
use crate::adapters::io::files::{ReadError, decode, read_bytes};
use crate::adapters::text::quoted;
use crate::domain::BoardSize;

/// One of a file's games.
pub(crate) enum Entry {
    /// Noughts's own, which records every rule.
    Saved(Box<SavedGame>),
    Exchanged(Box<Reading>),
}

/// The game of this number, if the file has so many, and how many it has. The board of a file
/// that names none is `assumed`.
pub(crate) fn read_entry(
    path: &Path,
    assumed: BoardSize,
    number: NonZeroUsize,
) -> Result<(Option<Entry>, usize), SavedGameError> {
    let bytes = read_bytes(path).map_err(|error| Cause::from(error).at(path))?;
    parse(path, &bytes, assumed, number.get() - 1).map_err(|cause| cause.at(path))
}

fn parse(
    path: &Path,
    bytes: &[u8],
    assumed: BoardSize,
    place: usize,
) -> Result<(Option<Entry>, usize), Cause> {
    // Other programs write names in their system's code page, and that must not cost the game.
    let text = UTF_8.decode(bytes).0;
    let (reading, games) = match Found::in_file(path, &text) {
        Found::Game(Format::Json) => {
            let saved = Entry::Saved(Box::new(json::read(&decode(bytes)?)?));
            return Ok(((place == 0).then_some(saved), 1));
        }
        Found::Game(Format::Psq) => (Some(psq::read(&text)?).filter(|_| place == 0), 1),
        Found::Game(Format::Sgf) if Encoding::for_bom(bytes).is_some() => {
            sgf::read(text.as_bytes(), assumed, place)?
        }
        Found::Game(Format::Sgf) => sgf::read(bytes, assumed, place)?,
        Found::LetterList => letters::read(&text, assumed, place)?,
        Found::Unknown if text.contains('\0') => return Err(ReadError::NotText.into()),
        Found::Unknown => return Err(Cause::Unknown(quoted(text.trim_start()))),
    };
    Ok((reading.map(|reading| Entry::Exchanged(Box::new(reading))), games))
}

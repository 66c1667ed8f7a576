//! The file formats, as codecs: [`decode`] turns bytes into a game, and [`Document`] turns a game
//! into text. Nothing here touches the file system.
//!
//! JSON is Noughts's own format. `.psq`, SGF and letter lists come from other programs, and go
//! through a [`Transcript`].

pub(super) mod json;
mod letters;
mod psq;
mod sgf;
mod transcript;

use std::fmt;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use json::JsonError;
pub use transcript::Notice;
pub(super) use transcript::ParsedGame;
use transcript::{ParseError, SYMBOLS, Selection, Transcript, Unsupported};

use super::SavedGame;
use crate::adapters::text::{NotText, decode_text, quoted};
use crate::domain::{BoardSize, Ending, GomokuRule, Player, Rules};

/// Decodes the game at `index`, counted from 0, from a file in any format.
///
/// `extension` is the format that the file's name suggests. `default_board` is the board of a file
/// that records none.
pub(super) fn decode(
    bytes: &[u8],
    extension: Option<GameFormat>,
    default_board: BoardSize,
    index: usize,
) -> Result<Selection<DecodedGame>, DecodeError> {
    // Lossy, because other programs write names in their system's code page. A name that does not
    // decode must not make the game unreadable.
    let text = UTF_8.decode(bytes).0;
    // The contents decide, since a file's name may be wrong. The extension only chooses which
    // parser explains what is wrong with a damaged file.
    let format = match GameFormat::from_signature(&text) {
        Some(format) => format,
        None if text.trim().is_empty() => GameFormat::Json,
        None if sgf::detect(text.as_bytes()) => GameFormat::Sgf,
        None if letters::detect(&text) => {
            return Ok(letters::read(&text, default_board, index)?.map(DecodedGame::foreign));
        }
        None => match extension {
            Some(format) => format,
            None if text.contains('\0') => return Err(NotText.into()),
            None => return Err(DecodeError::UnknownFormat(quoted(text.trim_start()))),
        },
    };
    Ok(match format {
        GameFormat::Json => {
            let saved = json::read(&decode_text(bytes)?)?;
            Selection::from_single(DecodedGame::Saved(Box::new(saved)), index)
        }
        GameFormat::Psq => Selection::from_single(DecodedGame::foreign(psq::read(&text)?), index),
        GameFormat::Sgf => {
            // SGF names its own encoding, so it gets the raw bytes, unless a byte-order mark has
            // already decided.
            let bytes = if Encoding::for_bom(bytes).is_some() { text.as_bytes() } else { bytes };
            sgf::read(bytes, default_board, index)?.map(DecodedGame::foreign)
        }
    })
}

pub(super) enum DecodedGame {
    /// From Noughts's own format, which records every rule. Its moves have been checked.
    Saved(Box<SavedGame>),
    /// From another program's format. Its moves can be checked only once the rules are chosen.
    Foreign(Box<ParsedGame>),
}

impl DecodedGame {
    fn foreign(parsed: ParsedGame) -> Self {
        Self::Foreign(Box::new(parsed))
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error("not a saved game, a .psq file, SGF or a list such as h8i9j10: it starts with {0}")]
    UnknownFormat(String),
}

/// A file format that Noughts writes. [`GameReader`](super::GameReader) reads these and more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameFormat {
    /// Noughts's own saved game, which holds any game whole.
    Json,
    /// The `.psq` format of Piskvork and Gomocup.
    Psq,
    /// The Smart Game Format.
    Sgf,
}

impl GameFormat {
    pub(super) const ALL: [Self; 3] = [Self::Json, Self::Psq, Self::Sgf];

    /// The format that the extension names, or else JSON.
    pub(super) fn for_writing(path: &Path) -> Self {
        Self::from_extension(path).unwrap_or(Self::Json)
    }

    pub(super) fn from_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "psq" => Some(Self::Psq),
            "sgf" => Some(Self::Sgf),
            _ => None,
        }
    }

    /// The format that the first characters of `text` identify.
    fn from_signature(text: &str) -> Option<Self> {
        match text.trim_start() {
            text if text.starts_with('{') => Some(Self::Json),
            text if psq::detect(text) => Some(Self::Psq),
            text if text.starts_with('(') && sgf::detect(text.as_bytes()) => Some(Self::Sgf),
            _ => None,
        }
    }
}

impl fmt::Display for GameFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Json => "a saved game",
            Self::Psq => "a .psq file",
            Self::Sgf => "an SGF file",
        })
    }
}

/// The contents of a file that Noughts writes: as much of a game as one format records.
pub(super) enum Document {
    Json(Box<SavedGame>),
    Psq(Transcript),
    Sgf(Transcript),
}

impl Document {
    /// Fails if the format cannot hold the game's board, players or moves.
    pub(super) fn new(saved: &SavedGame, format: GameFormat) -> Result<Self, EncodeError> {
        let document = match format {
            GameFormat::Json => Ok(Self::json(saved)),
            GameFormat::Psq => psq::transcribe(saved).map(Self::Psq),
            GameFormat::Sgf => sgf::transcribe(saved).map(Self::Sgf),
        };
        document.map_err(|unsupported| EncodeError { format, unsupported })
    }

    pub(super) fn json(saved: &SavedGame) -> Self {
        Self::Json(Box::new(saved.clone()))
    }

    /// The document in `text`, if any release of Noughts wrote it. Another program's `.psq` or SGF
    /// file may hold more than Noughts reads, such as times. So such a file counts only if writing
    /// its game again gives the same text.
    pub(super) fn recognise(text: &str) -> Option<Self> {
        match GameFormat::from_signature(text)? {
            GameFormat::Json => Some(Self::Json(Box::new(json::read(text).ok()?))),
            GameFormat::Psq => psq::read_own(text).map(Self::Psq),
            GameFormat::Sgf => sgf::read_own(text).map(Self::Sgf),
        }
    }

    /// The text of the file.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Json(saved) => json::write(saved),
            Self::Psq(transcript) => psq::write(transcript),
            Self::Sgf(transcript) => sgf::write(transcript),
        }
    }

    pub(super) fn as_json(&self) -> Option<&SavedGame> {
        match self {
            Self::Json(saved) => Some(saved),
            Self::Psq(_) | Self::Sgf(_) => None,
        }
    }

    /// Whether `later` is this game or continues it, in the same format.
    pub(super) fn is_prefix_of(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Json(old), Self::Json(new)) => old.is_prefix_of(new),
            (Self::Psq(old), Self::Psq(new)) | (Self::Sgf(old), Self::Sgf(new)) => {
                old.is_prefix_of(new)
            }
            _ => false,
        }
    }

    /// What this document leaves out of `saved`, the game that it was made from.
    pub(super) fn omissions(&self, saved: &SavedGame) -> Vec<Omission> {
        let (format, transcript) = match self {
            Self::Json(_) => return Vec::new(),
            Self::Psq(transcript) => (GameFormat::Psq, transcript),
            Self::Sgf(transcript) => (GameFormat::Sgf, transcript),
        };
        let mut details = Vec::new();
        // A file without a rule is read as freestyle, so freestyle needs no recording.
        let rules = saved.game.rules();
        if transcript.rule.is_none() && GomokuRule::of(rules) != Some(GomokuRule::Freestyle) {
            details.push(OmittedDetail::Rules(rules));
        }
        match (format, saved.game.ending()) {
            (GameFormat::Psq, Some(_)) => details.push(OmittedDetail::Ending),
            (_, Some(Ending::Forfeit { .. })) => details.push(OmittedDetail::ForfeitReason),
            _ => {}
        }
        if !saved.players.iter().map(Player::symbol).eq(SYMBOLS) {
            details.push(OmittedDetail::Symbols);
        }
        if format == GameFormat::Psq && !psq::fits_piskvork(rules.size()) {
            details.push(OmittedDetail::PiskvorkBoard);
        }
        details.into_iter().map(|detail| Omission { format, detail }).collect()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{format} cannot hold {unsupported}; a .json file can")]
pub(super) struct EncodeError {
    format: GameFormat,
    unsupported: Unsupported,
}

/// Something about a game that was written in a format that does not record it.
#[derive(Debug)]
pub struct Omission {
    format: GameFormat,
    detail: OmittedDetail,
}

#[derive(Debug)]
enum OmittedDetail {
    Rules(Rules),
    Ending,
    ForfeitReason,
    Symbols,
    /// The file records the board, but Piskvork would change it.
    PiskvorkBoard,
}

impl Omission {
    /// The game's rules, if they are what was left out. Whoever opens the file must choose them.
    pub fn rules(&self) -> Option<Rules> {
        match self.detail {
            OmittedDetail::Rules(rules) => Some(rules),
            _ => None,
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.detail {
            OmittedDetail::Rules(_) => "the rule",
            OmittedDetail::Ending => "the result of a game that was cut short",
            OmittedDetail::ForfeitReason => "the reason for the forfeit",
            OmittedDetail::Symbols => {
                &format!("the symbols, so the first player will be {}", SYMBOLS[0])
            }
            OmittedDetail::PiskvorkBoard => {
                let (cols, rows) = (psq::PISKVORK_COLS, psq::PISKVORK_ROWS);
                return write!(
                    f,
                    "Piskvork will open it on another board, since it takes {} to {} columns and \
                     {} to {} rows",
                    cols.start(),
                    cols.end(),
                    rows.start(),
                    rows.end()
                );
            }
        };
        write!(f, "{} does not record {what}", self.format)
    }
}

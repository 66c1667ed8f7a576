//! Which format a file is in, and which it is to be written in.

use std::path::Path;

use super::exchange::{letters, psq, sgf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Psq,
    Sgf,
}

/// What a file turns out to be.
pub(super) enum Found {
    Game(Format),
    /// These are read, and never written.
    LetterList,
    Unknown,
}

impl Format {
    pub(super) const ALL: [Self; 3] = [Self::Json, Self::Psq, Self::Sgf];

    /// The format to write under this name.
    pub(super) fn for_name(path: &Path) -> Self {
        Self::of_extension(path).unwrap_or(Self::Json)
    }

    /// The format with which this text plainly starts.
    pub(super) fn of_signature(text: &str) -> Option<Self> {
        match text.trim_start() {
            text if text.starts_with('{') => Some(Self::Json),
            text if psq::is_one(text) => Some(Self::Psq),
            text if text.starts_with('(') && sgf::is_one(text.as_bytes()) => Some(Self::Sgf),
            _ => None,
        }
    }

    fn of_extension(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "psq" => Some(Self::Psq),
            "sgf" => Some(Self::Sgf),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Json => "a saved game",
            Self::Psq => "a .psq file",
            Self::Sgf => "an SGF file",
        }
    }
}

impl Found {
    /// The contents decide, since names mislead. The extension only says whose error a damaged
    /// file is to get.
    pub(super) fn in_file(path: &Path, text: &str) -> Self {
        match Format::of_signature(text) {
            Some(format) => Self::Game(format),
            None if text.trim().is_empty() => Self::Game(Format::Json),
            None if sgf::is_one(text.as_bytes()) => Self::Game(Format::Sgf),
            None if letters::is_one(text) => Self::LetterList,
            None => Format::of_extension(path).map_or(Self::Unknown, Self::Game),
        }
    }
}

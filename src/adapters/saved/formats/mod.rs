//! The file formats.

pub(super) mod json;
mod letters;
mod psq;
mod sgf;
mod transcript;

use std::num::NonZeroUsize;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
pub(super) use transcript::{Five, ParseError, Unsupported};
use transcript::{ParsedGame, SYMBOLS, Transcript};

use super::SavedGame;
use super::error::{Cause, SavedGameError};
use crate::adapters::io::files::{ReadError, decode, read_bytes};
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Ending, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Psq,
    Sgf,
}

/// What a file turns out to be.
pub(super) enum Detected {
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
            text if psq::detect(text) => Some(Self::Psq),
            text if text.starts_with('(') && sgf::detect(text.as_bytes()) => Some(Self::Sgf),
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

impl Detected {
    /// The contents decide, since names mislead. The extension only says whose error a damaged
    /// file is to get.
    pub(super) fn in_file(path: &Path, text: &str) -> Self {
        match Format::of_signature(text) {
            Some(format) => Self::Game(format),
            None if text.trim().is_empty() => Self::Game(Format::Json),
            None if sgf::detect(text.as_bytes()) => Self::Game(Format::Sgf),
            None if letters::detect(text) => Self::LetterList,
            None => Format::of_extension(path).map_or(Self::Unknown, Self::Game),
        }
    }
}

/// One of a file's games.
pub(crate) enum DecodedGame {
    /// Noughts's own, which records every rule.
    Saved(Box<SavedGame>),
    Foreign(Box<ParsedGame>),
}

/// The game of this number, if the file has so many, and how many it has. The board of a file
/// that names none is `assumed`.
pub(crate) fn read_entry(
    path: &Path,
    assumed: BoardSize,
    number: NonZeroUsize,
) -> Result<(Option<DecodedGame>, usize), SavedGameError> {
    let bytes = read_bytes(path).map_err(|error| Cause::from(error).at(path))?;
    parse(path, &bytes, assumed, number.get() - 1).map_err(|cause| cause.at(path))
}

fn parse(
    path: &Path,
    bytes: &[u8],
    assumed: BoardSize,
    place: usize,
) -> Result<(Option<DecodedGame>, usize), Cause> {
    // Other programs write names in their system's code page, and that must not cost the game.
    let text = UTF_8.decode(bytes).0;
    let (parsed, games) = match Detected::in_file(path, &text) {
        Detected::Game(Format::Json) => {
            let saved = DecodedGame::Saved(Box::new(json::read(&decode(bytes)?)?));
            return Ok(((place == 0).then_some(saved), 1));
        }
        Detected::Game(Format::Psq) => (Some(psq::read(&text)?).filter(|_| place == 0), 1),
        Detected::Game(Format::Sgf) if Encoding::for_bom(bytes).is_some() => {
            sgf::read(text.as_bytes(), assumed, place)?
        }
        Detected::Game(Format::Sgf) => sgf::read(bytes, assumed, place)?,
        Detected::LetterList => letters::read(&text, assumed, place)?,
        Detected::Unknown if text.contains('\0') => return Err(ReadError::NotText.into()),
        Detected::Unknown => return Err(Cause::Unknown(quoted(text.trim_start()))),
    };
    Ok((parsed.map(|parsed| DecodedGame::Foreign(Box::new(parsed))), games))
}

pub(super) enum Document {
    Json(Box<SavedGame>),
    Psq(Transcript),
    Sgf(Transcript),
}

impl Document {
    pub(super) fn json(saved: &SavedGame) -> Self {
        Self::Json(Box::new(saved.clone()))
    }

    /// Fails if the format cannot hold the game's board, players or moves.
    pub(super) fn new(saved: &SavedGame, format: Format) -> Result<Self, Cause> {
        match format {
            Format::Json => Ok(Self::json(saved)),
            Format::Psq => psq::transcribe(saved).map(Self::Psq),
            Format::Sgf => sgf::transcribe(saved).map(Self::Sgf),
        }
        .map_err(|unsupported| Cause::Unsupported(format.name(), unsupported))
    }

    /// The game in this text, if Noughts wrote it. Another program's file may hold comments,
    /// variations or times, so it counts only if writing its game gives the very same text.
    pub(super) fn recognise(text: &str) -> Option<Self> {
        let document = match Format::of_signature(text)? {
            Format::Json => return json::read(text).ok().map(|saved| Self::Json(Box::new(saved))),
            Format::Psq => Self::Psq(psq::read(text).ok()?.transcript),
            Format::Sgf => {
                Self::Sgf(sgf::read(text.as_bytes(), BoardSize::default(), 0).ok()?.0?.transcript)
            }
        };
        (document.text() == text).then_some(document)
    }

    /// The game, if this is in Noughts's own format.
    pub(super) fn saved(&self) -> Option<&SavedGame> {
        match self {
            Self::Json(saved) => Some(saved),
            Self::Psq(_) | Self::Sgf(_) => None,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Json(saved) => json::write(saved),
            Self::Psq(transcript) => psq::write(transcript),
            Self::Sgf(transcript) => sgf::write(transcript),
        }
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    pub(super) fn is_prefix_of(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Json(old), Self::Json(new)) => old.is_prefix_of(new),
            (Self::Psq(old), Self::Psq(new)) | (Self::Sgf(old), Self::Sgf(new)) => {
                old.is_prefix_of(new)
            }
            _ => false,
        }
    }

    /// A notice for each thing about the game that this does not record.
    pub(super) fn omissions(&self, saved: &SavedGame) -> Vec<String> {
        let (format, transcript) = match self {
            Self::Json(_) => return Vec::new(),
            Self::Psq(transcript) => (Format::Psq, transcript),
            Self::Sgf(transcript) => (Format::Sgf, transcript),
        };
        let flags = rule_flags(saved.game.rules());
        let rule = (transcript.rule.is_none() && !flags.is_empty())
            .then(|| format!("the rule, so open it with {flags}"));
        let result = match (format, saved.game.ending()) {
            (Format::Psq, Some(_)) => Some("the result of a game that was cut short".into()),
            (_, Some(Ending::Forfeit { .. })) => Some("the reason for the forfeit".into()),
            _ => None,
        };
        let symbols = (!saved.players.iter().map(Player::symbol).eq(SYMBOLS))
            .then(|| format!("the symbols, so the first player will be {}", SYMBOLS[0]));
        let omitted = [rule, result, symbols].into_iter().flatten();
        omitted.map(|what| format!("{} does not record {what}", format.name())).collect()
    }
}

/// How the rules differ from five or more in a row, which is what a reader of such files expects.
fn rule_flags(rules: Rules) -> String {
    let flags = [
        (rules.win_length() != 5).then(|| format!("--win {}", rules.win_length())),
        rules.is_exact().then(|| "--exact".into()),
        rules.has_gravity().then(|| "--gravity".into()),
        rules.is_renju().then(|| "--renju".into()),
    ];
    flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

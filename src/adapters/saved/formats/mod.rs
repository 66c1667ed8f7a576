//! The file formats, as codecs: [`decode()`] turns bytes into a game, and [`Document`] turns a game
//! into text. Nothing here touches the file system.
//!
//! JSON is Noughts's own format. The others come from other programs, and go through a
//! [`Transcript`].

mod decode;
pub(super) mod json;
mod letters;
mod lines;
mod parsed;
mod playok;
mod psq;
mod renlib;
mod sgf;
mod transcript;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub(super) use decode::{DecodeError, DecodedGame, decode};
pub use parsed::Notice;
pub(super) use parsed::ParsedGame;
use transcript::{SYMBOLS, Transcript, Unsupported};

use super::SavedGame;
use crate::domain::{BoardSize, Ending, GomokuRule, MoveTree, Player, Preset, Rules};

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
    /// A list of moves such as `h8i9j10`.
    Letters,
}

impl GameFormat {
    /// The formats that an extension chooses.
    pub(super) const BY_EXTENSION: [Self; 3] = [Self::Json, Self::Psq, Self::Sgf];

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
            Self::Letters => "a letter list",
        })
    }
}

/// The contents of a file that Noughts writes: as much of a game as one format records.
pub(super) enum Document {
    Json(Box<SavedGame>),
    Psq(Transcript),
    Sgf(Transcript, Option<Arc<MoveTree>>),
    Letters(String),
}

impl Document {
    /// Fails if the format cannot hold the game's board, players or moves.
    pub(super) fn new(saved: &SavedGame, format: GameFormat) -> Result<Self, EncodeError> {
        let document = match format {
            GameFormat::Json => Ok(Self::json(saved)),
            GameFormat::Psq => Transcript::of_moves(saved).map(Self::Psq),
            GameFormat::Sgf => {
                sgf::transcribe(saved).map(|transcript| Self::Sgf(transcript, saved.tree.clone()))
            }
            GameFormat::Letters => letters::write(saved).map(Self::Letters),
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
        match GameFormat::from_signature(text).unwrap_or(GameFormat::Letters) {
            GameFormat::Json => Some(Self::Json(Box::new(json::read(text).ok()?))),
            GameFormat::Psq => psq::read_own(text).map(Self::Psq),
            GameFormat::Sgf => sgf::read_own(text).map(|own| Self::Sgf(own.transcript, own.tree)),
            GameFormat::Letters => letters::is_own(text).then(|| Self::Letters(text.into())),
        }
    }

    /// The text of the file.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Json(saved) => json::write(saved),
            Self::Psq(transcript) => psq::write(transcript),
            Self::Sgf(transcript, tree) => sgf::write(transcript, tree.as_deref()),
            Self::Letters(text) => text.clone(),
        }
    }

    pub(super) fn as_json(&self) -> Option<&SavedGame> {
        match self {
            Self::Json(saved) => Some(saved),
            _ => None,
        }
    }

    pub(super) fn format(&self) -> GameFormat {
        match self {
            Self::Json(_) => GameFormat::Json,
            Self::Psq(_) => GameFormat::Psq,
            Self::Sgf(..) => GameFormat::Sgf,
            Self::Letters(_) => GameFormat::Letters,
        }
    }

    /// Whether `later` is this game or continues it, in the same format.
    pub(super) fn is_prefix_of(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Json(old), Self::Json(new)) => old.is_prefix_of(new),
            (Self::Psq(old), Self::Psq(new)) | (Self::Sgf(old, None), Self::Sgf(new, _)) => {
                old.is_prefix_of(new)
            }
            _ => self.text() == later.text(),
        }
    }

    /// What this document leaves out of `saved`, the game that it was made from.
    pub(super) fn omissions(&self, saved: &SavedGame) -> Vec<Omission> {
        use GameFormat::{Json, Letters, Psq, Sgf};

        let (format, rules, ending) = (self.format(), saved.game.rules(), saved.game.ending());
        // A file that records no board or no rule is read as freestyle on 15x15.
        let has_default_board = rules.size() == Preset::Gomoku.rules().size();
        let loses_rule = match GomokuRule::of(rules) {
            Some(GomokuRule::Freestyle) => false,
            Some(_) => matches!(format, Psq | Letters),
            None => format != Json,
        };
        let is_forfeit = matches!(ending, Some(Ending::Forfeit { .. }));
        let has_names = saved.players.iter().any(|player| player.name().is_some());
        let has_usual_symbols = saved.players.iter().map(Player::symbol).eq(SYMBOLS);
        let details = [
            (format == Letters && !has_default_board, OmittedDetail::Board(rules.size())),
            (loses_rule, OmittedDetail::Rules(rules)),
            (format != Sgf && saved.tree.is_some(), OmittedDetail::Variations),
            (matches!(format, Psq | Letters) && ending.is_some(), OmittedDetail::Ending),
            (format == Sgf && is_forfeit, OmittedDetail::ForfeitReason),
            (format != Json && saved.club.clock.is_some(), OmittedDetail::Clock),
            (format != Json && saved.club.opening.is_some(), OmittedDetail::Opening),
            (format == Letters && has_names, OmittedDetail::Names),
            (format != Json && !has_usual_symbols, OmittedDetail::Symbols),
            (format == Psq && !psq::fits_piskvork(rules.size()), OmittedDetail::PiskvorkBoard),
        ];
        let omitted = details.into_iter().filter(|(is_omitted, _)| *is_omitted);
        omitted.map(|(_, detail)| Omission { format, detail }).collect()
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
    Board(BoardSize),
    Rules(Rules),
    Variations,
    Names,
    Ending,
    ForfeitReason,
    Clock,
    Opening,
    Symbols,
    /// The file records the board, but Piskvork would change it.
    PiskvorkBoard,
}

impl Omission {
    /// The game's board, if that is what was left out. Whoever opens the file must choose it.
    pub fn board(&self) -> Option<BoardSize> {
        match self.detail {
            OmittedDetail::Board(size) => Some(size),
            _ => None,
        }
    }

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
            OmittedDetail::Board(_) => "the board",
            OmittedDetail::Rules(_) => "the rule",
            OmittedDetail::Variations => "variations and comments, which SGF would keep",
            OmittedDetail::Names => "the players' names",
            OmittedDetail::Ending => "the result of a game that was cut short",
            OmittedDetail::ForfeitReason => "the reason for the forfeit",
            OmittedDetail::Clock => "the clock",
            OmittedDetail::Opening => "the opening rule and its choices",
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

//! The file formats, as codecs: [`decode`] turns bytes into a game, and [`Document`] turns a game
//! into text. Nothing here touches the file system.
//!
//! JSON is Noughts's own format. The others come from other programs, and go through a
//! [`Transcript`].

pub(super) mod json;
mod letters;
mod lines;
mod playok;
mod psq;
mod renlib;
mod sgf;
mod transcript;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use json::JsonError;
pub use transcript::Notice;
pub(super) use transcript::ParsedGame;
use transcript::{ParseError, SYMBOLS, Selection, Transcript, Unsupported};

use super::SavedGame;
use crate::adapters::text::{NotText, decode_text, quoted};
use crate::app::rules::{InvalidChoice, RuleChoice};
use crate::domain::{BoardSize, Ending, GomokuRule, MoveTree, Player, Preset, Rules};

/// Decodes the game at `index`, counted from 0, from a file in any format. Of `name`, only the
/// extension is used. `choice` gives the board of a file that records none.
pub(super) fn decode(
    bytes: &[u8],
    name: &Path,
    choice: &RuleChoice,
    index: usize,
) -> Result<Selection<DecodedGame>, DecodeError> {
    if renlib::detect(bytes) {
        let parsed = renlib::read_lib(bytes)?;
        return Ok(Selection::from_single(DecodedGame::Foreign(Box::new(parsed)), index));
    }
    // Lossy, because other programs write names in their system's code page. A name that does not
    // decode must not make the game unreadable.
    let text = UTF_8.decode(bytes).0;
    let board = choice.default_board();
    let selection = match detect(bytes, &text, name)? {
        Parser::Json => {
            let saved = read_json(bytes)?;
            return Ok(Selection::from_single(DecodedGame::Saved(Box::new(saved)), index));
        }
        Parser::Psq => Selection::from_single(psq::read(&text)?, index),
        Parser::Sgf => {
            // SGF names its own encoding, so it gets the raw bytes, unless a byte-order mark has
            // already decided.
            let bytes = if Encoding::for_bom(bytes).is_some() { text.as_bytes() } else { bytes };
            sgf::read(bytes, board, index)?
        }
        Parser::Letters => letters::read(&text, board, index)?,
        Parser::Pos => Selection::from_single(renlib::read_pos(bytes)?, index),
        Parser::PlayOk => playok::read(&text, board, index)?,
        Parser::Links => lines::read_link(&text, board, index)?,
        Parser::Columns => lines::read_columns(&text, column_rules(choice)?, index)?,
    };
    Ok(selection.map(|parsed| DecodedGame::Foreign(Box::new(parsed))))
}

enum Parser {
    Json,
    Psq,
    Sgf,
    Letters,
    Pos,
    PlayOk,
    Links,
    Columns,
}

/// The contents decide, since a file's name may be wrong. The extension only identifies a `.pos`
/// file, which has no signature, and chooses the parser that explains a damaged file.
fn detect(bytes: &[u8], text: &str, name: &Path) -> Result<Parser, DecodeError> {
    let parser_of = |format| match format {
        GameFormat::Json => Parser::Json,
        GameFormat::Psq => Parser::Psq,
        GameFormat::Sgf => Parser::Sgf,
        GameFormat::Letters => Parser::Letters,
    };
    let start = text.trim_start();
    // Text may have an escape from a terminal, or the end-of-file mark of DOS.
    let is_binary = text.contains(|c| c < ' ' && !"\t\n\x0b\x0c\r\x1a\x1b".contains(c));
    let is_undecodable = text.contains(char::REPLACEMENT_CHARACTER);
    let is_named_pos = name.extension().is_some_and(|it| it.eq_ignore_ascii_case("pos"));
    // A list of openings may be named `.pos` too, and have the right length by chance.
    let is_plain_text = !is_undecodable && text.starts_with(char::is_alphabetic);

    Ok(match GameFormat::from_signature(text) {
        _ if is_named_pos && renlib::has_pos_length(bytes) && !is_plain_text => Parser::Pos,
        Some(format) if format != GameFormat::Json || !(is_binary && is_undecodable) => {
            parser_of(format)
        }
        _ if is_binary && is_named_pos => Parser::Pos,
        _ if is_binary => return Err(DecodeError::Unsupported("a binary file of an unknown kind")),
        _ if start.is_empty() => Parser::Json,
        _ if playok::detect(text) => Parser::PlayOk,
        _ if sgf::detect(text.as_bytes()) => Parser::Sgf,
        _ if lines::detect_links(text) => Parser::Links,
        _ if letters::detect(text) => Parser::Letters,
        _ if start.starts_with('<') => {
            return Err(DecodeError::Unsupported("XML or HTML, such as RenjuNet's .rif database"));
        }
        _ if lines::detect_columns(text) => Parser::Columns,
        _ => match GameFormat::from_extension(name) {
            Some(format) => parser_of(format),
            None if is_undecodable && is_named_pos => Parser::Pos,
            None if is_undecodable => {
                return Err(DecodeError::Unsupported("a file of an unknown kind"));
            }
            None => return Err(DecodeError::UnknownFormat(quoted(start))),
        },
    })
}

fn read_json(bytes: &[u8]) -> Result<SavedGame, DecodeError> {
    let text = decode_text(bytes)?;
    let has_keys = |keys: [&str; 2]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
    json::read(&text).map_err(|error| {
        if has_keys(["steps", "configuration"]) || has_keys(["action", "observation"]) {
            DecodeError::Unsupported("an episode from Kaggle")
        } else {
            error.into()
        }
    })
}

/// The rules for a file of columns: Connect Four's, as far as `choice` does not change them. Digits
/// could mean anything, so `choice` must ask for gravity.
fn column_rules(choice: &RuleChoice) -> Result<Rules, DecodeError> {
    if !choice.gravity && !choice.preset.is_some_and(|preset| preset.rules().has_gravity()) {
        return Err(DecodeError::NeedsGravity);
    }
    let preset = choice.preset.or(Some(Preset::FourInARow));
    RuleChoice { preset, ..*choice }.rules().map_err(DecodeError::InvalidChoice)
}

pub(super) enum DecodedGame {
    /// From Noughts's own format, which records every rule. Its moves have been checked.
    Saved(Box<SavedGame>),
    /// From another program's format. Its moves can be checked only once the rules are chosen.
    Foreign(Box<ParsedGame>),
}

const READABLE: &str = "Noughts reads its own saved games, .psq, SGF, RenLib's .lib and .pos, \
    PlayOK's games, lists such as h8i9j10 or 4453, and links to gomocalc or gamesolver";

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error(transparent)]
    Json(#[from] JsonError),
    #[error(transparent)]
    Parse(#[from] ParseError),
    #[error("it is {0}, which is not read here; {READABLE}")]
    Unsupported(&'static str),
    #[error("it starts with {0}, which is no known format; {READABLE}")]
    UnknownFormat(String),
    #[error("it looks like a list of columns, which takes a game with gravity")]
    NeedsGravity,
    #[error("{}", .0.cause)]
    InvalidChoice(InvalidChoice),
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

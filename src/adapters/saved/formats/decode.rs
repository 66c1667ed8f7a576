//! Recognises a file's format, and runs that format's parser.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::json::{self, JsonError};
use super::parsed::{ParseError, ParsedGame, Selection};
use super::{GameFormat, letters, lines, playok, psq, renlib, sgf};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::{NotText, decode_text, quoted};
use crate::app::rules::{InvalidChoice, RuleChoice};
use crate::domain::{Preset, Rules};

/// Decodes the game at `index`, counted from 0, from a file in any format. Of `name`, only the
/// extension is used. `choice` gives the board of a file that records none.
pub(crate) fn decode(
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

pub(crate) enum DecodedGame {
    /// From Noughts's own format, which records every rule. Its moves have been checked.
    Saved(Box<SavedGame>),
    /// From another program's format. Its moves can be checked only once the rules are chosen.
    Foreign(Box<ParsedGame>),
}

const READABLE: &str = "Noughts reads its own saved games, .psq, SGF, RenLib's .lib and .pos, \
    PlayOK's games, lists such as h8i9j10 or 4453, and links to gomocalc or gamesolver";

#[derive(Debug, thiserror::Error)]
pub(crate) enum DecodeError {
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

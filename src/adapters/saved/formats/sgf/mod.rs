//! The Smart Game Format: `(;SZ[15]PB[Ann];B[hh];W[hi])`.
//!
//! Files in use break the standard in ways that strict parsers refuse, so the reading is done here:
//! on bytes, since the text may be in any encoding, and without recursion.

mod lexer;
mod values;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
pub(crate) use lexer::detect;
use lexer::{Lexer, Token};
use values::LETTERS;

use super::transcript::{ParseError, ParsedGame, Transcript, Unsupported};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Cell, PlayerId};

/// The game at this place, counted from 0, if there is one, and how many there are. Its board is
/// `assumed` if it names none.
pub(crate) fn read(
    bytes: &[u8],
    assumed: BoardSize,
    place: usize,
) -> Result<(Option<ParsedGame>, usize), ParseError> {
    let mut lexer = Lexer::new(bytes);
    let (mut parsed, mut games) = (None, 0);
    while lexer.seek_game()? {
        games += 1;
        if games - 1 == place {
            parsed = Some(main_line(&mut lexer, assumed)?);
        } else if let Err(parse_error) = skip_game(&mut lexer) {
            // A match that was stopped leaves its last game cut off, and the others whole.
            return if parsed.is_some() { Ok((parsed, games)) } else { Err(parse_error) };
        }
    }
    if games == 0 {
        return Err(ParseError::new(1, "no game starts here as SGF does, with (;"));
    }
    Ok((parsed, games))
}

fn skip_game(lexer: &mut Lexer) -> Result<(), ParseError> {
    let mut depth = 0_usize;
    loop {
        match lexer.next()? {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(()),
            Token::Close => depth -= 1,
            _ => {}
        }
    }
}

/// The main line takes each first variation, so it is all that comes before a node's `)`.
fn main_line(lexer: &mut Lexer, assumed: BoardSize) -> Result<ParsedGame, ParseError> {
    let mut properties = PropertyReader::new(assumed, lexer.is_utf8());
    let (mut depth, mut name) = (0_usize, None);
    // The depth of the main line's latest node, or of the branch that side lines now leave from.
    let (mut trunk, mut on_main_line) = (0, true);
    loop {
        let token = lexer.next()?;
        let parse_error = |cause| ParseError::new(lexer.line(), cause);
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(properties.finish()),
            Token::Close => {
                on_main_line &= depth > trunk;
                depth -= 1;
                trunk = trunk.min(depth);
            }
            Token::Node if on_main_line => {
                trunk = depth;
                properties.start_node();
            }
            Token::Node => {}
            Token::Name(written) => name = Some(canonical(written)),
            Token::Value(value) => match name.as_deref() {
                Some(name) if on_main_line => {
                    trunk = depth;
                    properties.take(name, value, lexer.line()).map_err(parse_error)?;
                }
                Some("B" | "W") if depth == trunk => {
                    return Err(parse_error("a move follows a variation: a ( is missing".into()));
                }
                None if on_main_line => return Err(parse_error("a [value] has no name".into())),
                _ => {}
            },
        }
        if matches!(token, Token::Open | Token::Close | Token::Node) {
            name = None;
        }
    }
}

/// Old files spell `AB` as `AddBlack`, and people type `ab`.
fn canonical(name: &[u8]) -> String {
    let has_capital = name.iter().any(u8::is_ascii_uppercase);
    let counts =
        |byte: &&u8| byte.is_ascii_alphanumeric() && !(has_capital && byte.is_ascii_lowercase());
    name.iter().filter(counts).map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}

/// Enough to fill the largest board and clear it again. A short rectangle names many points.
const MAX_SETUP_POINTS: usize = 2 * LETTERS.len().pow(2);

pub(super) struct PropertyReader<'a> {
    parsed: ParsedGame,
    assumed: BoardSize,
    /// Decoded at the end, since `CA` may follow them.
    names: [&'a [u8]; 2],
    encoding: &'static Encoding,
    is_utf8: bool,
    moves_before_node: usize,
    setup_points: usize,
    unknown_rule: Option<String>,
}

impl<'a> PropertyReader<'a> {
    pub(super) fn new(assumed: BoardSize, is_utf8: bool) -> Self {
        Self {
            parsed: ParsedGame::default(),
            assumed,
            names: [b"", b""],
            // The standard's default is Latin-1.
            encoding: WINDOWS_1252,
            is_utf8,
            moves_before_node: 0,
            setup_points: 0,
            unknown_rule: None,
        }
    }

    pub(super) fn start_node(&mut self) {
        self.moves_before_node = self.parsed.transcript.moves.len();
    }

    /// Takes one value of a property, or says what is wrong with it.
    pub(super) fn take(&mut self, name: &str, raw: &'a [u8], line: usize) -> Result<(), String> {
        let value: String = String::from_utf8_lossy(raw).split_whitespace().collect();
        let is_not = |what| format!("{} is not {what}", quoted(&format!("{name}[{value}]")));
        let transcript = &mut self.parsed.transcript;
        match name {
            "B" => self.take_move(PlayerId::FIRST, &value, line)?,
            "W" => self.take_move(PlayerId::SECOND, &value, line)?,
            _ if value.is_empty() => {}
            "AB" | "AW" | "AE" => {
                let points = values::read_points(&value).ok_or_else(|| is_not("a point"))?;
                self.parsed.setup_line = line;
                let owner = values::read_colour(&name[1..]);
                points.cells().try_for_each(|cell| self.set_up(cell, owner))?;
            }
            "PL" if transcript.moves.is_empty() => {
                transcript.first_mover =
                    values::read_colour(&value).ok_or_else(|| is_not("PL[B] or PL[W]"))?;
            }
            "SZ" => {
                let size = values::read_size(&value).ok_or_else(|| is_not("a board's size"))?;
                set_once(&mut transcript.size, size, name)?;
            }
            "RU" => match values::read_rule(&value) {
                Some(rule) => set_once(&mut transcript.rule, rule, name)?,
                None => self.unknown_rule = Some(quoted(&value)),
            },
            "RE" => transcript.result = values::read_result(&value),
            "PB" => self.names[0] = raw,
            "PW" => self.names[1] = raw,
            "CA" => {
                let named = Encoding::for_label(raw).filter(|named| named.is_ascii_compatible());
                self.encoding = named.unwrap_or(self.encoding);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_move(&mut self, player: PlayerId, value: &str, line: usize) -> Result<(), String> {
        let transcript = &mut self.parsed.transcript;
        let (played, colour) = (transcript.moves.len(), values::write_colour(player));
        let spelling = format!("{colour}[{value}]");
        let fault = |what: &str| format!("move {}: {} {what}", played + 1, quoted(&spelling));

        let board = transcript.size.unwrap_or(self.assumed).area();
        let cell = values::read_point(value);
        if value.is_empty() || (value == "tt" && !cell.is_some_and(|cell| board.contains(cell))) {
            return Err(fault("is a pass, which cannot be played here"));
        }
        let cell = cell.ok_or_else(|| fault("is not a point such as [hh]"))?;
        if played == 0 {
            transcript.first_mover = player;
        }
        if player == transcript.player_at(played) {
            self.parsed.push(cell, line, &spelling)?;
        } else if transcript.moves[self.moves_before_node..].last() != Some(&cell) {
            return Err(fault("is that colour's second move running, which cannot be played here"));
        }
        Ok(())
    }

    /// Puts a mark on the cell or, for no owner, clears it.
    fn set_up(&mut self, cell: Cell, owner: Option<PlayerId>) -> Result<(), String> {
        let played = self.moves_before_node;
        if played > 0 {
            return Err(format!(
                "the board is set up after move {played}, which cannot be done here"
            ));
        }
        self.setup_points += 1;
        if self.setup_points > MAX_SETUP_POINTS {
            return Err("the set-up names more points than a board has".into());
        }
        let setup = &mut self.parsed.transcript.setup;
        match owner {
            None => setup.retain(|&(marked, _)| marked != cell),
            Some(owner) if setup.contains(&(cell, owner)) => {}
            Some(owner) => setup.push((cell, owner)),
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> ParsedGame {
        let encoding = if self.is_utf8 { UTF_8 } else { self.encoding };
        let [black, white] = self.names.map(|name| values::read_text(name, encoding));
        self.parsed.transcript = self.parsed.transcript.with_names([&black, &white]);
        let unknown = self
            .unknown_rule
            .map(|rule| format!("its rule, {rule}, is not known here, so the rule flags give it"));
        self.parsed.notices.extend(unknown);
        self.parsed
    }
}

/// A property may repeat, but not contradict itself.
fn set_once<T: Copy + PartialEq>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), String> {
    match slot.replace(value) {
        Some(earlier) if earlier != value => Err(format!("{name} has two different values")),
        _ => Ok(()),
    }
}

const MOVES_PER_LINE: usize = 12;

/// What the format can hold of a game.
pub(crate) fn transcribe(saved: &SavedGame) -> Result<Transcript, Unsupported> {
    let transcript = Transcript::of(saved)?;
    let (rows, cols) = transcript.size.and_then(BoardSize::sides).unwrap_or_default();
    if rows.max(cols) > LETTERS.len() {
        return Err(Unsupported::Side(LETTERS.len()));
    }
    Ok(transcript)
}

pub(crate) fn write(transcript: &Transcript) -> String {
    let mut text = root(transcript);
    for (turn, &cell) in transcript.moves.iter().enumerate() {
        let colour = values::write_colour(transcript.player_at(turn));
        let gap = if turn % MOVES_PER_LINE == 0 { "\n" } else { "" };
        text += &format!("{gap};{colour}[{}]", values::write_point(cell));
    }
    text + ")\n"
}

fn root(transcript: &Transcript) -> String {
    let [black, white] = transcript.names.each_ref().map(|n| n.as_deref().map(values::write_text));
    let marks = |owner| {
        let own = transcript.setup.iter().filter(|&&(_, player)| player == owner);
        let points: Vec<_> = own.map(|&(cell, _)| values::write_point(cell)).collect();
        (!points.is_empty()).then(|| points.join("]["))
    };
    let is_position = !transcript.setup.is_empty() || transcript.first_mover != PlayerId::FIRST;
    let properties = [
        ("SZ", transcript.size.map(values::write_size)),
        ("RU", transcript.rule.map(|rule| values::write_rule(rule).into())),
        ("PB", black),
        ("PW", white),
        ("RE", transcript.result.map(values::write_result)),
        ("AB", marks(PlayerId::FIRST)),
        ("AW", marks(PlayerId::SECOND)),
        ("PL", is_position.then(|| values::write_colour(transcript.first_mover).into())),
    ];
    let present =
        properties.into_iter().filter_map(|(name, value)| Some(format!("{name}[{}]", value?)));
    format!("(;FF[4]GM[4]CA[UTF-8]AP[Noughts]{}", present.collect::<String>())
}

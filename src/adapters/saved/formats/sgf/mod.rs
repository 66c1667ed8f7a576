//! Reads and writes the Smart Game Format (SGF): `(;SZ[15]PB[Ann];B[hh];W[hi])`.
//!
//! A game is a tree in `( )`. Each `;` starts a node, which holds properties such as `B[hh]`. An
//! inner `( )` is a variation, and the main line takes the first variation at every branch.
//!
//! Real files break the standard in ways that strict parsers refuse, so this is a parser of its
//! own. It works on bytes, since the text may be in any encoding. It does not recurse, so deep
//! nesting cannot overflow the stack.

mod lexer;
mod values;
mod variations;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use lexer::{Lexer, Token};
use values::LETTERS;
use variations::VariationReader;

use super::parsed::{Notice, ParseError, ParsedGame, Place, Selection};
use super::transcript::{Transcript, Unsupported};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::quoted;
use crate::domain::{Area, BoardSize, Cell, MoveTree, PlayerId};

/// Limits the work that a file can cause, since one short rectangle such as `aa:ZZ` names thousands
/// of points. It is enough to fill the largest board and clear it again.
const MAX_SETUP_POINTS: usize = 2 * LETTERS.len().pow(2);

/// How a file that Noughts wrote starts: version 4 of the format, and game 4, which is gomoku and
/// renju. The crate's version and a `]` follow.
const SIGNATURE: &str = "(;FF[4]GM[4]CA[UTF-8]AP[Noughts";

/// Whether a game starts anywhere in these bytes.
pub(super) fn detect(bytes: &[u8]) -> bool {
    lexer::find_game_start(bytes).is_some()
}

/// Reads the game at `index`, counted from 0. `default_board` is the board of a
/// game that has no `SZ`.
pub(super) fn read(
    bytes: &[u8],
    default_board: BoardSize,
    index: usize,
) -> Result<Selection<ParsedGame>, ParseError> {
    let mut lexer = Lexer::new(bytes);
    let (mut game, mut game_count) = (None, 0);
    while lexer.seek_game()? {
        let is_wanted = game_count == index;
        game_count += 1;
        if is_wanted {
            game = Some(read_game(&mut lexer, default_board)?);
        } else if let Err(error) = skip_game(&mut lexer) {
            // An interrupted match leaves its last game cut off. The games before it still open.
            if game.is_some() {
                break;
            }
            return Err(error);
        }
    }
    if game_count == 0 {
        return Err(ParseError::new(1, "no game starts here as SGF does, with (;"));
    }
    Ok(Selection { game, game_count })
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

/// Reads one game tree. The main line ends at the first `)` that closes one of its nodes. Only the
/// main line can make the game unreadable.
fn read_game(lexer: &mut Lexer, default_board: BoardSize) -> Result<ParsedGame, ParseError> {
    let mut properties = PropertyReader::new(default_board, lexer.is_utf8());
    let mut variations = VariationReader::new();
    // How many `(` are open.
    let mut depth = 0_usize;
    // The depth of the main line's latest node. Once the main line has ended, it is the depth of
    // the branch point whose other variations are being read.
    let mut main_depth = 0;
    let mut on_main_line = true;
    // The property that the next value belongs to.
    let mut name = None;
    loop {
        let token = lexer.next()?;
        let error = |cause| ParseError::new(lexer.line(), cause);
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(properties.finish(variations)),
            Token::Close => {
                // An empty variation, `()`, closes no node and so does not end the main line.
                if depth <= main_depth {
                    on_main_line = false;
                }
                depth -= 1;
                main_depth = main_depth.min(depth);
            }
            Token::Node if on_main_line => {
                main_depth = depth;
                properties.start_node();
            }
            Token::Node => {}
            Token::Name(written) => name = Some(canonical_name(written)),
            Token::Value(value) => match name.as_deref() {
                Some(name) if on_main_line => {
                    main_depth = depth;
                    properties.read(name, value, lexer.line()).map_err(error)?;
                }
                Some("B" | "W") if depth == main_depth => {
                    return Err(error("a move follows a variation: a ( is missing".into()));
                }
                None if on_main_line => return Err(error("a [value] has no name".into())),
                _ => {}
            },
        }
        match (token, &name) {
            (Token::Value(value), Some(name)) => {
                let (main, board) = (&properties.parsed.transcript, properties.board());
                variations.read(name, value, main, board, on_main_line).map_err(error)?;
            }
            (Token::Open | Token::Close | Token::Node, _) => {
                variations.punctuation(token);
                name = None;
            }
            _ => {}
        }
    }
}

/// A property's name in its standard form. `AddBlack`, from old files, and `ab`, as people type it,
/// both become `AB`.
fn canonical_name(name: &[u8]) -> String {
    let has_capital = name.iter().any(u8::is_ascii_uppercase);
    let is_kept =
        |byte: &&u8| byte.is_ascii_alphanumeric() && !(has_capital && byte.is_ascii_lowercase());
    name.iter().filter(is_kept).map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}

/// Builds a [`ParsedGame`] from the properties on a game's main line.
struct PropertyReader<'a> {
    parsed: ParsedGame,
    default_board: BoardSize,
    /// Black's name and White's. They are decoded last, since `CA` may come after them.
    raw_names: [&'a [u8]; 2],
    /// The encoding that `CA` names. It is ignored if the whole file is valid UTF-8.
    encoding: &'static Encoding,
    is_utf8: bool,
    /// How many moves came before the current node.
    moves_before_node: usize,
    /// How many points the set-up has named, counting repeats.
    setup_points: usize,
    unknown_rule: Option<String>,
}

impl<'a> PropertyReader<'a> {
    fn new(default_board: BoardSize, is_utf8: bool) -> Self {
        Self {
            parsed: ParsedGame::default(),
            default_board,
            raw_names: [b"", b""],
            // The standard's default is Latin-1, which Windows-1252 extends.
            encoding: WINDOWS_1252,
            is_utf8,
            moves_before_node: 0,
            setup_points: 0,
            unknown_rule: None,
        }
    }

    fn board(&self) -> Area {
        self.parsed.transcript.size.unwrap_or(self.default_board).area()
    }

    fn start_node(&mut self) {
        self.moves_before_node = self.parsed.transcript.moves.len();
    }

    /// Reads one value of the property `name`. `docs/formats.md` lists the properties.
    fn read(&mut self, name: &str, raw: &'a [u8], line: usize) -> Result<(), String> {
        for (player, point) in values::read_moves(name, raw) {
            self.read_move(player, &point, line)?;
        }
        let (value, has_passed) = (values::compact(raw), self.parsed.has_passed());
        let expected = |what| format!("{} is not {what}", quoted(&format!("{name}[{value}]")));
        let transcript = &mut self.parsed.transcript;
        match name {
            _ if value.is_empty() => {}
            // Add black, add white, add empty.
            "AB" | "AW" | "AE" if !has_passed => {
                let points = values::read_points(&value).ok_or_else(|| expected("a point"))?;
                self.parsed.setup_line = line;
                let owner = values::read_colour(&name[1..]);
                for cell in points.cells() {
                    self.set_up(cell, owner)?;
                }
            }
            "PL" if transcript.moves.is_empty() => {
                transcript.first_mover =
                    values::read_colour(&value).ok_or_else(|| expected("PL[B] or PL[W]"))?;
            }
            "SZ" => {
                let size = values::read_size(&value).ok_or_else(|| expected("a board's size"))?;
                set_once(&mut transcript.size, size, name)?;
            }
            "RU" => match values::read_rule(&value) {
                Some(rule) => set_once(&mut transcript.rule, rule, name)?,
                None => self.unknown_rule = Some(quoted(&value)),
            },
            "RE" => transcript.result = values::read_result(&value),
            "PB" => self.raw_names[0] = raw,
            "PW" => self.raw_names[1] = raw,
            "CA" => {
                if let Some(encoding) = Encoding::for_label(raw)
                    && encoding.is_ascii_compatible()
                {
                    self.encoding = encoding;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Without a `player`, the move is by whoever's turn it is.
    fn read_move(
        &mut self,
        player: Option<PlayerId>,
        value: &str,
        line: usize,
    ) -> Result<(), String> {
        let (board, has_passed) = (self.board(), self.parsed.has_passed());
        let transcript = &mut self.parsed.transcript;
        let ply = transcript.moves.len();
        let player = player.unwrap_or(transcript.player_at(ply));
        let spelling = format!("{}[{value}]", values::write_colour(player));
        let error = |what: &str| format!("move {}: {} {what}", ply + 1, quoted(&spelling));

        let cell = values::read_point(value);
        // `tt` is the older way to write a pass, on boards that are too small to have that point.
        let is_on_board = cell.is_some_and(|cell| board.contains(cell));
        if value.is_empty() || (value == "tt" && !is_on_board) {
            self.parsed.pass();
            return Ok(());
        }
        let cell = cell.ok_or_else(|| error("is not a point such as [hh]"))?;
        if ply == 0 && !has_passed {
            transcript.first_mover = player;
        }
        if has_passed || player == transcript.player_at(ply) {
            return self.parsed.push(cell, Place::Line(line), &spelling);
        }
        // A move that is written twice in one node counts once.
        let is_repeat = transcript.moves[self.moves_before_node..].last() == Some(&cell);
        if !is_repeat {
            return Err(error("is that colour's second move running, which cannot be played here"));
        }
        Ok(())
    }

    /// Puts `owner`'s mark on `cell`, or clears the cell if `owner` is `None`.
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

    fn finish(mut self, variations: VariationReader) -> ParsedGame {
        let encoding = if self.is_utf8 { UTF_8 } else { self.encoding };
        let [black, white] = self.raw_names.map(|name| values::read_line(name, encoding));
        self.parsed.transcript.set_names([&black, &white]);
        if let Some(rule) = self.unknown_rule {
            self.parsed.notices.push(Notice::UnknownRule(rule));
        }
        self.parsed.set_tree(variations.finish(encoding));
        self.parsed
    }
}

/// Stores the value of the property `name`, which may be repeated but only with the same value.
fn set_once<T: Copy + PartialEq>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), String> {
    match slot.replace(value) {
        Some(earlier) if earlier != value => Err(format!("{name} has two different values")),
        _ => Ok(()),
    }
}

/// The game in `text`, if any release of Noughts wrote that text.
pub(super) fn read_own(text: &str) -> Option<ParsedGame> {
    let (version, rest) = text.strip_prefix(SIGNATURE)?.split_once(']')?;
    let parsed = read(text.as_bytes(), BoardSize::default(), 0).ok()?.game?;
    // Release 1.1 wrote no version, and no variations or comments.
    if version.is_empty() && parsed.tree.is_some() {
        return None;
    }
    let written = write(&parsed.transcript, parsed.tree.as_deref());
    (written[SIGNATURE.len()..].split_once(']')?.1 == rest).then_some(parsed)
}

/// As much of a game as the format records.
pub(super) fn transcribe(saved: &SavedGame) -> Result<Transcript, Unsupported> {
    let transcript = Transcript::of(saved)?;
    let (rows, cols) = transcript.size.and_then(BoardSize::sides).unwrap_or_default();
    if rows.max(cols) > LETTERS.len() {
        return Err(Unsupported::Side(LETTERS.len()));
    }
    Ok(transcript)
}

/// Writes the transcript as the main line, with the variations and annotations of `tree`.
pub(super) fn write(transcript: &Transcript, tree: Option<&MoveTree>) -> String {
    let mut tree = tree.cloned().unwrap_or_default();
    tree.add_main_line(&transcript.moves);
    let mut text = root_node(transcript);
    variations::write(&mut text, &tree, transcript);
    text + ")\n"
}

/// The opening bracket and the first node, which holds everything but the moves.
fn root_node(transcript: &Transcript) -> String {
    let name = |colour: usize| transcript.names[colour].as_deref().map(values::write_text);
    let setup_points = |owner| {
        let marks = transcript.setup.iter().filter(|&&(_, player)| player == owner);
        let points: Vec<_> = marks.map(|&(cell, _)| values::write_point(cell)).collect();
        (!points.is_empty()).then(|| points.join("]["))
    };
    let is_set_up = !transcript.setup.is_empty() || transcript.first_mover != PlayerId::FIRST;
    let properties = [
        ("SZ", transcript.size.map(values::write_size)),
        ("RU", transcript.rule.map(|rule| values::write_rule(rule).into())),
        ("PB", name(0)),
        ("PW", name(1)),
        ("RE", transcript.result.map(values::write_result)),
        ("AB", setup_points(PlayerId::FIRST)),
        ("AW", setup_points(PlayerId::SECOND)),
        ("PL", is_set_up.then(|| values::write_colour(transcript.first_mover).into())),
    ];
    let mut node = format!("{SIGNATURE}:{}]", env!("CARGO_PKG_VERSION"));
    for (name, value) in properties {
        if let Some(value) = value {
            node += &format!("{name}[{value}]");
        }
    }
    node
}

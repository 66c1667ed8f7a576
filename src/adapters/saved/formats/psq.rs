//! Reads and writes `.psq`, the format of Piskvork and Gomocup.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0    header: width x height, the seats' levels, the seat that began
//! 8,8,0                        moves: x, y, milliseconds
//! 9,7,310
//! ann.exe                      trailer, all optional: the two seats' names,
//! bo.exe
//! -1                           a status,
//! 1,Renju                      and the tournament
//! ```

use std::ops::RangeInclusive;

use super::parsed::{Notice, ParseError, ParsedGame, Place};
use super::transcript::{SYMBOLS, Transcript};
use crate::adapters::text::{numbered_lines, quoted};
use crate::domain::{BoardSize, Cell};

const SIGNATURE: &str = "Piskvorky";

/// Piskvork takes a name that does not start with this for an engine, and tries to run it.
const HUMAN_PREFIX: &str = "homo-";
/// What follows the prefix if a seat has no name.
const SEAT_NUMBERS: [&str; 2] = ["1", "2"];

/// An engine passes with `-1,-1`. A file counts from 1, and so may have that as `0,0`.
const PASSES: [(i32, i32); 2] = [(-1, -1), (0, 0)];

/// The boards that Piskvork opens. It clamps any other size to these.
pub(super) const PISKVORK_COLS: RangeInclusive<usize> = 5..=120;
pub(super) const PISKVORK_ROWS: RangeInclusive<usize> = 5..=80;

pub(super) fn detect(text: &str) -> bool {
    strip_signature(text).is_some()
}

pub(super) fn read(text: &str) -> Result<ParsedGame, ParseError> {
    let mut parsed = ParsedGame::default();
    let mut lines = numbered_lines(text).peekable();

    let (number, line) = lines.next().unwrap_or((1, ""));
    let header = parse_header(line).map_err(|why| ParseError::new(number, why))?;
    parsed.transcript.size = Some(header.size);

    while let Some(&(number, line)) = lines.peek()
        && let Some(cell) = parse_move(line)
    {
        let spelling = fields(line).take(2).collect::<Vec<_>>().join(",");
        if PASSES.contains(&(cell.row, cell.col)) {
            parsed.pass();
        } else {
            let pushed = parsed.push(cell, Place::Line(number), &spelling);
            pushed.map_err(|why| ParseError::new(number, why))?;
        }
        lines.next();
    }

    parsed.notices.extend(check_trailer(lines.clone())?);
    let trailer = lines.map(|(_, line)| line);
    let mut tournaments = trailer.clone().filter_map(tournament_name);
    parsed.is_renju_tournament = tournaments.any(|name| name.to_lowercase().contains("renju"));
    let mut names = seat_names(trailer).map(without_human_prefix);
    if header.second_seat_began {
        names.reverse();
    }
    parsed.transcript.set_names(names);
    Ok(parsed)
}

struct Header {
    size: BoardSize,
    /// If so, the second seat played Black.
    second_seat_began: bool,
}

fn parse_header(line: &str) -> Result<Header, String> {
    let Some(rest) = strip_signature(line) else {
        return Err(format!("{} is not a header such as {SIGNATURE} 20x20, 0:0, 0", quoted(line)));
    };
    let mut fields = fields(rest);
    let board = fields.next().unwrap_or_default();
    let (width, height) = parse_sides(board)
        .ok_or_else(|| format!("the board is {}, not one such as 20x20", quoted(board)))?;
    let size = BoardSize::new(height, width).map_err(|error| error.to_string())?;
    Ok(Header { size, second_seat_began: fields.nth(1) == Some("1") })
}

fn strip_signature(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(SIGNATURE.len())?;
    start.eq_ignore_ascii_case(SIGNATURE).then_some(rest)
}

/// The width and the height in `20x15`.
fn parse_sides(board: &str) -> Option<(usize, usize)> {
    let (width, height) = board.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// The cell in `x,y` or `x,y,milliseconds`.
fn parse_move(line: &str) -> Option<Cell> {
    // A fourth field is enough to reject the line, however many more it has.
    let numbers: Vec<i32> = fields(line).take(4).map(parse_integer).collect::<Option<_>>()?;
    match numbers[..] {
        [x, y] | [x, y, _] => Some(Cell::new(y, x)),
        _ => None,
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.trim_end_matches(',').split(',').map(str::trim)
}

/// An integer that overflows becomes `i32::MAX`, so that its move is reported as off the board.
fn parse_integer(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| text.parse().unwrap_or(i32::MAX))
}

/// The first line that is not a move starts the trailer. A damaged move would therefore cut the
/// game short unnoticed. This gives an error if that has clearly happened, and a notice if it may
/// have.
fn check_trailer<'a>(
    mut trailer: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Option<Notice>, ParseError> {
    let Some((number, line)) = trailer.next() else { return Ok(None) };
    let moves_follow = trailer.any(|(_, line)| parse_move(line).is_some());
    let error = ParseError::new(number, format!("{} is not a move such as 8,8,0", quoted(line)));
    if resembles_move(line) && moves_follow {
        return Err(error);
    }
    let is_suspect = moves_follow || (resembles_move(line) && tournament_name(line).is_none());
    Ok(is_suspect.then(|| Notice::MovesEndEarly { cause: error.to_string() }))
}

fn resembles_move(line: &str) -> bool {
    !line.starts_with(HUMAN_PREFIX)
        && line.contains(',')
        && fields(line).any(|field| parse_integer(field).is_some())
}

/// The name in a line such as `1,Renju`.
fn tournament_name(line: &str) -> Option<&str> {
    let (number, name) = line.split_once(',')?;
    let name = name.trim();
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains(',');
    (parse_integer(number).is_some() && is_name).then_some(name)
}

/// The names of the two seats, or blanks. The trailer's first two lines are names if the status
/// follows them, or if neither looks like a number or a move.
fn seat_names<'a>(mut trailer: impl Iterator<Item = &'a str>) -> [&'a str; 2] {
    let (Some(first), Some(second)) = (trailer.next(), trailer.next()) else { return ["", ""] };
    let is_name = |line| parse_integer(line).is_none() && !resembles_move(line);
    let status_follows = trailer.next().and_then(parse_integer).is_some();
    let are_names = status_follows || (is_name(first) && is_name(second));
    if are_names && parse_move(second).is_none() { [first, second] } else { ["", ""] }
}

fn without_human_prefix(line: &str) -> &str {
    match line.strip_prefix(HUMAN_PREFIX) {
        Some(name) if SEAT_NUMBERS.contains(&name) => "",
        name => name.unwrap_or(line),
    }
}

/// The transcript in `text`, if Noughts wrote that text.
pub(super) fn read_own(text: &str) -> Option<Transcript> {
    let transcript = read(text).ok()?.transcript;
    // Release 1.1 wrote a name with no prefix, and a symbol in place of a missing name.
    let plain_name = |seat: usize, name: Option<&str>| name.unwrap_or(SYMBOLS[seat]).to_owned();
    (text == write(&transcript) || text == write_with(&transcript, plain_name))
        .then_some(transcript)
}

pub(super) fn fits_piskvork(size: BoardSize) -> bool {
    let (rows, cols) = size.sides().unwrap_or_default();
    PISKVORK_ROWS.contains(&rows) && PISKVORK_COLS.contains(&cols)
}

/// Both seats are written as humans, since Piskvork could not run one of Noughts's AIs.
pub(super) fn write(transcript: &Transcript) -> String {
    write_with(transcript, |seat, name| match name {
        // The space tells the name of an AI's level from a seat's number.
        Some(name) if SEAT_NUMBERS.contains(&name) => format!("{HUMAN_PREFIX} {name}"),
        _ => format!("{HUMAN_PREFIX}{}", name.unwrap_or(SEAT_NUMBERS[seat])),
    })
}

/// `name_line` is given a seat's index and its name.
fn write_with(
    transcript: &Transcript,
    name_line: impl Fn(usize, Option<&str>) -> String,
) -> String {
    let (rows, cols) = transcript.size.and_then(BoardSize::sides).unwrap_or_default();
    // Level 0 means a human.
    let mut lines = vec![format!("{SIGNATURE} {cols}x{rows}, 0:0, 0")];
    lines.extend(transcript.moves.iter().map(|cell| format!("{},{},0", cell.col, cell.row)));
    if transcript.names.iter().any(Option::is_some) {
        lines.extend([0, 1].map(|seat| name_line(seat, transcript.names[seat].as_deref())));
    }
    lines.join("\r\n") + "\r\n-1\r\n"
}

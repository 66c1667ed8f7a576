//! Piskvork's `.psq`: a header, `x,y,milliseconds` for each move, and perhaps a trailer.

use super::transcript::{ParseError, ParsedGame, SYMBOLS, Transcript, Unsupported};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::numbered_lines;
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Cell, PlayerId};

const SIGNATURE: &str = "Piskvorky";

pub(crate) fn detect(text: &str) -> bool {
    after_signature(text).is_some()
}

pub(crate) fn read(text: &str) -> Result<ParsedGame, ParseError> {
    let mut lines = numbered_lines(text).peekable();
    let (number, header) = lines.next().unwrap_or((1, ""));
    let (size, second_seat_began) =
        read_header(header).map_err(|why| ParseError::new(number, why))?;

    let mut parsed = ParsedGame::default();
    while let Some(&(number, line)) = lines.peek()
        && let Some(cell) = cell(line)
    {
        let spelling = fields(line).take(2).collect::<Vec<_>>().join(",");
        parsed.push(cell, number, &spelling).map_err(|why| ParseError::new(number, why))?;
        lines.next();
    }
    parsed.notices.extend(check_trailer(lines.clone())?);
    parsed.named_for_renju = (lines.clone().filter_map(|(_, line)| tournament(line)))
        .any(|name| name.to_lowercase().contains("renju"));
    let mut names = names(lines.map(|(_, line)| line));
    if second_seat_began {
        names.reverse();
    }
    parsed.transcript = Transcript { size: Some(size), ..parsed.transcript }.with_names(names);
    Ok(parsed)
}

fn after_signature(text: &str) -> Option<&str> {
    let (start, rest) = text.split_at_checked(SIGNATURE.len())?;
    start.eq_ignore_ascii_case(SIGNATURE).then_some(rest)
}

/// The board, and whether the second seat began.
fn read_header(line: &str) -> Result<(BoardSize, bool), String> {
    let Some(rest) = after_signature(line) else {
        return Err(format!("{} is not a header such as {SIGNATURE} 20x20, 0:0, 0", quoted(line)));
    };
    let mut fields = fields(rest);
    let written = fields.next().unwrap_or_default();
    let sides = written
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    let (width, height) =
        sides.ok_or_else(|| format!("the board is {}, not one such as 20x20", quoted(written)))?;
    let size = BoardSize::new(height, width).map_err(|error| error.to_string())?;
    Ok((size, fields.nth(1) == Some("1")))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.trim_end_matches(',').split(',').map(str::trim)
}

/// An integer too large for any board is still an integer.
fn integer(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let detect = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    detect.then(|| text.parse().unwrap_or(i32::MAX))
}

fn cell(line: &str) -> Option<Cell> {
    let mut numbers = fields(line).map(integer);
    let (x, y) = (numbers.next()??, numbers.next()??);
    matches!((numbers.next(), numbers.next()), (None | Some(Some(_)), None))
        .then_some(Cell::new(y, x))
}

fn is_like_a_move(line: &str) -> bool {
    line.contains(',') && fields(line).any(|field| integer(field).is_some())
}

/// The name in a line such as `1,Renju`.
fn tournament(line: &str) -> Option<&str> {
    let (number, name) = line.split_once(',')?;
    let name = name.trim();
    (integer(number).is_some() && name.starts_with(char::is_alphabetic) && !name.contains(','))
        .then_some(name)
}

/// Any line that is no move ends the moves, so a damaged one would cut the game short unnoticed.
fn check_trailer<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Option<String>, ParseError> {
    let Some((number, line)) = lines.next() else { return Ok(None) };
    let more_moves = lines.any(|(_, line)| cell(line).is_some());
    let no_move = format!("{} is not a move such as 8,8,0", quoted(line));
    if is_like_a_move(line) && more_moves {
        return Err(ParseError::new(number, no_move));
    }
    let is_odd = more_moves || (is_like_a_move(line) && tournament(line).is_none());
    Ok(is_odd.then(|| format!("line {number}: {no_move}, so the moves stop there")))
}

/// The names by seat. They come before the status, which is a number.
fn names<'a>(mut trailer: impl Iterator<Item = &'a str>) -> [&'a str; 2] {
    let (Some(first), Some(second)) = (trailer.next(), trailer.next()) else { return ["", ""] };
    let is_name = |line| integer(line).is_none() && !is_like_a_move(line);
    let before_status = trailer.next().and_then(integer).is_some();
    let named = cell(second).is_none() && (before_status || is_name(first) && is_name(second));
    if named { [first, second] } else { ["", ""] }
}

/// What the format can hold of a game.
pub(crate) fn transcribe(saved: &SavedGame) -> Result<Transcript, Unsupported> {
    let transcript = Transcript { rule: None, result: None, ..Transcript::of(saved)? };
    if !transcript.setup.is_empty() {
        return Err(Unsupported::Setup);
    }
    if transcript.first_mover != PlayerId::FIRST {
        return Err(Unsupported::FirstMover);
    }
    // Nothing can be escaped, so a name may read as something else.
    let reads_back = read(&write(&transcript)).is_ok_and(|read| read.transcript == transcript);
    if reads_back { Ok(transcript) } else { Err(Unsupported::Names) }
}

pub(crate) fn write(transcript: &Transcript) -> String {
    let (rows, cols) = transcript.size.and_then(BoardSize::sides).unwrap_or_default();
    // Level 0 is a human, so that Piskvork does not take a name for an engine to start.
    let mut lines = vec![format!("{SIGNATURE} {cols}x{rows}, 0:0, 0")];
    lines.extend(transcript.moves.iter().map(|cell| format!("{},{},0", cell.col, cell.row)));
    if transcript.names.iter().any(Option::is_some) {
        let names = transcript.names.iter().zip(SYMBOLS);
        lines.extend(names.map(|(name, symbol)| name.as_deref().unwrap_or(symbol).to_owned()));
    }
    lines.join("\r\n") + "\r\n-1\r\n"
}

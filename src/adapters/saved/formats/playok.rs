//! Reads PlayOK's games: tag lines as in chess's PGN, and then numbered pairs of moves.
//!
//! ```text
//! [Black "Ann"]
//! [White "Bo"]
//! [GameType "61,15"]
//!
//! 1. d11 e13 2. e14 white 3. -- d10 1-0
//! ```
//!
//! Under Swap2, `white` or `black` is a player's choice of colour, and `--` is an empty turn. The
//! tags and the result name the seats, which may differ from the final colours.

use super::letters;
use super::parsed::{ParseError, ParsedGame, Selection};
use super::transcript::{GameResult, WinReason};
use crate::adapters::text::{numbered_lines, quoted};
use crate::domain::{BoardSize, PlayerId};

pub(super) fn detect(text: &str) -> bool {
    numbered_lines(text).next().is_some_and(|(_, line)| tag(line).is_some())
}

/// Reads the game at `index`, counted from 0. A tag after some moves starts another game.
pub(super) fn read(
    text: &str,
    default_board: BoardSize,
    index: usize,
) -> Result<Selection<ParsedGame>, ParseError> {
    let (mut lines, mut game_count, mut follows_tag) = (Vec::new(), 0, false);
    for (number, line) in numbered_lines(text) {
        let is_tag = tag(line).is_some();
        game_count += usize::from(is_tag && !follows_tag);
        follows_tag = is_tag;
        if game_count.checked_sub(1) == Some(index) {
            lines.push((number, line));
        }
    }
    let game = (index < game_count).then(|| read_game(&lines, default_board)).transpose()?;
    Ok(Selection { game, game_count })
}

fn read_game(lines: &[(usize, &str)], default_board: BoardSize) -> Result<ParsedGame, ParseError> {
    let mut parsed = ParsedGame::default();
    let mut names = ["", ""];
    // The colours of the first seat and the second.
    let mut colours = [PlayerId::FIRST, PlayerId::SECOND];
    for &(number, line) in lines {
        match tag(line) {
            Some(("Black", name)) => names[0] = name,
            Some(("White", name)) => names[1] = name,
            Some(("GameType", value)) => {
                let cause = || format!("GameType is {}, not one such as 61,15", quoted(value));
                let size = board(value).ok_or_else(|| ParseError::new(number, cause()))?;
                parsed.transcript.size = Some(size);
            }
            Some(_) => {}
            None => {
                let size = parsed.transcript.size.unwrap_or(default_board);
                for word in line.split_whitespace() {
                    read_word(&mut parsed, &mut colours, word, number, size)?;
                }
            }
        }
    }
    parsed.transcript.set_names(colours.map(|colour| names[colour.index()]));
    Ok(parsed)
}

fn read_word(
    parsed: &mut ParsedGame,
    colours: &mut [PlayerId; 2],
    word: &str,
    line: usize,
    size: BoardSize,
) -> Result<(), ParseError> {
    let win = |seat: usize| Some(GameResult::Win(colours[seat], WinReason::Unstated));
    // A move's number may be joined to it.
    let word = word.rsplit('.').next().unwrap_or_default();
    match word.to_lowercase().as_str() {
        "1-0" => parsed.transcript.result = win(0),
        "0-1" => parsed.transcript.result = win(1),
        "1/2-1/2" => parsed.transcript.result = Some(GameResult::Draw),
        choice @ ("black" | "white") => {
            // The second seat chooses after three stones. If it adds two more, the first chooses.
            let is_second_seat = parsed.transcript.moves.len() <= 3;
            if is_second_seat == (choice == "black") {
                *colours = [PlayerId::SECOND, PlayerId::FIRST];
            }
        }
        _ => letters::push_moves(parsed, word, line, size)?,
    }
    Ok(())
}

/// The name and the value in `[Black "Ann"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let (name, value) = (name.trim(), value.trim_end().strip_suffix('"')?);
    (!name.is_empty() && name.chars().all(char::is_alphanumeric)).then_some((name, value))
}

/// The board is the second number of `61,15`.
fn board(game_type: &str) -> Option<BoardSize> {
    let side = game_type.split(',').nth(1)?.trim().parse().ok()?;
    BoardSize::new(side, side).ok()
}

//! A game as one tree with no variations.

use super::values::{self, LETTERS};
use crate::adapters::saved::exchange::transcript::{Transcript, Unfit};
use crate::adapters::saved::game::SavedGame;
use crate::domain::{BoardSize, PlayerId};

const MOVES_A_LINE: usize = 12;

/// What the format can hold of a game.
pub(crate) fn transcribe(saved: &SavedGame) -> Result<Transcript, Unfit> {
    let transcript = Transcript::of(saved)?;
    let (rows, cols) = transcript.size.and_then(BoardSize::sides).unwrap_or_default();
    if rows.max(cols) > LETTERS.len() {
        return Err(Unfit::Side(LETTERS.len()));
    }
    Ok(transcript)
}

pub(crate) fn write(transcript: &Transcript) -> String {
    let mut text = root(transcript);
    for (turn, &cell) in transcript.moves.iter().enumerate() {
        let colour = values::write_colour(transcript.mover_of(turn));
        let gap = if turn % MOVES_A_LINE == 0 { "\n" } else { "" };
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

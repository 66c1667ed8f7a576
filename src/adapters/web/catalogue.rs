//! What the page calls the games and the opponents.

use serde::Serialize;

use crate::adapters::players::Ai;
use crate::adapters::text::{capitalised, printable};
use crate::adapters::view::wording::rules_in_words;
use crate::domain::{Preset, Rules};

pub(super) struct PresetRow {
    pub(super) preset: Preset,
    title: &'static str,
    pub(super) about: &'static str,
    /// The moves of its picture.
    pub(super) sample: &'static str,
}

const fn row(preset: Preset, [title, about, sample]: [&'static str; 3]) -> PresetRow {
    PresetRow { preset, title, about, sample }
}

pub(super) const PRESETS: [PresetRow; 5] = [
    row(Preset::TicTacToe, ["Tic-tac-toe", "Three in a row", "2,2 1,2 1,3 3,1 3,3"]),
    row(Preset::FourInARow, ["Four in a row", "Drop your discs", "4435334652544"]),
    row(Preset::Gomoku, ["Gomoku", "Five in a row", "h8i9i7g9j6k5g7h9j9f7h6i8"]),
    row(Preset::Renju, ["Renju", "Five, with fouls", "h8h9i8g10j9i7j10i9"]),
    row(Preset::Infinite, ["Infinite", "Five, no edges", "2,2 1,3 3,3 1,1 4,4 5,5 3,2"]),
];

pub(super) fn preset_title(rules: Rules) -> Option<&'static str> {
    PRESETS.iter().find(|row| row.preset.rules() == rules).map(|row| row.title)
}

/// `15×15 board, 5 in a row`.
pub(super) fn rules_label(rules: Rules) -> String {
    let size = rules.size().to_string();
    capitalised(&rules_in_words(rules).replacen(&size, &size.replace('x', "×"), 1))
}

/// The nine levels, and then `expert`. A level's index is its number less one.
pub(super) const LEVELS: usize = 10;

/// The levels that also have a name, by index.
const NAMED: [(usize, Ai); 4] = [(1, Ai::EASY), (4, Ai::MEDIUM), (7, Ai::HARD), (9, Ai::EXPERT)];

#[derive(Serialize)]
pub(super) struct Opponent {
    pub(super) kind: String,
    label: String,
    about: &'static str,
}

pub(super) fn opponent(level: usize) -> Opponent {
    let number = (level + 1).to_string();
    let kind = if level == LEVELS - 1 { Ai::EXPERT.name().into() } else { number };
    let named = NAMED.into_iter().find(|&(index, _)| index == level).map(|(_, ai)| ai);
    let about = named.or(built_in(&kind)).map_or("", Ai::about);
    Opponent { label: ai_label(&kind), kind, about }
}

pub(super) fn built_in(kind: &str) -> Option<Ai> {
    Ai::ALL.into_iter().find(|ai| ai.name() == kind)
}

/// The index of the level that a kind of player names, by number or by name.
pub(super) fn level_of(kind: &str) -> Option<usize> {
    let named = NAMED.into_iter().find(|(_, ai)| ai.name() == kind).map(|(index, _)| index);
    named.or_else(|| kind.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < LEVELS - 1))
}

/// `Level 2`, `Expert` or `Chain`.
pub(super) fn ai_label(kind: &str) -> String {
    match level_of(kind) {
        Some(index) if index < LEVELS - 1 => format!("Level {}", index + 1),
        _ => capitalised(&printable(kind)),
    }
}

/// The crate's messages are clauses, and the page shows each as a sentence.
pub(super) fn sentence(clause: &str) -> String {
    capitalised(clause.trim_end_matches('.')) + "."
}

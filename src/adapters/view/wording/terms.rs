//! The words for a player, a cell and the rules, of which the messages are made.

use crate::adapters::text::{closest, printable, quoted};
use crate::domain::{Cell, Notation, Player, PlayerId, Preset, Rules, SessionState, Variant};

pub(super) fn player_name(player: PlayerId, state: &SessionState) -> String {
    format!("Player {}", state.symbol(player))
}

pub(crate) fn kind_of(player: PlayerId, state: &SessionState) -> &str {
    state.players().get(player.index()).map_or("?", Player::kind)
}

/// A player's name or else its kind, fit to print. A level's bare number would read as a score.
pub(crate) fn label(player: &Player) -> String {
    let is_level = player.name().is_none() && player.kind().parse::<u8>().is_ok();
    format!("{}{}", if is_level { "level " } else { "" }, printable(player.label()))
}

/// The [`label`], unless that is only `human`.
pub(crate) fn known_as(player: &Player) -> Option<String> {
    (player.name().is_some() || !player.is_human()).then(|| label(player))
}

/// A cell in words: `row 8 and column 8`, or `h8`.
pub(crate) fn cell_in_words(cell: Cell, state: &SessionState) -> String {
    match state.notation() {
        Notation::Letters => Notation::Letters.format(cell, state.game().rules().size().area()),
        _ => format!("row {} and column {}", cell.row, cell.col),
    }
}

/// A move in words, which under gravity is `column 4`.
pub(crate) fn move_in_words(cell: Cell, state: &SessionState) -> String {
    match state.game().rules().has_gravity() {
        true => format!("column {}", state.notation().column_label(cell.col)),
        false => cell_in_words(cell, state),
    }
}

/// `3x3 board, 3 in a row`.
pub(crate) fn rules_in_force(rules: Rules) -> String {
    let exactly = if rules.is_exact() { "exactly " } else { "" };
    let variant = match rules.variant() {
        Variant::Plain => "",
        Variant::Gravity => ", with gravity",
        Variant::Renju => ", renju",
    };
    format!("{} board, {exactly}{} in a row{variant}", rules.size(), rules.win_length())
}

/// Why this names no preset, and which do.
pub fn no_such_game(typed: &str) -> String {
    let names: Vec<_> = Preset::ALL.iter().map(|preset| preset.name()).collect();
    let guess = closest(typed, names.iter().copied().chain(["connect4"]));
    let guess = guess.map_or(String::new(), |name| format!(" (did you mean {name}?)"));
    format!("{} is no game{guess}; choose from {}", quoted(typed), names.join(", "))
}

/// How a move is typed, said three ways.
pub(super) struct Typing {
    pub(super) instruction: &'static str,
    pub(super) reminder: &'static str,
    pub(super) correction: &'static str,
}

impl Typing {
    pub(super) fn of(state: &SessionState) -> Self {
        Self::new(state.notation(), state.game().rules())
    }

    pub(super) fn new(notation: Notation, rules: Rules) -> Self {
        let [instruction, reminder, correction] = match (rules.has_gravity(), notation) {
            (true, Notation::Letters) => ["a column, as in b", "column", "a column's letter"],
            (true, _) => ["a column, as in 2", "column", "a column's number"],
            (_, Notation::RowColumn) => [
                "a row and a column, as in 1 2",
                "row column",
                "a row value followed by a space followed by a column value",
            ],
            (_, Notation::Xy) => [
                "x,y with the column first, as in 2,1",
                "x,y; column first",
                "x,y: a column value followed by a comma followed by a row value",
            ],
            (_, Notation::Letters) => [
                "a letter and a number, as in b1",
                "letter and number",
                "a column's letter followed by a row's number, as in b1",
            ],
        };
        Self { instruction, reminder, correction }
    }
}

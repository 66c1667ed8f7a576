//! Whose turn it is, and what an opening rule asks of them, in the screen's words.

use crate::adapters::text::{counted, printable};
use crate::adapters::view::wording::{name_beside_board, player_name};
use crate::domain::{ColourChoice, OpeningStep, PlayerId, SessionState};

/// `Mia to move`, `Mia: place 3 stones, X first` or `Mia: choose a colour`.
pub(super) fn turn_in_words(state: &SessionState) -> String {
    let (actor, name) = (state.actor(), player_name(state.actor(), state));
    let next = printable(state.symbol(state.game().to_move()));
    match state.opening_step() {
        Some(OpeningStep::Place { left: 1 }) => format!("{name}: place the last stone, {next}"),
        Some(OpeningStep::Place { left }) => {
            format!("{name}: place {}, {next} first", counted(left, "stone"))
        }
        Some(OpeningStep::Choose { .. }) => format!("{name}: choose a colour"),
        // After a swap, a name alone does not say whose stones are whose.
        None if state.opening().is_some() && state.players()[actor.index()].name().is_some() => {
            format!("{} to move", name_beside_board(actor, state))
        }
        None => format!("{name} to move"),
    }
}

/// What the opening rule lets the actor choose, if that is a human.
pub(super) fn offered_choices(state: &SessionState) -> &'static [ColourChoice] {
    match state.opening_step() {
        Some(OpeningStep::Choose { choices, .. })
            if state.players()[state.actor().index()].is_human() =>
        {
            choices
        }
        _ => &[],
    }
}

/// A button's label in full, and for a narrow screen.
pub(super) fn choice_labels(choice: ColourChoice, state: &SessionState) -> [String; 2] {
    let take = |colour, player| {
        let symbol = printable(state.symbol(player));
        [format!("Take {colour} ({symbol})"), format!("{colour} {symbol}")]
    };
    match choice {
        ColourChoice::Black => take("Black", PlayerId::FIRST),
        ColourChoice::White => take("White", PlayerId::SECOND),
        ColourChoice::More => ["Add two stones".into(), "Add two".into()],
    }
}

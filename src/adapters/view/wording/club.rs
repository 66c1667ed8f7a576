//! The English for the clock and the opening rule.

use std::time::Duration;

use super::{distinct_name, player_name, unnamed};
use crate::adapters::text::printable;
use crate::domain::{Cell, ColourChoice, OpeningRule, OpeningStep, PlayerId, SessionState};

/// What follows the rules in an introduction: `, Swap2, clock 5m+3s`. It is empty for a plain game.
pub(crate) fn rules_in_words(state: &SessionState) -> String {
    let opening = state.opening().map(|opening| format!(", {}", opening.rule()));
    let clock = state.clock().map(|clock| format!(", clock {}", clock.control()));
    opening.into_iter().chain(clock).collect()
}

/// A time as a clock shows it: `1:02:03`, `4:58` or, under ten seconds, `0:09.4`. It is rounded up,
/// so only a fallen flag shows `0:00.0`.
pub(crate) fn time_in_words(time: Duration) -> String {
    let tenths = time.as_nanos().div_ceil(100_000_000);
    match tenths.div_ceil(10) {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// `Mia 4:58, O 5:00`. Among more than four players, only the actor's time is given.
pub(crate) fn clocks_in_words(state: &SessionState) -> Option<String> {
    let (clock, count) = (state.clock()?, state.players().len());
    let entry = |player| {
        let name = distinct_name(player, state).unwrap_or_else(|| printable(state.symbol(player)));
        format!("{name} {}", time_in_words(clock.left(player)))
    };
    let players = (0..).map(PlayerId::new).take(count);
    let shown = players.filter(|&player| count <= 4 || player == state.actor());
    Some(shown.map(entry).collect::<Vec<_>>().join(", "))
}

/// The opening rule in a few lines, each with its line break. It is empty outside an opening.
pub(super) fn opening_instructions(state: &SessionState) -> &'static str {
    match state.opening_step().and(state.opening()).map(|opening| opening.rule()) {
        Some(OpeningRule::Swap2) => {
            "Swap2: the first player places a black, a white and a black stone.\n\
             The second takes a colour, or places two more and lets the first choose.\n\
             White moves next.\n"
        }
        None => "",
    }
}

pub(super) fn is_choice_due(state: &SessionState) -> bool {
    matches!(state.opening_step(), Some(OpeningStep::Choose { .. }))
}

/// Whether a game with an opening rule is in progress.
pub(super) fn is_under_way(state: &SessionState) -> bool {
    state.opening().is_some() && !state.game().is_over()
}

/// `place a white O`, if the opening rule asks for a stone.
pub(crate) fn stone_to_place(state: &SessionState) -> Option<String> {
    let OpeningStep::Place { .. } = state.opening_step()? else { return None };
    Some(format!("place {}", stone(state.game().to_move(), state)))
}

/// Who placed the stone on `cell`, and its colour, if it is a stone of the opening.
pub(crate) fn placer_of(cell: Cell, state: &SessionState) -> Option<(PlayerId, PlayerId)> {
    let (game, opening) = (state.game(), state.opening()?);
    let index = game.moves().iter().position(|&played| played == cell)?;
    Some((opening.placer(index)?, game.mover_of(index)))
}

/// `Mia has placed a white O`, if the stone on `cell` is one of the opening.
pub(super) fn stone_placed(cell: Cell, state: &SessionState) -> Option<String> {
    let (placer, colour) = placer_of(cell, state)?;
    Some(format!("{} has placed {}", player_name(placer, state), stone(colour, state)))
}

/// `a white O`.
fn stone(colour: PlayerId, state: &SessionState) -> String {
    let name = if colour == PlayerId::FIRST { "black" } else { "white" };
    format!("a {name} {}", printable(state.symbol(colour)))
}

/// `black (X), white (O) or more`.
pub(crate) fn choices_in_words(state: &SessionState) -> String {
    let Some(OpeningStep::Choose { choices: [others @ .., last], .. }) = state.opening_step()
    else {
        return "a colour".into();
    };
    let word = |choice: &ColourChoice| match choice {
        ColourChoice::Black => format!("black ({})", printable(state.symbol(PlayerId::FIRST))),
        ColourChoice::White => format!("white ({})", printable(state.symbol(PlayerId::SECOND))),
        ColourChoice::More => choice.name().into(),
    };
    format!("{} or {}", others.iter().map(word).collect::<Vec<_>>().join(", "), word(last))
}

/// What `player`, by the place that they have now, has chosen. After a swap it says who is who.
pub(super) fn choice_made(player: PlayerId, choice: ColourChoice, state: &SessionState) -> String {
    if choice == ColourChoice::More {
        return format!("{} will place two more stones", player_name(player, state));
    }
    if !state.club().is_swapped() {
        return format!("{} takes {}", player_name(player, state), choice.name());
    }
    // A player with no name is known by the symbol, and that has just changed.
    let other = PlayerId::new(u8::from(player == PlayerId::FIRST));
    let before = |now: PlayerId, was: PlayerId| {
        distinct_name(now, state).unwrap_or_else(|| unnamed(state.symbol(was)))
    };
    format!(
        "{} takes {} and plays {} from now on; {} plays {}",
        before(player, other),
        choice.name(),
        printable(state.symbol(player)),
        before(other, player),
        printable(state.symbol(other)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_rounded_up_and_has_tenths_near_the_end() {
        for (milliseconds, shown) in [
            (0, "0:00.0"),
            (1, "0:00.1"),
            (9_900, "0:09.9"),
            (9_901, "0:10"),
            (59_001, "1:00"),
            (298_000, "4:58"),
            (3_599_001, "1:00:00"),
            (3_723_000, "1:02:03"),
        ] {
            assert_eq!(time_in_words(Duration::from_millis(milliseconds)), shown);
        }
    }
}

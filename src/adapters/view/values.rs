//! A move's value, as figures and in a picture of the board.

use super::grid::Grid;
use super::paint::{Ink, Paint};
use super::picture::{forbidden_mark, symbol_width, window};
use crate::domain::{Decision, Distance, MoveError, Outlook, SessionState};

/// `win`, `draw` or `loss` if that is proved, and otherwise `unknown`.
pub(crate) fn value_name(outlook: Option<Outlook>) -> &'static str {
    match outlook {
        Some(Outlook::Win(_)) => "win",
        Some(Outlook::Draw) => "draw",
        Some(Outlook::Loss(_)) => "loss",
        Some(Outlook::Estimate(_)) | None => "unknown",
    }
}

/// The most plies that a proved win or loss can take.
pub(crate) fn plies_at_most(outlook: Outlook) -> Option<u32> {
    let (Outlook::Win(distance) | Outlook::Loss(distance)) = outlook else { return None };
    match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => Some(plies),
        Distance::Unknown => None,
    }
}

/// The expected score in percent, a draw being 50.
pub(crate) fn percent(outlook: Outlook) -> u8 {
    match outlook {
        Outlook::Win(_) => 100,
        Outlook::Draw => 50,
        Outlook::Loss(_) => 0,
        Outlook::Estimate(percent) => percent,
    }
}

/// The expected score, from 0 to 1.
pub(crate) fn score(outlook: Outlook) -> f64 {
    f64::from(percent(outlook)) / 100.0
}

/// Draws the marks, and in each cell that can be played where that move leads, with a legend
/// underneath.
pub(crate) fn draw_values(state: &SessionState, moves: &[Decision], paint: Paint) -> String {
    let game = state.game();
    // Whatever the solver can value is drawn whole, even a board longer than the usual window.
    let fits = game.rules().size().sides().is_some_and(|(rows, cols)| rows.min(cols) <= 5);
    let area = if fits { game.extent() } else { window(game, None) };
    let labels = moves.iter().map(|&candidate| label(candidate).len());
    let widest = labels.fold(symbol_width(state), usize::max);
    let grid = Grid { area, text_width: widest + 2, empty: "?", paint };
    let picture = grid.draw_in(state.notation(), game.rules().size().area(), |cell| {
        if let Some(player) = game.owner(cell) {
            return Some((state.symbol(player).to_owned(), Ink::Mark(player)));
        }
        match (moves.iter().find(|candidate| candidate.cell() == cell), game.check(cell)) {
            (Some(&candidate), _) => {
                let wins = matches!(candidate.outlook(), Some(Outlook::Win(_)));
                Some((label(candidate), if wins { Ink::Strong } else { Ink::Faint }))
            }
            (None, Err(MoveError::Forbidden(..))) => {
                Some((forbidden_mark(state).into(), Ink::Faint))
            }
            (None, Err(_)) => Some((" ".into(), Ink::Faint)),
            (None, Ok(())) => None,
        }
    });
    picture + "W5 wins in 5 plies, L4 loses in 4, = draws, ? is not proved\n"
}

fn label(candidate: Decision) -> String {
    let with = |letter: &str, distance| match distance {
        Distance::Exactly(plies) => format!("{letter}{plies}"),
        _ => letter.to_owned(),
    };
    match candidate.outlook() {
        Some(Outlook::Win(distance)) => with("W", distance),
        Some(Outlook::Loss(distance)) => with("L", distance),
        Some(Outlook::Draw) => "=".into(),
        _ => "?".into(),
    }
}

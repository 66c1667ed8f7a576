//! A picture of the board with each move's value.

use super::grid::Grid;
use super::paint::{Ink, Paint};
use super::picture::{symbol_width, window};
use crate::domain::{Decision, Distance, Outlook, SessionState};

/// Draws the marks, and in each free cell where that move leads, with a legend underneath.
pub fn draw_values(state: &SessionState, moves: &[Decision], paint: Paint) -> String {
    let game = state.game();
    // Whatever the solver can value is drawn whole, even a board longer than the usual window.
    let fits = game.rules().size().sides().is_some_and(|(rows, cols)| rows.min(cols) <= 5);
    let area = if fits { game.extent() } else { window(game, None) };
    let labels = moves.iter().map(|&candidate| label(candidate).len());
    let widest = labels.fold(symbol_width(state), usize::max);
    let grid = Grid { area, text_width: widest + 2, empty: "?", paint };
    let picture = grid.draw(|cell| match game.owner(cell) {
        Some(player) => Some((state.symbol(player).to_owned(), Ink::Mark(player))),
        None => moves.iter().find(|candidate| candidate.cell() == cell).map(|&candidate| {
            let wins = matches!(candidate.outlook(), Some(Outlook::Win(_)));
            (label(candidate), if wins { Ink::Strong } else { Ink::Faint })
        }),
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

//! Boards that show the results of analysis.

use super::grid::Grid;
use super::paint::{Paint, TextStyle};
use super::picture::{empty_mark, forbidden_mark, marks_outside, symbol_width, window};
use crate::adapters::text::{counted, printable};
use crate::domain::{Cell, Decision, Distance, MoveError, Outlook, SessionState};

/// Draws the marks, and in each cell that can be played where that move leads, with a legend
/// underneath.
pub(crate) fn draw_move_values(state: &SessionState, moves: &[Decision], paint: Paint) -> String {
    let game = state.game();
    // Whatever the solver can value is drawn whole, even a board longer than the usual window.
    let fits = game.rules().size().sides().is_some_and(|(rows, cols)| rows.min(cols) <= 5);
    let area = if fits { game.extent() } else { window(game, None) };
    let labels = moves.iter().map(|&candidate| label(candidate).len());
    let widest = labels.fold(symbol_width(state), usize::max);
    let grid = Grid { area, text_width: widest + 2, empty: "?", paint };
    let picture = grid.draw(state.notation(), game.rules().size().area(), |cell| {
        if let Some(player) = game.owner(cell) {
            return Some((state.symbol(player).to_owned(), TextStyle::Mark(player)));
        }
        match (moves.iter().find(|candidate| candidate.cell() == cell), game.check(cell)) {
            (Some(&candidate), _) => {
                let wins = matches!(candidate.outlook(), Some(Outlook::Win(_)));
                Some((label(candidate), if wins { TextStyle::Strong } else { TextStyle::Faint }))
            }
            (None, Err(MoveError::Forbidden(..))) => {
                Some((forbidden_mark(state).into(), TextStyle::Faint))
            }
            (None, Err(_)) => Some((" ".into(), TextStyle::Faint)),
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

/// Draws the position with the line's moves numbered from 1, and a legend underneath.
pub(crate) fn draw_variation(state: &SessionState, line: &[Cell], paint: Paint) -> String {
    let game = state.game();
    let mut end = game.clone();
    let played = line.iter().take_while(|&&cell| end.play(cell).is_ok()).count();
    let area = window(&end, line.first().copied());
    let text_width = symbol_width(state).max(played.to_string().len()).max(2) + 1;
    let grid = Grid { area, text_width, empty: empty_mark(state), paint };
    let mut text = grid.draw(state.notation(), game.rules().size().area(), |cell| {
        let player = end.owner(cell)?;
        Some(match line[..played].iter().position(|&moved| moved == cell) {
            Some(index) => ((index + 1).to_string(), TextStyle::WinningMark(player)),
            None => (printable(state.symbol(player)), TextStyle::Mark(player)),
        })
    });
    text += &format!("{} plays the odd numbers", printable(state.symbol(game.to_move())));
    match marks_outside(&end, area) {
        0 => text + "\n",
        outside => format!("{text}; {} outside this window\n", counted(outside, "mark")),
    }
}

//! Boards with the results of analysis drawn on them: each move's value, or a numbered variation.

use super::grid::Grid;
use super::paint::{Paint, TextStyle};
use super::picture::{empty_mark, forbidden_mark, marks_outside, symbol_width, window};
use super::wording::name_beside_board;
use crate::adapters::text::{counted, printable};
use crate::domain::{Cell, Decision, Distance, MoveError, Outlook, SessionState};

/// Draws the position, with the value of each of `moves` in its cell and a legend underneath.
pub(crate) fn draw_move_values(state: &SessionState, moves: &[Decision], paint: Paint) -> String {
    let game = state.game();
    // The solver takes boards of up to 128 cells. If such a board is longer than the usual window
    // of 25, its other side is 5 at most. It is drawn whole, so that no value is hidden.
    let is_narrow = game.rules().size().sides().is_some_and(|(rows, cols)| rows.min(cols) <= 5);
    let area = if is_narrow { game.extent() } else { window(game, None) };
    let label_widths = moves.iter().map(|&decision| value_label(decision).len());
    let widest = label_widths.fold(symbol_width(state), usize::max);
    let grid = Grid { area, text_width: widest + 2, empty: "?", paint };
    let picture = grid.draw(state.notation(), game.rules().size().area(), |cell| {
        if let Some(player) = game.owner(cell) {
            return Some((
                state.symbol(player).to_owned(),
                TextStyle::Mark(state.symbol_seat(player)),
            ));
        }
        match (moves.iter().find(|decision| decision.cell() == cell), game.check(cell)) {
            (Some(&decision), _) => {
                let wins = matches!(decision.outlook(), Some(Outlook::Win(_)));
                Some((
                    value_label(decision),
                    if wins { TextStyle::Strong } else { TextStyle::Faint },
                ))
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

/// `W5`, `L4`, `=` or `?`. A win or a loss has a number only if its distance is exact.
fn value_label(decision: Decision) -> String {
    match decision.outlook() {
        Some(Outlook::Win(Distance::Exactly(plies))) => format!("W{plies}"),
        Some(Outlook::Win(_)) => "W".into(),
        Some(Outlook::Loss(Distance::Exactly(plies))) => format!("L{plies}"),
        Some(Outlook::Loss(_)) => "L".into(),
        Some(Outlook::Draw) => "=".into(),
        Some(Outlook::Estimate(_)) | None => "?".into(),
    }
}

/// Draws the position with the moves of `line` numbered from 1, and a legend underneath.
pub(crate) fn draw_variation(state: &SessionState, line: &[Cell], paint: Paint) -> String {
    let game = state.game();
    let mut final_position = game.clone();
    let legal_count = line.iter().take_while(|&&cell| final_position.play(cell).is_ok()).count();
    let area = window(&final_position, line.first().copied());
    let text_width = symbol_width(state).max(legal_count.to_string().len()).max(2) + 1;
    let grid = Grid { area, text_width, empty: empty_mark(state), paint };
    let mut text = grid.draw(state.notation(), game.rules().size().area(), |cell| {
        let player = final_position.owner(cell)?;
        let seat = state.symbol_seat(player);
        Some(match line[..legal_count].iter().position(|&played| played == cell) {
            Some(index) => ((index + 1).to_string(), TextStyle::WinningMark(seat)),
            None => (printable(state.symbol(player)), TextStyle::Mark(seat)),
        })
    });
    text += &format!("{} plays the odd numbers", name_beside_board(game.to_move(), state));
    match marks_outside(&final_position, area) {
        0 => text + "\n",
        outside => format!("{text}; {} outside this window\n", counted(outside, "mark")),
    }
}

#[cfg(all(test, feature = "colour"))]
mod tests {
    use super::*;
    use crate::adapters::{CapturedOutput, ScriptedInput};
    use crate::domain::{Rules, Seat, SessionBuilder};

    #[test]
    fn a_mark_has_the_colour_of_its_seat_whoever_starts() {
        let builder = SessionBuilder::new(Rules::default())
            .add_player("X", Seat::human())
            .add_player("O", Seat::human())
            .with_first("O");
        let mut session =
            builder.build(ScriptedInput::new(["2 2"]), CapturedOutput::new()).unwrap();
        session.run().unwrap();
        let (state, paint) = (session.state(), Paint::Colour);
        let variation = draw_variation(state, &[Cell::new(1, 1)], paint);
        let second_seats_mark = paint.apply(TextStyle::Mark(1), "O");
        assert!(draw_move_values(state, &[], paint).contains(&second_seats_mark));
        assert!(variation.contains(&second_seats_mark));
        assert!(variation.contains(&paint.apply(TextStyle::WinningMark(0), "1")));
    }
}

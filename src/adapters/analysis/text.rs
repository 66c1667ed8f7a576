//! The results of `analyse`, `solve` and `review` as text for a terminal.

use unicode_width::UnicodeWidthStr;

use super::commentary::{
    advice, comment, game_summary, mark_symbol, mistake_counts, name_and_symbol, score_label,
    verdict,
};
use crate::adapters::text::{counted, padded, printable};
use crate::adapters::view::diagram::{draw_move_values, draw_variation};
use crate::adapters::view::grid::TERMINAL_WIDTH;
use crate::adapters::view::paint::Paint;
use crate::adapters::view::picture::{draw_painted_board, symbol_width};
use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::wording::{
    describe, move_in_words, move_name, name_beside_board, rules_in_words, value_name,
};
use crate::app::analyse::Solution;
use crate::app::review::Review;
use crate::domain::{Cell, Distance, Message, Notation, Outlook, PlayerId, SessionState};
use crate::engine::Variation;

/// The score graph's rows on each side of its axis. A bar's height is counted in half rows.
const GRAPH_ROWS: usize = 3;
/// The most terminal columns that the score graph's bars take.
const GRAPH_WIDTH: usize = 64;

/// Lists each variation of the position in `state`, and then draws the first on the board.
pub fn analysis_text(variations: &[Variation], state: &SessionState, paint: Paint) -> String {
    let mut game = state.game().clone();
    let mover = name_beside_board(game.to_move(), state);
    let mut text = format!("{mover} to move: {}\n\n", rules_in_words(game.rules()));

    let name = |variation: &Variation| move_name(variation.decision().cell(), state);
    let name_width = variations.iter().map(|variation| name(variation).len()).max().unwrap_or(0);
    let rank_width = variations.len().to_string().len();
    for (rank, variation) in (1..).zip(variations) {
        let decision = variation.decision();
        let prefix = format!("{rank:rank_width$}. {}  ", padded(&name(variation), name_width));
        let tactic = what_it_does(&mut game, decision.cell(), state);
        let reason = decision.outlook().map(|outlook| reason(tactic.as_deref(), outlook));
        text += &format!("{prefix}{}\n", reason.unwrap_or_default());
        if variation.moves().len() > 1 {
            text += &wrapped_moves(variation.moves(), state, prefix.len());
        }
    }
    text += "\n";
    if let Some(best) = variations.first() {
        text += &draw_variation(state, best.moves(), paint);
    }
    text
}

/// Gives the value of the position in `state`, and draws each move's value if those were solved.
///
/// If nothing was proved, `why_unknown` is given as the reason. The caller words it, since only the
/// caller knows how its user can ask for more.
pub fn solution_text(
    solution: &Solution,
    why_unknown: &str,
    state: &SessionState,
    paint: Paint,
) -> String {
    let mover = name_beside_board(state.game().to_move(), state);
    let proved = solution.best.and_then(|best| Some((best.cell(), best.outlook()?)));
    let mut text = match proved {
        Some((cell, outlook)) => {
            let (value, best) = (proved_value(outlook), best_move_name(cell, state));
            format!("{mover} to move: {value}\nBest move: {best}\n")
        }
        None => format!("{mover} to move: unknown ({why_unknown})\n"),
    };
    if let Some(moves) = &solution.moves {
        text += "\n";
        text += &draw_move_values(state, moves, paint);
    }
    text
}

/// `draw`, or `win in 5 plies`.
fn proved_value(outlook: Outlook) -> String {
    let value = value_name(Some(outlook));
    let (Outlook::Win(distance) | Outlook::Loss(distance)) = outlook else { return value.into() };
    match distance {
        Distance::Exactly(1) => format!("{value} in 1 ply"),
        Distance::Exactly(plies) => format!("{value} in {plies} plies"),
        Distance::AtMost(plies) => format!("{value} in {plies} plies or fewer"),
        Distance::Unknown => format!("{value} (the budget ran out before the distance was proved)"),
    }
}

/// `2 3`, `h8` or, under gravity, `column 4`.
fn best_move_name(cell: Cell, state: &SessionState) -> String {
    if state.game().rules().has_gravity() {
        move_in_words(cell, state)
    } else if state.notation() == Notation::RowColumn {
        format!("{} {}", cell.row, cell.col)
    } else {
        move_name(cell, state)
    }
}

/// The whole review of the game in `state`: every move, the score graph, the board at the turning
/// point, and the game's result.
pub fn review_text(review: &Review, state: &SessionState, paint: Paint) -> String {
    let board = review.turning_point().and_then(|point| board_after(point.index + 1, state, paint));
    let mut text = review_body(review, state, board);
    if let Some(outcome) = state.game().outcome() {
        text += &describe(&Message::GameOver(outcome.clone()), state);
        text += "\n";
    }
    text
}

/// The review without the game's result. `board`, if given, is a picture of the turning point.
pub(super) fn review_body(review: &Review, state: &SessionState, board: Option<String>) -> String {
    let mut sections = vec![format!("Review: {}\n", game_summary(state))];
    if !review.moves().is_empty() {
        sections.push(move_list(review, state));
    }
    let scores = review.first_player_scores();
    if !scores.is_empty() {
        let players = [PlayerId::FIRST, PlayerId::SECOND];
        sections.push(score_graph(&scores, players.map(|player| state.symbol(player))));
        let mistakes = players.map(|player| {
            format!("{}: {}\n", name_and_symbol(player, state), mistake_counts(review, player))
        });
        sections.push(mistakes.concat());
    }
    let verdict = verdict(review, state);
    let advice =
        review.turning_point().and_then(|point| advice(&review.moves()[point.index], state));
    let instead = advice.map(|advice| format!("Instead, {advice}.\n")).unwrap_or_default();
    sections.push(match board {
        Some(board) => format!("{verdict}:\n\n{board}\n{instead}"),
        None => format!("{verdict}.\n{instead}"),
    });
    sections.join("\n")
}

/// Draws the game in `state` as it stood after its first `move_count` moves.
fn board_after(move_count: usize, state: &SessionState, paint: Paint) -> Option<String> {
    let mut game = state.game().clone();
    game.rewind(move_count);
    let earlier = SessionState::new(game, state.players().to_vec()).ok()?;
    Some(draw_painted_board(&earlier.with_notation(state.notation()), None, paint))
}

/// A row for each move. Under a marked move come the better move and its line.
fn move_list(review: &Review, state: &SessionState) -> String {
    let moves = review.moves();
    let number_width = moves.len().to_string().len();
    let symbol_width = symbol_width(state);
    let name_width =
        moves.iter().map(|reviewed| move_name(reviewed.cell, state).len()).max().unwrap_or(0);

    let mut text = String::new();
    for (number, reviewed) in (1..).zip(moves) {
        let prefix = format!(
            "{number:number_width$}. {} {} {:2} {:>4}  ",
            padded(&printable(state.symbol(reviewed.player)), symbol_width),
            padded(&move_name(reviewed.cell, state), name_width),
            reviewed.mark.map_or("", mark_symbol),
            score_label(reviewed),
        );
        let indent = prefix.width();
        let row = prefix + &comment(reviewed, state).unwrap_or_default();
        text += row.trim_end();
        text += "\n";
        if let (Some(advice), Some(better)) = (advice(reviewed, state), reviewed.advised_line()) {
            text += &format!("{:indent$}better: {advice}\n", "");
            if better.moves().len() > 1 {
                text += &wrapped_moves(better.moves(), state, indent + "better: ".len());
            }
        }
    }
    let mut played = moves.iter().filter_map(|reviewed| reviewed.played.as_ref());
    if played.any(|line| !line.is_proved()) {
        text += "A score is the mover's. A percentage is an estimate; a word is proved.\n";
    }
    if review.unsearched_count() > 0 {
        let moves = counted(review.unsearched_count(), "move");
        text +=
            &format!("The budget was too small to search {moves} for more than a win in one.\n");
    }
    text
}

/// The moves of a line, indented by `indent` columns and wrapped to fit a terminal.
fn wrapped_moves(moves: &[Cell], state: &SessionState, indent: usize) -> String {
    let names: Vec<String> = moves.iter().map(|&cell| move_name(cell, state)).collect();
    let name_width = names.iter().map(String::len).max().unwrap_or(0);
    // A row holds whole pairs of moves, so that every row starts with the same player.
    let pairs_per_row = (TERMINAL_WIDTH.saturating_sub(indent) / (name_width + 1) / 2).max(1);
    let rows = names.chunks(2 * pairs_per_row);
    rows.map(|row| format!("{:indent$}{}\n", "", row.join(" "))).collect()
}

/// Draws the first player's `scores` as a bar chart, labelled with the two players' symbols.
///
/// A bar points up where the first player is ahead, and down where the second is. In a long game,
/// a bar stands for several moves and shows the score after the last of them.
fn score_graph(scores: &[u8], [first_symbol, second_symbol]: [&str; 2]) -> String {
    const UP: i32 = 1;
    const DOWN: i32 = -1;

    let moves_per_bar = scores.len().div_ceil(GRAPH_WIDTH).max(1);
    let bar_width = (GRAPH_WIDTH / scores.len().max(1)).clamp(1, 3);
    let heights: Vec<i32> =
        scores.chunks(moves_per_bar).filter_map(<[u8]>::last).copied().map(bar_height).collect();
    let margin = first_symbol.width().max(second_symbol.width());

    // `level` counts rows from the axis outwards. Only the outermost row shows the symbol.
    let row = |direction: i32, level: usize, symbol: &str| {
        let label = if level == GRAPH_ROWS - 1 { symbol } else { "" };
        let mut row = format!("{} │", padded(label, margin));
        for height in &heights {
            let half_rows_left = height * direction - 2 * level as i32;
            let block = match half_rows_left {
                ..=0 => " ",
                1 if direction == UP => "▄",
                1 => "▀",
                2.. => "█",
            };
            row += &block.repeat(bar_width);
        }
        row
    };

    let bars_per_number = if bar_width == 1 { 10 } else { 5 };
    let mut move_numbers = String::new();
    for bar in 0..heights.len() {
        if bar == 0 || (bar + 1) % bars_per_number == 0 {
            let number = ((bar + 1) * moves_per_bar).min(scores.len());
            let column = bar * bar_width;
            move_numbers = format!("{move_numbers:column$}{number}");
        }
    }

    let mut rows = Vec::new();
    rows.extend((0..GRAPH_ROWS).rev().map(|level| row(UP, level, first_symbol)));
    rows.push(format!("{:margin$} ├{}", "", "─".repeat(heights.len() * bar_width)));
    rows.extend((0..GRAPH_ROWS).map(|level| row(DOWN, level, second_symbol)));
    rows.push(format!("{:margin$}  {move_numbers}", ""));
    rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
}

/// A bar's height in half rows: 0 for a score of 50, and `±2 * GRAPH_ROWS` for 100 and for 0.
fn bar_height(score: u8) -> i32 {
    let lead = f32::from(score) / 50.0 - 1.0;
    (lead * 2.0 * GRAPH_ROWS as f32).round() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_of_any_game_fits_a_terminal() {
        for moves in [1, 21, 22, 64, 65, 999, 100_000] {
            let graph = score_graph(&vec![100; moves], ["X", "O"]);
            assert!(
                graph.starts_with("X │█") && graph.lines().all(|line| line.chars().count() < 80)
            );
        }
    }
}

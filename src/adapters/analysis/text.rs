//! The results for a terminal.

use unicode_width::UnicodeWidthStr;

use super::commentary::value_name;
use crate::adapters::text::{padded, printable};
use crate::adapters::view::diagram::{draw_line, draw_values};
use crate::adapters::view::paint::Paint;
use crate::adapters::view::picture::{draw_painted_board, symbol_width};
use crate::adapters::view::tactics::{reason, what_it_does};
use crate::adapters::view::wording::{describe, move_in_words, move_name, rules_in_words};
use crate::app::analyse::{Lines, Solution};
use crate::app::review::{Mark, Review, ReviewedMove};
use crate::domain::{Cell, Distance, Message, Notation, Outlook, PlayerId, SessionState};
use crate::engine::{Analysis, Variation};

impl Lines<'_> {
    /// Each move with what it does and its line, and then the best line on the board.
    pub fn text(&self, paint: Paint) -> String {
        let (state, mut game) = (self.state, self.state.game().clone());
        let mover = printable(state.symbol(game.to_move()));
        let mut text = format!("{mover} to move: {}\n\n", rules_in_words(game.rules()));

        let name = |line: &Variation| move_name(line.decision().cell(), state);
        let widest = self.lines.iter().map(|line| name(line).len()).max().unwrap_or(0);
        let digits = self.lines.len().to_string().len();
        for (rank, line) in (1..).zip(&self.lines) {
            let head = format!("{rank:digits$}. {}  ", padded(&name(line), widest));
            let does = what_it_does(&mut game, line.decision().cell(), state);
            let why = line.decision().outlook().map(|outlook| reason(does.as_deref(), outlook));
            text += &format!("{head}{}\n", why.unwrap_or_default());
            if line.moves().len() > 1 {
                text += &wrapped_moves(line.moves(), state, head.len());
            }
        }
        let picture = self.lines.first().map(|best| draw_line(state, best.moves(), paint));
        text + "\n" + &picture.unwrap_or_default()
    }
}

impl Solution<'_> {
    /// The verdict, and each move's value on the board if those were asked for.
    pub fn text(&self, paint: Paint) -> String {
        match &self.moves {
            None => self.verdict(),
            Some(moves) => format!("{}\n{}", self.verdict(), draw_values(self.state, moves, paint)),
        }
    }

    fn verdict(&self) -> String {
        let (state, game) = (self.state, self.state.game());
        let mover = state.symbol(game.to_move());
        let Some((cell, outlook)) = self.best.and_then(|best| Some((best.cell(), best.outlook()?)))
        else {
            let why = match Analysis::can_solve(game) {
                true => "the budget ran out before a proof; --think gives it longer",
                false => {
                    "the search found no forced win or loss; noughts analyse gives an estimate"
                }
            };
            return format!("{mover} to move: unknown ({why})\n");
        };
        let distance = match outlook {
            Outlook::Win(distance) | Outlook::Loss(distance) => match distance {
                Distance::Exactly(1) => " in 1 ply".into(),
                Distance::Exactly(plies) => format!(" in {plies} plies"),
                Distance::AtMost(plies) => format!(" in {plies} plies or fewer"),
                Distance::Unknown => " (the budget ran out before the distance was proved)".into(),
            },
            Outlook::Draw | Outlook::Estimate(_) => String::new(),
        };
        let best = match (state.notation(), game.rules().has_gravity()) {
            (_, true) => move_in_words(cell, state),
            (Notation::RowColumn, false) => format!("{} {}", cell.row, cell.col),
            (_, false) => move_name(cell, state),
        };
        format!("{mover} to move: {}{distance}\nBest move: {best}\n", value_name(Some(outlook)))
    }
}

impl Review<'_> {
    /// Every move, the graph, the turning point on the board, and the result.
    pub fn text(&self, paint: Paint) -> String {
        let board = self.turn.and_then(|turn| {
            let mut game = self.state.game().clone();
            game.rewind(turn.index + 1);
            let then = SessionState::new(game, self.state.players().to_vec()).ok()?;
            Some(draw_painted_board(&then.with_notation(self.state.notation()), None, paint))
        });
        let outcome = self.state.game().outcome().cloned();
        let result = outcome.map(|end| describe(&Message::GameOver(end), self.state) + "\n");
        self.account(board) + &result.unwrap_or_default()
    }

    /// The review up to its conclusion, with a picture of the turning point if one is given.
    pub(crate) fn account(&self, board: Option<String>) -> String {
        let mut parts = vec![format!("Review: {}\n", self.subject())];
        if !self.moves.is_empty() {
            parts.push(self.list());
        }
        if !self.course().is_empty() {
            let players = [PlayerId::FIRST, PlayerId::SECOND];
            parts.push(graph(&self.course(), players.map(|player| self.state.symbol(player))));
            let tally = |player| format!("{}: {}\n", self.who(player), self.tally(player));
            parts.push(players.map(tally).concat());
        }
        let advice = self.turn.and_then(|turn| self.advice(&self.moves[turn.index]));
        let instead = advice.map(|advice| format!("Instead, {advice}.\n")).unwrap_or_default();
        parts.push(match board {
            Some(board) => format!("{}:\n\n{board}\n{instead}", self.verdict()),
            None => format!("{}.\n{instead}", self.verdict()),
        });
        parts.join("\n")
    }

    /// A line for each move, and under a fault the better move with its line.
    fn list(&self) -> String {
        let state = self.state;
        let digits = self.moves.len().to_string().len();
        let widest = self.moves.iter().map(|moved| move_name(moved.cell, state).len()).max();
        let symbols = symbol_width(state);
        let entry = |(number, moved): (usize, &ReviewedMove)| {
            let head = format!(
                "{number:digits$}. {} {} {:2} {:>4}  ",
                padded(&printable(state.symbol(moved.player)), symbols),
                padded(&move_name(moved.cell, state), widest.unwrap_or(0)),
                moved.mark.map_or("", Mark::sign),
                moved.score(),
            );
            let indent = head.width();
            let mut text =
                (head + &self.comment(moved).unwrap_or_default()).trim_end().to_owned() + "\n";
            if let Some((advice, better)) = self.advice(moved).zip(moved.remedy()) {
                text += &format!("{:indent$}better: {advice}\n", "");
                if better.moves().len() > 1 {
                    text += &wrapped_moves(better.moves(), state, indent + "better: ".len());
                }
            }
            text
        };
        let mut list: String = (1..).zip(&self.moves).map(entry).collect();
        if self.moves.iter().any(|moved| moved.score().ends_with('%')) {
            list += "A score is the mover's. A percentage is an estimate; a word is proved.\n";
        }
        list
    }
}

/// The rows on each side of the axis. Each shows two steps.
const ROWS: usize = 3;
const GRAPH_WIDTH: usize = 64;

/// Draws a bar for each of the first player's scores: upwards where that player is ahead, and
/// downwards where the second is. In a long game a bar is the last of several moves.
pub(crate) fn graph(course: &[u8], [first, second]: [&str; 2]) -> String {
    let moves_a_bar = course.len().div_ceil(GRAPH_WIDTH).max(1);
    let bar_width = (GRAPH_WIDTH / course.len().max(1)).clamp(1, 3);
    let scores = course.chunks(moves_a_bar).filter_map(<[u8]>::last);
    let steps = |score: &u8| ((f32::from(*score) / 50.0 - 1.0) * 2.0 * ROWS as f32).round() as i32;
    let bars: Vec<i32> = scores.map(steps).collect();

    let margin = first.width().max(second.width());
    let row = |side: i32, level: usize, label: &str| {
        let block = |bar: &i32| match bar * side - 2 * level as i32 {
            ..=0 => " ",
            1 if side > 0 => "▄",
            1 => "▀",
            2.. => "█",
        };
        let blocks: String = bars.iter().map(|bar| block(bar).repeat(bar_width)).collect();
        format!("{} │{blocks}", padded(if level == ROWS - 1 { label } else { "" }, margin))
    };
    let mut numbers = String::new();
    for bar in 0..bars.len() {
        let (number, column) = (((bar + 1) * moves_a_bar).min(course.len()), bar * bar_width);
        if bar == 0 || (bar + 1) % if bar_width == 1 { 10 } else { 5 } == 0 {
            numbers = format!("{numbers:column$}{number}");
        }
    }
    let lines = (0..ROWS).rev().map(|level| row(1, level, first));
    let lines = lines
        .chain([format!("{:margin$} ├{}", "", "─".repeat(bars.len() * bar_width))])
        .chain((0..ROWS).map(|level| row(-1, level, second)))
        .chain([format!("{:margin$}  {numbers}", "")]);
    lines.map(|line| line.trim_end().to_owned() + "\n").collect()
}

const WIDTH: usize = 80;

/// The moves, indented, on as many lines as they need. Every line ends in a newline.
pub(crate) fn wrapped_moves(line: &[Cell], state: &SessionState, indent: usize) -> String {
    let names: Vec<String> = line.iter().map(|&cell| move_name(cell, state)).collect();
    let widest = names.iter().map(String::len).max().unwrap_or(0);
    // An even number to a row, so that each row starts with the same player.
    let pairs = (WIDTH.saturating_sub(indent) / (widest + 1) / 2).max(1);
    names.chunks(2 * pairs).map(|row| format!("{:indent$}{}\n", "", row.join(" "))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_of_any_game_fits_a_terminal() {
        for moves in [1, 21, 22, 64, 65, 999, 100_000] {
            let graph = graph(&vec![100; moves], ["X", "O"]);
            assert!(
                graph.starts_with("X │█") && graph.lines().all(|line| line.chars().count() < 80)
            );
        }
    }
}

//! A review for a terminal.

use unicode_width::UnicodeWidthStr;

use super::graph::graph;
use super::judge::Mark;
use super::report::{Move, Review};
use crate::adapters::describe;
use crate::adapters::text::{padded, printable};
use crate::adapters::view::paint::Paint;
use crate::adapters::view::picture::{picture, symbol_width};
use crate::adapters::view::variation::{line_in_words, move_name};
use crate::domain::{Message, PlayerId, SessionState};

impl Review<'_> {
    /// Every move, the graph, the turning point on the board, and the result.
    pub fn text(&self, paint: Paint) -> String {
        let board = self.turn.and_then(|turn| {
            let mut game = self.state.game().clone();
            game.rewind(turn.index + 1);
            let then = SessionState::new(game, self.state.players().to_vec()).ok()?;
            Some(picture(&then.with_notation(self.state.notation()), None, paint))
        });
        let outcome = self.state.game().outcome().cloned();
        let result = outcome.map(|end| describe(&Message::GameOver(end), self.state) + "\n");
        self.account(board) + &result.unwrap_or_default()
    }

    /// The review up to its conclusion, with a picture of the turning point if one is given.
    pub(super) fn account(&self, board: Option<String>) -> String {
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
        let entry = |(number, moved): (usize, &Move)| {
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
                    text += &line_in_words(better.moves(), state, indent + "better: ".len());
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

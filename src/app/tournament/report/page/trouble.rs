//! What entrants have to mend.

use maud::{Markup, html};

use super::parts::{Report, replay};
use crate::adapters::view::text::counted;
use crate::app::tournament::report::words;
use crate::app::tournament::results::Standing;
use crate::app::tournament::sample::{Fate, Kept};

/// An entrant that prints more than this for each move is told so.
const CHATTY_LINES: u64 = 10;
const CHATTY_BYTES: u64 = 1000;

impl Report<'_> {
    /// Everything that somebody has to mend, in one place.
    pub(super) fn troubles(&self) -> Markup {
        let troubled = self
            .ranked
            .iter()
            .filter_map(|&(entrant, standing)| Some((entrant, self.trouble(entrant, standing)?)));
        let troubled: Vec<_> = troubled.collect();
        let warning = words::repeats_warning(self.results);
        html! {
            @if !troubled.is_empty() || warning.is_some() { h2 { "To mend" } }
            @for (entrant, trouble) in troubled {
                div.card.trouble { b { (self.link(entrant)) } (trouble) }
            }
            @if let Some(warning) = warning { p.card.warning { (warning) } }
        }
    }

    pub(super) fn trouble(&self, entrant: usize, standing: &Standing) -> Option<Markup> {
        let (forfeits, conduct) = (words::forfeits(standing), &standing.conduct);
        let (moves, record) = (conduct.timed_moves, standing.record());
        let prints_much =
            conduct.lines > CHATTY_LINES * moves || conduct.bytes > CHATTY_BYTES * moves;
        // The stack traces of one that mostly crashes are not chatter.
        let is_chatty = prints_much && 2 * record.forfeits() < record.games();
        let first = self.shelf.of(entrant).find(|game| game.seen_by(entrant).0 == Fate::Forfeited);
        (forfeits.is_some() || is_chatty).then(|| html! {
            @if let Some(forfeits) = forfeits {
                p { "It " (forfeits) ". " @if let Some(game) = first { (replay(game, "See a game")) } }
            }
            @if let Some(remark) = first.and_then(Kept::last_words) { pre { (remark) } }
            @if is_chatty {
                p {
                    "It printed " (counted(conduct.lines, "line")) " to standard error in "
                    (counted(moves, "move"))
                    ". Printing takes time, and only some lines are kept: print less."
                }
            }
        })
    }
}

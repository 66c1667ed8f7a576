//! What entrants have to mend.

use maud::{Markup, html};

use super::parts::{Report, replay};
use crate::adapters::text::{counted, printable};
use crate::app::tournament::report::words;
use crate::app::tournament::results::Standing;
use crate::app::tournament::sample::Fate;

/// A bot that prints more than this for each move is told so.
const CHATTY_LINES: u64 = 10;
const CHATTY_BYTES: u64 = 1000;

/// The summary gives so many of an entrant's reasons for a forfeit, and its own section them all.
const REASONS_IN_THE_SUMMARY: usize = 2;

impl Report<'_> {
    /// Everything that somebody has to mend, in one place.
    pub(super) fn troubles(&self) -> Option<Markup> {
        let cards = self.ranked.iter().filter_map(|&(entrant, standing)| {
            let trouble = self.trouble(entrant, standing, REASONS_IN_THE_SUMMARY)?;
            Some(html! { div.card.trouble { h3 { (self.link(entrant)) } (trouble) } })
        });
        let warning = words::repeats_warning(self.results);
        let cards: Vec<_> =
            cards.chain(warning.map(|it| html! { p.card.warning { (it) } })).collect();
        (!cards.is_empty()).then(|| html! { h2 { "To mend" } @for card in cards { (card) } })
    }

    pub(super) fn trouble(
        &self,
        entrant: usize,
        standing: &Standing,
        most: usize,
    ) -> Option<Markup> {
        let (forfeits, chatter) = (words::forfeits(standing), chatter(standing));
        let games =
            self.shelf.of(entrant).filter(|game| game.seen_by(entrant).0 == Fate::Forfeited);
        let games: Vec<_> = games.take(most).collect();
        (forfeits.is_some() || chatter.is_some()).then(|| html! {
            @if !games.is_empty() {
                p { "It forfeited " b { (counted(standing.record().forfeits(), "game")) } "." }
            } @else if let Some(forfeits) = forfeits {
                p { "It " (forfeits) "." }
            }
            @for game in games {
                p {
                    @let number = format!("Game {}", game.number);
                    // An empty board is not worth a look.
                    @if game.moves.is_empty() { span.faint { (number) } } @else { (replay(game, &number)) }
                    ": " (printable(game.forfeit().unwrap_or_default())) "."
                }
                @if let Some(remark) = game.last_words() { pre { (remark) } }
            }
            @if let Some(chatter) = chatter { p { (chatter) } }
        })
    }
}

/// The advice for a bot that prints too much.
fn chatter(standing: &Standing) -> Option<String> {
    let (conduct, record) = (&standing.conduct, standing.record());
    let moves = conduct.timed_moves;
    let prints_much = conduct.lines > CHATTY_LINES * moves || conduct.bytes > CHATTY_BYTES * moves;
    // The stack traces of one that mostly crashes are not chatter.
    (standing.is_bot && prints_much && 2 * record.forfeits() < record.games()).then(|| {
        format!(
            "It printed about {} ({} bytes) to standard error for each move. That uses up its \
             time, and only some lines are kept: print less.",
            counted(conduct.lines.div_ceil(moves.max(1)), "line"),
            conduct.bytes / moves.max(1),
        )
    })
}

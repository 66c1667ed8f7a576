//! The results as a page: the standings, a cross table, and a card for each entrant.

mod card;
mod parts;
mod shelf;
mod trouble;

use maud::{Markup, html};

use self::parts::{MOST_IN_A_TABLE, Report, figures, replay, table};
use self::shelf::Shelf;
use super::words::{self, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::page::{page, replayer_dialog};
use crate::app::tournament::results::Results;
use crate::domain::Notation;

/// In percent, for a cell of the cross table that is all wins or all losses.
const DEEPEST_TINT: f64 = 30.0;

/// The whole page. Its cells are written in this notation.
pub fn html(results: &Results, notation: Notation) -> String {
    let (shelf, ranked) = (Shelf::new(results, notation), results.ranked());
    let report = Report { results, shelf, ranked };
    let body = html! {
        h1 { "Tournament" }
        p.faint { (words::headline(results)) }
        div.summary {
            section { (report.standings()) }
            @if let Some(troubles) = report.troubles() { section.troubles { (troubles) } }
        }
        @if report.ranked.len() <= MOST_IN_A_TABLE { (report.cross_table()) }
        h2 { "Entrants" }
        @for &(entrant, standing) in &report.ranked { (report.card(entrant, standing)) }
        (replayer_dialog())
        (report.shelf.stored())
    };
    page("Noughts tournament", include_str!("page.css"), body)
}

impl Report<'_> {
    fn standings(&self) -> Markup {
        let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES);
        let rows = html! {
            @for &(entrant, standing) in &self.ranked {
                tr.forfeiting[standing.record().forfeits() > 0] {
                    (self.row_heading(standing.rank(), entrant))
                    (figures(words::standing_figures(standing)))
                    (figures(words::time_figures(standing)))
                }
            }
        };
        html! { h2 { "Standings" } (table("standings", "Entrant", titles, rows)) }
    }

    fn cross_table(&self) -> Markup {
        let rows = html! {
            @for (place, &(entrant, _)) in (1..).zip(&self.ranked) {
                tr {
                    (self.row_heading(place, entrant))
                    @for &(opponent, _) in &self.ranked { (self.cross_cell(entrant, opponent)) }
                }
            }
        };
        html! {
            h2 { "Cross table" }
            p.faint { "Each row's points against each column. An underlined one opens a game." }
            (table("cross", "Entrant", 1..=self.ranked.len(), rows))
        }
    }

    fn cross_cell(&self, entrant: usize, opponent: usize) -> Markup {
        let Some(pair) = self.results.between(entrant, opponent) else { return html! { td {} } };
        let Some(score) = pair.record().score() else { return html! { td {} } };
        let (points, lead) =
            (words::points(pair.record()), (DEEPEST_TINT * (2.0 * score - 1.0).abs()).round());
        let game = self.shelf.of(entrant).find(|game| game.seen_by(entrant).1 == opponent);
        html! {
            td.behind[score < 0.5] style={ "--lead:" (lead) "%" } title={ "against " (label(self.results, opponent)) } {
                @if let Some(game) = game { (replay(game, &points)) } @else { (points) }
            }
        }
    }
}

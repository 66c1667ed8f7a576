//! What the page's sections are made from.

use maud::{Markup, html};

use super::shelf::Shelf;
use crate::adapters::page::replay_button;
use crate::app::tournament::report::words::label;
use crate::app::tournament::results::{Results, Standing};
use crate::app::tournament::sample::Kept;

/// Tables of every pair grow with the square of the field, and nobody could read a larger one.
pub(super) const MOST_IN_A_TABLE: usize = 64;

pub(super) struct Report<'a> {
    pub(super) results: &'a Results,
    pub(super) shelf: Shelf<'a>,
    pub(super) ranked: Vec<(usize, &'a Standing)>,
}

impl Report<'_> {
    pub(super) fn row_heading(&self, number: usize, entrant: usize) -> Markup {
        html! { th scope="row" { span.rank.faint { (number) "." } " " (self.link(entrant)) } }
    }

    pub(super) fn link(&self, entrant: usize) -> Markup {
        html! { a href={ "#entrant-" (entrant + 1) } dir="auto" { (label(self.results, entrant)) } }
    }
}

pub(super) fn replay(game: &Kept, words: &str) -> Markup {
    replay_button(game.number as usize, words)
}

pub(super) fn figures(figures: impl IntoIterator<Item = String>) -> Markup {
    html! { @for figure in figures { td { (figure) } } }
}

/// A table of figures, which scrolls sideways on a narrow screen.
pub(super) fn table(
    class: &str,
    lead: &str,
    titles: impl Iterator<Item: ToString>,
    rows: Markup,
) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table.figures.(class) {
                thead { tr { th { (lead) } @for title in titles { th { (title.to_string()) } } } }
                tbody { (rows) }
            }
        }
    }
}

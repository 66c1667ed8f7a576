//! The results as a page: the standings, a cross table, and a card for each entrant.

use maud::{Markup, html};

use super::shelf::Shelf;
use super::words::{self, PAIR_TITLES, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::page::{page, replay_button, replayer_dialog};
use crate::adapters::view::text::{counted, printable};
use crate::app::tournament::results::{Results, Standing};
use crate::app::tournament::sample::{Fate, Kept};
use crate::domain::Notation;

/// Tables of every pair grow with the square of the field, and nobody could read a larger one.
const MOST_IN_A_TABLE: usize = 64;

/// An entrant that prints more than this for each move is told so.
const CHATTY_LINES: u64 = 10;
const CHATTY_BYTES: u64 = 1000;

/// The whole page. Its cells are written in this notation.
pub fn html(results: &Results, notation: Notation) -> String {
    let (shelf, ranked) = (Shelf::new(results, notation), results.ranked());
    let report = Report { results, shelf, ranked };
    let body = html! {
        h1 { "Tournament" }
        p.faint { (words::headline(results)) }
        (report.standings())
        (report.troubles())
        @if report.ranked.len() <= MOST_IN_A_TABLE { (report.cross_table()) }
        h2 { "Entrants" }
        @for &(entrant, standing) in &report.ranked { (report.card(entrant, standing)) }
        (replayer_dialog())
        (report.shelf.stored())
    };
    page("Noughts tournament", include_str!("page.css"), body)
}

struct Report<'a> {
    results: &'a Results,
    shelf: Shelf<'a>,
    ranked: Vec<(usize, &'a Standing)>,
}

impl Report<'_> {
    fn standings(&self) -> Markup {
        let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES);
        let rows = html! {
            @for &(entrant, standing) in &self.ranked {
                tr {
                    (self.row_heading(standing.rank(), entrant))
                    (figures(words::standing_figures(standing)))
                    (figures(words::time_figures(standing)))
                }
            }
        };
        html! { h2 { "Standings" } (table("standings", "Entrant", titles, rows)) }
    }

    /// Everything that somebody has to mend, in one place.
    fn troubles(&self) -> Markup {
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

    fn trouble(&self, entrant: usize, standing: &Standing) -> Option<Markup> {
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
        let points = words::points(pair.record());
        let game = self.shelf.of(entrant).find(|game| game.seen_by(entrant).1 == opponent);
        html! {
            td.ahead[score > 0.5].behind[score < 0.5] title={ "against " (label(self.results, opponent)) } {
                @if let Some(game) = game { (replay(game, &points)) } @else { (points) }
            }
        }
    }

    fn card(&self, entrant: usize, standing: &Standing) -> Markup {
        let ([points, score, wins, draws, losses, _], [mean, longest]) =
            (words::standing_figures(standing), words::time_figures(standing));
        html! {
            section.card.entrant id={ "entrant-" (entrant + 1) } {
                h3 { (standing.rank()) ". " bdi { (label(self.results, entrant)) } }
                p {
                    (points) " points (" (score) "): " (wins) " won, " (draws) " drawn, " (losses) " lost."
                    @if standing.conduct.times().is_some() {
                        " Mean move " (mean) ", longest " (longest) "."
                    }
                }
                @if let Some(trouble) = self.trouble(entrant, standing) { div.trouble { (trouble) } }
                (self.games(entrant))
                @if self.results.pairs().len() <= MOST_IN_A_TABLE.pow(2) / 2 { (self.opponents(entrant)) }
            }
        }
    }

    fn games(&self, entrant: usize) -> Markup {
        let games: Vec<_> = self.shelf.of(entrant).collect();
        html! {
            details open[self.ranked.len() <= 2] {
                summary { (counted(games.len(), "game")) " to replay" }
                ul.games {
                    @for game in games {
                        @let (fate, opponent) = game.seen_by(entrant);
                        @let verb = match fate {
                            Fate::Forfeited => "Forfeited to",
                            Fate::Lost => "Lost to",
                            Fate::Drew => "Drew with",
                            Fate::Won => "Beat",
                        };
                        li {
                            (replay(game, &format!("{verb} {}", label(self.results, opponent))))
                            small.faint { " game " (game.number) ", " (counted(game.moves.len(), "move")) }
                            @if let Some(reason) = game.forfeit().filter(|_| fate == Fate::Forfeited) {
                                br; small { (printable(reason)) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn opponents(&self, entrant: usize) -> Markup {
        let rows = html! {
            @for &(opponent, standing) in &self.ranked {
                @if let Some(pair) = self.results.between(entrant, opponent) {
                    tr {
                        (self.row_heading(standing.rank(), opponent))
                        (figures(words::pair_figures(&pair)))
                        td.repeats[pair.is_repetitive()] { (pair.distinct()) " of " (pair.compared()) }
                    }
                }
            }
        };
        let titles = PAIR_TITLES.into_iter().chain(["Different games"]);
        html! {
            details open[self.ranked.len() <= 2] {
                summary { "Results against each opponent" }
                (table("opponents", "Against", titles, rows))
            }
        }
    }

    fn row_heading(&self, number: usize, entrant: usize) -> Markup {
        html! { th scope="row" { span.faint { (number) ". " } (self.link(entrant)) } }
    }

    fn link(&self, entrant: usize) -> Markup {
        html! { a href={ "#entrant-" (entrant + 1) } dir="auto" { (label(self.results, entrant)) } }
    }
}

fn replay(game: &Kept, words: &str) -> Markup {
    replay_button(game.number as usize, words)
}

fn figures(figures: impl IntoIterator<Item = String>) -> Markup {
    html! { @for figure in figures { td { (figure) } } }
}

/// A table of figures, which scrolls sideways on a narrow screen.
fn table(class: &str, lead: &str, titles: impl Iterator<Item: ToString>, rows: Markup) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table.figures.(class) {
                thead { tr { th { (lead) } @for title in titles { th { (title.to_string()) } } } }
                tbody { (rows) }
            }
        }
    }
}

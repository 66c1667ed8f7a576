//! The results as a web page: what was played, the standings, the failures, a cross table, and a
//! card for each entrant with games to replay.

mod replays;

use maud::{Markup, html};

use self::replays::{Replays, replay_link};
use super::text::{self, PAIR_TITLES, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::page::{page, replayer_dialog};
use crate::adapters::text::{counted, printable};
use crate::app::tournament::{ForfeitGroup, GameResult, Results, Standing};
use crate::domain::Notation;

/// The strength of the colour of a cross table's cell that is all wins or all losses.
const MAX_TINT_PERCENT: f64 = 30.0;

/// A bot that prints more lines or bytes than this for an average move is advised to print less.
const MAX_LINES_PER_MOVE: u64 = 10;
const MAX_BYTES_PER_MOVE: u64 = 1000;

/// With more entrants the page is long, and starts with links to its parts.
const MAX_ENTRANTS_WITHOUT_CONTENTS: usize = 6;

/// Tables of every pair grow with the square of the entrants, and are unreadable beyond this
/// number.
const MAX_CROSS_TABLE_ENTRANTS: usize = 64;

/// The whole page. Moves are written in `notation`. For `openings_term`, see
/// [`repeats_warning`](text::repeats_warning).
pub fn html_report(results: &Results, notation: Notation, openings_term: &str) -> String {
    let (replays, ranked) = (Replays::new(results, notation), results.ranked());
    let report = Report { results, replays, ranked };
    let title = match (results.challenger(), results.standings().len()) {
        (Some(challenger), count) => {
            let opponents = counted(count - 1, "opponent");
            format!("Gauntlet: {} against {opponents}", label(results, challenger))
        }
        (None, 2) => format!("{} against {}", label(results, 0), label(results, 1)),
        (None, count) => format!("Round robin of {count}"),
    };
    let failures = report.failure_summary(openings_term);
    let has_cross_table =
        results.challenger().is_none() && report.ranked.len() <= MAX_CROSS_TABLE_ENTRANTS;
    let body = html! {
        h1 { (title) }
        p.faint { (text::headline(results)) }
        @if let Some(summary) = text::sprt_summary(results) { p.card.sprt { (summary) } }
        @if report.ranked.len() > MAX_ENTRANTS_WITHOUT_CONTENTS {
            nav aria-label="Contents" {
                @if failures.is_some() { a href="#to-mend" { "To mend" } }
                @if has_cross_table { a href="#cross-table" { "Cross table" } }
                a href="#entrants" { "Entrants" }
            }
        }
        div.summary {
            section {
                @match results.challenger() {
                    Some(challenger) => (report.gauntlet(challenger)),
                    None => { h2 { "Standings" } (report.standings(&report.ranked)) }
                }
            }
            @if let Some(failures) = failures { section.troubles { (failures) } }
        }
        @if has_cross_table { (report.cross_table()) }
        h2 #entrants { "Entrants" }
        @for &(entrant, standing) in &report.challenger_first() {
            (report.entrant_card(entrant, standing))
        }
        (replayer_dialog())
        (report.replays.markup())
    };
    page(&format!("{title} · Noughts"), include_str!("style.css"), body)
}

/// The data from which the page's sections are rendered.
struct Report<'a> {
    results: &'a Results,
    replays: Replays<'a>,
    /// The standings from best to worst, each with its entrant's index.
    ranked: Vec<(usize, &'a Standing)>,
}

impl Report<'_> {
    fn challenger_first(&self) -> Vec<(usize, &Standing)> {
        let mut entrants = self.ranked.clone();
        entrants.sort_by_key(|&(entrant, _)| Some(entrant) != self.results.challenger());
        entrants
    }

    /// `3.`, or nothing in a gauntlet, whose entrants do not meet the same opponents.
    fn rank(&self, entrant: usize) -> Option<String> {
        let rank = self.results.standings()[entrant].rank();
        self.results.challenger().is_none().then(|| format!("{rank}."))
    }

    fn standings(&self, entrants: &[(usize, &Standing)]) -> Markup {
        let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES);
        let rows = html! {
            @for &(entrant, standing) in entrants {
                tr.forfeiting[standing.record().forfeits() > 0] {
                    (self.row_heading(entrant))
                    (figure_cells(text::standing_figures(standing)))
                    (figure_cells(text::time_figures(standing)))
                }
            }
        };
        table("standings", "Entrant", titles, rows)
    }

    fn gauntlet(&self, challenger: usize) -> Markup {
        html! {
            h2 { "The challenger" }
            (self.standings(&[(challenger, &self.results.standings()[challenger])]))
            h2 { "Its results against each opponent" }
            p.faint { "The opponents did not play each other, so there are no ranks." }
            (self.opponents_table(challenger))
        }
    }

    /// The script makes this table one tab stop.
    fn cross_table(&self) -> Markup {
        html! {
            h2 #cross-table { "Cross table" }
            p.faint {
                "Each row's points against each column. The columns are in the order of the rows. "
                "An underlined figure opens a game."
            }
            div.scroll.frame tabindex="0" {
                table.figures.cross role="grid" aria-labelledby="cross-table" {
                    thead { tr {
                        th { "Entrant" }
                        @for &(entrant, standing) in &self.ranked {
                            @let name = label(self.results, entrant);
                            th scope="col" title=(name) aria-label=(name) { (standing.rank()) }
                        }
                    } }
                    tbody {
                        @for &(entrant, _) in &self.ranked {
                            tr {
                                (self.row_heading(entrant))
                                @for &(opponent, _) in &self.ranked { (self.cross_cell(entrant, opponent)) }
                            }
                        }
                    }
                }
            }
        }
    }

    fn cross_cell(&self, entrant: usize, opponent: usize) -> Markup {
        let Some(pair) = self.results.between(entrant, opponent) else {
            return html! { td.own[entrant == opponent] {} };
        };
        let Some(score) = pair.record().score() else { return html! { td {} } };
        let (points, tint) =
            (text::points(pair.record()), (MAX_TINT_PERCENT * (2.0 * score - 1.0).abs()).round());
        let game =
            self.replays.with_moves(entrant).find(|game| game.opponent_of(entrant) == opponent);
        html! {
            td.behind[score < 0.5] style={ "--lead:" (tint) "%" } title={ "against " (label(self.results, opponent)) } {
                @if let Some(game) = game { (replay_link(game, &points)) } @else { (points) }
            }
        }
    }

    /// The section that lists every entrant's failures, and the warning about repeats.
    fn failure_summary(&self, openings_term: &str) -> Option<Markup> {
        let cards = self.challenger_first().into_iter().filter_map(|(entrant, standing)| {
            let failures = self.failures(entrant, standing, 1)?;
            Some(html! { div.card.trouble { h3 { (self.link(entrant)) } (failures) } })
        });
        let warning = text::repeats_warning(self.results, openings_term);
        let cards: Vec<_> =
            cards.chain(warning.map(|warning| html! { p.card.warning { (warning) } })).collect();
        (!cards.is_empty())
            .then(|| html! { h2 #to-mend { "To mend" } @for card in cards { (card) } })
    }

    /// An entrant's forfeits by kind, each with at most `examples` games, and any advice on its
    /// output.
    fn failures(&self, entrant: usize, standing: &Standing, examples: usize) -> Option<Markup> {
        let (groups, advice) = (standing.forfeit_groups(), output_advice(standing));
        (!groups.is_empty() || advice.is_some()).then(|| html! {
            @if !groups.is_empty() {
                @let record = standing.record();
                p { "It forfeited " (record.forfeits()) " of " (counted(record.games(), "game")) "." }
            }
            @for group in groups { (self.forfeit_group(entrant, group, examples)) }
            @if let Some(advice) = advice { p { (advice) } }
        })
    }

    fn forfeit_group(&self, entrant: usize, group: &ForfeitGroup, examples: usize) -> Markup {
        let games = self.replays.played_by(entrant).filter(|game| {
            game.result_for(entrant) == GameResult::Forfeited
                && game.forfeit_kind == Some(group.kind)
        });
        let games: Vec<_> = games.take(examples).collect();
        html! {
            div.forfeits {
                b { (text::forfeit_count(group)) }
                @if games.is_empty() {
                    p { "Game " (group.first_game) ": " (printable(&group.first_reason)) "." }
                }
                @for game in games {
                    p {
                        (replay_link(game, &format!("Game {}", game.number)))
                        ": " (printable(game.forfeit_reason().unwrap_or_default())) "."
                    }
                    @if let Some(excerpt) = game.forfeit_output() { pre { (excerpt) } }
                }
            }
        }
    }

    fn entrant_card(&self, entrant: usize, standing: &Standing) -> Markup {
        let ([points, score, wins, draws, losses, _], [mean, longest]) =
            (text::standing_figures(standing), text::time_figures(standing));
        html! {
            section.card.entrant id={ "entrant-" (entrant + 1) } {
                h3 { @if let Some(rank) = self.rank(entrant) { (rank) " " } bdi { (label(self.results, entrant)) } }
                p {
                    (points) " points (" (score) "): " (wins) " won, " (draws) " drawn, " (losses) " lost."
                    @if standing.stats().move_times().is_some() {
                        " Mean move " (mean) ", longest " (longest) "."
                    }
                }
                @if let Some(failures) = self.failures(entrant, standing, usize::MAX) { div.trouble { (failures) } }
                @if self.replays.played_by(entrant).next().is_some() { (self.game_list(entrant)) }
                @if self.results.pairs().len() <= MAX_CROSS_TABLE_ENTRANTS.pow(2) / 2 {
                    details open[self.ranked.len() <= 2] {
                        summary { "Results against each opponent" }
                        (self.opponents_table(entrant))
                    }
                }
            }
        }
    }

    fn game_list(&self, entrant: usize) -> Markup {
        let games: Vec<_> = self.replays.played_by(entrant).collect();
        html! {
            details open[self.ranked.len() <= 2] {
                summary { (counted(games.len(), "game")) " to replay" }
                ul.games {
                    @for game in games {
                        @let opponent = game.opponent_of(entrant);
                        @let verb = match game.result_for(entrant) {
                            GameResult::Forfeited => "Forfeited to",
                            GameResult::Lost => "Lost to",
                            GameResult::Drew => "Drew with",
                            GameResult::Won => "Beat",
                        };
                        li {
                            (replay_link(game, &format!("{verb} {}", label(self.results, opponent))))
                            small.faint { " game " (game.number) ", " (counted(game.moves.len(), "move")) }
                        }
                    }
                }
            }
        }
    }

    fn opponents_table(&self, entrant: usize) -> Markup {
        let rows = html! {
            @for &(opponent, _) in &self.ranked {
                @if let Some(pair) = self.results.between(entrant, opponent) {
                    tr {
                        (self.row_heading(opponent))
                        (figure_cells(text::pair_figures(&pair)))
                        td.repeats[pair.is_repetitive()] { (pair.distinct()) " of " (pair.compared_games()) }
                    }
                }
            }
        };
        let titles = PAIR_TITLES.into_iter().chain(["Different games"]);
        table("opponents", "Against", titles, rows)
    }

    fn row_heading(&self, entrant: usize) -> Markup {
        html! {
            th scope="row" { div {
                @if let Some(rank) = self.rank(entrant) { span.rank.faint { (rank) } }
                (self.link(entrant))
            } }
        }
    }

    /// The entrant's label, as a link to its card.
    fn link(&self, entrant: usize) -> Markup {
        html! { a href={ "#entrant-" (entrant + 1) } dir="auto" { (label(self.results, entrant)) } }
    }
}

/// Advice for the author of a bot that prints too much.
fn output_advice(standing: &Standing) -> Option<String> {
    let (output, moves) = (standing.stats().output(), standing.stats().timed_moves());
    let prints_too_much =
        output.lines > MAX_LINES_PER_MOVE * moves || output.bytes > MAX_BYTES_PER_MOVE * moves;
    // The output of a bot that mostly crashes is stack traces, and printing less would not help it.
    let mostly_forfeits = 2 * standing.record().forfeits() >= standing.record().games();
    (standing.is_bot() && prints_too_much && !mostly_forfeits).then(|| {
        format!(
            "It printed about {} ({} bytes) to standard error for each move. That uses up its \
             time, and only some lines are kept: print less.",
            counted(output.lines.div_ceil(moves.max(1)), "line"),
            output.bytes / moves.max(1),
        )
    })
}

fn figure_cells(figures: impl IntoIterator<Item = String>) -> Markup {
    html! { @for figure in figures { td { (figure) } } }
}

/// A table of figures, which scrolls sideways on a narrow screen.
fn table(
    class: &str,
    first_title: &str,
    titles: impl Iterator<Item = &'static str>,
    rows: Markup,
) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table.figures.(class) {
                thead { tr { th { (first_title) } @for title in titles { th { (title) } } } }
                tbody { (rows) }
            }
        }
    }
}

//! The results as a web page: the standings, the failures, a cross table, and a card for each
//! entrant with games to replay.

use maud::{Markup, html};

use super::text::{self, PAIR_TITLES, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::page::{EmbeddedGame, Note, page, replay_button, replayer_dialog};
use crate::adapters::text::{counted, printable};
use crate::app::tournament::{GameResult, Results, SYMBOLS, SampledGame, Standing};
use crate::domain::{Game, Notation, Player, SessionState};

/// The strength of the colour of a cross table's cell that is all wins or all losses.
const MAX_TINT_PERCENT: f64 = 30.0;

/// A bot that prints more lines or bytes than this for an average move is advised to print less.
const MAX_LINES_PER_MOVE: u64 = 10;
const MAX_BYTES_PER_MOVE: u64 = 1000;

/// The most forfeits that the summary shows for one entrant. The entrant's card shows the whole
/// sample.
const MAX_FORFEITS_IN_SUMMARY: usize = 2;

/// Tables of every pair grow with the square of the entrants, and are unreadable beyond this
/// number.
const MAX_CROSS_TABLE_ENTRANTS: usize = 64;

/// The most that embedded games may add to the page. It keeps the page for a school class under 5
/// MB.
const MAX_EMBEDDED_BYTES: usize = 3_500_000;

/// Roughly the size of a game's links in the cards of its two entrants.
const LISTING_BYTES: usize = 400;

/// The whole page. Moves are written in `notation`. For `openings_term`, see
/// [`repeats_warning`](text::repeats_warning).
pub fn html_report(results: &Results, notation: Notation, openings_term: &str) -> String {
    let (embedded, ranked) = (EmbeddedGames::new(results, notation), results.ranked());
    let report = Report { results, embedded, ranked };
    let body = html! {
        h1 { "Tournament" }
        p.faint { (text::headline(results)) }
        div.summary {
            section { (report.standings()) }
            @if let Some(failures) = report.failure_summary(openings_term) { section.troubles { (failures) } }
        }
        @if report.ranked.len() <= MAX_CROSS_TABLE_ENTRANTS { (report.cross_table()) }
        h2 { "Entrants" }
        @for &(entrant, standing) in &report.ranked { (report.entrant_card(entrant, standing)) }
        (replayer_dialog())
        (report.embedded.markup())
    };
    page("Noughts tournament", include_str!("style.css"), body)
}

/// The data from which the page's sections are rendered.
struct Report<'a> {
    results: &'a Results,
    embedded: EmbeddedGames<'a>,
    /// The standings from best to worst, each with its entrant's index.
    ranked: Vec<(usize, &'a Standing)>,
}

impl Report<'_> {
    fn standings(&self) -> Markup {
        let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES);
        let rows = html! {
            @for &(entrant, standing) in &self.ranked {
                tr.forfeiting[standing.record().forfeits() > 0] {
                    (self.row_heading(standing.rank(), entrant))
                    (figure_cells(text::standing_figures(standing)))
                    (figure_cells(text::time_figures(standing)))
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
        let (points, tint) =
            (text::points(pair.record()), (MAX_TINT_PERCENT * (2.0 * score - 1.0).abs()).round());
        let game =
            self.embedded.played_by(entrant).find(|game| game.opponent_of(entrant) == opponent);
        html! {
            td.behind[score < 0.5] style={ "--lead:" (tint) "%" } title={ "against " (label(self.results, opponent)) } {
                @if let Some(game) = game { (replay_link(game, &points)) } @else { (points) }
            }
        }
    }

    /// The section that lists every entrant's failures, and the warning about repeats.
    fn failure_summary(&self, openings_term: &str) -> Option<Markup> {
        let cards = self.ranked.iter().filter_map(|&(entrant, standing)| {
            let failures = self.failures(entrant, standing, MAX_FORFEITS_IN_SUMMARY)?;
            Some(html! { div.card.trouble { h3 { (self.link(entrant)) } (failures) } })
        });
        let warning = text::repeats_warning(self.results, openings_term);
        let cards: Vec<_> =
            cards.chain(warning.map(|warning| html! { p.card.warning { (warning) } })).collect();
        (!cards.is_empty()).then(|| html! { h2 { "To mend" } @for card in cards { (card) } })
    }

    /// An entrant's forfeits, with at most `max_games` examples, and any advice on its output.
    fn failures(&self, entrant: usize, standing: &Standing, max_games: usize) -> Option<Markup> {
        let (forfeits, advice) = (text::forfeit_summary(standing), output_advice(standing));
        let games = self
            .embedded
            .played_by(entrant)
            .filter(|game| game.result_for(entrant) == GameResult::Forfeited);
        let games: Vec<_> = games.take(max_games).collect();
        (forfeits.is_some() || advice.is_some()).then(|| html! {
            @if !games.is_empty() {
                p { "It forfeited " b { (counted(standing.record().forfeits(), "game")) } "." }
            } @else if let Some(forfeits) = forfeits {
                p { "It " (forfeits) "." }
            }
            @for game in games {
                p {
                    @let number = format!("Game {}", game.number);
                    // A game with no moves has nothing to replay.
                    @if game.moves.is_empty() { span.faint { (number) } } @else { (replay_link(game, &number)) }
                    ": " (printable(game.forfeit_reason().unwrap_or_default())) "."
                }
                @if let Some(excerpt) = game.forfeit_output() { pre { (excerpt) } }
            }
            @if let Some(advice) = advice { p { (advice) } }
        })
    }

    fn entrant_card(&self, entrant: usize, standing: &Standing) -> Markup {
        let ([points, score, wins, draws, losses, _], [mean, longest]) =
            (text::standing_figures(standing), text::time_figures(standing));
        html! {
            section.card.entrant id={ "entrant-" (entrant + 1) } {
                h3 { (standing.rank()) ". " bdi { (label(self.results, entrant)) } }
                p {
                    (points) " points (" (score) "): " (wins) " won, " (draws) " drawn, " (losses) " lost."
                    @if standing.stats().move_times().is_some() {
                        " Mean move " (mean) ", longest " (longest) "."
                    }
                }
                @if let Some(failures) = self.failures(entrant, standing, usize::MAX) { div.trouble { (failures) } }
                @if self.embedded.played_by(entrant).next().is_some() { (self.game_list(entrant)) }
                @if self.results.pairs().len() <= MAX_CROSS_TABLE_ENTRANTS.pow(2) / 2 { (self.opponents_table(entrant)) }
            }
        }
    }

    fn game_list(&self, entrant: usize) -> Markup {
        let games: Vec<_> = self.embedded.played_by(entrant).collect();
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
            @for &(opponent, standing) in &self.ranked {
                @if let Some(pair) = self.results.between(entrant, opponent) {
                    tr {
                        (self.row_heading(standing.rank(), opponent))
                        (figure_cells(text::pair_figures(&pair)))
                        td.repeats[pair.is_repetitive()] { (pair.distinct()) " of " (pair.compared_games()) }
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
        html! { th scope="row" { span.rank.faint { (number) "." } " " (self.link(entrant)) } }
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

fn replay_link(game: &SampledGame, caption: &str) -> Markup {
    replay_button(game.number as usize, caption)
}

fn figure_cells(figures: impl IntoIterator<Item = String>) -> Markup {
    html! { @for figure in figures { td { (figure) } } }
}

/// A table of figures, which scrolls sideways on a narrow screen.
fn table(
    class: &str,
    first_title: &str,
    titles: impl Iterator<Item: ToString>,
    rows: Markup,
) -> Markup {
    html! {
        div.scroll tabindex="0" {
            table.figures.(class) {
                thead { tr { th { (first_title) } @for title in titles { th { (title.to_string()) } } } }
                tbody { (rows) }
            }
        }
    }
}

/// The games that the page can replay: as many of the sample as fit in [`MAX_EMBEDDED_BYTES`].
struct EmbeddedGames<'a> {
    templates: Vec<Markup>,
    /// For each entrant, its games: forfeits first, then losses, draws and wins.
    by_entrant: Vec<Vec<&'a SampledGame>>,
}

impl<'a> EmbeddedGames<'a> {
    fn new(results: &'a Results, notation: Notation) -> Self {
        let mut by_entrant = vec![Vec::new(); results.standings().len()];
        let (mut templates, mut bytes_left) = (Vec::new(), MAX_EMBEDDED_BYTES);
        for game in results.sample().games() {
            let Some(markup) = embed(game, results, notation) else { continue };
            let Some(left) = bytes_left.checked_sub(markup.0.len() + LISTING_BYTES) else { break };
            bytes_left = left;
            templates.push(markup);
            for entrant in game.entrants {
                by_entrant[entrant].push(game);
            }
        }
        for (entrant, games) in by_entrant.iter_mut().enumerate() {
            games.sort_by_key(|game| (game.result_for(entrant), game.number));
        }
        Self { templates, by_entrant }
    }

    fn played_by(&self, entrant: usize) -> impl Iterator<Item = &'a SampledGame> {
        self.by_entrant[entrant].iter().copied()
    }

    fn markup(&self) -> Markup {
        html! { @for template in &self.templates { (template) } }
    }
}

/// The markup from which the page replays a game. Its moves were legal when they were played, so
/// the result is never `None` in practice.
fn embed(sampled: &SampledGame, results: &Results, notation: Notation) -> Option<Markup> {
    let mut game = Game::new(results.rules());
    sampled.moves.iter().try_for_each(|&cell| game.play(cell)).ok()?;
    if let Some(ending) = sampled.ending.clone().filter(|_| !game.is_over()) {
        game.end(ending).ok()?;
    }
    let labels = sampled.entrants.map(|entrant| results.standings()[entrant].label());
    let players = SYMBOLS
        .into_iter()
        .zip(labels)
        .map(|(symbol, name)| Player::new(symbol, name).with_name(name));
    let state = SessionState::new(game, players.collect()).ok()?.with_notation(notation);
    let mut replay = EmbeddedGame::new(&state).with_title(format!("Game {}", sampled.number));
    for excerpt in &sampled.excerpts {
        let text = text::excerpt(excerpt);
        replay = replay.with_note(excerpt.move_number, Note::new(html! { pre { (text) } }));
    }
    Some(replay.to_html(sampled.number as usize))
}

//! The results as a page: the standings, a cross table, and a card for each entrant.

use maud::{Markup, html};

use super::text::{self, PAIR_TITLES, STANDING_TITLES, TIME_TITLES, label};
use crate::adapters::page::{Note, Replay, page, replay_button, replayer_dialog};
use crate::adapters::text::{counted, printable};
use crate::app::tournament::{GameResult, Results, SYMBOLS, SampledGame, Standing};
use crate::domain::{Game, Notation, Player, SessionState};

/// In percent, for a cell of the cross table that is all wins or all losses.
const MAX_TINT_PERCENT: f64 = 30.0;

/// The whole page. Its cells are written in this notation.
pub fn html(results: &Results, notation: Notation) -> String {
    let (embedded, ranked) = (EmbeddedGames::new(results, notation), results.ranked());
    let report = Report { results, embedded, ranked };
    let body = html! {
        h1 { "Tournament" }
        p.faint { (text::headline(results)) }
        div.summary {
            section { (report.standings()) }
            @if let Some(troubles) = report.troubles() { section.troubles { (troubles) } }
        }
        @if report.ranked.len() <= MAX_CROSS_TABLE_ENTRANTS { (report.cross_table()) }
        h2 { "Entrants" }
        @for &(entrant, standing) in &report.ranked { (report.card(entrant, standing)) }
        (replayer_dialog())
        (report.embedded.stored())
    };
    page("Noughts tournament", include_str!("html.css"), body)
}

impl Report<'_> {
    fn standings(&self) -> Markup {
        let titles = STANDING_TITLES.into_iter().chain(TIME_TITLES);
        let rows = html! {
            @for &(entrant, standing) in &self.ranked {
                tr.forfeiting[standing.record().forfeits() > 0] {
                    (self.row_heading(standing.rank(), entrant))
                    (figures(text::standing_figures(standing)))
                    (figures(text::time_figures(standing)))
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
            (text::points(pair.record()), (MAX_TINT_PERCENT * (2.0 * score - 1.0).abs()).round());
        let game = self.embedded.of(entrant).find(|game| game.seen_by(entrant).1 == opponent);
        html! {
            td.behind[score < 0.5] style={ "--lead:" (lead) "%" } title={ "against " (label(self.results, opponent)) } {
                @if let Some(game) = game { (replay(game, &points)) } @else { (points) }
            }
        }
    }
}

/// A bot that prints more than this for each move is told so.
const MAX_LINES_PER_MOVE: u64 = 10;
const MAX_BYTES_PER_MOVE: u64 = 1000;

/// The summary gives so many of an entrant's reasons for a forfeit, and its own section them all.
const MAX_FORFEITS_IN_SUMMARY: usize = 2;

impl Report<'_> {
    /// Everything that somebody has to mend, in one place.
    fn troubles(&self) -> Option<Markup> {
        let cards = self.ranked.iter().filter_map(|&(entrant, standing)| {
            let trouble = self.trouble(entrant, standing, MAX_FORFEITS_IN_SUMMARY)?;
            Some(html! { div.card.trouble { h3 { (self.link(entrant)) } (trouble) } })
        });
        let warning = text::repeats_warning(self.results);
        let cards: Vec<_> =
            cards.chain(warning.map(|it| html! { p.card.warning { (it) } })).collect();
        (!cards.is_empty()).then(|| html! { h2 { "To mend" } @for card in cards { (card) } })
    }

    fn trouble(&self, entrant: usize, standing: &Standing, most: usize) -> Option<Markup> {
        let (forfeits, output_advice) = (text::forfeits(standing), output_advice(standing));
        let games = self
            .embedded
            .of(entrant)
            .filter(|game| game.seen_by(entrant).0 == GameResult::Forfeited);
        let games: Vec<_> = games.take(most).collect();
        (forfeits.is_some() || output_advice.is_some()).then(|| html! {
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
                @if let Some(excerpt) = game.forfeit_output() { pre { (excerpt) } }
            }
            @if let Some(output_advice) = output_advice { p { (output_advice) } }
        })
    }
}

/// The advice for a bot that prints too much.
fn output_advice(standing: &Standing) -> Option<String> {
    let (stats, record) = (&standing.stats, standing.record());
    let moves = stats.timed_moves;
    let prints_much =
        stats.lines > MAX_LINES_PER_MOVE * moves || stats.bytes > MAX_BYTES_PER_MOVE * moves;
    // The stack traces of one that mostly crashes are not chatter.
    (standing.is_bot && prints_much && 2 * record.forfeits() < record.games()).then(|| {
        format!(
            "It printed about {} ({} bytes) to standard error for each move. That uses up its \
             time, and only some lines are kept: print less.",
            counted(stats.lines.div_ceil(moves.max(1)), "line"),
            stats.bytes / moves.max(1),
        )
    })
}

impl Report<'_> {
    fn card(&self, entrant: usize, standing: &Standing) -> Markup {
        let ([points, score, wins, draws, losses, _], [mean, longest]) =
            (text::standing_figures(standing), text::time_figures(standing));
        html! {
            section.card.entrant id={ "entrant-" (entrant + 1) } {
                h3 { (standing.rank()) ". " bdi { (label(self.results, entrant)) } }
                p {
                    (points) " points (" (score) "): " (wins) " won, " (draws) " drawn, " (losses) " lost."
                    @if standing.stats.times().is_some() {
                        " Mean move " (mean) ", longest " (longest) "."
                    }
                }
                @if let Some(trouble) = self.trouble(entrant, standing, usize::MAX) { div.trouble { (trouble) } }
                @if self.embedded.of(entrant).next().is_some() { (self.games(entrant)) }
                @if self.results.pairs().len() <= MAX_CROSS_TABLE_ENTRANTS.pow(2) / 2 { (self.opponents(entrant)) }
            }
        }
    }

    fn games(&self, entrant: usize) -> Markup {
        let games: Vec<_> = self.embedded.of(entrant).collect();
        html! {
            details open[self.ranked.len() <= 2] {
                summary { (counted(games.len(), "game")) " to replay" }
                ul.games {
                    @for game in games {
                        @let (fate, opponent) = game.seen_by(entrant);
                        @let verb = match fate {
                            GameResult::Forfeited => "Forfeited to",
                            GameResult::Lost => "Lost to",
                            GameResult::Drew => "Drew with",
                            GameResult::Won => "Beat",
                        };
                        li {
                            (replay(game, &format!("{verb} {}", label(self.results, opponent))))
                            small.faint { " game " (game.number) ", " (counted(game.moves.len(), "move")) }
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
                        (figures(text::pair_figures(&pair)))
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
}

/// Tables of every pair grow with the square of the field, and nobody could read a larger one.
const MAX_CROSS_TABLE_ENTRANTS: usize = 64;

struct Report<'a> {
    results: &'a Results,
    embedded: EmbeddedGames<'a>,
    ranked: Vec<(usize, &'a Standing)>,
}

impl Report<'_> {
    fn row_heading(&self, number: usize, entrant: usize) -> Markup {
        html! { th scope="row" { span.rank.faint { (number) "." } " " (self.link(entrant)) } }
    }

    fn link(&self, entrant: usize) -> Markup {
        html! { a href={ "#entrant-" (entrant + 1) } dir="auto" { (label(self.results, entrant)) } }
    }
}

fn replay(game: &SampledGame, words: &str) -> Markup {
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

/// What the games may add to a page, which leaves a class's page under 5 MB.
const MAX_EMBEDDED_BYTES: usize = 3_500_000;

/// About what it takes to list a game under both of its entrants.
const LISTING_BYTES: usize = 400;

struct EmbeddedGames<'a> {
    stored: Vec<Markup>,
    /// For each entrant, the games that it played in, from its forfeits to its wins.
    by_entrant: Vec<Vec<&'a SampledGame>>,
}

impl<'a> EmbeddedGames<'a> {
    fn new(results: &'a Results, notation: Notation) -> Self {
        let mut by_entrant = vec![Vec::new(); results.standings().len()];
        let (mut stored, mut room) = (Vec::new(), MAX_EMBEDDED_BYTES);
        for game in results.sample.games() {
            let Some(markup) = store(game, results, notation) else { continue };
            let Some(left) = room.checked_sub(markup.0.len() + LISTING_BYTES) else { break };
            room = left;
            stored.push(markup);
            game.seated.iter().for_each(|&entrant| by_entrant[entrant].push(game));
        }
        for (entrant, games) in by_entrant.iter_mut().enumerate() {
            games.sort_by_key(|game| (game.seen_by(entrant).0, game.number));
        }
        Self { stored, by_entrant }
    }

    fn of(&self, entrant: usize) -> impl Iterator<Item = &'a SampledGame> {
        self.by_entrant[entrant].iter().copied()
    }

    fn stored(&self) -> Markup {
        html! { @for game in &self.stored { (game) } }
    }
}

/// A game that was played once can be played again, so there is always a result.
fn store(kept: &SampledGame, results: &Results, notation: Notation) -> Option<Markup> {
    let mut game = Game::new(results.rules);
    kept.moves.iter().try_for_each(|&cell| game.play(cell)).ok()?;
    if let Some(ending) = kept.ending.clone().filter(|_| !game.is_over()) {
        game.end(ending).ok()?;
    }
    let labels = kept.seated.map(|entrant| &results.standings()[entrant].label);
    let players = SYMBOLS
        .into_iter()
        .zip(labels)
        .map(|(symbol, name)| Player::new(symbol, name).with_name(name));
    let state = SessionState::new(game, players.collect()).ok()?.with_notation(notation);
    let replay = kept.excerpts.iter().fold(Replay::new(&state), |replay, excerpt| {
        replay.with_note(excerpt.turn, Note::new(html! { pre { (excerpt.text) } }))
    });
    Some(replay.stored(kept.number as usize))
}

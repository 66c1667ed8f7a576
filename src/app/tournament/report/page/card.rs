//! One entrant's section.

use maud::{Markup, html};

use super::parts::{MOST_IN_A_TABLE, Report, figures, replay, table};
use crate::adapters::text::counted;
use crate::app::tournament::report::words::{self, PAIR_TITLES, label};
use crate::app::tournament::results::Standing;
use crate::app::tournament::sample::Fate;

impl Report<'_> {
    pub(super) fn card(&self, entrant: usize, standing: &Standing) -> Markup {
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
                @if let Some(trouble) = self.trouble(entrant, standing, usize::MAX) { div.trouble { (trouble) } }
                @if self.shelf.of(entrant).next().is_some() { (self.games(entrant)) }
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
}

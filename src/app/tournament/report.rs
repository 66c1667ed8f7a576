//! A tournament's results as tables, or as JSON.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::elo::Elo;
use super::{Results, Tournament};
use crate::adapters::view::text::{counted, padded, printable};
use crate::adapters::view::wording::rules_in_force;

impl Results {
    /// The standings, the cross table, each pair's score and Elo difference, and the forfeits.
    pub fn to_text(&self, plan: &Tournament) -> String {
        let labels = plan.labels();
        let mut ranked: Vec<usize> = (0..labels.len()).collect();
        ranked.sort_by(|&a, &b| self.total(b).points().total_cmp(&self.total(a).points()));

        let played = match (self.games(), plan.total()) {
            (played, total) if played == total => counted(total, "game"),
            (played, total) => format!("stopped after {played} of {}", counted(total, "game")),
        };
        let sections = [
            format!("{}; {played}; seed {}\n", rules_in_force(plan.rules), plan.seed),
            table(self.standings(&labels, &ranked)),
            table(self.cross_table(&labels, &ranked)),
            table(self.pairs(plan, &labels)),
            self.forfeits(&labels),
        ];
        sections.join("\n").trim_end().to_owned() + "\n"
    }

    /// The same facts as one JSON object, with the entrants in the order given.
    pub fn to_json(&self, plan: &Tournament) -> Value {
        let standings = plan.entrants.iter().enumerate().map(|(index, entrant)| {
            let total = self.total(index);
            let first_forfeit = self.first_forfeits[index].as_ref().map(|(_, reason)| reason);
            json!({
                "name": entrant.name, "wins": total.wins, "draws": total.draws, "losses": total.losses,
                "forfeits": total.forfeits, "first_forfeit": first_forfeit,
            })
        });
        let pairs = plan.pairs().into_iter().map(|[a, b]| {
            let (record, elo) = (self.records[a][b], Elo::of(self.records[a][b]));
            json!({
                "entrants": [a, b], "wins": record.wins, "draws": record.draws, "losses": record.losses,
                "score": record.score(), "elo": elo.map(|elo| elo.difference),
                "elo_low": elo.map(|elo| elo.low), "elo_high": elo.map(|elo| elo.high),
            })
        });
        json!({
            "standings": standings.collect::<Value>(),
            "pairs": pairs.collect::<Value>(),
            "complete": self.games() == plan.total(),
        })
    }

    fn standings(&self, labels: &[String], ranked: &[usize]) -> Vec<Vec<String>> {
        let mut rows =
            vec![heading(["Standings", "Points", "Score", "Wins", "Draws", "Losses", "Forfeits"])];
        for (place, &entrant) in (1..).zip(ranked) {
            let total = self.total(entrant);
            let lead = [
                format!("{place}. {}", labels[entrant]),
                format!("{:.1}", total.points()),
                percent(total.score()),
            ];
            let counts =
                [total.wins, total.draws, total.losses, total.forfeits].map(|n| n.to_string());
            rows.push(lead.into_iter().chain(counts).collect());
        }
        rows
    }

    fn cross_table(&self, labels: &[String], ranked: &[usize]) -> Vec<Vec<String>> {
        let places = (1..=ranked.len()).map(|place| format!("{place}."));
        let mut rows = vec![["Points against".to_owned()].into_iter().chain(places).collect()];
        for (place, &entrant) in (1..).zip(ranked) {
            let points = ranked.iter().map(|&other| match other == entrant {
                true => "-".to_owned(),
                false => format!("{:.1}", self.records[entrant][other].points()),
            });
            rows.push(
                [format!("{place}. {}", labels[entrant])].into_iter().chain(points).collect(),
            );
        }
        rows
    }

    fn pairs(&self, plan: &Tournament, labels: &[String]) -> Vec<Vec<String>> {
        let mut rows = vec![heading(["Pair", "Won-drawn-lost", "Score", "Elo", "95% interval"])];
        for [a, b] in plan.pairs() {
            let (record, elo) = (self.records[a][b], Elo::of(self.records[a][b]));
            // Adding zero turns -0 into 0.
            let signed = |value: f64| format!("{:+}", value.round() + 0.0);
            rows.push(vec![
                format!("{} against {}", labels[a], labels[b]),
                format!("{}-{}-{}", record.wins, record.draws, record.losses),
                percent(record.score()),
                elo.map_or("-".into(), |elo| signed(elo.difference)),
                elo.map_or("-".into(), |elo| {
                    format!("{} to {}", signed(elo.low), signed(elo.high))
                }),
            ]);
        }
        rows
    }

    fn forfeits(&self, labels: &[String]) -> String {
        let lines = self.first_forfeits.iter().enumerate().filter_map(|(entrant, first)| {
            let (_, reason) = first.as_ref()?;
            let games = counted(self.total(entrant).forfeits, "game");
            Some(format!(
                "{} forfeited {games}, the first because {}\n",
                labels[entrant],
                printable(reason)
            ))
        });
        lines.collect()
    }
}

fn heading<const N: usize>(titles: [&str; N]) -> Vec<String> {
    titles.map(String::from).into()
}

fn percent(score: Option<f64>) -> String {
    score.map_or("-".into(), |score| format!("{:.1}%", 100.0 * score))
}

/// Rows of equal length, the first column aligned to the left and the others to the right.
fn table(rows: Vec<Vec<String>>) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let rest = row.iter().zip(&widths).skip(1).map(|(text, width)| format!("  {text:>width$}"));
        rest.fold(padded(&row[0], widths[0]), |line, text| line + &text) + "\n"
    };
    rows.iter().map(line).collect()
}

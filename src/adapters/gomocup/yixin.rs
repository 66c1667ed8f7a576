//! What an engine says in the dialect of Yixin-Board, a program for playing and studying gomoku.
//!
//! Yixin-Board puts a point's row first. Points are only handed back to it, so that matters just
//! where a cell is named for a person to read.

use std::thread;
use std::time::Duration;

use super::{format_point, format_points};
use crate::app::analyse::expected_score;
use crate::domain::{BoardSize, Budget, Cell, Distance, Game, Outlook};
use crate::engine::limits::SearchLimits;
use crate::engine::{Analysis, AnalysisError};

/// The engine takes at most 256 MB, which is about 2¹⁸ KiB.
const MAX_HASH_SIZE_LOG2: u32 = 18;
/// An evaluation is `EVAL_SCALE * ln(odds of a win)`.
const EVAL_SCALE: f64 = 256.0;
/// The deepest analysis, in plies.
const MAX_DEPTH: u32 = 64;

/// The answer to `yxshowinfo`.
pub(super) fn engine_limits() -> String {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    format!(
        "MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_SIZE_LOG2}"
    )
}

/// The answer to `yxshowforbid`: the cells that are forbidden to the player to move.
pub(super) fn forbidden_cells(game: &Game) -> String {
    let digits = |(cell, _): (Cell, _)| format!("{:02}{:02}", cell.col - 1, cell.row - 1);
    format!("FORBID {}.", game.forbidden_cells().map(digits).collect::<String>())
}

/// The lines that place the last `count` moves of `game` as stones of Swap2.
pub(super) fn swap2_stones(game: &Game, count: usize) -> String {
    let numbered = game.moves().iter().zip(1..).skip(game.moves().len().saturating_sub(count));
    let line = |(cell, number): (&Cell, u32)| {
        format!("MESSAGE SWAP2 MOVE{number} {} {}", cell.col - 1, cell.row - 1)
    };
    numbered.map(line).collect::<Vec<_>>().join("\n")
}

/// What a search has found at one depth.
pub(super) struct Report<'a> {
    pub(super) depth: u32,
    pub(super) nodes: u64,
    /// Each line's outlook and moves, the best line first.
    pub(super) lines: Vec<(Outlook, &'a [Cell])>,
}

impl Report<'_> {
    /// A block of `INFO` lines for each line of play, from which Yixin-Board labels the board.
    pub(super) fn blocks(&self) -> impl Iterator<Item = String> {
        self.lines.iter().enumerate().map(|(index, &(outlook, moves))| {
            format!(
                "INFO PV {index}\nINFO NUMPV {}\nINFO DEPTH {}\nINFO EVAL {}\n\
                 INFO WINRATE {:.2}\nINFO BESTLINE {}\nINFO PV DONE",
                self.lines.len(),
                self.depth,
                evaluation(outlook),
                f64::from(expected_score(outlook)) / 100.0,
                format_points(moves),
            )
        })
    }

    /// The line that has Yixin-Board mark the best move so far.
    pub(super) fn best_move(&self) -> Option<String> {
        let (_, moves) = self.lines.first()?;
        Some(format!("MESSAGE REALTIME BEST {}", format_point(*moves.first()?)))
    }

    /// A `MESSAGE` for each line of play, which Yixin-Board shows in its log.
    pub(super) fn messages(&self, size: BoardSize) -> impl Iterator<Item = String> {
        self.lines.iter().map(move |&(outlook, moves)| {
            let score = match outlook {
                Outlook::Estimate(percent) => format!("{percent}%"),
                Outlook::Draw => "draw".into(),
                Outlook::Win(_) | Outlook::Loss(_) => evaluation(outlook),
            };
            let names: Vec<_> = moves.iter().map(|&cell| cell_name(cell, size)).collect();
            let Self { depth, nodes, .. } = self;
            format!("MESSAGE depth {depth} | {nodes} nodes | {score} | {}", names.join(" "))
        })
    }
}

/// Answers `yxnbest`: finds the best `count` lines at one depth after another, and returns the best
/// move. It keeps to the memory, threads and depth of `budget`. It begins no depth once the nodes are
/// spent, and leaves the time to the stop flag, so that every line of a report has the full depth.
pub(super) fn analyse(
    analysis: &mut Analysis,
    game: &Game,
    count: usize,
    budget: &Budget,
    on_report: impl Fn(&Report),
) -> Result<Cell, AnalysisError> {
    let endless = (Budget::default().with_time(Duration::MAX).with_memory(budget.memory()))
        .with_threads(budget.threads())
        .with_stop_flag(budget.stop_flag().clone());
    let (mut best, mut nodes) = (None, 0);
    for depth in 1..=budget.depth().map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH)) {
        let to_depth = endless.clone().with_depth(depth);
        let limits = &mut SearchLimits::start(&to_depth);
        let variations = analysis.analyse_within(game, count, &to_depth, limits)?;
        let found = variations.first().map(|line| line.decision().cell());
        if budget.stop_flag().is_raised() {
            best = best.or(found);
            break;
        }
        (best, nodes) = (found, nodes + limits.nodes());
        let lines: Vec<_> = (variations.iter())
            .filter_map(|line| Some((line.decision().outlook()?, line.moves())))
            .collect();
        let is_open = lines.iter().any(|(outlook, _)| matches!(outlook, Outlook::Estimate(_)));
        on_report(&Report { depth, nodes, lines });
        // An empty board is not searched, so no depth would add anything.
        if !is_open || game.mark_count() == 0 || budget.nodes().is_some_and(|max| nodes >= max) {
            break;
        }
    }
    best.ok_or(AnalysisError::GameOver)
}

/// A number, or `+M7` for a win in 7 plies and `-M7` for such a loss.
fn evaluation(outlook: Outlook) -> String {
    let mate = |sign, distance| match distance {
        Distance::Exactly(plies) | Distance::AtMost(plies) => format!("{sign}M{plies}"),
        Distance::Unknown => format!("{sign}M*"),
    };
    match outlook {
        Outlook::Win(distance) => mate('+', distance),
        Outlook::Loss(distance) => mate('-', distance),
        Outlook::Draw | Outlook::Estimate(_) => {
            let wins = f64::from(expected_score(outlook));
            ((EVAL_SCALE * (wins / (100.0 - wins)).ln()).round() as i32).to_string()
        }
    }
}

/// The name that Yixin-Board's labels give a cell, such as `H8`, or its point if it has no letter.
fn cell_name(cell: Cell, size: BoardSize) -> String {
    match ('A'..='Z').nth(cell.row as usize - 1) {
        Some(letter) => format!("{letter}{}", size.area().bottom_right().col + 1 - cell.col),
        None => format_point(cell),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_has_points_for_the_board_and_transposed_names_for_the_log() {
        let (first, second) = ([Cell::new(1, 2), Cell::new(8, 8)], [Cell::new(15, 15)]);
        let lines = vec![
            (Outlook::Estimate(73), &first[..]),
            (Outlook::Loss(Distance::AtMost(6)), &second[..]),
        ];
        let report = Report { depth: 9, nodes: 1234, lines };
        assert_eq!(
            report.blocks().map(|block| block.replace("\nINFO ", ";")).collect::<Vec<_>>(),
            [
                "INFO PV 0;NUMPV 2;DEPTH 9;EVAL 255;WINRATE 0.73;BESTLINE 1,0 7,7;PV DONE",
                "INFO PV 1;NUMPV 2;DEPTH 9;EVAL -M6;WINRATE 0.00;BESTLINE 14,14;PV DONE"
            ]
        );
        assert_eq!(report.best_move().unwrap(), "MESSAGE REALTIME BEST 1,0");
        assert_eq!(
            report.messages("15".parse().unwrap()).collect::<Vec<_>>(),
            [
                "MESSAGE depth 9 | 1234 nodes | 73% | A14 H8",
                "MESSAGE depth 9 | 1234 nodes | -M6 | O1"
            ]
        );
    }
}

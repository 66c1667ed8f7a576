//! Starts the entrants of a tournament, and captures what the programs among them print.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::archive::Archive;
use super::roster::EntrantSpec;
use crate::adapters::Timer;
use crate::adapters::bot::{LateOutput, LineHandler, OutputLimit, ProgramOptions, RestartPolicy};
use crate::adapters::text::{counted, printable};
use crate::app::tournament::{
    BoxError, ForfeitKind, Launched, Launcher, OutputSize, Plan, StderrCapture,
};
use crate::domain::InputSource;

/// An excerpt keeps this many lines from the start of a move's output.
const FIRST_LINES: usize = 3;
/// It keeps more from the end, where a stack trace names its cause.
const LAST_LINES: usize = 12;
/// It cuts longer lines to this length.
const MAX_LINE_BYTES: usize = 240;

/// Receives an entrant's index and a line that the entrant printed to standard error.
type StderrHandler = Arc<dyn Fn(usize, &str) + Send + Sync>;

/// The `Launcher` for built-in AIs, bots and Gomocup engines.
pub struct EntrantLauncher {
    specs: Vec<EntrantSpec>,
    /// One for each entrant.
    restart_policies: Vec<Mutex<RestartPolicy>>,
    /// Whether to wait for late output, which matters only where output is kept by its move.
    awaits_late_output: bool,
    archive: Option<Archive>,
    on_stderr: StderrHandler,
}

impl EntrantLauncher {
    /// `specs` must be in the order of the plan's entrants. What a program prints goes to its log
    /// in `archive`, and to `on_stderr` with the entrant's index.
    pub fn new(
        specs: Vec<EntrantSpec>,
        plan: &Plan,
        archive: Option<Archive>,
        on_stderr: impl Fn(usize, &str) + Send + Sync + 'static,
    ) -> Self {
        let restart_policies = specs.iter().map(|_| Mutex::default()).collect();
        let (awaits_late_output, on_stderr) = (plan.is_sampled, Arc::new(on_stderr));
        Self { specs, restart_policies, awaits_late_output, archive, on_stderr }
    }

    fn restart_policy(&self, entrant: usize) -> MutexGuard<'_, RestartPolicy> {
        self.restart_policies[entrant].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every line goes to `capture`. The log file and `on_stderr` get lines up to the output limit.
    fn line_handler(&self, entrant: usize, capture: Capture) -> LineHandler {
        let name = self.specs[entrant].name().to_owned();
        let (archive, on_stderr) = (self.archive.clone(), Arc::clone(&self.on_stderr));
        Arc::new(move |line| {
            let Some(LogLine { when, text }) = capture.record(line) else { return };
            if let Some(archive) = &archive
                && let Err(error) =
                    archive.append_to_log(entrant, &name, &format!("{when}: {text}"))
            {
                on_stderr(entrant, &format!("{text} (not logged: {error})"));
            } else {
                on_stderr(entrant, &text);
            }
        })
    }
}

impl Launcher for EntrantLauncher {
    fn launch(&self, entrant: usize) -> Result<Launched, BoxError> {
        let late_output = self.awaits_late_output.then(Arc::default);
        let (spec, capture) = (&self.specs[entrant], Capture { late_output, ..Capture::default() });
        let options = ProgramOptions {
            on_log_line: self.line_handler(entrant, capture.clone()),
            folder: spec.roster_folder().map(Into::into),
            late_output: capture.late_output.clone(),
        };
        let strategy = spec.kind().start_with(options)?.ok_or("a human cannot be an entrant")?;
        let capture: Box<dyn StderrCapture> = Box::new(capture);
        Ok(Launched { strategy, stderr: spec.kind().starts_a_program().then_some(capture) })
    }

    /// Only an entrant from a roster is excused: one broken bot must not stop a whole class.
    fn absence_reason(&self, entrant: usize, cause: &dyn Error) -> Option<String> {
        let is_on_roster = self.specs[entrant].roster_folder().is_some();
        is_on_roster.then(|| format!("it never ran: {cause}"))
    }

    fn record_game(&self, entrant: usize, has_moved: bool, forfeit: Option<ForfeitKind>) {
        self.restart_policy(entrant).record_game(has_moved, forfeit);
    }

    fn give_up_reason(&self, entrant: usize) -> Option<String> {
        self.restart_policy(entrant).give_up_reason()
    }

    fn timer(&self) -> Box<dyn InputSource> {
        Box::new(Timer::default())
    }
}

/// One program's standard error. Clones share it between the worker and the threads that read it.
#[derive(Clone, Default)]
struct Capture {
    state: Arc<Mutex<CaptureState>>,
    late_output: Option<Arc<LateOutput>>,
}

#[derive(Default)]
struct CaptureState {
    /// The game number and the move number of the latest request.
    latest_request: Option<(u64, usize)>,
    /// What has been printed since the latest request. Before the first, it is all that has been.
    excerpt: ExcerptBuffer,
    /// How much has been printed during the current game.
    size: OutputSize,
    /// Renewed for each pair.
    limit: OutputLimit,
}

/// A line for the log, and when it was printed: `start`, or as in `game 7, move 3`.
struct LogLine {
    when: String,
    text: String,
}

impl Capture {
    /// Records a line, and returns it for the log unless the output limit has been reached.
    fn record(&self, line: &str) -> Option<LogLine> {
        let mut state = self.lock();
        state.size.lines += 1;
        state.size.bytes += line.len() as u64;
        state.excerpt.push(line);
        let text = state.limit.filter(line)?;
        let when = match state.latest_request {
            Some((game_number, move_number)) => format!("game {game_number}, move {move_number}"),
            None => "start".into(),
        };
        Some(LogLine { when, text })
    }

    fn lock(&self) -> MutexGuard<'_, CaptureState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StderrCapture for Capture {
    fn begin_move(&self, game_number: u64, move_number: usize) {
        let mut state = self.lock();
        let earlier = state.latest_request.replace((game_number, move_number));
        // What has come since the end of the previous game is about that game. Only the log keeps it.
        if earlier.is_some_and(|(earlier_game, _)| earlier_game != game_number) {
            state.excerpt = ExcerptBuffer::default();
        }
    }

    fn await_late_output(&self, is_game_over: bool) {
        if let Some(late_output) = &self.late_output {
            late_output.wait(is_game_over);
        }
    }

    fn end_move(&self) -> Option<String> {
        std::mem::take(&mut self.lock().excerpt).into_text()
    }

    fn end_game(&self) -> OutputSize {
        std::mem::take(&mut self.lock().size)
    }

    fn end_pair(&self) {
        self.lock().limit = OutputLimit::default();
    }
}

/// Keeps the first [`FIRST_LINES`] and the last [`LAST_LINES`] of any number of lines.
#[derive(Default)]
struct ExcerptBuffer {
    lines: VecDeque<String>,
    skipped: u64,
}

impl ExcerptBuffer {
    fn push(&mut self, line: &str) {
        if self.lines.len() == FIRST_LINES + LAST_LINES {
            self.lines.remove(FIRST_LINES);
            self.skipped += 1;
        }
        let kept = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        let ellipsis = if kept.len() < line.len() { "…" } else { "" };
        self.lines.push_back(format!("{kept}{ellipsis}"));
    }

    /// The lines without control characters, or `None` if there are no lines.
    fn into_text(mut self) -> Option<String> {
        if self.skipped > 0 {
            let (skipped, limit) = (counted(self.skipped, "line"), FIRST_LINES + LAST_LINES);
            self.lines
                .insert(FIRST_LINES, format!("({skipped} left out: the limit is {limit} a move)"));
        }
        let lines: Vec<_> = self.lines.iter().map(|line| printable(line)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_move_of_a_flood_keeps_its_first_lines_and_its_last() {
        let capture = Capture::default();
        for _ in 0..100 {
            for line in 1..=50 {
                capture.record(&format!("{line}\x1b {}", "é".repeat(200)));
            }
            let text = capture.end_move().unwrap();
            let starts: Vec<_> = text.lines().flat_map(|line| line.split(' ').next()).collect();
            assert_eq!(starts[..5], ["1", "2", "3", "(35", "39"]);
            assert_eq!(starts.last(), Some(&"50"));
            assert!(text.len() < 4096);
        }
        assert_eq!(capture.end_game().lines, 5000);
    }
}

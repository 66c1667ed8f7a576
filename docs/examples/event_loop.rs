//! A front end that owns the loop, as a window does. `expert` thinks on a worker thread, so no
//! call on the main thread waits for it. The "player" here is a script of events.

use std::error::Error;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use noughts::adapters::{ExpertStrategy, deferred_hint_command, describe, draw_board};
use noughts::{
    Budget, Decision, Message, MoveRequest, MoveStrategy, OutputSink, PortError, Preset, Progress,
    Prompt, Seat, SessionBuilder, SessionState, Status, StrategyError,
};

/// What the worker thread tells the main thread.
enum Report {
    Progress(Progress),
    Answer(Box<MoveRequest>, Result<Decision, StrategyError>),
}

/// What the player does.
enum Event {
    /// Types a line, once no search is running.
    Type(&'static str),
    /// Presses Escape in the middle of a search.
    Cancel,
}

/// Collects what the session says, until the next frame shows it.
#[derive(Default)]
struct Outbox(Vec<String>);

impl OutputSink for Outbox {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.0.push(describe(message, state));
        Ok(())
    }
}

/// Starts a thread that answers each request that is sent to it.
fn spawn_worker(reports: Sender<Report>) -> Sender<MoveRequest> {
    let (sender, requests) = mpsc::channel::<MoveRequest>();
    thread::spawn(move || {
        let mut expert = ExpertStrategy::default();
        for request in requests {
            let progress = reports.clone();
            let budget = request.budget().clone().with_observer(move |so_far| {
                _ = progress.send(Report::Progress(so_far.clone()));
            });
            let answer = expert.choose(request.game(), &budget);
            _ = reports.send(Report::Answer(Box::new(request), answer));
        }
    });
    sender
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut session = SessionBuilder::new(Preset::Gomoku.rules())
        .add_player("X", Seat::human())
        .add_player("O", Seat::deferred("expert"))
        .add_command(deferred_hint_command())
        .with_notation(Preset::Gomoku.notation())
        .with_budget(Budget::default().with_time(Duration::from_millis(400)))
        .build((), Outbox::default())?;
    let (sender, reports) = mpsc::channel();
    let worker = spawn_worker(sender);

    use Event::{Cancel, Type};
    let events = [Type("h8"), Type("k11"), Cancel, Type("hint"), Type("e5"), Type("quit")];
    let mut events = events.into_iter().peekable();
    let (mut searches, mut slowest_frame) = (0, Duration::ZERO);

    while !matches!(session.status(), Status::Ended(_)) {
        let frame = Instant::now();
        let status = session.advance()?;
        if let Some(request) = session.take_request() {
            worker.send(request)?;
            searches += 1;
        }
        let mut latest = None;
        for report in reports.try_iter() {
            match report {
                Report::Progress(progress) => latest = Some(progress),
                Report::Answer(request, answer) => {
                    // The session drops the answer to a request that was cancelled.
                    session.submit_decision(&request, answer)?;
                    searches -= 1;
                }
            }
        }
        match (status, events.peek()) {
            (Status::Waiting(Prompt::Move(_)), Some(&Type(line))) if searches == 0 => {
                session.submit(line)?;
                events.next();
            }
            (Status::Waiting(Prompt::Decision(_)), Some(Cancel)) if latest.is_some() => {
                // It is still the AI's turn, so the next frame asks again.
                session.cancel_request();
                session.output_mut().0.push("(cancelled)".into());
                events.next();
            }
            (Status::Waiting(Prompt::Move(_)), Some(Cancel)) => _ = events.next(),
            _ => {}
        }
        slowest_frame = slowest_frame.max(frame.elapsed());

        if let Some(progress) = latest {
            let (depth, nodes, score) = (progress.depth(), progress.nodes(), progress.outlook());
            let line: Vec<_> = progress.line().iter().map(ToString::to_string).collect();
            println!("  depth {depth}, {nodes} nodes, {score:?}: {}", line.join(" "));
        }
        session.output_mut().0.drain(..).for_each(|line| println!("{line}"));
        thread::sleep(Duration::from_millis(16));
    }
    print!("{}", draw_board(session.state(), None));
    println!("The slowest frame took {slowest_frame:?}");
    Ok(())
}

//! The game in play: a session whose input is the page's actions, and whose AIs are deferred.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::catalogue::sentence;
use super::record::{GameRecord, SeriesScore};
use super::summary::{Summary, landings};
use super::think::{Answer, Task};
use super::{Failure, link};
use crate::adapters::record::pair;
use crate::adapters::view::clocks::low_time;
use crate::adapters::{SavedGame, deferred_hint_command, describe};
use crate::domain::{
    Cell, ColourChoice, Ending, Input, Message, MoveRequest, OutputSink, PlayerId, PortError, Seat,
    Session, SessionState, Status,
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Action {
    /// Under gravity only the column counts.
    Play([i32; 2]),
    /// `black`, `white` or `more`.
    Choose(String),
    /// Nothing but the passing of time.
    Wait,
    Undo,
    Resign,
    Hint,
    /// The result of the job with this id.
    Answer {
        id: u32,
        decision: Answer,
    },
}

/// The sink. Of all that a session says, these two cannot be read from its state.
#[derive(Default, Serialize)]
struct Remarks {
    hint: Option<Value>,
    refusal: Option<String>,
}

impl OutputSink for Remarks {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let words = || sentence(&describe(message, state));
        match message {
            Message::Suggestion { cell, .. } => {
                self.hint = Some(json!({ "cell": pair(*cell), "reason": words() }));
            }
            Message::ChoiceSuggested(choice) => {
                self.hint = Some(json!({ "choice": choice.name(), "reason": words() }));
            }
            Message::Rejected(_) => self.refusal = Some(words()),
            _ => {}
        }
        Ok(())
    }
}

pub(super) struct GameInPlay {
    session: Session<(), Remarks>,
    /// Its saved game is the session's, as of the last view.
    record: GameRecord,
    request: Option<MoveRequest>,
    /// The number of requests so far, which is the id of the latest one's job.
    requests: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    remarks: Remarks,
    record: &'a GameRecord,
    link: Option<String>,
    is_worth_keeping: bool,
    score: SeriesScore,
    clock: Option<Value>,
    landings: Vec<[i32; 2]>,
    can_move: bool,
    can_undo: bool,
    is_due_to_send: bool,
    job: Option<Value>,
}

impl GameInPlay {
    pub(super) fn open(record: GameRecord, random_seed: u32) -> Result<Self, Failure> {
        let mut builder = record
            .saved
            .resume()
            .with_notation(record.saved.notation())
            .with_seed(record.seed.unwrap_or(random_seed).into())
            .add_command(deferred_hint_command())
            .attended();
        for player in record.players() {
            let seat =
                if player.is_human() { Seat::human() } else { Seat::deferred(player.kind()) };
            let seat = player.name().into_iter().fold(seat, Seat::with_name);
            builder = builder.add_player(player.symbol(), seat);
        }
        let session = builder.build((), Remarks::default())?;
        Ok(Self { session, record, request: None, requests: 0 })
    }

    /// `elapsed` is the time for which the running clock has run since the previous action.
    pub(super) fn act(&mut self, action: Action, elapsed: Duration) -> Result<Value, Failure> {
        if self.is_clock_running() {
            self.submit(Input::Elapsed(elapsed))?;
        }
        let (can_move, can_undo) = (self.can_move(), self.can_undo());
        match action {
            Action::Choose(name) if can_move => {
                self.submit(name.parse::<ColourChoice>()?.name())?
            }
            Action::Play([row, col]) if can_move => self.play(Cell::new(row, col))?,
            Action::Resign if can_move => self.submit("resign")?,
            Action::Hint if can_move => self.submit("hint")?,
            Action::Undo if can_undo => self.submit("undo")?,
            Action::Answer { id, decision } => {
                if let Some(request) = self.request.as_ref().filter(|_| id == self.requests) {
                    self.session.submit_action(request, Ok(decision.try_into()?))?;
                }
            }
            // The page sent it before it had seen the result of the action before.
            _ => {}
        }
        self.view()
    }

    fn play(&mut self, cell: Cell) -> Result<(), PortError> {
        let game = self.record.game();
        match if game.rules().has_gravity() { game.landing(cell.col) } else { Some(cell) } {
            Some(cell) => self.submit(cell),
            None => self.submit(self.session.state().notation().column_label(cell.col)),
        }
    }

    fn submit(&mut self, input: impl Into<Input>) -> Result<(), PortError> {
        self.session.submit(input).map(drop)
    }

    /// Lets the session go on until it waits, and returns all that the page shows.
    pub(super) fn view(&mut self) -> Result<Value, Failure> {
        while self.session.advance()? == Status::Ready {}
        self.record.saved = SavedGame::of(self.session.state());
        self.request.take_if(|request| request.budget().stop_flag().is_raised());
        if let Some(request) = self.session.take_request() {
            (self.request, self.requests) = (Some(request), self.requests + 1);
        }
        let remarks = std::mem::take(self.session.output_mut());
        let (record, game) = (&self.record, self.record.game());
        let job = |request: &MoveRequest| -> Result<Value, Failure> {
            let task = Task::text(record.clone(), request)?;
            Ok(json!({ "id": self.requests, "isHint": request.is_hint(), "task": task }))
        };
        let mut score = record.score_now();
        score.wins.swap(0, record.across_swap(0));
        Ok(serde_json::to_value(View {
            summary: Summary::of(record),
            remarks,
            record,
            link: link::write(record),
            is_worth_keeping: game.mark_count() > 0 || game.is_over() || record.by_link.is_some(),
            score,
            clock: self.clock(),
            landings: landings(game),
            can_move: self.can_move(),
            can_undo: self.can_undo(),
            is_due_to_send: self.is_due_to_send(),
            job: self.request.as_ref().map(job).transpose()?,
        })?)
    }

    fn clock(&self) -> Option<Value> {
        let clock = self.session.state().clock()?;
        let players = (0..).map(PlayerId::new).take(self.record.players().len());
        Some(json!({
            "control": clock.control().to_string(),
            "leftMs": Vec::from_iter(players.map(|player| clock.left_ms(player))),
            "lowMs": low_time(clock.control()).as_millis() as u64,
            "isRunning": self.is_clock_running(),
        }))
    }

    /// A friend's clock runs on the friend's device.
    fn is_clock_running(&self) -> bool {
        self.session.state().clock().is_some() && (self.can_move() || self.request.is_some())
    }

    /// Whether this is a person who plays on this device.
    fn is_here(&self, player: PlayerId) -> bool {
        self.record.players()[player.index()].is_human()
            && self.record.here().is_none_or(|here| here == player)
    }

    fn can_move(&self) -> bool {
        !self.session.state().game().is_over() && self.is_here(self.session.state().actor())
    }

    /// A friend's move cannot be taken back, and nor can a loss on time.
    fn can_undo(&self) -> bool {
        let state = self.session.state();
        !matches!(state.game().ending(), Some(Ending::Timeout(_)))
            && state.last_human_turn().is_some_and(|turn| self.is_here(turn.player))
    }

    fn is_due_to_send(&self) -> bool {
        let is_friends_turn = !self.can_move() && self.request.is_none();
        let ended_here =
            self.can_undo() || self.record.loser_on_time().is_some_and(|it| self.is_here(it));
        self.record.by_link.is_some()
            && if self.record.game().is_over() { ended_here } else { is_friends_turn }
    }
}

//! The reply to each of the manager's commands.

use std::time::{Duration, Instant};

use super::inbox::setting;
use super::point::{numbers, spelled};
use super::position::{Position, Side};
use super::settings::Settings;
use crate::adapters::io::ticker::with_ticks;
use crate::adapters::text::{printable, quoted};
use crate::domain::{MoveStrategy, Outcome, StopFlag, derive_seed, first_word};

/// How often a think is checked on.
const POLL: Duration = Duration::from_millis(2);

pub(super) struct Brain<S, F> {
    strategy: S,
    seed: u64,
    /// Whether the manager wants a think that has lasted so long to stop.
    calls_time: F,
    settings: Settings,
    position: Option<Position>,
    /// Between `BOARD` and `DONE`: the stones so far, or the first fault among them.
    listing: Option<Result<Position, String>>,
}

impl<S: MoveStrategy, F: Fn(Duration) -> bool + Sync> Brain<S, F> {
    pub(super) fn new(strategy: S, seed: u64, calls_time: F) -> Self {
        let settings = Settings::default();
        Self { strategy, seed, calls_time, settings, position: None, listing: None }
    }

    /// The reply to one line, if it takes one. A command that fails changes nothing.
    pub(super) fn hear(&mut self, text: &str) -> Option<String> {
        if let Some((key, value)) = setting(text) {
            self.settings.set(key, value);
            return None;
        }
        let reply = match self.listing.take() {
            Some(listing) if text.eq_ignore_ascii_case("DONE") => {
                listing.and_then(|position| self.answer(position))
            }
            Some(listing) => {
                self.listing = Some(
                    listing.and_then(|mut position| position.place_listed(text).map(|()| position)),
                );
                return None;
            }
            None => self.obey(text).transpose()?,
        };
        Some(reply.unwrap_or_else(|fault| format!("ERROR {}", printable(&fault))))
    }

    fn obey(&mut self, line: &str) -> Result<Option<String>, String> {
        let (command, rest) = first_word(line);
        let not_a_size = || format!("{} is not a board size", quoted(rest));
        Ok(Some(match command.to_ascii_uppercase().as_str() {
            "START" => {
                let [side] = numbers(rest).ok_or_else(not_a_size)?;
                self.start(Position::new(side, side)?)
            }
            "RECTSTART" => {
                let [width, height] = numbers(rest).ok_or_else(not_a_size)?;
                self.start(Position::new(width, height)?)
            }
            "RESTART" => self.start(self.position()?.emptied()),
            "TAKEBACK" => {
                let mut position = self.position()?;
                position.take_back(position.cell(rest)?)?;
                self.position = Some(position);
                "OK".into()
            }
            "BEGIN" => self.answer(self.position()?)?,
            "TURN" => {
                let mut position = self.position()?;
                position.place(position.cell(rest)?, Side::Opponent)?;
                self.answer(position)?
            }
            "BOARD" => {
                self.listing = Some(self.position().map(|position| position.emptied()));
                return Ok(None);
            }
            "ABOUT" => format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION")),
            _ => format!("UNKNOWN {}", quoted(line)),
        }))
    }

    fn position(&self) -> Result<Position, String> {
        self.position.clone().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn start(&mut self, position: Position) -> String {
        self.seed = derive_seed(self.seed, 0);
        self.strategy.new_game(self.seed);
        self.settings.clock.new_game();
        self.position = Some(position);
        "OK".into()
    }

    fn answer(&mut self, mut position: Position) -> Result<String, String> {
        let asked = Instant::now();
        let (budget, game) = (self.settings.budget()?, position.game(self.settings.rule)?);
        if game.outcome() == Some(&Outcome::Stalemate) {
            return Err("every empty cell is forbidden to Black, so the game is drawn".into());
        }
        // A search that counts nodes does not look at the clock, so it is stopped from outside.
        let limit = self.settings.clock.allowance().filter(|_| budget.nodes().is_some());
        let (stop, calls_time) = (StopFlag::default(), &self.calls_time);
        let budget = budget.with_stop_flag(stop.clone());
        let stop_if_due = || {
            let thought = asked.elapsed();
            if limit.is_some_and(|limit| thought >= limit) || calls_time(thought) {
                stop.raise();
            }
        };
        let decision = with_ticks(POLL, stop_if_due, || self.strategy.choose(&game, &budget));
        let cell = decision.map_err(|error| error.to_string())?.cell();
        position.place(cell, Side::Own)?;
        self.position = Some(position);
        self.settings.clock.spend(asked.elapsed());
        Ok(spelled(cell))
    }
}

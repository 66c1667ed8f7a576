//! The reply to each of the manager's commands.

use std::time::Instant;

use super::alarm::with_alarm;
use super::position::{OPPONENT, OWN, Position, numbers, spelled};
use super::settings::Settings;
use crate::adapters::view::text::{printable, quoted};
use crate::adapters::view::wording::flawed;
use crate::domain::{Input, MoveStrategy, StopFlag, derive_seed, first_word};

pub(super) struct Brain<S> {
    strategy: S,
    seed: u64,
    stop: StopFlag,
    settings: Settings,
    position: Option<Position>,
    /// Between `BOARD` and `DONE`: the stones so far, or the first fault among them.
    listing: Option<Result<Position, String>>,
}

impl<S: MoveStrategy> Brain<S> {
    pub(super) fn new(strategy: S, seed: u64, stop: StopFlag) -> Self {
        Self { strategy, seed, stop, settings: Settings::default(), position: None, listing: None }
    }

    /// The reply to one line, if it takes one. A command that fails changes nothing.
    pub(super) fn hear(&mut self, line: &Input) -> Option<String> {
        let text = match line {
            Input::Unreadable(flaw) => &format!("a line that {}", flawed(*flaw)),
            line => line.text().filter(|text| !text.is_empty())?,
        };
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
                position.place(position.cell(rest)?, OPPONENT)?;
                self.answer(position)?
            }
            "BOARD" => {
                self.listing = Some(self.position().map(|position| position.emptied()));
                return Ok(None);
            }
            "INFO" => {
                let (key, value) = first_word(rest);
                self.settings.set(key, value);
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
        let (budget, game) = (self.settings.budget()?, position.game(self.settings.exact)?);
        let decision = match self.settings.clock.allowance().filter(|_| budget.nodes().is_some()) {
            // A search that counts nodes does not look at the clock, so it is stopped from outside.
            Some(time) => with_alarm(time, &self.stop, |alarm| {
                self.strategy.choose(&game, &budget.with_stop_flag(alarm))
            }),
            None => self.strategy.choose(&game, &budget.with_stop_flag(self.stop.clone())),
        };
        let cell = decision.map_err(|error| error.to_string())?.cell();
        position.place(cell, OWN)?;
        self.position = Some(position);
        self.settings.clock.spend(asked.elapsed());
        Ok(spelled(cell))
    }
}

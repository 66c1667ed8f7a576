//! The kinds of player that flags and saved games can name.

use std::{fmt, str::FromStr};

use crate::adapters::bot::{BotCommand, BotError, BotStrategy};
use crate::adapters::view::text::quoted;
use crate::adapters::{
    ChainStrategy, ExpertStrategy, HeuristicStrategy, NearbyStrategy, RandomStrategy,
};
use crate::domain::{MoveStrategy, Player, Seat};

/// A built-in strategy, from the weakest to the strongest.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    name: &'static str,
    new: fn() -> Box<dyn MoveStrategy>,
}

impl Level {
    /// Every level. A new strategy needs only a row here.
    pub const ALL: [Self; 5] = [
        Self::of::<RandomStrategy>("random"),
        Self::of::<NearbyStrategy>("nearby"),
        Self::of::<HeuristicStrategy>("heuristic"),
        Self::of::<ChainStrategy>("chain"),
        Self::of::<ExpertStrategy>("expert"),
    ];

    const fn of<S: MoveStrategy + Default + 'static>(name: &'static str) -> Self {
        Self { name, new: || Box::new(S::default()) }
    }
}

/// Who can sit in a seat.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A human.
    Human,
    /// A built-in strategy.
    Ai(Level),
    /// A program, by its command.
    Bot(String),
}

impl Kind {
    /// What starts the name of a bot.
    pub const BOT: &str = "bot:";

    /// Starts the strategy, or returns `None` for a human.
    ///
    /// # Errors
    /// If a bot cannot be started.
    pub fn strategy(
        &self,
        on_stderr: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Option<Box<dyn MoveStrategy>>, BotError> {
        Ok(match self {
            Self::Human => None,
            Self::Ai(level) => Some((level.new)()),
            Self::Bot(command) => Some(Box::new(BotStrategy::start(command, on_stderr)?)),
        })
    }

    /// A seat of this kind.
    ///
    /// # Errors
    /// If a bot cannot be started.
    pub fn seat(&self, on_stderr: impl Fn(&str) + Send + Sync + 'static) -> Result<Seat, BotError> {
        let strategy = self.strategy(on_stderr)?;
        Ok(strategy.map_or_else(Seat::human, |strategy| Seat::ai(self.to_string(), strategy)))
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let halves = text.split_at_checked(Self::BOT.len());
        if let Some((_, command)) =
            halves.filter(|(start, _)| start.eq_ignore_ascii_case(Self::BOT))
        {
            BotCommand::parse(command).map_err(|error| error.to_string())?;
            return Ok(Self::Bot(command.to_owned()));
        }
        let mut named = Level::ALL.map(Self::Ai).into_iter().chain([Self::Human]);
        named.find(|kind| kind.to_string().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let levels = Level::ALL.map(|level| level.name).join(", ");
            format!("{} is no kind of player; choose human, {levels} or bot:COMMAND", quoted(text))
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str(Player::HUMAN),
            Self::Ai(level) => f.write_str(level.name),
            Self::Bot(command) => write!(f, "{}{command}", Self::BOT),
        }
    }
}

//! The roster: every kind of player that flags, commands and saved games can name.

mod ai;
#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

pub use self::ai::Ai;
use crate::adapters::bot::{BotCommand, BotError, BotStrategy, Host, Ration};
use crate::adapters::gomocup::GomocupStrategy;
use crate::adapters::text::{closest, quoted};
use crate::domain::{Game, MoveStrategy, Player, Seat};

/// Who can sit in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A human.
    Human,
    /// A built-in strategy.
    Ai(Ai),
    /// A program that speaks JSON, by its command.
    Bot(String),
    /// An engine that speaks the Gomocup protocol, by its command.
    Gomocup(String),
}

/// What starts the name of a program, and the kind that the rest is the command of.
type Program = (&'static str, fn(String) -> Kind);

const PROGRAMS: [Program; 2] = [(Kind::BOT, Kind::Bot), (Kind::GOMOCUP, Kind::Gomocup)];

impl Kind {
    const BOT: &str = "bot:";
    const GOMOCUP: &str = "gomocup:";

    /// Whether seating it runs a command.
    pub fn starts_a_program(&self) -> bool {
        match self {
            Self::Human | Self::Ai(_) => false,
            Self::Bot(_) | Self::Gomocup(_) => true,
        }
    }

    /// Whether the text starts as a program's name does, whatever its command.
    pub fn names_a_program(text: &str) -> bool {
        program(text.trim_start()).is_some()
    }

    /// Checks that it can play such a game at all.
    ///
    /// # Errors
    /// Says what it needs.
    pub fn check(&self, game: &Game) -> Result<(), &'static str> {
        match self {
            Self::Gomocup(_) => GomocupStrategy::check(game),
            Self::Human | Self::Ai(_) | Self::Bot(_) => Ok(()),
        }
    }

    /// Starts the strategy, or returns `None` for a human.
    ///
    /// # Errors
    /// If a program cannot be started.
    pub fn strategy(
        &self,
        on_stderr: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Option<Box<dyn MoveStrategy>>, BotError> {
        // An engine narrates every search, and its player is not there to debug it.
        let ration =
            if matches!(self, Self::Gomocup(_)) { Ration::brief() } else { Ration::default() };
        self.hosted(Host::relaying(ration, on_stderr))
    }

    pub(crate) fn hosted(&self, host: Host) -> Result<Option<Box<dyn MoveStrategy>>, BotError> {
        Ok(match self {
            Self::Human => None,
            Self::Ai(ai) => Some(ai.strategy()),
            Self::Bot(command) => Some(Box::new(BotStrategy::hosted(command, host)?)),
            Self::Gomocup(command) => Some(Box::new(GomocupStrategy::hosted(command, host)?)),
        })
    }

    /// A seat of this kind.
    ///
    /// # Errors
    /// If a program cannot be started.
    pub fn seat(&self, on_stderr: impl Fn(&str) + Send + Sync + 'static) -> Result<Seat, BotError> {
        let strategy = self.strategy(on_stderr)?;
        Ok(strategy.map_or_else(Seat::human, |strategy| Seat::ai(self.to_string(), strategy)))
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Allowed::Anyone.parse(text)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str(Player::HUMAN),
            Self::Ai(ai) => f.write_str(ai.name()),
            Self::Bot(command) => write!(f, "{}{command}", Self::BOT),
            Self::Gomocup(command) => write!(f, "{}{command}", Self::GOMOCUP),
        }
    }
}

/// The kinds that may be named in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    /// A human, a built-in AI or a program.
    Anyone,
    /// A built-in AI or a program.
    NoHuman,
    /// A built-in AI, or `off` for a human. What is typed during a game never starts a program.
    AiOrOff,
}

impl Allowed {
    /// The kind that the text names, in any letter case.
    ///
    /// # Errors
    /// Says why not, points to the name that it resembles, and lists what is allowed here.
    pub fn parse(self, text: &str) -> Result<Kind, String> {
        let text = text.trim();
        let refuse = |why: &str| Err(format!("{why}; choose {}", self.list()));
        if let Some(((start, kind), command)) = program(text) {
            if self.programs().is_empty() {
                return refuse("a program cannot be seated here");
            }
            if command.is_empty() && start == Kind::GOMOCUP {
                return Err("an engine needs a command, as in gomocup:./pbrain-noughts".into());
            }
            BotCommand::parse(command).map_err(|error| error.to_string())?;
            return Ok(kind(command.to_owned()));
        }
        let word = text.to_lowercase();
        let word = word.strip_prefix("level").map_or(&*word, str::trim_start);
        if let Some((_, kind)) = self.named().find(|&(name, _)| name == word) {
            return Ok(kind);
        }
        if self == Self::NoHuman && word == Player::HUMAN {
            return refuse("only an AI or a bot can play here, not a human");
        }
        let pointer = self.nearest(word).map(|name| format!(" (did you mean {name}?)"));
        refuse(&format!("{} is no kind of player{}", quoted(text), pointer.unwrap_or_default()))
    }

    /// The names, as the end of a sentence in a help text.
    pub fn list(self) -> String {
        let mut names = Vec::new();
        let all: Vec<&str> = self.named().map(|(name, _)| name).collect();
        for run in all.chunk_by(|a, b| is_number(a) && is_number(b)) {
            names.push(match run {
                [first, .., last] => format!("{first} to {last}"),
                _ => run.concat(),
            });
        }
        names.extend(self.programs().iter().map(|(start, _)| format!("{start}COMMAND")));
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }

    fn named(self) -> impl Iterator<Item = (&'static str, Kind)> {
        let human = match self {
            Self::Anyone => Some(Player::HUMAN),
            Self::NoHuman => None,
            Self::AiOrOff => Some("off"),
        };
        let ais = Ai::ALL.map(|ai| (ai.name(), Kind::Ai(ai)));
        human.map(|name| (name, Kind::Human)).into_iter().chain(ais)
    }

    fn programs(self) -> &'static [Program] {
        if self == Self::AiOrOff { &[] } else { &PROGRAMS }
    }

    /// The allowed name that a mistyped one resembles.
    fn nearest(self, word: &str) -> Option<String> {
        let start = word.split_inclusive(':').next()?;
        let names = self.named().map(|(name, _)| name);
        let name = closest(start, names.chain(self.programs().iter().map(|&(start, _)| start)))?;
        Some(if name.ends_with(':') { format!("{name}COMMAND") } else { name.to_owned() })
    }
}

fn program(text: &str) -> Option<(Program, &str)> {
    PROGRAMS.into_iter().find_map(|program| {
        let (start, command) = text.split_at_checked(program.0.len())?;
        start.eq_ignore_ascii_case(program.0).then_some((program, command))
    })
}

fn is_number(name: &str) -> bool {
    name.parse::<u8>().is_ok()
}

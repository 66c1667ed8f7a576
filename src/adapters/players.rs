//! The kinds of player that a user or a saved game can name: a human, a built-in AI, or an outside
//! program. [`Ai::ALL`] is the table of built-in AIs.

use std::{fmt, str::FromStr};

use crate::adapters::bot::{
    BotCommand, BotError, BotStrategy, ConnectXStrategy, OutputLimit, ProgramOptions,
};
use crate::adapters::gomocup::GomocupStrategy;
use crate::adapters::strategies::{
    ChainStrategy, ExpertStrategy, HeuristicStrategy, LevelStrategy, NearbyStrategy, RandomStrategy,
};
use crate::adapters::text::{closest, quoted};
use crate::domain::{Game, MoveStrategy, Player, Seat};

/// A built-in AI: a name, and the strategy that it stands for. A strategy may have two names.
#[derive(Clone, Copy, Debug)]
pub struct Ai {
    name: &'static str,
    about: &'static str,
    /// Whether it is one of the levels, 1 to 9, by its number or by its name.
    is_level: bool,
    new: fn() -> Box<dyn MoveStrategy>,
}

impl Ai {
    /// Level 2.
    pub const EASY: Self = Self::level::<2>("easy", "for a child or a first game");
    /// Level 5.
    pub const MEDIUM: Self = Self::level::<5>("medium", "a fair game for most people");
    /// Level 8.
    pub const HARD: Self = Self::level::<8>("hard", "reads ahead, and seldom slips");
    /// The engine at full strength.
    pub const EXPERT: Self = Self::of::<ExpertStrategy>("expert", "the best that it can play");

    /// Every built-in AI, in the order that menus list them. A new strategy needs only a row here.
    pub const ALL: [Self; 17] = [
        Self::EASY,
        Self::MEDIUM,
        Self::HARD,
        Self::level::<1>("1", "for a small child"),
        Self::level::<2>("2", "the same as easy"),
        Self::level::<3>("3", "overlooks diagonals and gaps"),
        Self::level::<4>("4", "overlooks many a fork"),
        Self::level::<5>("5", "the same as medium"),
        Self::level::<6>("6", "sometimes reads ahead"),
        Self::level::<7>("7", "often reads ahead"),
        Self::level::<8>("8", "the same as hard"),
        Self::level::<9>("9", "for a club player"),
        Self::of::<RandomStrategy>("random", "any legal move"),
        Self::of::<NearbyStrategy>("nearby", "any move next to the last"),
        Self::of::<HeuristicStrategy>("heuristic", "wins, blocks, or plays at random"),
        Self::of::<ChainStrategy>("chain", "builds and spoils lines"),
        Self::EXPERT,
    ];

    const fn of<S: MoveStrategy + Default + 'static>(
        name: &'static str,
        about: &'static str,
    ) -> Self {
        Self { name, about, is_level: false, new: || Box::new(S::default()) }
    }

    const fn level<const LEVEL: usize>(name: &'static str, about: &'static str) -> Self {
        Self { name, about, is_level: true, new: || Box::new(LevelStrategy::at::<LEVEL>()) }
    }

    /// The names for a line of help, which has room only for the levels and `expert`.
    pub(crate) fn short_list() -> String {
        let listed = Self::ALL.into_iter().filter(|&ai| ai.is_level || ai == Self::EXPERT);
        abbreviate_numbers(listed.map(Self::name)).join(", ")
    }

    /// The name that a user types.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// How it plays, in a few words.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// A new instance of its strategy.
    pub fn strategy(self) -> Box<dyn MoveStrategy> {
        (self.new)()
    }

    /// A seat with a new instance of its strategy.
    pub fn seat(self) -> Seat {
        Seat::ai(self.name, self.strategy())
    }
}

impl PartialEq for Ai {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Ai {}

/// Who plays in a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    /// A human.
    Human,
    /// A built-in strategy.
    Ai(Ai),
    /// A program that speaks the JSON bot protocol. This is its command line.
    Bot(String),
    /// An engine that speaks the Gomocup protocol. This is its command line.
    Gomocup(String),
    /// An agent for Kaggle's ConnectX. This is its Python file.
    ConnectX(String),
}

impl PlayerKind {
    /// Whether seating it runs a command.
    pub fn starts_a_program(&self) -> bool {
        match self {
            Self::Human | Self::Ai(_) => false,
            Self::Bot(_) | Self::Gomocup(_) | Self::ConnectX(_) => true,
        }
    }

    /// Whether the text starts with a prefix such as `bot:`, even if no valid command follows.
    pub fn names_a_program(text: &str) -> bool {
        split_program(text.trim_start()).is_some()
    }

    /// Checks that this kind of player supports the game's rules.
    ///
    /// # Errors
    /// Says what the player needs.
    pub fn check(&self, game: &Game) -> Result<(), &'static str> {
        match self {
            Self::Gomocup(_) => GomocupStrategy::check(game),
            Self::ConnectX(_) => ConnectXStrategy::check(game),
            Self::Human | Self::Ai(_) | Self::Bot(_) => Ok(()),
        }
    }

    /// Starts the strategy, or returns `None` for a human. `on_stderr` is called with each line of
    /// a program's standard error.
    ///
    /// # Errors
    /// If a program cannot be started.
    pub fn strategy(
        &self,
        on_stderr: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<Option<Box<dyn MoveStrategy>>, BotError> {
        // A Gomocup engine logs every search, and whoever plays it is not debugging it. So less of
        // its output is passed on.
        let limit = if matches!(self, Self::Gomocup(_)) {
            OutputLimit::brief()
        } else {
            OutputLimit::default()
        };
        self.start_with(ProgramOptions::with_output_limit(limit, on_stderr))
    }

    /// As [`strategy`](Self::strategy), with the caller's options for running a program.
    pub(crate) fn start_with(
        &self,
        options: ProgramOptions,
    ) -> Result<Option<Box<dyn MoveStrategy>>, BotError> {
        Ok(match self {
            Self::Human => None,
            Self::Ai(ai) => Some(ai.strategy()),
            Self::Bot(command) => Some(Box::new(BotStrategy::start_with(command, options)?)),
            Self::ConnectX(file) => Some(Box::new(ConnectXStrategy::start_with(file, options)?)),
            Self::Gomocup(command) => {
                Some(Box::new(GomocupStrategy::start_with(command, options)?))
            }
        })
    }

    /// A seat of this kind. `on_stderr` is as for [`strategy`](Self::strategy).
    ///
    /// # Errors
    /// If a program cannot be started.
    pub fn seat(&self, on_stderr: impl Fn(&str) + Send + Sync + 'static) -> Result<Seat, BotError> {
        let strategy = self.strategy(on_stderr)?;
        Ok(strategy.map_or_else(Seat::human, |strategy| Seat::ai(self.to_string(), strategy)))
    }
}

impl FromStr for PlayerKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        AllowedKinds::Anyone.parse(text)
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str(Player::HUMAN),
            Self::Ai(ai) => f.write_str(ai.name()),
            Self::Bot(command) => write!(f, "{BOT_PREFIX}{command}"),
            Self::Gomocup(command) => write!(f, "{GOMOCUP_PREFIX}{command}"),
            Self::ConnectX(file) => write!(f, "{CONNECTX_PREFIX}{file}"),
        }
    }
}

/// Which kinds of player a flag or a command accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AllowedKinds {
    /// A human, a built-in AI or a program.
    Anyone,
    /// A built-in AI or a program.
    NoHuman,
    /// A built-in AI, or `off` for a human. A command that is typed during a game must never start a
    /// program.
    AiOrOff,
}

impl AllowedKinds {
    /// The kind that the text names, in any letter case.
    ///
    /// # Errors
    /// If it names no allowed kind. The message suggests the closest name, and lists them all.
    pub fn parse(self, text: &str) -> Result<PlayerKind, String> {
        let text = text.trim();
        let refuse = |why: &str| Err(format!("{why}; choose {}", self.list()));
        if let Some((program, command)) = split_program(text) {
            if self.programs().is_empty() {
                return refuse("a program cannot be seated here");
            }
            if command.is_empty() && program.prefix == GOMOCUP_PREFIX {
                return Err("an engine needs a command, as in gomocup:./pbrain-noughts".into());
            }
            if program.prefix != CONNECTX_PREFIX {
                BotCommand::parse(command).map_err(|error| error.to_string())?;
            } else if command.is_empty() {
                return Err("an agent needs its file, as in connectx:submission.py".into());
            }
            return Ok((program.from_command)(command.to_owned()));
        }
        let word = text.to_lowercase();
        let word = word.strip_prefix("level").map_or(&*word, str::trim_start);
        if let Some((_, kind)) = self.named_kinds().find(|&(name, _)| name == word) {
            return Ok(kind);
        }
        if self == Self::NoHuman && word == Player::HUMAN {
            return refuse("only an AI or a bot can play here, not a human");
        }
        let suggestion = match self.closest_name(word) {
            Some(name) => format!(" (did you mean {name}?)"),
            None => String::new(),
        };
        refuse(&format!("{} is no kind of player{suggestion}", quoted(text)))
    }

    /// The allowed names, for a help text or an error: `easy, medium, ... or expert`.
    pub fn list(self) -> String {
        let mut names = abbreviate_numbers(self.named_kinds().map(|(name, _)| name));
        names.extend(self.programs().iter().map(ProgramKind::usage));
        let last = names.pop().unwrap_or_default();
        format!("{} or {last}", names.join(", "))
    }

    /// The allowed kinds that are not programs, each with its name.
    fn named_kinds(self) -> impl Iterator<Item = (&'static str, PlayerKind)> {
        let human = match self {
            Self::Anyone => Some((Player::HUMAN, PlayerKind::Human)),
            Self::NoHuman => None,
            Self::AiOrOff => Some(("off", PlayerKind::Human)),
        };
        human.into_iter().chain(Ai::ALL.map(|ai| (ai.name(), PlayerKind::Ai(ai))))
    }

    fn programs(self) -> &'static [ProgramKind] {
        if self == Self::AiOrOff { &[] } else { &PROGRAM_KINDS }
    }

    /// The allowed name that a mistyped word resembles. A command after a colon is not compared.
    fn closest_name(self, word: &str) -> Option<String> {
        let typed = word.split_inclusive(':').next()?;
        let names = self.named_kinds().map(|(name, _)| name);
        let prefixes = self.programs().iter().map(|program| program.prefix);
        let name = closest(typed, names.chain(prefixes))?;
        let program = self.programs().iter().find(|program| program.prefix == name);
        Some(program.map_or_else(|| name.to_owned(), ProgramKind::usage))
    }
}

/// A kind of player that is an outside program, and is written as a prefix and a command.
#[derive(Clone, Copy)]
struct ProgramKind {
    prefix: &'static str,
    /// What a help text calls the part after the prefix.
    placeholder: &'static str,
    from_command: fn(String) -> PlayerKind,
}

impl ProgramKind {
    fn usage(&self) -> String {
        format!("{}{}", self.prefix, self.placeholder)
    }
}

const PROGRAM_KINDS: [ProgramKind; 3] = [
    ProgramKind { prefix: BOT_PREFIX, placeholder: "COMMAND", from_command: PlayerKind::Bot },
    ProgramKind {
        prefix: GOMOCUP_PREFIX,
        placeholder: "COMMAND",
        from_command: PlayerKind::Gomocup,
    },
    ProgramKind {
        prefix: CONNECTX_PREFIX,
        placeholder: "FILE",
        from_command: PlayerKind::ConnectX,
    },
];

const BOT_PREFIX: &str = "bot:";
const GOMOCUP_PREFIX: &str = "gomocup:";
const CONNECTX_PREFIX: &str = "connectx:";

/// Splits text such as `bot:./mine` into the kind of program and its command.
fn split_program(text: &str) -> Option<(ProgramKind, &str)> {
    PROGRAM_KINDS.into_iter().find_map(|program| {
        let (prefix, command) = text.split_at_checked(program.prefix.len())?;
        prefix.eq_ignore_ascii_case(program.prefix).then_some((program, command))
    })
}

/// The names, with each run of numbers shortened to its ends: `1 to 9`.
fn abbreviate_numbers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let is_number = |name: &str| name.parse::<u8>().is_ok();
    let names: Vec<_> = names.collect();
    let runs = names.chunk_by(|a, b| is_number(a) && is_number(b));
    runs.map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run.concat(),
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::{Ai, AllowedKinds, PlayerKind};
    use crate::domain::{Budget, Game, Rules};

    #[test]
    fn every_kind_parses_from_its_own_name_in_any_case() {
        let programs = [
            PlayerKind::Bot("python3 Bot.py".into()),
            PlayerKind::Gomocup("./pbrain-mine".into()),
            PlayerKind::ConnectX("O'Brien 2.py".into()),
        ];
        for kind in
            Ai::ALL.map(PlayerKind::Ai).into_iter().chain([PlayerKind::Human]).chain(programs)
        {
            assert_eq!(format!(" {kind} ").parse(), Ok(kind.clone()));
            assert_eq!(PlayerKind::names_a_program(&kind.to_string()), kind.starts_a_program());
        }
        assert_eq!("EASY".parse(), Ok(PlayerKind::Ai(Ai::EASY)));
        assert_eq!("Level 3".parse::<PlayerKind>(), "3".parse());
        assert_eq!("BOT:My.exe".parse(), Ok(PlayerKind::Bot("My.exe".into())));
    }

    #[test]
    fn easy_medium_and_hard_are_levels_2_5_and_8() {
        let game_of = |name: &str| {
            let mut strategy =
                name.parse::<PlayerKind>().unwrap().strategy(|_| ()).unwrap().unwrap();
            let mut game = Game::new(Rules::new("15".parse().unwrap()));
            for _ in 0..8 {
                game.play(strategy.choose(&game, &Budget::default()).unwrap().cell()).unwrap();
            }
            game
        };
        assert_eq!(["easy", "medium", "hard"].map(game_of), ["2", "5", "8"].map(game_of));
        assert_ne!(game_of("easy"), game_of("medium"));
    }

    #[test]
    fn each_place_takes_and_offers_only_what_is_allowed_there() {
        const AIS: &str = "easy, medium, hard, 1 to 9, random, nearby, heuristic, chain";
        const PROGRAMS: &str = "bot:COMMAND, gomocup:COMMAND or connectx:FILE";
        assert_eq!(AllowedKinds::Anyone.list(), format!("human, {AIS}, expert, {PROGRAMS}"));
        assert_eq!(AllowedKinds::NoHuman.list(), format!("{AIS}, expert, {PROGRAMS}"));
        assert_eq!(AllowedKinds::AiOrOff.list(), format!("off, {AIS} or expert"));

        assert_eq!(AllowedKinds::AiOrOff.parse("Off"), Ok(PlayerKind::Human));
        for (allowed, text, why) in [
            (AllowedKinds::Anyone, "off", "no kind of player"),
            (AllowedKinds::NoHuman, "human", "not a human"),
            (AllowedKinds::AiOrOff, "gomocup:./mine", "a program cannot be seated here"),
            (AllowedKinds::AiOrOff, "bot:python3 bot.py", "a program cannot be seated here"),
        ] {
            let error = allowed.parse(text).unwrap_err();
            assert!(error.contains(why) && error.ends_with(&allowed.list()), "{error}");
        }
    }

    #[test]
    fn the_help_line_names_the_levels_and_expert() {
        assert_eq!(Ai::short_list(), "easy, medium, hard, 1 to 9, expert");
    }

    #[test]
    fn a_mistyped_kind_gets_the_closest_allowed_name() {
        for (allowed, text, meant) in [
            (AllowedKinds::Anyone, "esay", Some("easy")),
            (AllowedKinds::Anyone, "med", Some("medium")),
            (AllowedKinds::Anyone, "Hueristik", Some("heuristic")),
            (AllowedKinds::Anyone, "humna", Some("human")),
            (AllowedKinds::NoHuman, "humna", None),
            (AllowedKinds::NoHuman, "bots:./mine", Some("bot:COMMAND")),
            (AllowedKinds::AiOrOff, "bots:./mine", None),
            (AllowedKinds::NoHuman, "gomokup:./mine", Some("gomocup:COMMAND")),
            (AllowedKinds::NoHuman, "connect4:a.py", Some("connectx:FILE")),
            (AllowedKinds::AiOrOff, "of", Some("off")),
            (AllowedKinds::Anyone, "10", None),
            (AllowedKinds::Anyone, "", None),
            (AllowedKinds::Anyone, "wizard", None),
        ] {
            let error = allowed.parse(text).unwrap_err();
            let suggestion =
                error.split_once("did you mean ").and_then(|(_, rest)| rest.split('?').next());
            assert_eq!(suggestion, meant, "{error}");
        }
    }
}

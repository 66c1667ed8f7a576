//! Sets up a session as the `noughts` program plays it: seats the players, and adds every command.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::adapters::analysis::review_command;
use crate::adapters::bot::BotError;
use crate::adapters::hint::hint_command;
use crate::adapters::players::{Ai, AllowedKinds, PlayerKind};
use crate::adapters::saved::{Omission, SavedGame, save_command_with};
use crate::adapters::strategies::{ExpertStrategy, RandomStrategy};
use crate::adapters::text::{check_symbols, printable};
use crate::domain::{
    Budget, Game, MoveStrategy, Notation, OpeningError, OpeningRule, Player, Rejection, Seat,
    SeatingError, SessionBuilder, TimeControl, is_blank,
};

/// The most characters that a name may have, as a reader counts them.
pub(crate) const MAX_NAME_LENGTH: usize = 32;

/// What the user asked for. Whatever is missing comes from the loaded game, or from the defaults.
#[derive(Debug)]
pub struct GameSetup<'a> {
    /// The game that is being resumed, if it came from a file.
    pub loaded: Option<&'a SavedGame>,
    /// The players in turn order. If empty, they are the loaded game's, or else humans X and O.
    pub players: &'a [Player],
    /// Who takes O's seat. It is ignored if `players` is not empty.
    pub ai: Option<&'a PlayerKind>,
    /// Symbols, each with the name for its player.
    pub names: &'a [(String, String)],
    /// Who starts.
    pub first: Option<&'a FirstPlayer>,
    /// The notation for every game of the session, if the user chose one.
    pub notation: Option<Notation>,
    /// The first game's notation, if the user chose none.
    pub usual_notation: Notation,
    /// The clock. A loaded game keeps its times unless this is another time control.
    pub clock: Option<TimeControl>,
    /// The opening rule.
    pub opening_rule: Option<OpeningRule>,
    /// The time or the nodes that an AI may spend on a move.
    pub budget: Budget,
    /// The seed of every random choice.
    pub seed: u64,
    /// Words each thing that the `save` command could not record in a format.
    pub describe_omission: fn(&Omission) -> String,
}

impl GameSetup<'_> {
    /// A session builder for `game`. This starts the players that are programs. `on_stderr` is
    /// called with each line of their standard error, prefixed with the player's symbol and kind.
    ///
    /// # Errors
    /// If the players do not fit the game, or one cannot be started.
    pub fn builder(self, game: Game, on_stderr: fn(&str)) -> Result<SessionBuilder, SetupError> {
        let mut players = self.choose_players(&game)?;
        self.name_players(&mut players)?;
        let first_symbol = self.first_symbol(&players)?;
        // The `ai` command takes over the second seat, so O sits there whoever starts.
        let (o_index, count) = (self.index_of_o(&players), players.len());
        players.rotate_left((o_index + count - 1) % count);

        // Check every player before starting any.
        let kinds: Vec<PlayerKind> =
            players.iter().map(|player| checked_kind(player, &game)).collect::<Result<_, _>>()?;
        if let Some(rule) = self.opening_rule {
            rule.check(&game).map_err(|cause| SetupError::Opening { rule, cause })?;
        }

        let mut builder = SessionBuilder::resume(game)
            .with_club(self.loaded.map(SavedGame::club).cloned().unwrap_or_default())
            .with_first(first_symbol)
            .with_alternation(self.first == Some(&FirstPlayer::Alternate))
            .with_usual_notation(self.usual_notation)
            .with_seed(self.seed)
            .with_budget(self.budget.clone());
        builder = self.add_commands(builder);
        if let Some(notation) = self.notation {
            builder = builder.with_notation(notation);
        }
        if let Some(control) = self.clock {
            builder = builder.with_clock(control);
        }
        if let Some(rule) = self.opening_rule {
            builder = builder.with_opening_rule(rule);
        }
        if self.loaded.is_none() && self.players.is_empty() && self.ai.is_none() {
            builder = builder.offer_ai(Seat::ai("random", RandomStrategy::default()));
        }
        for (player, kind) in players.iter().zip(kinds) {
            builder = builder.add_player(player.symbol(), start_seat(player, &kind, on_stderr)?);
        }
        Ok(builder)
    }

    /// Whether the session will have a clock.
    pub fn has_clock(&self) -> bool {
        self.clock.is_some() || self.loaded.is_some_and(|loaded| loaded.club().clock.is_some())
    }

    fn add_commands(&self, builder: SessionBuilder) -> SessionBuilder {
        let mut hint_strategy = ExpertStrategy::default();
        hint_strategy.new_game(self.seed);
        builder
            .add_command(hint_command(hint_strategy))
            .add_command(review_command(self.seed))
            .add_command(save_command_with(self.loaded, self.describe_omission))
            .with_ai_command(built_in_ai)
            .with_ai_names(Ai::short_list())
    }

    /// The players in turn order.
    fn choose_players(&self, game: &Game) -> Result<Vec<Player>, SetupError> {
        if !self.players.is_empty() {
            check_symbols(self.players.iter().map(Player::symbol)).map_err(SetupError::Players)?;
            let (needed, given) = (game.player_count(), self.players.len());
            if needed != given {
                return Err(SetupError::Players(SeatingError::Count { needed, given }));
            }
            return Ok(self.players.to_vec());
        }
        let mut players = match self.loaded {
            Some(loaded) => loaded.players().to_vec(),
            None => ["X", "O"].map(Player::human).into(),
        };
        let o_index = self.index_of_o(&players);
        for (index, player) in players.iter_mut().enumerate() {
            if let Some(ai) = self.ai
                && index == o_index
            {
                *player = Player::new(player.symbol(), ai.to_string());
            } else if PlayerKind::names_a_program(player.kind()) {
                // A file is untrusted, so it must never choose a command to run.
                return Err(SetupError::ProgramInFile { symbol: player.symbol().into() });
            }
        }
        Ok(players)
    }

    fn name_players(&self, players: &mut [Player]) -> Result<(), SetupError> {
        let mut named = Vec::new();
        for (wanted, name) in self.names {
            let index = find_symbol(players, wanted).ok_or_else(|| SetupError::UnknownNamed {
                wanted: wanted.clone(),
                symbols: symbols_of(players),
            })?;
            if named.contains(&index) {
                return Err(SetupError::NamedTwice { symbol: players[index].symbol().into() });
            }
            named.push(index);
            players[index] = players[index].clone().with_name(name);
        }
        Ok(())
    }

    /// The index in the turn order of whoever began the game as O, or else as the second player.
    fn index_of_o(&self, players: &[Player]) -> usize {
        let index = players.iter().position(|player| player.symbol() == "O").unwrap_or(1);
        index ^ usize::from(self.loaded.is_some_and(|loaded| loaded.club().is_swapped()))
    }

    /// The symbol of the player who has the first move.
    fn first_symbol(&self, players: &[Player]) -> Result<String, SetupError> {
        let usual = players[0].symbol().to_owned();
        let Some(FirstPlayer::Symbol(wanted)) = self.first else { return Ok(usual) };
        match find_symbol(players, wanted) {
            Some(index) if self.loaded.is_none() || index == 0 => {
                Ok(players[index].symbol().into())
            }
            Some(_) => Err(SetupError::FirstIsRecorded { symbol: usual }),
            None => Err(SetupError::UnknownFirst {
                wanted: wanted.clone(),
                symbols: symbols_of(players),
            }),
        }
    }
}

/// The index of the player whose symbol is `wanted`, in either letter case. An exact match comes
/// first, since `x` and `X` may both be playing.
fn find_symbol(players: &[Player], wanted: &str) -> Option<usize> {
    let symbols = || players.iter().map(Player::symbol);
    let exact = symbols().position(|symbol| symbol == wanted);
    exact.or_else(|| symbols().position(|symbol| symbol.eq_ignore_ascii_case(wanted)))
}

fn symbols_of(players: &[Player]) -> Vec<String> {
    players.iter().map(|player| player.symbol().into()).collect()
}

/// A player's name as it is to be stored: trimmed, and in Unicode normal form C.
///
/// # Errors
/// Says why the text cannot be a name.
pub fn check_name(text: &str) -> Result<String, String> {
    let name: String = text.trim_matches(is_blank).nfc().collect();
    if printable(&name) != name {
        Err("a name cannot have a control character in it".into())
    } else if name.width() == 0 {
        Err("the name is empty".into())
    } else if name.graphemes(true).count() > MAX_NAME_LENGTH {
        Err(format!("a name has at most {MAX_NAME_LENGTH} characters"))
    } else {
        Ok(name)
    }
}

/// The player's kind, if it exists and can play `game`.
fn checked_kind(player: &Player, game: &Game) -> Result<PlayerKind, SetupError> {
    let symbol = || player.symbol().to_owned();
    let kind = (player.kind().parse::<PlayerKind>())
        .map_err(|cause| SetupError::UnknownKind { symbol: symbol(), cause })?;
    kind.check(game).map_err(|cause| SetupError::CannotPlay { symbol: symbol(), cause })?;
    Ok(kind)
}

fn start_seat(player: &Player, kind: &PlayerKind, on_stderr: fn(&str)) -> Result<Seat, SetupError> {
    let label = format!("{} ({kind})", player.symbol());
    let relay = move |line: &str| on_stderr(&format!("{label}: {line}"));
    let seat = kind.seat(relay).map_err(SetupError::Start)?;
    Ok(match player.name() {
        Some(name) => seat.with_name(name),
        None => seat,
    })
}

/// Who starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FirstPlayer {
    /// The player with this symbol.
    Symbol(String),
    /// After each finished game, the next player in the turn order.
    Alternate,
}

/// Why the players cannot be seated.
#[derive(Debug)]
pub enum SetupError {
    /// [`GameSetup::players`] has a bad symbol, or the wrong number of players.
    Players(SeatingError),
    /// [`GameSetup::first`] is not a player's symbol.
    UnknownFirst {
        /// The symbol that was asked for.
        wanted: String,
        /// The players' symbols.
        symbols: Vec<String>,
    },
    /// A symbol in [`GameSetup::names`] is not a player's.
    UnknownNamed {
        /// The symbol that was given.
        wanted: String,
        /// The players' symbols.
        symbols: Vec<String>,
    },
    /// [`GameSetup::names`] has two names for one player.
    NamedTwice {
        /// The player.
        symbol: String,
    },
    /// [`GameSetup::first`] is not the player who started the loaded game.
    FirstIsRecorded {
        /// The player who did.
        symbol: String,
    },
    /// The loaded game names a kind of player that does not exist.
    UnknownKind {
        /// The player.
        symbol: String,
        /// What is wrong with the kind.
        cause: String,
    },
    /// A player of the loaded game is a program.
    ProgramInFile {
        /// The player.
        symbol: String,
    },
    /// A player cannot play under these rules.
    CannotPlay {
        /// The player.
        symbol: String,
        /// What that player needs.
        cause: &'static str,
    },
    /// The game cannot be opened by [`GameSetup::opening_rule`].
    Opening {
        /// The rule.
        rule: OpeningRule,
        /// Why not.
        cause: OpeningError,
    },
    /// A program could not be started.
    Start(BotError),
}

/// The seat for a built-in AI's name, such as `easy`, `7` or `expert`. It never starts a program.
///
/// ```
/// use noughts::{Rules, Seat, SessionBuilder, built_in_ai};
///
/// let mut session = SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", built_in_ai("easy").unwrap())
///     .with_ai_command(built_in_ai)
///     .build((), ())?;
/// session.submit("ai hard")?;
/// assert_eq!(session.state().players()[1].kind(), "hard");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If no AI has that name. The rejection lists the names.
pub fn built_in_ai(name: &str) -> Result<Seat, Rejection> {
    let allowed = AllowedKinds::AiOrOff;
    match allowed.parse(name) {
        Ok(PlayerKind::Ai(ai)) => Ok(ai.seat()),
        Ok(_) => Ok(Seat::human()),
        Err(_) if name.is_empty() => {
            Err(Rejection::Other(format!("Say which, as in ai easy; choose {}", allowed.list())))
        }
        Err(why) => Err(Rejection::Other(why)),
    }
}

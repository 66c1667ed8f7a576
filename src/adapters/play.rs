//! A game as the program plays it: the players, and every command.

use crate::adapters::bot::BotError;
use crate::adapters::players::{AllowedKinds, PlayerKind};
use crate::adapters::saved::open::LoadedGame;
use crate::adapters::text::check_symbols;
use crate::adapters::{ExpertStrategy, RandomStrategy, hint_command, save_command};
use crate::app::review::review_command;
use crate::domain::{
    Budget, Game, MoveStrategy, Notation, Player, Rejection, Seat, SeatingError, SessionBuilder,
};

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
/// If no AI has that name. The rejection lists those that there are.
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

/// Who starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FirstPlayer {
    /// The player with this symbol.
    Player(String),
    /// Each in turn.
    Alternate,
}

/// Why the players cannot sit down.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    /// `--player` is at fault.
    #[error("--player: {0}")]
    Players(SeatingError),
    /// `--first` is.
    #[error("--first: {0}")]
    FirstPlayer(String),
    /// A file names a kind that there is not.
    #[error("player {0}: {1}")]
    PlayerKind(String, String),
    /// A file names a program.
    #[error("{0} is a bot, and loading never starts a program; {REMEDY}")]
    Program(String),
    /// A player cannot play such a game.
    #[error("player {0}: {1}")]
    Unfit(String, &'static str),
    /// A program could not be started.
    #[error(transparent)]
    Start(#[from] BotError),
}

const REMEDY: &str = "give every seat again with --player SYMBOL=KIND";

/// What was asked for. Whatever was not is left to the file, or to the default.
#[derive(Debug)]
pub struct GameSetup<'a> {
    /// The file that the game comes from.
    pub opened: Option<&'a LoadedGame>,
    /// The players in turn order, or none for those of the file, or else X and O.
    pub players: &'a [Player],
    /// Who takes O's seat.
    pub ai: Option<&'a PlayerKind>,
    /// Who starts.
    pub first: Option<&'a FirstPlayer>,
    /// The notation chosen for every game.
    pub notation: Option<Notation>,
    /// The first game's own.
    pub usual_notation: Notation,
    /// What a move may cost.
    pub budget: Budget,
    /// Decides every random choice.
    pub seed: u64,
}

impl GameSetup<'_> {
    /// Starts the players. `on_stderr` hears each line of a program's standard error, labelled.
    ///
    /// # Errors
    /// If the players do not fit the game, or one cannot be started.
    pub fn builder(self, game: Game, on_stderr: fn(&str)) -> Result<SessionBuilder, SetupError> {
        let mut players = self.players_of(&game)?;
        let starter = self.starter(&players)?;
        // The second seat is the one that an AI takes over, so O has it whoever starts.
        let second = place_of_o(&players);
        let count = players.len();
        players.rotate_left((second + count - 1) % count);

        let kinds: Result<Vec<PlayerKind>, _> =
            players.iter().map(|it| kind_of(it, &game)).collect();

        let mut adviser = ExpertStrategy::default();
        adviser.new_game(self.seed);
        let mut builder = SessionBuilder::resume(game)
            .with_first(starter)
            .with_alternation(self.first == Some(&FirstPlayer::Alternate))
            .with_usual_notation(self.usual_notation)
            .with_seed(self.seed)
            .with_budget(self.budget)
            .add_command(hint_command(adviser))
            .add_command(review_command(self.seed))
            .add_command(self.opened.map_or_else(save_command, LoadedGame::save_command))
            .with_ai_command(built_in_ai);
        builder = self.notation.into_iter().fold(builder, SessionBuilder::with_notation);
        if self.opened.is_none() && self.players.is_empty() && self.ai.is_none() {
            builder = builder.offer_ai(Seat::ai("random", RandomStrategy::default()));
        }
        for (player, kind) in players.iter().zip(kinds?) {
            builder = builder.add_player(player.symbol(), seat(player, &kind, on_stderr)?);
        }
        Ok(builder)
    }

    fn players_of(&self, game: &Game) -> Result<Vec<Player>, SetupError> {
        if !self.players.is_empty() {
            check_symbols(self.players.iter().map(Player::symbol)).map_err(SetupError::Players)?;
            let (needed, given) = (game.player_count(), self.players.len());
            if needed != given {
                return Err(SetupError::Players(SeatingError::Count { needed, given }));
            }
            return Ok(self.players.to_vec());
        }
        let mut players = match self.opened {
            Some(opened) => opened.saved.players().to_vec(),
            None => ["X", "O"].map(Player::human).into(),
        };
        let replaced = self.ai.map(|ai| (place_of_o(&players), ai));
        for (place, player) in players.iter_mut().enumerate() {
            match replaced {
                Some((at, ai)) if at == place => {
                    *player = Player::new(player.symbol(), ai.to_string())
                }
                _ if PlayerKind::names_a_program(player.kind()) => {
                    return Err(SetupError::Program(player.symbol().into()));
                }
                _ => {}
            }
        }
        Ok(players)
    }

    /// The symbol of whoever has the first move.
    fn starter(&self, players: &[Player]) -> Result<String, SetupError> {
        let mut symbols = players.iter().map(Player::symbol);
        let usual = players[0].symbol();
        let Some(FirstPlayer::Player(wanted)) = self.first else { return Ok(usual.into()) };
        let named = (symbols.clone().find(|symbol| symbol == wanted))
            .or_else(|| symbols.find(|symbol| symbol.eq_ignore_ascii_case(wanted)));
        match named {
            Some(symbol) if self.opened.is_none() || symbol == usual => Ok(symbol.into()),
            Some(_) => {
                Err(SetupError::FirstPlayer(format!("{usual} went first in the game from --load")))
            }
            None => {
                let symbols: Vec<_> = players.iter().map(Player::symbol).collect();
                let nobody = SeatingError::NoSuchSymbol(wanted.clone());
                Err(SetupError::FirstPlayer(format!(
                    "{nobody}; choose {} or alternate",
                    symbols.join(", ")
                )))
            }
        }
    }
}

/// O's place in the turn order, or the second if nobody is O.
fn place_of_o(players: &[Player]) -> usize {
    players.iter().position(|player| player.symbol() == "O").unwrap_or(1)
}

fn kind_of(player: &Player, game: &Game) -> Result<PlayerKind, SetupError> {
    let symbol = || player.symbol().to_owned();
    let kind: PlayerKind =
        player.kind().parse().map_err(|why| SetupError::PlayerKind(symbol(), why))?;
    kind.check(game).map_err(|need| SetupError::Unfit(symbol(), need))?;
    Ok(kind)
}

fn seat(player: &Player, kind: &PlayerKind, on_stderr: fn(&str)) -> Result<Seat, SetupError> {
    let label = format!("{} ({kind})", player.symbol());
    let seat = kind.seat(move |line| on_stderr(&format!("{label}: {line}")))?;
    Ok(player.name().into_iter().fold(seat, Seat::with_name))
}

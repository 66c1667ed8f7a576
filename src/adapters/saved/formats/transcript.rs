//! What the `.psq`, SGF and letter-list codecs share. A [`Transcript`] is a game as those formats
//! know one: Black and White on a bounded board. A parser returns it inside a [`ParsedGame`].

use std::fmt;

use crate::adapters::saved::SavedGame;
use crate::adapters::saved::move_list::describe_move_error;
use crate::app::rules::RecordedRules;
use crate::domain::{
    BoardSize, Cell, Ending, Game, GomokuRule, MoveError, Notation, Outcome, Player, PlayerId,
    Rules,
};

/// The symbols of Black and of White.
pub(super) const SYMBOLS: [&str; 2] = ["X", "O"];

/// What a file says about a game. It has not been checked against any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transcript {
    pub(super) size: Option<BoardSize>,
    pub(super) rule: Option<GomokuRule>,
    /// Black's name, and White's.
    pub(super) names: [Option<String>; 2],
    /// The marks that are on the board before the first move.
    pub(super) setup: Vec<(Cell, PlayerId)>,
    pub(super) first_mover: PlayerId,
    pub(super) moves: Vec<Cell>,
    pub(super) result: Option<GameResult>,
}

impl Transcript {
    pub(super) fn of(saved: &SavedGame) -> Result<Self, Unsupported> {
        let (game, rules) = (saved.game(), saved.game().rules());
        if rules.size().is_unbounded() {
            return Err(Unsupported::Unbounded);
        }
        let [black, white] = saved.players() else {
            return Err(Unsupported::Players(game.player_count()));
        };
        // An AI without a name is written under its kind, such as `expert`.
        let names = [black, white].map(|player| match player.name() {
            None if player.is_human() => "",
            _ => player.label(),
        });
        if names.iter().any(|name| name.contains(char::is_control)) {
            return Err(Unsupported::Names);
        }
        let mut setup = game.setup().to_vec();
        setup.sort_by_key(|&(_, player)| player);
        let mut transcript = Self {
            size: Some(rules.size()),
            rule: GomokuRule::of(rules),
            names: [None, None],
            setup,
            first_mover: game.first_mover(),
            moves: game.moves().to_vec(),
            result: GameResult::of(game),
        };
        transcript.set_names(names);
        Ok(transcript)
    }

    /// Sets Black's name and White's. One that is blank, or only the player's symbol, is dropped.
    pub(super) fn set_names(&mut self, names: [&str; 2]) {
        self.names = [0, 1].map(|colour| {
            let name = names[colour].trim();
            (!name.is_empty() && name != SYMBOLS[colour]).then(|| name.to_owned())
        });
    }

    /// The player who makes the move at index `ply` of `moves`.
    pub(super) fn player_at(&self, ply: usize) -> PlayerId {
        if ply.is_multiple_of(2) { self.first_mover } else { opponent(self.first_mover) }
    }

    /// Whether `later` is this game or continues it.
    pub(super) fn is_prefix_of(&self, later: &Self) -> bool {
        let Some(moves) = later.moves.get(..self.moves.len()) else { return false };
        let rewound = Self { moves: moves.to_vec(), result: None, ..later.clone() };
        self == later || *self == rewound
    }
}

impl Default for Transcript {
    fn default() -> Self {
        Self {
            size: None,
            rule: None,
            names: [None, None],
            setup: Vec::new(),
            first_mover: PlayerId::FIRST,
            moves: Vec::new(),
            result: None,
        }
    }
}

/// The part of a game that a format cannot hold.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unsupported {
    #[error("an unbounded board")]
    Unbounded,
    #[error("a board with a side over {0}")]
    Side(usize),
    #[error("{0} players")]
    Players(usize),
    #[error("marks that were set up")]
    Setup,
    #[error("a game in which the second player moves first")]
    FirstMover,
    #[error("these players' names")]
    Names,
}

/// A game's result, as a file states it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Draw,
    Win(PlayerId, WinReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinReason {
    /// The file gives no reason: a line on the board, or a referee's decision.
    Unstated,
    Resignation,
    Time,
    Forfeit,
}

impl GameResult {
    fn of(game: &Game) -> Option<Self> {
        if !game.is_over() {
            return None;
        }
        let reason = match game.ending() {
            Some(Ending::Resignation(_)) => WinReason::Resignation,
            Some(Ending::Forfeit { .. }) => WinReason::Forfeit,
            Some(Ending::MoveLimit) | None => WinReason::Unstated,
        };
        Some(game.winner().map_or(Self::Draw, |winner| Self::Win(winner, reason)))
    }

    fn winner(self) -> Option<PlayerId> {
        match self {
            Self::Draw => None,
            Self::Win(winner, _) => Some(winner),
        }
    }

    /// The ending that gives this result to a game that the board has not decided.
    fn ending(self) -> Ending {
        let Self::Win(winner, reason) = self else { return Ending::MoveLimit };
        let reason = match reason {
            WinReason::Resignation => return Ending::Resignation(opponent(winner)),
            WinReason::Time => "the time ran out",
            WinReason::Unstated | WinReason::Forfeit => "the game was awarded to the opponent",
        };
        Ending::Forfeit { player: opponent(winner), reason: reason.into() }
    }
}

fn opponent(player: PlayerId) -> PlayerId {
    if player == PlayerId::FIRST { PlayerId::SECOND } else { PlayerId::FIRST }
}

/// A transcript, with what the parser noted for error messages and notices.
#[derive(Debug, Default)]
pub(crate) struct ParsedGame {
    pub(super) transcript: Transcript,
    /// For each move, its line in the file and how it is spelt there.
    move_sources: Vec<(usize, String)>,
    /// The last line that sets up a mark.
    pub(super) setup_line: usize,
    /// Whether the tournament's name contains "renju". A `.psq` file has no other sign of its rule.
    pub(super) is_renju_tournament: bool,
    pub(super) notices: Vec<Notice>,
}

impl ParsedGame {
    /// Adds a move. Fails if there are more moves than the largest board has cells.
    pub(super) fn push(&mut self, cell: Cell, line: usize, spelling: &str) -> Result<(), String> {
        const MAX_SPELLING_CHARS: usize = 24;
        if self.move_sources.len() == BoardSize::MAX_SIDE.pow(2) {
            return Err("there are more moves than the largest board has cells".into());
        }
        self.transcript.moves.push(cell);
        self.move_sources.push((line, spelling.chars().take(MAX_SPELLING_CHARS).collect()));
        Ok(())
    }

    pub(crate) fn recorded_rules(&self) -> RecordedRules {
        RecordedRules::partial(self.transcript.size, self.transcript.rule)
    }

    /// Plays the transcript under `rules`, as a game between two humans.
    pub(crate) fn play(mut self, rules: Rules) -> Result<(SavedGame, Vec<Notice>), IllegalGame> {
        let mut game = self.starting_position(rules).map_err(|error| IllegalGame {
            error: ParseError::new(self.setup_line, format!("the set-up: {error}")),
            suggests_exact: false,
        })?;
        self.play_moves(&mut game)?;
        if self.is_renju_tournament && !rules.is_renju() {
            self.notices.push(Notice::RenjuTournament);
        }
        if let Some(result) = self.transcript.result {
            let was_already_over = game.end(result.ending()).is_err();
            if was_already_over && game.winner() != result.winner() {
                self.notices.push(Notice::ResultDiffers);
            }
        }
        let players = SYMBOLS.into_iter().zip(self.transcript.names).map(|seat| match seat {
            (symbol, Some(name)) => Player::human(symbol).with_name(name),
            (symbol, None) => Player::human(symbol),
        });
        // The users of these formats write cells as `h8`, but a column under gravity as a number.
        let notation = if rules.has_gravity() { Notation::default() } else { Notation::Letters };
        Ok((SavedGame::new(game, players.collect(), notation), self.notices))
    }

    fn starting_position(&self, rules: Rules) -> Result<Game, MoveError> {
        Game::new(rules)
            .with_setup(self.transcript.setup.iter().copied())?
            .with_first_mover(self.transcript.first_mover)
    }

    fn play_moves(&self, game: &mut Game) -> Result<(), IllegalGame> {
        let moves = &self.transcript.moves;
        for (number, (&cell, (line, spelling))) in (1..).zip(moves.iter().zip(&self.move_sources)) {
            let Err(error) = game.play(cell) else { continue };
            let cause = describe_move_error(error, spelling);
            if number == moves.len() && self.is_losing_foul(error) {
                let forfeit = Ending::Forfeit { player: PlayerId::FIRST, reason: cause.clone() };
                if game.end(forfeit).is_ok() {
                    return Ok(());
                }
            }
            return Err(IllegalGame {
                error: ParseError::new(*line, format!("move {number}: {cause}")),
                suggests_exact: self.transcript.rule.is_none() && is_won_by_overline(game),
            });
        }
        Ok(())
    }

    /// Renju referees record a forbidden move as Black's last move, and give the game to White.
    fn is_losing_foul(&self, error: MoveError) -> bool {
        matches!(error, MoveError::Forbidden(..))
            && self.transcript.result.and_then(GameResult::winner) == Some(PlayerId::SECOND)
    }
}

/// Whether the game was won by a line that is longer than the winning length.
fn is_won_by_overline(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Won { line, .. })
        if line.cells().count() > game.rules().win_length())
}

/// The game that was asked for, among those in a file.
pub(crate) struct Selection<T> {
    /// `None` if the file has too few games.
    pub(crate) game: Option<T>,
    /// How many games the file has.
    pub(crate) game_count: usize,
}

impl<T> Selection<T> {
    /// Selects the game at `index` from a file that holds only `game`.
    pub(super) fn from_single(game: T, index: usize) -> Self {
        Self { game: (index == 0).then_some(game), game_count: 1 }
    }

    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Selection<U> {
        Selection { game: self.game.map(convert), game_count: self.game_count }
    }
}

/// Something about a file that does not stop it from opening, but that the user should know.
#[derive(Debug, PartialEq, Eq)]
pub enum Notice {
    /// The file has several games, and the user chose none.
    FirstOfSeveral {
        /// How many it has.
        game_count: usize,
    },
    /// Each line of a letter list could be a game of its own, but they were read as one.
    LinesJoined {
        /// How many lines there are.
        line_count: usize,
    },
    /// The moves of a `.psq` file end at a line that may be a damaged move.
    MovesEndEarly {
        /// The line's number, and what is wrong with it.
        cause: String,
    },
    /// An SGF file names a rule that Noughts does not know. This is its name, in quotes.
    UnknownRule(String),
    /// A `.psq` file is from a renju tournament, but was not opened under renju.
    RenjuTournament,
    /// The result that the file states is not the one on the board.
    ResultDiffers,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstOfSeveral { game_count } => {
                write!(f, "it holds {game_count} games, and the first is taken")
            }
            Self::LinesJoined { line_count } => {
                write!(f, "its {line_count} lines are read as one game")
            }
            Self::MovesEndEarly { cause } => write!(f, "{cause}, so the moves stop there"),
            Self::UnknownRule(rule) => write!(f, "its rule, {rule}, is not known here"),
            Self::RenjuTournament => f.write_str("its tournament is named for renju"),
            Self::ResultDiffers => {
                f.write_str("the result in the file is not the board's, which stands")
            }
        }
    }
}

/// What is wrong with a file, and on which line, counted from 1.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct ParseError {
    line: usize,
    cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// A transcript that breaks the rules under which it was played.
pub(crate) struct IllegalGame {
    pub(crate) error: ParseError,
    /// Whether the file records no rule, and its moves go on after an overline.
    pub(crate) suggests_exact: bool,
}

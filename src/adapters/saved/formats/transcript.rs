//! A game as other programs know one: Black and White on a bounded board.

use crate::adapters::saved::SavedGame;
use crate::adapters::saved::move_list::describe_move_error;
use crate::domain::{
    BoardSize, Cell, Ending, Game, MoveError, Outcome, Player, PlayerId, Rules, Variant,
};

/// Black's symbol, and White's.
pub(crate) const SYMBOLS: [&str; 2] = ["X", "O"];

/// What a file says of a game. The rules have not checked it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transcript {
    pub(crate) size: Option<BoardSize>,
    pub(crate) rule: Option<Five>,
    pub(super) names: [Option<String>; 2],
    pub(super) setup: Vec<(Cell, PlayerId)>,
    pub(super) first_mover: PlayerId,
    pub(super) moves: Vec<Cell>,
    pub(super) result: Option<GameResult>,
}

/// A form of five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Five {
    Freestyle,
    Exact,
    Renju,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GameResult {
    Draw,
    Win(PlayerId, WinReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WinReason {
    /// A line, or a referee's word.
    Play,
    Resignation,
    Time,
    Forfeit,
}

/// The part of a game that a format cannot hold.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unsupported {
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

impl Default for Transcript {
    fn default() -> Self {
        let (size, rule, names, setup, moves, result) = Default::default();
        Self { size, rule, names, setup, first_mover: PlayerId::FIRST, moves, result }
    }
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
        let mut setup = game.setup().to_vec();
        setup.sort_by_key(|&(_, player)| player);
        let transcript = Self {
            size: Some(rules.size()),
            rule: Five::of(rules),
            names: [None, None],
            setup,
            first_mover: game.first_mover(),
            moves: game.moves().to_vec(),
            result: GameResult::of(game),
        };
        let name = |player: &Player| match player.name() {
            None if player.is_human() => String::new(),
            _ => player.label().to_owned(),
        };
        let names = [black, white].map(name);
        if names.iter().any(|name| name.contains(char::is_control)) {
            return Err(Unsupported::Names);
        }
        Ok(transcript.with_names([&names[0], &names[1]]))
    }

    /// A name that is blank, or only the player's symbol, is no name.
    pub(super) fn with_names(self, names: [&str; 2]) -> Self {
        let names = [0, 1].map(|colour| {
            let name = names[colour].trim();
            (!name.is_empty() && name != SYMBOLS[colour]).then(|| name.to_owned())
        });
        Self { names, ..self }
    }

    /// Whose move this is, counted from 0.
    pub(super) fn player_at(&self, turn: usize) -> PlayerId {
        if turn.is_multiple_of(2) { self.first_mover } else { opponent(self.first_mover) }
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    pub(crate) fn is_prefix_of(&self, later: &Self) -> bool {
        let so_far = |moves: &[Cell]| Self { moves: moves.to_vec(), result: None, ..later.clone() };
        self == later || later.moves.get(..self.moves.len()).map(so_far).as_ref() == Some(self)
    }
}

impl Five {
    fn of(rules: Rules) -> Option<Self> {
        match rules.variant() {
            Variant::Renju => Some(Self::Renju),
            Variant::Plain if rules.win_length() == 5 => {
                Some(if rules.is_exact() { Self::Exact } else { Self::Freestyle })
            }
            Variant::Plain | Variant::Gravity => None,
        }
    }
}

impl GameResult {
    fn of(game: &Game) -> Option<Self> {
        let by = match game.ending() {
            Some(Ending::Resignation(_)) => WinReason::Resignation,
            Some(Ending::Forfeit { .. }) => WinReason::Forfeit,
            Some(Ending::MoveLimit) | None => WinReason::Play,
        };
        game.is_over().then(|| game.winner().map_or(Self::Draw, |winner| Self::Win(winner, by)))
    }

    pub(super) fn winner(self) -> Option<PlayerId> {
        match self {
            Self::Draw => None,
            Self::Win(winner, _) => Some(winner),
        }
    }

    /// How a game with this result ends, if the board has not decided it.
    pub(super) fn ending(self) -> Ending {
        let Self::Win(winner, by) = self else { return Ending::MoveLimit };
        let reason = match by {
            WinReason::Resignation => return Ending::Resignation(opponent(winner)),
            WinReason::Time => "the time ran out",
            WinReason::Play | WinReason::Forfeit => "the game was awarded to the opponent",
        };
        Ending::Forfeit { player: opponent(winner), reason: reason.into() }
    }
}

fn opponent(player: PlayerId) -> PlayerId {
    if player == PlayerId::FIRST { PlayerId::SECOND } else { PlayerId::FIRST }
}

/// A transcript, with what a message about it needs.
#[derive(Debug, Default)]
pub(crate) struct ParsedGame {
    pub(crate) transcript: Transcript,
    /// Each move's line, and its spelling there.
    places: Vec<(usize, String)>,
    pub(super) setup_line: usize,
    /// Whether the name of its tournament suggests a rule that the file does not record.
    pub(super) named_for_renju: bool,
    pub(super) notices: Vec<String>,
}

impl ParsedGame {
    /// Adds a move, unless no board has room for it.
    pub(super) fn push(&mut self, cell: Cell, line: usize, spelling: &str) -> Result<(), String> {
        const LONGEST_SPELLING: usize = 24;
        if self.places.len() == BoardSize::MAX_SIDE.pow(2) {
            return Err("there are more moves than the largest board has cells".into());
        }
        self.transcript.moves.push(cell);
        self.places.push((line, spelling.chars().take(LONGEST_SPELLING).collect()));
        Ok(())
    }

    /// The game under these rules, between two humans, and what its user should be told.
    pub(crate) fn play(mut self, rules: Rules) -> Result<(SavedGame, Vec<String>), ParseError> {
        let mut game = (Game::new(rules).with_setup(self.transcript.setup.iter().copied()))
            .and_then(|game| game.with_first_mover(self.transcript.first_mover))
            .map_err(|error| ParseError::new(self.setup_line, format!("the set-up: {error}")))?;
        self.play_moves(&mut game)?;
        if self.named_for_renju && !rules.is_renju() {
            let notice = "its tournament is named for renju; --renju opens it under that rule";
            self.notices.push(notice.into());
        }
        if let Some(result) = self.transcript.result
            && game.end(result.ending()).is_err()
            && game.winner() != result.winner()
        {
            self.notices.push("the result in the file is not the board's, which stands".into());
        }
        let players = (SYMBOLS.into_iter().zip(self.transcript.names))
            .map(|(symbol, name)| name.into_iter().fold(Player::human(symbol), Player::with_name));
        Ok((SavedGame { game, players: players.collect() }, self.notices))
    }

    fn play_moves(&self, game: &mut Game) -> Result<(), ParseError> {
        let moves = &self.transcript.moves;
        for (number, (&cell, (line, spelling))) in (1..).zip(moves.iter().zip(&self.places)) {
            let Err(error) = game.play(cell) else { continue };
            let cause = describe_move_error(error, spelling);
            let ended = if number == moves.len() && self.loses_the_game(error) {
                game.end(Ending::Forfeit { player: PlayerId::FIRST, reason: cause.clone() })
            } else {
                Err(error)
            };
            ended.map_err(|_| {
                ParseError::new(*line, format!("move {number}: {cause}{}", self.remedy(game)))
            })?;
        }
        Ok(())
    }

    /// Renju referees record a foul as Black's last move, and give the game to White.
    fn loses_the_game(&self, error: MoveError) -> bool {
        matches!(error, MoveError::Forbidden(..))
            && self.transcript.result.and_then(GameResult::winner) == Some(PlayerId::SECOND)
    }

    /// A game that goes on after a long line was probably played under a rule that is not recorded.
    fn remedy(&self, game: &Game) -> &'static str {
        let overline = matches!(game.outcome(), Some(Outcome::Won { line, .. })
            if line.cells().count() > game.rules().win_length());
        if overline && self.transcript.rule.is_none() {
            "; if a longer line does not win in this game, add --exact"
        } else {
            ""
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

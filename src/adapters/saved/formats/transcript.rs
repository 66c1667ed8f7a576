//! A [`Transcript`] is a game as other programs' formats know one: Black and White on a bounded
//! board.

use crate::adapters::saved::SavedGame;
use crate::domain::{BoardSize, Cell, Ending, Game, GomokuRule, PlayerId};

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

    /// As [`of`](Self::of), for a format that has only moves, with Black's first.
    pub(super) fn of_moves(saved: &SavedGame) -> Result<Self, Unsupported> {
        let transcript = Self { rule: None, result: None, ..Self::of(saved)? };
        if !transcript.setup.is_empty() {
            return Err(Unsupported::Setup);
        }
        if transcript.first_mover != PlayerId::FIRST {
            return Err(Unsupported::FirstMover);
        }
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
    #[error("a game with no moves")]
    NoMoves,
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
            Some(Ending::Timeout(_)) => WinReason::Time,
            Some(Ending::MoveLimit) | None => WinReason::Unstated,
        };
        Some(game.winner().map_or(Self::Draw, |winner| Self::Win(winner, reason)))
    }

    pub(super) fn winner(self) -> Option<PlayerId> {
        match self {
            Self::Draw => None,
            Self::Win(winner, _) => Some(winner),
        }
    }

    /// The ending that gives this result to a game that the board has not decided.
    pub(super) fn ending(self) -> Ending {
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

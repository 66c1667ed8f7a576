//! A game as other programs know one: Black and White on a bounded board.

use crate::adapters::saved::game::SavedGame;
use crate::domain::{BoardSize, Cell, Ending, Game, Player, PlayerId, Rules, Variant};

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
    pub(super) result: Option<Verdict>,
}

/// A form of five in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Five {
    Freestyle,
    Exact,
    Renju,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Draw,
    Win(PlayerId, WonBy),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WonBy {
    /// A line, or a referee's word.
    Play,
    Resignation,
    Time,
    Forfeit,
}

/// The part of a game that a format cannot hold.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unfit {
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
    pub(super) fn of(saved: &SavedGame) -> Result<Self, Unfit> {
        let (game, rules) = (saved.game(), saved.game().rules());
        if rules.size().is_unbounded() {
            return Err(Unfit::Unbounded);
        }
        let [black, white] = saved.players() else {
            return Err(Unfit::Players(game.player_count()));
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
            result: Verdict::of(game),
        };
        let name = |player: &Player| match player.name() {
            None if player.is_human() => String::new(),
            _ => player.label().to_owned(),
        };
        let names = [black, white].map(name);
        if names.iter().any(|name| name.contains(char::is_control)) {
            return Err(Unfit::Names);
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
    pub(super) fn mover_of(&self, turn: usize) -> PlayerId {
        if turn.is_multiple_of(2) { self.first_mover } else { opponent(self.first_mover) }
    }

    /// Whether `later` holds all that this does, so that nothing is lost by replacing it.
    pub(crate) fn leads_to(&self, later: &Self) -> bool {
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

impl Verdict {
    fn of(game: &Game) -> Option<Self> {
        let by = match game.ending() {
            Some(Ending::Resignation(_)) => WonBy::Resignation,
            Some(Ending::Forfeit { .. }) => WonBy::Forfeit,
            Some(Ending::MoveLimit) | None => WonBy::Play,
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
            WonBy::Resignation => return Ending::Resignation(opponent(winner)),
            WonBy::Time => "the time ran out",
            WonBy::Play | WonBy::Forfeit => "the game was awarded to the opponent",
        };
        Ending::Forfeit { player: opponent(winner), reason: reason.into() }
    }
}

fn opponent(player: PlayerId) -> PlayerId {
    if player == PlayerId::FIRST { PlayerId::SECOND } else { PlayerId::FIRST }
}

//! What a strategy answers: a move, and where it leads.

use crate::domain::{Cell, ColourChoice, Game};

/// A strategy's move, and what it knows of the result.
///
/// ```
/// use noughts::{Cell, Decision, Outlook};
///
/// let decision = Decision::new(Cell::new(2, 2)).with_outlook(Outlook::Draw);
/// assert_eq!(decision.outlook(), Some(Outlook::Draw));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    cell: Cell,
    outlook: Option<Outlook>,
}

impl Decision {
    /// A move with no claim about the result.
    pub fn new(cell: Cell) -> Self {
        Self { cell, outlook: None }
    }

    /// Adds where the move leads.
    #[must_use]
    pub fn with_outlook(self, outlook: Outlook) -> Self {
        Self { outlook: Some(outlook), ..self }
    }

    /// The move.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Where it leads, if that is known.
    pub fn outlook(self) -> Option<Outlook> {
        self.outlook
    }
}

impl From<Cell> for Decision {
    fn from(cell: Cell) -> Self {
        Self::new(cell)
    }
}

/// What a strategy does with its turn. Only an [opening rule](crate::OpeningRule) asks for a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It places a stone.
    Move(Decision),
    /// It takes a colour, or asks to place more stones.
    Choice(ColourChoice),
}

impl From<Decision> for Action {
    fn from(decision: Decision) -> Self {
        Self::Move(decision)
    }
}

impl From<ColourChoice> for Action {
    fn from(choice: ColourChoice) -> Self {
        Self::Choice(choice)
    }
}

/// Where best play leads for the player who makes a move. Every variant but `Estimate` is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "score", alias = "evaluation")]
pub enum Outlook {
    /// The player can force a win.
    Win(Distance),
    /// Neither side can.
    Draw,
    /// The opponent can.
    Loss(Distance),
    /// The expected score in percent, a draw being 50.
    Estimate(u8),
}

impl Outlook {
    /// The outlook of the player who would move next, if the game is over.
    pub(crate) fn at_the_end(game: &Game) -> Option<Self> {
        let result = game.winner().map_or(Self::Draw, |_| Self::Loss(Distance::Exactly(0)));
        game.is_over().then_some(result)
    }

    /// The outlook of a move, from the opponent's outlook after it.
    pub(crate) fn one_ply_earlier(self) -> Self {
        let further = |distance| match distance {
            Distance::Exactly(plies) => Distance::Exactly(plies + 1),
            Distance::AtMost(plies) => Distance::AtMost(plies + 1),
            Distance::Unknown => Distance::Unknown,
        };
        match self {
            Self::Win(distance) => Self::Loss(further(distance)),
            Self::Draw => Self::Draw,
            Self::Loss(distance) => Self::Win(further(distance)),
            Self::Estimate(percent) => Self::Estimate(100 - percent),
        }
    }
}

/// How far off a proved win is, in plies. A ply is one move by either player, and the move in
/// question counts too. The winner plays for the fastest win, and the loser for the slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distance {
    /// Exactly this number of plies.
    Exactly(u32),
    /// This number of plies, or fewer.
    AtMost(u32),
    /// Only the result was proved.
    Unknown,
}

/// What a search has found so far. See [`Budget::with_observer`](crate::Budget::with_observer).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    depth: u32,
    nodes: u64,
    outlook: Outlook,
    line: Vec<Cell>,
}

impl Progress {
    pub(crate) fn new(depth: u32, nodes: u64, outlook: Outlook, line: Vec<Cell>) -> Self {
        Self { depth, nodes, outlook, line }
    }

    /// The depth that has been searched, in plies.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions visited so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The score of the best move, for the player to move.
    pub fn outlook(&self) -> Outlook {
        self.outlook
    }

    /// The best move, and the moves that are expected to follow it.
    #[doc(alias = "pv")]
    pub fn line(&self) -> &[Cell] {
        &self.line
    }
}

/// The data behind a hint, for a sink that words it in its own way. See
/// [`SessionState::hint`](crate::SessionState::hint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    decision: Decision,
    follows_a_proved_win: bool,
}

impl Hint {
    pub(crate) fn new(decision: Decision, follows_a_proved_win: bool) -> Self {
        Self { decision, follows_a_proved_win }
    }

    /// The move, and where it leads.
    pub fn decision(self) -> Decision {
        self.decision
    }

    /// Whether this move is not proved, although the previous hint proved that some move here wins.
    pub fn follows_a_proved_win(self) -> bool {
        self.follows_a_proved_win
    }
}

//! The position as a manager describes it to an engine.

use super::{format_point, parse_point};
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Cell, Game, GomokuRule, PlayerId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Opponent,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Own { Self::Opponent } else { Self::Own }
    }
}

/// The stones of the engine and of its opponent. Unlike in a [`Game`], the sides need not take
/// turns, and each may have any number of stones.
#[derive(Clone)]
pub(super) struct Stones {
    size: BoardSize,
    /// In the order in which they were sent.
    stones: Vec<(Cell, Side)>,
}

impl Stones {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, String> {
        let rules = BoardSize::new(height, width).and_then(|size| GomokuRule::default().on(size));
        let rules =
            rules.map_err(|_| "unsupported size: sides are 1 to 100, the longer at least 5")?;
        Ok(Self { size: rules.size(), stones: Vec::new() })
    }

    /// The moves of `game`, of which the engine has those of `own`.
    pub(super) fn of_game(game: &Game, own: PlayerId) -> Self {
        let side = |owner| if owner == own { Side::Own } else { Side::Opponent };
        let stones = game.marks().map(|(cell, owner)| (cell, side(owner))).collect();
        Self { size: game.rules().size(), stones }
    }

    pub(super) fn cleared(&self) -> Self {
        Self { size: self.size, stones: Vec::new() }
    }

    pub(super) fn size(&self) -> BoardSize {
        self.size
    }

    pub(super) fn parse_cell(&self, text: &str) -> Result<Cell, String> {
        let cell = parse_point(text).ok_or_else(|| format!("{} is not x,y", quoted(text)))?;
        let on_board = self.size.area().contains(cell);
        on_board.then_some(cell).ok_or_else(|| format!("{text} is off the board"))
    }

    pub(super) fn place(&mut self, cell: Cell, side: Side) -> Result<(), String> {
        if self.index_of(cell).is_some() {
            return Err(format!("{} is already taken", format_point(cell)));
        }
        self.stones.push((cell, side));
        Ok(())
    }

    /// Places the stone on one line of a `BOARD` command: `x,y,1` is ours, and `x,y,2` the
    /// opponent's.
    pub(super) fn place_board_line(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(cell, field)| (cell, field.trim())) {
            Some((cell, "1")) => self.place(self.parse_cell(cell)?, Side::Own),
            Some((cell, "2")) => self.place(self.parse_cell(cell)?, Side::Opponent),
            Some((_, "3")) => Err("continuous games are not supported".into()),
            _ => Err(format!("{} is not x,y,1 or x,y,2", quoted(line))),
        }
    }

    pub(super) fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        let index =
            self.index_of(cell).ok_or_else(|| format!("{} is empty", format_point(cell)))?;
        self.stones.remove(index);
        Ok(())
    }

    /// Whose turn it is, for a command that does not say. If the sides cannot have taken turns, it
    /// is the engine's.
    pub(super) fn side_to_move(&self) -> Side {
        let (own, opponent) = (self.count(Side::Own), self.count(Side::Opponent));
        match self.stones.last() {
            Some(&(_, last)) if own == opponent => last.other(),
            _ if own == opponent + 1 => Side::Opponent,
            _ => Side::Own,
        }
    }

    /// The position as a game in which `mover` is to move. Colours matter only under renju, where
    /// `mover` is White if it has the fewer stones.
    pub(super) fn to_game(&self, rule: GomokuRule, mover: Side) -> Result<Game, String> {
        let is_white = rule == GomokuRule::Renju && self.count(mover) < self.count(mover.other());
        let (to_move, waiting) = match is_white {
            true => (PlayerId::SECOND, PlayerId::FIRST),
            false => (PlayerId::FIRST, PlayerId::SECOND),
        };
        let marks = (self.stones.iter())
            .map(|&(cell, side)| (cell, if side == mover { to_move } else { waiting }));
        let game = self.empty_game(rule)?.with_setup(marks);
        game.and_then(|game| game.with_first_mover(to_move)).map_err(|error| error.to_string())
    }

    /// The game whose moves are the stones in their order, whichever side each is said to be of.
    pub(super) fn to_moves(&self, rule: GomokuRule) -> Result<Game, String> {
        let mut game = self.empty_game(rule)?;
        let played = self.stones.iter().try_for_each(|&(cell, _)| game.play(cell));
        played.map(|()| game).map_err(|error| error.to_string())
    }

    fn empty_game(&self, rule: GomokuRule) -> Result<Game, String> {
        rule.on(self.size).map(Game::new).map_err(|error| error.to_string())
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.stones.iter().position(|&(taken, _)| taken == cell)
    }

    fn count(&self, side: Side) -> usize {
        self.stones.iter().filter(|&&(_, owner)| owner == side).count()
    }
}

//! The stones as a manager describes them: in any order and any numbers, with no turn order.

use std::collections::BTreeMap;

use super::point::{read_point, spelled};
use super::rule::Rule;
use crate::adapters::text::quoted;
use crate::domain::{BoardSize, Cell, Game, PlayerId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Opponent,
}

#[derive(Clone)]
pub(super) struct Position {
    size: BoardSize,
    stones: BTreeMap<Cell, Side>,
}

impl Position {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, String> {
        let rules = BoardSize::new(height, width).and_then(|size| Rule::default().on(size));
        let rules =
            rules.map_err(|_| "unsupported size: sides are 1 to 100, the longer at least 5")?;
        Ok(Self { size: rules.size(), stones: BTreeMap::new() })
    }

    pub(super) fn emptied(&self) -> Self {
        Self { size: self.size, stones: BTreeMap::new() }
    }

    pub(super) fn cell(&self, text: &str) -> Result<Cell, String> {
        let cell = read_point(text).ok_or_else(|| format!("{} is not x,y", quoted(text)))?;
        let on_board = self.size.area().contains(cell);
        on_board.then_some(cell).ok_or_else(|| format!("{text} is off the board"))
    }

    pub(super) fn place(&mut self, cell: Cell, side: Side) -> Result<(), String> {
        if self.stones.contains_key(&cell) {
            return Err(format!("{} is already taken", spelled(cell)));
        }
        self.stones.insert(cell, side);
        Ok(())
    }

    /// Places the stone on one line of a `BOARD` command: `x,y,field`.
    pub(super) fn place_listed(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(cell, field)| (cell, field.trim())) {
            Some((cell, "1")) => self.place(self.cell(cell)?, Side::Own),
            Some((cell, "2")) => self.place(self.cell(cell)?, Side::Opponent),
            Some((_, "3")) => Err("continuous games are not supported".into()),
            _ => Err(format!("{} is not x,y,1 or x,y,2", quoted(line))),
        }
    }

    pub(super) fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        self.stones.remove(&cell).map(drop).ok_or_else(|| format!("{} is empty", spelled(cell)))
    }

    /// The game with the engine to move. Colours matter only under renju, where the engine is
    /// White if it has the fewer stones.
    pub(super) fn game(&self, rule: Rule) -> Result<Game, String> {
        let own_stones = self.stones.values().filter(|&&side| side == Side::Own).count();
        let (own, opponent) = match rule == Rule::Renju && 2 * own_stones < self.stones.len() {
            true => (PlayerId::SECOND, PlayerId::FIRST),
            false => (PlayerId::FIRST, PlayerId::SECOND),
        };
        let marks = (self.stones.iter())
            .map(|(&cell, &side)| (cell, if side == Side::Own { own } else { opponent }));
        let rules = rule.on(self.size).map_err(|error| error.to_string())?;
        let game = Game::new(rules).with_setup(marks).and_then(|game| game.with_first_mover(own));
        game.map_err(|error| error.to_string())
    }
}

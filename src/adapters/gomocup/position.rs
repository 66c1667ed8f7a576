//! The stones as a manager describes them: in any order and any numbers, with no turn order.

use std::collections::BTreeMap;

use crate::adapters::view::text::quoted;
use crate::domain::{BoardSize, Cell, Game, PlayerId, Rules};

/// The engine is always the one to move, so it is always the first player of the set-up.
pub(super) const OWN: PlayerId = PlayerId::FIRST;
pub(super) const OPPONENT: PlayerId = PlayerId::SECOND;

const WIN_LENGTH: usize = 5;

#[derive(Clone)]
pub(super) struct Position {
    rules: Rules,
    stones: BTreeMap<Cell, PlayerId>,
}

impl Position {
    pub(super) fn new(width: usize, height: usize) -> Result<Self, String> {
        let rules = BoardSize::new(height, width)
            .and_then(|size| Rules::new(size).with_win_length(WIN_LENGTH));
        let rules =
            rules.map_err(|_| "unsupported size: sides are 1 to 100, the longer at least 5")?;
        Ok(Self { rules, stones: BTreeMap::new() })
    }

    pub(super) fn emptied(&self) -> Self {
        Self { rules: self.rules, stones: BTreeMap::new() }
    }

    /// Reads `x,y`, which count from 0 with the column first.
    pub(super) fn cell(&self, text: &str) -> Result<Cell, String> {
        let [x, y] =
            numbers::<i32, 2>(text).ok_or_else(|| format!("{} is not x,y", quoted(text)))?;
        let cell = Cell::new(y, x).offset(1, 1);
        let on_board = self.rules.size().area().contains(cell);
        on_board.then_some(cell).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    pub(super) fn place(&mut self, cell: Cell, player: PlayerId) -> Result<(), String> {
        if self.stones.contains_key(&cell) {
            return Err(format!("{} is already taken", spelled(cell)));
        }
        self.stones.insert(cell, player);
        Ok(())
    }

    /// Places the stone on one line of a `BOARD` command: `x,y,field`.
    pub(super) fn place_listed(&mut self, line: &str) -> Result<(), String> {
        match line.rsplit_once(',').map(|(cell, field)| (cell, field.trim())) {
            Some((cell, "1")) => self.place(self.cell(cell)?, OWN),
            Some((cell, "2")) => self.place(self.cell(cell)?, OPPONENT),
            Some((_, "3")) => Err("continuous games are not supported".into()),
            _ => Err(format!("{} is not x,y,1 or x,y,2", quoted(line))),
        }
    }

    pub(super) fn take_back(&mut self, cell: Cell) -> Result<(), String> {
        self.stones.remove(&cell).map(drop).ok_or_else(|| format!("{} is empty", spelled(cell)))
    }

    pub(super) fn game(&self, exact: bool) -> Result<Game, String> {
        let stones = self.stones.iter().map(|(&cell, &player)| (cell, player));
        Game::new(self.rules.with_exact(exact))
            .with_setup(stones)
            .map_err(|error| error.to_string())
    }
}

pub(super) fn spelled(cell: Cell) -> String {
    format!("{},{}", cell.col - 1, cell.row - 1)
}

/// Exactly `N` numbers, parted by commas.
pub(super) fn numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let parsed: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

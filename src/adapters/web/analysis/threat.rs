//! Finds the threat that refutes a move, and the cells that a threat is made of.

use std::iter::successors;

use serde::{Deserialize, Serialize};

use crate::adapters::record::pairs;
use crate::adapters::view::tactics::tactic_in_words;
use crate::adapters::view::wording::{move_in_words, move_name, name_beside_board};
use crate::domain::{Cell, DIRECTIONS, Game, Outcome, PlayerId, SessionState};
use crate::engine::tactics::{Attack, Tactic};

#[derive(Deserialize, Serialize)]
pub(super) struct Threat {
    text: String,
    cells: Vec<[i32; 2]>,
}

impl Threat {
    /// What the player to move in `game` comes to threaten along `line`. The cells are those of the
    /// first threat. The text also names the first that cannot be met with a single block.
    pub(super) fn in_line(game: &Game, line: &[Cell], state: &SessionState) -> Option<Self> {
        let (mut game, attacker) = (game.clone(), game.to_move());
        let name = if game.rules().has_gravity() { move_in_words } else { move_name };
        let mut found: Option<Self> = None;
        for (ply, &cell) in line.iter().enumerate() {
            let tactic = match Tactic::of(&mut game, cell)? {
                Tactic::Plays(_, attack) => Tactic::Plays(None, attack),
                wins => wins,
            };
            let is_own = game.to_move() == attacker;
            game.play(cell).ok()?;
            let Some(does) = tactic_in_words(tactic, state).filter(|_| is_own) else { continue };
            let does = if tactic == Tactic::Wins { "wins" } else { &does };
            let clause = format!("{}, which {does}", name(cell, state));
            match &mut found {
                None => {
                    let when = if ply == 0 { "can now play" } else { "later gets" };
                    let text = format!("{} {when} {clause}.", name_beside_board(attacker, state));
                    found = Some(Self { text, cells: pairs(&threat_cells(&game, tactic)) });
                }
                Some(first) if is_decisive(tactic) => {
                    first.text += &format!(" The attack ends in {clause}.");
                }
                Some(_) => {}
            }
            if is_decisive(tactic) {
                break;
            }
        }
        found
    }
}

fn is_decisive(tactic: Tactic) -> bool {
    use Attack::{Four, OpenThree, Waiting};

    !matches!(tactic, Tactic::Plays(_, None | Some(Four(_) | OpenThree | Waiting(_))))
}

/// The cells of the threat that the last move of `game` makes, which is `tactic`: the marks of each
/// four with the cell that completes it, and the marks of each open three.
pub(super) fn threat_cells(game: &Game, tactic: Tactic) -> Vec<Cell> {
    if let Some(Outcome::Won { line, .. }) = game.outcome() {
        return line.cells().collect();
    }
    let (Tactic::Plays(_, Some(attack)), Some(last)) = (tactic, game.last_move()) else {
        return Vec::new();
    };
    let lines = Lines { game, player: game.mover_of(game.moves().len() - 1) };
    let fours = || DIRECTIONS.into_iter().flat_map(|step| lines.fours_through(last, step));
    let threes = || DIRECTIONS.into_iter().filter_map(|step| lines.three_through(last, step));
    let above = |cell: Cell| cell.offset(-1, 0);
    let mut cells: Vec<Cell> = match attack {
        Attack::OpenThree | Attack::DoubleThree => threes().flatten().collect(),
        Attack::FourThree(gap) => threes().flatten().chain(lines.completed_by(gap)).collect(),
        Attack::Stacked(gap) => [gap, above(gap)].map(|gap| lines.completed_by(gap)).concat(),
        Attack::Four(gap) | Attack::Waiting(gap) | Attack::Foul(gap, _) => lines.completed_by(gap),
        // Under gravity a move also opens the cell above it.
        _ if game.rules().has_gravity() => fours().chain(lines.completed_by(above(last))).collect(),
        _ => fours().collect(),
    };
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// One player's lines on a board.
#[derive(Clone, Copy)]
struct Lines<'a> {
    game: &'a Game,
    player: PlayerId,
}

type Step = (i32, i32);

impl Lines<'_> {
    fn owns(self, cell: Cell) -> bool {
        self.game.owner(cell) == Some(self.player)
    }

    /// `cell`, and the player's marks that adjoin it in one direction, in order.
    fn run(self, cell: Cell, (rows, cols): Step) -> Vec<Cell> {
        let walk = |from, side: i32| {
            let next = move |cell: &Cell| Some(cell.offset(side * rows, side * cols));
            successors(Some(from), next).take_while(move |&it| it == cell || self.owns(it))
        };
        walk(walk(cell, -1).last().unwrap_or(cell), 1).collect()
    }

    /// The line in one direction that the player would win with by marking `gap`.
    fn won_by(self, gap: Cell, step: Step) -> Option<Vec<Cell>> {
        let (rules, run) = (self.game.rules(), self.run(gap, step));
        let fits = run.len() == rules.win_length()
            || (run.len() > rules.win_length() && !rules.is_exact_for(self.player));
        (fits && self.game.completes_line(gap, self.player)).then_some(run)
    }

    fn completed_by(self, gap: Cell) -> Vec<Cell> {
        DIRECTIONS.into_iter().filter_map(|step| self.won_by(gap, step)).flatten().collect()
    }

    fn fours_through(self, mark: Cell, step @ (rows, cols): Step) -> Vec<Cell> {
        let run = self.run(mark, step);
        let ends = [run[0].offset(-rows, -cols), run[run.len() - 1].offset(rows, cols)];
        ends.into_iter().filter_map(|gap| self.won_by(gap, step)).flatten().collect()
    }

    /// The marks of an open three through `mark`, as in `.XX.X.`.
    fn three_through(self, mark: Cell, (rows, cols): Step) -> Option<Vec<Cell>> {
        let (game, length) = (self.game, self.game.rules().win_length() as i32);
        let is_free = |cell: Cell| match game.rules().has_gravity() {
            true => game.landing(cell.col) == Some(cell),
            false => game.rules().size().area().contains(cell) && game.owner(cell).is_none(),
        };
        (1 - length..0).find_map(|first| {
            let at = |n: i32| mark.offset((first + n) * rows, (first + n) * cols);
            let (marks, gaps): (Vec<_>, Vec<_>) =
                (1..length).map(at).partition(|&it| self.owns(it));
            let &[gap] = &gaps[..] else { return None };
            [at(0), gap, at(length)].into_iter().all(is_free).then_some(marks)
        })
    }
}

use crate::domain::{Cell, Decision};

/// A move, where it leads, and the play that is expected after it.
///
/// ```
/// use noughts::{Analysis, Budget, Game, Rules};
///
/// let mut game = Game::new(Rules::new("3x4".parse()?));
/// let lines = Analysis::new().analyse(&game, 1, &Budget::default().with_nodes(1_000_000))?;
/// let mover = game.to_move();
/// for &cell in lines[0].moves() {
///     game.play(cell)?;
/// }
/// assert_eq!(game.winner(), Some(mover));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub(super) decision: Decision,
    pub(super) moves: Vec<Cell>,
}

impl Variation {
    /// The move, and its outlook for the player who makes it.
    pub fn decision(&self) -> Decision {
        self.decision
    }

    /// Both players' moves in turn, this one first. The line of a proved win or loss runs to the
    /// winning move, within the plies of its outlook.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }
}

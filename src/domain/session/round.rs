use crate::domain::{Game, Notation, Score};

/// One game of a session, with all that changes when another begins. To undo that is to put the
/// old round back.
#[derive(Clone, Debug)]
pub(super) struct Round {
    pub(super) game: Game,
    /// How many games were started before it.
    pub(super) number: u64,
    /// Their results, in this game's turn order.
    pub(super) past: Score,
    /// The seat of this game's first player.
    pub(super) first_seat: usize,
    /// How this game's cells are usually written.
    pub(super) notation: Notation,
}

impl Round {
    pub(super) fn first(game: Game) -> Self {
        let past = Score::new(game.player_count());
        Self { game, number: 0, past, first_seat: 0, notation: Notation::default() }
    }
}

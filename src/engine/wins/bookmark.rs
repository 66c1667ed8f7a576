use crate::domain::{Cell, Game, PlayerId};

/// How far a game has been read. It lets an index of the marks catch up from the game alone,
/// whatever has been undone or loaded meanwhile.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bookmark(Option<Place>);

#[derive(Clone, Copy, Debug)]
struct Place {
    turn: usize,
    key: u64,
}

impl Bookmark {
    /// Moves to the end of the game, and returns the marks made since the last call. It is `None`
    /// if the game does not go on from there, and so has to be read afresh.
    pub(crate) fn advance<'a>(
        &mut self,
        game: &'a Game,
    ) -> Option<impl Iterator<Item = (Cell, PlayerId)> + use<'a>> {
        let now = Place { turn: game.moves().len(), key: game.key() };
        let then = self.0.replace(now)?;
        let goes_on = game.key_before(then.turn) == Some(then.key);
        goes_on.then(|| (then.turn..now.turn).map(|turn| (game.moves()[turn], game.mover_of(turn))))
    }
}

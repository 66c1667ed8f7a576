//! Puzzles for people: the built-in sets, their JSON and their English, and a round of them played
//! through the ports.
//!
//! | Module | Job |
//! |---|---|
//! | `sets` | the built-in sets, and the text that they are kept in |
//! | `record` | a puzzle and its card as JSON |
//! | `words` | the English, for the terminal and the browser |
//! | `round` | plays puzzles one after another, each in a session of its own |
//! | `attempt` | one puzzle in play, and the commands that drive it |
//! | `console` | shows a round line by line |

mod attempt;
mod console;
mod record;
mod round;
mod sets;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::console::PuzzleConsole;
pub use self::record::{CardRecord, PuzzleRecord, puzzles_json};
pub use self::round::{Caption, PuzzleSink, Round, Tally};
pub use self::sets::{built_in, make_set, set_text};
use crate::adapters::saved::SavedGame;
pub use crate::app::puzzle::*;
use crate::domain::{Notation, Player, PlayerId, Preset, SessionState};

/// The puzzles from the mistakes in a saved game, as [`from_mistakes`] finds them. A stone that an
/// opening rule had somebody place is no mistake.
pub fn mistakes_in(
    prover: &mut Prover,
    saved: &SavedGame,
    humans_only: bool,
    progress: impl FnMut(usize),
) -> Vec<Puzzle> {
    let is_wanted = |player: PlayerId| !humans_only || saved.players()[player.index()].is_human();
    let placer = |index| saved.club().opening.as_ref().and_then(|opening| opening.placer(index));
    let mut puzzles = from_mistakes(prover, saved.game(), is_wanted, progress);
    puzzles.retain(|puzzle| placer(puzzle.game().moves().len()).is_none());
    puzzles
}

/// The puzzle's position between the humans X and O, in its game's usual notation.
fn state_of(puzzle: &Puzzle) -> SessionState {
    let (game, players) = (puzzle.game(), ["X", "O"].map(Player::human));
    let preset = Preset::ALL.iter().find(|preset| preset.rules() == game.rules());
    let is_five_in_a_row = game.rules().win_length() == 5 && !game.rules().has_gravity();
    let usual = if is_five_in_a_row { Notation::Letters } else { Notation::default() };
    // This cannot fail: a puzzle has two players.
    let state = SessionState::new(game.clone(), players.into()).unwrap_or_default();
    state.with_notation(preset.map_or(usual, |preset| preset.notation()))
}

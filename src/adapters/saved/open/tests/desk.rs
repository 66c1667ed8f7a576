//! Opens files that a test writes.

use std::fs;
use std::num::NonZeroUsize;

use crate::adapters::saved::open::{OpenError, Opened, open};
use crate::app::rules::RuleChoice;
use crate::domain::Cell;

pub(super) fn open_with(
    name: &str,
    contents: impl AsRef<[u8]>,
    flags: RuleChoice,
    index: usize,
) -> Result<Opened, OpenError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    open(&path, &flags, NonZeroUsize::new(index))
}

pub(super) fn opened(contents: impl AsRef<[u8]>) -> Opened {
    open_with("game", contents, RuleChoice::default(), 0).unwrap()
}

pub(super) fn refusal(name: &str, contents: impl AsRef<[u8]>) -> String {
    open_with(name, contents, RuleChoice::default(), 0).unwrap_err().to_string()
}

/// The board and the moves, as in `15x15 8,8 9,8`.
pub(super) fn outline(opened: &Opened) -> String {
    let game = opened.saved.game();
    let moves = game.moves().iter().map(Cell::to_string);
    [game.rules().size().to_string()].into_iter().chain(moves).collect::<Vec<_>>().join(" ")
}

pub(super) fn names(opened: &Opened) -> Vec<&str> {
    opened.saved.players().iter().map(|player| player.name().unwrap_or_default()).collect()
}

//! My games: the list of kept games. A file is read only when its line comes into view, so the list
//! opens at once however long it is.

use std::ops::Range;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Home, PageDown, PageUp, Up};

use super::setup_menu::game_name;
use crate::adapters::data_folder::games::{GameFile, KeptGame};
use crate::adapters::saved::SavedGame;
use crate::adapters::text::{counted, printable};
use crate::adapters::view::wording::{display_name, result_in_words};
use crate::domain::Player;

pub(super) struct GameList {
    /// Each file, with its summary once that has been in view.
    games: Vec<(GameFile, Option<GameSummary>)>,
    selected: usize,
    /// The games that were in view at the last frame.
    visible: Range<usize>,
}

/// One game in words, safe to print.
#[derive(Clone)]
pub(super) struct GameSummary {
    pub(super) game: String,
    pub(super) players: String,
    pub(super) result: String,
}

impl GameList {
    pub(super) fn new(files: Vec<GameFile>) -> Self {
        let games = files.into_iter().map(|file| (file, None)).collect();
        Self { games, selected: 0, visible: 0..0 }
    }

    pub(super) fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn selected(&self) -> usize {
        self.selected
    }

    pub(super) fn select(&mut self, index: usize) {
        self.selected = index.min(self.len().saturating_sub(1));
    }

    pub(super) fn move_selection(&mut self, offset: isize) {
        self.select(self.selected.saturating_add_signed(offset));
    }

    /// Handles a key that moves the selection, and ignores any other.
    pub(super) fn handle_key(&mut self, code: KeyCode) {
        let page = self.visible.len().max(1) as isize;
        self.move_selection(match code {
            Up | Char('k') => -1,
            Down | Char('j') => 1,
            PageUp | Char('K') => -page,
            PageDown | Char('J') => page,
            Home => isize::MIN,
            End => isize::MAX,
            _ => 0,
        });
    }

    /// Reads the selected game. An error names the file, so that the user can find it.
    pub(super) fn open_selected(&self) -> Option<Result<KeptGame, String>> {
        let (file, _) = self.games.get(self.selected)?;
        Some(file.open().map_err(|cause| printable(&format!("{}: {cause}", file.path.display()))))
    }

    /// Scrolls so that the selection is among the `capacity` games in view, and returns those.
    pub(super) fn scroll_to_selection(&mut self, capacity: usize) -> Range<usize> {
        let lowest_start = self.selected.saturating_sub(capacity.saturating_sub(1));
        let start = self.visible.start.clamp(lowest_start, self.selected);
        self.visible = start..(start + capacity).min(self.len());
        self.visible.clone()
    }

    /// How long ago a game was played, and its summary.
    pub(super) fn describe(&mut self, index: usize) -> (String, GameSummary) {
        let (file, summary) = &mut self.games[index];
        let summary = summary.get_or_insert_with(|| match file.open() {
            Ok(kept) => GameSummary::of(kept.saved()),
            Err(_) => GameSummary {
                game: "?".into(),
                players: "Enter says why".into(),
                result: "Cannot be opened".into(),
            },
        });
        (age_in_words(file.played_at.elapsed().unwrap_or_default()), summary.clone())
    }
}

impl GameSummary {
    pub(super) fn of(saved: &SavedGame) -> Self {
        let game = saved.game();
        let name = |player: &Player| display_name(player).unwrap_or(printable(player.symbol()));
        let names: Vec<_> = saved.players().iter().map(name).collect();
        let state = saved.to_state();
        let result = match (game.winner(), game.outcome()) {
            (Some(winner), _) => format!("{} won", names[winner.index()]),
            (None, Some(outcome)) => result_in_words(outcome, &state),
            (None, None) => format!("Unfinished, {}", counted(game.moves().len(), "move")),
        };
        Self { game: game_name(game.rules()), players: names.join(" v "), result }
    }
}

/// An age needs no time zone, as a date would.
fn age_in_words(age: Duration) -> String {
    const UNITS: [(u64, &str); 5] = [
        (365 * 86_400, "year"),
        (7 * 86_400, "week"),
        (86_400, "day"),
        (3600, "hour"),
        (60, "min"),
    ];
    match UNITS.into_iter().find(|&(seconds, _)| age.as_secs() >= seconds) {
        Some((seconds, unit)) => format!("{} ago", counted(age.as_secs() / seconds, unit)),
        None => "just now".into(),
    }
}

//! The kept games: a folder of saved games, each named for the time when it was last played.
//!
//! No file is ever changed. When a game goes on, it is written under a new name, and then its old
//! file is deleted. Two runs therefore never overwrite each other, even if both continue one game.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io, process};

use crate::adapters::io::atomic::LockedPath;
use crate::adapters::io::files::printable_path;
use crate::adapters::players::PlayerKind;
use crate::adapters::saved::{self, OpenError, SavedGame};
use crate::app::puzzle::position_id;
use crate::app::rules::RuleChoice;
use crate::domain::Player;

/// Continue looks for an unfinished game among this number of the latest games.
const RECENT_GAMES: usize = 20;

#[derive(Clone, Debug)]
pub(crate) struct GameFolder(PathBuf);

/// A file in the folder. It has not been read.
#[derive(Clone, Debug)]
pub(crate) struct GameFile {
    pub(crate) path: PathBuf,
    pub(crate) played_at: SystemTime,
}

impl GameFolder {
    pub(crate) fn within(data_folder: &Path) -> Self {
        Self(data_folder.join("games"))
    }

    /// The files, with the latest first. A folder that cannot be read has none.
    pub(crate) fn list(&self) -> Vec<GameFile> {
        let game_file = |entry: fs::DirEntry| {
            let path = entry.path();
            if path.extension()? != "json" || !entry.file_type().ok()?.is_file() {
                return None;
            }
            let played_at =
                time_in_name(&path).or_else(|| entry.metadata().ok()?.modified().ok())?;
            Some(GameFile { path, played_at })
        };
        let entries = fs::read_dir(&self.0).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.filter_map(game_file).collect();
        files.sort_by_key(|file| Reverse(file.played_at));
        files
    }

    /// The game that Continue offers.
    pub(crate) fn latest_unfinished(&self) -> Option<KeptGame> {
        let recent = self.list().into_iter().take(RECENT_GAMES);
        recent.filter_map(|file| file.open().ok()).find(|kept| !kept.saved.game().is_over())
    }

    /// Writes `game` to a new file, and returns its path.
    pub(super) fn add(&self, game: &SavedGame) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.0)?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        // The process id keeps two runs apart. The time moves on if a coarse clock repeats itself.
        let name = |micros| self.0.join(format!("{micros}-{}.json", process::id()));
        let mut micros = now.as_micros();
        while name(micros).exists() {
            micros += 1;
        }
        LockedPath::new(&name(micros))?.create(game.to_json().as_bytes())?;
        Ok(name(micros))
    }
}

/// The games in a data folder, the latest first. Each comes with a key that no other game has. A
/// file that cannot be read gives its name and the cause.
pub fn kept_games(
    data_folder: &Path,
) -> impl Iterator<Item = Result<(String, SavedGame), String>> + use<> {
    GameFolder::within(data_folder).list().into_iter().map(|file| {
        let kept =
            file.open().map_err(|cause| format!("{}: {cause}", printable_path(&file.path)))?;
        let name = file.path.file_stem().unwrap_or_default().to_string_lossy();
        Ok((format!("{name}/{}", position_id(kept.saved.game())), kept.saved))
    })
}

/// Deletes the file at `path`, if Noughts named it and it still holds `game`.
pub(super) fn remove(path: &Path, game: &SavedGame) {
    if time_in_name(path).is_some() && SavedGame::load(path).is_ok_and(|old| old == *game) {
        // If this fails, the earlier position is listed too, and nothing is lost.
        let _ = fs::remove_file(path);
    }
}

/// The time in a name of the form `MICROSECONDS-PROCESS.json`.
fn time_in_name(path: &Path) -> Option<SystemTime> {
    let (micros, process) = path.file_stem()?.to_str()?.split_once('-')?;
    process.parse::<u32>().ok()?;
    UNIX_EPOCH.checked_add(Duration::from_micros(micros.parse().ok()?))
}

impl GameFile {
    /// Reads the game, or says why it cannot be read.
    pub(crate) fn open(&self) -> Result<KeptGame, String> {
        match saved::open(&self.path, &RuleChoice::default(), None) {
            Ok(loaded) => Ok(KeptGame { path: self.path.clone(), saved: loaded.saved }),
            Err(OpenError::Unreadable(cause)) => Err(cause.to_string()),
            Err(_) => Err("its game cannot be played".into()),
        }
    }
}

/// A game from the data folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeptGame {
    pub(super) path: PathBuf,
    saved: SavedGame,
}

impl KeptGame {
    /// The game as it was kept.
    pub(crate) fn saved(&self) -> &SavedGame {
        &self.saved
    }

    /// The game to go on with. A human takes each seat that is not built in, since a file must
    /// never choose a command to run.
    pub fn playable(&self) -> SavedGame {
        let seat = |player: &Player| match (is_built_in(player), player.name()) {
            (true, _) => player.clone(),
            (false, Some(name)) => Player::human(player.symbol()).with_name(name),
            (false, None) => Player::human(player.symbol()),
        };
        let players = self.saved.players().iter().map(seat).collect();
        self.saved.clone().with_players(players)
    }
}

/// Whether the player is a human, or an AI that this release has.
pub(crate) fn is_built_in(player: &Player) -> bool {
    player.kind().parse::<PlayerKind>().is_ok_and(|kind| !kind.starts_a_program())
}

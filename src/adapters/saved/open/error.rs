use crate::adapters::SavedGameError;
use crate::app::rules::BadRules;

/// Why a file gives no game. The message names the file, the place and the cause.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// It cannot be read, or is damaged.
    #[error("{0}")]
    Unreadable(SavedGameError),
    /// Its game cannot be played, or its players cannot be shown.
    #[error("{file}: {cause}")]
    Illegal {
        /// The file.
        file: String,
        /// What is wrong, and where.
        cause: String,
    },
    /// A flag asks for one rule, and the file records another.
    #[error("{flag} cannot be used with {file}, which records {recorded}")]
    Contradiction {
        /// The flag.
        flag: String,
        /// The file.
        file: String,
        /// What the file says instead.
        recorded: String,
    },
    /// The flags and the file make no game together.
    #[error("{0}: {1}")]
    Rules(String, BadRules),
    /// `--index` is past the file's last game.
    #[error("--index {index}: {file} holds only {games}")]
    NoSuchGame {
        /// The game asked for.
        index: usize,
        /// The file.
        file: String,
        /// How many there are, in words.
        games: String,
    },
}

impl OpenError {
    /// Whether a flag is at fault, and not the file.
    pub fn is_bad_flag(&self) -> bool {
        !matches!(self, Self::Unreadable(_) | Self::Illegal { .. })
    }
}

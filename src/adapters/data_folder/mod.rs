//! The data folder: where the `noughts` program keeps things between runs.
//!
//! | Module | Job |
//! |---|---|
//! | `setup` | the remembered set-up, in `setup.json` |
//! | `games` | the kept games, in `games/` |
//! | `recorder` | the output sink that keeps both up to date |
//! | `practice` | the results of puzzles, in `practice.json` |
//! | `versioned` | reads a file that may be damaged, or from a newer release |

#[cfg(feature = "tui")]
pub(crate) mod games;
#[cfg(feature = "cli")]
pub(crate) mod practice;
#[cfg(feature = "tui")]
pub(crate) mod recorder;
#[cfg(feature = "tui")]
pub(crate) mod setup;
#[cfg(all(test, feature = "tui"))]
mod tests;
mod versioned;

use std::env;
use std::path::{self, PathBuf};

use etcetera::BaseStrategy;

/// The folder that `NOUGHTS_HOME` names, or else `noughts` in the platform's data folder. It may
/// not exist yet. Returns `None` if the variable is not set and the user has no home folder.
pub fn locate() -> Option<PathBuf> {
    match env::var_os("NOUGHTS_HOME") {
        Some(folder) if !folder.is_empty() => path::absolute(folder).ok(),
        _ => {
            let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(platform.data_dir().join("noughts"))
        }
    }
}

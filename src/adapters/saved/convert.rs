//! A game from one format to another.

use std::path::Path;

use super::open::Opened;
use crate::adapters::SavedGameError;
pub use crate::adapters::saved::Receipt;
use crate::adapters::saved::export;

/// Writes the game in the format of the file's extension. Another game there is kept beside it.
///
/// # Errors
/// If the format cannot hold the game, the file is another program's, or the write fails.
pub fn convert(opened: &Opened, output: &Path) -> Result<Receipt, SavedGameError> {
    export(&opened.saved, output, |_| false)
}

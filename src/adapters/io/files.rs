//! Reading the text files that people edit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::adapters::view::text::printable;

const MAX_FILE_MIB: u64 = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is over {MAX_FILE_MIB} MiB")]
    TooLarge,
    #[error("the file is not text in UTF-8, or in UTF-16 with a byte-order mark")]
    NotText,
}

/// The whole text of a file, however an editor encoded it.
pub(crate) fn read_text(path: &Path) -> Result<String, ReadError> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(ReadError::TooLarge);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed || text.contains('\0') { Err(ReadError::NotText) } else { Ok(text.into_owned()) }
}

/// A path as messages show it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

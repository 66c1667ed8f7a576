//! Reads whole files, up to a size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::adapters::text::{NotText, decode_text, printable};

pub(crate) const MAX_FILE_MIB: u64 = 16;
pub(crate) const MAX_FILE_BYTES: u64 = MAX_FILE_MIB << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the file is over {MAX_FILE_MIB} MiB")]
    TooLarge,
    #[error(transparent)]
    NotText(#[from] NotText),
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark.
pub(crate) fn read_text(path: &Path) -> Result<String, ReadError> {
    Ok(decode_text(&read_bytes(path)?)?)
}

/// The bytes of a file. It never reads much past the limit, so an endless file is refused too.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    Ok(bytes)
}

/// A path, safe to print in a message.
pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

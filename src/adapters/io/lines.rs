//! Lines from a stream that may hold anything, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::domain::{Flaw, Input};

/// The most bytes in a line, not counting its end.
pub(crate) const MAX_LINE_BYTES: usize = 4096;

pub(crate) struct LineReader<R> {
    source: R,
    /// The rest of a long line is skipped only when the next is wanted, since it may never end.
    in_long_line: bool,
}

impl<R: BufRead> LineReader<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, in_long_line: false }
    }

    /// The next line, what is wrong with it, or [`Input::End`].
    pub(crate) fn read(&mut self) -> io::Result<Input> {
        Ok(match self.bytes()? {
            None => Input::End,
            Some(bytes) if bytes.len() > MAX_LINE_BYTES => Input::Unreadable(Flaw::TooLong),
            Some(bytes) => {
                String::from_utf8(bytes).map_or(Input::Unreadable(Flaw::NotUtf8), Input::Line)
            }
        })
    }

    /// The next line, whatever it holds: bad bytes are replaced, and a long one is cut just past
    /// [`MAX_LINE_BYTES`].
    pub(crate) fn read_lossy(&mut self) -> io::Result<Option<String>> {
        Ok(self.bytes()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.in_long_line) {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let limit = (MAX_LINE_BYTES + "\r\n".len()) as u64;
        if self.source.by_ref().take(limit).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        self.in_long_line = bytes.len() > MAX_LINE_BYTES && !ended;
        Ok(Some(bytes))
    }
}

// SHIM: Lines -> LineReader, MAX_LINE -> MAX_LINE_BYTES
pub(crate) use {LineReader as Lines, MAX_LINE_BYTES as MAX_LINE};

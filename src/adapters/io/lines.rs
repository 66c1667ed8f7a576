//! Lines from a stream that may hold anything, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::domain::{Flaw, Input};

/// The most bytes in a line, not counting its end.
pub(crate) const MAX_LINE: usize = 4096;

pub(crate) struct Lines<R> {
    source: R,
    /// The rest of a long line is skipped only when the next is wanted, since it may never end.
    in_long_line: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, in_long_line: false }
    }

    /// The next line, what is wrong with it, or [`Input::End`].
    pub(crate) fn read(&mut self) -> io::Result<Input> {
        if std::mem::take(&mut self.in_long_line) {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let limit = (MAX_LINE + "\r\n".len()) as u64;
        if self.source.by_ref().take(limit).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(Input::End);
        }
        let ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        if bytes.len() > MAX_LINE {
            self.in_long_line = !ended;
            return Ok(Input::Unreadable(Flaw::TooLong));
        }
        Ok(String::from_utf8(bytes).map_or(Input::Unreadable(Flaw::NotUtf8), Input::Line))
    }
}

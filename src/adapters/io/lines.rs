//! Reads lines from an untrusted stream, in bounded memory.

use std::io::{self, BufRead, Read};

use crate::domain::{Flaw, Input};

/// The most bytes in a line, not counting the line break.
pub(crate) const MAX_LINE_BYTES: usize = 4096;

pub(crate) struct LineReader<R> {
    source: R,
    /// Whether the last line was too long, and its rest is still unread. The rest is skipped only
    /// when the next line is asked for, because it may never end.
    in_long_line: bool,
}

impl<R: BufRead> LineReader<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, in_long_line: false }
    }

    /// The next line. One that is too long or is not UTF-8 is [`Input::Unreadable`].
    pub(crate) fn read(&mut self) -> io::Result<Input> {
        Ok(match self.read_bytes()? {
            None => Input::End,
            Some(bytes) if bytes.len() > MAX_LINE_BYTES => Input::Unreadable(Flaw::TooLong),
            Some(bytes) => {
                String::from_utf8(bytes).map_or(Input::Unreadable(Flaw::NotUtf8), Input::Line)
            }
        })
    }

    /// The next line, whatever it holds. Bad bytes become U+FFFD, and a long line is cut just past
    /// [`MAX_LINE_BYTES`].
    pub(crate) fn read_lossy(&mut self) -> io::Result<Option<String>> {
        Ok(self.read_bytes()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The next line without its line break, or `None` at the end of the stream.
    fn read_bytes(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.in_long_line) {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let limit = (MAX_LINE_BYTES + "\r\n".len()) as u64;
        if self.source.by_ref().take(limit).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let has_line_break = bytes.pop_if(|byte| *byte == b'\n').is_some();
        bytes.pop_if(|byte| *byte == b'\r');
        self.in_long_line = bytes.len() > MAX_LINE_BYTES && !has_line_break;
        Ok(Some(bytes))
    }
}

//! Splits SGF into tokens: brackets, nodes, property names and values.

use crate::adapters::saved::formats::parsed::ParseError;
use crate::adapters::text::quoted;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    /// `(`
    Open,
    /// `)`
    Close,
    /// `;`
    Node,
    /// A property's name: the `B` of `B[hh]`.
    Name(&'a [u8]),
    /// One value of the latest property: the `hh` of `B[hh]`. Its escapes are still in it.
    Value(&'a [u8]),
}

pub(super) struct Lexer<'a> {
    /// The bytes that have not been read yet.
    rest: &'a [u8],
    /// The line on which `rest` starts, counted from 1.
    line: usize,
    /// Whether the whole file is valid UTF-8.
    is_utf8: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, line: 1, is_utf8: str::from_utf8(bytes).is_ok() }
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }

    pub(super) fn is_utf8(&self) -> bool {
        self.is_utf8
    }

    /// Skips any text before the next game, and returns whether there is a next game. A move in
    /// the skipped text is an error, because it means that a game's brackets are wrong.
    pub(super) fn seek_game(&mut self) -> Result<bool, ParseError> {
        let start = find_game_start(self.rest);
        let skipped = &self.rest[..start.unwrap_or(self.rest.len())];
        let stray_move = skipped.windows(3).position(|bytes| matches!(bytes, b";B[" | b";W["));
        if let Some(offset) = stray_move {
            self.advance(offset);
            return Err(self.error_here("is outside the game's ( )"));
        }
        self.advance(skipped.len());
        Ok(start.is_some())
    }

    /// The next token. It is called only inside a game, so the end of the file is an error.
    pub(super) fn next(&mut self) -> Result<Token<'a>, ParseError> {
        self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
        let token = match self.rest.first() {
            None => {
                return Err(ParseError::new(self.line, "the file ends before the game's last )"));
            }
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(b'[') => return self.value(),
            Some(_) => {
                let length = name_length(self.rest)
                    .ok_or_else(|| self.error_here("is not SGF such as ;B[hh]"))?;
                return Ok(Token::Name(self.advance(length)));
            }
        };
        self.advance(1);
        Ok(token)
    }

    /// Reads from `[` to the `]` that closes it. In the standard, that is the first `]` with no `\`
    /// before it. Two kinds of real file need more than that:
    ///
    /// - In GBK, Big5 and Shift JIS, a character's second byte may equal `\` or `]`.
    /// - Some programs write `[1]` inside a comment without escaping the `]`.
    ///
    /// In both cases, the bytes that follow show whether the value has ended.
    fn value(&mut self) -> Result<Token<'a>, ParseError> {
        let mut at = 1;
        let mut has_inner_bracket = false;
        while let Some(&byte) = self.rest.get(at) {
            let after = &self.rest[at + 1..];
            let may_be_second_byte = !self.is_utf8 && !self.rest[at - 1].is_ascii();
            match (byte, after) {
                // Not an escape, but the end of the value's last character.
                (b'\\', [b']', next @ ..]) if may_be_second_byte && can_follow_value(next) => {}
                // An escape: skip the escaped byte.
                (b'\\', _) => at += 1,
                (b'[', _) => has_inner_bracket = true,
                // Not the end, but a part of the text.
                (b']', _)
                    if (may_be_second_byte || has_inner_bracket) && continues_value(after) => {}
                (b']', _) => return Ok(Token::Value(&self.advance(at + 1)[1..at])),
                _ => {}
            }
            at += 1;
        }
        Err(self.error_here("has no closing ]"))
    }

    /// Consumes `length` bytes and returns them. A line may end in LF, CRLF or CR.
    fn advance(&mut self, length: usize) -> &'a [u8] {
        let ends_line = |&at: &usize| {
            matches!(self.rest[at], b'\n' | b'\r') && !self.rest[at..].starts_with(b"\r\n")
        };
        self.line += (0..length).filter(ends_line).count();
        let (consumed, rest) = self.rest.split_at(length);
        self.rest = rest;
        consumed
    }

    /// An error that quotes the next few bytes, followed by `problem`.
    fn error_here(&self, problem: &str) -> ParseError {
        const EXCERPT_BYTES: usize = 20;
        let excerpt = String::from_utf8_lossy(&self.rest[..self.rest.len().min(EXCERPT_BYTES)]);
        ParseError::new(self.line, format!("{} {problem}", quoted(excerpt.trim())))
    }
}

/// The offset of the first `(` that is followed by a node. Some programs leave out the first
/// node's `;`, so a property such as `SZ[` counts too.
pub(super) fn find_game_start(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        let start = at + bytes[at..].iter().position(|&byte| byte == b'(')?;
        let is_open_or_space = |&&byte: &&u8| byte == b'(' || byte.is_ascii_whitespace();
        at = start + bytes[start..].iter().take_while(is_open_or_space).count();
        if matches!(bytes[at..], [b';', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]) {
            return Some(start);
        }
    }
}

/// If `bytes` starts with a property's name, the number of bytes before its `[`.
fn name_length(bytes: &[u8]) -> Option<usize> {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace();
    let length = bytes.iter().take_while(in_name).count();
    (bytes.get(length) == Some(&b'[')).then_some(length)
}

/// Whether `bytes` starts with a token, or is the end of the file.
fn can_follow_value(bytes: &[u8]) -> bool {
    matches!(bytes.trim_ascii_start(), [] | [b';' | b'(' | b')', ..])
        || name_length(bytes).is_some()
}

/// Whether `bytes` can only be the rest of a value: it starts with no token, and its next square
/// bracket is a closing one.
fn continues_value(bytes: &[u8]) -> bool {
    let next_bracket = || bytes.iter().find(|byte| matches!(byte, b'[' | b']'));
    !can_follow_value(bytes) && next_bracket() == Some(&b']')
}

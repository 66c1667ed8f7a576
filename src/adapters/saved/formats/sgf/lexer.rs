//! SGF's brackets, names and values.

use crate::adapters::saved::formats::transcript::ParseError;
use crate::adapters::text::quoted;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a [u8]),
    /// One value of the latest name, with its escapes.
    Value(&'a [u8]),
}

pub(super) struct Lexer<'a> {
    rest: &'a [u8],
    line: usize,
    is_utf8: bool,
}

/// Whether a game starts anywhere in these bytes.
pub(crate) fn detect(bytes: &[u8]) -> bool {
    start_of_game(bytes).is_some()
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

    /// Skips the free text before the next game, and says whether there is one. A move in that
    /// text belongs to a game whose brackets are wrong.
    pub(super) fn seek_game(&mut self) -> Result<bool, ParseError> {
        let start = start_of_game(self.rest);
        let text = &self.rest[..start.unwrap_or(self.rest.len())];
        let stray = text.windows(3).position(|bytes| matches!(bytes, b";B[" | b";W["));
        self.take(stray.unwrap_or(text.len()));
        match stray {
            Some(_) => Err(self.unexpected("is outside the game's ( )")),
            None => Ok(start.is_some()),
        }
    }

    /// The next token of a game, which has not ended yet.
    pub(super) fn next(&mut self) -> Result<Token<'a>, ParseError> {
        self.take(self.rest.len() - self.rest.trim_ascii_start().len());
        let token = match self.rest.first() {
            None => {
                return Err(ParseError::new(self.line, "the file ends before the game's last )"));
            }
            Some(b'(') => Token::Open,
            Some(b')') => Token::Close,
            Some(b';') => Token::Node,
            Some(b'[') => return self.value(),
            Some(_) => {
                let length = name_length(self.rest);
                let length = length.ok_or_else(|| self.unexpected("is not SGF such as ;B[hh]"))?;
                return Ok(Token::Name(self.take(length)));
            }
        };
        self.take(1);
        Ok(token)
    }

    fn value(&mut self) -> Result<Token<'a>, ParseError> {
        let (mut at, mut opened) = (1, false);
        while let Some(&byte) = self.rest.get(at) {
            let after = &self.rest[at + 1..];
            // In GBK, Big5 and Shift JIS, a character's second byte may look like \ or ].
            let second_byte = !self.is_utf8 && !self.rest[at - 1].is_ascii();
            match (byte, after) {
                (b'\\', [b']', next @ ..]) if second_byte && is_structure(next) => {}
                (b'\\', _) => at += 1,
                (b'[', _) => opened = true,
                (b']', _) if (second_byte || opened) && is_text(after) => {}
                (b']', _) => return Ok(Token::Value(&self.take(at + 1)[1..at])),
                _ => {}
            }
            at += 1;
        }
        Err(self.unexpected("has no closing ]"))
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length);
        let ends_line = |&at: &usize| {
            matches!(self.rest[at..], [b'\n', ..] | [b'\r', ..])
                && !self.rest[at..].starts_with(b"\r\n")
        };
        self.line += (0..length).filter(ends_line).count();
        self.rest = rest;
        taken
    }

    fn unexpected(&self, fault: &str) -> ParseError {
        const SHOWN: usize = 20;
        let start = String::from_utf8_lossy(&self.rest[..self.rest.len().min(SHOWN)]);
        ParseError::new(self.line, format!("{} {fault}", quoted(start.trim())))
    }
}

/// The place of the first `(` that a node follows. Some programs leave out the root's `;`.
fn start_of_game(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        let start = at + bytes[at..].iter().position(|&byte| byte == b'(')?;
        let opening = |&&byte: &&u8| byte == b'(' || byte.is_ascii_whitespace();
        at = start + bytes[start..].iter().take_while(opening).count();
        let rest = &bytes[at..];
        if matches!(rest, [b';', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]) {
            return Some(start);
        }
    }
}

/// EndKind far it is to the `[`, if a property's name comes next.
fn name_length(bytes: &[u8]) -> Option<usize> {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace();
    let length = bytes.iter().take_while(in_name).count();
    (bytes.get(length) == Some(&b'[')).then_some(length)
}

/// Whether these bytes can follow a value.
fn is_structure(bytes: &[u8]) -> bool {
    matches!(bytes.trim_ascii_start(), [] | [b';' | b'(' | b')', ..])
        || name_length(bytes).is_some()
}

/// Whether these bytes can only be the rest of a value, whose writer did not escape a `]`.
fn is_text(bytes: &[u8]) -> bool {
    !is_structure(bytes) && bytes.iter().find(|byte| matches!(byte, b'[' | b']')) == Some(&b']')
}

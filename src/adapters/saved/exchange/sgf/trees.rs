//! Finds a game among a file's trees, and its main line among its variations.

use super::properties::Properties;
use super::tokens::{Token, Tokens};
use crate::adapters::saved::exchange::damage::Damage;
use crate::adapters::saved::exchange::reading::Reading;
use crate::domain::BoardSize;

/// The game at this place, counted from 0, if there is one, and how many there are. Its board is
/// `assumed` if it names none.
pub(crate) fn read(
    bytes: &[u8],
    assumed: BoardSize,
    place: usize,
) -> Result<(Option<Reading>, usize), Damage> {
    let mut tokens = Tokens::new(bytes);
    let (mut reading, mut games) = (None, 0);
    while tokens.seek_game()? {
        games += 1;
        if games - 1 == place {
            reading = Some(main_line(&mut tokens, assumed)?);
        } else if let Err(damage) = skip_game(&mut tokens) {
            // A match that was stopped leaves its last game cut off, and the others whole.
            return if reading.is_some() { Ok((reading, games)) } else { Err(damage) };
        }
    }
    if games == 0 {
        return Err(Damage::new(1, "no game starts here as SGF does, with (;"));
    }
    Ok((reading, games))
}

fn skip_game(tokens: &mut Tokens) -> Result<(), Damage> {
    let mut depth = 0_usize;
    loop {
        match tokens.next()? {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(()),
            Token::Close => depth -= 1,
            _ => {}
        }
    }
}

/// The main line takes each first variation, so it is all that comes before a node's `)`.
fn main_line(tokens: &mut Tokens, assumed: BoardSize) -> Result<Reading, Damage> {
    let mut properties = Properties::new(assumed, tokens.is_utf8());
    let (mut depth, mut name) = (0_usize, None);
    // The depth of the main line's latest node, or of the branch that side lines now leave from.
    let (mut trunk, mut on_main_line) = (0, true);
    loop {
        let token = tokens.next()?;
        let damage = |cause| Damage::new(tokens.line(), cause);
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(properties.finish()),
            Token::Close => {
                on_main_line &= depth > trunk;
                depth -= 1;
                trunk = trunk.min(depth);
            }
            Token::Node if on_main_line => {
                trunk = depth;
                properties.start_node();
            }
            Token::Node => {}
            Token::Name(written) => name = Some(canonical(written)),
            Token::Value(value) => match name.as_deref() {
                Some(name) if on_main_line => {
                    trunk = depth;
                    properties.take(name, value, tokens.line()).map_err(damage)?;
                }
                Some("B" | "W") if depth == trunk => {
                    return Err(damage("a move follows a variation: a ( is missing".into()));
                }
                None if on_main_line => return Err(damage("a [value] has no name".into())),
                _ => {}
            },
        }
        if matches!(token, Token::Open | Token::Close | Token::Node) {
            name = None;
        }
    }
}

/// Old files spell `AB` as `AddBlack`, and people type `ab`.
fn canonical(name: &[u8]) -> String {
    let has_capital = name.iter().any(u8::is_ascii_uppercase);
    let counts =
        |byte: &&u8| byte.is_ascii_alphanumeric() && !(has_capital && byte.is_ascii_lowercase());
    name.iter().filter(counts).map(|byte| char::from(byte.to_ascii_uppercase())).collect()
}

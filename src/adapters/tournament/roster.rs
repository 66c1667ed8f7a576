//! A file of entrants: one `NAME=KIND` a line.

use std::path::{self, Path};

use super::read_list;
use crate::adapters::bot::BotCommand;
use crate::adapters::players::Kind;
use crate::app::tournament::{BoxError, Entrant, split_entry};
use crate::domain::is_blank;

/// Reads the entrants, whose commands then run from the file's folder.
///
/// # Errors
/// Names the file, and the lines at fault.
pub fn read_roster(path: &Path) -> Result<Vec<Entrant>, BoxError> {
    let entrants: Vec<Entrant> =
        read_list(path, "entrants", |line| strip_comment(line).parse().map(Some))?;
    let mut folder = path::absolute(path)?;
    folder.pop();
    Ok(entrants.into_iter().map(|entrant| entrant.listed_in(&folder)).collect())
}

/// The line without its comment. A name may hold a `#`, and so may a command, unless it stands
/// alone and outside quotes.
fn strip_comment(line: &str) -> &str {
    let (_, kind) = split_entry(line);
    let is_command = Kind::names_a_program(kind.trim_start_matches(is_blank));
    let starts_comment = |&at: &usize| {
        let (before, after) = (&kind[..at], &kind[at + 1..]);
        let is_alone = before.ends_with(is_blank) && after.chars().take(1).all(is_blank);
        !is_command || is_alone && BotCommand::parse(before).is_ok()
    };
    let comment = kind.match_indices('#').map(|(at, _)| at).find(starts_comment);
    comment.map_or(line, |at| &line[..line.len() - kind.len() + at])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_told_from_a_hash_in_a_name_or_a_command() {
        for (line, expected) in [
            ("Team #1=chain #to beat", "Team #1=chain "),
            ("ann=bot:python3 #1.py # it's late", "ann=bot:python3 #1.py "),
            ("bo = bot:python3 'a # b.py' #", "bo = bot:python3 'a # b.py' "),
            ("bot:./c#/bot --depth=2", "bot:./c#/bot --depth=2"),
        ] {
            assert_eq!(strip_comment(line), expected);
        }
    }
}

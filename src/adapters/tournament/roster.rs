//! Entrants as users write them, `NAME=KIND`, and rosters: files with one entrant on each line.

use std::path::{self, Path, PathBuf};
use std::str::FromStr;

use super::read_list;
use crate::adapters::players::{AllowedKinds, PlayerKind};
use crate::adapters::text::printable;
use crate::app::tournament::{BoxError, Entrant, MAX_ENTRANTS, Runtime};
use crate::domain::is_blank;

/// Reads a roster. Its commands will run from the roster's folder.
///
/// # Errors
/// If the file cannot be read, has invalid lines, or lists nobody or too many.
pub fn read_roster(path: &Path) -> Result<Vec<EntrantSpec>, BoxError> {
    let mut specs: Vec<EntrantSpec> =
        read_list(path, "entrants", MAX_ENTRANTS, |line| strip_comment(line).parse().map(Some))?;
    let mut folder = path::absolute(path)?;
    folder.pop();
    for spec in &mut specs {
        spec.roster_folder = Some(folder.clone());
    }
    Ok(specs)
}

/// A built-in AI, a bot or an engine that has been entered under a name.
#[derive(Clone, Debug)]
pub struct EntrantSpec {
    name: String,
    kind: PlayerKind,
    roster_folder: Option<PathBuf>,
}

impl EntrantSpec {
    /// The name, without control characters.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of player, which is never a human.
    pub fn kind(&self) -> &PlayerKind {
        &self.kind
    }

    /// The folder of the roster that lists it, if it comes from one.
    pub(super) fn roster_folder(&self) -> Option<&Path> {
        self.roster_folder.as_deref()
    }

    /// Its description for a tournament's plan.
    pub fn to_entrant(&self) -> Entrant {
        let runtime = match self.kind {
            PlayerKind::Human | PlayerKind::Ai(_) => Runtime::InProcess,
            PlayerKind::Bot(_) | PlayerKind::ConnectX(_) => Runtime::Bot,
            PlayerKind::Gomocup(_) => Runtime::Engine,
        };
        Entrant { name: self.name.clone(), kind: self.kind.to_string(), runtime }
    }
}

/// Parses `NAME=KIND`, or `KIND` alone, which then serves as the name too.
impl FromStr for EntrantSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, kind) = split_name(text);
        let kind = AllowedKinds::NoHuman.parse(kind.trim_matches(is_blank))?;
        let name = printable(&name.map_or_else(|| kind.to_string(), Into::into));
        let name = name.trim_matches(is_blank).to_owned();
        if name.is_empty() {
            return Err("the name before the equals sign is empty".into());
        }
        Ok(Self { name, kind, roster_folder: None })
    }
}

/// Splits `NAME=KIND` into the name, if there is one, and the kind.
fn split_name(text: &str) -> (Option<&str>, &str) {
    let text = text.trim_start_matches(is_blank);
    // In `bot:./bot depth=2`, the equals sign is part of the command.
    if PlayerKind::names_a_program(text) {
        return (None, text);
    }
    // A name may start with `=`. A leading one is the separator only if there is no other.
    let signs = || text.match_indices('=').map(|(at, _)| at);
    match signs().find(|&at| at > 0).or(signs().next()) {
        Some(at) => (Some(&text[..at]), &text[at + 1..]),
        None => (None, text),
    }
}

/// Removes the comment from a roster's line. A `#` in the name never starts one. A `#` in a command
/// starts one only if it is a word by itself, outside quotes.
fn strip_comment(line: &str) -> &str {
    let (_, kind) = split_name(line);
    let is_command = PlayerKind::names_a_program(kind.trim_start_matches(is_blank));
    let starts_comment = |&at: &usize| {
        let (before, after) = (&kind[..at], &kind[at + 1..]);
        let is_own_word = before.ends_with(is_blank) && after.chars().next().is_none_or(is_blank);
        let is_outside_quotes = || before.parse::<PlayerKind>().is_ok();
        !is_command || (is_own_word && is_outside_quotes())
    };
    match kind.match_indices('#').map(|(at, _)| at).find(starts_comment) {
        Some(at) => &line[..line.len() - kind.len() + at],
        None => line,
    }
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

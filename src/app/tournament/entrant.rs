//! Who plays: a name, and a maker of strategies.

use std::error::Error;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use crate::adapters::bot::{LineHandler, ProgramOptions, RestartPolicy};
use crate::adapters::players::{Allowed, Kind};
use crate::adapters::text::printable;
use crate::domain::{Game, MoveStrategy, is_blank};

/// Why a tournament cannot begin or go on.
pub type BoxError = Box<dyn Error + Send + Sync>;

type Made = Result<Box<dyn MoveStrategy>, BoxError>;

/// A named strategy, bot or engine. Each job that needs it makes one of its own.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) name: String,
    source: Source,
    /// The folder of the roster that lists it, if one does.
    roster: Option<PathBuf>,
}

#[derive(Clone)]
enum Source {
    Kind(Kind),
    /// From the library's user.
    Maker(Arc<dyn Fn() -> Made + Send + Sync>),
}

impl Entrant {
    pub(crate) fn new(name: String, make: impl Fn() -> Made + Send + Sync + 'static) -> Self {
        Self { name, source: Source::Maker(Arc::new(make)), roster: None }
    }

    pub(crate) fn listed_in(self, folder: &Path) -> Self {
        Self { roster: Some(folder.to_owned()), ..self }
    }

    /// Checks that it can play such a game at all.
    ///
    /// # Errors
    /// Names the entrant and what it needs.
    pub fn check(&self, game: &Game) -> Result<(), String> {
        let Source::Kind(kind) = &self.source else { return Ok(()) };
        kind.check(game).map_err(|need| format!("{}: {need}", self.name))
    }

    /// Whether the tournament goes ahead if it cannot be started.
    pub(crate) fn is_optional(&self) -> bool {
        self.roster.is_some()
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(&self.source, Source::Kind(kind) if kind.starts_a_program())
    }

    /// Whether it is a program that speaks JSON.
    pub fn is_bot(&self) -> bool {
        matches!(self.source, Source::Kind(Kind::Bot(_)))
    }

    /// What a saved game calls its kind.
    pub(crate) fn kind(&self) -> String {
        match &self.source {
            Source::Kind(kind) => kind.to_string(),
            Source::Maker(_) => "strategy".into(),
        }
    }

    pub(crate) fn start(&self, listener: LineHandler, attendance: Arc<RestartPolicy>) -> Made {
        let host = ProgramOptions {
            on_log_line: listener,
            folder: self.roster.clone(),
            restart_policy: attendance,
        };
        match &self.source {
            Source::Kind(kind) => Ok(kind.hosted(host)?.ok_or("a human cannot be an entrant")?),
            Source::Maker(make) => make(),
        }
    }
}

/// Reads `NAME=KIND`, or a kind that is its own name.
impl FromStr for Entrant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, kind) = split_entry(text);
        let kind = Allowed::NoHuman.parse(kind.trim_matches(is_blank))?;
        let name = printable(&name.map_or_else(|| kind.to_string(), Into::into));
        let name = name.trim_matches(is_blank).to_owned();
        if name.is_empty() {
            return Err("the name before the equals sign is empty".into());
        }
        Ok(Self { name, source: Source::Kind(kind), roster: None })
    }
}

/// The name, if there is one, and the kind. An equals sign inside a command names nothing, and a
/// name may start with one.
pub(crate) fn split_entry(text: &str) -> (Option<&str>, &str) {
    let text = text.trim_start_matches(is_blank);
    let signs = || text.match_indices('=').map(|(at, _)| at);
    match signs().find(|&at| at > 0).or(signs().next()) {
        Some(at) if !Kind::names_a_program(text) => (Some(&text[..at]), &text[at + 1..]),
        _ => (None, text),
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

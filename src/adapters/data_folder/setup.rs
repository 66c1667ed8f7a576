//! The remembered set-up: what the menu of `noughts play` starts with. `docs/full-screen.md` lists
//! the keys of its file.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::versioned::{self, FileError};
use crate::adapters::io::atomic::LockedPath;
use crate::adapters::io::files::printable_path;
use crate::adapters::play::{FirstPlayer, check_name};
use crate::adapters::players::PlayerKind;
use crate::adapters::record::RulesRecord;
use crate::adapters::text::quoted;
use crate::domain::{OpeningRule, Player, Rules, SessionState, TimeControl};

const FILE: &str = "setup.json";
/// A damaged file gets this name before a new one takes its place.
const DAMAGED_FILE: &str = "setup.damaged.json";
const VERSION: u64 = 1;
const ALTERNATE: &str = "alternate";

/// A human X against O. The menu can change every part of it, so nobody is stuck with a set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RememberedSetup {
    /// The rules.
    pub rules: Rules,
    /// X and O, with their names. Neither is ever a program.
    pub players: [Player; 2],
    /// Who starts.
    pub first: FirstPlayer,
    /// The clock, if any.
    pub clock: Option<TimeControl>,
    /// The opening rule, if any.
    pub opening_rule: Option<OpeningRule>,
}

impl RememberedSetup {
    /// Reads the set-up in the data folder, if there is one.
    ///
    /// # Errors
    /// If its file is damaged or too new. The message names the file.
    pub fn load(data_folder: &Path) -> Result<Option<Self>, String> {
        let path = data_folder.join(FILE);
        read(&path).map_err(|error| format!("{}: {error}", printable_path(&path)))
    }

    /// X and O. If there is an `ai`, it takes O's seat.
    pub fn players_against(&self, ai: Option<&PlayerKind>) -> [Player; 2] {
        let [x, o] = self.players.clone();
        [x, ai.map_or(o, |ai| Player::new("O", ai.to_string()))]
    }

    /// The session's set-up, or `None` if its players cannot be remembered.
    pub(super) fn of(state: &SessionState) -> Option<Self> {
        if state.club().is_swapped() {
            let mut unswapped = state.clone();
            unswapped.set_choices(Vec::new());
            return Self::of(&unswapped);
        }
        let (x, o) = match state.players() {
            [x, o] | [o, x] if x.symbol() == "X" && o.symbol() == "O" => (x, o),
            _ => return None,
        };
        let first = match state.alternates() {
            true => FirstPlayer::Alternate,
            false => FirstPlayer::Symbol(state.players()[0].symbol().into()),
        };
        let club = state.club().rules();
        let setup = Self {
            rules: state.game().rules(),
            players: [x.clone(), o.clone()],
            first,
            clock: club.time_control,
            opening_rule: club.opening_rule,
        };
        (x.is_human() && !PlayerKind::names_a_program(o.kind())).then_some(setup)
    }

    /// Writes the set-up, unless the file there is from a newer release.
    pub(super) fn store(&self, data_folder: &Path) -> io::Result<()> {
        let path = data_folder.join(FILE);
        fs::create_dir_all(data_folder)?;
        let locked = LockedPath::new(&path)?;
        match read(&path) {
            Ok(old) if old.as_ref() == Some(self) => return Ok(()),
            Ok(_) => {}
            Err(FileError::Newer) => return Ok(()),
            Err(FileError::Damaged(_)) => fs::rename(&path, data_folder.join(DAMAGED_FILE))?,
        }
        let text = serde_json::to_string_pretty(&SetupRecord::of(self))? + "\n";
        locked.replace(text.as_bytes())
    }
}

fn read(path: &Path) -> Result<Option<RememberedSetup>, FileError> {
    let record: Option<SetupRecord> = versioned::read(path, VERSION)?;
    record.map(SetupRecord::into_setup).transpose().map_err(FileError::damaged)
}

#[derive(Serialize, Deserialize)]
struct SetupRecord {
    version: u64,
    rules: RulesRecord,
    /// O's kind.
    opponent: String,
    /// `X`, `O` or `alternate`.
    first: String,
    /// By symbol.
    #[serde(default)]
    names: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opening_rule: Option<String>,
}

impl SetupRecord {
    fn of(setup: &RememberedSetup) -> Self {
        // A name from another program's file may be one that could not be read back.
        let name =
            |player: &Player| Some((player.symbol().into(), check_name(player.name()?).ok()?));
        Self {
            version: VERSION,
            rules: RulesRecord::of(setup.rules),
            opponent: setup.players[1].kind().into(),
            first: match &setup.first {
                FirstPlayer::Symbol(symbol) => symbol.clone(),
                FirstPlayer::Alternate => ALTERNATE.into(),
            },
            names: setup.players.iter().filter_map(name).collect(),
            clock: setup.clock.map(|control| control.to_string()),
            opening_rule: setup.opening_rule.map(|rule| rule.name().into()),
        }
    }

    fn into_setup(self) -> Result<RememberedSetup, String> {
        let rules = self.rules.to_rules().map_err(|(key, error)| format!("{key}: {error}"))?;
        let opponent: PlayerKind =
            self.opponent.parse().map_err(|cause| format!("opponent: {cause}"))?;
        if opponent.starts_a_program() {
            return Err("opponent: a remembered set-up never starts a program".into());
        }
        let first = match self.first.trim().to_lowercase().as_str() {
            symbol @ ("x" | "o") => FirstPlayer::Symbol(symbol.to_uppercase()),
            ALTERNATE => FirstPlayer::Alternate,
            _ => return Err(format!("first: {} is not X, O or {ALTERNATE}", quoted(&self.first))),
        };
        let mut players = [Player::human("X"), Player::new("O", opponent.to_string())];
        for player in &mut players {
            if let Some(name) = self.names.get(player.symbol()) {
                let name = check_name(name).map_err(|cause| format!("names: {cause}"))?;
                *player = player.clone().with_name(name);
            }
        }
        let clock = self.clock.as_deref().map(str::parse).transpose();
        let opening_rule = self.opening_rule.as_deref().map(str::parse).transpose();
        Ok(RememberedSetup {
            rules,
            players,
            first,
            clock: clock.map_err(|cause| format!("clock: {cause}"))?,
            opening_rule: opening_rule.map_err(|cause| format!("opening_rule: {cause}"))?,
        })
    }
}

//! The rules that a user asks for: a preset, and whatever overrides it.

use crate::domain::{BoardSize, Notation, Preset, Rules, RulesError};

/// Each rule is given, or left to the preset, a file or the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    /// `--game`.
    pub preset: Option<Preset>,
    /// `--board`.
    pub board: Option<BoardSize>,
    /// `--win`.
    pub win: Option<usize>,
    /// `--exact`.
    pub exact: bool,
    /// `--gravity`.
    pub gravity: bool,
    /// `--renju`.
    pub renju: bool,
}

/// Rules that make no game, by the flags that asked for them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{flags}: {cause}")]
pub struct BadRules {
    flags: String,
    cause: RulesError,
}

impl RuleChoice {
    /// The rules chosen. Renju without a board is on 15x15.
    ///
    /// # Errors
    /// Names the flags that cannot go together.
    pub fn rules(&self) -> Result<Rules, BadRules> {
        let implied = self.renju.then_some(Preset::Renju);
        let base = self.preset.or(implied).map(Preset::rules).unwrap_or_default();
        let rules = Rules::new(self.board.unwrap_or(base.size())).with_exact(self.exact);
        // Tic-tac-toe on another board wants a whole side; the other games keep their length.
        let win = self.win.or((base != Rules::default()).then_some(base.win_length()));
        let mut rules = win.map_or(Ok(rules), |marks| rules.with_win_length(marks));
        if self.gravity || base.has_gravity() {
            rules = rules.and_then(Rules::with_gravity);
        }
        if self.renju || base.is_renju() {
            rules = rules.and_then(Rules::with_renju);
        }
        rules.map_err(|cause| self.blame(cause))
    }

    /// How the preset's players write a cell.
    pub fn notation(&self) -> Notation {
        self.preset.map(Preset::notation).unwrap_or_default()
    }

    fn blame(&self, cause: RulesError) -> BadRules {
        if self.win.is_some() && matches!(cause, RulesError::WinLength { .. }) {
            return BadRules { flags: "--win".into(), cause };
        }
        let given = [
            self.preset.map(|preset| format!("--game {}", preset.name())),
            self.renju.then(|| "--renju".into()),
            self.gravity.then(|| "--gravity".into()),
            self.board.map(|board| format!("--board {board}")),
            self.win.map(|marks| format!("--win {marks}")),
            self.exact.then(|| "--exact".into()),
        ];
        BadRules { flags: given.into_iter().flatten().collect::<Vec<_>>().join(" with "), cause }
    }
}

/// The notation, if it can name every cell of the board.
///
/// # Errors
/// Says what letters need.
pub fn check_notation(notation: Notation, size: BoardSize) -> Result<Notation, String> {
    match notation.fits(size) {
        true => Ok(notation),
        false => Err(format!("it takes a bounded board of up to 26 columns, not --board {size}")),
    }
}

//! The values of `INFO rule`, and the rules that they stand for.

use crate::domain::{BoardSize, Rules, RulesError, Variant};

const WIN_LENGTH: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rule {
    #[default]
    Freestyle = 0,
    Exact = 1,
    Renju = 4,
}

impl Rule {
    /// The number is a set of bits, and renju's leaves the one for exactly five nothing to add.
    pub(super) fn numbered(number: i64) -> Option<Self> {
        match number {
            0 => Some(Self::Freestyle),
            1 => Some(Self::Exact),
            4 | 5 => Some(Self::Renju),
            _ => None,
        }
    }

    /// The rule that says all there is to say about these, the board's size apart.
    pub(super) fn of(rules: Rules) -> Option<Self> {
        let rule = match rules.variant() {
            Variant::Plain if rules.is_exact() => Self::Exact,
            Variant::Plain => Self::Freestyle,
            Variant::Renju => Self::Renju,
            Variant::Gravity => return None,
        };
        (rules.win_length() == WIN_LENGTH).then_some(rule)
    }

    pub(super) fn on(self, size: BoardSize) -> Result<Rules, RulesError> {
        let rules = Rules::new(size).with_win_length(WIN_LENGTH)?;
        match self {
            Self::Freestyle => Ok(rules),
            Self::Exact => Ok(rules.with_exact(true)),
            Self::Renju => rules.with_renju(),
        }
    }
}

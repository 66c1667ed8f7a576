//! The Gomocup protocol for five-in-a-row engines, from both ends: any strategy as an engine, and
//! any engine as a strategy.

mod brain;
mod input;
mod settings;
mod strategy;

pub use self::brain::serve_gomocup;
pub use self::strategy::GomocupStrategy;
use crate::domain::{BoardSize, Cell, Rules, RulesError, Variant};

fn parse_point(text: &str) -> Option<Cell> {
    parse_numbers(text).map(|[x, y]| Cell::new(y, x).offset(1, 1))
}

fn format_point(cell: Cell) -> String {
    format!("{},{}", cell.col - 1, cell.row - 1)
}

/// Exactly `N` numbers, parted by commas.
fn parse_numbers<T: std::str::FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let parsed: Option<Vec<T>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    parsed?.try_into().ok()
}

const WIN_LENGTH: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Rule {
    #[default]
    Freestyle = 0,
    Exact = 1,
    Renju = 4,
}

impl Rule {
    /// The number is a set of bits, and renju's leaves the one for exactly five nothing to add.
    fn numbered(number: i64) -> Option<Self> {
        match number {
            0 => Some(Self::Freestyle),
            1 => Some(Self::Exact),
            4 | 5 => Some(Self::Renju),
            _ => None,
        }
    }

    /// The rule that says all there is to say about these, the board's size apart.
    fn of(rules: Rules) -> Option<Self> {
        let rule = match rules.variant() {
            Variant::Plain if rules.is_exact() => Self::Exact,
            Variant::Plain => Self::Freestyle,
            Variant::Renju => Self::Renju,
            Variant::Gravity => return None,
        };
        (rules.win_length() == WIN_LENGTH).then_some(rule)
    }

    fn on(self, size: BoardSize) -> Result<Rules, RulesError> {
        let rules = Rules::new(size).with_win_length(WIN_LENGTH)?;
        match self {
            Self::Freestyle => Ok(rules),
            Self::Exact => Ok(rules.with_exact(true)),
            Self::Renju => rules.with_renju(),
        }
    }
}

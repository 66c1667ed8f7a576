//! Names the idea of a winning line, and measures how hard the line is to find.

use std::str::FromStr;

use crate::domain::{Cell, Game};
use crate::engine::tactics::{Attack, Defence, Tactic};

/// The most points that a line of level 1, 2, 3 and 4 has. See [`WinningLine::level`].
const MAX_POINTS: [usize; 4] = [3, 5, 7, 10];

/// The idea of a win, by the name that players give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// The line can be completed at once.
    WinInOne,
    /// The opponent could complete a line at once.
    Block,
    /// Two threats at once. Five in a row has names of its own for this.
    Fork,
    /// Under gravity, two threats of which one is right above the other.
    StackedThreats,
    /// Under gravity, the loser runs out of safe moves, and has to play below a threat.
    Zugzwang,
    /// The first move makes no threat that has a name.
    QuietMove,
    /// A four with both ends open.
    OpenFour,
    /// Two fours by one move.
    DoubleFour,
    /// A four and an open three by one move.
    FourThree,
    /// Two open threes by one move.
    DoubleThree,
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats.
    Vct,
    /// Under renju, a four that Black may not block.
    ForbiddenMove,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 13] = [
        Self::WinInOne,
        Self::Block,
        Self::Fork,
        Self::StackedThreats,
        Self::Zugzwang,
        Self::QuietMove,
        Self::OpenFour,
        Self::DoubleFour,
        Self::FourThree,
        Self::DoubleThree,
        Self::Vcf,
        Self::Vct,
        Self::ForbiddenMove,
    ];

    /// The name that it parses from.
    pub fn name(self) -> &'static str {
        match self {
            Self::WinInOne => "win-in-one",
            Self::Block => "block",
            Self::Fork => "fork",
            Self::StackedThreats => "stacked-threats",
            Self::Zugzwang => "zugzwang",
            Self::QuietMove => "quiet-move",
            Self::OpenFour => "open-four",
            Self::DoubleFour => "double-four",
            Self::FourThree => "four-three",
            Self::DoubleThree => "double-three",
            Self::Vcf => "vcf",
            Self::Vct => "vct",
            Self::ForbiddenMove => "forbidden-move",
        }
    }
}

/// Letter case, spaces and hyphens do not count.
impl FromStr for Theme {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        Self::ALL.into_iter().find(|theme| letters(theme.name()) == letters(text)).ok_or(())
    }
}

/// What the winner does in a line that runs to the winning move.
pub(super) struct WinningLine {
    /// The threat of each move but the last, if it makes one. Mere forced blocks are left out,
    /// since the loser chose them.
    attacks: Vec<Option<Attack>>,
    /// All of the winner's moves.
    length: u32,
    is_five_in_a_row: bool,
    has_gravity: bool,
}

impl WinningLine {
    /// Reads `moves`, which the player to move in `start` begins and wins.
    pub(super) fn read(start: &Game, moves: &[Cell]) -> Self {
        let (mut game, rules) = (start.clone(), start.rules());
        let mut attacks = Vec::new();
        for &cell in moves {
            if game.to_move() == start.to_move() {
                match Tactic::of(&mut game, cell) {
                    Some(Tactic::Plays(Some(Defence::Four), attack)) if !is_four(attack) => {}
                    Some(Tactic::Plays(_, attack)) => attacks.push(attack),
                    _ => {}
                }
            }
            if game.play(cell).is_err() {
                break;
            }
        }
        Self {
            attacks,
            length: moves.len().div_ceil(2) as u32,
            is_five_in_a_row: rules.win_length() == 5 && !rules.has_gravity(),
            has_gravity: rules.has_gravity(),
        }
    }

    /// The winner's moves.
    pub(super) fn length(&self) -> u32 {
        self.length
    }

    /// The level, from the line's points. The winning move and each four count 1, since they leave
    /// one reply to consider. A forced block counts 0, and any other move 2.
    pub(super) fn level(&self) -> u8 {
        let points = self.attacks.iter().map(|&attack| if is_four(attack) { 1 } else { 2 });
        let points = 1 + points.sum::<usize>();
        1 + MAX_POINTS.iter().filter(|&&most| points > most).count() as u8
    }

    pub(super) fn theme(&self) -> Theme {
        use Attack::{DoubleFour, DoubleThree, Foul, FourThree, OpenFour, Stacked};

        let attacks = &self.attacks[..];
        if self.length == 1 {
            Theme::WinInOne
        } else if self.is_five_in_a_row {
            match attacks {
                [.., Some(Foul(..))] => Theme::ForbiddenMove,
                [Some(DoubleFour)] => Theme::DoubleFour,
                [_] => Theme::OpenFour,
                [Some(FourThree(_)), _] => Theme::FourThree,
                [Some(DoubleThree), _] => Theme::DoubleThree,
                _ if attacks.iter().all(|&attack| is_four(attack)) => Theme::Vcf,
                [None, ..] => Theme::QuietMove,
                _ => Theme::Vct,
            }
        } else {
            let ends_in_two_threats =
                matches!(attacks.last(), Some(Some(OpenFour | DoubleFour | Stacked(_))));
            match attacks {
                _ if self.has_gravity && !ends_in_two_threats => Theme::Zugzwang,
                [None, _, ..] => Theme::QuietMove,
                [.., Some(Stacked(_))] => Theme::StackedThreats,
                _ => Theme::Fork,
            }
        }
    }
}

/// Whether playing `cell` threatens to win with the next move.
pub(super) fn makes_a_four(game: &Game, cell: Cell) -> bool {
    matches!(Tactic::of_move(game, cell), Some(Tactic::Plays(_, attack)) if is_four(attack))
}

fn is_four(attack: Option<Attack>) -> bool {
    !matches!(attack, None | Some(Attack::DoubleThree | Attack::OpenThree | Attack::Waiting(_)))
}

//! Opening rules, under which one player places both colours and the colours are chosen later.
//!
//! An opening's state is the number of stones on the board and the choices made so far. A rule is
//! one file below, which says from those who does what next.

mod swap2;

use std::{error::Error, fmt, str::FromStr};

use crate::domain::{Game, PlayerId, is_blank};

/// A way to open a game of five in a row that takes the first player's advantage away.
///
/// A [`PlayerId`] and its symbol stand for a colour: [`PlayerId::FIRST`] is Black. When the players
/// swap, the stones stay, and the people change places with their names, clocks and scores.
///
/// ```
/// use noughts::{OpeningRule, PlayerId, Preset, Seat, SessionBuilder};
///
/// let mut session = SessionBuilder::new(Preset::Gomoku.rules())
///     .add_player("X", Seat::human().with_name("Opener"))
///     .add_player("O", Seat::human().with_name("Chooser"))
///     .with_opening_rule(OpeningRule::Swap2)
///     .build((), ())?;
/// for line in ["8 8", "8 9", "10 10", "black"] {
///     session.submit(line)?;
/// }
/// let state = session.state();
/// assert_eq!(state.actor(), PlayerId::SECOND);
/// assert_eq!(state.players()[state.actor().index()].name(), Some("Opener"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The opener places black, white and black. The other player takes a colour, or places a white
    /// and a black stone and lets the opener take one. White moves next.
    Swap2,
}

impl OpeningRule {
    /// The name that is parsed, such as `swap2`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Swap2 => "swap2",
        }
    }

    /// Checks that `game` can be opened by this rule.
    ///
    /// # Errors
    /// Unless two players play five in a row from an empty, bounded board without gravity.
    pub fn check(self, game: &Game) -> Result<(), OpeningError> {
        let rules = game.rules();
        let misfits = [
            (game.player_count() != 2, OpeningError::PlayerCount),
            (rules.has_gravity(), OpeningError::Gravity),
            (rules.size().is_unbounded(), OpeningError::Unbounded),
            (rules.win_length() != 5, OpeningError::WinLength),
            (!game.setup().is_empty(), OpeningError::Setup),
            (game.first_mover() != PlayerId::FIRST, OpeningError::Setup),
        ];
        misfits
            .into_iter()
            .find_map(|(applies, error)| applies.then_some(error))
            .map_or(Ok(()), Err)
    }

    /// Who does what next, or `None` once the opening is complete.
    fn step(self, stones: usize, choices: &[ColourChoice]) -> Option<(PlayerId, OpeningStep)> {
        match self {
            Self::Swap2 => swap2::step(stones, choices),
        }
    }

    /// Whether these choices leave the opener with White.
    fn swaps(self, choices: &[ColourChoice]) -> bool {
        match self {
            Self::Swap2 => swap2::swaps(choices),
        }
    }
}

/// Takes any letter case, and `swap-2` or `swap 2` too.
impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let name = text.replace(|c| is_blank(c) || matches!(c, '-' | '_'), "");
        let rule = [Self::Swap2].into_iter().find(|rule| name.eq_ignore_ascii_case(rule.name()));
        rule.ok_or(OpeningError::RuleSpelling)
    }
}

/// The name in a sentence, such as `Swap2`.
impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Swap2 => "Swap2",
        })
    }
}

/// What an opening rule asks of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningStep {
    /// To place a stone of the colour [`Game::to_move`], for a position that the opponent will judge.
    Place {
        /// How many stones the player has still to place, this one included.
        left: usize,
    },
    /// To make a choice.
    Choose {
        /// What may be chosen.
        choices: &'static [ColourChoice],
        /// The colour that the player holds now. To choose it is to decline the swap.
        held: ColourChoice,
    },
}

/// An answer to [`OpeningStep::Choose`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColourChoice {
    /// To play the first player's stones.
    Black,
    /// To play the second player's stones.
    White,
    /// To place more stones, and let the opponent choose.
    More,
}

impl ColourChoice {
    pub(crate) const ALL: [Self; 3] = [Self::Black, Self::White, Self::More];

    /// What is typed: `black`, `white` or `more`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
            Self::More => "more",
        }
    }
}

/// Takes the [`name`](Self::name) in any letter case.
impl FromStr for ColourChoice {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let name = text.trim_matches(is_blank);
        let choice = Self::ALL.into_iter().find(|choice| name.eq_ignore_ascii_case(choice.name()));
        choice.ok_or(OpeningError::ChoiceSpelling)
    }
}

/// One game's opening: its rule, and the choices so far. The stones are the game's first moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    choices: Vec<ColourChoice>,
}

impl Opening {
    /// The opening of `game`, in which these choices were made. Where the game has gone past a
    /// choice that is not given, that swap was declined.
    pub(crate) fn resume(
        rule: OpeningRule,
        choices: &[ColourChoice],
        game: &Game,
    ) -> Result<Self, OpeningError> {
        rule.check(game)?;
        let opening = Self::fitted(rule, choices, game.moves().len());
        match choices.iter().enumerate().find(|&(at, made)| opening.choices.get(at) != Some(made)) {
            Some((_, &choice)) => Err(OpeningError::NotOffered(choice)),
            None => Ok(opening),
        }
    }

    /// As [`resume`](Self::resume) for a game of this many `moves`, but the choices that such a game
    /// does not offer are dropped.
    pub(super) fn fitted(rule: OpeningRule, given: &[ColourChoice], moves: usize) -> Self {
        let mut made = Vec::new();
        for stones in 0..=moves {
            if let Some((_, OpeningStep::Choose { choices, held })) = rule.step(stones, &made) {
                let choice = given.get(made.len()).filter(|choice| choices.contains(choice));
                made.extend(choice.copied().or((stones < moves).then_some(held)));
            }
        }
        Self { rule, choices: made }
    }

    /// The rule.
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The choices so far, oldest first.
    pub fn choices(&self) -> &[ColourChoice] {
        &self.choices
    }

    /// Whether the player who placed the first stone now has White.
    pub fn is_swapped(&self) -> bool {
        self.rule.swaps(&self.choices)
    }

    /// Who placed the game's move `index`, by the place that they have now, if that stone is part of
    /// the opening. Its colour does not tell.
    pub(crate) fn placer(&self, index: usize) -> Option<PlayerId> {
        (0..=self.choices.len()).find_map(|made| {
            let (actor, step) = self.rule.step(index, &self.choices[..made])?;
            matches!(step, OpeningStep::Place { .. }).then(|| self.place_now(actor, made))
        })
    }

    /// The present place of whoever was `player` after this many choices.
    fn place_now(&self, player: PlayerId, choices: usize) -> PlayerId {
        let has_swapped_since = self.rule.swaps(&self.choices[..choices]) != self.is_swapped();
        PlayerId::new(player.index() as u8 ^ u8::from(has_swapped_since))
    }

    /// Who does what with this many stones on the board, or `None` if the opening is complete.
    pub(crate) fn step(&self, stones: usize) -> Option<(PlayerId, OpeningStep)> {
        self.rule.step(stones, &self.choices)
    }

    pub(super) fn set_choices(&mut self, choices: Vec<ColourChoice>) {
        self.choices = choices;
    }

    /// The turn that came after this many moves and choices.
    pub(super) fn turn(&self, game: &Game, moves: usize, choices: usize) -> Turn {
        let made = &self.choices[..choices];
        let then = self.rule.step(moves, made).map_or(game.mover_of(moves), |(actor, _)| actor);
        Turn { moves, choices, player: self.place_now(then, choices) }
    }

    /// Whether the turn before `turn` was a choice, and not a move.
    pub(super) fn follows_a_choice(&self, turn: Turn) -> bool {
        let Some((_, earlier)) = self.choices[..turn.choices].split_last() else { return false };
        matches!(self.rule.step(turn.moves, earlier), Some((_, OpeningStep::Choose { .. })))
    }
}

/// A point in a game at which somebody moves or chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// How many moves came before it.
    pub(crate) moves: usize,
    /// How many choices came before it.
    pub(crate) choices: usize,
    /// Whose turn it was, by the place that they have now.
    pub(crate) player: PlayerId,
}

/// Why a game cannot have an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningError {
    /// The text names no [`OpeningRule`].
    RuleSpelling,
    /// The text names no [`ColourChoice`].
    ChoiceSpelling,
    /// There are more than two players.
    PlayerCount,
    /// The game is not five in a row.
    WinLength,
    /// The board is unbounded.
    Unbounded,
    /// The game has gravity.
    Gravity,
    /// The game starts from a set-up, or with White to move.
    Setup,
    /// The rule does not offer this choice at that point.
    NotOffered(ColourChoice),
}

impl fmt::Display for OpeningError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::RuleSpelling => "the only opening rule is swap2",
            Self::ChoiceSpelling => "a choice is black, white or more",
            Self::PlayerCount => "the opening rule is for two players",
            Self::WinLength => "the opening rule is for five in a row",
            Self::Unbounded => "the opening rule takes a bounded board",
            Self::Gravity => "the opening rule does not go with gravity",
            Self::Setup => "the opening rule takes no set-up stones, and Black moves first",
            Self::NotOffered(choice) => {
                return write!(f, "the opening rule does not offer {} there", choice.name());
            }
        })
    }
}

impl Error for OpeningError {}

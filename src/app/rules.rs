//! Choosing the rules. A [`RuleChoice`] is what the user asks for, and `RecordedRules` is what a
//! file says. Either may leave rules open.

use crate::domain::{BoardSize, GomokuRule, Notation, Preset, Rules, RulesError};

/// The rules that a user asks for. An option that is `None` or `false` is left to the preset, to a
/// file or to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    /// A known game, which the other options override.
    pub preset: Option<Preset>,
    /// The size of the board.
    pub board: Option<BoardSize>,
    /// How many marks in a line win.
    pub win: Option<usize>,
    /// Whether a longer line does not win.
    pub exact: bool,
    /// Whether a mark falls down its column.
    pub gravity: bool,
    /// Whether the first player has renju's forbidden moves.
    pub renju: bool,
}

impl RuleChoice {
    /// The choice that gives exactly these rules.
    pub(crate) fn of(rules: Rules) -> Self {
        Self {
            preset: None,
            board: Some(rules.size()),
            win: Some(rules.win_length()),
            exact: rules.is_exact(),
            gravity: rules.has_gravity(),
            renju: rules.is_renju(),
        }
    }

    /// The rules chosen. Without a preset they start from tic-tac-toe, or for renju from 15x15.
    ///
    /// # Errors
    /// If the options cannot go together.
    pub fn rules(&self) -> Result<Rules, InvalidChoice> {
        self.build().map_err(|cause| InvalidChoice { choice: *self, cause })
    }

    fn build(&self) -> Result<Rules, RulesError> {
        let base = match self.preset {
            Some(preset) => preset.rules(),
            None if self.renju => Preset::Renju.rules(),
            None => Rules::default(),
        };
        let mut rules = Rules::new(self.board.unwrap_or(base.size())).with_exact(self.exact);
        // Tic-tac-toe's winning length follows the board's size. Every other game keeps its own.
        if let Some(length) = self.win {
            rules = rules.with_win_length(length)?;
        } else if base != Rules::default() {
            rules = rules.with_win_length(base.win_length())?;
        }
        if self.gravity || base.has_gravity() {
            rules = rules.with_gravity()?;
        }
        if self.renju || base.is_renju() {
            rules = rules.with_renju()?;
        }
        Ok(rules)
    }

    /// The notation that is usual for the preset.
    pub fn notation(&self) -> Notation {
        self.preset.map(Preset::notation).unwrap_or_default()
    }

    /// The board for a file that records none: the one chosen, or the preset's, or gomoku's.
    pub(crate) fn default_board(&self) -> BoardSize {
        self.board.unwrap_or_else(|| self.preset.unwrap_or(Preset::Gomoku).rules().size())
    }
}

/// Options that make no game together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidChoice {
    /// The options.
    pub choice: RuleChoice,
    /// Why they make no game.
    pub cause: RulesError,
}

/// What a file records of the rules.
#[derive(Clone, Copy)]
pub(crate) struct RecordedRules {
    board: Option<BoardSize>,
    /// Every rule apart from the board, since a format records all of those or none. The size in
    /// these `Rules` is ignored.
    play: Option<Rules>,
}

impl RecordedRules {
    /// From a saved game, which records every rule.
    pub(crate) fn complete(rules: Rules) -> Self {
        Self { board: Some(rules.size()), play: Some(rules) }
    }

    /// From another program's file.
    pub(crate) fn partial(board: Option<BoardSize>, rule: Option<GomokuRule>) -> Self {
        let gomoku_board = Preset::Gomoku.rules().size();
        Self { board, play: rule.and_then(|rule| rule.on(gomoku_board).ok()) }
    }

    /// The rules of the file's game. `choice` may add to what is recorded, but may not change it.
    pub(crate) fn merge(self, choice: &RuleChoice) -> Result<Rules, MergeError> {
        self.check_options(choice)?;
        let Some(preset) = choice.preset else {
            return self.added_to(choice).rules().map_err(MergeError::Invalid);
        };
        // A preset gives every rule, so it must agree with everything that is recorded.
        let chosen = choice.rules().map_err(MergeError::Invalid)?;
        match self.first_difference(chosen) {
            Some(recorded) => Err(MergeError::Conflict(RuleOption::Preset(preset), recorded)),
            None => Ok(chosen),
        }
    }

    /// `choice`, which has no preset, without its options for whatever is recorded.
    pub(crate) fn left_open(self, choice: &RuleChoice) -> RuleChoice {
        let board = choice.board.filter(|_| self.board.is_none());
        match self.play {
            Some(_) => RuleChoice { board, ..RuleChoice::default() },
            None => RuleChoice { board, ..*choice },
        }
    }

    /// Fails at the first option, the preset apart, that contradicts what is recorded.
    fn check_options(self, choice: &RuleChoice) -> Result<(), MergeError> {
        if let (Some(recorded), Some(chosen)) = (self.board, choice.board)
            && recorded != chosen
        {
            return Err(MergeError::Conflict(RuleOption::Board, RecordedRule::Board(recorded)));
        }
        let Some(recorded) = self.play else { return Ok(()) };
        let option = if choice.win.is_some_and(|length| length != recorded.win_length()) {
            RuleOption::Win
        } else if choice.exact && !recorded.is_exact() {
            RuleOption::Exact
        } else if choice.gravity && !recorded.has_gravity() {
            RuleOption::Gravity
        } else if choice.renju && !recorded.is_renju() {
            RuleOption::Renju
        } else {
            return Ok(());
        };
        Err(MergeError::Conflict(option, RecordedRule::Play(recorded)))
    }

    /// `choice`, with an option set for everything that is recorded.
    fn added_to(self, choice: &RuleChoice) -> RuleChoice {
        let board = Some(self.board.unwrap_or_else(|| choice.default_board()));
        match self.play {
            Some(recorded) => RuleChoice { board, ..RuleChoice::of(recorded) },
            None => RuleChoice { board, ..*choice },
        }
    }

    /// The first thing recorded that is different in `rules`.
    fn first_difference(self, rules: Rules) -> Option<RecordedRule> {
        let play = |rules: Rules| (rules.win_length(), rules.is_exact(), rules.variant());
        match (self.board, self.play) {
            (Some(board), _) if board != rules.size() => Some(RecordedRule::Board(board)),
            (_, Some(recorded)) if play(recorded) != play(rules) => {
                Some(RecordedRule::Play(recorded))
            }
            _ => None,
        }
    }
}

/// Why a user's choice does not fit the rules that a file records.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MergeError {
    /// An option asks for one thing, and the file records another.
    Conflict(RuleOption, RecordedRule),
    /// The choice and the file make no game together.
    Invalid(InvalidChoice),
}

/// One option of a [`RuleChoice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleOption {
    /// [`RuleChoice::preset`], with its value.
    Preset(Preset),
    /// [`RuleChoice::board`].
    Board,
    /// [`RuleChoice::win`].
    Win,
    /// [`RuleChoice::exact`].
    Exact,
    /// [`RuleChoice::gravity`].
    Gravity,
    /// [`RuleChoice::renju`].
    Renju,
}

/// The part of a file's rules that an option contradicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordedRule {
    /// The size of the board.
    Board(BoardSize),
    /// Every rule apart from the board. The size in these `Rules` means nothing.
    Play(Rules),
}

/// Whether `notation` has a name for every cell of the board.
pub fn notation_fits(notation: Notation, size: BoardSize) -> bool {
    notation.fits(size)
}

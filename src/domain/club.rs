//! What club play adds to a game: a clock and an opening rule.

use crate::domain::{
    ColourChoice, Game, GameClock, Opening, OpeningError, OpeningRule, TimeControl,
};

/// What the players have agreed on for their games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClubRules {
    pub(crate) time_control: Option<TimeControl>,
    pub(crate) opening_rule: Option<OpeningRule>,
}

/// The clock and the opening of one game. A plain game has neither.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Club {
    pub(crate) clock: Option<GameClock>,
    pub(crate) opening: Option<Opening>,
}

impl Club {
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.clock.is_none() && self.opening.is_none()
    }

    pub(crate) fn is_swapped(&self) -> bool {
        self.opening.as_ref().is_some_and(Opening::is_swapped)
    }

    pub(crate) fn choices(&self) -> &[ColourChoice] {
        self.opening.as_ref().map(Opening::choices).unwrap_or_default()
    }

    /// As a file records it for `game`, so that it equals what is read back.
    pub(crate) fn as_recorded(&self, game: &Game) -> Self {
        let clock = self.clock.as_ref().map(|clock| clock.as_recorded(game.moves().len()));
        Self { clock, opening: self.opening.clone() }
    }

    pub(crate) fn rules(&self) -> ClubRules {
        ClubRules {
            time_control: self.clock.as_ref().map(GameClock::control),
            opening_rule: self.opening.as_ref().map(Opening::rule),
        }
    }

    /// Full clocks and no choices, for another game under the same rules.
    pub(super) fn restarted(&self, game: &Game) -> Self {
        Self::start(self.rules(), game, &[])
    }

    /// Full clocks for `game`, under `rules`. As far as the game has got, the choices stand.
    pub(super) fn continued(&self, rules: ClubRules, game: &Game) -> Result<Self, OpeningError> {
        rules.opening_rule.map_or(Ok(()), |rule| rule.check(game))?;
        Ok(Self::start(rules, game, self.choices()))
    }

    /// As [`continued`](Self::continued), but under the same time control the times stand too.
    pub(super) fn resumed(self, rules: ClubRules, game: &Game) -> Result<Self, OpeningError> {
        let Self { clock: full, opening } = self.continued(rules, game)?;
        let kept = self.clock.filter(|clock| Some(clock.control()) == rules.time_control);
        Ok(Self { clock: kept.or(full), opening })
    }

    fn start(rules: ClubRules, game: &Game, choices: &[ColourChoice]) -> Self {
        Self {
            clock: rules.time_control.map(|control| GameClock::new(control, game.player_count())),
            opening: (rules.opening_rule)
                .map(|rule| Opening::fitted(rule, choices, game.moves().len())),
        }
    }
}

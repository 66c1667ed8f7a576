//! The game clock. It reads no time: it is told how much has passed.

use std::time::Duration;
use std::{error::Error, fmt, str::FromStr};

use crate::domain::{PlayerId, is_blank};

/// The most that a clock can show, and that the increment may be: 1,000 hours.
const MAX_TIME: Duration = Duration::from_secs(3_600_000);

/// Each unit's length in milliseconds, and its spellings with the shortest first.
const UNITS: [(u32, &[&str]); 4] = [
    (3_600_000, &["h", "hr", "hrs", "hour", "hours"]),
    (60_000, &["m", "min", "mins", "minute", "minutes"]),
    (1000, &["s", "sec", "secs", "second", "seconds"]),
    (1, &["ms", "msec", "millisecond", "milliseconds"]),
];

/// How much time each player has for a game, and how much they gain with each move.
///
/// It is written `5m+3s`, or `90s` with no increment. As in chess, `5+3` is minutes and seconds.
///
/// ```
/// use noughts::{Ending, Input, PlayerId, Rules, Seat, SessionBuilder};
/// use std::time::Duration;
///
/// let mut session = SessionBuilder::new(Rules::default())
///     .add_player("X", Seat::human())
///     .add_player("O", Seat::human())
///     .with_clock("1m+3s".parse()?)
///     .build((), ())?;
/// session.submit(Input::Elapsed(Duration::from_secs(10)))?;
/// session.submit("2 2")?;
/// session.submit(Input::Elapsed(Duration::from_secs(60)))?;
///
/// let clock = session.state().clock().ok_or("there is a clock")?;
/// assert_eq!(clock.left(PlayerId::FIRST), Duration::from_secs(53));
/// assert_eq!(session.state().game().ending(), Some(&Ending::Timeout(PlayerId::SECOND)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "fischer")]
pub struct TimeControl {
    main: Duration,
    increment: Duration,
}

impl TimeControl {
    /// Both times are cut to whole milliseconds.
    ///
    /// # Errors
    /// If `main` is under a millisecond, or either time is over 1,000 hours.
    pub fn new(main: Duration, increment: Duration) -> Result<Self, TimeControlError> {
        if main.max(increment) > MAX_TIME {
            return Err(TimeControlError::TooLong);
        }
        let [main, increment] =
            [main, increment].map(|time| Duration::from_millis(time.as_millis() as u64));
        if main.is_zero() { Err(TimeControlError::NoTime) } else { Ok(Self { main, increment }) }
    }

    /// The time that each player starts with.
    pub fn main(self) -> Duration {
        self.main
    }

    /// The time that a player gains with each move.
    pub fn increment(self) -> Duration {
        self.increment
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.chars().map(half_width).collect::<String>().to_lowercase();
        match text.split_once('+') {
            Some((main, increment)) => {
                Self::new(parse_time(main, Some("m"))?, parse_time(increment, Some("s"))?)
            }
            None => Self::new(parse_time(&text, None)?, Duration::ZERO),
        }
    }
}

/// Chinese and Japanese keyboards type the full-width forms of ASCII's characters.
fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ => c,
    }
}

/// Parses `90s`, `1.5 min` or `1m30s`. A number alone is in `usual_unit`, if there is one.
fn parse_time(text: &str, usual_unit: Option<&str>) -> Result<Duration, TimeControlError> {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut milliseconds) = (text.trim_matches(is_blank), None);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()));
        let (unit, tail) = tail.split_at(tail.find(is_numeric).unwrap_or(tail.len()));
        let number: f64 = number.parse().or(Err(TimeControlError::Spelling))?;
        let unit = match unit.trim_matches(is_blank) {
            "" if !tail.is_empty() => return Err(TimeControlError::Spelling),
            "" => usual_unit.filter(|_| milliseconds.is_none()).ok_or(TimeControlError::NoUnit)?,
            unit => unit,
        };
        let known = UNITS.iter().find(|(_, spellings)| spellings.contains(&unit));
        let (length, _) = known.ok_or(TimeControlError::Spelling)?;
        *milliseconds.get_or_insert(0.0) += number * f64::from(*length);
        rest = tail;
    }
    let milliseconds = milliseconds.ok_or(TimeControlError::Spelling)?;
    Ok(Duration::from_millis(milliseconds.round() as u64))
}

/// As it is parsed, each time in the largest unit that divides it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |time: Duration| {
            let mut units = UNITS.iter().map(|&(length, names)| (u128::from(length), names[0]));
            let (length, name) =
                units.find(|&(length, _)| time.as_millis().is_multiple_of(length))?;
            (!time.is_zero()).then(|| format!("{}{name}", time.as_millis() / length))
        };
        let times: Vec<_> = [self.main, self.increment].into_iter().filter_map(spell).collect();
        f.pad(&times.join("+"))
    }
}

/// Why there is no such [`TimeControl`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeControlError {
    /// The text is not a time control.
    Spelling,
    /// A number could be minutes or seconds.
    NoUnit,
    /// The players would start with no time.
    NoTime,
    /// A time is over 1,000 hours.
    TooLong,
}

impl fmt::Display for TimeControlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Spelling => "a clock is written as 5m+3s or 90s, with the units h, m, s and ms",
            Self::NoUnit => "a time needs its unit, as in 5m or 90s",
            Self::NoTime => "a clock must start with some time on it",
            Self::TooLong => "a clock's times are at most 1000h",
        })
    }
}

impl Error for TimeControlError {}

/// The time that each player has left in one game. It runs for the session's
/// [`actor`](crate::SessionState::actor) until the game is over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameClock {
    control: TimeControl,
    /// In turn order.
    left: Vec<Duration>,
    /// The most moves that the game has had. Only a later move earns an increment, so taking moves
    /// back and making them again gains nothing.
    moves_credited: usize,
}

impl GameClock {
    pub(crate) fn new(control: TimeControl, players: usize) -> Self {
        Self { control, left: vec![control.main; players], moves_credited: 0 }
    }

    /// The time control.
    pub fn control(&self) -> TimeControl {
        self.control
    }

    /// The time that the player had left when the session last learned the time.
    pub fn left(&self, player: PlayerId) -> Duration {
        self.left.get(player.index()).copied().unwrap_or_default()
    }

    pub(crate) fn with_left(mut self, player: PlayerId, time: Duration) -> Self {
        if let Some(left) = self.left.get_mut(player.index()) {
            *left = time.min(MAX_TIME);
        }
        self
    }

    /// The player's time in milliseconds. It is rounded up, so 0 means that the flag has fallen.
    pub(crate) fn left_ms(&self, player: PlayerId) -> u64 {
        self.left(player).as_nanos().div_ceil(1_000_000) as u64
    }

    /// The clock as a file records it for a game of this many `moves`: in whole milliseconds.
    pub(crate) fn as_recorded(&self, moves: usize) -> Self {
        let players = (0..).map(PlayerId::new).take(self.left.len());
        let left = players.map(|player| Duration::from_millis(self.left_ms(player))).collect();
        Self { control: self.control, left, moves_credited: moves }
    }

    /// What the game's move `number`, which counts from 1, adds to its player's time.
    pub(super) fn increment_for(&self, number: usize) -> Duration {
        if number > self.moves_credited { self.control.increment } else { Duration::ZERO }
    }

    /// Charges the player for `time`, and returns whether their flag has fallen.
    pub(super) fn spend(&mut self, player: PlayerId, time: Duration) -> bool {
        let left = &mut self.left[player.index()];
        *left = left.saturating_sub(time);
        left.is_zero()
    }

    /// Gives the player the increment for the game's move `number`.
    pub(super) fn credit(&mut self, player: PlayerId, number: usize) {
        self.left[player.index()] = (self.left(player) + self.increment_for(number)).min(MAX_TIME);
        self.moves_credited = self.moves_credited.max(number);
    }

    /// Has two players take their times with them as they change places.
    pub(super) fn swap_players(&mut self) {
        self.left.swap(0, 1);
    }
}

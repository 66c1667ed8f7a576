//! Spaced repetition: a failed puzzle comes back at growing intervals, until it has been learnt.
//!
//! A time is in seconds since 1970, and the caller supplies it.

const DAY: u64 = 24 * 60 * 60;

/// The time until a failed puzzle comes back, once it has been solved 0, 1, 2 and 3 times in a row.
const INTERVALS: [u64; 4] = [0, DAY, 3 * DAY, 7 * DAY];

/// What is kept about a puzzle that has been tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card {
    /// How often it has been solved since it was last failed.
    pub streak: u8,
    /// When it comes back. A puzzle that has been learnt does not.
    pub due: Option<u64>,
}

impl Card {
    /// The card after a try at time `now`, given the card `before` it, if there was one.
    ///
    /// A puzzle that is solved at the first try is learnt. Solving one before it is due changes
    /// nothing.
    pub fn after(before: Option<Self>, solved: bool, now: u64) -> Self {
        let streak = match before {
            _ if !solved => 0,
            None => return Self { streak: 1, due: None },
            Some(card) if Priority::of(before, now) != Priority::Due => return card,
            Some(card) => card.streak.saturating_add(1),
        };
        let interval = INTERVALS.get(usize::from(streak));
        Self { streak, due: interval.map(|&interval| now.saturating_add(interval)) }
    }
}

/// The order in which puzzles are set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// It was failed, and its time has come.
    Due,
    /// It has not been tried.
    New,
    /// It was failed, and its time has not come yet.
    Waiting,
    /// It does not come back.
    Learnt,
}

impl Priority {
    /// The priority at time `now` of a puzzle with this card, or with none.
    pub fn of(card: Option<Card>, now: u64) -> Self {
        let longest = INTERVALS[INTERVALS.len() - 1];
        match card.map(|card| card.due) {
            None => Self::New,
            Some(None) => Self::Learnt,
            // A time beyond every interval was set by a wrong clock, and must not hide the puzzle.
            Some(Some(due)) if due > now && due - now <= longest => Self::Waiting,
            Some(Some(_)) => Self::Due,
        }
    }
}

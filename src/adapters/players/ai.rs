use crate::adapters::{
    ChainStrategy, ExpertStrategy, HeuristicStrategy, LevelStrategy, NearbyStrategy, RandomStrategy,
};
use crate::domain::{MoveStrategy, Seat};

/// A built-in strategy, by one of its names.
#[derive(Clone, Copy, Debug)]
pub struct Ai {
    name: &'static str,
    about: &'static str,
    new: fn() -> Box<dyn MoveStrategy>,
}

impl Ai {
    /// Level 2.
    pub const EASY: Self = Self::level::<2>("easy", "for a child or a first game");
    /// Level 5.
    pub const MEDIUM: Self = Self::level::<5>("medium", "a fair game for most people");
    /// Level 8.
    pub const HARD: Self = Self::level::<8>("hard", "reads ahead, and seldom slips");
    /// The engine at full strength.
    pub const EXPERT: Self = Self::of::<ExpertStrategy>("expert", "the best that it can play");

    /// Every name, in the order of a menu. A new strategy needs only a row here.
    pub const ALL: [Self; 17] = [
        Self::EASY,
        Self::MEDIUM,
        Self::HARD,
        Self::level::<1>("1", "for a small child"),
        Self::level::<2>("2", "the same as easy"),
        Self::level::<3>("3", "overlooks diagonals and gaps"),
        Self::level::<4>("4", "overlooks many a fork"),
        Self::level::<5>("5", "the same as medium"),
        Self::level::<6>("6", "sometimes reads ahead"),
        Self::level::<7>("7", "often reads ahead"),
        Self::level::<8>("8", "the same as hard"),
        Self::level::<9>("9", "for a club player"),
        Self::of::<RandomStrategy>("random", "any legal move"),
        Self::of::<NearbyStrategy>("nearby", "any move next to the last"),
        Self::of::<HeuristicStrategy>("heuristic", "wins, blocks, or plays at random"),
        Self::of::<ChainStrategy>("chain", "builds and spoils lines"),
        Self::EXPERT,
    ];

    const fn of<S: MoveStrategy + Default + 'static>(
        name: &'static str,
        about: &'static str,
    ) -> Self {
        Self { name, about, new: || Box::new(S::default()) }
    }

    const fn level<const LEVEL: usize>(name: &'static str, about: &'static str) -> Self {
        Self { name, about, new: || Box::new(LevelStrategy::at::<LEVEL>()) }
    }

    /// What a user types.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// How it plays, in a few words.
    pub fn about(self) -> &'static str {
        self.about
    }

    /// A new strategy of this kind.
    pub fn strategy(self) -> Box<dyn MoveStrategy> {
        (self.new)()
    }

    /// A seat of this kind.
    pub fn seat(self) -> Seat {
        Seat::ai(self.name, self.strategy())
    }
}

impl PartialEq for Ai {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Ai {}

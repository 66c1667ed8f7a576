//! Depth-first proof-number search: it follows the branch that looks cheapest for the mover, until
//! another looks cheaper.

use std::ops::Not;

use crate::engine::limits::Aborted;
use crate::engine::search::alphabeta::Searcher;
use crate::engine::search::frame::Point;
use crate::engine::search::nnue::weights::POLICY_SCALE;
use crate::engine::search::patterns::Side::{Them, Us};
use crate::engine::search::patterns::Threat;
use crate::engine::search::position::Position;
use crate::engine::search::shape::Shape;
use crate::engine::search::tt::{Bound, LocklessTable, TtEntry};
use crate::engine::search::value::{self, Value};
use crate::engine::search::zobrist::hash64;

/// A branch is left only once it is dearer than the next by one part in so many, to save switching.
const SLACK_PARTS: u32 = 4;

impl Dfpn<'_, '_> {
    /// The mover's best move that is not `excluded` and its value, if the attacker's win is proved
    /// in time. The defender's best is its longest defence, and it has none if all lose alike.
    pub(crate) fn run(
        &mut self,
        mover: Role,
        excluded: &[Point],
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.notes.branches.clear();
        let Listing::Open { floor } = self.list(mover)? else { return Ok(None) };
        self.notes.branches.retain(|branch| !excluded.contains(&branch.point));
        let plies = self.descend(mover, 0, floor, ProofNumbers::UNLIMITED)?.win();
        Ok(plies.map(|plies| match excluded {
            [] => self.record(mover, 0, plies),
            _ => self.outcome(mover, 0, plies),
        }))
    }

    /// Searches the position until its standing reaches `limit` or the attempt is put off.
    fn visit(&mut self, mover: Role, limit: ProofNumbers) -> Result<ProofNumbers, Aborted> {
        let list = self.notes.branches.len();
        let standing = match self.list(mover)? {
            Listing::Settled(standing) => standing,
            Listing::Open { floor } => {
                let standing = self.descend(mover, list, floor, limit)?;
                if let Some(plies) = standing.win() {
                    self.record(mover, list, plies);
                }
                standing
            }
        };
        self.notes.branches.truncate(list);
        self.remember(mover, standing);
        Ok(standing)
    }

    /// As [`visit`](Self::visit), with the position's branches listed from `list` on.
    fn descend(
        &mut self,
        mover: Role,
        list: usize,
        floor: i32,
        limit: ProofNumbers,
    ) -> Result<ProofNumbers, Aborted> {
        loop {
            let branches = &self.notes.branches[list..];
            let standing = ProofNumbers::of(mover, branches, floor);
            if standing.reaches(limit) || self.tree.limits.nodes() >= self.until {
                return Ok(standing);
            }
            let (mut best, mut least, mut second) = (0, NEVER, NEVER);
            for (index, branch) in branches.iter().enumerate() {
                let effort = branch.standing.effort(mover);
                second = second.min(effort.max(least));
                if effort < least {
                    (best, least) = (index, effort);
                }
            }
            let branch = branches[best];
            let own = limit.effort(mover).min(second + second / SLACK_PARTS + 1);
            let others = standing.effort(!mover) - branch.standing.effort(!mover);
            let limit =
                limit.with_effort(mover, own).with_effort(!mover, limit.effort(!mover) - others);
            self.tree.play(branch.point)?;
            self.notes.branches[list + best].standing = self.visit(!mover, limit)?;
            self.tree.position.undo();
        }
    }

    /// The mover's best branch and its value, where the attacker wins in so many plies.
    fn outcome(&self, mover: Role, list: usize, plies: i32) -> (Option<Point>, Value) {
        let branches = self.notes.branches[list..].iter();
        let wins = branches.filter_map(|branch| Some((branch.standing.win()?, branch.point)));
        let win = value::proved_win(self.tree.position.ply() + plies);
        let (best, value) =
            if mover == Role::Attacker { (wins.min(), win) } else { (wins.max(), -win) };
        (best.map(|(_, point)| point), value)
    }

    /// Keeps the [`outcome`](Self::outcome) for the proof's line and for the turns to come.
    fn record(&mut self, mover: Role, list: usize, plies: i32) -> (Option<Point>, Value) {
        let (best, value) = self.outcome(mover, list, plies);
        let position = &self.tree.position;
        if let Some(point) = best {
            let entry = TtEntry { value, bound: Bound::Exact, depth: 0, best_move: best };
            self.tree.fours.put(position.key(), position.ply(), entry);
            if let (Role::Attacker, Some(defence)) = (mover, position.last_move(Them)) {
                self.notes.note_answer(defence, point);
            }
        }
        (best, value)
    }

    pub(crate) fn recall(&self, key: u64, mover: Role) -> Option<ProofNumbers> {
        self.notes.standings.get(keyed(key, mover)).map(ProofNumbers::unpacked)
    }

    pub(crate) fn remember(&self, mover: Role, standing: ProofNumbers) {
        self.notes.standings.put(keyed(self.tree.position.key(), mover), standing.packed());
    }

    /// Pushes the mover's branches, unless the position is settled without them.
    pub(crate) fn list(&mut self, mover: Role) -> Result<Listing, Aborted> {
        let position = &self.tree.position;
        if let Some(value) = position.static_win_check() {
            return Ok(self.settled(if mover == Role::Attacker { value } else { -value }));
        }
        if position.ply() >= MAX_PLY {
            return Ok(Listing::Settled(ProofNumbers::HELD));
        }
        self.notes.points.clear();
        let mut floor = 0;
        if let Some(block) = position.forced_block() {
            self.notes.points.push(block);
        } else if mover == Role::Attacker {
            if let Some(value) = self.known_win()? {
                return Ok(self.settled(value));
            }
            self.attacks();
        } else if let Some(plies) = self.tree.threat(&mut self.notes.points)? {
            floor = plies;
        } else {
            return Ok(Listing::Settled(ProofNumbers::HELD));
        }
        self.rate(mover);
        Ok(Listing::Open { floor })
    }

    /// From a value for the attacker.
    fn settled(&self, value: Value) -> Listing {
        let plies = value::proved_win(self.tree.position.ply()) - value;
        let is_won = value > 0 && value::is_proved(value);
        Listing::Settled(if is_won { ProofNumbers::won(plies) } else { ProofNumbers::HELD })
    }

    /// The value of a win that is on record, or that fours reach at a first visit.
    fn known_win(&mut self) -> Result<Option<Value>, Aborted> {
        let position = &self.tree.position;
        if position.ply() == self.start {
            return Ok(None);
        }
        let recorded = self.tree.fours.win(position.key(), position.ply());
        let win = match recorded {
            None if self.recall(position.key(), Role::Attacker).is_none() => {
                self.tree.quick_vcf()?
            }
            _ => recorded,
        };
        Ok(win.map(|(_, value)| value))
    }

    /// Notes the moves that may make a threat. Leaving one out can cost a proof, but spoils none.
    fn attacks(&mut self) {
        let (position, points) = (&self.tree.position, &mut self.notes.points);
        if position.defences(points).is_some() {
            return;
        }
        points.clear();
        // A two threatens nothing unless fours go on to build on it.
        let has_fours = position.threats(Us).has_at_least(Threat::Four);
        let least = if has_fours { Shape::OpenTwo } else { Shape::Three };
        points
            .extend(position.candidates().filter(|&point| position.best_shape(point, Us) >= least));
    }

    /// Turns the noted points that are legal into branches.
    fn rate(&mut self, mover: Role) {
        let (position, stance) = (&self.tree.position, self.tree.position.stance());
        self.notes.points.retain(|&point| position.is_legal(point));
        let policies =
            self.notes.points.iter().map(|&point| position.pattern_policy(point, stance));
        let top = policies.max().unwrap_or(0);
        let answer = position.last_move(Them).map(|defence| self.notes.answer_to(defence));
        for index in 0..self.notes.points.len() {
            let point = self.notes.points[index];
            let policy_gap = || top - position.pattern_policy(point, stance);
            let standing = self.recall(position.key_after_move(point), !mover);
            let standing = standing.unwrap_or_else(|| match mover {
                Role::Defender => defence(policy_gap()),
                Role::Attacker if answer == Some(point) => PROVEN_ANSWER,
                Role::Attacker => attack(position, point, policy_gap()),
            });
            self.notes.branches.push(Branch { point, standing });
        }
    }
}

/// Points this far apart share a place among the answers.
const ANSWERS: usize = 512;

/// What one thread keeps from attempt to attempt.
pub(crate) struct VctState {
    /// The standings of positions, which all threads share.
    standings: LocklessTable,
    /// The branches of all positions on the current path, one list after another.
    pub(crate) branches: Vec<Branch>,
    pub(crate) points: Vec<Point>,
    /// The move that last won against each defence.
    answers: [Point; ANSWERS],
}

impl VctState {
    pub(crate) fn new(standings: LocklessTable) -> Self {
        let answers = [Point::default(); ANSWERS];
        Self { standings, branches: Vec::new(), points: Vec::new(), answers }
    }

    pub(crate) fn answer_to(&self, defence: Point) -> Point {
        self.answers[defence.index() % ANSWERS]
    }

    pub(crate) fn note_answer(&mut self, defence: Point, answer: Point) {
        self.answers[defence.index() % ANSWERS] = answer;
    }
}

/// One attempt, which borrows the tree's position, meter and leaf search.
pub(crate) struct Dfpn<'t, 'a> {
    pub(crate) tree: &'t mut Searcher<'a>,
    pub(crate) notes: &'t mut VctState,
    /// The ply of the position that is to be proved.
    pub(crate) start: i32,
    /// The count of nodes at which the attempt is put off.
    pub(crate) until: u64,
}

/// Either player may be the attacker in the same position.
fn keyed(key: u64, mover: Role) -> u64 {
    key ^ hash64(mover as u64)
}

/// No line is followed further, which bounds the recursion.
const MAX_PLY: i32 = 120;

/// What a look at a position's moves came to.
pub(crate) enum Listing {
    /// No move needs a search.
    Settled(ProofNumbers),
    /// The branches are listed. A defence that is not among them loses within `floor` plies.
    Open { floor: i32 },
}

/// The effort of a result that is ruled out. It is also the mask of an effort in a packed word.
pub(crate) const NEVER: u32 = (1 << EFFORT_BITS) - 1;
const EFFORT_BITS: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Succeeds by winning, and must threaten to with every move.
    Attacker,
    /// Succeeds once the threats run out.
    Defender,
}

impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProofNumbers {
    /// For each side, the effort of showing that it succeeds: its proof number.
    efforts: [u32; 2],
    /// Once the attacker's win is proved, the most plies that it takes.
    plies: u16,
}

/// A move, and the standing of the position that it leads to.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub(crate) point: Point,
    pub(crate) standing: ProofNumbers,
}

impl ProofNumbers {
    pub(crate) const HELD: Self = Self { efforts: [NEVER, 0], plies: 0 };
    /// As a limit, it is reached only by a result.
    pub(crate) const UNLIMITED: Self = Self::open(NEVER, NEVER);

    pub(crate) const fn open(to_win: u32, to_hold: u32) -> Self {
        Self { efforts: [to_win, to_hold], plies: 0 }
    }

    pub(crate) fn won(plies: i32) -> Self {
        Self { efforts: [0, NEVER], plies: plies as u16 }
    }

    /// The standing of a position in which `mover` has these branches. Moves that are not among
    /// them fail, the defender's within `floor` plies.
    pub(crate) fn of(mover: Role, branches: &[Branch], floor: i32) -> Self {
        let efforts = |side| branches.iter().map(move |branch| branch.standing.effort(side));
        let any = efforts(mover).min().unwrap_or(NEVER);
        let all = efforts(!mover).fold(0, u32::saturating_add).min(NEVER - 1);
        let wins = branches.iter().filter_map(|branch| Some(branch.standing.win()? + 1));
        match (mover, any) {
            (Role::Attacker, 0) => Self::won(wins.min().unwrap_or(floor)),
            (Role::Defender, NEVER) => Self::won(wins.fold(floor, i32::max)),
            (_, 0 | NEVER) => Self::HELD,
            (Role::Attacker, _) => Self::open(any, all),
            (Role::Defender, _) => Self::open(all, any),
        }
    }

    pub(crate) fn effort(self, side: Role) -> u32 {
        self.efforts[side as usize]
    }

    pub(crate) fn with_effort(mut self, side: Role, effort: u32) -> Self {
        self.efforts[side as usize] = effort;
        self
    }

    /// The plies of the attacker's win, if it is proved.
    pub(crate) fn win(self) -> Option<i32> {
        (self.effort(Role::Attacker) == 0).then_some(self.plies.into())
    }

    /// Whether either effort has come to that of `limit`.
    pub(crate) fn reaches(self, limit: Self) -> bool {
        self.efforts[0] >= limit.efforts[0] || self.efforts[1] >= limit.efforts[1]
    }

    pub(crate) fn packed(self) -> u64 {
        let [to_win, to_hold] = self.efforts.map(u64::from);
        (u64::from(self.plies) << EFFORT_BITS | to_hold) << EFFORT_BITS | to_win
    }

    pub(crate) fn unpacked(word: u64) -> Self {
        let field = |n: u32| (word >> (n * EFFORT_BITS)) as u32 & NEVER;
        Self { efforts: [field(0), field(1)], plies: field(2) as u16 }
    }
}

/// The effort of one ordinary move.
const UNIT: u32 = 16;
/// An attack that won against the same defence elsewhere, as it mostly will again.
pub(crate) const PROVEN_ANSWER: ProofNumbers = ProofNumbers::open(UNIT / 2, 2 * UNIT);

pub(crate) fn defence(policy_gap: i32) -> ProofNumbers {
    ProofNumbers::open(UNIT, UNIT + in_units(policy_gap) / 4)
}

/// A move that is neither a four nor an open three mostly turns out to threaten nothing.
pub(crate) fn attack(position: &Position, point: Point, policy_gap: i32) -> ProofNumbers {
    let (pattern, policy_gap) = (position.pattern(point, Us), in_units(policy_gap));
    let (to_win, to_hold) = if pattern.at_least(Threat::FourPlus) {
        (UNIT, UNIT)
    } else if pattern.at_least(Threat::OpenThree) {
        (2 * UNIT, UNIT)
    } else if position.best_shape(point, Us) >= Shape::Three {
        (4 * UNIT, UNIT / 4)
    } else {
        (8 * UNIT, UNIT / 4)
    };
    ProofNumbers::open(to_win + policy_gap + policy_gap * policy_gap / (4 * UNIT), to_hold)
}

/// One unit for each factor of e in the odds, up to a bound that keeps sums small.
fn in_units(policy_gap: i32) -> u32 {
    (policy_gap.unsigned_abs() / (POLICY_SCALE.unsigned_abs() / UNIT)).min(32 * UNIT)
}

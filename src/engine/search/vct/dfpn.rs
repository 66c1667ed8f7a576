//! Depth-first proof-number search (df-pn) for a VCT.
//!
//! A position's *proof number* (pn) estimates the work of proving that the attacker wins. Its
//! *disproof number* (dn) estimates the work of showing that the threats run out. The search
//! follows the child that is cheapest for the side to move, until another looks cheaper.

use std::ops::Not;

use crate::engine::limits::Aborted;
use crate::engine::search::alphabeta::Searcher;
use crate::engine::search::frame::Point;
use crate::engine::search::nnue::weights::POLICY_SCALE;
use crate::engine::search::params::{self, DFPN_UNIT};
use crate::engine::search::patterns::Side::{Them, Us};
use crate::engine::search::patterns::Threat;
use crate::engine::search::position::Position;
use crate::engine::search::renju;
use crate::engine::search::shape::Shape;
use crate::engine::search::threats;
use crate::engine::search::tt::LocklessTable;
use crate::engine::search::value::{self, Value};
use crate::engine::search::zobrist::hash64;

/// No line is followed further, which bounds the recursion.
const MAX_PLY: i32 = 120;
/// The size of the countermove table. Points this far apart share a slot.
const COUNTERMOVE_SLOTS: usize = 512;

/// One attempt at a proof. It works on the searcher's position, and spends the searcher's limits.
pub(super) struct Dfpn<'s, 'a> {
    searcher: &'s mut Searcher<'a>,
    state: &'s mut DfpnState,
    /// The ply of the position that is to be proved.
    root_ply: i32,
    /// The node count at which the attempt stops.
    node_limit: u64,
}

/// What one thread keeps from attempt to attempt.
pub(super) struct DfpnState {
    /// The proof numbers of positions, which all threads share.
    table: LocklessTable,
    /// The children of all positions on the current path, one list after another.
    children: Vec<Child>,
    /// The moves of the position that is being expanded.
    moves: Vec<Point>,
    /// For each defence, the attack that last won against it.
    countermoves: [Point; COUNTERMOVE_SLOTS],
}

impl DfpnState {
    pub(super) fn new(table: LocklessTable) -> Self {
        let countermoves = [Point::default(); COUNTERMOVE_SLOTS];
        Self { table, children: Vec::new(), moves: Vec::new(), countermoves }
    }
}

/// A move, and the numbers of the position that it leads to.
#[derive(Clone, Copy)]
struct Child {
    point: Point,
    numbers: ProofNumbers,
}

enum Expansion {
    /// The position is proved or disproved without a search.
    Solved(ProofNumbers),
    /// Its children have been pushed. A defence that is not among them loses in `omitted_plies`.
    Children { omitted_plies: i32 },
}

impl<'s, 'a> Dfpn<'s, 'a> {
    /// An attempt that stops after about `nodes` nodes.
    pub(super) fn new(
        searcher: &'s mut Searcher<'a>,
        state: &'s mut DfpnState,
        nodes: u64,
    ) -> Self {
        let root_ply = searcher.position().ply();
        let node_limit = searcher.limits().nodes().saturating_add(nodes);
        Self { searcher, state, root_ply, node_limit }
    }

    /// If the attacker's win is proved in time: the best move that is not `excluded`, and the value
    /// for the side to move. The defender's best move is its longest defence, and it has none if
    /// all moves lose alike.
    pub(super) fn run(
        &mut self,
        to_move: Role,
        excluded: &[Point],
    ) -> Result<Option<(Option<Point>, Value)>, Aborted> {
        self.state.children.clear();
        let Expansion::Children { omitted_plies } = self.expand(to_move)? else { return Ok(None) };
        self.state.children.retain(|child| !excluded.contains(&child.point));
        let numbers =
            self.search_children(to_move, 0, omitted_plies, ProofNumbers::NO_THRESHOLD)?;
        let Some(plies) = numbers.win_plies() else { return Ok(None) };
        let (best_move, value) = self.best_child(to_move, 0, plies);
        if excluded.is_empty() {
            self.record(to_move, best_move, value);
        }
        Ok(Some((best_move, value)))
    }

    /// Searches the current position until one of its numbers reaches `threshold`, or the attempt's
    /// nodes are spent.
    fn search(&mut self, to_move: Role, threshold: ProofNumbers) -> Result<ProofNumbers, Aborted> {
        let start = self.state.children.len();
        let numbers = match self.expand(to_move)? {
            Expansion::Solved(numbers) => numbers,
            Expansion::Children { omitted_plies } => {
                let numbers = self.search_children(to_move, start, omitted_plies, threshold)?;
                if let Some(plies) = numbers.win_plies() {
                    let (best_move, value) = self.best_child(to_move, start, plies);
                    self.record(to_move, best_move, value);
                }
                numbers
            }
        };
        self.state.children.truncate(start);
        self.store(to_move, numbers);
        Ok(numbers)
    }

    /// The main loop of df-pn, over the children from index `start` on.
    fn search_children(
        &mut self,
        to_move: Role,
        start: usize,
        omitted_plies: i32,
        threshold: ProofNumbers,
    ) -> Result<ProofNumbers, Aborted> {
        loop {
            let children = &self.state.children[start..];
            let numbers = ProofNumbers::from_children(to_move, children, omitted_plies);
            if numbers.reaches(threshold) || self.searcher.limits().nodes() >= self.node_limit {
                return Ok(numbers);
            }

            // Select the cheapest child, and note the cost of the second cheapest.
            let (mut best, mut best_cost, mut second_cost) = (0, INFINITY, INFINITY);
            for (index, child) in children.iter().enumerate() {
                let cost = child.numbers.cost(to_move);
                second_cost = second_cost.min(cost.max(best_cost));
                if cost < best_cost {
                    (best, best_cost) = (index, cost);
                }
            }
            let child = children[best];

            // The child's thresholds. Ours is `(1 + ε) * second_cost + 1`. Theirs is a sum over all
            // children, so this child gets what its siblings leave.
            let ours = second_cost + second_cost / params::EPSILON_DIVISOR + 1;
            let ours = ours.min(threshold.cost(to_move));
            let siblings = numbers.cost(!to_move) - child.numbers.cost(!to_move);
            let theirs = threshold.cost(!to_move) - siblings;
            let child_threshold = ProofNumbers::from_costs(to_move, ours, theirs);

            self.searcher.play(child.point)?;
            self.state.children[start + best].numbers = self.search(!to_move, child_threshold)?;
            self.searcher.undo();
        }
    }

    /// Pushes the children of the current position, unless it is solved without them.
    fn expand(&mut self, to_move: Role) -> Result<Expansion, Aborted> {
        let position = self.searcher.position();
        if let Some(value) = threats::static_win_check(position) {
            return Ok(self.solved(if to_move == Role::Attacker { value } else { -value }));
        }
        if position.ply() >= MAX_PLY {
            return Ok(Expansion::Solved(ProofNumbers::DISPROVED));
        }
        self.state.moves.clear();
        let mut omitted_plies = 0;
        if let Some(block) = position.forced_block() {
            self.state.moves.push(block);
        } else if to_move == Role::Attacker {
            if let Some(value) = self.known_win()? {
                return Ok(self.solved(value));
            }
            self.generate_attacks();
        } else if let Some(plies) = super::threat_defences(self.searcher, &mut self.state.moves)? {
            omitted_plies = plies;
        } else {
            return Ok(Expansion::Solved(ProofNumbers::DISPROVED));
        }
        self.push_children(to_move);
        Ok(Expansion::Children { omitted_plies })
    }

    /// The expansion of a position that has this `value` for the attacker.
    fn solved(&self, value: Value) -> Expansion {
        if value > 0 && value::is_proved(value) {
            let plies = value::proved_win(self.searcher.position().ply()) - value;
            Expansion::Solved(ProofNumbers::proved(plies))
        } else {
            Expansion::Solved(ProofNumbers::DISPROVED)
        }
    }

    /// The value of a win that is on record, or of a VCF, which is looked for at the first visit.
    fn known_win(&mut self) -> Result<Option<Value>, Aborted> {
        let position = self.searcher.position();
        if position.ply() == self.root_ply {
            return Ok(None);
        }
        let mut win = self.searcher.recorded_win();
        if win.is_none() && self.probe(position.key(), Role::Attacker).is_none() {
            win = self.searcher.quick_vcf()?;
        }
        Ok(win.map(|(_, value)| value))
    }

    /// Lists the moves that may make a threat. Leaving one out can miss a proof, but never makes a
    /// false one.
    fn generate_attacks(&mut self) {
        let (position, moves) = (self.searcher.position(), &mut self.state.moves);
        if threats::defences(position, moves).is_some() {
            return;
        }
        moves.clear();
        // A two threatens nothing unless fours go on to build on it.
        let has_fours = position.threats(Us).has_at_least(Threat::Four);
        let weakest = if has_fours { Shape::OpenTwo } else { Shape::Three };
        moves.extend(
            position.candidates().filter(|&point| position.shapes(point, Us).best() >= weakest),
        );
    }

    /// Pushes a child for each listed move that is legal, with its stored or its initial numbers.
    fn push_children(&mut self, to_move: Role) {
        let position = self.searcher.position();
        let stance = position.stance();
        self.state.moves.retain(|&point| renju::is_legal(position, point));
        let policies = self.state.moves.iter().map(|&point| position.pattern_policy(point, stance));
        let best_policy = policies.max().unwrap_or(0);
        let countermove = position
            .last_move(Them)
            .map(|defence| self.state.countermoves[defence.index() % COUNTERMOVE_SLOTS]);
        for index in 0..self.state.moves.len() {
            let point = self.state.moves[index];
            let policy_gap = || best_policy - position.pattern_policy(point, stance);
            let stored = self.probe(position.key_after_move(point), !to_move);
            let numbers = stored.unwrap_or_else(|| match to_move {
                Role::Defender => initial_defence(policy_gap()),
                Role::Attacker if countermove == Some(point) => INITIAL_COUNTERMOVE,
                Role::Attacker => initial_attack(position, point, policy_gap()),
            });
            self.state.children.push(Child { point, numbers });
        }
    }

    /// In a position that the attacker wins in `plies`: the fastest attack or the longest defence
    /// among the children from `start` on, and the value for the side to move.
    fn best_child(&self, to_move: Role, start: usize, plies: i32) -> (Option<Point>, Value) {
        let children = self.state.children[start..].iter();
        let wins = children.filter_map(|child| Some((child.numbers.win_plies()?, child.point)));
        let win = value::proved_win(self.searcher.position().ply() + plies);
        let (best, value) =
            if to_move == Role::Attacker { (wins.min(), win) } else { (wins.max(), -win) };
        (best.map(|(_, point)| point), value)
    }

    /// Keeps a step of a proof, for the principal variation and for the turns to come.
    fn record(&mut self, to_move: Role, best_move: Option<Point>, value: Value) {
        let Some(best_move) = best_move else { return };
        self.searcher.record_proof(best_move, value);
        if let (Role::Attacker, Some(defence)) = (to_move, self.searcher.position().last_move(Them))
        {
            self.state.countermoves[defence.index() % COUNTERMOVE_SLOTS] = best_move;
        }
    }

    fn probe(&self, key: u64, to_move: Role) -> Option<ProofNumbers> {
        self.state.table.get(key_for(key, to_move)).map(ProofNumbers::unpack)
    }

    fn store(&self, to_move: Role, numbers: ProofNumbers) {
        self.state.table.put(key_for(self.searcher.position().key(), to_move), numbers.pack());
    }
}

/// Either player may be the attacker in the same position, so the role is part of the key.
fn key_for(position_key: u64, to_move: Role) -> u64 {
    position_key ^ hash64(to_move as u64)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Succeeds by winning, and must make a threat with every move. It moves at OR nodes.
    Attacker,
    /// Succeeds once the threats run out. It moves at AND nodes.
    Defender,
}

impl Not for Role {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// The bits of a proof or disproof number in a packed word.
const NUMBER_BITS: u32 = 24;
/// The number of a result that is ruled out. It is also the mask of a number in a packed word.
const INFINITY: u32 = (1 << NUMBER_BITS) - 1;

/// A position's proof and disproof number, or a threshold for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ProofNumbers {
    pn: u32,
    dn: u32,
    /// Once the attacker's win is proved, the most plies that it takes.
    plies: u16,
}

impl ProofNumbers {
    const DISPROVED: Self = Self::new(INFINITY, 0);
    /// Only a proof or a disproof reaches this threshold.
    const NO_THRESHOLD: Self = Self::new(INFINITY, INFINITY);

    const fn new(pn: u32, dn: u32) -> Self {
        Self { pn, dn, plies: 0 }
    }

    fn proved(plies: i32) -> Self {
        Self { pn: 0, dn: INFINITY, plies: plies as u16 }
    }

    /// The numbers at which success costs `ours` for `role`, and `theirs` for its opponent.
    fn from_costs(role: Role, ours: u32, theirs: u32) -> Self {
        match role {
            Role::Attacker => Self::new(ours, theirs),
            Role::Defender => Self::new(theirs, ours),
        }
    }

    /// The side to move needs one child to succeed, so its cost is the minimum. Its opponent needs
    /// them all, so that cost is the sum.
    ///
    /// Moves that are not among the `children` fail, the defender's in `omitted_plies`.
    fn from_children(to_move: Role, children: &[Child], omitted_plies: i32) -> Self {
        let costs = |role| children.iter().map(move |child| child.numbers.cost(role));
        let ours = costs(to_move).min().unwrap_or(INFINITY);
        let theirs = costs(!to_move).fold(0, u32::saturating_add).min(INFINITY - 1);
        let wins = children.iter().filter_map(|child| Some(child.numbers.win_plies()? + 1));
        match (to_move, ours) {
            (Role::Attacker, 0) => Self::proved(wins.min().unwrap_or(omitted_plies)),
            (Role::Defender, INFINITY) => Self::proved(wins.fold(omitted_plies, i32::max)),
            (_, 0 | INFINITY) => Self::DISPROVED,
            _ => Self::from_costs(to_move, ours, theirs),
        }
    }

    /// The work of showing that `role` succeeds.
    fn cost(self, role: Role) -> u32 {
        match role {
            Role::Attacker => self.pn,
            Role::Defender => self.dn,
        }
    }

    /// The plies of the attacker's win, if it is proved.
    fn win_plies(self) -> Option<i32> {
        (self.pn == 0).then_some(self.plies.into())
    }

    fn reaches(self, threshold: Self) -> bool {
        self.pn >= threshold.pn || self.dn >= threshold.dn
    }

    fn pack(self) -> u64 {
        (u64::from(self.plies) << NUMBER_BITS | u64::from(self.dn)) << NUMBER_BITS
            | u64::from(self.pn)
    }

    fn unpack(word: u64) -> Self {
        let field = |index: u32| (word >> (index * NUMBER_BITS)) as u32 & INFINITY;
        Self { pn: field(0), dn: field(1), plies: field(2) as u16 }
    }
}

// The initial numbers of a new child (df-pn+). They decide the speed, and never an answer.

const INITIAL_COUNTERMOVE: ProofNumbers =
    ProofNumbers::new(params::DFPN_COUNTERMOVE[0], params::DFPN_COUNTERMOVE[1]);

fn initial_defence(policy_gap: i32) -> ProofNumbers {
    ProofNumbers::new(DFPN_UNIT, DFPN_UNIT + gap_cost(policy_gap) / params::DFPN_GAP_DIVISOR)
}

fn initial_attack(position: &Position, point: Point, policy_gap: i32) -> ProofNumbers {
    let pattern = position.pattern(point, Us);
    let [pn, dn] = if pattern.at_least(Threat::FourPlus) {
        params::DFPN_FOUR_PLUS
    } else if pattern.at_least(Threat::OpenThree) {
        params::DFPN_OPEN_THREE
    } else if position.shapes(point, Us).best() >= Shape::Three {
        params::DFPN_THREE
    } else {
        params::DFPN_TWO
    };
    let gap = gap_cost(policy_gap);
    ProofNumbers::new(pn + gap + gap * gap / (params::DFPN_GAP_DIVISOR * DFPN_UNIT), dn)
}

fn gap_cost(policy_gap: i32) -> u32 {
    (policy_gap.unsigned_abs() / (POLICY_SCALE.unsigned_abs() / DFPN_UNIT))
        .min(params::DFPN_MAX_GAP)
}

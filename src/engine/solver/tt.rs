//! The solver's transposition table: a sharded hash table with linear probing.
//!
//! An entry holds the whole key of its position, so a hash collision cannot give a wrong result.

use super::position::{PositionKey, Role};
use super::proof::{MoveCount, NodeStatus, ProofNumbers, ProofResult};
use crate::engine::bitboard::{Bitboard, CellIndex, mix};

/// The table grows one shard at a time, so a step of growth takes little time and little spare
/// memory.
const SHARDS: usize = 256;
/// An entry lies in one of this number of slots, starting at the *home* slot that its hash gives.
const MAX_PROBES: usize = 4;

/// What is known of one position.
#[derive(Clone, Copy, Default)]
pub(super) struct TtEntry<C> {
    key: PositionKey<C>,
    /// The relevance zone of the win, or of the defence that holds for ever. There cannot be both.
    zone: C,
    best: Option<CellIndex>,
    /// The attacker's shortest proved win.
    wins_in: Option<MoveCount>,
    /// The defender's longest proved defence.
    holds_for: MoveCount,
    /// The move limit of the unfinished search that `numbers` and `tried` describe.
    unsolved_limit: MoveCount,
    numbers: ProofNumbers,
    tried: C,
    /// `floor(log2(nodes)) + 1` for the nodes spent here. The entry with the least work is replaced
    /// first. Zero marks a vacant slot.
    work: u8,
}

impl<C: Bitboard> TtEntry<C> {
    /// What is known about a win within `limit`.
    pub(super) fn status(&self, limit: MoveCount) -> Option<NodeStatus<C>> {
        let (winner, moves, zone) = match self.wins_in {
            Some(moves) if moves <= limit => (Role::Attacker, moves, self.zone),
            _ if self.holds_for == MoveCount::UNLIMITED => {
                (Role::Defender, MoveCount::UNLIMITED, self.zone)
            }
            _ if self.holds_for >= limit => (Role::Defender, self.holds_for, C::ALL),
            _ => {
                return (self.unsolved_limit == limit)
                    .then_some(NodeStatus::Unsolved(self.numbers));
            }
        };
        let best = self.best.filter(|_| winner == self.key.role);
        Some(NodeStatus::Solved(ProofResult { winner, moves, zone, best }))
    }

    /// The moves that the unfinished search has tried.
    pub(super) fn tried(&self) -> C {
        self.tried
    }

    /// Stores a result, which must say more than the entry did.
    pub(super) fn store_result(&mut self, result: ProofResult<C>) {
        match result.winner {
            Role::Attacker => self.wins_in = Some(result.moves),
            Role::Defender => self.holds_for = result.moves,
        }
        if result.winner == Role::Attacker || result.moves == MoveCount::UNLIMITED {
            self.zone = result.zone;
        }
        if result.winner == self.key.role {
            self.best = result.best;
        }
    }

    /// Stores the state of an unfinished search.
    pub(super) fn store_numbers(&mut self, limit: MoveCount, numbers: ProofNumbers, tried: C) {
        (self.unsolved_limit, self.numbers, self.tried) = (limit, numbers, tried);
    }

    fn is_vacant(&self) -> bool {
        self.work == 0
    }
}

#[derive(Clone, Default)]
struct Shard<C> {
    slots: Vec<TtEntry<C>>,
    filled: usize,
}

pub(super) struct TranspositionTable<C> {
    shards: Vec<Shard<C>>,
    max_slots: usize,
}

impl<C: Bitboard> TranspositionTable<C> {
    pub(super) fn new() -> Self {
        Self { shards: vec![Shard::default(); SHARDS], max_slots: MAX_PROBES }
    }

    /// Keeps the table under `bytes` from now on, emptying any shard that is too big for that.
    pub(super) fn set_memory(&mut self, bytes: usize) {
        // A quarter is kept back, for the shard that is being copied and for heap fragmentation.
        self.max_slots = (bytes / 4 * 3 / SHARDS / size_of::<TtEntry<C>>()).max(MAX_PROBES);
        for shard in self.shards.iter_mut().filter(|shard| shard.slots.len() > self.max_slots) {
            *shard = Shard::default();
        }
    }

    pub(super) fn probe(&self, key: &PositionKey<C>) -> Option<&TtEntry<C>> {
        let hash = hash(key);
        let shard = &self.shards[hash as usize % SHARDS];
        let slots = shard.slots.get(shard.home(hash)..)?.iter().take(MAX_PROBES);
        slots.take_while(|entry| !entry.is_vacant()).find(|entry| entry.key == *key)
    }

    /// The entry for a position on which `nodes` were just spent. If it is new, it may replace the
    /// entry with the least work.
    pub(super) fn entry(&mut self, key: &PositionKey<C>, nodes: u64) -> &mut TtEntry<C> {
        let shard = &mut self.shards[hash(key) as usize % SHARDS];
        if 2 * shard.filled >= shard.slots.len() && shard.slots.len() < self.max_slots {
            shard.resize((2 * shard.slots.len()).clamp(MAX_PROBES, self.max_slots));
        }
        let entry = shard.find_or_replace(key);
        entry.work = entry.work.max(nodes.max(1).ilog2() as u8 + 1);
        entry
    }
}

impl<C: Bitboard> Shard<C> {
    fn home(&self, hash: u64) -> usize {
        let homes = self.slots.len().saturating_sub(MAX_PROBES - 1) as u64;
        (((hash >> u32::BITS) * homes) >> u32::BITS) as usize
    }

    fn find_or_replace(&mut self, key: &PositionKey<C>) -> &mut TtEntry<C> {
        let home = self.home(hash(key));
        let slots = &mut self.slots[home..home + MAX_PROBES];
        let index = (slots.iter().position(|entry| entry.is_vacant() || entry.key == *key))
            .or_else(|| (0..MAX_PROBES).min_by_key(|&index| slots[index].work))
            .unwrap_or_default();
        let entry = &mut slots[index];
        self.filled += usize::from(entry.is_vacant());
        if entry.key != *key {
            *entry = TtEntry { key: *key, ..TtEntry::default() };
        }
        entry
    }

    fn resize(&mut self, slots: usize) {
        let old =
            std::mem::replace(self, Self { slots: vec![TtEntry::default(); slots], filled: 0 });
        for entry in old.slots.into_iter().filter(|entry| !entry.is_vacant()) {
            *self.find_or_replace(&entry.key) = entry;
        }
    }
}

fn hash<C: Bitboard>(key: &PositionKey<C>) -> u64 {
    let kind = 2 * key.role as u64 + key.mode as u64;
    mix(key.marks.iter().fold(kind, |hash, marks| mix(hash ^ marks.folded())))
}

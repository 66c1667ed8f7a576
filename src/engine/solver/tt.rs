//! Remembers what is known of each position, by its full key.

use super::position::{Key, Role};
use super::proof::{Effort, Finding, Moves, Status};
use crate::engine::bitboard::{Cells, Index, mix};

/// The table grows a shard at a time, so that growing takes little time and little spare memory.
const SHARDS: usize = 256;
/// An entry lies in one of so many slots from its home.
const PROBES: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Entry<C> {
    key: Key<C>,
    /// The zone of the win, or of the defence that holds for good: there cannot be both.
    zone: C,
    best: Option<Index>,
    wins_in: Option<Moves>,
    holds_for: Moves,
    /// The limit of the unfinished search that `effort` and `tried` describe.
    open_at: Moves,
    effort: Effort,
    tried: C,
    /// The bit length of the nodes spent here. Zero marks a vacant slot.
    worth: u8,
}

impl<C: Cells> Entry<C> {
    /// What is known about a win within `limit`.
    pub(super) fn status(&self, limit: Moves) -> Option<Status<C>> {
        let (victor, moves, zone) = match self.wins_in {
            Some(moves) if moves <= limit => (Role::Attacker, moves, self.zone),
            _ if self.holds_for == Moves::ANY => (Role::Defender, Moves::ANY, self.zone),
            _ if self.holds_for >= limit => (Role::Defender, self.holds_for, C::ALL),
            _ => return (self.open_at == limit).then_some(Status::Open(self.effort)),
        };
        let best = self.best.filter(|_| victor == self.key.role);
        Some(Status::Settled(Finding { victor, moves, zone, best }))
    }

    /// The moves that an unfinished search has looked into.
    pub(super) fn tried(&self) -> C {
        self.tried
    }

    /// Records a finding that says more than the entry did.
    pub(super) fn settle(&mut self, finding: Finding<C>) {
        match finding.victor {
            Role::Attacker => self.wins_in = Some(finding.moves),
            Role::Defender => self.holds_for = finding.moves,
        }
        if finding.victor == Role::Attacker || finding.moves == Moves::ANY {
            self.zone = finding.zone;
        }
        if finding.victor == self.key.role {
            self.best = finding.best;
        }
    }

    pub(super) fn suspend(&mut self, limit: Moves, effort: Effort, tried: C) {
        (self.open_at, self.effort, self.tried) = (limit, effort, tried);
    }

    fn is_vacant(&self) -> bool {
        self.worth == 0
    }
}

#[derive(Clone, Default)]
struct Shard<C> {
    slots: Vec<Entry<C>>,
    filled: usize,
}

pub(super) struct Table<C> {
    shards: Vec<Shard<C>>,
    most_slots: usize,
}

impl<C: Cells> Table<C> {
    pub(super) fn new() -> Self {
        Self { shards: vec![Shard::default(); SHARDS], most_slots: PROBES }
    }

    /// Keeps the table under `bytes` from now on, emptying any shard that is too big for that.
    pub(super) fn limit_to(&mut self, bytes: usize) {
        // A quarter is left for the shard that is being copied and the holes that others left.
        self.most_slots = (bytes / 4 * 3 / SHARDS / size_of::<Entry<C>>()).max(PROBES);
        for shard in self.shards.iter_mut().filter(|shard| shard.slots.len() > self.most_slots) {
            *shard = Shard::default();
        }
    }

    pub(super) fn get(&self, key: &Key<C>) -> Option<&Entry<C>> {
        let hash = hash(key);
        let shard = &self.shards[hash as usize % SHARDS];
        let slots = shard.slots.get(shard.home(hash)..)?.iter().take(PROBES);
        slots.take_while(|entry| !entry.is_vacant()).find(|entry| entry.key == *key)
    }

    /// The entry for a position on which `nodes` were just spent. It may displace a cheaper one.
    pub(super) fn entry(&mut self, key: &Key<C>, nodes: u64) -> &mut Entry<C> {
        let shard = &mut self.shards[hash(key) as usize % SHARDS];
        if 2 * shard.filled >= shard.slots.len() && shard.slots.len() < self.most_slots {
            shard.resize((2 * shard.slots.len()).clamp(PROBES, self.most_slots));
        }
        let entry = shard.claim(key);
        entry.worth = entry.worth.max(nodes.max(1).ilog2() as u8 + 1);
        entry
    }
}

impl<C: Cells> Shard<C> {
    fn home(&self, hash: u64) -> usize {
        let homes = self.slots.len().saturating_sub(PROBES - 1) as u64;
        (((hash >> u32::BITS) * homes) >> u32::BITS) as usize
    }

    fn claim(&mut self, key: &Key<C>) -> &mut Entry<C> {
        let home = self.home(hash(key));
        let slots = &mut self.slots[home..home + PROBES];
        let at = (slots.iter().position(|entry| entry.is_vacant() || entry.key == *key))
            .or_else(|| (0..PROBES).min_by_key(|&at| slots[at].worth))
            .unwrap_or_default();
        let entry = &mut slots[at];
        self.filled += usize::from(entry.is_vacant());
        if entry.key != *key {
            *entry = Entry { key: *key, ..Entry::default() };
        }
        entry
    }

    fn resize(&mut self, slots: usize) {
        let old = std::mem::replace(self, Self { slots: vec![Entry::default(); slots], filled: 0 });
        for entry in old.slots.into_iter().filter(|entry| !entry.is_vacant()) {
            *self.claim(&entry.key) = entry;
        }
    }
}

fn hash<C: Cells>(key: &Key<C>) -> u64 {
    let kind = 2 * key.role as u64 + key.contest as u64;
    mix(key.marks.iter().fold(kind, |hash, marks| mix(hash ^ marks.folded())))
}

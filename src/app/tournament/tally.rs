//! Counts results. A tally's size does not depend on the games, and tallies add up in any order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use super::elo::Spread;
use super::record::Record;
use crate::domain::{Ending, Game};

/// Different games are counted among so many of a pair's first.
pub(super) const COMPARED: u64 = 1000;

/// A finished game.
#[derive(Clone, Copy)]
pub(super) struct Played<'a> {
    /// Among the pair's games, from 0. The pair's first entrant starts the even ones.
    pub(super) round: u64,
    pub(super) game: &'a Game,
}

impl<'a> Played<'a> {
    /// Which of the pair moved first.
    pub(super) fn starter(self) -> usize {
        (self.round % 2) as usize
    }

    /// Which of the pair won.
    pub(super) fn winner(self) -> Option<usize> {
        self.game.winner().map(|player| player.index() ^ self.starter())
    }

    /// Which of the pair forfeited, and why.
    pub(super) fn forfeit(self) -> Option<(usize, &'a str)> {
        let Ending::Forfeit { player, reason } = self.game.ending()? else { return None };
        Some((player.index() ^ self.starter(), reason))
    }

    /// The same for two of a pair's games only if each side made the same moves in both.
    pub(super) fn fingerprint(self) -> u64 {
        fingerprint((self.starter(), self.game.moves()))
    }
}

pub(super) fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// One pair's games, or those that one job played of them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    wins: [u64; 2],
    forfeits: [u64; 2],
    draws: u64,
    /// From the side of the pair's first entrant.
    pub(super) spread: Spread,
    /// The half points and the games of the trial that is under way.
    trial: (u8, u8),
    fingerprints: Vec<u64>,
    pub(super) distinct: u64,
}

impl Tally {
    pub(super) fn count(&mut self, played: Played) {
        let winner = played.winner();
        *winner.map_or(&mut self.draws, |winner| &mut self.wins[winner]) += 1;
        if let Some((loser, _)) = played.forfeit() {
            self.forfeits[loser] += 1;
        }
        let half_points = winner.map_or(1, |winner| if winner == 0 { 2 } else { 0 });
        self.trial = (self.trial.0 + half_points, self.trial.1 + 1);
        if played.round < COMPARED {
            self.fingerprints.push(played.fingerprint());
        }
    }

    /// Takes the one or two games since the last call as a trial.
    pub(super) fn end_trial(&mut self) {
        let (half_points, games) = std::mem::take(&mut self.trial);
        let quarters = if games == 1 { 2 * half_points } else { half_points };
        self.spread[usize::from(quarters)] += u64::from(games);
    }

    /// Adds another job's part of the pair's `games`.
    pub(super) fn add(&mut self, part: Self, games: u64) {
        let own = self.wins.iter_mut().chain(&mut self.forfeits).chain(&mut self.spread);
        let more = part.wins.into_iter().chain(part.forfeits).chain(part.spread);
        own.zip(more).for_each(|(own, more)| *own += more);
        self.draws += part.draws;

        self.fingerprints.extend(part.fingerprints);
        self.fingerprints.sort_unstable();
        self.fingerprints.dedup();
        self.distinct = self.distinct.max(self.fingerprints.len() as u64);
        if self.record(0).games() == games {
            self.fingerprints = Vec::new();
        }
    }

    /// The record of the pair's first entrant, 0, or of its second, 1.
    pub(super) fn record(&self, side: usize) -> Record {
        let (wins, losses) = (self.wins[side], self.wins[1 - side]);
        Record { wins, draws: self.draws, losses, forfeits: self.forfeits[side] }
    }
}

/// What there is to say of an entrant beside its results.
#[derive(Clone, Debug, Default)]
pub(super) struct Conduct {
    /// The number of its first forfeit, and the reason.
    pub(super) first_forfeit: Option<(u64, String)>,
    /// What it printed beside its answers.
    pub(super) lines: u64,
    pub(super) bytes: u64,
    pub(super) timed_moves: u64,
    time: Duration,
    longest: Duration,
}

impl Conduct {
    pub(super) fn time_move(&mut self, time: Duration) {
        self.add(Self { timed_moves: 1, time, longest: time, ..Self::default() });
    }

    pub(super) fn add(&mut self, part: Self) {
        self.first_forfeit = self.first_forfeit.take().into_iter().chain(part.first_forfeit).min();
        self.lines += part.lines;
        self.bytes += part.bytes;
        self.timed_moves += part.timed_moves;
        self.time += part.time;
        self.longest = self.longest.max(part.longest);
    }

    /// The mean and the longest move, if any was timed.
    pub(super) fn times(&self) -> Option<[Duration; 2]> {
        (self.timed_moves > 0).then(|| [self.time.div_f64(self.timed_moves as f64), self.longest])
    }
}

//! The games that a page holds: as many of the sample as fit.

use maud::{Markup, html};

use crate::adapters::page::{Note, Replay};
use crate::app::tournament::results::Results;
use crate::app::tournament::sample::Kept;
use crate::app::tournament::table::SYMBOLS;
use crate::domain::{Game, Notation, Player, SessionState};

/// What the games may add to a page, which leaves a class's page under 5 MB.
const MOST_BYTES: usize = 3_500_000;

/// About what it takes to list a game under both of its entrants.
const LISTING_BYTES: usize = 400;

pub(super) struct Shelf<'a> {
    stored: Vec<Markup>,
    /// For each entrant, the games that it played in, from its forfeits to its wins.
    by_entrant: Vec<Vec<&'a Kept>>,
}

impl<'a> Shelf<'a> {
    pub(super) fn new(results: &'a Results, notation: Notation) -> Self {
        let mut by_entrant = vec![Vec::new(); results.standings().len()];
        let (mut stored, mut room) = (Vec::new(), MOST_BYTES);
        for game in results.sample.games() {
            let Some(markup) = store(game, results, notation) else { continue };
            let Some(left) = room.checked_sub(markup.0.len() + LISTING_BYTES) else { break };
            room = left;
            stored.push(markup);
            game.seated.iter().for_each(|&entrant| by_entrant[entrant].push(game));
        }
        for (entrant, games) in by_entrant.iter_mut().enumerate() {
            games.sort_by_key(|game| (game.seen_by(entrant).0, game.number));
        }
        Self { stored, by_entrant }
    }

    pub(super) fn of(&self, entrant: usize) -> impl Iterator<Item = &'a Kept> {
        self.by_entrant[entrant].iter().copied()
    }

    pub(super) fn stored(&self) -> Markup {
        html! { @for game in &self.stored { (game) } }
    }
}

/// A game that was played once can be played again, so there is always a result.
fn store(kept: &Kept, results: &Results, notation: Notation) -> Option<Markup> {
    let mut game = Game::new(results.rules);
    kept.moves.iter().try_for_each(|&cell| game.play(cell)).ok()?;
    if let Some(ending) = kept.ending.clone().filter(|_| !game.is_over()) {
        game.end(ending).ok()?;
    }
    let labels = kept.seated.map(|entrant| &results.standings()[entrant].label);
    let players = SYMBOLS
        .into_iter()
        .zip(labels)
        .map(|(symbol, name)| Player::new(symbol, name).with_name(name));
    let state = SessionState::new(game, players.collect()).ok()?.with_notation(notation);
    let replay = kept.remarks.iter().fold(Replay::new(&state), |replay, remark| {
        replay.with_note(remark.turn, Note::new(html! { pre { (remark.text) } }))
    });
    Some(replay.stored(kept.number as usize))
}

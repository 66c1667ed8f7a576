//! The games that the page can replay, each with notes on its opening and on what was printed.

use maud::{Markup, html};

use crate::adapters::page::{EmbeddedGame, Note, replay_button};
use crate::adapters::tournament::text::{self, label};
use crate::app::tournament::{Results, SYMBOLS, SampledGame};
use crate::domain::{ColourChoice, Game, Notation, Opening, Player, SessionState};

/// The most that embedded games may add to the page. It keeps the page for a school class under 5
/// MB.
const MAX_EMBEDDED_BYTES: usize = 3_500_000;

/// Roughly the size of a game's links in the cards of its two entrants.
const LISTING_BYTES: usize = 400;

/// The stones on the board at each of Swap2's two choices.
const STONES_AT_CHOICES: [usize; 2] = [3, 5];

/// As many games of the sample as fit in [`MAX_EMBEDDED_BYTES`].
pub(super) struct Replays<'a> {
    templates: Vec<Markup>,
    /// For each entrant, its games: forfeits first, then losses, draws and wins.
    by_entrant: Vec<Vec<&'a SampledGame>>,
}

impl<'a> Replays<'a> {
    pub(super) fn new(results: &'a Results, notation: Notation) -> Self {
        let mut by_entrant = vec![Vec::new(); results.standings().len()];
        let (mut templates, mut bytes_left) = (Vec::new(), MAX_EMBEDDED_BYTES);
        for game in results.sample().games() {
            let Some(markup) = embed(game, results, notation) else { continue };
            let Some(left) = bytes_left.checked_sub(markup.0.len() + LISTING_BYTES) else { break };
            bytes_left = left;
            templates.push(markup);
            for entrant in game.entrants {
                by_entrant[entrant].push(game);
            }
        }
        for (entrant, games) in by_entrant.iter_mut().enumerate() {
            games.sort_by_key(|game| (game.result_for(entrant), game.number));
        }
        Self { templates, by_entrant }
    }

    pub(super) fn played_by(&self, entrant: usize) -> impl Iterator<Item = &'a SampledGame> {
        self.by_entrant[entrant].iter().copied()
    }

    /// Those of the entrant's games that [`replay_link`] opens.
    pub(super) fn with_moves(&self, entrant: usize) -> impl Iterator<Item = &'a SampledGame> {
        self.played_by(entrant).filter(|game| !game.moves.is_empty())
    }

    pub(super) fn markup(&self) -> Markup {
        html! { @for template in &self.templates { (template) } }
    }
}

/// `caption`, as a link that opens the game. A game with no moves has nothing to replay.
pub(super) fn replay_link(game: &SampledGame, caption: &str) -> Markup {
    if game.moves.is_empty() {
        html! { (caption) }
    } else {
        replay_button(game.number as usize, caption)
    }
}

/// The markup from which the page replays a game. Its moves were legal when they were played, so
/// the result is never `None` in practice.
fn embed(sampled: &SampledGame, results: &Results, notation: Notation) -> Option<Markup> {
    let mut game = Game::new(results.rules());
    sampled.moves.iter().try_for_each(|&cell| game.play(cell)).ok()?;
    if let Some(ending) = sampled.ending.clone().filter(|_| !game.is_over()) {
        game.end(ending).ok()?;
    }
    let labels = sampled.entrants.map(|entrant| label(results, entrant));
    let players = SYMBOLS
        .into_iter()
        .zip(&labels)
        .map(|(symbol, name)| Player::new(symbol, name).with_name(name));
    let state = SessionState::new(game, players.collect()).ok()?.with_notation(notation);
    let mut replay = EmbeddedGame::new(&state)
        .with_title(format!("Game {}: {} v {}", sampled.number, labels[0], labels[1]))
        .with_given_moves(sampled.opening_moves);
    let given = (1..=sampled.opening_moves).map(|number| (number, "Opening move.".to_owned()));
    let swap2 = sampled.opening.iter().flat_map(|opening| swap2_notes(opening, sampled, &labels));
    for (number, words) in given.chain(swap2) {
        replay = replay.with_note(number, Note::new(html! { p.opening { (words) } }));
    }
    for excerpt in &sampled.excerpts {
        let note = Note::new(html! { pre { (text::excerpt(excerpt)) } });
        replay = replay.with_note(excerpt.move_number, note);
    }
    Some(replay.to_html(sampled.number as usize))
}

/// Who placed each stone of a Swap2 opening and what was chosen, by move number. `labels` are
/// Black's and White's after any swap.
fn swap2_notes(
    opening: &Opening,
    game: &SampledGame,
    labels: &[String; 2],
) -> Vec<(usize, String)> {
    let placed = (game.opening_moves..game.moves.len()).map_while(|index| {
        Some((index + 1, format!("Placed by {}.", labels[opening.placer(index)?.index()])))
    });
    let chosen =
        STONES_AT_CHOICES.into_iter().zip(opening.choices()).filter_map(|(stones, choice)| {
            let chooser = &labels[1 - opening.placer(stones - 1)?.index()];
            let choice = match choice {
                ColourChoice::More => "to place two more stones",
                colour => colour.name(),
            };
            Some((stones, format!("{chooser} chose {choice}.")))
        });
    placed.chain(chosen).collect()
}

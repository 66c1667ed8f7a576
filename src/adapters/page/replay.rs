//! A game as a page stores it: an inert `<template>`, with its cells as lists of numbers.

use maud::{Markup, Render, html};

use crate::adapters::text::printable;
use crate::adapters::view::wording::{describe, known_as};
use crate::domain::{Cell, Game, Message, Notation, Outcome, SessionState};

/// A game to store in a page, with notes on its moves.
pub(crate) struct Replay<'a> {
    state: &'a SessionState,
    notes: Vec<(usize, Note)>,
}

/// What a page says beside a move.
pub(crate) struct Note {
    body: Markup,
    mark: Option<&'static str>,
    better: Option<Cell>,
}

impl Note {
    pub(crate) fn new(body: Markup) -> Self {
        Self { body, mark: None, better: None }
    }

    /// Flags the move with `?` or `??`, and rings the cell that was better.
    pub(crate) fn with_fault(self, mark: &'static str, better: Cell) -> Self {
        Self { mark: Some(mark), better: Some(better), ..self }
    }
}

impl<'a> Replay<'a> {
    pub(crate) fn new(state: &'a SessionState) -> Self {
        Self { state, notes: Vec::new() }
    }

    /// Adds a note to a move, counted from 1. A note to 0 stands before the first move, and one
    /// past the last move stands beside the result.
    pub(crate) fn with_note(mut self, number: usize, note: Note) -> Self {
        self.notes.push((number, note));
        self
    }

    /// The game, under an `id` that no other in the page has.
    pub(crate) fn stored(&self, id: usize) -> Markup {
        let (state, game) = (self.state, self.state.game());
        let setup = game.setup().iter().map(|&(cell, player)| (cell, player.index()));
        let result = match game.outcome() {
            Some(outcome) => describe(&Message::GameOver(outcome.clone()), state),
            None => "The game stops here, unfinished".into(),
        };
        html! {
            template id={ "game-" (id) }
                data-look=(look(game))
                data-sides=[game.rules().size().sides().map(|(rows, cols)| format!("{rows} {cols}"))]
                data-notation=[notation(state.notation())]
                data-first=(game.first_mover().index())
                data-setup=[tagged(setup)]
                data-moves=[cells(game.moves().iter().copied())]
                data-won=[winning_line(game)]
                data-forbidden=[tagged(forbidden(game))]
            {
                @for player in state.players() {
                    b data-symbol=(printable(player.symbol())) {
                        (known_as(player).unwrap_or_default())
                    }
                }
                output { (result) }
                @for (number, note) in &self.notes {
                    div data-note=(number) data-mark=[note.mark] data-better=[cells(note.better)] {
                        (note.body)
                    }
                }
            }
        }
    }
}

/// A button for a [`Note`], which plays out a line: the moves of `line` after its first `from`,
/// which it shares with the stored game. `key` presses it while the note is on show.
pub(crate) fn line_button(line: &Game, from: usize, key: char, label: impl Render) -> Markup {
    html! {
        button
            data-line=[cells(line.moves().iter().skip(from).copied())]
            data-from=(from)
            data-won=[winning_line(line)]
            data-key=(key)
        {
            span { (label) } " " kbd { (key.to_ascii_uppercase()) }
        }
    }
}

/// Each game is drawn as its players know it.
fn look(game: &Game) -> &'static str {
    const SMALLEST_FOR_STONES: usize = 9;
    let sides = game.rules().size().sides();
    let large = sides.is_none_or(|(rows, cols)| rows.min(cols) >= SMALLEST_FOR_STONES);
    if game.rules().has_gravity() {
        "discs"
    } else if game.rules().is_renju() || (large && game.player_count() == 2) {
        "stones"
    } else {
        "marks"
    }
}

fn notation(notation: Notation) -> Option<&'static str> {
    match notation {
        Notation::RowColumn => None,
        Notation::Xy => Some("xy"),
        Notation::Letters => Some("letters"),
    }
}

fn winning_line(game: &Game) -> Option<String> {
    match game.outcome()? {
        Outcome::Won { line, .. } => cells(line.cells()),
        _ => None,
    }
}

/// Each cell that was forbidden to the player to move, with the number of moves made by then.
fn forbidden(game: &Game) -> Vec<(Cell, usize)> {
    let mut found = Vec::new();
    if game.rules().is_renju() {
        let mut game = game.clone();
        for turn in (0..=game.moves().len()).rev() {
            game.rewind(turn);
            found.extend(game.forbidden_cells().map(|(cell, _)| (cell, turn)));
        }
    }
    found
}

fn cells(cells: impl IntoIterator<Item = Cell>) -> Option<String> {
    spaced(cells.into_iter().map(|Cell { row, col }| format!("{row} {col}")))
}

fn tagged(cells: impl IntoIterator<Item = (Cell, usize)>) -> Option<String> {
    spaced(cells.into_iter().map(|(Cell { row, col }, tag)| format!("{row} {col} {tag}")))
}

fn spaced(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| list + " " + &item)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Player, Rules};

    #[test]
    fn a_stored_game_is_small_and_its_text_is_escaped() {
        let mut game = Game::new(Rules::default());
        for cell in [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)] {
            game.play(cell.into()).unwrap();
        }
        let players = vec![Player::human("\"").with_name("<script>"), Player::human("O")];
        let state = SessionState::new(game, players).unwrap();
        let note = Note::new(html! { "</template>" });
        assert_eq!(
            Replay::new(&state).with_note(2, note).stored(7).into_string(),
            "<template id=\"game-7\" data-look=\"marks\" data-sides=\"3 3\" data-first=\"0\" \
             data-moves=\"1 1 2 1 1 2 2 2 1 3\" data-won=\"1 1 1 2 1 3\">\
             <b data-symbol=\"&quot;\">&lt;script&gt;</b><b data-symbol=\"O\"></b>\
             <output>Player &quot; wins</output>\
             <div data-note=\"2\">&lt;/template&gt;</div></template>"
        );
    }
}

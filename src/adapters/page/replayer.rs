//! The markup of the replayer: a board with its controls and a list of moves. The page's script
//! fills it in from an [`EmbeddedGame`].

use maud::{Markup, Render, html};

use super::still::still_board;
use crate::adapters::text::printable;
use crate::adapters::view::look::Look;
use crate::adapters::view::wording::{describe, display_name, move_name, name_beside_board};
use crate::domain::{Cell, Game, Message, Notation, Outcome, PlayerId, SessionState};

/// A replayer that is always visible. It opens on `game`, which is embedded as `id`, after
/// `move_count` moves. A reader without scripts sees that position and its note.
///
/// `aside` goes above the list of moves. A click on any element with `data-goto="N"` shows move N.
pub(crate) fn replayer(game: &EmbeddedGame, id: usize, move_count: usize, aside: Markup) -> Markup {
    let state = game.state;
    let mut position = state.game().clone();
    position.rewind(move_count);
    let notes = game.notes.iter().filter(|(number, _)| *number == move_count);
    let better = notes.clone().find_map(|(_, note)| note.better);
    let comment = html! {
        @if let Some(cell) = position.last_move() {
            @let mover = name_beside_board(position.mover_of(move_count - 1), state);
            h2 { (move_count) ". " (mover) " " (move_name(cell, state)) }
        }
        @for (_, note) in notes { (note.body) }
    };
    html! {
        section.replayer data-opens=(id) data-at=(move_count) {
            (replayer_contents(still_board(&position, better, state), comment, aside))
        }
    }
}

/// A replayer that stays hidden until a [`replay_button`] is pressed. It shows the game's title.
pub(crate) fn replayer_dialog() -> Markup {
    html! {
        dialog aria-labelledby="replay-title" {
            form method="dialog" { h2 #replay-title {} button { "Close " kbd { "Esc" } } }
            section.replayer { (replayer_contents(html! {}, html! {}, html! {})) }
        }
    }
}

/// A button that opens the embedded game `id` in the [`replayer_dialog`].
pub(crate) fn replay_button(id: usize, label: impl Render) -> Markup {
    html! { button.link data-replay=(id) { (label) } }
}

/// A small picture of this player's piece in the game that is being shown.
pub(crate) fn piece(player: PlayerId) -> Markup {
    html! { span data-piece=(player.index()) {} }
}

/// The script replaces `picture` and `comment`.
fn replayer_contents(picture: Markup, comment: Markup, aside: Markup) -> Markup {
    let button = |action: &str, label: &str, path: &str| {
        html! {
            button data-do=(action) aria-label=(label) title=(label) {
                svg viewBox="0 0 24 24" aria-hidden="true" { path d=(path) {} }
            }
        }
    };
    html! {
        div.stage {
            ul.players {}
            div.picture { (picture) }
            div.controls {
                (button("first", "First position (Home)", "M7 6v12M18 6l-6 6 6 6"))
                (button("back", "Back (left arrow)", "M15 6l-6 6 6 6"))
                (button("play", "Play or pause (P)", "M8 6v12l10-6z"))
                (button("forward", "Forward (right arrow)", "M9 6l6 6-6 6"))
                (button("last", "Last position (End)", "M17 6v12M6 6l6 6-6 6"))
                button data-do="numbers" aria-pressed="false" title="Number the moves (#)" { "123" }
            }
            p.legend.faint {}
        }
        div.side {
            div.card.comment {
                div.now aria-live="polite" { (comment) }
                button data-do="leave" hidden { "Back to the game " kbd { "Esc" } }
            }
            (aside)
            ol.card.moves tabindex="0" aria-label="Moves" {}
        }
    }
}

/// A game with notes on its moves, as a page holds it: an inert `<template>` whose attributes list
/// the cells as numbers.
pub(crate) struct EmbeddedGame<'a> {
    state: &'a SessionState,
    title: Option<String>,
    given_moves: usize,
    /// Each note with the number of its move.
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

    /// Gives the move a `mark`, `?` or `??`, and draws a ring on the `better` cell.
    pub(crate) fn with_mistake(self, mark: &'static str, better: Cell) -> Self {
        Self { mark: Some(mark), better: Some(better), ..self }
    }
}

impl<'a> EmbeddedGame<'a> {
    pub(crate) fn new(state: &'a SessionState) -> Self {
        Self { state, title: None, given_moves: 0, notes: Vec::new() }
    }

    /// Sets the heading of the [`replayer_dialog`].
    pub(crate) fn with_title(self, title: String) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Marks the first `count` moves as a given opening, which the players did not choose.
    pub(crate) fn with_given_moves(self, count: usize) -> Self {
        Self { given_moves: count, ..self }
    }

    /// Adds a note to move `number`, counted from 1. Number 0 puts it before the first move. The
    /// number after the last move puts it beside the result.
    pub(crate) fn with_note(mut self, number: usize, note: Note) -> Self {
        self.notes.push((number, note));
        self
    }

    /// The `<template>` element. `id` must be unique within the page.
    pub(crate) fn to_html(&self, id: usize) -> Markup {
        let (state, game) = (self.state, self.state.game());
        let setup = game.setup().iter().map(|&(cell, player)| (cell, player.index()));
        let result = match game.outcome() {
            Some(outcome) => describe(&Message::GameOver(outcome.clone()), state),
            None => "The game stops here, unfinished".into(),
        };
        html! {
            template id={ "game-" (id) }
                data-title=[&self.title]
                data-look=(Look::of(game).name())
                data-sides=[game.rules().size().sides().map(|(rows, cols)| format!("{rows} {cols}"))]
                data-notation=[notation_name(state.notation())]
                data-first=(game.first_mover().index())
                data-setup=[tagged_cell_list(setup)]
                data-moves=[cell_list(game.moves().iter().copied())]
                data-given=[(self.given_moves > 0).then_some(self.given_moves)]
                data-won=[winning_line(game)]
                data-forbidden=[forbidden_cells(game, 0)]
            {
                @for player in state.players() {
                    b data-symbol=(printable(player.symbol())) {
                        (display_name(player).unwrap_or_default())
                    }
                }
                output { (result) }
                @for (number, note) in &self.notes {
                    div data-note=(number) data-mark=[note.mark] data-better=[cell_list(note.better)] {
                        (note.body)
                    }
                }
            }
        }
    }
}

/// A button for a [`Note`], which plays out a variation.
///
/// `line` is the game at the end of the variation. Its first `from` moves are those of the embedded
/// game, and the rest are the variation. `key` is the shortcut while the note is being shown.
/// `result` is shown at the variation's end.
pub(crate) fn line_button(
    line: &Game,
    from: usize,
    key: char,
    label: &str,
    result: &str,
) -> Markup {
    html! {
        button
            data-line=[cell_list(line.moves().iter().skip(from).copied())]
            data-from=(from)
            data-won=[winning_line(line)]
            data-forbidden=[forbidden_cells(line, from)]
            data-result=(result)
            data-key=(key)
        {
            span { (label) } " " kbd { (key.to_ascii_uppercase()) }
        }
    }
}

/// `None` for the default notation, whose attribute is left out.
fn notation_name(notation: Notation) -> Option<&'static str> {
    match notation {
        Notation::RowColumn => None,
        Notation::Xy => Some("xy"),
        Notation::Letters => Some("letters"),
    }
}

fn winning_line(game: &Game) -> Option<String> {
    match game.outcome()? {
        Outcome::Won { line, .. } => cell_list(line.cells()),
        _ => None,
    }
}

/// The forbidden cells of each position that has at least `from` moves, as
/// `row col moves foul;row col moves foul…`.
fn forbidden_cells(game: &Game, from: usize) -> Option<String> {
    let mut game = game.rules().is_renju().then(|| game.clone())?;
    let mut found = Vec::new();
    for turn in (from..=game.moves().len()).rev() {
        game.rewind(turn);
        let entry = |(Cell { row, col }, foul)| format!("{row} {col} {turn} {foul}");
        found.extend(game.forbidden_cells().map(entry));
    }
    (!found.is_empty()).then(|| found.join(";"))
}

/// `row col row col …`.
fn cell_list(cells: impl IntoIterator<Item = Cell>) -> Option<String> {
    join_with_spaces(cells.into_iter().map(|Cell { row, col }| format!("{row} {col}")))
}

/// `row col tag row col tag …`.
fn tagged_cell_list(cells: impl IntoIterator<Item = (Cell, usize)>) -> Option<String> {
    join_with_spaces(cells.into_iter().map(|(Cell { row, col }, tag)| format!("{row} {col} {tag}")))
}

/// `None` if there are no items, so that the attribute is left out.
fn join_with_spaces(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| list + " " + &item)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Player, Rules};

    #[test]
    fn an_embedded_game_is_small_and_its_text_is_escaped() {
        let mut game = Game::new(Rules::default());
        for cell in [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)] {
            game.play(cell.into()).unwrap();
        }
        let players = vec![Player::human("\"").with_name("<script>"), Player::human("O")];
        let state = SessionState::new(game, players).unwrap();
        let note = Note::new(html! { "</template>" });
        assert_eq!(
            EmbeddedGame::new(&state).with_note(2, note).to_html(7).into_string(),
            "<template id=\"game-7\" data-look=\"marks\" data-sides=\"3 3\" data-first=\"0\" \
             data-moves=\"1 1 2 1 1 2 2 2 1 3\" data-won=\"1 1 1 2 1 3\">\
             <b data-symbol=\"&quot;\">&lt;script&gt;</b><b data-symbol=\"O\"></b>\
             <output>&lt;script&gt; wins</output>\
             <div data-note=\"2\">&lt;/template&gt;</div></template>"
        );
    }
}

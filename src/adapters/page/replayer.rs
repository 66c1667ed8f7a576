//! The board, its controls and the list of moves, which `replayer.js` fills from a stored game.

use maud::{Markup, Render, html};

use crate::domain::PlayerId;

/// A replayer that stands in the page, and opens on the game stored as `id` after so many moves.
/// `aside` goes above its list of moves; a click on anything with `data-goto` shows that move.
pub(crate) fn replayer(id: usize, moves: usize, aside: Markup) -> Markup {
    html! { section.replayer data-opens=(id) data-at=(moves) { (parts(aside)) } }
}

/// A replayer that stays hidden until a [`replay_button`] is pressed.
pub(crate) fn replayer_dialog() -> Markup {
    html! {
        dialog aria-label="A game, move by move" {
            form method="dialog" { button { "Close " kbd { "Esc" } } }
            section.replayer { (parts(html! {})) }
        }
    }
}

/// A button that opens the game stored as `id` in the [`replayer_dialog`].
pub(crate) fn replay_button(id: usize, label: impl Render) -> Markup {
    html! { button.link data-replay=(id) { (label) } }
}

/// A small picture of this player's piece in the game on show.
pub(crate) fn piece(player: PlayerId) -> Markup {
    html! { span data-piece=(player.index()) {} }
}

fn parts(aside: Markup) -> Markup {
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
            svg.board role="img" {}
            noscript { p { "The board needs JavaScript." } }
            div.controls {
                (button("first", "First position (Home)", "M7 6v12M18 6l-6 6 6 6"))
                (button("back", "Back (left arrow)", "M15 6l-6 6 6 6"))
                (button("play", "Play or pause (P)", "M8 6v12l10-6z"))
                (button("forward", "Forward (right arrow)", "M9 6l6 6-6 6"))
                (button("last", "Last position (End)", "M17 6v12M6 6l6 6-6 6"))
                button data-do="numbers" aria-pressed="false" title="Number the moves (#)" { "123" }
            }
        }
        div.side {
            div.card.comment {
                div.now aria-live="polite" {}
                button data-do="leave" hidden { "Back to the game " kbd { "Esc" } }
            }
            (aside)
            ol.card.moves tabindex="0" aria-label="Moves" {}
        }
    }
}

//! A position as plain SVG, for a reader whose scripts are off, as in a preview of a mail. It
//! borrows the board component's styles, and the script replaces it with that component.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use crate::adapters::text::printable;
use crate::adapters::view::look::Look;
use crate::adapters::view::picture::window;
use crate::domain::{Cell, Game, SessionState};

/// The board's styles set text this many times too large, to be scaled down.
const TEXT_SCALE: f64 = 100.0;
/// How many of the widest letters fit in a cell. A longer symbol is shrunk.
const LETTERS_PER_CELL: f64 = 1.4;

/// `position`, with a ring on the `better` cell. Of a large board it shows the part around that
/// cell, or else around the last move. `state` gives the symbols and the notation.
pub(super) fn still_board(position: &Game, better: Option<Cell>, state: &SessionState) -> Markup {
    let (look, area) = (Look::of(position), window(position, better));
    let (notation, board, origin) =
        (state.notation(), position.rules().size().area(), area.top_left());
    let [rows, cols] = [area.rows().count(), area.cols().count()].map(|count| count as f64);
    let at = |Cell { row, col }| format!("translate({} {})", col - origin.col, row - origin.row);
    // Labels keep their size on the screen, however many cells share it.
    let font = (rows.max(cols) / 24.0).max(0.16);
    let label = |x: f64, y: f64, text: String| {
        html! { text x=(TEXT_SCALE * x) y=(TEXT_SCALE * y) { (text) } }
    };
    let (left, below) = (-0.5 - 2.0 * font, rows - 0.5 + font);
    let view_box = format!("{left} -.6 {} {}", cols - 0.4 - left, below + font + 0.6);
    html! {
        svg.board.still.(look.name()) viewBox=(view_box) role="img"
            aria-label={ "The board after move " (position.moves().len()) }
        {
            g.labels transform="scale(.01)" font-size=(TEXT_SCALE * font) {
                @for (x, col) in (0..).zip(area.cols()) {
                    (label(x.into(), below, notation.column_label(col)))
                }
                @for (y, row) in (0..).zip(area.rows()).filter(|_| look != Look::Discs) {
                    (label(left + font, y.into(), notation.row_label(row, board).to_string()))
                }
            }
            @for cell in area.cells() {
                g transform=(at(cell)) {
                    @match look {
                        Look::Marks => rect.lines x="-.5" y="-.5" width="1" height="1" {},
                        Look::Stones => path.lines d="M-.48 0h.96M0-.48v.96" {},
                        Look::Discs => circle.hole r=".42" {},
                    }
                    @if let Some(player) = position.owner(cell) {
                        (piece(look, player.index(), state.symbol(player), position.last_move() == Some(cell)))
                    }
                    @if better == Some(cell) { circle.better r=".36" {} }
                }
            }
        }
    }
}

fn piece(look: Look, colour: usize, symbol: &str, is_last: bool) -> Markup {
    let scale = (LETTERS_PER_CELL / symbol.width() as f64).min(1.0) / TEXT_SCALE;
    html! {
        g class={ "p" (colour) } {
            @if look == Look::Marks {
                @if is_last { rect.last x="-.43" y="-.43" width=".86" height=".86" rx=".12" {} }
                g.symbol { text transform=(format!("scale({scale:.4})")) { (printable(symbol)) } }
            } @else {
                circle.body r=".43" {}
                @if is_last { circle.last r=".33" {} }
            }
        }
    }
}

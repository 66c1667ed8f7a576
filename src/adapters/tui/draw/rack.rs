//! A board with gravity as the toy has it: discs behind the round holes of a blue frame.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::glyph::dotted;
use super::text::{put, put_in_middle};
use super::theme::{self, RACK};
use crate::adapters::tui::{screen::Screen, viewport::Viewport};
use crate::adapters::view::picture::Emphasis;
use crate::domain::Cell;

pub(super) fn draw(buffer: &mut Buffer, view: &Viewport, screen: &Screen) {
    view.visible.cells().for_each(|cell| draw_hole(buffer, view, screen, cell));
    let foot = format!("██{}██", "▀".repeat(usize::from(view.grid.width) - 4));
    put(buffer, view.grid.x, view.grid.bottom() - 1, &foot, Style::new().fg(RACK));
}

fn draw_hole(buffer: &mut Buffer, view: &Viewport, screen: &Screen, cell: Cell) {
    let (game, area) = (screen.game(), view.rect(cell));
    // The hole lies half a dot low, so that its middle is on a line of text.
    let radius = f32::from(area.height) - 0.5;
    let is_frame = |x: f32, y: f32| x.hypot(y - 0.5) > radius;
    let frame = dotted(area.width, area.height, is_frame);
    let disc = game.owner(cell).and_then(|player| theme::player(player, &screen.state).fg);
    let style = Style { bg: disc, ..Style::new().fg(RACK) };
    (area.y..).zip(frame).for_each(|(y, line)| put(buffer, area.x, y, &line, style));

    if let Some(player) = game.owner(cell) {
        let emphasis = Emphasis::of(game, cell);
        let [open, close] = emphasis.brackets();
        let text = format!("{open}{}{close}", screen.state.symbol(player));
        put_in_middle(buffer, area, &text, theme::on_disc(emphasis == Emphasis::Winning));
    } else if screen.is_playable() && screen.target_cell() == Some(cell) {
        let ghost = theme::player(game.to_move(), &screen.state);
        for spot in area.positions() {
            if let Some(dot) = buffer.cell_mut(spot).filter(|dot| dot.symbol() == " ") {
                dot.set_symbol("░").set_style(ghost);
            }
        }
    }
}

//! Draws the clocks: in the side panel or, where that has no room for them, in the title line.

use ratatui::Frame;
use ratatui::layout::{
    Alignment,
    Constraint::{Fill, Length},
    Layout, Rect,
};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::shortened;
use super::theme;
use crate::adapters::tui::screen::Screen;
use crate::adapters::tui::setup_menu::players_by_seat;
use crate::adapters::view::wording::club::time_in_words;
use crate::adapters::view::wording::player_label;
use crate::domain::PlayerId;

/// The fewest columns that one player's clock takes in the title line.
const MIN_WIDTH: u16 = 14;
const MAX_WIDTH: u16 = 20;

/// Gives each player a line of `area`.
pub(super) fn draw_in_rows(frame: &mut Frame, area: Rect, screen: &Screen) {
    for (player, row) in players_in_view(screen, area.height).into_iter().zip(area.rows()) {
        draw_clock(frame, row, screen, player, Alignment::Left);
    }
}

/// Sets the players side by side, at the right end of `area`. Returns the columns that they take.
pub(super) fn draw_in_line(frame: &mut Frame, area: Rect, screen: &Screen) -> u16 {
    let players = players_in_view(screen, area.width / MIN_WIDTH);
    let count = players.len() as u16;
    let width = (area.width / count.max(1)).min(MAX_WIDTH);
    for (player, from_right) in players.into_iter().zip((1..=count).rev()) {
        let x = area.right() - from_right * width;
        // A name keeps close to its own time, and away from the one before it.
        draw_clock(frame, Rect { x, width, ..area }, screen, player, Alignment::Right);
    }
    count * width
}

/// At most `room` players in seat order, among them the one whose turn it is.
fn players_in_view(screen: &Screen, room: u16) -> Vec<PlayerId> {
    let first = (screen.acting_seat() + 1).saturating_sub(room.into());
    players_by_seat(screen.state()).into_iter().skip(first).take(room.into()).collect()
}

/// The running clock is in reverse video. One that is low is red, and has a `!` for a terminal
/// without colour.
fn draw_clock(
    frame: &mut Frame,
    area: Rect,
    screen: &Screen,
    player: PlayerId,
    name_alignment: Alignment,
) {
    let (state, clocks) = (screen.state(), screen.clocks());
    let (sign, style) = match clocks.is_low(player) {
        true => ("!", theme::low_time()),
        false => (" ", Style::new().bold()),
    };
    let style = if clocks.running() == Some(player) { style.reversed() } else { style };
    let face = Span::styled(format!("{sign}{} ", time_in_words(clocks.left(player))), style);
    let [left, right] = Layout::horizontal([Fill(1), Length(face.width() as u16)]).areas(area);

    let symbol = Span::styled(state.symbol(player), theme::player(player, state));
    let room = usize::from(left.width).saturating_sub(symbol.width() + 2);
    let label = shortened(&player_label(&state.players()[player.index()]), room);
    let name = Line::from(vec![" ".into(), symbol, " ".into(), label.dim()]);
    frame.render_widget(name.alignment(name_alignment), left);
    frame.render_widget(face, right);
}

//! Draws My games.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::text::{put, shortened};
use super::theme::{self, DIM};
use crate::adapters::text::padded;
use crate::adapters::tui::game_list::{GameList, GameSummary};
use crate::adapters::tui::screen::{ClickTarget, ClickTargets};

/// From this width on, a game takes one line and not two.
const ONE_LINE_WIDTH: u16 = 76;
const AGE_WIDTH: usize = 14;
const GAME_WIDTH: usize = 15;

/// Returns the heading for the title line.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    list: &mut GameList,
    targets: &mut ClickTargets,
) -> String {
    let buffer = frame.buffer_mut();
    if list.len() == 0 {
        put(buffer, area.x + 1, area.y + 1, "Each game that you play is kept here.", DIM);
        return "My games".into();
    }
    let height = if area.width >= ONE_LINE_WIDTH { 1 } else { 2 };
    // The first line stays blank, and the last is for a message.
    let visible = list.scroll_to_selection(usize::from((area.height - 2) / height));
    for (index, y) in visible.zip((area.y + 1..).step_by(height.into())) {
        let is_selected = index == list.selected();
        let (age, summary) = list.describe(index);
        let lines = lines(&age, &summary, usize::from(area.width) - 3, height);
        let style = if is_selected { theme::accent().reversed() } else { Style::new() };
        put(buffer, area.x, y, if is_selected { " ▸" } else { "" }, theme::accent());
        for (line, y) in lines.iter().zip(y..) {
            put(buffer, area.x + 3, y, line, style);
        }
        targets.push((Rect { y, height, ..area }, ClickTarget::KeptGame(index)));
    }
    format!("My games: {} of {}", list.selected() + 1, list.len())
}

/// One game as `height` lines, each `width` columns wide.
fn lines(age: &str, summary: &GameSummary, width: usize, height: u16) -> Vec<String> {
    let column = |text: &str, width| padded(&shortened(text, width - 1), width);
    let GameSummary { game, players, result } = summary;
    if height == 1 {
        let half = (width - AGE_WIDTH - GAME_WIDTH) / 2;
        let columns = [(age, AGE_WIDTH), (game, GAME_WIDTH), (players, half), (result, half)];
        return vec![columns.map(|(text, width)| column(text, width)).concat()];
    }
    vec![
        column(game, GAME_WIDTH) + &column(players, width - GAME_WIDTH),
        column(&format!("  {age}"), GAME_WIDTH) + &column(result, width - GAME_WIDTH),
    ]
}

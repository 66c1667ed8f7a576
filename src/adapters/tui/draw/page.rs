//! The help or a long notice, in place of the board.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::help;
use super::text::wrapped;
use crate::adapters::tui::page::{Pager, PagerContent};
use crate::adapters::tui::screen::{Overlay, Screen};

/// Returns the heading, which says how much is in sight if not all is.
pub(super) fn draw(frame: &mut Frame, area: Rect, screen: &mut Screen) -> String {
    let area = Rect { x: area.x + 1, width: area.width - 1, ..area };
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let help = help::lines(screen, width);
    let Some(Overlay::Pager(page)) = &mut screen.overlay else { return String::new() };
    let (title, count) = match &page.topic {
        PagerContent::Help => ("Keys and commands", show(frame, area, page, help)),
        PagerContent::Notice(text) => ("", show(frame, area, page, wrapped(text, width))),
    };
    page.fit(count, height);
    match page.scrolls() {
        true => format!("{title}  Lines {} to {} of {count}", page.top + 1, page.top + height),
        false => title.to_owned(),
    }
    .trim_start()
    .to_owned()
}

/// Returns how many lines there are.
fn show<'a>(frame: &mut Frame, area: Rect, page: &Pager, lines: Vec<impl Into<Line<'a>>>) -> usize {
    let count = lines.len();
    let top = page.top.min(count.saturating_sub(area.height.into()));
    for (line, place) in lines.into_iter().skip(top).zip(area.rows()) {
        frame.render_widget(line.into(), place);
    }
    count
}

//! One frame: a title, the board beside its panel, and three lines at the foot.

mod board;
mod glyph;
mod panel;
mod theme;

use ratatui::Frame;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Wrap};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::controls::KEYS;
use super::screen::{Mode, Screen};
use crate::adapters::view::text::{padded, printable};
use crate::adapters::view::wording::rules_in_force;

/// Columns and lines.
const SMALLEST: (u16, u16) = (40, 14);

pub(super) fn draw(frame: &mut Frame, screen: &mut Screen) {
    let area = frame.area();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        screen.viewport = None;
        let plea = format!("Terminal too small: it needs {}x{}", SMALLEST.0, SMALLEST.1);
        return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
    }
    // On a narrow screen everyday news takes two lines, and would hide a row of the board.
    let news = Length(if area.width < 60 { 2 } else { 1 });
    let [title, body, news, status, keys] =
        Layout::vertical([Length(1), Fill(1), news, Length(1), Length(1)]).areas(area);
    let panel_width = (area.width / 5 + 2).clamp(14, 32);
    let [room, side] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(body);

    let hidden = board::draw(frame.buffer_mut(), room, screen);
    panel::draw(frame, side, screen, hidden);
    let rules = rules_in_force(screen.game.rules());
    frame.render_widget(
        Line::from(vec![" Noughts ".bold().reversed(), format!(" {rules}").into()]),
        title,
    );
    draw_news(frame, body.union(news), screen);
    draw_status(frame, status, screen);
    frame.render_widget(key_line(&screen.mode, keys.width), keys);
    if screen.mode == Mode::Help {
        draw_help(frame, screen);
    }
}

/// News takes the last line of `room`, and grows upwards over the board if it must.
fn draw_news(frame: &mut Frame, room: Rect, screen: &Screen) {
    let (text, rejected) = &screen.news;
    let width = usize::from(room.width - 1);
    // Wrapping at spaces wastes the end of each line.
    let height =
        |line: &str| if line.width() <= width { 1 } else { line.width().div_ceil(width - 12) };
    let height = text.lines().map(height).sum::<usize>().min(room.height.into()) as u16;
    let area = Rect { y: room.bottom() - height, height, ..room };
    let style = if *rejected { theme::warning() } else { Default::default() };
    frame.render_widget(Clear, area);
    let news = Paragraph::new(text.as_str()).style(style).wrap(Wrap { trim: false });
    frame.render_widget(news, Rect { x: area.x + 1, width: area.width - 1, ..area });
}

fn draw_status(frame: &mut Frame, area: Rect, screen: &Screen) {
    if let Mode::Command(typed) = &screen.mode {
        // The end of a long command is the part being typed.
        let (typed, mut room) = (printable(typed), usize::from(area.width) - 3);
        let fits = |c: &char| {
            room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some()
        };
        let tail: Vec<char> = typed.chars().rev().take_while(fits).collect();
        let line = format!(" :{}", String::from_iter(tail.iter().rev()));
        frame.set_cursor_position((area.x + line.width() as u16, area.y));
        return frame.render_widget(Line::from(line), area);
    }
    let mut spans = vec![Span::from(" ")];
    if !screen.result.is_empty() {
        let style = screen.game.winner().map(theme::player).unwrap_or_default();
        spans.extend([
            Span::styled(format!(" {} ", screen.result), style.bold().reversed()),
            "  ".into(),
        ]);
    }
    spans.push(screen.status.as_str().bold());
    frame.render_widget(Line::from(spans), area);
}

fn key_line(mode: &Mode, width: u16) -> Line<'static> {
    let keys: &[(&str, &str)] = match mode {
        Mode::Command(_) => &[("Enter", "run"), ("Esc", "cancel")],
        Mode::Help => &[("Esc", "close")],
        Mode::Board if width < 80 => &[("Enter", "play"), ("?", "help"), ("q", "quit")],
        Mode::Board => &[
            ("←↓↑→", "move"),
            ("Enter", "play"),
            ("u", "undo"),
            ("r", "redo"),
            ("t", "hint"),
            (":", "command"),
            ("?", "help"),
            ("q", "quit"),
        ],
    };
    keys.iter()
        .flat_map(|(key, does)| [format!(" {key}").bold(), format!(" {does} ").dim()])
        .collect()
}

/// The keys and the table's commands, in as many columns as it takes to list them all.
fn draw_help(frame: &mut Frame, screen: &Screen) {
    let commands = screen.state.help().iter().map(|line| (line.usage(), line.summary()));
    let entries: Vec<_> = KEYS.into_iter().chain([("", "")]).chain(commands).collect();
    let width = entries.iter().map(|(usage, _)| usage.width()).max().unwrap_or(0) + 2;
    let entry = |(usage, does): &(&str, &str)| {
        Line::from(vec![padded(&printable(usage), width).bold(), printable(does).into()])
    };
    let lines: Vec<Line> = entries.iter().map(entry).collect();

    let height = lines.len().min(usize::from(frame.area().height) - 2);
    let columns = lines.chunks(height);
    let widest = lines.iter().map(Line::width).max().unwrap_or(0);
    let wanted = (columns.len() * (widest + 1) + 3).min(frame.area().width.into());
    let area = frame.area().centered(Length(wanted as u16), Length(height as u16 + 2));
    let block = Block::bordered().title(" Keys and commands ").padding(Padding::horizontal(1));
    let places =
        Layout::horizontal(vec![Fill(1); columns.len()]).spacing(1).split(block.inner(area));
    frame.render_widget(Clear, area);
    frame.render_widget(block, area);
    for (column, place) in columns.zip(places.iter()) {
        frame.render_widget(Paragraph::new(column.to_vec()), *place);
    }
}

#[cfg(test)]
mod tests {
    use ratatui::{Terminal, backend::TestBackend};

    use super::*;
    use crate::adapters::tui::event::Update;
    use crate::domain::{Cell, Game, Message, Player, Rules, SessionState};

    #[test]
    fn every_size_of_terminal_shows_the_cursor_or_says_that_it_is_too_small() {
        let corner = Cell::new(-1_000_000, 1_000_000);
        for board in ["3", "1x100", "100x2", "15", "infinite"] {
            let mut game = Game::new(Rules::new(board.parse().unwrap()));
            game.play(game.rules().size().area().clamp(corner)).unwrap();
            let state = SessionState::new(game, ["X", "❌"].map(Player::human).into()).ok();
            let mut screen = Screen::new();
            screen.apply(Update { message: Message::GameStarted, words: String::new(), state });
            screen.news = ("long news ".repeat(20), true);

            let sizes = [0, 1, 39, 40, 41, 80, 250]
                .map(|width| [0, 1, 13, 14, 24, 70].map(|height| (width, height)));
            for (width, height) in sizes.into_iter().flatten() {
                for mode in [Mode::Board, Mode::Help, Mode::Command("世界".repeat(100))] {
                    screen.mode = mode;
                    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
                    terminal.draw(|frame| draw(frame, &mut screen)).unwrap();
                    let in_sight =
                        screen.viewport.is_some_and(|view| view.visible.contains(screen.cursor));
                    assert_eq!(
                        in_sight,
                        width >= 40 && height >= 14,
                        "{board} at {width}x{height}"
                    );
                }
            }
        }
    }
}

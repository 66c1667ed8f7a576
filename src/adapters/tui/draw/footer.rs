//! The lines under the board: the news, and the status or the command being typed.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::{put, wrapped};
use super::theme;
use crate::adapters::text::printable;
use crate::adapters::tui::screen::{Activity, Screen};
use crate::adapters::view::wording::{cell_in_words, result};
use crate::domain::MoveError;

/// StatusMessage takes the last line of `room`, and grows upwards over the board if it must.
pub(super) fn draw_news(frame: &mut Frame, room: Rect, screen: &Screen) {
    let foul = foul_at_cursor(screen).filter(|_| !screen.news.is_warning);
    let is_warning = foul.is_some() || screen.news.is_warning;
    let style = if is_warning { theme::warning() } else { Style::new() };
    let lines = wrapped(foul.as_ref().unwrap_or(&screen.news.text), usize::from(room.width - 1));
    let height = lines.len().min(room.height.into()) as u16;
    let area = Rect { y: room.bottom() - height, height, ..room };
    frame.render_widget(Clear, area);
    for (line, place) in lines.into_iter().zip(area.rows()) {
        put(frame.buffer_mut(), place.x + 1, place.y, line, style);
    }
}

fn foul_at_cursor(screen: &Screen) -> Option<String> {
    match screen.game().check(screen.cursor) {
        Err(MoveError::Forbidden(cell, foul)) if screen.is_playable() => {
            Some(format!("Forbidden: {} makes {foul}", cell_in_words(cell, &screen.state)))
        }
        _ => None,
    }
}

pub(super) fn draw_status(frame: &mut Frame, area: Rect, screen: &Screen) {
    let (game, timeline) = (screen.game(), &screen.timeline);
    let mut parts = Vec::new();
    if let Some(outcome) = game.outcome() {
        let style = game.winner().map(|winner| theme::player(winner, &screen.state));
        let words = format!(" {} ", printable(&result(outcome, &screen.state)));
        parts.push(Span::styled(words, style.unwrap_or_default().bold().reversed()));
    }
    let is_moving = screen.is_watched() && (screen.expects_more_moves() || !timeline.is_at_end());
    if !timeline.is_at_end() || screen.is_replay() {
        parts.push(format!("Move {} of {}", timeline.shown(), timeline.move_count()).bold());
    } else if !(is_moving && screen.playback.paused && screen.activity != Activity::Thinking) {
        parts.push(screen.status.as_str().bold());
    }
    if is_moving {
        parts.insert(0, pace(screen));
    } else if screen.is_replay() && !game.is_over() {
        parts.push("The game stops here, unfinished".into());
    }
    let spaced = parts.into_iter().flat_map(|part| [" ".into(), part, " ".into()]);
    frame.render_widget(Line::from_iter(spaced), area);
}

fn pace(screen: &Screen) -> Span<'static> {
    let pace = match screen.playback.pace().as_secs_f32() {
        0.0 => "full speed".into(),
        seconds => format!("{seconds} s a move"),
    };
    match screen.playback.paused {
        true => " Paused ".reversed(),
        false => format!("▸ {pace}").into(),
    }
}

pub(super) fn draw_command_line(frame: &mut Frame, area: Rect, typed: &str) {
    // The end of a long command is the part being typed.
    let (typed, mut room) = (printable(typed), usize::from(area.width) - 3);
    let fits =
        |c: &char| room.checked_sub(c.width().unwrap_or(0)).inspect(|left| room = *left).is_some();
    let tail: Vec<char> = typed.chars().rev().take_while(fits).collect();
    let line = format!(" :{}", String::from_iter(tail.iter().rev()));
    frame.set_cursor_position((area.x + line.width() as u16, area.y));
    frame.render_widget(Clear, area);
    frame.render_widget(Line::from(line), area);
}

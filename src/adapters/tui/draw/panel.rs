//! The panel beside the board: the players with the score, the moves, and where the cursor is.

use ratatui::Frame;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::theme;
use crate::adapters::text::counted;
use crate::adapters::tui::screen::{ClickTarget, Screen};
use crate::adapters::view::picture::forbidden_mark;
use crate::adapters::view::wording::label;
use crate::domain::{Cell, PlayerId};

pub(super) fn draw(frame: &mut Frame, area: Rect, screen: &mut Screen, hidden: usize) {
    let tallies = tallies(screen);
    let height = (tallies.len() as u16 + 2).min(area.height / 2);
    let [top, middle, foot] = Layout::vertical([Length(height), Fill(1), Length(2)]).areas(area);

    let inside = boxed(frame, top, if screen.is_replay() { " Players " } else { " Score " });
    // With more players than lines, the list follows the turn.
    let turn = screen.state.seat(screen.game().to_move());
    let first = (turn + 1).saturating_sub(inside.height.into());
    for ((who, count), line) in tallies.into_iter().skip(first).zip(inside.rows()) {
        let count = count.map_or(String::new(), |count| format!(" {count} "));
        let [left, right] = Layout::horizontal([Fill(1), Length(count.len() as u16)]).areas(line);
        frame.render_widget(who, left);
        frame.render_widget(count.bold(), right);
    }

    let inside = boxed(frame, middle, " Moves ");
    draw_moves(frame, inside, screen);
    frame.render_widget(Paragraph::new(notes(screen, hidden).join("\n")).dim(), foot);
}

fn boxed(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
    frame.render_widget(block.clone().title(title.not_dim()), area);
    block.inner(area)
}

fn symbol(screen: &Screen, player: PlayerId) -> Span<'_> {
    Span::styled(screen.state.symbol(player), theme::player(player, &screen.state))
}

/// The players keep their places in the list when the order of play changes.
fn tallies(screen: &Screen) -> Vec<(Line<'_>, Option<u64>)> {
    let (state, game, score) = (&screen.state, screen.game(), screen.state.score());
    let mut players: Vec<_> = (0..).map(PlayerId::new).zip(state.players()).collect();
    players.sort_by_key(|&(id, _)| state.seat(id));
    let players = players.into_iter().map(|(id, player)| {
        let turn = if id == game.to_move() && !game.is_over() { "▸" } else { " " };
        let label = format!(" {}", label(player));
        (Line::from(vec![turn.bold(), symbol(screen, id), label.into()]), score.wins(id))
    });
    if screen.is_replay() {
        return players.map(|(who, _)| (who, None)).collect();
    }
    let abandoned = (score.abandoned() > 0).then(|| ("   abandoned".into(), score.abandoned()));
    let all = players.chain([("   drawn".into(), score.draws())]).chain(abandoned);
    all.map(|(who, count)| (who, Some(count))).collect()
}

/// The latest moves or, in a game that has been wound back, those around the one on show.
fn draw_moves(frame: &mut Frame, area: Rect, screen: &mut Screen) {
    let (timeline, lines) = (&screen.timeline, usize::from(area.height));
    let first = timeline
        .shown()
        .saturating_sub(lines.div_ceil(2))
        .min(timeline.move_count().saturating_sub(lines));
    let digits = timeline.move_count().to_string().len();
    let mut targets = Vec::new();
    for ((turn, cell), place) in timeline.moves().enumerate().skip(first).zip(area.rows()) {
        let number = format!(" {:digits$} ", turn + 1).dim();
        let mover = symbol(screen, timeline.game().mover_of(turn));
        let line = Line::from(vec![number, mover, format!(" {}", name(screen, cell)).into()]);
        let line = match turn + 1 {
            later if later > timeline.shown() => line.dim(),
            shown if shown == timeline.shown() && !timeline.is_at_end() => line.reversed(),
            _ => line,
        };
        frame.render_widget(line, place);
        targets.extend(screen.can_seek().then_some((place, ClickTarget::Position(turn + 1))));
    }
    screen.targets.extend(targets);
}

fn name(screen: &Screen, cell: Cell) -> String {
    let (rules, notation) = (screen.game().rules(), screen.state.notation());
    match rules.has_gravity() {
        true => format!("col {}", notation.column_label(cell.col)),
        false => notation.format(cell, rules.size().area()),
    }
}

fn notes(screen: &Screen, hidden: usize) -> Vec<String> {
    let cursor = (!screen.is_watched()).then(|| format!(" Cursor {}", name(screen, screen.cursor)));
    let unseen = (hidden > 0).then(|| format!(" {} unseen", counted(hidden, "mark")));
    let legend = (screen.game().forbidden_cells().next())
        .map(|_| format!(" {} forbidden", forbidden_mark(&screen.state)));
    [cursor, unseen, legend].into_iter().flatten().collect()
}

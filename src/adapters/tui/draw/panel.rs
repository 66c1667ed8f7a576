//! Draws the panel beside the board: any clocks, the players with the score, the list of moves, and
//! two lines of notes.

use ratatui::Frame;
use ratatui::layout::{
    Constraint::{Fill, Length},
    Layout, Rect,
};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::text::shortened;
use super::{clocks, theme};
use crate::adapters::puzzles::Tally;
use crate::adapters::text::counted;
use crate::adapters::tui::screen::{ClickTarget, ClickTargets, Screen};
use crate::adapters::tui::setup_menu::players_by_seat;
use crate::adapters::view::picture::forbidden_mark;
use crate::adapters::view::wording::player_label;
use crate::domain::{Cell, PlayerId};

/// A line of the score: what is counted, and the number of games.
type ScoreLine<'a> = (Line<'a>, u64);

/// A smaller panel leaves the clocks to the title line.
const MIN_SIZE_FOR_CLOCKS: (u16, u16) = (16, 15);

/// Whether a panel in `area` shows the clocks, if the game has any.
pub(super) fn has_room_for_clocks(area: Rect) -> bool {
    area.width >= MIN_SIZE_FOR_CLOCKS.0 && area.height >= MIN_SIZE_FOR_CLOCKS.1
}

pub(super) fn draw(
    frame: &mut Frame,
    mut area: Rect,
    screen: &Screen,
    hidden_marks: usize,
    targets: &mut ClickTargets,
) {
    if let Some(control) = screen.clocks().control().filter(|_| has_room_for_clocks(area)) {
        let height = (screen.state().players().len() as u16 + 2).min(area.height / 3);
        let [top, rest] = Layout::vertical([Length(height), Fill(1)]).areas(area);
        let inside = draw_box(frame, top, &format!(" Clock {control} "));
        clocks::draw_in_rows(frame, inside, screen);
        area = rest;
    }
    let score = score_lines(screen);
    let score_height = (score.len() as u16 + 2).min(area.height / 2);
    let [score_area, moves_area, notes_area] =
        Layout::vertical([Length(score_height), Fill(1), Length(2)]).areas(area);
    draw_score(frame, score_area, screen, score);
    draw_moves(frame, moves_area, screen, targets);
    frame.render_widget(Paragraph::new(notes(screen, hidden_marks).join("\n")).dim(), notes_area);
}

/// The players come in seat order, so they keep their lines when the order of play changes. A round
/// of puzzles has its tally instead.
fn score_lines(screen: &Screen) -> Vec<ScoreLine<'_>> {
    let (state, game, score) = (screen.state(), screen.game(), screen.state().score());
    if let Some(Tally { solved, failed, skipped }) = screen.caption().map(|caption| caption.tally) {
        let counts = [(" solved", solved), (" failed", failed), (" skipped", skipped)];
        return counts.map(|(label, count)| (label.into(), count as u64)).into();
    }
    let mut lines = Vec::new();
    for id in players_by_seat(state) {
        let player = &state.players()[id.index()];
        let pointer =
            if state.seat(id) == screen.acting_seat() && !game.is_over() { "▸" } else { " " };
        let spans =
            vec![pointer.bold(), symbol(screen, id), format!(" {}", player_label(player)).into()];
        lines.push((Line::from(spans), score.wins(id)));
    }
    if !screen.is_replay() {
        lines.push(("   drawn".into(), score.draws()));
        if score.abandoned() > 0 {
            lines.push(("   abandoned".into(), score.abandoned()));
        }
    }
    lines
}

/// A replay has no score, so it lists the players alone.
fn draw_score(frame: &mut Frame, area: Rect, screen: &Screen, lines: Vec<ScoreLine>) {
    let inside = draw_box(frame, area, if screen.is_replay() { " Players " } else { " Score " });
    // If the players do not all fit, the list scrolls to the one who is to move.
    let first = (screen.acting_seat() + 1).saturating_sub(inside.height.into());
    for ((mut name, count), row) in lines.into_iter().skip(first).zip(inside.rows()) {
        let count = if screen.is_replay() { String::new() } else { format!(" {count} ") };
        let [left, right] = Layout::horizontal([Fill(1), Length(count.len() as u16)]).areas(row);
        if let Some(label) = name.spans.pop() {
            let room = usize::from(left.width).saturating_sub(name.width());
            name.push_span(shortened(&label.content, room));
        }
        frame.render_widget(name, left);
        frame.render_widget(count.bold(), right);
    }
}

/// Lists the latest moves or, after seeking, the moves around the one that is shown.
fn draw_moves(frame: &mut Frame, area: Rect, screen: &Screen, targets: &mut ClickTargets) {
    let inside = draw_box(frame, area, " Moves ");
    let (timeline, height) = (screen.timeline(), usize::from(inside.height));
    let (shown, total) = (timeline.shown(), timeline.move_count());
    let first = shown.saturating_sub(height.div_ceil(2)).min(total.saturating_sub(height));
    let digits = total.to_string().len();
    for ((turn, cell), row) in timeline.moves().enumerate().skip(first).zip(inside.rows()) {
        let number = turn + 1;
        let mut line = Line::from(vec![
            format!(" {number:digits$} ").dim(),
            symbol(screen, screen.game().mover_of(turn)),
            format!(" {}", move_name(screen, cell)).into(),
        ]);
        if number > shown {
            line = line.dim();
        } else if number == shown && !timeline.is_at_end() {
            line = line.reversed();
        }
        frame.render_widget(line, row);
        if screen.can_seek() {
            targets.push((row, ClickTarget::Seek(number)));
        }
    }
}

fn notes(screen: &Screen, hidden_marks: usize) -> Vec<String> {
    let mut notes = Vec::new();
    if !screen.is_spectating() && screen.offered_choices().is_empty() {
        notes.push(format!(" Cursor {}", move_name(screen, screen.cursor())));
    }
    if hidden_marks > 0 {
        notes.push(format!(" {} unseen", counted(hidden_marks, "mark")));
    }
    if screen.game().forbidden_cells().next().is_some() {
        notes.push(format!(" {} forbidden", forbidden_mark(screen.state())));
    }
    notes
}

/// Draws a border with a title, and returns the area inside it.
fn draw_box(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
    frame.render_widget(block.clone().title(title.not_dim()), area);
    block.inner(area)
}

fn symbol(screen: &Screen, player: PlayerId) -> Span<'_> {
    Span::styled(screen.state().symbol(player), theme::player(player, screen.state()))
}

fn move_name(screen: &Screen, cell: Cell) -> String {
    let (rules, notation) = (screen.game().rules(), screen.state().notation());
    match rules.has_gravity() {
        true => format!("col {}", notation.column_label(cell.col)),
        false => notation.format(cell, rules.size().area()),
    }
}

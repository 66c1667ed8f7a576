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
use crate::adapters::tui::screen::Screen;
use crate::adapters::view::text::{counted, printable};
use crate::domain::PlayerId;

pub(super) fn draw(frame: &mut Frame, area: Rect, screen: &Screen, hidden: usize) {
    let tallies = tallies(screen);
    let height = (tallies.len() as u16 + 2).min(area.height / 2);
    let [top, middle, foot] = Layout::vertical([Length(height), Fill(1), Length(2)]).areas(area);

    let inside = boxed(frame, top, " Score ");
    // With more players than lines, the list follows the turn.
    let first = (screen.game.to_move().index() + 1).saturating_sub(inside.height.into());
    for ((who, count), line) in tallies.into_iter().skip(first).zip(inside.rows()) {
        let count = format!(" {count} ");
        let [left, right] = Layout::horizontal([Fill(1), Length(count.len() as u16)]).areas(line);
        frame.render_widget(who, left);
        frame.render_widget(count.bold(), right);
    }

    let inside = boxed(frame, middle, " Moves ");
    frame.render_widget(Paragraph::new(latest_moves(screen, inside.height.into())), inside);

    let out_of_sight =
        if hidden > 0 { format!(" {} unseen", counted(hidden, "mark")) } else { String::new() };
    frame.render_widget(
        Paragraph::new(format!(" Cursor {}\n{out_of_sight}", screen.cursor)).dim(),
        foot,
    );
}

fn boxed(frame: &mut Frame, area: Rect, title: &str) -> Rect {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(Style::new().dim());
    frame.render_widget(block.clone().title(title.not_dim()), area);
    block.inner(area)
}

fn symbol(screen: &Screen, player: PlayerId) -> Span<'_> {
    Span::styled(screen.state.symbol(player), theme::player(player))
}

fn tallies(screen: &Screen) -> Vec<(Line<'_>, u64)> {
    let score = screen.state.score();
    let players =
        screen.state.players().iter().zip((0..).map(PlayerId::new)).map(|(player, id)| {
            let turn =
                if id == screen.game.to_move() && !screen.game.is_over() { "▸" } else { " " };
            let label = format!(" {}", printable(player.label()));
            (Line::from(vec![turn.bold(), symbol(screen, id), label.into()]), score.wins(id))
        });
    let abandoned = (score.abandoned() > 0).then(|| ("   abandoned".into(), score.abandoned()));
    players.chain([("   drawn".into(), score.draws())]).chain(abandoned).collect()
}

fn latest_moves(screen: &Screen, lines: usize) -> Vec<Line<'_>> {
    let moves = screen.game.moves();
    let digits = moves.len().to_string().len();
    let latest = moves.iter().enumerate().skip(moves.len().saturating_sub(lines));
    let line = |(index, cell)| {
        let player = PlayerId::new((index % screen.game.player_count()) as u8);
        let number = format!(" {:digits$} ", index + 1);
        Line::from(vec![number.dim(), symbol(screen, player), format!(" {cell}").into()])
    };
    latest.map(line).collect()
}

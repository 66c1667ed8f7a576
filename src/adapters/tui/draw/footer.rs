//! Draws the lines under the board: the message, the status or the command line, and the key hints.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode::{self, Char, Down, End, Enter, Esc, Home, Up};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Clear;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::text::{put, shortened_at_start, wrap};
use super::theme;
use crate::adapters::text::{counted, printable};
use crate::adapters::tui::overlay::Overlay;
use crate::adapters::tui::playback::Playback;
use crate::adapters::tui::screen::{Activity, ClickTarget, ClickTargets, Screen};
use crate::adapters::tui::turn::choice_labels;
use crate::adapters::view::wording::{cell_in_words, result_in_words};
use crate::domain::{Ending, MoveError};

/// From this width on, the buttons of a choice have their full labels.
const FULL_BUTTONS_WIDTH: u16 = 70;

/// Draws the message on the last line of `area`. A longer one grows upwards, over the board.
pub(super) fn draw_message(frame: &mut Frame, area: Rect, screen: &Screen) {
    let (message, foul) = (screen.message(), foul_at_cursor(screen));
    let (text, style) = match &foul {
        _ if message.is_warning => (&message.text, theme::warning()),
        Some(foul) => (foul, theme::warning()),
        None => (&message.text, Style::new()),
    };
    let lines = wrap(text, usize::from(area.width - 1));
    let height = lines.len().min(area.height.into()) as u16;
    let area = Rect { y: area.bottom() - height, height, ..area };
    frame.render_widget(Clear, area);
    for (line, row) in lines.into_iter().zip(area.rows()) {
        put(frame.buffer_mut(), row.x + 1, row.y, line, style);
    }
}

/// Under renju, why the cursor's cell is forbidden, if it is.
fn foul_at_cursor(screen: &Screen) -> Option<String> {
    match screen.game().check(screen.cursor()) {
        Err(MoveError::Forbidden(cell, foul)) if screen.is_playable() => {
            Some(format!("Forbidden: {} makes {foul}", cell_in_words(cell, screen.state())))
        }
        _ => None,
    }
}

/// Draws the playback speed, the result, the move number and whose turn it is, where each applies.
/// It counts the `hidden_marks` too, for a screen that has no panel to do so.
pub(super) fn draw_status(frame: &mut Frame, area: Rect, screen: &Screen, hidden_marks: usize) {
    let (game, timeline, state) = (screen.game(), screen.timeline(), screen.state());
    let has_playback = screen.is_spectating() && !screen.is_at_final_move();
    let is_idle =
        has_playback && screen.playback().is_paused() && screen.activity() != Activity::Thinking;

    let mut parts = Vec::new();
    if has_playback {
        parts.push(playback_status(screen.playback()));
    }
    if let Some(outcome) = game.outcome() {
        let style = game.winner().map_or(Style::new(), |winner| theme::player(winner, state));
        // A long name must leave room for the question that follows.
        let room = usize::from(area.width).saturating_sub(screen.status().width() + 6).max(20);
        let result = shortened_at_start(&printable(&result_in_words(outcome, state)), room);
        let text = format!(" {result} ");
        parts.push(Span::styled(text, style.bold().reversed()));
    }
    if !timeline.is_at_end() || screen.is_replay() {
        parts.push(format!("Move {} of {}", timeline.shown(), timeline.move_count()).bold());
    } else if !is_idle {
        parts.push(screen.status().bold());
    }
    if screen.is_replay() && timeline.is_at_end() && !game.is_over() {
        parts.push("The game stops here, unfinished".into());
    }
    if hidden_marks > 0 {
        parts.push(format!("{} unseen", counted(hidden_marks, "mark")).dim());
    }
    let spaced = parts.into_iter().flat_map(|part| [" ".into(), part, " ".into()]);
    frame.render_widget(Line::from_iter(spaced), area);
}

/// Draws a button for each choice that the opening rule offers. Its number is its key.
pub(super) fn draw_choices(
    frame: &mut Frame,
    area: Rect,
    screen: &Screen,
    targets: &mut ClickTargets,
) {
    let is_narrow = area.width < FULL_BUTTONS_WIDTH;
    let mut x = area.x + 1;
    for (digit, &choice) in ('1'..).zip(screen.offered_choices()) {
        let [full, short] = choice_labels(choice, screen.state());
        let text =
            if is_narrow { format!("[{digit} {short}]") } else { format!("[ {digit} {full} ]") };
        let style = match screen.selected_choice() == Some(choice) {
            true => theme::accent().reversed(),
            false => theme::accent(),
        };
        put(frame.buffer_mut(), x, area.y, &text, style);
        let rect = Rect { x, width: text.width().min(area.width.into()) as u16, ..area };
        targets.push((rect, ClickTarget::Key(Char(digit))));
        x = rect.right() + if is_narrow { 1 } else { 2 };
    }
}

fn playback_status(playback: &Playback) -> Span<'static> {
    if playback.is_paused() {
        " Paused ".reversed()
    } else if playback.delay().is_zero() {
        "▸ full speed".into()
    } else {
        format!("▸ {} s a move", playback.delay().as_secs_f32()).into()
    }
}

/// Of a command that is too long for `area`, this shows the end, which is the part being typed.
pub(super) fn draw_command_line(frame: &mut Frame, area: Rect, typed: &str) {
    let typed = printable(typed);
    // The prompt takes two columns, and the terminal's cursor one.
    let max_width = usize::from(area.width) - 3;
    let (mut start, mut width) = (typed.len(), 0);
    for (offset, c) in typed.char_indices().rev() {
        width += c.width().unwrap_or(0);
        if width > max_width {
            break;
        }
        start = offset;
    }
    let line = format!(" :{}", &typed[start..]);
    frame.set_cursor_position((area.x + line.width() as u16, area.y));
    frame.render_widget(Clear, area);
    frame.render_widget(Line::from(line), area);
}

/// Lists the keys that matter now, as far as they fit `area`. A click on one presses it.
pub(super) fn draw_key_hints(
    frame: &mut Frame,
    mut area: Rect,
    screen: &Screen,
    targets: &mut ClickTargets,
) {
    let mut hints = key_hints(screen);
    // The last hint's trailing space may fall off the edge.
    while hints.iter().map(KeyHint::width).sum::<usize>() > usize::from(area.width) + 1
        && let Some(least_important) = (0..hints.len()).max_by_key(|&index| hints[index].rank)
    {
        hints.remove(least_important);
    }
    for hint in hints {
        let rect = Rect { width: area.width.min(hint.width() as u16), ..area };
        let (label, action) = (format!(" {}", hint.label), format!(" {}", hint.action));
        frame.render_widget(Line::from(vec![label.bold(), action.dim()]), rect);
        if let Some(code) = hint.code {
            targets.push((rect, ClickTarget::Key(code)));
        }
        area.x += rect.width;
        area.width -= rect.width;
    }
}

struct KeyHint {
    label: String,
    action: &'static str,
    /// The key that a click presses. A hint for a group of keys has none.
    code: Option<KeyCode>,
    /// 0 is the most important. A narrow screen leaves out the highest ranks first.
    rank: u8,
}

impl KeyHint {
    /// The columns that it takes, with a space before, between and after its two parts.
    fn width(&self) -> usize {
        self.label.width() + self.action.len() + 3
    }
}

fn key(code: KeyCode, action: &'static str, rank: u8) -> KeyHint {
    let label = match code {
        Enter => "Enter".into(),
        Up => "↑".into(),
        Down => "↓".into(),
        code => code.to_string(),
    };
    KeyHint { label, action, code: Some(code), rank }
}

fn key_group(label: impl Into<String>, action: &'static str, rank: u8) -> KeyHint {
    KeyHint { label: label.into(), action, code: None, rank }
}

fn key_hints(screen: &Screen) -> Vec<KeyHint> {
    if screen.command_line().is_some() {
        return vec![key(Enter, "run", 0), key(Esc, "cancel", 0)];
    }
    match screen.overlay() {
        Some(Overlay::Pager(pager)) if pager.can_scroll() => vec![
            key(Down, "down", 0),
            key(Up, "up", 0),
            key(Char(' '), "next page", 1),
            key(Esc, "close", 0),
        ],
        Some(Overlay::Pager(_)) => vec![key(Esc, "close", 0)],
        Some(Overlay::Games(_)) => vec![
            key_group("↑↓", "choose", 1),
            key(Enter, "open", 0),
            key(Esc, "menu", 0),
            key(Char('q'), "quit", 0),
        ],
        Some(Overlay::Menu(menu)) if menu.is_typing() => vec![
            key_group("↑↓", "row", 0),
            key_group("←→", "player", 1),
            key(Enter, "play", 0),
            key(Esc, "close", 2),
        ],
        Some(Overlay::Menu(_)) => vec![
            key_group("↑↓", "row", 1),
            key_group("←→", "choose", 0),
            key(Enter, "play", 0),
            key(Esc, "close", 2),
            key(Char('q'), "quit", 0),
        ],
        None => board_hints(screen),
    }
}

fn board_hints(screen: &Screen) -> Vec<KeyHint> {
    let mut hints = if screen.is_spectating() {
        spectating_hints(screen)
    } else if let Some(action) = screen.puzzle_pause() {
        let step_back = screen.can_seek().then(|| key(Char(','), "step back", 3));
        [key(Enter, action, 0)].into_iter().chain(step_back).collect()
    } else if screen.is_rewound() {
        vec![
            key(Char(','), "back", 0),
            key(Char('.'), "forward", 1),
            key(Enter, "play from here", 2),
            key(Char('t'), "hint", 2),
        ]
    } else if screen.can_seek() {
        game_over_hints(screen)
    } else {
        playing_hints(screen)
    };
    if screen.has_menu() {
        hints.push(key(Char('m'), "menu", 0));
    }
    if !screen.is_replay() {
        hints.push(key(Char(':'), "command", 4));
    }
    hints.extend([key(Char('?'), "help", 0), key(Char('q'), "quit", 0)]);
    hints
}

fn playing_hints(screen: &Screen) -> Vec<KeyHint> {
    let rules = screen.game().rules();
    let mut hints = if let choices @ [_, ..] = screen.offered_choices() {
        vec![
            key_group(format!("1-{}", choices.len()), "choose", 1),
            key_group("←→, Enter", "or select", 3),
        ]
    } else if screen.digit_plays_column() {
        let drop_keys = format!("1-{}, Enter", rules.size().area().cols().end());
        vec![key_group("←→", "aim", 3), key_group(drop_keys, "drop", 1)]
    } else if rules.has_gravity() {
        vec![key_group("←→", "aim", 3), key(Enter, "drop", 1)]
    } else {
        vec![key_group("←↓↑→", "move", 3), key(Enter, "play", 1)]
    };
    let hint = key(Char('t'), "hint", 2);
    hints.extend(match screen.caption() {
        Some(_) => [hint, key(Char('s'), "solution", 3), key(KeyCode::Tab, "skip", 2)],
        None => [key(Char('u'), "undo", 2), key(Char('r'), "redo", 5), hint],
    });
    hints
}

fn game_over_hints(screen: &Screen) -> Vec<KeyHint> {
    let mut hints = vec![key(Char('y'), "yes", 1), key(Char('n'), "no", 1)];
    if !matches!(screen.game().ending(), Some(Ending::Timeout(_))) {
        hints.push(key(Char('u'), "undo", 2));
    }
    if screen.has_command("review") {
        hints.push(key(Char('v'), "review", 2));
    }
    hints.push(key(Char(','), "step back", 3));
    hints
}

fn spectating_hints(screen: &Screen) -> Vec<KeyHint> {
    let (has_ended, is_paused) = (screen.is_at_final_move(), screen.playback().is_paused());
    // Stepping matters most in a replay, and pausing in a live game.
    let (step_rank, pause_rank) = if screen.is_replay() { (1, 2) } else { (2, 1) };
    let mut back = key(Char(','), "back", step_rank);
    let mut forward = key(Char('.'), "next", step_rank);
    if screen.arrows_seek() {
        back.label = "←".into();
        forward.label = "→".into();
    }
    let space_action = match (has_ended, is_paused) {
        (true, _) => "replay",
        (false, true) => "play",
        (false, false) => "pause",
    };
    let mut hints = vec![back, forward, key(Char(' '), space_action, pause_rank)];
    if screen.is_replay() && (has_ended || is_paused) {
        hints.extend([key(Home, "start", 3), key(End, "end", 3), key_group("0-9", "jump", 4)]);
    } else if has_ended {
        hints.push(key(Char('y'), "again", 1));
        if screen.has_command("review") {
            hints.push(key(Char('v'), "review", 3));
        }
    } else {
        hints.extend([key(Char('-'), "slower", 3), key(Char('+'), "faster", 3)]);
    }
    hints
}

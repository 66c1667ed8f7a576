//! The key bindings and the mouse. Each event changes the [`Screen`], and returns an [`Action`] for
//! the event loop.

use std::time::Duration;

use ratatui::crossterm::event::KeyCode::{
    self, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};
use ratatui::crossterm::event::{
    Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::commands::FROM_COMMAND;
use super::input_queue::QueuedInput;
use super::menu::MENU_COMMAND;
use super::overlay::{Overlay, PagerContent};
use super::screen::{Activity, ClickTarget, Screen};
use crate::adapters::io::lines::MAX_LINE_BYTES;
use crate::adapters::saved::move_list::is_letter_list;
use crate::adapters::text::printable;
use crate::adapters::view::wording::move_name;
use crate::domain::{Cell, ColourChoice, Flaw, Input};

/// The number of cells that a capital letter or a page key moves the cursor.
const CURSOR_JUMP: i32 = 5;

/// The number of moves that a page key skips in a replay.
const SEEK_JUMP: usize = 10;

/// The number of lines that one notch of the wheel scrolls the pager.
const WHEEL_LINES: isize = 3;

/// Enter is ignored for this long after a column's number. People press it from habit, as at the
/// console, and it would drop a second mark.
const IGNORE_ENTER_FOR: Duration = Duration::from_secs(1);

/// What the event loop has to do after a key or a click.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// Nothing, not even a new frame.
    Ignore,
    Draw,
    /// Draw the whole screen afresh, over any stray output.
    ClearAndDraw,
    /// Hand the terminal back to the shell.
    Suspend,
    /// Cancel the command that is running.
    CancelCommand,
    /// Quit without waiting for the session.
    Abort,
    /// Queue an input for the session.
    Queue(QueuedInput),
}

/// Whether `event` is Ctrl-C or Ctrl-D. They act at once, ahead of any pending key.
pub(super) fn is_abort(event: &Event) -> bool {
    event.as_key_press_event().is_some_and(|key| {
        key.modifiers == KeyModifiers::CONTROL && matches!(key.code, Char('c' | 'd'))
    })
}

pub(super) fn handle(screen: &mut Screen, event: Event) -> Action {
    let action = match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => handle_key_event(screen, key),
        Event::Mouse(mouse) => handle_mouse(screen, mouse),
        Event::Paste(text) => {
            paste(screen, &text);
            Action::Draw
        }
        Event::Resize(..) => Action::Draw,
        _ => Action::Ignore,
    };
    match action {
        Action::Queue(input) if screen.is_rewound() => {
            Action::Queue(for_position_shown(screen, input))
        }
        action => action,
    }
}

/// Directs a move or a hint at the earlier position that is shown, not at the finished game.
fn for_position_shown(screen: &Screen, input: QueuedInput) -> QueuedInput {
    let is_move_or_hint = |text: &&str| {
        text.eq_ignore_ascii_case("hint")
            || is_letter_list(text)
            || text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
    };
    let text = match &input {
        QueuedInput::Play(cell) => Some(move_name(*cell, screen.state())),
        QueuedInput::Command(line) => line.text().filter(is_move_or_hint).map(String::from),
        _ => None,
    };
    match text {
        Some(text) => {
            QueuedInput::command(format!("{FROM_COMMAND} {} {text}", screen.timeline().shown()))
        }
        None => input,
    }
}

fn handle_key_event(screen: &mut Screen, key: KeyEvent) -> Action {
    const NONE: KeyModifiers = KeyModifiers::NONE;
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    // Windows reports AltGr as Ctrl and Alt together.
    const ALT_GR: KeyModifiers = CONTROL.union(KeyModifiers::ALT);

    match (key.modifiers - KeyModifiers::SHIFT, key.code) {
        (CONTROL, Char('l')) => Action::ClearAndDraw,
        (CONTROL, Char('z')) => Action::Suspend,
        // Some terminals send these two for Enter and Backspace.
        (CONTROL, Char('j')) => press(screen, Enter),
        (CONTROL, Char('h')) => press(screen, Backspace),
        (CONTROL, Char(_)) => Action::Ignore,
        (NONE | CONTROL, code) => type_key(screen, code),
        (ALT_GR, Char(c)) if cfg!(windows) && !c.is_ascii_alphabetic() => press(screen, key.code),
        _ => Action::Ignore,
    }
}

/// Lets a move such as `h8` be typed, although many letters are shortcuts too.
///
/// A harmless shortcut acts at once, and is taken back if a digit follows. Any other opens the
/// command line, and waits there for a digit or for Enter.
fn type_key(screen: &mut Screen, code: KeyCode) -> Action {
    let is_on_board = screen.overlay().is_none() && screen.command_line().is_none();
    match (screen.take_typed_letter(), code) {
        (Some((letter, cursor)), Char(digit @ '0'..='9')) => {
            screen.close_overlay();
            screen.move_cursor_to(Some(cursor));
            screen.edit_command_line().extend([letter, digit]);
            return Action::Draw;
        }
        // The `m` of `more` has opened the menu.
        (Some(('m' | 'M', _)), Char('o' | 'O')) if !screen.offered_choices().is_empty() => {
            screen.close_overlay();
            screen.edit_command_line().push_str("mo");
            return Action::Draw;
        }
        (_, Char(letter)) if is_on_board && is_ambiguous_shortcut(screen, letter) => {
            screen.edit_command_line().push(letter);
            return Action::Draw;
        }
        (_, Char(letter)) if is_on_board && may_start_a_line(screen, letter) => {
            screen.note_letter_typed(letter);
        }
        _ => {}
    }
    press(screen, code)
}

/// Whether `letter` is a column, or the first letter of a choice that is on offer.
fn may_start_a_line(screen: &Screen, letter: char) -> bool {
    screen.is_column_letter(letter) || choice_by_initial(screen, letter).is_some()
}

fn choice_by_initial(screen: &Screen, letter: char) -> Option<ColourChoice> {
    let mut choices = screen.offered_choices().iter().copied();
    choices.find(|choice| choice.name().starts_with(letter.to_ascii_lowercase()))
}

/// Whether `letter` may start a line, and is also a shortcut that cannot be taken back.
fn is_ambiguous_shortcut(screen: &Screen, letter: char) -> bool {
    may_start_a_line(screen, letter)
        && match letter.to_ascii_lowercase() {
            'b' | 'w' => choice_by_initial(screen, letter).is_some(),
            'q' | 'r' | 't' | 'u' | 'v' => true,
            's' => screen.caption().is_some(),
            // These answer "Play again?", which is open only when the game is over.
            'y' | 'n' => screen.is_rewound(),
            _ => false,
        }
}

/// Passes a key to the part of the screen that has the focus.
fn press(screen: &mut Screen, code: KeyCode) -> Action {
    if screen.command_line().is_some() {
        return press_in_command_line(screen, code);
    }
    match screen.overlay() {
        Some(Overlay::Menu(_)) => press_in_menu(screen, code),
        Some(Overlay::Games(_)) => press_in_game_list(screen, code),
        Some(Overlay::Pager(_)) => press_in_pager(screen, code),
        None if screen.can_seek() => press_playback_key(screen, code),
        None if !screen.offered_choices().is_empty() => press_at_choice(screen, code),
        None => press_on_board(screen, code),
    }
}

/// Any key that is not for the opening rule's choice goes on to the board.
fn press_at_choice(screen: &mut Screen, code: KeyCode) -> Action {
    let choices = screen.offered_choices();
    let choice = match code {
        Left | Right | KeyCode::Tab | KeyCode::BackTab => {
            screen.move_choice_by(if matches!(code, Right | KeyCode::Tab) { 1 } else { -1 });
            return Action::Draw;
        }
        Enter | Char(' ') => screen.selected_choice(),
        Char(digit @ '0'..='9') => ('1'..).zip(choices).find(|it| it.0 == digit).map(|it| *it.1),
        Char(letter @ ('b' | 'B' | 'w' | 'W')) => choice_by_initial(screen, letter),
        _ => return press_on_board(screen, code),
    };
    let Some(choice) = choice else {
        screen.warn(format!("Choose with 1 to {}, or with ← →", choices.len()));
        return Action::Draw;
    };
    Action::Queue(QueuedInput::Choose(choice))
}

// The board.

fn press_on_board(screen: &mut Screen, code: KeyCode) -> Action {
    let follows_column =
        screen.take_column_typed_at().is_some_and(|at| at.elapsed() < IGNORE_ENTER_FOR);
    match code {
        Left | Char('h') => screen.move_cursor_by(0, -1),
        Right | Char('l') => screen.move_cursor_by(0, 1),
        Up | Char('k') => screen.move_cursor_by(-1, 0),
        Down | Char('j') => screen.move_cursor_by(1, 0),
        Char('H') => screen.move_cursor_by(0, -CURSOR_JUMP),
        Char('L') => screen.move_cursor_by(0, CURSOR_JUMP),
        PageUp | Char('K') => screen.move_cursor_by(-CURSOR_JUMP, 0),
        PageDown | Char('J') => screen.move_cursor_by(CURSOR_JUMP, 0),
        Char('c' | 'C') => screen.move_cursor_to(None),
        Char('m' | 'M') => screen.open_menu(),
        Char(':') => screen.edit_command_line().clear(),
        Char('?') | KeyCode::F(1) => screen.open_pager(PagerContent::Help),
        Char(digit @ '0'..='9') => return press_digit(screen, digit),
        Char('q' | 'Q') => return quit(screen),
        Esc if screen.activity() == Activity::Working => return Action::CancelCommand,
        Esc => screen.clear_message(),
        Enter if follows_column => {}
        _ if screen.is_replay() => {}
        _ if screen.caption().is_some() => {
            return input_for_puzzle_key(screen, code).map_or(Action::Draw, Action::Queue);
        }
        _ => return input_for_key(screen, code).map_or(Action::Draw, Action::Queue),
    }
    Action::Draw
}

fn input_for_key(screen: &Screen, code: KeyCode) -> Option<QueuedInput> {
    Some(match code {
        Enter | Char(' ') => QueuedInput::Play(screen.cursor()),
        Char('u' | 'U') => QueuedInput::command("undo"),
        Char('r' | 'R') => QueuedInput::command("redo"),
        Char('t' | 'T') => QueuedInput::command("hint"),
        Char('v' | 'V') if screen.has_command("review") => QueuedInput::command("review"),
        Char('y' | 'Y') => QueuedInput::Answer("y"),
        Char('n' | 'N') => QueuedInput::Answer("n"),
        _ => return None,
    })
}

fn input_for_puzzle_key(screen: &Screen, code: KeyCode) -> Option<QueuedInput> {
    Some(match code {
        Enter | Char(' ') if screen.puzzle_pause().is_some() => QueuedInput::command(""),
        Enter | Char(' ') => QueuedInput::Play(screen.cursor()),
        Char('t' | 'T') => QueuedInput::command("hint"),
        Char('s' | 'S') => QueuedInput::command("solution"),
        KeyCode::Tab => QueuedInput::command("skip"),
        _ => return None,
    })
}

/// Plays the column if one digit is a whole move. Otherwise opens the command line with the digit.
fn press_digit(screen: &mut Screen, digit: char) -> Action {
    if screen.is_spectating() || !screen.digit_plays_column() {
        screen.edit_command_line().push(digit);
        return Action::Draw;
    }
    let cell = Cell::new(screen.cursor().row, digit as i32 - '0' as i32);
    screen.move_cursor_to(Some(cell));
    screen.note_column_typed();
    Action::Queue(QueuedInput::Play(cell))
}

fn quit(screen: &Screen) -> Action {
    // A replay has no session to read a queued input.
    if screen.is_replay() { Action::Abort } else { Action::Queue(QueuedInput::Quit) }
}

// Playback of a watched game, and seeking in a finished one.

/// Any key that is not for playback goes on to the board.
fn press_playback_key(screen: &mut Screen, code: KeyCode) -> Action {
    let (is_spectating, shown) = (screen.is_spectating(), screen.timeline().shown());
    match code {
        Char(',' | '<') => screen.pause_at(shown.saturating_sub(1)),
        Left if screen.arrows_seek() => screen.pause_at(shown.saturating_sub(1)),
        Char('.' | '>') => step_forward(screen),
        Right if screen.arrows_seek() => step_forward(screen),
        Enter if is_spectating => step_forward(screen),
        Home => screen.pause_at(0),
        End => screen.pause_at(usize::MAX),
        PageUp if screen.is_replay() => screen.pause_at(shown.saturating_sub(SEEK_JUMP)),
        PageDown if screen.is_replay() => screen.pause_at(shown + SEEK_JUMP),
        Char(' ' | 'p' | 'P') if is_spectating => toggle_pause(screen),
        Char('+' | '=') if is_spectating => screen.playback_mut().faster(),
        Char('-' | '_') if is_spectating => screen.playback_mut().slower(),
        _ => return press_on_board(screen, code),
    }
    Action::Draw
}

/// Shows the next move. If that has not been played yet, lets an AI play it.
fn step_forward(screen: &mut Screen) {
    if screen.timeline().is_at_end() && screen.expects_more_moves() {
        screen.playback_mut().request_step();
    } else {
        screen.pause_at(screen.timeline().shown() + 1);
    }
}

/// At the end of a game, this plays it again from the start.
fn toggle_pause(screen: &mut Screen) {
    if screen.is_at_final_move() {
        screen.pause_at(0);
    }
    let playback = screen.playback_mut();
    playback.set_paused(!playback.is_paused());
}

// The menu, My games and the pager.

fn press_in_menu(screen: &mut Screen, code: KeyCode) -> Action {
    match (screen.overlay_mut(), code) {
        (Some(Overlay::Menu(menu)), Char(_)) if menu.is_typing() => {
            menu.handle_key(code);
            Action::Draw
        }
        _ => press_menu_shortcut(screen, code),
    }
}

fn press_menu_shortcut(screen: &mut Screen, code: KeyCode) -> Action {
    let Some(Overlay::Menu(menu)) = screen.overlay() else { return Action::Draw };
    let choice = match code {
        Enter | Char(' ') if !screen.menu_starts_new_game(menu) => {
            menu.rename_command().map(QueuedInput::MenuChoice)
        }
        Enter | Char(' ' | 'n' | 'N') => Some(QueuedInput::MenuChoice(menu.new_game_command())),
        Char('c' | 'C') if menu.unfinished().is_some() => {
            menu.unfinished().map(|kept| QueuedInput::Open(Box::new(kept.clone())))
        }
        Esc | Char('m' | 'M') => None,
        Char('q' | 'Q') => return quit(screen),
        Char('g' | 'G') => {
            screen.open_game_list();
            return Action::Draw;
        }
        _ => {
            if let Some(Overlay::Menu(menu)) = screen.overlay_mut() {
                menu.handle_key(code);
            }
            return Action::Draw;
        }
    };
    screen.close_overlay();
    let Some(choice) = choice else { return Action::Draw };
    screen.playback_mut().set_paused(false);
    Action::Queue(choice)
}

fn press_in_game_list(screen: &mut Screen, code: KeyCode) -> Action {
    screen.clear_message();
    let Some(Overlay::Games(list)) = screen.overlay_mut() else { return Action::Draw };
    match code {
        Enter | Char(' ') => match list.open_selected() {
            Some(Ok(kept)) => {
                screen.close_overlay();
                return Action::Queue(QueuedInput::Open(Box::new(kept)));
            }
            Some(Err(cause)) => screen.warn(cause),
            None => screen.open_menu(),
        },
        Esc | Char('m' | 'M' | 'g' | 'G') => screen.open_menu(),
        Char('q' | 'Q') => return quit(screen),
        _ => list.handle_key(code),
    }
    Action::Draw
}

/// Any key that does not scroll the pager closes it. A few keys then act on the board too.
fn press_in_pager(screen: &mut Screen, code: KeyCode) -> Action {
    let Some(Overlay::Pager(pager)) = screen.overlay_mut() else { return Action::Draw };
    if pager.handle_key(code) {
        return Action::Draw;
    }
    let acts_on_board = match code {
        Char(':' | 'm' | 'M') => true,
        // The help says that q quits. In any other text, people press q to close the text.
        Char('q' | 'Q') => matches!(pager.content(), PagerContent::Help),
        _ => false,
    };
    screen.close_overlay();
    if acts_on_board { press_on_board(screen, code) } else { Action::Draw }
}

// The command line.

fn press_in_command_line(screen: &mut Screen, code: KeyCode) -> Action {
    let line = screen.edit_command_line();
    match code {
        Char(c) => append(line, [c]),
        Backspace if !line.is_empty() => drop(line.pop()),
        Enter if !line.is_empty() => return submit_command_line(screen),
        Esc | Enter | Backspace => drop(screen.close_command_line()),
        _ => {}
    }
    Action::Draw
}

/// Handles a move's number or `menu` on the screen, and queues any other line for the session.
fn submit_command_line(screen: &mut Screen) -> Action {
    let line = screen.close_command_line();
    if line.len() > MAX_LINE_BYTES && !screen.is_replay() {
        return Action::Queue(QueuedInput::Command(Input::Unreadable(Flaw::TooLong)));
    }
    if let Ok(letter) = line.parse::<char>()
        && is_ambiguous_shortcut(screen, letter)
    {
        return press(screen, Char(letter));
    }
    let word = line.trim().to_lowercase();
    let move_number = word.parse::<usize>().ok().filter(|_| screen.is_spectating());
    let move_count = screen.timeline().move_count();
    match move_number {
        Some(number) if number <= move_count => screen.pause_at(number),
        _ if screen.has_menu() && word == MENU_COMMAND => screen.open_menu(),
        _ if screen.is_replay() && matches!(&*word, "q" | "quit" | "exit") => return quit(screen),
        None if !screen.is_replay() => return Action::Queue(QueuedInput::command(line)),
        _ => screen.warn(format!("Type the number of a move, from 0 to {move_count}")),
    }
    Action::Draw
}

/// Adds pasted text to a name, or else to the command line.
///
/// It is never read as keys, and its line breaks run nothing.
fn paste(screen: &mut Screen, text: &str) {
    screen.take_typed_letter();
    match screen.overlay_mut() {
        Some(Overlay::Menu(menu)) => return menu.type_text(text.trim()),
        Some(Overlay::Games(_)) => return,
        _ => {}
    }
    let lines: Vec<_> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
    let text = printable(&lines.join(" "));
    let text = match text.strip_prefix(':') {
        Some(command) if screen.command_line().is_none() => command,
        _ => &text,
    };
    screen.close_overlay();
    append(screen.edit_command_line(), text.chars());
}

/// Appends `text` until `line` is just over the limit. A line that was cut short is therefore
/// rejected as too long, and never run.
fn append(line: &mut String, text: impl IntoIterator<Item = char>) {
    for c in text {
        if line.len() > MAX_LINE_BYTES {
            break;
        }
        line.push(c);
    }
}

// The mouse.

fn handle_mouse(screen: &mut Screen, mouse: MouseEvent) -> Action {
    let (rows, cols) = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => return click(screen, mouse.column, mouse.row),
        MouseEventKind::Moved => return hover(screen, mouse.column, mouse.row),
        MouseEventKind::ScrollUp => (-1, 0),
        MouseEventKind::ScrollDown => (1, 0),
        MouseEventKind::ScrollLeft => (0, -1),
        MouseEventKind::ScrollRight => (0, 1),
        _ => return Action::Ignore,
    };
    match screen.overlay_mut() {
        Some(Overlay::Menu(menu)) => menu.move_selection((rows + cols) as isize),
        Some(Overlay::Games(list)) => list.move_selection(rows as isize),
        Some(Overlay::Pager(pager)) => pager.scroll(WHEEL_LINES * rows as isize),
        None => screen.move_cursor_by(rows, cols),
    }
    Action::Draw
}

fn click(screen: &mut Screen, x: u16, y: u16) -> Action {
    let is_typing = screen.command_line().is_some();
    screen.take_typed_letter();
    match (screen.click_target_at(x, y), screen.overlay_mut()) {
        // A click on a button is no letter of a name.
        (Some(ClickTarget::Key(code)), Some(Overlay::Menu(_))) => {
            return press_menu_shortcut(screen, code);
        }
        (Some(ClickTarget::Key(code)), _) => return press(screen, code),
        (Some(ClickTarget::MenuOption { row, option }), Some(Overlay::Menu(menu))) => {
            menu.select(row, option);
        }
        (Some(ClickTarget::KeptGame(index)), Some(Overlay::Games(list))) => {
            list.select(index);
            return press(screen, Enter);
        }
        (Some(ClickTarget::Seek(count)), None) => screen.pause_at(count),
        (_, Some(Overlay::Pager(_))) => screen.close_overlay(),
        (_, None) if !is_typing => return click_on_board(screen, x, y),
        _ => {}
    }
    Action::Draw
}

fn click_on_board(screen: &mut Screen, x: u16, y: u16) -> Action {
    let cell = gravity_cell_at(screen, x, y).or_else(|| screen.viewport()?.cell_at(x, y));
    let Some(cell) = cell else { return Action::Draw };
    screen.point_at(cell);
    if screen.is_spectating() { Action::Draw } else { Action::Queue(QueuedInput::Play(cell)) }
}

/// Under gravity the cursor follows the mouse. It does not on a board that scrolls sideways, where
/// the board would slide away under the mouse.
fn hover(screen: &mut Screen, x: u16, y: u16) -> Action {
    let follows = screen.overlay().is_none() && screen.is_playable() && !screen.scrolls_sideways();
    match gravity_cell_at(screen, x, y) {
        Some(cell) if follows && cell != screen.cursor() => {
            screen.point_at(cell);
            Action::Draw
        }
        _ => Action::Ignore,
    }
}

/// Under gravity, the cell in the cursor's row and in the column that is drawn at (`x`, `y`).
fn gravity_cell_at(screen: &Screen, x: u16, y: u16) -> Option<Cell> {
    if !screen.game().rules().has_gravity() {
        return None;
    }
    Some(Cell::new(screen.cursor().row, screen.viewport()?.column_at(x, y)?))
}

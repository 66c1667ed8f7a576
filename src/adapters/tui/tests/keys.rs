use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::Harness;
use crate::adapters::tui::playback::Playback;
use crate::adapters::tui::request::Request;
use crate::domain::{Cell, Preset};

#[test]
fn a_key_acts_when_pressed_and_not_when_released() {
    let mut harness = Harness::of(Preset::TicTacToe);
    for (kind, moves) in [(KeyEventKind::Release, 0), (KeyEventKind::Press, 1)] {
        harness.send(Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind)));
        assert_eq!(harness.moves().len(), moves);
    }
}

#[test]
fn a_key_with_alt_or_the_like_is_ignored_everywhere() {
    use KeyModifiers as Held;

    let chords = [Held::ALT, Held::ALT | Held::SHIFT, Held::ALT | Held::CONTROL, Held::SUPER];
    for opening in ["", ":", "?", "m"] {
        let mut harness = Harness::of(Preset::TicTacToe);
        harness.type_in(opening);
        for held in chords {
            for code in [KeyCode::Char('q'), KeyCode::Char('c'), KeyCode::Enter, KeyCode::Left] {
                let request = harness.screen().react(Event::Key(KeyEvent::new(code, held)));
                assert_eq!(request, Some(Request::Nothing), "{held} {code} after {opening:?}");
            }
        }
    }
}

#[test]
fn the_cursor_stops_at_the_edges() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("hhhhJJ");
    assert_eq!(harness.screen().cursor, Cell::new(3, 1));
}

#[test]
fn a_paste_runs_nothing_and_holds_no_escape() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("?");
    harness.send(Event::Paste(":1 1\r\n2\t2\x1b\n".into()));
    assert_eq!(harness.screen().typing.as_deref(), Some("1 1 2 2"));
    assert_eq!(harness.moves(), []);
}

#[test]
fn a_line_that_is_too_long_is_refused_and_not_cut_short() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.send(Event::Paste(format!("1 1{}1", " ".repeat(100_000))));
    harness.press(KeyCode::Enter);
    harness.assert_shows(&["4096 bytes"]);
    assert_eq!(harness.moves(), []);
}

#[test]
fn a_digit_starts_a_typed_move() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("1 3\r");
    assert_eq!(harness.moves(), [(1, 3)]);
}

#[test]
fn a_column_that_is_missing_or_full_is_named_as_the_cause() {
    let mut harness = Harness::of(Preset::FourInARow);
    harness.type_in("8");
    harness.assert_shows(&["between 1 and 7"]);
    harness.type_in("3333333");
    harness.assert_shows(&["That column is full"]);
    assert_eq!(harness.moves().len(), 6);
}

#[test]
fn the_mouse_aims_at_a_column_and_a_click_anywhere_in_it_drops() {
    let mut harness = Harness::of(Preset::FourInARow);
    harness.frame(80, 24);
    let top = harness.screen().viewport.unwrap().rect(Cell::new(1, 2));
    harness.point(MouseEventKind::Moved, top.x, top.y);
    assert_eq!(harness.screen().target_cell(), Some(Cell::new(6, 2)));
    for y in [top.y - 1, top.y] {
        harness.point(MouseEventKind::Down(MouseButton::Left), top.x, y);
    }
    assert_eq!(harness.moves(), [(6, 2), (5, 2)]);
}

#[test]
fn only_a_finished_game_is_wound_back_and_that_changes_nothing() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.enter(&["1 1", "2 2"]);
    harness.type_in(",");
    assert!(harness.screen().timeline.is_at_end());

    harness.enter(&["resign"]);
    harness.type_in(",");
    harness.assert_shows(&["Move 1 of 2"]);
    assert!(!harness.text_at(80, 24).contains("wins"));
    harness.type_in(".");
    harness.assert_shows(&["Player O wins", "Player X resigns", "Play again?"]);
    assert_eq!(harness.moves().len(), 2);
}

#[test]
fn nothing_is_due_while_paused_but_the_steps_asked_for() {
    let mut playback = Playback::new();
    let usual = playback.due().unwrap();
    playback.slower();
    assert!(playback.due().unwrap() > usual);
    (0..99).for_each(|_| playback.faster());
    assert!(playback.pace().is_zero());

    playback.step();
    assert!(playback.due().is_some());
    playback.take_step();
    assert_eq!(playback.due(), None);
}

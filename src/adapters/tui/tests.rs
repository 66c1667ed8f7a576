//! Tests of the keys and of the frames. They put a real session behind the screen, with no thread
//! or terminal between the two.

mod club;

use std::time::Duration;

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer};

use super::clocks::{Clocks, Stopwatch};
use super::commands::prepare;
use super::controls::{self, Action};
use super::draw::draw;
use super::event::{Update, Wait};
use super::menu::{MenuOption, MenuRow};
use super::playback::Playback;
use super::screen::{Activity, Mode, Screen};
use crate::domain::{
    Cell, CommandRow, Effect, Ending, Game, Input, InputSource, Keyword, Message, Notation,
    OutputSink, PlayerId, PortError, Preset, Prompt, Rules, Seat, Session, SessionBuilder,
    SessionState, Status,
};

impl OutputSink for Screen {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        let update = Update::new(message, state, self.clocks().stopwatch());
        self.apply(update);
        Ok(())
    }
}

thread_local! {
    /// The time, which passes only when a test says so.
    static NOW: std::cell::Cell<Duration> = const { std::cell::Cell::new(Duration::ZERO) };
}

impl InputSource for Stopwatch {
    fn read(&mut self, _: Prompt, _: &SessionState) -> Result<Input, PortError> {
        Ok(Input::End)
    }

    fn elapsed(&mut self) -> Duration {
        self.lap()
    }
}

/// A menu with too many options, and descriptions too long, for any screen.
fn long_menu(_: &SessionState) -> Vec<MenuRow> {
    let option =
        |n| MenuOption { label: format!("{n} 世界"), description: "x".repeat(99), word: n };
    let row = |current| {
        let options = (0..100).map(|n: u8| option(n.to_string())).collect();
        MenuRow::new("Row", options, current)
    };
    vec![row(0), row(50), row(99)]
}

/// A session whose sink is the screen.
struct Harness(Session<Stopwatch, Screen>);

impl Harness {
    fn new(builder: SessionBuilder) -> Self {
        Self::with_symbols(["X", "O"], builder)
    }

    fn with_symbols(symbols: [&str; 2], mut builder: SessionBuilder) -> Self {
        for symbol in symbols {
            builder = builder.add_player(symbol, Seat::human());
        }
        Self::seated(builder, long_menu)
    }

    fn seated(builder: SessionBuilder, menu_rows: fn(&SessionState) -> Vec<MenuRow>) -> Self {
        let mut screen =
            Screen::new(Mode::WithMenu { menu_rows, opens_at_menu: false, games: None });
        let stopwatch = Stopwatch::new(|| NOW.get());
        screen.set_clocks(Clocks::with(stopwatch.clone()));
        let mut harness = Self(prepare(builder).build(stopwatch, screen).unwrap());
        harness.advance_to_prompt();
        harness
    }

    fn of(preset: Preset) -> Self {
        Self::new(SessionBuilder::new(preset.rules()).with_usual_notation(preset.notation()))
    }

    fn screen(&mut self) -> &mut Screen {
        self.0.output_mut()
    }

    fn advance_to_prompt(&mut self) {
        while self.0.advance().unwrap() == Status::Ready {}
        if let Status::Waiting(prompt) = self.0.status() {
            self.screen().on_session_waiting(Wait::Input(prompt));
        }
    }

    fn send(&mut self, event: Event) {
        if let (Action::Queue(queued), Status::Waiting(prompt)) =
            (controls::handle(self.screen(), event), self.0.status())
            && let Some(input) = queued.into_input(Some(prompt), self.0.state().game())
        {
            self.screen().on_input_sent(Activity::Working);
            self.0.submit(input).unwrap();
            self.advance_to_prompt();
        }
    }

    fn press(&mut self, code: KeyCode) {
        self.send(Event::Key(code.into()));
    }

    fn type_in(&mut self, keys: &str) {
        let code = |key| if key == '\r' { KeyCode::Enter } else { KeyCode::Char(key) };
        keys.chars().for_each(|key| self.press(code(key)));
    }

    fn enter(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.type_in(&format!(":{line}\r")));
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }

    fn frame(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw(frame, self.screen())).unwrap().buffer.clone()
    }

    fn text_at(&mut self, width: u16, height: u16) -> String {
        let frame = self.frame(width, height);
        let line = |y| (0..width).map(|x| frame[(x, y)].symbol()).collect::<String>() + "\n";
        (0..height).map(line).collect()
    }

    #[track_caller]
    fn assert_shows(&mut self, texts: &[&str]) {
        let shown = self.text_at(80, 24);
        texts.iter().for_each(|text| assert!(shown.contains(text), "no {text:?} in:\n{shown}"));
    }

    fn moves(&self) -> Vec<(i32, i32)> {
        self.0.state().game().moves().iter().map(|cell| (cell.row, cell.col)).collect()
    }
}

// Keys and the mouse.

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
                let action =
                    controls::handle(harness.screen(), Event::Key(KeyEvent::new(code, held)));
                assert_eq!(action, Action::Ignore, "{held} {code} after {opening:?}");
            }
        }
    }
}

#[test]
fn the_cursor_stops_at_the_edges() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("hhhhJJ");
    assert_eq!(harness.screen().cursor(), Cell::new(3, 1));
}

#[test]
fn a_paste_runs_nothing_and_holds_no_escape() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("?");
    harness.send(Event::Paste(":1 1\r\n2\t2\x1b\n".into()));
    assert_eq!(harness.screen().command_line(), Some("1 1 2 2"));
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
fn every_column_can_be_typed_although_its_letter_is_a_shortcut() {
    let rules = Rules::new("26".parse().unwrap());
    for (letter, col) in ('a'..='z').chain('A'..='Z').zip((1..=26).cycle()) {
        let mut harness = Harness::new(SessionBuilder::new(rules).with_notation(Notation::Letters));
        harness.type_in(&format!("a1\r{letter}3\r"));
        assert_eq!(harness.moves(), [(26, 1), (24, col)], "{letter}");
        harness.type_in("u\r");
        assert_eq!(harness.moves(), [(26, 1)]);
    }
}

#[test]
fn a_pasted_list_is_played_whole_or_not_at_all() {
    let mut harness = Harness::of(Preset::Gomoku);
    for list in ["h8i9j7\n", "a1 h8"] {
        harness.send(Event::Paste(list.into()));
        harness.press(KeyCode::Enter);
        assert_eq!(harness.moves(), [(8, 8), (7, 9), (9, 10)]);
    }
    harness.assert_shows(&["The list was not played: move 2"]);
}

#[test]
fn an_earlier_position_of_a_finished_game_gives_a_hint_and_can_be_played_on() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.enter(&["1 1", "2 1", "1 2", "2 2", "1 3"]);
    harness.type_in(",,t");
    harness.assert_shows(&["Hint: row 1 and column 3", "Move 3 of 5"]);
    harness.type_in("1 1\r");
    harness.assert_shows(&["Move 3 of 5"]);
    assert!(harness.screen().message().is_warning && harness.0.state().game().is_over());
    harness.type_in("\r");
    assert_eq!(harness.moves(), [(1, 1), (2, 1), (1, 2), (1, 3)]);
    assert_eq!(harness.0.state().score().wins(PlayerId::FIRST), 1);
}

#[test]
fn an_ai_replies_after_a_pause_unless_keys_are_waiting() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("\r");
    let screen = harness.screen();
    screen.on_session_waiting(Wait::AiGoAhead);
    let moved_at = Some(screen.playback().last_move_at());
    assert!(screen.next_move_due(false) > moved_at);
    assert_eq!(screen.next_move_due(true), moved_at);
}

#[test]
fn a_name_takes_shortcut_letters_and_keeps_the_game() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("\rmkQing 'q' 1e\u{308}");
    harness.press(KeyCode::Backspace);
    harness.press(KeyCode::Right);
    harness.send(Event::Paste("\x1b世界".repeat(99)));
    harness.press(KeyCode::Enter);
    let names: Vec<_> = harness.0.state().players().iter().map(|player| player.label()).collect();
    assert_eq!(names, ["Qing 'q' 1", &"世界".repeat(16)]);
    assert_eq!(harness.moves(), [(2, 2)]);
    harness.assert_shows(&["X Qing 'q' 1 0 │", "世 界 世 界 …"]);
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
    let top = harness.screen().viewport().unwrap().cell_rect(Cell::new(1, 2));
    harness.mouse(MouseEventKind::Moved, top.x, top.y);
    assert_eq!(harness.screen().target_cell(), Some(Cell::new(6, 2)));
    for y in [top.y - 1, top.y] {
        harness.mouse(MouseEventKind::Down(MouseButton::Left), top.x, y);
    }
    assert_eq!(harness.moves(), [(6, 2), (5, 2)]);
}

#[test]
fn only_a_finished_game_can_be_stepped_through_and_that_changes_nothing() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.enter(&["1 1", "2 2"]);
    harness.type_in(",");
    assert!(harness.screen().timeline().is_at_end());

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
    assert!(playback.delay().is_zero());

    playback.request_step();
    assert!(playback.due().is_some());
    playback.consume_step();
    assert_eq!(playback.due(), None);
}

// Frames.

fn with_command(effect: Effect) -> Harness {
    let row = CommandRow::new(Keyword::new(["go"]), effect);
    Harness::new(SessionBuilder::new(Rules::default()).add_command(row))
}

#[test]
fn every_size_of_terminal_shows_the_cursor_or_says_that_it_is_too_small() {
    let plain =
        ["3", "1x100", "100x2", "15", "infinite"].map(|size| Rules::new(size.parse().unwrap()));
    let with_gravity = plain.iter().filter_map(|rules| rules.with_gravity().ok());
    let sizes = [(0, 0), (1, 70), (39, 14), (250, 13), (40, 14), (41, 70), (80, 24), (250, 70)];
    for rules in with_gravity.chain(plain).chain([Preset::FourInARow.rules()]) {
        let mut game = Game::new(rules);
        let corner = rules.size().area().clamp(Cell::new(-1_000_000, 1_000_000));
        game.play(game.landing(corner.col).unwrap_or(corner)).unwrap();
        let mut harness = Harness::with_symbols(["X", "❌"], SessionBuilder::resume(game));
        harness.screen().warn("long text ".repeat(20));
        for (width, height) in sizes {
            for keys in ["m", "?", ":世界世界世界世界世界世界世界世界世界世界"]
            {
                harness.type_in(keys);
                harness.frame(width, height);
                harness.press(KeyCode::Esc);
            }
            let screen = harness.screen();
            let in_view =
                screen.viewport().is_some_and(|view| view.visible().contains(screen.cursor()));
            assert_eq!(in_view, width >= 40 && height >= 14, "{rules:?} at {width}x{height}");
        }
    }
}

#[test]
fn a_narrow_menu_keeps_each_choice_in_view() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("m");
    let shown = harness.text_at(40, 14);
    assert!(["[0 ", "[50 ", "[99 ", "Play"].iter().all(|text| shown.contains(text)), "{shown}");
}

#[test]
fn a_narrow_screen_shows_the_whole_board_and_no_panel() {
    let mut harness = Harness::of(Preset::Gomoku);
    harness.type_in("a15\ro1\r");
    let shown = harness.text_at(40, 20);
    assert!(["15  X ·", "·(O)", "n o"].iter().all(|text| shown.contains(text)), "{shown}");
    assert!(!shown.contains("Score"), "{shown}");
}

#[test]
fn letter_notation_applies_to_the_labels_the_panel_and_the_message() {
    let mut harness = Harness::of(Preset::Gomoku);
    harness.type_in("K\r");
    assert_eq!(harness.moves(), [(3, 8)]);
    harness.assert_shows(&["a  b  c", "1 X h13", "Cursor h13", "a move in h13", "13  ·"]);
    harness.enter(&["new tic-tac-toe"]);
    harness.assert_shows(&["Cursor 2,2"]);
}

#[test]
fn renju_shows_a_forbidden_cell_on_blacks_turn_and_names_the_foul() {
    let mut harness = Harness::of(Preset::Renju);
    harness.enter(&["g8", "a1", "f8", "a3", "h9", "a5", "h10"]);
    assert!(!harness.text_at(80, 24).contains('!'));
    harness.enter(&["a7", "view h8"]);
    harness.assert_shows(&["X  X >!<", "Forbidden: h8 makes a double three"]);
    harness.type_in("\r");
    harness.assert_shows(&["That move is forbidden"]);
}

#[test]
fn the_landing_place_shows_on_a_small_screen_too() {
    let mut harness = Harness::of(Preset::FourInARow);
    harness.type_in("4");
    let shown = harness.text_at(40, 14);
    assert!(shown.contains("5  ·  ·  · >·< ·") && shown.contains("6  ·  ·  · (X) ·"), "{shown}");
}

#[test]
fn a_symbol_keeps_its_colour_and_its_place_when_the_order_changes() {
    let mut harness = Harness::of(Preset::TicTacToe);
    let panel_symbols = |harness: &mut Harness| {
        let frame = harness.frame(80, 24);
        let characters = frame.content.into_iter().enumerate().skip(80).take(4 * 80);
        let symbols = characters.filter(|(_, character)| ["X", "O"].contains(&character.symbol()));
        symbols.collect::<Vec<_>>()
    };
    let before = panel_symbols(&mut harness);
    harness.enter(&["swap"]);
    harness.assert_shows(&["Player O to move", "▸O"]);
    assert_eq!((before.len(), panel_symbols(&mut harness)), (2, before));
}

#[test]
fn the_result_comes_from_the_outcome_whatever_the_words_of_its_cause() {
    let reason = "it said\nPlayer X wins".into();
    let mut harness =
        with_command(Effect::End(Ending::Forfeit { player: PlayerId::FIRST, reason }));
    harness.enter(&["go"]);
    harness.assert_shows(&["  Player O wins   Play again?", "Player X forfeits"]);
}

#[test]
fn a_long_notice_scrolls_to_its_end_and_closes() {
    let lines: Vec<_> = (1..=50).map(|line| format!("line {line}.")).collect();
    let mut harness = with_command(Effect::Say(lines.join("\n")));
    harness.enter(&["go"]);
    harness.assert_shows(&["line 1.", "line 22.", "Lines 1 to 22 of 50"]);
    harness.type_in("j ");
    harness.assert_shows(&["line 23.", "line 44."]);
    harness.type_in("  k");
    harness.assert_shows(&["Lines 28 to 49 of 50"]);
    harness.type_in("q");
    harness.assert_shows(&["Player X to move"]);
}

#[test]
fn a_mistyped_command_shows_the_rejection_and_a_suggestion() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.enter(&["unod"]);
    harness.assert_shows(&["The input must be a row value", "mean undo"]);
}

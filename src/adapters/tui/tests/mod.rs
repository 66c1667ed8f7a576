//! The screen with a real session behind it, and no thread or terminal between them.

mod keys;
mod pictures;

use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer};

use super::draw::draw;
use super::event::{Update, Wait};
use super::request::Request;
use super::screen::{Activity, Mode, Screen};
use super::{MenuOption, MenuRow};
use crate::domain::{
    Message, OutputSink, PortError, Preset, Seat, Session, SessionBuilder, SessionState, Status,
};

impl OutputSink for Screen {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.apply(Update::new(message, state));
        Ok(())
    }
}

struct Harness(Session<(), Screen>);

fn long_menu(_: &SessionState) -> Vec<MenuRow> {
    let option = |n| MenuOption { label: format!("{n} 世界"), about: "x".repeat(99), word: n };
    let row = |current| {
        let options = (0..100).map(|n: u8| option(n.to_string())).collect();
        MenuRow { title: "Row", options, current }
    };
    vec![row(0), row(50), row(99)]
}

impl Harness {
    fn new(builder: SessionBuilder) -> Self {
        Self::between(["X", "O"], builder)
    }

    fn between(symbols: [&str; 2], builder: SessionBuilder) -> Self {
        let builder = symbols.iter().fold(builder, |all, &it| all.add_player(it, Seat::human()));
        let screen = Screen::new(Mode::WithMenu { menu: long_menu, opens_at_menu: false });
        let mut harness = Self(builder.build((), screen).unwrap());
        harness.settle();
        harness
    }

    fn of(preset: Preset) -> Self {
        Self::new(SessionBuilder::new(preset.rules()).with_usual_notation(preset.notation()))
    }

    fn screen(&mut self) -> &mut Screen {
        self.0.output_mut()
    }

    fn settle(&mut self) {
        while self.0.advance().unwrap() == Status::Ready {}
        if let Status::Waiting(prompt) = self.0.status() {
            self.screen().asked(Wait::Input(prompt));
        }
    }

    fn send(&mut self, event: Event) {
        if let (Some(Request::Session(order)), Status::Waiting(prompt)) =
            (self.screen().react(event), self.0.status())
            && let Some(input) = order.input_for(Some(prompt), self.0.state().game())
        {
            self.screen().answered(Activity::Working);
            self.0.submit(input).unwrap();
            self.settle();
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

    fn point(&mut self, kind: MouseEventKind, column: u16, row: u16) {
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

//! Runs `noughts` in a pseudo-terminal, and shows what a user would see there.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{DATA_FOLDER, Desk, NOUGHTS, eventually};

pub struct Terminal {
    pty: Box<dyn MasterPty>,
    keys: Box<dyn Write>,
    child: Box<dyn Child + Send + Sync>,
    emulator: Emulator,
    settings_before: String,
    /// Holds the data folder of a command that has no desk of its own.
    _spare_desk: Desk,
}

/// A terminal emulator that the program's output is copied into.
#[derive(Clone)]
struct Emulator(Arc<Mutex<vt100::Parser>>);

impl Write for Emulator {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().process(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Terminal {
    /// Runs `noughts` with `arguments` in an 80x24 terminal.
    pub fn start(desk: &Desk, arguments: &str) -> Self {
        Self::with_no_color(desk, arguments, "")
    }

    /// Like [`start`](Self::start), with `NO_COLOR` set to `no_color`.
    pub fn with_no_color(desk: &Desk, arguments: &str, no_color: &str) -> Self {
        let mut command = CommandBuilder::new(NOUGHTS);
        command.args(shlex::split(arguments).unwrap());
        command.cwd(desk.path(""));
        command.env("NO_COLOR", no_color);
        command.env("NOUGHTS_HOME", desk.path(DATA_FOLDER));
        Self::run(command)
    }

    pub fn run(command: CommandBuilder) -> Self {
        Self::with_term("xterm", command)
    }

    /// Runs `command` with `TERM` set to `term`.
    pub fn with_term(term: &str, mut command: CommandBuilder) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings_before = format!("{:?}", pair.master.get_termios());
        command.env("TERM", term);
        command.env_remove("CLICOLOR");
        let spare_desk = Desk::new();
        if !command.iter_extra_env_as_str().any(|(name, _)| name == "NOUGHTS_HOME") {
            command.env("NOUGHTS_HOME", spare_desk.path(DATA_FOLDER));
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let emulator = Emulator(Arc::new(Mutex::new(vt100::Parser::new(24, 80, 0))));
        let (mut output, mut shown) = (pair.master.try_clone_reader().unwrap(), emulator.clone());
        std::thread::spawn(move || io::copy(&mut output, &mut shown));
        Self {
            keys: pair.master.take_writer().unwrap(),
            pty: pair.master,
            child,
            emulator,
            settings_before,
            _spare_desk: spare_desk,
        }
    }

    fn screen(&self) -> vt100::Screen {
        self.emulator.0.lock().unwrap().screen().clone()
    }

    /// Waits for the text to show, and returns the whole screen.
    pub fn expect(&self, text: &str) -> String {
        let shown = eventually(|| self.screen().contents().contains(text));
        assert!(shown, "no {text:?} in:\n{}", self.screen().contents());
        self.screen().contents()
    }

    /// Waits for the text to disappear.
    pub fn expect_no(&self, text: &str) {
        let gone = eventually(|| !self.screen().contents().contains(text));
        assert!(gone, "{text:?} stays in:\n{}", self.screen().contents());
    }

    /// Clicks on the first place that shows the text, once one does.
    pub fn click_on(&mut self, text: &str) {
        self.expect(text);
        let lines: Vec<_> = self.screen().rows(0, 80).collect();
        let row = lines.iter().position(|line| line.contains(text)).unwrap();
        let (before, _) = lines[row].split_once(text).unwrap();
        // A press and a release, in the SGR mouse encoding, which counts from 1.
        let (x, y) = (before.chars().count() + 1, row + 1);
        self.type_in(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"));
    }

    /// Sends the text as a bracketed paste if the program has enabled that, and otherwise as keys.
    pub fn paste(&mut self, text: &str) {
        match self.screen().bracketed_paste() {
            true => self.type_in(&format!("\x1b[200~{text}\x1b[201~")),
            false => self.type_in(text),
        }
    }

    /// Writes to the screen behind the program's back, as another process might.
    pub fn show_stray_output(&self, text: &str) {
        self.emulator.0.lock().unwrap().process(text.as_bytes());
    }

    pub fn has_colour(&self) -> bool {
        let screen = self.screen();
        let mut cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
        cells.any(|(row, col)| screen.cell(row, col).unwrap().fgcolor() != vt100::Color::Default)
    }

    pub fn type_in(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&self, cols: u16, rows: u16) {
        self.emulator.0.lock().unwrap().screen_mut().set_size(rows, cols);
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for the exit status, and checks that the terminal is left as it was found.
    pub fn wait(&mut self) -> u32 {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()), "it is still running");
        self.expect_restored();
        self.child.wait().unwrap().exit_code()
    }

    /// Waits for the terminal's settings and modes to be as they were before the program ran.
    pub fn expect_restored(&self) {
        assert!(eventually(|| format!("{:?}", self.pty.get_termios()) == self.settings_before));
        assert!(eventually(|| {
            let screen = self.screen();
            let mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || mouse)
        }));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

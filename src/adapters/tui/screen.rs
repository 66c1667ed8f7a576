//! The model of the user interface: everything that a frame shows.
//!
//! The session's messages and `controls` change it, and `draw` renders it.

use std::mem;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::clocks::Clocks;
use super::event::{Update, Wait};
use super::game_list::GameList;
use super::menu::{Menu, MenuRow};
use super::overlay::{Overlay, Pager, PagerContent};
use super::playback::Playback;
use super::setup_menu::name_fields;
use super::turn::{offered_choices, turn_in_words};
use super::viewport::{Scale, Viewport};
use crate::adapters::data_folder::games::{GameFolder, KeptGame, is_built_in};
use crate::adapters::puzzles::Caption;
use crate::adapters::text::printable;
use crate::adapters::view::picture::focus;
use crate::adapters::view::wording::{cause_in_words, describe};
use crate::app::replay::Timeline;
use crate::domain::{
    Cell, ColourChoice, Game, Guidance, Message, Notation, Player, Prompt, SessionState,
};

/// A notice with more lines or more characters than these opens in the pager.
const MAX_MESSAGE_LINES: usize = 3;
const MAX_MESSAGE_CHARS: usize = 240;

/// The time from a human's move until an AI starts on its reply. Without it, an instant reply would
/// appear together with the move, and a child could not tell which mark is new.
const REPLY_PAUSE: Duration = Duration::from_millis(400);

pub(super) struct Screen {
    mode: Mode,
    /// For the players, the score and the commands. Its game may be some moves behind `timeline`.
    state: SessionState,
    timeline: Timeline,
    playback: Playback,
    clocks: Clocks,
    /// How the puzzle stands, if the session is for one.
    caption: Option<Caption>,
    activity: Activity,
    /// Whose turn it is, who is thinking, or the open question.
    status: String,
    message: StatusMessage,
    cursor: Cell,
    /// The choice that Enter would make. At first there is none, so that a stray Enter makes none.
    selected_choice: Option<ColourChoice>,
    /// A move to scroll into view at the next frame.
    scroll_target: Option<Cell>,
    overlay: Option<Overlay>,
    /// The text after the colon, while a command is being typed.
    command_line: Option<String>,
    /// When the last key on the board was pressed, if it was a column's number.
    column_typed_at: Option<Instant>,
    /// The last key, if it was a column's letter, and where the cursor was before it.
    typed_letter: Option<(char, Cell)>,
    /// What to say when the kept game that is being opened has started.
    opening_notice: Option<String>,
    /// Where the last frame drew the board.
    viewport: Option<Viewport>,
    /// What else could be clicked in the last frame.
    click_targets: ClickTargets,
}

/// What the screen is used for.
pub(super) enum Mode {
    /// A library user's session. There is no menu, and AIs move at their own speed.
    Library,
    /// A session that knows the menu's command, and waits for a go-ahead before each AI move.
    WithMenu {
        menu_rows: fn(&SessionState) -> Vec<MenuRow>,
        opens_at_menu: bool,
        /// Where games are kept, if they are.
        games: Option<GameFolder>,
    },
    /// There is no session. The user steps through this state's game.
    Replay(Box<SessionState>),
}

/// What the session is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Waiting(Wait),
    /// Playing a move that the user chose on the board.
    Moving,
    /// Running a command.
    Working,
    /// Computing an AI's move.
    Thinking,
}

/// The message under the board: the last move, a hint, a rejection or a short notice.
#[derive(Default)]
pub(super) struct StatusMessage {
    pub(super) text: String,
    pub(super) is_warning: bool,
    /// Whether later moves leave it in place. A notice stays until the user's next input.
    is_pinned: bool,
}

pub(super) type ClickTargets = Vec<(Rect, ClickTarget)>;

/// What a click on a part of the screen does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClickTarget {
    /// Presses this key.
    Key(KeyCode),
    /// Selects an option in the menu.
    MenuOption { row: usize, option: usize },
    /// Opens the game at this place in My games.
    KeptGame(usize),
    /// Shows the position after this number of moves.
    Seek(usize),
}

impl Screen {
    pub(super) fn new(mode: Mode) -> Self {
        let state = match &mode {
            Mode::Replay(state) => SessionState::clone(state),
            _ => SessionState::default(),
        };
        let mut screen = Self {
            mode,
            timeline: Timeline::new(state.clone()),
            cursor: state.game().rules().size().centre(),
            state,
            playback: Playback::new(),
            clocks: Clocks::default(),
            selected_choice: None,
            caption: None,
            activity: Activity::Moving,
            status: String::new(),
            message: StatusMessage::default(),
            scroll_target: None,
            overlay: None,
            command_line: None,
            column_typed_at: None,
            typed_letter: None,
            opening_notice: None,
            viewport: None,
            click_targets: Vec::new(),
        };
        if screen.is_replay() {
            screen.move_cursor_to(screen.state.game().moves().first().copied());
            screen.pause_at(0);
        }
        screen
    }

    // Following the session.

    pub(super) fn apply(&mut self, Update { message, text, state, clock }: Update) {
        self.follow_turn(&message);
        self.clocks.set_reading(clock);
        // `Board` follows a change of names. It must not move a viewer who has stepped back.
        if let Some(state) = state {
            let shown = (!self.timeline.is_at_end() && matches!(message, Message::Board(_)))
                .then(|| self.timeline.shown());
            self.timeline = Timeline::new(state.clone());
            self.timeline.seek(shown.unwrap_or(usize::MAX));
            self.state = state;
        }
        match message {
            Message::GameStarted => self.on_game_started(),
            Message::Prompt(_) if self.caption.is_some() => {
                self.status = self.caption.as_ref().map(Caption::status).unwrap_or_default();
            }
            Message::Prompt(Prompt::Move(_) | Prompt::Colour(_)) => self.show_whose_turn(),
            Message::Prompt(_) => self.status = text,
            Message::Thinking(_) => {
                self.status = text;
                self.activity = Activity::Thinking;
            }
            Message::Moved { cell, .. } => self.on_moved(cell, text),
            Message::Chose { player, choice } => {
                self.playback.restart_timer();
                // An AI that has taken White moves at once, which would hide what it chose.
                let is_news = !self.state.players()[player.index()].is_human();
                match is_news && choice != ColourChoice::More && !self.is_spectating() {
                    true => self.show_notice(text),
                    false => self.inform(text),
                }
            }
            Message::ChoiceSuggested(choice) => {
                self.selected_choice = Some(choice);
                self.inform(text);
            }
            Message::Undone(moves) | Message::Redone(moves) => {
                self.scroll_target = moves.first().copied();
                self.inform(text);
            }
            Message::Seated(_) => self.inform(text),
            Message::Rejected(_) => self.warn(text),
            Message::Guidance(guidance) => self.on_guidance(&guidance, &text),
            Message::Board(around) => self.move_cursor_to(around),
            Message::Help => self.open_pager(PagerContent::Help),
            Message::Suggestion { cell, .. } => {
                self.move_cursor_to(Some(cell));
                self.inform(text);
            }
            Message::Notice(_) => self.show_notice(text),
            Message::GameOver(outcome) => {
                self.inform(cause_in_words(&outcome, &self.state).unwrap_or_default());
            }
            _ => {}
        }
    }

    /// Notes whether `message` begins a turn or ends one.
    fn follow_turn(&mut self, message: &Message) {
        use Message::{Chose, GameOver, GameStarted, Moved, Redone, Seated, Thinking, Undone};

        match message {
            Message::Prompt(Prompt::Move(_) | Prompt::Colour(_)) | Thinking(_) => {
                self.clocks.set_turn_open(true);
            }
            GameStarted
            | Moved { .. }
            | Chose { .. }
            | Undone(_)
            | Redone(_)
            | Seated(_)
            | GameOver(_) => {
                self.clocks.set_turn_open(false);
                self.selected_choice = None;
            }
            _ => {}
        }
    }

    fn on_game_started(&mut self) {
        self.viewport = None;
        self.move_cursor_to(None);
        self.inform(String::new());
        if let Some(notice) = self.opening_notice.take() {
            self.show_notice(notice);
        }
        self.playback.restart_timer();
        if let Mode::WithMenu { opens_at_menu, .. } = &mut self.mode
            && mem::take(opens_at_menu)
            && self.game().mark_count() == 0
        {
            self.open_menu();
        }
    }

    pub(super) fn on_game_opened(&mut self, kept: &KeptGame) {
        let program = kept.saved().players().iter().find(|player| !is_built_in(player));
        self.opening_notice = if kept.saved().game().is_over() {
            Some("Press , and . to step through this game, or Home for its start".into())
        } else {
            program.map(|player| {
                let symbol = printable(player.symbol());
                format!("{symbol} was a program, which a kept game never starts. Play {symbol} yourself, or type :ai LEVEL")
            })
        };
    }

    fn on_moved(&mut self, cell: Cell, text: String) {
        self.timeline.push(cell);
        self.playback.restart_timer();
        if self.timeline.is_at_end() {
            // A move that the user chose on the board was in view, and the cursor may have moved
            // on since. Scrolling back to it would drag the cursor along.
            self.scroll_target = (self.activity != Activity::Moving).then_some(cell);
            // The choice's buttons take the message's line.
            self.inform(if self.offered_choices().is_empty() { text } else { String::new() });
        }
    }

    /// Rewords guidance that names a command, where the screen has a key for that command.
    fn on_guidance(&mut self, guidance: &Guidance, text: &str) {
        match guidance {
            Guidance::NoCommand(_) => self.message.text += &format!("\n{text}"),
            Guidance::GameLeft => {
                self.show_notice("Press u to go back to the game that you left".into());
            }
            Guidance::AiAvailable if self.has_menu() => {
                self.inform("Press m to play against the computer, or another game".into());
            }
            Guidance::AiAvailable => {}
        }
    }

    pub(super) fn on_session_waiting(&mut self, wait: Wait) {
        self.activity = Activity::Waiting(wait);
        if wait == Wait::AiGoAhead {
            self.clocks.set_turn_open(false);
            self.show_whose_turn();
        }
    }

    pub(super) fn on_input_sent(&mut self, activity: Activity) {
        self.activity = activity;
        self.status = "Working…".into();
        self.clear_message();
    }

    fn show_whose_turn(&mut self) {
        self.status = if self.timeline.is_at_end() {
            turn_in_words(self.timeline.state())
        } else {
            let mut latest = self.timeline.clone();
            latest.seek(usize::MAX);
            turn_in_words(latest.state())
        };
    }

    // The clocks, and the opening rule's choices.

    pub(super) fn clocks(&self) -> &Clocks {
        &self.clocks
    }

    #[cfg(test)]
    pub(super) fn set_clocks(&mut self, clocks: Clocks) {
        self.clocks = clocks;
    }

    /// Nobody's time runs while the menu, My games or the pager hides the board.
    pub(super) fn pause_clocks_while_covered(&mut self) {
        self.clocks.set_paused(self.overlay.is_some());
    }

    /// What a human may choose now. It is empty unless the opening rule asks one for a choice.
    pub(super) fn offered_choices(&self) -> &'static [ColourChoice] {
        if self.can_seek() { &[] } else { offered_choices(self.timeline.state()) }
    }

    pub(super) fn selected_choice(&self) -> Option<ColourChoice> {
        self.selected_choice
    }

    /// Selects the next choice in the direction of `offset`, or the first if none is selected.
    pub(super) fn move_choice_by(&mut self, offset: isize) {
        let choices = self.offered_choices();
        let selected = choices.iter().position(|&choice| Some(choice) == self.selected_choice);
        let next = selected.map_or(0, |index| index.saturating_add_signed(offset));
        self.selected_choice = choices.get(next).or(choices.last()).copied();
    }

    // Puzzles.

    pub(super) fn caption(&self) -> Option<&Caption> {
        self.caption.as_ref()
    }

    /// The status is blank from here to the next prompt, while a line is played out.
    pub(super) fn set_caption(&mut self, caption: Caption) {
        if caption.area != self.caption.as_ref().and_then(|old| old.area) {
            self.scroll_target = caption.area.map(|area| area.clamp(self.cursor));
        }
        self.caption = Some(caption);
        self.status.clear();
    }

    /// What Enter does, if a puzzle waits for it.
    pub(super) fn puzzle_pause(&self) -> Option<&'static str> {
        self.caption.as_ref()?.pause
    }

    // The game, and what the user may do with it.

    /// The position that is shown. After seeking, it is not the latest one.
    pub(super) fn game(&self) -> &Game {
        self.timeline.game()
    }

    pub(super) fn state(&self) -> &SessionState {
        &self.state
    }

    /// The seat of the player whose turn it is in the position that is shown.
    pub(super) fn acting_seat(&self) -> usize {
        let shown = self.timeline.state();
        shown.seat(shown.actor())
    }

    pub(super) fn activity(&self) -> Activity {
        self.activity
    }

    pub(super) fn has_menu(&self) -> bool {
        matches!(self.mode, Mode::WithMenu { .. })
    }

    pub(super) fn is_replay(&self) -> bool {
        matches!(self.mode, Mode::Replay(_))
    }

    /// Whether the user only watches, and [`Playback`] sets the speed of the game.
    pub(super) fn is_spectating(&self) -> bool {
        match self.mode {
            Mode::Library => false,
            Mode::WithMenu { .. } => !self.state.players().iter().any(Player::is_human),
            Mode::Replay(_) => true,
        }
    }

    /// Whether the user may look at earlier positions.
    pub(super) fn can_seek(&self) -> bool {
        self.is_spectating() || self.state.game().is_over()
    }

    /// Whether the user has stepped back through their own finished game, and may play on from there.
    pub(super) fn is_rewound(&self) -> bool {
        self.has_menu() && !self.is_spectating() && !self.timeline.is_at_end()
    }

    /// Whether the user may choose a move on the board.
    pub(super) fn is_playable(&self) -> bool {
        (!self.can_seek() || self.is_rewound())
            && !self.game().is_over()
            && self.offered_choices().is_empty()
            && self.puzzle_pause().is_none()
    }

    /// Whether the session will add moves to the timeline.
    pub(super) fn expects_more_moves(&self) -> bool {
        !self.is_replay() && !self.state.game().is_over()
    }

    /// Whether the last move is shown, and no more will come.
    pub(super) fn is_at_final_move(&self) -> bool {
        self.timeline.is_at_end() && !self.expects_more_moves()
    }

    pub(super) fn has_command(&self, word: &str) -> bool {
        self.state.help().iter().any(|line| line.usage().split([' ', ',']).next() == Some(word))
    }

    /// Whether one digit is a whole move: under gravity, on a board of up to nine columns.
    pub(super) fn digit_plays_column(&self) -> bool {
        let rules = self.game().rules();
        rules.has_gravity() && rules.size().sides().is_some_and(|(_, cols)| cols <= 9)
    }

    /// Whether a move such as `h8` may start with `letter` now.
    pub(super) fn is_column_letter(&self, letter: char) -> bool {
        let (rules, letter) = (self.game().rules(), letter.to_ascii_lowercase().to_string());
        let has_column =
            || rules.size().area().cols().any(|col| Notation::Letters.column_label(col) == letter);
        let uses_letters = self.state.notation() == Notation::Letters && !rules.has_gravity();
        uses_letters && (self.is_playable() || !self.offered_choices().is_empty()) && has_column()
    }

    /// Whether the left and right arrows step through the moves, and do not move the cursor.
    pub(super) fn arrows_seek(&self) -> bool {
        self.is_replay() || (self.is_spectating() && !self.scrolls_sideways())
    }

    // Playback and seeking.

    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(super) fn playback(&self) -> &Playback {
        &self.playback
    }

    pub(super) fn playback_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// When to call [`start_next_move`](Self::start_next_move), if a move is to come without a key.
    /// A user who `has_typed_ahead` is not kept waiting.
    pub(super) fn next_move_due(&self, has_typed_ahead: bool) -> Option<Instant> {
        let ai_is_waiting = self.activity == Activity::Waiting(Wait::AiGoAhead);
        if matches!(self.overlay, Some(Overlay::Menu(_) | Overlay::Games(_))) {
            None
        } else if !self.is_spectating() {
            let pauses = self.follows_a_turn_to_show() && !has_typed_ahead;
            let pause = if pauses { REPLY_PAUSE } else { Duration::ZERO };
            ai_is_waiting.then(|| self.playback.last_move_at() + pause)
        } else if self.overlay.is_none() && (ai_is_waiting || !self.timeline.is_at_end()) {
            self.playback.due()
        } else {
            None
        }
    }

    /// Whether the last turn was a human's, or one of several in a row that an opening gives an AI.
    fn follows_a_turn_to_show(&self) -> bool {
        let state = self.timeline.state();
        state.turns_backwards().nth(1).is_some_and(|turn| {
            state.players()[turn.player.index()].is_human() || turn.player == state.actor()
        })
    }

    /// Shows the timeline's next move. Returns true if there is none, so that an AI must make it.
    pub(super) fn start_next_move(&mut self) -> bool {
        self.playback.consume_step();
        let ai_must_move = self.timeline.is_at_end();
        if ai_must_move {
            self.activity = Activity::Thinking;
        } else {
            self.seek(self.timeline.shown() + 1);
        }
        ai_must_move
    }

    /// Pauses playback, and shows the position after `count` moves.
    pub(super) fn pause_at(&mut self, count: usize) {
        self.playback.set_paused(true);
        self.seek(count);
    }

    fn seek(&mut self, count: usize) {
        self.timeline.seek(count);
        self.playback.restart_timer();
        let (game, state) = (self.timeline.game(), &self.state);
        self.scroll_target = game.last_move();
        let ending_text = game.outcome().and_then(|outcome| cause_in_words(outcome, state));
        let move_text = game.last_move().map(|cell| {
            let player = game.mover_of(self.timeline.shown() - 1);
            describe(&Message::Moved { player, cell }, self.timeline.state())
        });
        let text = ending_text.or(move_text).unwrap_or_default();
        self.message = StatusMessage { text, ..StatusMessage::default() };
    }

    // The cursor, and scrolling.

    pub(super) fn cursor(&self) -> Cell {
        self.cursor
    }

    /// The cell that Enter would mark: the cursor's or, under gravity, where a mark would land.
    pub(super) fn target_cell(&self) -> Option<Cell> {
        match self.game().rules().has_gravity() {
            true => self.game().landing(self.cursor.col),
            false => Some(self.cursor),
        }
    }

    /// Puts the cursor on a cell that the last frame showed.
    pub(super) fn point_at(&mut self, cell: Cell) {
        self.cursor = cell;
    }

    /// Puts the cursor as near to `cell` as the board allows. `None` stands for the last move.
    pub(super) fn move_cursor_to(&mut self, cell: Option<Cell>) {
        self.cursor = focus(self.game(), cell);
        self.cancel_scroll();
    }

    pub(super) fn move_cursor_by(&mut self, rows: i32, cols: i32) {
        self.move_cursor_to(Some(self.cursor.offset(rows, cols)));
        // Under gravity, this scrolls a tall board to where the mark will land.
        if cols != 0
            && let Some(target) = self.target_cell()
        {
            self.cursor = target;
        }
    }

    pub(super) fn note_column_typed(&mut self) {
        self.column_typed_at = Some(Instant::now());
    }

    pub(super) fn take_column_typed_at(&mut self) -> Option<Instant> {
        self.column_typed_at.take()
    }

    pub(super) fn note_letter_typed(&mut self, letter: char) {
        self.typed_letter = Some((letter, self.cursor));
    }

    pub(super) fn take_typed_letter(&mut self) -> Option<(char, Cell)> {
        self.typed_letter.take()
    }

    pub(super) fn scroll_target(&self) -> Option<Cell> {
        self.scroll_target
    }

    pub(super) fn cancel_scroll(&mut self) {
        self.scroll_target = None;
    }

    pub(super) fn viewport(&self) -> Option<Viewport> {
        self.viewport
    }

    /// Fits the board into `area`, and scrolls it to the latest move and the cursor. If both do not
    /// fit, the cursor goes to the move.
    pub(super) fn update_viewport(&mut self, area: Rect, scale: Scale) -> Viewport {
        let top_left = self.viewport.map(|viewport| viewport.visible().top_left());
        let size = self.game().rules().size();
        let mut viewport = Viewport::new(area, size, scale, top_left, self.cursor);
        if let Some(latest_move) = self.scroll_target.take() {
            viewport.scroll_to(latest_move);
            if !viewport.visible().contains(self.cursor) {
                self.cursor = latest_move;
            }
        }
        viewport.scroll_to(self.cursor);
        self.viewport = Some(viewport);
        viewport
    }

    pub(super) fn clear_viewport(&mut self) {
        self.viewport = None;
    }

    /// Whether the board is wider than the part of it that is shown.
    pub(super) fn scrolls_sideways(&self) -> bool {
        let board = self.game().rules().size().area();
        self.viewport.is_some_and(|viewport| viewport.visible().cols() != board.cols())
    }

    pub(super) fn set_click_targets(&mut self, targets: ClickTargets) {
        self.click_targets = targets;
    }

    pub(super) fn click_target_at(&self, x: u16, y: u16) -> Option<ClickTarget> {
        let found = self.click_targets.iter().find(|(area, _)| area.contains((x, y).into()));
        found.map(|&(_, target)| target)
    }

    // Overlays and the command line.

    pub(super) fn overlay(&self) -> Option<&Overlay> {
        self.overlay.as_ref()
    }

    pub(super) fn overlay_mut(&mut self) -> Option<&mut Overlay> {
        self.overlay.as_mut()
    }

    pub(super) fn open_menu(&mut self) {
        let Mode::WithMenu { menu_rows, games, .. } = &self.mode else { return };
        let games = games.as_ref().filter(|_| !self.has_game_in_play());
        let unfinished = games.and_then(GameFolder::latest_unfinished);
        let menu = Menu::new(menu_rows(&self.state), name_fields(&self.state), unfinished);
        self.overlay = Some(Overlay::Menu(Box::new(menu)));
    }

    /// Whether a game has begun, and is not over.
    pub(super) fn has_game_in_play(&self) -> bool {
        let game = self.state.game();
        (game.mark_count() > 0 || self.timeline.move_count() > 0) && !game.is_over()
    }

    pub(super) fn keeps_games(&self) -> bool {
        matches!(self.mode, Mode::WithMenu { games: Some(_), .. })
    }

    pub(super) fn open_game_list(&mut self) {
        if let Mode::WithMenu { games: Some(games), .. } = &self.mode {
            self.overlay = Some(Overlay::Games(GameList::new(games.list())));
            self.clear_message();
        }
    }

    /// Whether Enter in `menu` starts a new game. An unchanged menu never discards a game in play.
    pub(super) fn menu_starts_new_game(&self, menu: &Menu) -> bool {
        menu.is_changed() || self.state.game().is_over()
    }

    pub(super) fn open_pager(&mut self, content: PagerContent) {
        self.overlay = Some(Overlay::Pager(Pager::new(content)));
    }

    pub(super) fn close_overlay(&mut self) {
        self.overlay = None;
    }

    pub(super) fn command_line(&self) -> Option<&str> {
        self.command_line.as_deref()
    }

    /// Opens the command line if it is closed, and returns its text for editing.
    pub(super) fn edit_command_line(&mut self) -> &mut String {
        self.command_line.get_or_insert_default()
    }

    /// Closes the command line, and returns its text.
    pub(super) fn close_command_line(&mut self) -> String {
        self.command_line.take().unwrap_or_default()
    }

    // The status line, and the message above it.

    pub(super) fn status(&self) -> &str {
        &self.status
    }

    pub(super) fn message(&self) -> &StatusMessage {
        &self.message
    }

    pub(super) fn clear_message(&mut self) {
        self.message = StatusMessage::default();
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.message = StatusMessage { text: text.into(), is_warning: true, is_pinned: false };
    }

    fn show_notice(&mut self, text: String) {
        if text.lines().count() > MAX_MESSAGE_LINES || text.chars().count() > MAX_MESSAGE_CHARS {
            self.open_pager(PagerContent::Notice(text));
        } else {
            self.message = StatusMessage { text, is_warning: false, is_pinned: true };
        }
    }

    /// Shows `text`, unless a notice is pinned.
    fn inform(&mut self, text: String) {
        if !self.message.is_pinned {
            self.message = StatusMessage { text, ..StatusMessage::default() };
        }
    }
}

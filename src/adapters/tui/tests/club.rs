//! The clocks and Swap2.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEventKind};

use super::{Harness, NOW};
use crate::adapters::ScriptedStrategy;
use crate::adapters::play::built_in_ai;
use crate::adapters::tui::setup_menu;
use crate::domain::ColourChoice::{Black, More, White};
use crate::domain::{Input, OpeningRule, PlayerId, Preset, Seat, SessionBuilder};

/// Gomoku by Swap2, with five minutes and three seconds a move. Mia opens.
fn mia_against(opponent: Seat) -> Harness {
    let builder = SessionBuilder::new(Preset::Gomoku.rules())
        .with_usual_notation(Preset::Gomoku.notation())
        .with_clock("5m+3s".parse().unwrap())
        .with_opening_rule(OpeningRule::Swap2)
        .with_ai_command(built_in_ai)
        .add_player("X", Seat::human().with_name("Mia"))
        .add_player("O", opponent);
    Harness::seated(builder, setup_menu::rows)
}

fn mia_against_ben() -> Harness {
    mia_against(Seat::human().with_name("Ben"))
}

fn at_bens_choice() -> Harness {
    let mut harness = mia_against_ben();
    harness.type_in("h8\ri9\rj7\r");
    harness
}

impl Harness {
    fn wait(&mut self, milliseconds: u64) {
        self.screen().pause_clocks_while_covered();
        NOW.set(NOW.get() + Duration::from_millis(milliseconds));
    }

    fn click_on(&mut self, text: &str) {
        let shown = self.text_at(80, 24);
        let (y, line) = (0..).zip(shown.lines()).find(|(_, line)| line.contains(text)).unwrap();
        let x = line.split_once(text).unwrap().0.chars().count() as u16;
        self.mouse(MouseEventKind::Down(MouseButton::Left), x, y);
    }

    /// The symbols and the names, in turn order.
    fn line_up(&self) -> String {
        let players = self.0.state().players().iter();
        Vec::from_iter(players.map(|it| format!("{} {}", it.symbol(), it.label()))).join(", ")
    }
}

#[test]
fn only_the_actors_clock_ticks_and_what_is_shown_is_what_is_charged() {
    let mut harness = mia_against_ben();
    harness.wait(10_400);
    harness.assert_shows(&["Clock 5m+3s", "X Mia     4:50", "O Ben     5:00"]);
    assert_eq!(harness.screen().clocks().next_tick(), Some(Duration::from_millis(601)));
    harness.type_in("h8\r");
    harness.wait(2_000);
    harness.assert_shows(&["X Mia     4:51", "O Ben     5:00"]);
    let clock = harness.0.state().clock().unwrap();
    assert_eq!(clock.left(PlayerId::FIRST), Duration::from_millis(292_600));
}

#[test]
fn no_time_passes_in_the_menu_or_the_help() {
    for key in ["m", "?"] {
        let mut harness = mia_against_ben();
        harness.type_in(key);
        harness.wait(3_600_000);
        assert_eq!(harness.screen().clocks().next_tick(), None);
        harness.press(KeyCode::Esc);
        harness.wait(1_000);
        harness.type_in("h8\r");
        harness.assert_shows(&["X Mia     5:02"]);
    }
}

#[test]
fn low_time_stands_out_without_colour_and_a_loss_on_time_stays() {
    let mut harness = at_bens_choice();
    harness.wait(292_700);
    harness.assert_shows(&["O Ben  !0:07.3"]);
    assert!(!harness.screen().clocks().has_flag_fallen());
    harness.wait(7_300);
    assert!(harness.screen().clocks().has_flag_fallen());
    harness.0.submit(Input::Elapsed(Duration::ZERO)).unwrap();
    harness.advance_to_prompt();
    harness.assert_shows(&["Ben has run out of time", "Mia wins", "!0:00.0"]);
    assert_eq!(harness.screen().clocks().next_tick(), None);
    harness.type_in("u");
    harness.assert_shows(&["cannot be undone", "Mia wins"]);
}

#[test]
fn a_narrow_screen_has_the_whole_board_the_clocks_and_the_choice() {
    insta::assert_snapshot!(at_bens_choice().text_at(40, 20));
}

#[test]
fn a_choice_is_made_by_number_by_arrows_by_name_or_by_mouse() {
    for (keys, choice) in [
        ("1", Black),
        ("2", White),
        ("3", More),
        ("b\r", Black),
        ("W\r", White),
        ("black\r", Black),
        ("white\r", White),
        ("more\r", More),
    ] {
        let mut harness = at_bens_choice();
        harness.type_in(keys);
        assert_eq!((harness.0.state().choices(), harness.moves().len()), (&[choice][..], 3));
    }
    let mut harness = at_bens_choice();
    (0..9).for_each(|_| harness.press(KeyCode::Right));
    harness.press(KeyCode::Enter);
    harness.assert_shows(&["Ben: place 2 stones, O first"]);
    harness.type_in("a1\ra2\r");
    harness.assert_shows(&["Mia: choose a colour", "▸X Mia"]);
    harness.click_on("Take White (O)");
    assert_eq!(harness.line_up(), "X Ben, O Mia");
    harness.assert_shows(&["Mia (O) to move"]);
}

#[test]
fn a_move_or_a_stray_enter_makes_no_choice() {
    for keys in ["\r", " ", "h1\r", "b2\r", "m1\r", "4", "y"] {
        let mut harness = at_bens_choice();
        harness.type_in(keys);
        assert_eq!((harness.0.state().choices(), harness.moves().len()), (&[][..], 3), "{keys:?}");
        harness.assert_shows(&["Ben: choose a colour"]);
    }
}

#[test]
fn a_swap_moves_the_symbols_and_leaves_each_person_their_line_and_each_stone_its_colour() {
    let mut harness = at_bens_choice();
    let stones = |harness: &mut Harness| {
        let frame = harness.frame(80, 24);
        let on_board = (1..20).flat_map(|y| (0..60).map(move |x| (x, y))).map(|at| &frame[at]);
        Vec::from_iter(on_board.filter(|it| ["X", "O"].contains(&it.symbol())).map(|it| it.fg))
    };
    let before = stones(&mut harness);
    harness.wait(60_000);
    harness.type_in("1");
    assert_eq!((before.len(), stones(&mut harness)), (3, before));
    harness.enter(&["resign"]);
    insta::assert_snapshot!(harness.text_at(80, 24));
    harness.type_in("uu");
    harness.assert_shows(&["Ben: choose a colour", "O Ben     4:00"]);
}

#[test]
fn the_menu_shows_the_set_up_as_it_was_before_a_swap() {
    let mut harness = at_bens_choice();
    harness.type_in("1m");
    harness.assert_shows(&["[Mia (X)]", "X: Mia", "O: Ben", "[5m+3s]", "[Swap2]", "Carry on"]);
    harness.type_in("n");
    assert_eq!(harness.line_up(), "X Mia, O Ben");
    harness.assert_shows(&["Mia: place 3 stones, X first"]);
}

#[test]
fn the_menu_offers_the_opening_rule_only_where_it_applies() {
    let mut harness = mia_against_ben();
    harness.type_in("ml");
    harness.assert_shows(&["[Renju]", "[Swap2]"]);
    harness.type_in("l");
    assert!(!harness.text_at(80, 24).contains("Swap2"));
    harness.type_in("kl\r");
    let rules = harness.0.state().club().rules();
    assert_eq!((rules.time_control, rules.opening_rule), ("10m+5s".parse().ok(), None));

    harness.type_in("mhhk");
    harness.click_on("Swap2");
    harness.click_on("None");
    let smallest = harness.text_at(40, 14);
    assert!(["[None]", "[Swap2]", "Play"].iter().all(|it| smallest.contains(it)), "{smallest}");
    harness.type_in("\r");
    let rules = harness.0.state().club().rules();
    assert_eq!((rules.time_control, rules.opening_rule), (None, Some(OpeningRule::Swap2)));
}

#[test]
fn against_an_ai_the_opener_may_paste_the_stones_and_go_back_to_any_of_them() {
    let mut harness = mia_against(Seat::ai("scripted", ScriptedStrategy::new([(1, 1), (1, 2)])));
    harness.enter(&["h8i9j7"]);
    harness.assert_shows(&["Player O takes white", "4 O a15", "X Mia     5:09"]);
    harness.enter(&["resign"]);
    harness.type_in(",a1\r");
    harness.assert_shows(&["The computer moves here"]);
    harness.type_in(",,a1\r");
    assert_eq!(harness.moves(), [(8, 8), (15, 1)]);
    harness.assert_shows(&["Mia: place the last stone, X"]);
}

#[test]
fn play_from_before_a_swap_has_the_players_in_their_old_places() {
    let mut harness = at_bens_choice();
    harness.type_in("1a1\r");
    harness.enter(&["resign"]);
    harness.type_in(",,a2\r");
    assert_eq!(harness.line_up(), "X Mia, O Ben");
    harness.assert_shows(&["Ben: choose a colour"]);
    assert_eq!(harness.0.state().score().wins(PlayerId::FIRST), 1);
}

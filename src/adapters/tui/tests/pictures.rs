use ratatui::crossterm::event::KeyCode;

use super::Harness;
use crate::domain::{
    Cell, CommandRow, Effect, Ending, Game, Keyword, PlayerId, Preset, Rules, SessionBuilder,
};

fn with_command(effect: Effect) -> Harness {
    let row = CommandRow::new(Keyword::new(["go"]), effect);
    Harness::new(SessionBuilder::new(Rules::default()).add_command(row))
}

#[test]
fn every_size_of_terminal_shows_the_cursor_or_says_that_it_is_too_small() {
    let plain =
        ["3", "1x100", "100x2", "15", "infinite"].map(|size| Rules::new(size.parse().unwrap()));
    let falling = plain.iter().filter_map(|rules| rules.with_gravity().ok());
    let sizes = [(0, 0), (1, 70), (39, 14), (250, 13), (40, 14), (41, 70), (80, 24), (250, 70)];
    for rules in falling.chain(plain).chain([Preset::FourInARow.rules()]) {
        let mut game = Game::new(rules);
        let corner = rules.size().area().clamp(Cell::new(-1_000_000, 1_000_000));
        game.play(game.landing(corner.col).unwrap_or(corner)).unwrap();
        let mut harness = Harness::between(["X", "❌"], SessionBuilder::resume(game));
        harness.screen().warn("long news ".repeat(20));
        for (width, height) in sizes {
            for keys in ["m", "?", ":世界世界世界世界世界世界世界世界世界世界"]
            {
                harness.type_in(keys);
                harness.frame(width, height);
                harness.press(KeyCode::Esc);
            }
            let screen = harness.screen();
            let in_sight = screen.viewport.is_some_and(|view| view.visible.contains(screen.cursor));
            assert_eq!(in_sight, width >= 40 && height >= 14, "{rules:?} at {width}x{height}");
        }
    }
}

#[test]
fn a_narrow_menu_keeps_each_choice_in_sight() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.type_in("m");
    let shown = harness.text_at(40, 14);
    assert!(["[0 ", "[50 ", "[99 ", "Play"].iter().all(|text| shown.contains(text)), "{shown}");
}

#[test]
fn letters_govern_the_labels_the_panel_and_the_news() {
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
    let looks = |harness: &mut Harness| {
        let frame = harness.frame(80, 24);
        let spots = frame.content.into_iter().enumerate().skip(80).take(4 * 80);
        let symbols = spots.filter(|(_, spot)| ["X", "O"].contains(&spot.symbol()));
        symbols.collect::<Vec<_>>()
    };
    let before = looks(&mut harness);
    harness.enter(&["swap"]);
    harness.assert_shows(&["Player O to move", "▸O"]);
    assert_eq!((before.len(), looks(&mut harness)), (2, before));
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
fn a_mistyped_command_shows_the_rejection_and_the_pointer() {
    let mut harness = Harness::of(Preset::TicTacToe);
    harness.enter(&["unod"]);
    harness.assert_shows(&["The input must be a row value", "mean undo"]);
}

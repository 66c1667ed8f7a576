//! Whole games of each preset, by touch on a phone and by keyboard on a desktop.

use super::{App, DESKTOP, MY_TURN, PHONE, PIECES};
use crate::Browser;
use crate::driver::Engine;
use crate::service::eventually;

type Cell = (i32, i32);

const FIVE: &[Cell] = &[(8, 8), (9, 8), (8, 9), (9, 9), (8, 10), (9, 10), (8, 7), (7, 7), (8, 6)];

/// Each preset, with where the keyboard starts, the moves of a game, and its result.
const GAMES: [(&str, Cell, &[Cell], &str); 5] = [
    ("tic-tac-toe", (2, 2), &[(2, 2), (1, 2), (1, 1), (3, 2), (3, 3)], "Player X wins"),
    (
        "four-in-a-row",
        (6, 4),
        &[(6, 4), (6, 5), (5, 4), (5, 5), (4, 4), (6, 1), (3, 4)],
        "Red wins",
    ),
    ("gomoku", (8, 8), FIVE, "Black wins"),
    ("renju", (8, 8), FIVE, "Black wins"),
    (
        "infinite",
        (2, 2),
        &[(2, 2), (1, 2), (2, 1), (1, 1), (2, 0), (0, 0), (2, -1), (3, 3), (2, 3)],
        "Black wins",
    ),
];

fn name(preset: &str, (row, col): Cell) -> String {
    match preset {
        "gomoku" | "renju" => format!("{}{}", char::from(b'a' + col as u8 - 1), 16 - row),
        _ => format!("{row},{col}"),
    }
}

fn tab_to(app: &App, selector: &str) {
    let focused = format!("{selector}:focus");
    for _ in 0..20 {
        if app.count(&focused) == 1 {
            return;
        }
        app.press(Browser::TAB);
    }
    panic!("Tab does not reach {selector}");
}

fn by_touch(app: &App) {
    app.resize(PHONE.0, PHONE.1);
    app.open("");
    app.tap("[value=person]");
    for (preset, _, moves, result) in GAMES {
        app.wait_for(".home:not(.loading)");
        app.tap(&format!("[name={preset}]"));
        for &cell in moves {
            app.play(&name(preset, cell));
        }
        app.wait_for_text(".status", result);
        assert_eq!((app.count(PIECES), app.count(".board .won")), (moves.len() as u64, 1));
        assert!(!app.overflows(), "{preset}");
        app.tap("[aria-label=Home]");
    }
}

fn by_keyboard(app: &App) {
    app.resize(DESKTOP.0, DESKTOP.1);
    app.open("");
    for (preset, mut cursor, moves, result) in GAMES {
        app.wait_for(".home:not(.loading)");
        tab_to(app, &format!("[name={preset}]"));
        app.press(Browser::ENTER);
        app.wait_for("[role=gridcell]:focus");
        for (number, &(row, col)) in (1..).zip(moves) {
            let steps = |by: i32, [back, on]: [&str; 2]| {
                (if by < 0 { back } else { on }).repeat(by.unsigned_abs() as usize)
            };
            let down = steps(row - cursor.0, [Browser::UP, Browser::DOWN]);
            let across = steps(col - cursor.1, [Browser::LEFT, Browser::RIGHT]);
            app.press(&[&down, &across, Browser::ENTER].concat());
            app.wait_for_count(PIECES, number);
            cursor = (row, col);
        }
        app.wait_for_text(".status", result);
        assert_eq!(app.count(&format!("{}:focus", super::cell(&name(preset, cursor)))), 1);
        app.go("back");
    }
}

fn play_all(app: &App) {
    by_touch(app);
    by_keyboard(app);
    app.expect_kept(2 * GAMES.len() as u64);
}

#[test]
#[ignore = "needs a browser"]
fn from_disk() {
    play_all(&App::on_disk(Engine::chosen()));
}

#[test]
#[ignore = "needs a browser"]
fn from_a_sub_folder_of_a_server() {
    play_all(&App::hosted(Engine::chosen()));
}

#[test]
#[ignore = "needs a browser"]
fn offline() {
    let mut app = App::hosted(Engine::chosen());
    app.open("");
    app.wait_until_cached();
    app.server = None;
    play_all(&app);
}

#[test]
#[ignore = "needs a browser"]
fn against_expert() {
    let app = App::on_disk(Engine::chosen());
    for (preset, ..) in GAMES {
        app.open(&format!("game={preset}&ai=expert&think=100ms"));
        let is_over = || app.count(".status.over") == 1;
        while eventually(|| is_over() || app.count(MY_TURN) == 1) && !is_over() {
            // The player takes free cells that are far apart, and so loses soon.
            let script = "const free = [...document.querySelectorAll('[aria-label$=\", empty\"]')];
                const inner = free.length < 99 ? free : free.filter(cell => cell.previousSibling
                    && cell.nextSibling && cell.parentNode.previousSibling?.previousSibling
                    && cell.parentNode.nextSibling);
                const top = arguments[0] ? inner.filter(cell => !cell.parentNode.previousSibling) : inner;
                return top[free.length * 3 % top.length].getAttribute('aria-label').split(', ')[0]";
            app.play(app.run(script, preset == "four-in-a-row").as_str().unwrap());
        }
        app.wait_for_text(".status", "Expert wins");
    }
}

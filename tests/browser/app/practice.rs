//! Puzzles: the built-in sets, and those from the player's own games.

use super::{App, DESKTOP, PIECES, cell};
use crate::Browser;

/// X misses a win at move 3, where 2,1 and 2,2 and 3,1 all win.
const MISSED_WIN: &str = "game=tic-tac-toe&ai=expert&moves=1,1;1,2;3,2";
/// Matches while the solver may move.
const READY: &str = ".puzzle [name=hint][aria-disabled=false]";

/// The app at the one puzzle from the game of [`MISSED_WIN`].
fn own_mistake() -> App {
    let app = App::at(MISSED_WIN);
    app.wait_for_count(PIECES, 4);
    app.expect_kept(1);
    app.open("");
    app.tap("[href='#practice']");
    app.wait_for_text(".mistakes", "1 game still to search");
    app.tap("[name=mine]");
    app.wait_for(READY);
    app
}

fn answer(app: &App, name: &str, verdict: &str) {
    app.wait_for(READY);
    app.tap(&cell(name));
    app.wait_for_text(".status", verdict);
}

/// The cell that the third hint names.
fn hinted_move(app: &App) -> String {
    for stage in ["The idea", "The area", "The move"] {
        app.wait_for(READY);
        app.press("h");
        app.wait_for_text(".status", stage);
    }
    let ringed =
        "const {x, y, width} = document.querySelector('.board .better').getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + width / 2).ariaLabel.split(', ')[0]";
    app.wait_for(".board .better");
    app.run(ringed, "").as_str().unwrap().into()
}

#[test]
#[ignore = "needs a browser"]
fn a_wrong_move_is_refuted_and_the_puzzle_comes_back_after_a_reload() {
    let app = own_mistake();
    assert_eq!(app.text(".task"), "Player X to move and win in 3 moves");
    assert!(app.text(".status").contains("move 3 was row 3 and column 2"));
    answer(&app, "1,1", "already");
    answer(&app, "1,3", "Wrong: row 1 and column 3 only draws");
    app.wait_for_count(".board .trial", 7);

    app.go("refresh");
    app.wait_for_count(".board .trial", 7);
    app.tap("[name=retry]");
    app.wait_for_count(PIECES, 2);

    app.open("practice");
    assert!(app.text(".mistakes").contains("0 of 1 solved, 1 to try again"));
    assert!(!app.text(".mistakes").contains("to search"));
    app.tap("[name=due]");
    app.wait_for_text(".status", "move 3 was");
}

#[test]
#[ignore = "needs a browser"]
fn every_winning_move_is_accepted_and_a_reload_keeps_the_moves_so_far() {
    let app = own_mistake();
    for first in ["2,1", "2,2", "3,1"] {
        app.open("puzzle&set=mine");
        answer(&app, first, "Right");
        app.wait_for_count(PIECES, 4);
    }
    app.go("refresh");
    app.wait_for_count(PIECES, 4);
    // O has blocked at 2,1, and 3,3 makes a fork.
    answer(&app, "3,3", "Right");
    app.wait_for_count(PIECES, 6);
    let is_free = app.count(&format!("{}[aria-label$=empty]", cell("2,2"))) == 1;
    answer(&app, if is_free { "2,2" } else { "3,2" }, "Solved");
    app.tap("[name=next]");
    app.wait_for_text(".end", "1 of 1 solved at the first try");
    app.open("practice");
    assert!(app.text(".mistakes").contains("1 of 1 solved") && app.count(".due") == 0);
}

#[test]
#[ignore = "needs a browser"]
fn hints_come_in_stages_and_only_the_last_fails_the_puzzle() {
    let app = own_mistake();
    for (words, regions) in [("The idea", 0), ("The area", 1)] {
        app.wait_for(READY);
        app.tap("[name=hint]");
        app.wait_for_text(".status", words);
        app.wait_for_count(".board .region", regions);
        assert_eq!(app.count(".board .better"), 0);
    }
    app.open("practice");
    assert_eq!(app.count(".due"), 0);

    app.open("puzzle&set=mine");
    answer(&app, &hinted_move(&app), "Right");
    app.open("practice");
    assert_eq!(app.text(".due h2"), "1 puzzle to try again");
}

#[test]
#[ignore = "needs a browser"]
fn a_review_leads_to_the_puzzle_from_the_lost_game_and_back() {
    let app = App::at("ai=expert&moves=1,1;2,2;1,2;1,3");
    app.play("3,3");
    app.tap(".status [name=review]");
    app.tap("[name=practise]");
    app.wait_for_text(".task", "save the game");
    answer(&app, "3,1", "Right");
    answer(&app, "2,3", "Solved");
    app.tap(".bar button");
    app.wait_for(".verdict");
    app.open("practice");
    assert!(app.text(".mistakes").contains("1 of 1 solved"));
}

#[test]
#[ignore = "needs a browser"]
fn a_built_in_set_is_chosen_and_solved_by_keys_alone() {
    let app = App::at("practice");
    app.resize(DESKTOP.0, DESKTOP.1);
    for (name, value) in [("game", "four-in-a-row"), ("level", "2")] {
        app.click(&format!("[name={name}] [value='{value}']"));
    }
    app.open("practice");
    app.click("[name=start]");
    app.wait_for(READY);
    assert_eq!(app.fragment(), "puzzle&game=four-in-a-row&level=2");
    assert_eq!(app.text(".bar p"), "Four in a row, level 2");

    app.press("s");
    app.wait_for("[name=retry]:focus");
    app.press(Browser::ENTER);
    while app.count("[name=next]") == 0 {
        let column: usize = hinted_move(&app).split(',').nth(1).unwrap().parse().unwrap();
        app.press(&[Browser::HOME, &Browser::RIGHT.repeat(column - 1), Browser::ENTER].concat());
        app.wait_for_text(".status", "Right");
    }
    app.wait_for("[name=next]:focus");
    app.press(Browser::ENTER);
    app.wait_for_text("h1", "Puzzle 2 of");
}

#[test]
#[ignore = "needs a browser"]
fn a_search_shows_its_progress_and_is_taken_up_again_after_a_stop() {
    let moves: Vec<_> = (1..=7)
        .flat_map(|row| "acegikmo".chars().map(move |col| format!("{col}{}", 2 * row)))
        .collect();
    let app = App::at(&format!("game=gomoku&moves={}", moves.concat()));
    app.expect_kept(1);
    app.open("puzzle&set=mine");
    app.wait_for_text(".search", "of 56 moves");
    app.tap("[name=stop]");
    app.wait_for(".end, .puzzle");
    app.open("practice");
    assert!(app.text(".mistakes").contains("1 game still to search"));
}

//! The analysis board.

use serde_json::json;

use super::keeping::{download, new_tab};
use super::{App, DESKTOP, PIECES, cell};
use crate::Browser;

const VERSION_1: &str = include_str!("../../fixtures/browser-analysis-1.json");
const CURRENT: &str = ".tree [aria-current=step]";

impl App {
    /// Waits until the analysis board shows so many pieces, and its address says so.
    #[track_caller]
    fn expect_move(&self, number: u64) {
        self.wait_for_count(&format!(".analysis {PIECES}"), number);
        let at = format!("&at={number}&");
        assert!(crate::service::eventually(|| self.fragment().contains(&at)));
    }

    /// Reloads the page, once it would no longer ask the player to wait.
    fn reload_when_saved(&self) {
        let may_leave = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))";
        assert!(crate::service::eventually(|| self.run(may_leave, "") == true));
        self.go("refresh");
    }

    fn paste(&self, text: &str) {
        self.open("open");
        self.type_into("[name=text]", text);
        self.click("[name=paste]");
    }
}

#[test]
#[ignore = "needs a browser"]
fn on_a_phone_a_lost_game_is_explained_another_line_is_tried_and_all_of_it_is_kept() {
    let app = App::at("ai=expert&moves=1,1;2,2;1,2;1,3");
    app.play("3,3");
    app.tap(".status [name=review]");
    app.wait_for_text(".explanation", "5. 3,3?? gave away a draw");
    app.wait_for_text(".explanation", "O can now play 3,1, which wins.");
    app.wait_for_count(".board .threat", 3);
    assert_eq!((app.count(".board .better"), app.count(".board .badge")), (1, 1));
    app.tap("[name=why]");
    app.expect_move(6);

    app.tap("[name=back]");
    app.tap("[name=back]");
    app.tap(".tab[name=lines]");
    app.wait_for_text(".best-lines", "Proved = 3,1 blocks, and holds the draw");
    assert_eq!((app.count(".board .value.draw"), app.count(".board .value.loss")), (1, 4));
    app.tap(&cell("3,1"));
    app.tap(".tab[name=moves]");
    app.tap("[name=comment]");
    app.type_into("textarea", "Block <b>first</b>");
    app.wait_for_text(".tree .variation", "Block <b>first</b>");
    app.expect_move(5);
    assert!(!app.overflows());

    app.reload_when_saved();
    app.wait_for("[aria-label='3,1, X, last move']");
    app.wait_for_text(".verdict", "X lost the game at move 5");
    app.tap(".now [name=game]");
    app.expect_move(4);
    app.tap(".bar [aria-label='Return to the game']");
    app.wait_for_text(".status", "Expert wins");
    app.expect_kept(1);
    app.wait_for_count(".analyses li", 1);
    app.tap(".kept [aria-label=Analyse]");
    app.tap(".tab[name=moves]");
    app.wait_for_text(".tree .variation", "Block <b>first</b>");
}

#[test]
#[ignore = "needs a browser"]
fn the_keyboard_walks_and_edits_the_tree_and_it_is_saved_as_sgf() {
    let app = App::at("analysis&game=gomoku&moves=h8i9j7&at=1");
    app.resize(DESKTOP.0, DESKTOP.1);
    app.wait_for_count(".board .value.estimate", 3);
    app.wait_for_text(".best-lines", "Depth");
    app.press("l");
    app.wait_for_count(".board .value", 0);
    // A click leaves the arrows to the game.
    app.click(&cell("a1"));
    app.wait_for_text(CURRENT, "a1");
    app.press(Browser::UP);
    app.wait_for_text(CURRENT, "i9");
    app.press(&format!("{}pc", Browser::DOWN));
    app.wait_for("textarea:focus");
    app.press(&format!("just up{}{}", Browser::ESCAPE, Browser::HOME));
    app.expect_move(0);
    app.press(Browser::END);
    app.wait_for_text(".tree", "1 h8 2 a1 just up Variation: 2 i9 3 j7");
    let sgf = std::fs::read_to_string(download(&app, "[aria-label='Save as SGF']")).unwrap();
    assert!(sgf.ends_with(";B[hh]\n(;W[ao]C[just up])\n(;W[ig];B[ji]))\n"), "{sgf}");

    app.press("\u{e017}");
    app.wait_for_count(".tree .variation", 0);
    app.press("u");
    app.wait_for_text(".tree", "just up");
}

#[test]
#[ignore = "needs a browser"]
fn a_review_shows_its_progress_and_can_be_stopped() {
    let app = App::at("analysis&game=gomoku&moves=h8i9j7i8i7k7j9g7h6j6l8g5h9h7f7f9g8g9");
    app.tap(".tab[name=review]");
    app.tap("[name=start]");
    app.wait_for("progress:not([value='0'])");
    app.tap("[name=back]");
    app.expect_move(17);
    app.tap("[name=stop]");
    app.wait_for_text(".review", "Review the game");
    app.open("games");
    app.wait_for(".empty");
    assert_eq!(app.count(".analyses li"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn a_game_in_progress_is_analysed_and_goes_on() {
    let app = App::at("game=connect4&clock=5m&moves=44");
    app.tap("[aria-label='Analyse this game']");
    app.expect_move(2);
    app.tap(&cell("1,1"));
    app.expect_move(3);
    app.tap(".bar [aria-label='Return to the game']");
    app.wait_for_count(".play .clock", 2);
    app.play("1,5");
    app.tap("[aria-label='Analyse this game']");
    app.tap(".tab[name=moves]");
    app.wait_for_text(".tree", "1 4 2 4 3 5 Variation: 3 1");
}

#[test]
#[ignore = "needs a browser"]
fn two_tabs_that_edit_one_analysis_keep_both() {
    let app = App::at("analysis&moves=1,1");
    app.tap(&cell("2,2"));
    app.expect_move(2);
    app.reload_when_saved();
    let (address, first) = (app.fragment(), new_tab(&app));
    app.open(&address);
    app.click(&cell("1,2"));
    app.expect_move(3);
    app.reload_when_saved();
    app.send("/window", json!({"handle": first}));
    app.click(&cell("3,3"));
    app.wait_for_text(".toast", "Both are kept");
    let id = address.split('&').nth(1).unwrap();
    assert!(crate::service::eventually(|| !app.fragment().contains(id)));
    app.reload_when_saved();
    app.wait_for("[aria-label='3,3, X, last move']");
    app.open("open");
    app.wait_for_count(".analyses li", 2);
    app.click(".analyses li:last-child .game");
    app.wait_for(".board");
    app.press(Browser::END);
    app.wait_for("[aria-label='1,2, X, last move']");
}

#[test]
#[ignore = "needs a browser"]
fn pasted_text_a_file_and_a_set_up_open() {
    let app = App::at("");
    for (text, pieces) in [("4453", 4), ("https://www.gomocalc.com/#/h8i9", 2), ("x#moves=2,2", 1)]
    {
        app.paste(text);
        app.expect_move(pieces);
    }
    app.paste("h8h8");
    app.wait_for_text("[role=alert]", "h8 is already marked");

    let file = app.write("tree.sgf", "(;B[hh]C[Centre]LB[aa:Z](;W[ig])(;W[hg]))");
    app.type_into("[type=file]", file.to_str().unwrap());
    app.wait_for_text(".tree", "h8 Centre 2 i9 Variation: 2 h9");
    app.tap("[name=back]");
    app.wait_for("[aria-label='a15, empty, Z']");

    app.open("setup&game=tic-tac-toe");
    for name in ["1,1", "1,2", "3,3", "3,3"] {
        app.tap(&cell(name));
    }
    app.tap("[name=piece-1]");
    app.tap(&cell("2,2"));
    app.wait_for("[aria-label='2,2, O']");
    app.go("refresh");
    app.wait_for_count(PIECES, 3);
    app.tap("[name=analyse]");
    app.wait_for_text(".best-lines", "W1 1,3 wins now");
}

#[test]
#[ignore = "needs a browser"]
fn the_web_command_opens_a_whole_tree() {
    let app = App::at("");
    app.write("tree.sgf", "(;B[hh](;W[ig])(;W[hg]C[</script>]))");
    app.visit(&format!("file://{}", app.noughts("web tree.sgf --renju").trim()));
    app.wait_for_text(".tree", "Variation: 2 h9 </script>");
    app.wait_for_text(".bar", "enju");
    app.noughts("web");
    app.go("refresh");
    app.wait_for_text(".tree", "Variation: 2 h9 </script>");
}

#[test]
#[ignore = "needs a browser"]
fn analyses_of_the_first_release_are_imported_whole_and_once() {
    let app = App::at("games");
    let export = app.write("export.json", VERSION_1);
    app.type_into("[type=file]", export.to_str().unwrap());
    app.wait_for_text(".toast", "Analyses added: 2.");
    app.click(".toast [aria-label=Close]");
    app.type_into("[type=file]", &download(&app, "[name=export]"));
    app.wait_for_text(".toast", "Games added: 0. Here already: 1.");
    app.click(".toast [aria-label=Close]");
    app.wait_for_count(".analyses li", 2);

    app.click(".analyses [aria-label^=Delete]");
    app.wait_for_count(".analyses li", 1);
    app.click(".toast button");
    app.wait_for_count(".analyses li", 2);
    app.click(".analyses .game");
    app.wait_for_text(".tree", "Start 1 h8 Centre 2 h9 Mine Variation: 2 i9 3 a1");
    app.open("games");
    app.click(".kept [aria-label=Analyse]");
    app.wait_for_text(".verdict", "X lost the game at move 5");
    app.press("m");
    app.wait_for_count(".board .threat", 3);
}

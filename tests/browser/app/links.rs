//! Games in links, and the browser's history.

use super::{App, MY_TURN, PIECES};

#[test]
#[ignore = "needs a browser"]
fn two_friends_play_by_link_and_each_keeps_one_game() {
    let (mia, ben) = (App::at(""), App::at(""));
    mia.tap("[value=link]");
    mia.type_into("[aria-label='Your name']", "Mia");
    mia.type_into("[aria-label^=Friend]", "Ben");
    mia.tap("[name=tic-tac-toe]");
    let mut sent = Vec::new();
    for (turn, cell) in ["1,1", "2,1", "1,2", "2,2", "1,3"].into_iter().enumerate() {
        let (sender, receiver) = if turn % 2 == 0 { (&mia, &ben) } else { (&ben, &mia) };
        sender.play(cell);
        sender.wait_for("[name=send]");
        assert_eq!(sender.count(MY_TURN), 0);
        sender.run("navigator.clipboard.writeText = async text => window.copied = text", "");
        sender.tap("[name=send]");
        sender.wait_for_text(".toast", "Link copied");
        sent.push(sender.run("return copied", "").as_str().unwrap().to_owned());
        receiver.visit(&sent[turn]);
        receiver.wait_for_count(PIECES, turn as u64 + 1);
    }
    ben.wait_for_text(".status", "Mia wins");

    ben.visit(&sent[0]);
    ben.wait_for_text(".toast", "from earlier in this game");
    assert_eq!(ben.count(PIECES), 5);
    mia.expect_kept(1);
    ben.expect_kept(1);
}

#[test]
#[ignore = "needs a browser"]
fn back_and_forward_go_by_screens_and_games_and_not_by_moves() {
    let app = App::at("");
    app.tap("[value=person]");
    app.tap("[name=tic-tac-toe]");
    app.play("1,1");
    app.play("2,2");
    app.visit(&format!("{}#game=connect4&moves=445", app.url));
    app.wait_for_count(".discs .piece", 3);
    app.go("back");
    app.wait_for_count(".board.marks .piece", 2);
    app.go("back");
    app.wait_for(".home");
    app.go("forward");
    app.play("3,3");
    app.go("forward");
    app.wait_for_count(".board.discs .piece", 3);
    app.expect_kept(2);
}

#[test]
#[ignore = "needs a browser"]
fn a_broken_or_huge_link_says_so_and_loses_nothing() {
    let app = App::at("game=gomoku&moves=h8i9");
    let huge = format!("game=infinite&moves={}", "1,1;".repeat(100_000));
    for (link, cause) in [
        ("game=gomoku&moves=h8h8", "Move 2: h8 is already marked."),
        ("game=gomok", "did you mean gomoku?"),
        ("%E0%A4%A&<b>", "means nothing here"),
        (&huge, "over 200000 characters"),
    ] {
        app.visit(&format!("{}#{link}", app.url));
        app.wait_for_text(".home [role=alert]", cause);
        app.go("back");
        app.wait_for_count(PIECES, 2);
    }
    app.expect_kept(1);
}

#[test]
#[ignore = "needs a browser"]
fn names_from_a_link_or_a_file_stay_text() {
    const NAME: &str = "<img src=x onerror=alert(1)>";
    let app = App::at(&format!("name=X={NAME}&moves=1,1;2,2"));
    app.wait_for_text(".status", &format!("{NAME} to move"));
    app.expect_kept(1);
    app.wait_for_text(".kept", NAME);
    let sgf = app.write("game.sgf", &format!("(;GM[4]SZ[15]PB[{NAME}]PW[Ben];B[hh])"));
    app.type_into("[type=file]", sgf.to_str().unwrap());
    app.wait_for_text(".score", &format!("{NAME} 0 Ben 0"));
    assert_eq!(app.count("img"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn the_web_command_opens_a_file_in_the_app() {
    let app = App::at("");
    app.write("set-up.sgf", "(;GM[4]SZ[15]PB[Mia \"&#]AB[hh][hi]AW[gg]PL[W];W[aa])");
    app.visit(&format!("file://{}", app.noughts("web set-up.sgf").trim()));
    app.wait_for_text(".analysis .bar", "Mia \"&# v White");
    assert_eq!((app.count(PIECES), app.count("[aria-label='a15, white, last move']")), (4, 1));
}

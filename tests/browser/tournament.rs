//! The page of `match --html`.

use crate::Browser;

const HOSTILE: &str = "</pre></template><script>throw 1</script>";

/// A class in which `<script>` makes one move in the corner, and crashes at its second.
fn class() -> Browser {
    let bot = format!(
        "read line; echo '{HOSTILE}' >&2; echo 1 1; read line; echo 'NameError: x' >&2; exit 1"
    );
    let roster =
        "<script>=bot:sh bot.sh\nchain\nA name that is far too long for a phone=bot:./gone";
    Browser::showing_with(
        &[("bot.sh", &bot), ("roster.txt", roster)],
        "match --roster roster.txt --games 1 --seed 1 --html page.html",
    )
}

#[test]
#[ignore = "needs a browser"]
fn the_page_ranks_a_class_and_says_what_to_mend() {
    let page = class();
    assert!(page.text(".standings tbody").starts_with("1. chain 2.0 100.0% 2 0 0 0"));
    assert!(page.text(".cross tbody").contains("2. <script> 0.0 1.0"));
    assert!(page.text(".card.trouble").starts_with("<script> It forfeited 1 game"));
    assert_eq!(page.text(".card.trouble pre"), "NameError: x");
    assert!(page.text("#entrant-3").contains("cannot start the bot ./gone"));
    assert_eq!(page.count("script"), 1);

    page.resize(320, 640);
    page.click("#entrant-1 summary");
    page.click("#entrant-1 details + details summary");
    assert!(!page.overflows());
}

#[test]
#[ignore = "needs a browser"]
fn a_game_replays_with_what_the_bot_printed_beside_each_move() {
    let page = class();
    page.click(".card.trouble button");
    assert!(page.text(".players").contains("<script>"));
    page.press(Browser::HOME);
    page.press(Browser::RIGHT);
    assert_eq!(page.count(".board .piece"), 1);
    assert!(page.text(".now").contains(HOSTILE));
    page.press(Browser::END);
    assert!(page.text(".now").contains("forfeits") && page.text(".now pre") == "NameError: x");
    page.press(Browser::ESCAPE);
    assert_eq!(page.count("dialog[open]"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn the_page_of_two_entrants_has_their_games_and_intervals_on_show() {
    let page = Browser::showing("match chain random --game connect4 --seed 1 --html page.html");
    assert!(page.text("#entrant-2 .games li").starts_with("Lost to chain"));
    assert!(page.text("#entrant-2 .opponents").contains("95% interval"));
    page.click("#entrant-2 .games button");
    assert_eq!(page.count("dialog[open] .board.discs"), 1);
}

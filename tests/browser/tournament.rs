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
    assert!(page.text(".card.trouble").starts_with("<script> It forfeited 1 of 2 games. 1 crash"));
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

/// The page of a match with these arguments, which may use these files.
fn page_of(files: &[(&str, &str)], arguments: &str) -> Browser {
    Browser::showing_with(files, &format!("match {arguments} --seed 1 --html page.html"))
}

/// A bot that runs `before` and `after` around each answer. It plays the first free cell.
fn bot(before: &str, after: &str) -> String {
    format!(
        "import json, sys, time\n\
         for line in sys.stdin:\n \
           ask = json.loads(line); number = len(ask['moves']) + 1\n \
           free = [(r, c) for r, row in enumerate(ask['board'], 1) for c, it in enumerate(row, 1) if it is None]\n \
           {before}\n \
           print(*free[0], flush=True)\n \
           {after}\n"
    )
}

#[test]
#[ignore = "needs a browser"]
fn a_gauntlet_leads_with_its_challenger_and_marks_the_opening_moves() {
    let openings = [("o.txt", "1,1 2,2\n1,2 2,1\n")];
    let page = page_of(&openings, "random expert chain --gauntlet --openings o.txt --games 4");
    assert_eq!(page.text("h1"), "Gauntlet: random against 2 opponents");
    assert!(page.text("h1 + p").contains("2 openings"), "{}", page.text("h1 + p"));
    assert!(page.text(".standings tbody").starts_with("random "));
    assert_eq!((page.count(".standings tbody tr"), page.count(".cross")), (1, 0));
    assert_eq!((page.count(".summary .opponents tbody tr"), page.count(".rank")), (2, 0));
    assert_eq!(page.text(".entrant h3"), "random");

    page.click(".entrant summary");
    page.click(".entrant .games button");
    assert_eq!((page.count(".board .given"), page.count(".moves .opening")), (2, 2));
    assert!(page.text(".legend").contains("opening"));
}

#[test]
#[ignore = "needs a browser"]
fn the_page_gives_the_clock_the_choices_of_swap2_and_the_result_of_a_test() {
    let page = page_of(&[], "chain random --board 9 --opening-rule swap2 --clock 1m+1s --games 2");
    let played = page.text("h1 + p");
    assert!(played.contains("Swap2") && played.contains("1m+1s"), "{played}");
    page.click("#entrant-1 .games button");
    let notes = page.text(".moves [data-goto='3']");
    assert!(notes.contains("Placed by chain. random chose "), "{notes}");

    let page = page_of(&[], "chain random --game connect4 --sprt 0,100 --games 400");
    assert!(page.text(".sprt").contains("better"), "{}", page.text(".sprt"));
}

#[test]
#[ignore = "needs a browser"]
fn rare_crashes_are_not_hidden_behind_many_illegal_moves() {
    let script = "while read line; do echo >> asked; n=$(wc -l < asked)
        if [ $((n % 8)) = 0 ]; then printf '\\033[31mred\\033[0m\\n' >&2; exit 1; fi
        echo $((n + 3)) 1; done";
    let page = page_of(&[("b.sh", script)], "'Ann=bot:sh b.sh' chain --games 33 --jobs 1");
    let card = page.text(".card.trouble");
    assert!(card.starts_with("Ann It forfeited 33 of 33 games. 29 illegal moves Game 1"), "{card}");
    assert!(card.contains("4 crashes Game 8: "), "{card}");
    assert_eq!(page.text(".card.trouble pre"), "red");

    // Ann starts game 1, which thus has no move to show.
    assert_eq!(page.count("[data-replay='1']"), 0);
    page.click(".card.trouble [data-replay='8']");
    assert_eq!(page.text("dialog h2"), "Game 8: chain v Ann");
    assert!(page.text(".now output").starts_with("Ann forfeits"));
}

#[test]
#[ignore = "needs a browser"]
fn a_line_that_follows_an_answer_stands_by_its_own_move() {
    let late = bot("pass", "time.sleep(.005); print('after', number, file=sys.stderr, flush=True)");
    let files = [("late.py", &*late), ("slow.py", &bot("time.sleep(.3)", "pass"))];
    let page = page_of(&files, "'bot:python3 late.py' 'bot:python3 slow.py' --games 2 --jobs 1");
    for (game, numbers) in [(1, [1, 3, 5]), (2, [2, 4, 6])] {
        page.click(&format!("[data-replay='{game}']"));
        for number in numbers {
            let printed = page.text(&format!(".moves [data-goto='{number}'] pre"));
            assert_eq!(printed, format!("after {number}"));
        }
        assert!(!page.text(".moves").contains(if game == 2 { "after 7" } else { "after 2" }));
        page.press(Browser::ESCAPE);
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_long_game_has_each_moves_output_or_names_the_limit() {
    let nine_lines =
        bot("print(('x' * 60 + '\\n') * 9, end='', file=sys.stderr, flush=True)", "pass");
    let arguments = "'bot:python3 b.py' 'bot:python3 b.py' --board 15 --win 15 --games 1";
    let page = page_of(&[("b.py", &nine_lines)], arguments);
    page.click("[data-replay='1']");
    let texts = "return [...document.querySelectorAll('.moves pre')].map(it => it.textContent)";
    let texts: Vec<String> = serde_json::from_value(page.run(texts, "")).unwrap();
    assert!(texts.len() > 200, "{}", texts.len());
    for text in texts {
        assert!(text.lines().count() == 9 || text.contains("limit"), "{text}");
    }
}

/// Forty entrants whose names differ only at the end.
fn large_class() -> Browser {
    let entry = |number| format!("CS101 Dominika Kowalska-Nowak {number}=random\n");
    let roster: String = (1..=40).map(entry).collect();
    let page = page_of(&[("class.txt", &roster)], "--roster class.txt --games 1");
    page.resize(390, 664);
    page
}

#[test]
#[ignore = "needs a browser"]
fn long_names_are_whole_on_a_phone_and_tied_entrants_have_one_rank() {
    let page = large_class();
    let is_cut = "return [...document.querySelectorAll('.standings th a, .cross th a')].some(it =>
        it.getBoundingClientRect().right > it.closest('th').getBoundingClientRect().right)";
    assert_eq!(page.run(is_cut, ""), false);
    assert!(page.place(".standings tbody th").1 < 200.0 && !page.overflows());

    let ranks = |selector| {
        let script = "return [...document.querySelectorAll(arguments[0])].map(it => parseInt(it.textContent))";
        serde_json::from_value::<Vec<u32>>(page.run(script, selector)).unwrap()
    };
    let standings = ranks(".standings .rank");
    assert!(standings.windows(2).any(|pair| pair[0] == pair[1]));
    for selector in [".cross .rank", ".cross thead th + th", ".entrant h3"] {
        assert_eq!(ranks(selector), standings, "{selector}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_cross_table_is_one_tab_stop_and_keeps_its_headings_and_the_focus_in_view() {
    let page = large_class();
    page.click("nav [href='#cross-table']");
    page.press(Browser::TAB);
    let is_on_top = |element: &str| {
        let script = format!(
            "const cell = document.activeElement.closest('td, th'), it = {element};
            const {{left, right, top, bottom}} = it.getBoundingClientRect();
            return [[left + 2, top + 2], [right - 2, bottom - 2]]
                .every(point => it.contains(document.elementFromPoint(...point)))"
        );
        page.run(&script, "") == true
    };
    let (page_up, page_down) = ("\u{e00e}", "\u{e00f}");
    for (key, count) in [(Browser::END, 1), (page_down, 4), (Browser::LEFT, 8), (page_up, 2)] {
        page.press(&key.repeat(count));
        assert!(is_on_top("cell") && is_on_top("cell.parentElement.cells[0]"));
        assert!(is_on_top("cell.closest('table').rows[0].cells[cell.cellIndex]"));
    }
    assert_eq!(page.count(".cross tr:nth-child(20) > :nth-child(33):focus-within"), 1);
    page.press(Browser::TAB);
    assert_eq!(page.count(".frame:focus-within"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn back_closes_a_replay_and_leaves_the_page_where_it_was() {
    let page = class();
    page.resize(390, 664);
    page.click(".standings [href='#entrant-2']");
    page.click("#entrant-2 summary");
    page.place("#entrant-2 .games button");
    let scrolled = || page.run("return scrollY", "");
    let before = scrolled();
    page.click("#entrant-2 .games button");
    page.go("back");
    page.wait_for_count("dialog[open]", 0);
    assert_eq!(scrolled(), before);

    page.go("forward");
    page.wait_for("dialog[open]");
    page.press(Browser::HOME);
    page.go("refresh");
    assert_eq!(page.text("dialog[open] .now h2"), "The start");
}

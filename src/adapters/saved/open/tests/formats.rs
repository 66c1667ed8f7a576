//! Each format as its users have it, and damaged.

use super::desk::{names, open_with, opened, outline, refusal};
use crate::app::rules::RuleChoice;
use crate::domain::{Cell, Ending, PlayerId};

const BLACK: PlayerId = PlayerId::FIRST;
const WHITE: PlayerId = PlayerId::SECOND;

#[test]
fn one_game_reads_alike_in_every_format_and_encoding() {
    for text in [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1520\n1,15\none.zip\ntwo.zip\n-1\n2,Fastgame",
        "\npiskvorky 15x15\n 8, 8 ,0 \n\n9,7,\n1,15,99999999999\n",
        "(;FF[4]GM[4]SZ[15]\n;B[hh]C[32ms];W[ig];B[ao])",
        "A1 club (2020)\n( ; GM [5] 5A[gg][hh] SZ[15]SZ[15] ;; B [ h\nh ]B[hh];W[ig]();B[ao];)\n--- (end)",
        "(;B[hh](;W[ig](;B[ao])(;B[hh]B[]))(;W[zz];W[tt]AB[aa]))",
        "(SZ[15];Black[hh]C[a \\] b \\\\];w[ig]C[see [1] here];B[ao])",
        "h8i9a1",
        "# mine\n1. H8 I9\n2. A1\n",
    ] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into_bytes(),
        ] {
            let game = open_with("misnamed.json", bytes, RuleChoice::default(), 0).unwrap();
            assert_eq!(outline(&game), "15x15 8,8 7,9 15,1", "{text}");
            assert!(game.letters && game.notices.is_empty(), "{text}: {:?}", game.notices);
        }
    }
}

#[test]
fn the_width_comes_first_and_tt_is_a_cell_where_there_is_one() {
    assert_eq!(outline(&opened("Piskvorky 7x5, 0:0, 0\n7,5")), "5x7 5,7");
    assert_eq!(outline(&opened("(;SZ[20];B[tt])")), "20x20 20,20");
    let wide = opened("(;SZ[30:5];B[De])");
    assert_eq!((outline(&wide).as_str(), wide.letters), ("5x30 5,30", false));
}

#[test]
fn names_are_read_by_colour_in_any_encoding_and_never_cost_the_game() {
    for (bytes, expected) in [
        (&b"Piskvorky 15x15, 1:1, 0\n8,8\na.exe\nb.exe\n-1"[..], ["a.exe", "b.exe"]),
        (b"Piskvorky 15x15, 1:1, 1\n8,8\na.exe\nb.exe", ["b.exe", "a.exe"]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n9,?,0\na\nb\n-1", ["", ""]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n-1\n1,Open", ["", ""]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n\xe9\nb\n-1", ["\u{fffd}", "b"]),
        (b"(;PB[ ]PW[a\\]\\\nb\nc];B[hh])", ["", "a]b c"]),
        (b"(;CA[GBK]PB[Jos\xc3\xa9];B[hh])", ["José", ""]),
        (b"(;PB[Jos\xe9];B[hh])", ["José", ""]),
        (b"(;PB[\xce\xe5\xd5\\]PW[\xd5]\xce\xe5]CA[gb2312];B[hh])", ["五誠", "誡五"]),
        (b"(;CA[UTF-8]PB[\xd5\\];B[hh])", ["\u{fffd}", ""]),
    ] {
        let game = opened(bytes);
        assert_eq!((outline(&game).as_str(), names(&game)), ("15x15 8,8", expected.into()));
    }
}

#[test]
fn a_puzzle_has_marks_in_any_numbers_and_either_player_to_move() {
    let puzzle = opened("(;PL[W]AB[aa:ba][hh]AB[hh][cc]AW[gi];AE[cc])").saved.into_game();
    let marks = [((1, 1), BLACK), ((1, 2), BLACK), ((8, 8), BLACK), ((9, 7), WHITE)];
    assert_eq!(puzzle.setup(), marks.map(|(cell, player)| (Cell::from(cell), player)));
    assert_eq!(puzzle.to_move(), WHITE);
    let answered = opened("(;AB[hh];W[aa])").saved.into_game();
    assert_eq!(answered.owner(Cell::new(1, 1)), Some(WHITE));
}

#[test]
fn a_result_ends_a_game_that_the_board_has_not() {
    let ending = |result| opened(format!("(;RE[{result}];B[hh])")).saved.game().ending().cloned();
    assert_eq!(ending("W+Resign"), Some(Ending::Resignation(BLACK)));
    assert!(matches!(ending("B+1"), Some(Ending::Forfeit { player: WHITE, .. })));
    assert_eq!((ending("0"), ending("?")), (Some(Ending::MoveLimit), None));

    let wrong = opened("(;RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])");
    assert_eq!(wrong.saved.game().winner(), Some(BLACK));
    assert!(wrong.notices[0].contains("not the board's"));
}

#[test]
fn a_foul_is_refused_unless_it_is_how_the_game_was_lost() {
    let moves = ";B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh]";
    let lost = opened(format!("(;RU[4]RE[W+1]{moves})")).saved.into_game();
    assert_eq!((lost.moves().len(), lost.winner()), (8, Some(WHITE)));
    let message = refusal("g.sgf", format!("(;RU[4]{moves})"));
    assert!(message.ends_with("move 9: B[hh] is forbidden: it makes a double three"), "{message}");
}

#[test]
fn what_is_passed_over_gets_a_notice() {
    for (text, notice) in [
        ("Piskvorky 15x15\n8,8,0\n9,", "line 3: \"9,\" is not a move"),
        ("Piskvorky 15x15\n8,8,0\nname\n9,9,0", "so the moves stop there"),
        ("Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Renju", "--renju opens it"),
        ("(;RU[8];B[hh])", "its rule, \"8\", is not known"),
        ("(;B[hh])(;B[aa])(;B[", "it holds 3 games, and the first is taken"),
    ] {
        let game = opened(text);
        assert_eq!(outline(&game), "15x15 8,8");
        assert!(game.notices[0].contains(notice), "{text}: {:?}", game.notices);
    }
    assert!(opened("h8i9j10\na1b2c4").notices[0].ends_with("its 2 lines are read as one game"));
}

#[test]
fn a_damaged_or_illegal_file_gets_the_file_the_place_and_the_cause() {
    for (name, text, fault) in [
        ("g.psq", "8,8,0", "line 1: \"8,8,0\" is not a header"),
        ("g.psq", "Piskvorky 15", "line 1: the board is \"15\""),
        ("g.psq", "Piskvorky 0x500", "line 1: a board's sides are"),
        ("g.psq", "Piskvorky 9x9\n1,2\n\n1,2,7", "line 4: move 2: 1,2 is already marked"),
        ("g.psq", "Piskvorky 9x9\n99999999999,1", "line 2: move 1: 99999999999,1 is off the board"),
        ("g.psq", "Piskvorky 9x9\n1,1\n2,x,0\n3,3", "line 3: \"2,x,0\" is not a move"),
        ("g.sgf", "Dear all", "line 1: no game starts here"),
        ("g.sgf", "(;B[hh]\n;W[hh])", "line 2: move 2: W[hh] is already marked"),
        ("g.sgf", "(;B[hh];W[])", "line 1: move 2: \"W[]\" is a pass"),
        ("g.sgf", "(;B[hh];W[tt])", "line 1: move 2: \"W[tt]\" is a pass"),
        ("g.sgf", "(;B[hh];B[ii])", "line 1: move 2: \"B[ii]\" is that colour's second move"),
        ("g.sgf", "(;B[h8])", "line 1: move 1: \"B[h8]\" is not a point"),
        ("g.sgf", "(;B[hh]\r\n;W[ii]", "line 2: the file ends before"),
        ("g.sgf", "(;B[hh];C[\u{1b}x", "line 1: \"[x\" has no closing ]"),
        ("g.sgf", "(;B[hh];Wii])", "line 1: \"Wii])\" is not SGF"),
        ("g.sgf", "(;B[hh];[ii])", "line 1: a [value] has no name"),
        ("g.sgf", "(;B[hh])\n;W[ii])", "line 2: \";W[ii])\" is outside the game"),
        ("g.sgf", "(;B[hh](;W[ii]);B[jj])", "line 1: a move follows a variation"),
        ("g.sgf", "(;SZ[0])", "line 1: \"SZ[0]\" is not a board's size"),
        ("g.sgf", "(;SZ[9]SZ[15])", "line 1: SZ has two different values"),
        ("g.sgf", "(;B[hh];AW[aa])", "line 1: the board is set up after move 1"),
        ("g.sgf", "(;AB[aa]AW[aa])", "line 1: the set-up: 1,1 is already marked"),
        ("g.sgf", "(;AE[aa:ZZ][aa:ZZ][aa:ZZ])", "line 1: the set-up names more points"),
        ("g.txt", "h8\ni9 p1", "line 2: move 3: \"p1\" is off the board (15x15)"),
        ("g.txt", "h8 i9 and so on", "line 1: move 3 is \"and\""),
        ("g.txt", "Dear all", "not a saved game, a .psq file, SGF or a list"),
        ("g.txt", " \n", "not a saved game: the file is empty"),
    ] {
        let message = refusal(name, text);
        assert!(message.contains(&format!("{name}: {fault}")), "{text}: {message}");
    }
}

#[test]
fn neither_depth_nor_size_is_a_danger() {
    let (open, close) = ("(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(outline(&opened(format!("{open}B[hh]{close}"))), "15x15 8,8");
    assert!(refusal("g.sgf", open).contains("the file ends before"));
    assert!(refusal("g.sgf", format!("({})", ";B[aa];W[bb]".repeat(5001))).contains("more moves"));
    assert!(refusal("g.psq", format!("Piskvorky 9x9\n{},1", "9".repeat(9999))).len() < 999);
    let nested = format!("{{\"version\": 1, \"note\": {}", "[".repeat(200_000));
    assert!(refusal("g.json", nested).contains("not valid JSON"));
    assert!(refusal("g.sgf", vec![b'('; (16 << 20) + 1]).contains("over 16 MiB"));
}

#[test]
fn symbols_from_the_library_open_if_they_can_be_shown() {
    let with_symbol = |symbol: &str| {
        format!(
            r#"{{"version": 1, "board": "3", "win": 3, "moves": [], "players":
            [{{"symbol": "{symbol}", "kind": "human"}}, {{"symbol": "é", "kind": "human"}}]}}"#
        )
    };
    assert_eq!(opened(with_symbol("P1")).saved.players()[0].symbol(), "P1");
    for symbol in ["P\u{202e}1", "e\u{301}", &"P".repeat(17)] {
        assert!(refusal("g.json", with_symbol(symbol)).contains("g.json: \"players\": "));
    }
}

//! Opens real and damaged files in each format, with and without a choice of rules, and checks
//! that a game survives being written and read back.

mod lists;
mod trees;

use std::collections::BTreeSet;
use std::fs;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::open::open_bytes;
use super::{GameFormat, LoadedGame, Notice, OpenError, SavedGame, export, open};
use crate::app::rules::{MergeError, RecordedRule, RuleChoice, RuleOption};
use crate::domain::{
    BoardSize, Cell, Ending, Game, Notation, Player, PlayerId, Preset, Rules, SessionState,
};

/// Opens a file with these contents. `index` counts from 1, and 0 chooses no game.
fn open_with(
    name: &str,
    contents: impl AsRef<[u8]>,
    flags: RuleChoice,
    index: usize,
) -> Result<LoadedGame, OpenError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, contents).unwrap();
    open(&path, &flags, NonZeroUsize::new(index))
}

fn opened(contents: impl AsRef<[u8]>) -> LoadedGame {
    open_with("game", contents, RuleChoice::default(), 0).unwrap()
}

fn open_error(name: &str, contents: impl AsRef<[u8]>) -> String {
    cause_of(open_with(name, contents, RuleChoice::default(), 0).unwrap_err())
}

fn cause_of(error: OpenError) -> String {
    match error {
        OpenError::Unreadable(cause) => cause.to_string(),
        OpenError::Unplayable { cause, .. } => cause,
        other => panic!("the file is not at fault: {other:?}"),
    }
}

/// The board and the moves, as in `15x15 8,8 9,8`.
fn outline(opened: &LoadedGame) -> String {
    let game = opened.saved.game();
    let moves = game.moves().iter().map(Cell::to_string);
    [game.rules().size().to_string()].into_iter().chain(moves).collect::<Vec<_>>().join(" ")
}

fn names(opened: &LoadedGame) -> Vec<&str> {
    opened.saved.players().iter().map(|player| player.name().unwrap_or_default()).collect()
}

const BLACK: PlayerId = PlayerId::FIRST;
const WHITE: PlayerId = PlayerId::SECOND;

#[test]
fn one_game_reads_alike_in_every_format_and_encoding() {
    for text in [
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1520\n1,15\none.zip\ntwo.zip\n-1\n2,Fastgame",
        "\npiskvorky 15x15\n 8, 8 ,0 \n\n9,7,\n1,15,99999999999\n",
        "(;FF[4]GM[4]SZ[15]\n;B[hh]C[32ms];W[ig];B[ao])",
        "A1 club (2020)\n( ; GM [5] 5A[gg][hh] SZ[15]SZ[15] ;; B [ h\nh ]B[hh];W[ig]();B[ao];)\n--- (end)",
        "(;B[hh](;W[ig](;B[ao])(;B[hh]))(;W[aa];B[bb]))",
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
            assert_eq!(
                (game.saved.notation(), game.notices),
                (Notation::Letters, vec![]),
                "{text}"
            );
        }
    }
}

#[test]
fn the_width_comes_first_and_tt_is_a_cell_where_there_is_one() {
    assert_eq!(outline(&opened("Piskvorky 7x5, 0:0, 0\n7,5")), "5x7 5,7");
    assert_eq!(outline(&opened("(;SZ[20];B[tt])")), "20x20 20,20");
    let wide = opened("(;SZ[30:5];B[De])");
    assert_eq!(
        (outline(&wide).as_str(), wide.saved.notation()),
        ("5x30 5,30", Notation::RowColumn)
    );
}

#[test]
fn names_are_read_by_colour_in_any_encoding_and_never_cost_the_game() {
    for (bytes, expected) in [
        (&b"Piskvorky 15x15, 1:1, 0\n8,8\na.exe\nb.exe\n-1"[..], ["a.exe", "b.exe"]),
        (b"Piskvorky 15x15, 1:1, 1\n8,8\na.exe\nb.exe", ["b.exe", "a.exe"]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n9,?,0\na\nb\n-1", ["", ""]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n-1\n1,Open", ["", ""]),
        (b"Piskvorky 15x15, 1:1, 0\n8,8\n\xe9\nb\n-1", ["\u{fffd}", "b"]),
        (b"Piskvorky 15x15, 0:0, 0\n8,8\nhomo-1\nb.exe\n-1", ["", "b.exe"]),
        (b"Piskvorky 15x15, 0:0, 1\n8,8\nhomo-2\nhomo-Bo", ["Bo", ""]),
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
    assert!(wrong.notices[0].to_string().contains("not the board's"));
}

#[test]
fn a_foul_is_refused_unless_it_is_how_the_game_was_lost() {
    let moves = ";B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh]";
    let lost = opened(format!("(;RU[4]RE[W+1]{moves})")).saved.into_game();
    assert_eq!((lost.moves().len(), lost.winner()), (8, Some(WHITE)));
    let reason = "h8 is forbidden: it makes a double three".into();
    assert_eq!(lost.ending(), Some(&Ending::Forfeit { player: PlayerId::FIRST, reason }));
    let message = open_error("g.sgf", format!("(;RU[4]{moves})"));
    assert!(message.ends_with("move 9: B[hh] is forbidden: it makes a double three"), "{message}");
}

#[test]
fn what_is_skipped_gets_a_notice() {
    for (text, notice) in [
        ("Piskvorky 15x15\n8,8,0\n9,", "line 3: \"9,\" is not a move"),
        ("Piskvorky 15x15\n8,8,0\nname\n9,9,0", "so the moves stop there"),
        ("Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Renju", "its tournament is named for renju"),
        ("(;B[hh];W[];B[aa];AB[bb];B[cc])", "move 2 is a pass"),
        ("(;B[hh];W[tt])", "move 2 is a pass"),
        ("Piskvorky 15x15\n8,8,0\n-1,-1,0\n9,9,0", "move 2 is a pass"),
        ("h8passi9", "move 2 is a pass"),
        ("h8 PASS i9", "move 2 is a pass"),
        ("(;B[hh](;)(;W[zz])(;W[tt];B[])(;AB[aa])(;B[aa]))", "cuts 4 variations short"),
        ("(;RU[8];B[hh])", "its rule, \"8\", is not known"),
        ("(;B[hh])(;B[aa])(;B[", "it holds 3 games, and the first is taken"),
    ] {
        let game = opened(text);
        assert_eq!(outline(&game), "15x15 8,8");
        assert!(game.notices[0].to_string().contains(notice), "{text}: {:?}", game.notices);
    }
    assert!(
        opened("h8i9j10\na1b2c4").notices[0]
            .to_string()
            .ends_with("its 2 lines are read as one game")
    );
}

#[test]
fn a_damaged_or_illegal_file_gets_the_place_and_the_cause() {
    for (name, text, fault) in [
        ("g.psq", "8,8,0", "line 1: \"8,8,0\" is not a header"),
        ("g.psq", "Piskvorky 15", "line 1: the board is \"15\""),
        ("g.psq", "Piskvorky 0x500", "line 1: a board's sides are"),
        ("g.psq", "Piskvorky 9x9\n1,2\n\n1,2,7", "line 4: move 2: 1,2 is already marked"),
        ("g.psq", "Piskvorky 9x9\n99999999999,1", "line 2: move 1: 99999999999,1 is off the board"),
        ("g.psq", "Piskvorky 9x9\n1,1\n2,x,0\n3,3", "line 3: \"2,x,0\" is not a move"),
        ("g.sgf", "Dear all", "line 1: no game starts here"),
        ("g.sgf", "(;B[hh]\n;W[hh])", "line 2: move 2: W[hh] is already marked"),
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
        ("g.txt", "Dear all", "it starts with \"Dear all\", which is no known format"),
        ("g.txt", " \n", "not a saved game: the file is empty"),
    ] {
        let message = open_error(name, text);
        assert!(message.starts_with(fault), "{text}: {message}");
    }
}

#[test]
fn a_deeply_nested_or_huge_file_is_handled_safely() {
    let (open, close) = ("(;".repeat(200_000), ")".repeat(200_000));
    assert_eq!(outline(&opened(format!("{open}B[hh]{close}"))), "15x15 8,8");
    assert!(open_error("g.sgf", open).contains("the file ends before"));
    assert!(
        open_error("g.sgf", format!("({})", ";B[aa];W[bb]".repeat(5001))).contains("more moves")
    );
    assert!(open_error("g.psq", format!("Piskvorky 9x9\n{},1", "9".repeat(9999))).len() < 999);
    let nested = format!("{{\"version\": 1, \"note\": {}", "[".repeat(200_000));
    assert!(open_error("g.json", nested).contains("not valid JSON"));
    assert!(open_error("g.sgf", vec![b'('; (16 << 20) + 1]).contains("over 16 MiB"));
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
        assert!(open_error("g.json", with_symbol(symbol)).starts_with("\"players\": "));
    }
}

const PSQ: &str = "Piskvorky 15x15, 0:0, 0\n4,15";
const SAVED: &str = r#"{"version": 1, "board": "15", "win": 5, "moves": [],
    "players": [{"symbol": "X", "kind": "human"}, {"symbol": "O", "kind": "human"}]}"#;

/// A choice of rules, written as on the command line.
fn choice(flags: &str) -> RuleChoice {
    let value = |flag: &str| flags.split(' ').skip_while(|&word| word != flag).nth(1);
    RuleChoice {
        preset: value("--game").map(|name| name.parse().unwrap()),
        board: value("--board").map(|board| board.parse().unwrap()),
        win: value("--win").map(|marks| marks.parse().unwrap()),
        exact: flags.contains("--exact"),
        gravity: flags.contains("--gravity"),
        renju: flags.contains("--renju"),
    }
}

#[test]
fn the_choice_of_rules_gives_what_the_file_does_not_record() {
    let (five, renju) = (Preset::Gomoku.rules(), Preset::Renju.rules());
    for (text, flags, rules) in [
        (PSQ, "", five),
        (PSQ, "--renju", renju),
        (PSQ, "--game renju", renju),
        (PSQ, "--board 15 --exact", five.with_exact(true)),
        (PSQ, "--win 4 --gravity", five.with_win_length(4).unwrap().with_gravity().unwrap()),
        ("(;RU[1])", "", five.with_exact(true)),
        ("(;RU[Renju])", "--renju --win 5", renju),
        ("(;RU[0])", "--board 20", Rules::new("20".parse().unwrap())),
        ("d1d2", "--game connect4", Preset::FourInARow.rules()),
        ("b2", "--board 3", Rules::default()),
        (SAVED, "--game gomoku --win 5", five),
    ] {
        let opened = open_with("g", text, choice(flags), 0).unwrap();
        assert_eq!(opened.saved.game().rules(), rules, "{text} {flags}");
    }
    assert_eq!(outline(&open_with("g", "h8", choice("--board 20"), 0).unwrap()), "20x20 13,8");
}

#[test]
fn an_option_that_contradicts_the_file_is_refused() {
    let five = Preset::Gomoku.rules();
    let (board, freestyle) = (RecordedRule::Board(five.size()), RecordedRule::Play(five));
    for (text, flags, option, recorded) in [
        (PSQ, "--board 20", RuleOption::Board, board),
        (PSQ, "--game connect4", RuleOption::Preset(Preset::FourInARow), board),
        ("(;RU[0])", "--renju", RuleOption::Renju, freestyle),
        ("(;RU[4])", "--exact", RuleOption::Exact, RecordedRule::Play(Preset::Renju.rules())),
        (SAVED, "--win 4", RuleOption::Win, freestyle),
        (SAVED, "--gravity", RuleOption::Gravity, freestyle),
    ] {
        let Err(OpenError::Rules(error)) = open_with("g", text, choice(flags), 0) else {
            panic!("{flags} was not refused");
        };
        assert_eq!(error, MergeError::Conflict(option, recorded), "{flags}");
    }
}

#[test]
fn a_game_that_goes_on_after_six_in_a_row_suggests_the_exact_rule() {
    let list = "a1a9 b1b9 c1c9 e1e8 f1f8 d1 h8";
    let error = open_with("g", list, RuleChoice::default(), 0).unwrap_err();
    assert!(matches!(error, OpenError::Unplayable { missing_option: Some(RuleOption::Exact), .. }));
    assert_eq!(open_with("g", list, choice("--exact"), 0).unwrap().saved.game().moves().len(), 12);
}

#[test]
fn the_index_picks_one_of_several_games() {
    for text in [
        "(;B[hh];W[aa])\ntext\n(;B[hh](;W[bb])(;W[cc]))",
        "h8a15\nH8 B14\n",
        "[Black \"a\"]\n1. h8 a15\n[Black \"b\"]\n[White \"c\"]\n1. h8 b14",
        "gomocalc.com/#/h8a15\ngomocalc.com/#/h8b14",
    ] {
        let pick = |index| open_with("g", text, RuleChoice::default(), index);
        for (index, moves, notices) in [(0, "8,8 1,1", 1), (1, "8,8 1,1", 0), (2, "8,8 2,2", 0)] {
            let opened = pick(index).unwrap();
            assert_eq!(
                (outline(&opened), opened.notices.len()),
                (format!("15x15 {moves}"), notices)
            );
        }
        assert!(matches!(pick(3), Err(OpenError::NoSuchGame { number: 3, game_count: 2 })));
    }
    for text in [PSQ, SAVED, "h8\ni9"] {
        let error = open_with("g", text, RuleChoice::default(), 2).unwrap_err();
        assert!(matches!(error, OpenError::NoSuchGame { number: 2, game_count: 1 }));
    }
}

#[test]
fn renju_is_not_suggested_once_it_is_chosen() {
    let file = "Piskvorky 15x15\n8,8,0\na\nb\n-1\n2,Renju";
    let notices = |given| open_with("game", file, choice(given), 0).unwrap().notices.len();
    assert_eq!(["", "--renju", "--game renju"].map(notices), [1, 0, 0]);
}

fn saved_with(game: Game, players: &[Player]) -> SavedGame {
    SavedGame::of(&SessionState::new(game, players.to_vec()).unwrap())
}

/// Exports the game. Returns the file's text and what it omits, or the error message.
fn export_to(saved: &SavedGame, name: &str) -> Result<(String, Vec<String>), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let report = export(saved, &path, None);
    assert_eq!(path.exists(), report.is_ok());
    let omissions = report.map_err(|error| error.to_string())?.omissions;
    Ok((fs::read_to_string(path).unwrap(), omissions.iter().map(ToString::to_string).collect()))
}

fn any_rules() -> impl Strategy<Value = RuleChoice> {
    (5..30usize, 5..30usize, 0..5).prop_map(|(rows, cols, kind)| RuleChoice {
        board: BoardSize::new(rows, cols).ok(),
        win: (kind > 2).then_some(3),
        exact: kind == 1,
        renju: kind == 2,
        gravity: kind == 3,
        preset: None,
    })
}

fn play_picks(mut game: Game, picks: Vec<Index>) -> Game {
    for pick in picks {
        let legal: Vec<_> = game.legal_moves().collect();
        if !game.is_over() {
            game.play(*pick.get(&legal)).unwrap();
        }
    }
    game
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const TEXTS_TO_MANGLE: [&str; 7] = [
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,15\r\n7,7,3\r\na.exe\r\nb.exe\r\n-1\r\n1,Renju\r\n",
    "(;CA[GBK]SZ[15]RU[4]PB[é\\]]RE[W+R]PL[W]AB[aa:bb];W[hh]C[x](;B[ig];W[gg])(;B[]))\n(;B[tt])",
    "1. h8 i9 2. j10 # é\nh8a1",
    "(;QPR[hh,ig,gj];QSLW[hi]LB[aa:x](;B[aa]C[a\nb])(;B[bb](;W[cc])(;W[tt])))",
    "[Black \"é\"]\n[GameType \"61,15\"]\n\n1. d11 e13 2. e14 black 3. -- pass 1-0",
    "https://www.gomocalc.com/#/h8i9\nhttps://connect4.gamesolver.org/?pos=4453",
    "4453 -2\n12 1",
];

/// Each file's name, its bytes, and the rules to open it with.
fn files_to_mangle() -> impl Iterator<Item = (&'static str, Vec<u8>, RuleChoice)> {
    let lib = trees::lib(b"\0\0\x78\x08ab\0\0\x69\xc1\0\x01A\0\x68\x80\0\0\x11\x40\x12\x42");
    let binary = [("g.lib", lib), ("g.pos", b"\x04\x70\x62\xf0\x01".into())];
    let files = TEXTS_TO_MANGLE.map(|text| ("mangled", text.into())).into_iter().chain(binary);
    files.map(|(name, bytes): (_, Vec<u8>)| {
        let gravity = bytes[0].is_ascii_digit() && bytes[1].is_ascii_digit();
        (name, bytes, RuleChoice { gravity, ..RuleChoice::default() })
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_game_comes_back_from_each_format(
        flags in any_rules(),
        picks in prop::collection::vec(any::<Index>(), 0..40),
        name in r"[a-z五][ -~é]{0,8}[]\\)x]",
    ) {
        let game = play_picks(Game::new(flags.rules().unwrap()), picks);
        let saved = saved_with(game, &[Player::human("X"), Player::human("O").with_name(name)]);
        for file in ["g.json", "g.SGF", "g.psq"] {
            let (text, notices) = export_to(&saved, file).unwrap();
            // Without a notice, the file says all that is needed.
            let flags = if notices.is_empty() { RuleChoice::default() } else { flags };
            prop_assert_eq!(&open_with(file, text, flags, 0).unwrap().saved, &saved);
        }
    }

    #[test]
    fn a_position_and_a_resignation_come_back_from_sgf(
        flags in any_rules(),
        [marks, moves] in prop::array::uniform2(prop::collection::vec(any::<Index>(), 0..9)),
        first in 0..2u8,
    ) {
        let empty = Game::new(flags.rules().unwrap());
        let start = empty.clone().with_setup(play_picks(empty, marks).marks()).unwrap();
        let mut game = play_picks(start.with_first_mover(PlayerId::new(first)).unwrap(), moves);
        let _already_over = game.end(Ending::Resignation(game.to_move()));
        let (text, _) = export_to(&saved_with(game.clone(), &["X", "O"].map(Player::human)), "g.sgf").unwrap();
        let back = open_with("g.sgf", text, flags, 0).unwrap().saved.into_game();
        let facts = |game: &Game| {
            let marks: BTreeSet<_> = game.marks().collect();
            (marks, game.moves().to_vec(), game.to_move(), game.winner(), game.ending().cloned())
        };
        prop_assert_eq!(facts(&back), facts(&game));
    }

    #[test]
    fn a_mangled_file_gives_a_game_that_saves_or_a_clean_message(
        edits in prop::collection::vec(
            (any::<Index>(), 0..4usize, prop_oneof![select(&b"()[];\\:,-9tBW \n\r\0\x1b\xd5"[..]), any::<u8>()]),
            1..12,
        ),
    ) {
        for (name, mut bytes, choice) in files_to_mangle() {
            for &(place, cut, byte) in &edits {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + cut).min(bytes.len()), [byte]);
                let words = match open_bytes(&bytes, name.as_ref(), &choice, None) {
                    Ok(opened) => {
                        let again = SavedGame::from_json(&opened.saved.to_json()).unwrap();
                        prop_assert_eq!(&again, &opened.saved);
                        if let Ok((sgf, _)) = opened.saved.to_bytes(GameFormat::Sgf) {
                            let choice = RuleChoice::of(again.game().rules());
                            let back = open_bytes(&sgf, "".as_ref(), &choice, None).unwrap().saved;
                            prop_assert_eq!(back.to_bytes(GameFormat::Sgf).unwrap().0, sgf);
                        }
                        opened.notices.iter().map(Notice::to_string).collect()
                    }
                    Err(OpenError::Rules(_)) => Vec::new(),
                    Err(error) => vec![cause_of(error)],
                };
                let clean = |text: &String| !text.contains(char::is_control);
                prop_assert!(words.iter().all(clean), "{:?}", words);
            }
        }
    }
}

#[test]
fn a_game_that_a_format_cannot_hold_is_refused() {
    let humans = ["X", "O", "Z"].map(Player::human);
    let of = |game| saved_with(game, &humans[..2]);
    let five = Game::new(Preset::Gomoku.rules());
    let named =
        |name| saved_with(five.clone(), &[humans[0].clone().with_name(name), humans[1].clone()]);
    let set_up = five.clone().with_setup([((1, 1).into(), PlayerId::FIRST)]).unwrap();
    for (saved, file, cause) in [
        (of(Game::new(Preset::Infinite.rules())), "g.sgf", "an unbounded board"),
        (
            of(Game::new(Rules::new("5x53".parse().unwrap()))),
            "g.sgf",
            "a board with a side over 52",
        ),
        (
            saved_with(Game::with_players(Rules::default(), 3).unwrap(), &humans),
            "g.psq",
            "3 players",
        ),
        (of(set_up), "g.psq", "marks that were set up"),
        (of(five.clone().with_first_mover(PlayerId::SECOND).unwrap()), "g.psq", "a game in which"),
        (named("a\0b"), "g.psq", "these players' names"),
        (named("a\nb"), "g.sgf", "these players' names"),
    ] {
        let message = export_to(&saved, file).unwrap_err();
        assert!(message.contains(&format!("cannot hold {cause}")), "{message}");
    }
}

#[test]
fn what_a_format_does_not_record_gets_a_notice() {
    let mut game = Game::new(Preset::Renju.rules());
    game.play((8, 9).into()).unwrap();
    game.end(Ending::Resignation(PlayerId::SECOND)).unwrap();
    let saved = saved_with(game, &[Player::new("O", "5"), Player::human("X")]);

    let (text, notices) = export_to(&saved, "g.psq").unwrap();
    assert_eq!(text, "Piskvorky 15x15, 0:0, 0\r\n9,8,0\r\nhomo-5\r\nhomo-2\r\n-1\r\n");
    let omitted = ["the rule", "the result", "the symbols"];
    assert_eq!(notices.len(), omitted.len());
    assert!(notices.iter().zip(omitted).all(|(notice, what)| notice.contains(what)), "{notices:?}");

    let (text, notices) = export_to(&saved, "g.sgf").unwrap();
    let root = format!("FF[4]GM[4]CA[UTF-8]AP[Noughts:{}]", env!("CARGO_PKG_VERSION"));
    assert_eq!(text, format!("(;{root}SZ[15]RU[4]PB[5]RE[B+R]\n;B[ih])\n"));
    assert_eq!(notices.len(), 1);
}

#[test]
fn any_name_comes_back_from_psq() {
    for name in ["1", "2", "8,8", "-1", "1,Renju", "homo-1"] {
        let players = ["X", "O"].map(|symbol| Player::human(symbol).with_name(name));
        let saved = saved_with(Game::new(Preset::Gomoku.rules()), &players);
        let back = opened(export_to(&saved, "g.psq").unwrap().0);
        assert_eq!((back.saved, back.notices), (saved, vec![]), "{name}");
    }
}

#[test]
fn a_board_that_piskvork_would_clamp_gets_a_notice() {
    for (board, is_clamped) in [("5x5", false), ("80x100", false), ("4x9", true), ("81x5", true)] {
        let game = Game::new(Rules::new(board.parse().unwrap()));
        let saved = saved_with(game, &["X", "O"].map(Player::human));
        let (_, notices) = export_to(&saved, "g.psq").unwrap();
        assert_eq!(notices.concat().contains("5 to 80 rows"), is_clamped, "{board}");
    }
}

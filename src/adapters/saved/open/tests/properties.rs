//! Round trips through each format, and mangled files.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::desk::open_with;
use crate::adapters::SavedGame;
use crate::adapters::saved::export;
use crate::app::rules::RuleChoice;
use crate::domain::{BoardSize, Ending, Game, Player, PlayerId, Preset, Rules, SessionState};

fn between(game: Game, players: &[Player]) -> SavedGame {
    SavedGame::of(&SessionState::new(game, players.to_vec()).unwrap())
}

/// The text of the game's file and its notices, or why there is no file.
fn written(saved: &SavedGame, name: &str) -> Result<(String, Vec<String>), String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let receipt = export(saved, &path, |_| false);
    assert_eq!(path.exists(), receipt.is_ok());
    let notices = receipt.map_err(|error| error.to_string())?.notices;
    Ok((fs::read_to_string(path).unwrap(), notices))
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

fn played(mut game: Game, picks: Vec<Index>) -> Game {
    for pick in picks {
        let legal: Vec<_> = game.legal_moves().collect();
        if !game.is_over() {
            game.play(*pick.get(&legal)).unwrap();
        }
    }
    game
}

const SAMPLES: [&str; 3] = [
    "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,7,15\r\n7,7,3\r\na.exe\r\nb.exe\r\n-1\r\n1,Renju\r\n",
    "(;CA[GBK]SZ[15]RU[4]PB[é\\]]RE[W+R]PL[W]AB[aa:bb];W[hh]C[x](;B[ig];W[gg])(;B[]))\n(;B[tt])",
    "1. h8 i9 2. j10 # é\nh8a1",
];

proptest! {
    #![proptest_config(Config {
        cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_game_comes_back_from_each_format(
        flags in any_rules(),
        picks in prop::collection::vec(any::<Index>(), 0..40),
        name in r"[a-z五][ -~é]{0,8}[]\\)x]",
    ) {
        let game = played(Game::new(flags.rules().unwrap()), picks);
        let saved = between(game, &[Player::human("X"), Player::human("O").with_name(name)]);
        for file in ["g.json", "g.SGF", "g.psq"] {
            let (text, notices) = written(&saved, file).unwrap();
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
        let start = empty.clone().with_setup(played(empty, marks).marks()).unwrap();
        let mut game = played(start.with_first_mover(PlayerId::new(first)).unwrap(), moves);
        let _already_over = game.end(Ending::Resignation(game.to_move()));
        let (text, _) = written(&between(game.clone(), &["X", "O"].map(Player::human)), "g.sgf").unwrap();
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
            (any::<Index>(), 0..4usize, select(&b"()[];\\:,-9tBW \n\r\0\x1b\xd5"[..])),
            1..12,
        ),
    ) {
        for sample in SAMPLES {
            let mut bytes = sample.as_bytes().to_vec();
            for &(place, cut, byte) in &edits {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + cut).min(bytes.len()), [byte]);
                let words = match open_with("mangled", &bytes, RuleChoice::default(), 0) {
                    Ok(opened) => {
                        let again = SavedGame::from_json(&opened.saved.to_json()).unwrap();
                        prop_assert_eq!(again, opened.saved);
                        opened.notices
                    }
                    Err(error) => vec![error.to_string()],
                };
                let clean = |text: &String| text.contains("mangled") && !text.contains(char::is_control);
                prop_assert!(words.iter().all(clean), "{:?}", words);
            }
        }
    }
}

#[test]
fn a_game_that_a_format_cannot_hold_is_refused() {
    let humans = ["X", "O", "Z"].map(Player::human);
    let of = |game| between(game, &humans[..2]);
    let five = Game::new(Preset::Gomoku.rules());
    let named =
        |name| between(five.clone(), &[humans[0].clone().with_name(name), humans[1].clone()]);
    let set_up = five.clone().with_setup([((1, 1).into(), PlayerId::FIRST)]).unwrap();
    for (saved, file, cause) in [
        (of(Game::new(Preset::Infinite.rules())), "g.sgf", "an unbounded board"),
        (
            of(Game::new(Rules::new("5x53".parse().unwrap()))),
            "g.sgf",
            "a board with a side over 52",
        ),
        (between(Game::with_players(Rules::default(), 3).unwrap(), &humans), "g.psq", "3 players"),
        (of(set_up), "g.psq", "marks that were set up"),
        (of(five.clone().with_first_mover(PlayerId::SECOND).unwrap()), "g.psq", "a game in which"),
        (named("8,8"), "g.psq", "these players' names"),
        (named("a\0b"), "g.psq", "these players' names"),
        (named("a\nb"), "g.sgf", "these players' names"),
    ] {
        let message = written(&saved, file).unwrap_err();
        assert!(message.contains(&format!("cannot hold {cause}")), "{message}");
    }
}

#[test]
fn what_a_format_does_not_record_gets_a_notice() {
    let mut game = Game::new(Preset::Renju.rules());
    game.play((8, 9).into()).unwrap();
    game.end(Ending::Resignation(PlayerId::SECOND)).unwrap();
    let saved = between(game, &[Player::new("O", "5"), Player::human("X")]);

    let (text, notices) = written(&saved, "g.psq").unwrap();
    assert_eq!(text, "Piskvorky 15x15, 0:0, 0\r\n9,8,0\r\n5\r\nO\r\n-1\r\n");
    let omitted = ["the rule, so open it with --renju", "the result", "the symbols"];
    assert_eq!(notices.len(), omitted.len());
    assert!(notices.iter().zip(omitted).all(|(notice, what)| notice.contains(what)), "{notices:?}");

    let (text, notices) = written(&saved, "g.sgf").unwrap();
    assert_eq!(text, "(;FF[4]GM[4]CA[UTF-8]AP[Noughts]SZ[15]RU[4]PB[5]RE[B+R]\n;B[ih])\n");
    assert_eq!(notices.len(), 1);
}

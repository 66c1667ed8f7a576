//! Tic-tac-toe is checked against plain minimax. The other games are checked on positions whose
//! answer can be read off the board.

use std::collections::BTreeSet;

use super::theme::WinningLine;
use super::*;
use crate::domain::{Budget, Distance, MoveError, MoveStrategy, Notation, Outlook, Preset};

/// Enough for every position here, and quick.
fn prover() -> Prover {
    Prover::new(&Budget::default().with_nodes(32_000))
}

/// The move that `text` names in `game`: `h8`, `2,3` or a column.
fn cell(game: &Game, text: &str) -> Cell {
    let is_letters = text.starts_with(char::is_alphabetic);
    let notation = if is_letters { Notation::Letters } else { Notation::RowColumn };
    notation.parse_move(text, game).unwrap()
}

fn play(preset: Preset, moves: &str) -> Game {
    let mut game = Game::new(preset.rules());
    moves.split_whitespace().for_each(|text| game.play(cell(&game, text)).unwrap());
    game
}

/// The puzzle from the last of these moves.
fn last_mistake(preset: Preset, moves: &str) -> Option<Puzzle> {
    let game = play(preset, moves);
    from_mistake(&mut prover(), &game, game.moves().len() - 1)
}

fn solutions(puzzle: &Puzzle) -> BTreeSet<Cell> {
    puzzle.solutions().iter().copied().collect()
}

fn cells(game: &Game, moves: &str) -> BTreeSet<Cell> {
    moves.split_whitespace().map(|text| cell(game, text)).collect()
}

/// The value of playing `cell`: `100 - plies` for a win, 0 for a draw, and below 0 for a loss.
fn minimax(game: &Game, cell: Cell) -> i32 {
    let next = after(game, cell).unwrap();
    match next.legal_moves().map(|reply| minimax(&next, reply)).max() {
        Some(reply) => -reply + reply.signum(),
        None if next.winner().is_some() => 99,
        None => 0,
    }
}

/// Judges every move, and goes on after each right one. Returns how many moves it judged.
fn check_every_line(prover: &mut Prover, puzzle: &Puzzle, position: &Game) -> usize {
    let values: Vec<_> =
        position.legal_moves().map(|cell| (cell, minimax(position, cell))).collect();
    let best = values.iter().map(|&(_, value)| value).max().unwrap();
    let least = i32::from(puzzle.goal() == Goal::Win);
    let hint = hint(prover, puzzle, position).unwrap();
    assert!(values.contains(&(hint.cell, best)) && hint.area.contains(hint.cell), "{position:?}");

    let mut count = values.len();
    for (cell, value) in values {
        let mut end = after(position, cell).unwrap();
        match judge(prover, puzzle, position, cell).unwrap() {
            Judgement::Right { reply, quicker, .. } => {
                assert!(value >= least, "{cell} in {position:?}");
                let is_slower = puzzle.goal() == Goal::Win && value < best;
                assert_eq!(quicker, is_slower.then(|| (100 - best).unsigned_abs().div_ceil(2)));
                match reply {
                    Some(reply) => {
                        end.play(reply).unwrap();
                        count += check_every_line(prover, puzzle, &end);
                    }
                    None => assert!(puzzle.goal() == Goal::Save || end.winner().is_some()),
                }
            }
            Judgement::Wrong { outlook, refutation } => {
                assert!(value < least, "{cell} in {position:?}");
                assert_eq!(outlook == Outlook::Draw, value == 0);
                let defender = end.to_move();
                refutation.into_iter().for_each(|cell| end.play(cell).unwrap());
                assert!(end.is_over() && end.winner() == (value < 0).then_some(defender));
            }
            Judgement::Unproved => panic!("{cell} in {position:?}"),
        }
    }
    count
}

#[test]
fn every_move_of_every_tic_tac_toe_puzzle_is_judged_as_minimax_does() {
    let (prover, no_players): (_, &mut [Box<dyn MoveStrategy>]) = (&mut prover(), &mut []);
    let puzzles = generate(prover, no_players, Preset::TicTacToe.rules(), 0, 0, |_, _| {});
    let mut count = 0;
    for puzzle in &puzzles {
        let (game, least) = (puzzle.game(), i32::from(puzzle.goal() == Goal::Win));
        let right = game.legal_moves().filter(|&cell| minimax(game, cell) >= least);
        assert_eq!(solutions(puzzle), right.collect(), "{game:?}");
        count += check_every_line(prover, puzzle, game);
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_game_gives_the_puzzles_of_the_players_that_are_wanted() {
    // O's edge loses, X lets the win go with a threat, and then all is forced.
    let game = play(Preset::TicTacToe, "1,1 1,2 3,3 2,2 3,2 3,1 1,3 2,3");
    let mut done = Vec::new();
    let puzzles = from_mistakes(&mut prover(), &game, |_| true, |count| done.push(count));
    assert!(done.into_iter().eq(1..=8));
    let [save, win] = &puzzles[..] else { panic!("{puzzles:?}") };
    assert_eq!((save.goal(), save.played()), (Goal::Save, Some(Cell::new(1, 2))));
    assert_eq!(solutions(save), cells(&game, "2,2"));
    assert_eq!(
        (win.goal(), win.theme(), win.level(), win.length()),
        (Goal::Win, Theme::Fork, 1, 3)
    );
    assert_eq!(solutions(win), cells(&game, "2,1 2,2 3,1"));

    let of_x = from_mistakes(&mut prover(), &game, |player| player.index() == 0, |_| {});
    assert_eq!(of_x.iter().map(Puzzle::id).collect::<Vec<_>>(), [win.id()]);
}

#[test]
fn a_sound_move_a_lost_position_and_three_players_give_no_puzzle() {
    assert_eq!(last_mistake(Preset::TicTacToe, "1,1 2,2"), None);
    assert_eq!(last_mistake(Preset::TicTacToe, "1,1 1,2 2,2 1,3"), None);
    // Half of the replies to the centre hold, which is too many for a save.
    assert_eq!(last_mistake(Preset::TicTacToe, "2,2 1,2"), None);
    let mut game = Game::with_players(Preset::TicTacToe.rules(), 3).unwrap();
    game.play(Cell::new(1, 1)).unwrap();
    assert_eq!([0, 1].map(|index| from_mistake(&mut prover(), &game, index)), [None, None]);
}

#[test]
fn a_win_that_is_missed_twice_in_a_row_is_one_puzzle() {
    let game = play(Preset::TicTacToe, "1,1 2,1 1,2 2,2 3,2 3,1");
    let puzzles = from_mistakes(&mut prover(), &game, |player| player.index() == 0, |_| {});
    let first = puzzles.last().unwrap();
    assert_eq!((first.theme(), first.game().moves().len()), (Theme::WinInOne, 4));
    let again = Puzzle { game: game.clone(), ..first.clone() };
    assert!(again.repeats(first) && !first.repeats(&again));
    assert!(!Puzzle { goal: Goal::Save, ..again }.repeats(first));
}

/// Black has an open three, and White has nothing.
const OPEN_THREE: &str = "h8 a1 i8 a15 j8 o1";

#[test]
fn on_a_large_board_a_move_that_is_not_proved_either_way_is_not_called_wrong() {
    let puzzle = Puzzle::new(
        play(Preset::Gomoku, OPEN_THREE),
        Goal::Win,
        vec![Cell::new(8, 7)],
        Theme::OpenFour,
        1,
        2,
    )
    .unwrap();
    let game = puzzle.game();
    let judged = |prover: &mut Prover, text| judge(prover, &puzzle, game, cell(game, text));
    let nothing = &mut Prover::new(&Budget::default().with_nodes(0));
    assert_eq!(judged(nothing, "o15"), Ok(Judgement::Unproved));
    assert_eq!(judged(nothing, "h8"), Err(MoveError::Taken(Cell::new(8, 8))));

    // The other end is not listed, and is right all the same.
    let outlook = Some(Outlook::Win(Distance::Exactly(3)));
    let Ok(Judgement::Right { reply, outlook: found, quicker }) = judged(nothing, "k8") else {
        panic!("refused")
    };
    assert_eq!((found, quicker), (outlook, None));
    assert!(cells(game, "g8 l8").contains(&reply.unwrap()));
}

#[test]
fn a_four_that_keeps_the_win_is_right_but_slower() {
    let puzzle = last_mistake(Preset::Gomoku, "h8 a1 i8 a15 j8 c3 b1 d3 c1 e3 d1 o15 o8").unwrap();
    let game = puzzle.game();
    assert_eq!((puzzle.goal(), puzzle.theme(), puzzle.length()), (Goal::Win, Theme::OpenFour, 2));
    assert!(solutions(&puzzle).is_superset(&cells(game, "g8 k8 e1")));
    let judgement = judge(&mut prover(), &puzzle, game, cell(game, "e1")).unwrap();
    let Judgement::Right { reply, quicker, .. } = judgement else { panic!("{judgement:?}") };
    assert_eq!((reply, quicker), (Some(cell(game, "f1")), Some(2)));

    // White's open three refutes a move that wastes time.
    let judgement = judge(&mut prover(), &puzzle, game, cell(game, "o8")).unwrap();
    let Judgement::Wrong { refutation, .. } = judgement else { panic!("{judgement:?}") };
    let mut end = after(game, cell(game, "o8")).unwrap();
    refutation.into_iter().for_each(|cell| end.play(cell).unwrap());
    assert_eq!(end.winner().map(|winner| winner.index()), Some(1));
}

#[test]
fn a_four_that_was_not_blocked_gives_a_save_on_any_board() {
    for preset in [Preset::Renju, Preset::Infinite] {
        let puzzle = last_mistake(preset, "8,8 8,7 8,9 7,9 8,10 9,9 8,11 7,8").unwrap();
        assert_eq!((puzzle.goal(), puzzle.theme(), puzzle.level()), (Goal::Save, Theme::Block, 1));
        assert_eq!(puzzle.solutions(), [Cell::new(8, 12)]);
        let judgement = judge(&mut prover(), &puzzle, puzzle.game(), Cell::new(8, 12));
        assert_eq!(judgement, Ok(Judgement::Right { reply: None, outlook: None, quicker: None }));
    }
}

#[test]
#[ignore = "takes a few million nodes"]
fn a_slow_attack_that_was_ignored_gives_a_save() {
    let game = play(Preset::Gomoku, "h8 g9 h9 h7 j6 i7 c3");
    let prover = &mut Prover::default();
    let puzzle = from_mistake(prover, &game, 6).unwrap();
    assert!(puzzle.goal() == Goal::Save && solutions(&puzzle).contains(&cell(&game, "g7")));

    // A defence that is missing from the list is right too, and the mistake is refuted.
    let unlisted = Puzzle { solutions: vec![cell(&game, "j7")], ..puzzle };
    let [defence, mistake] = ["g7", "c3"]
        .map(|text| judge(prover, &unlisted, unlisted.game(), cell(unlisted.game(), text)));
    assert!(matches!(defence, Ok(Judgement::Right { reply: None, .. })), "{defence:?}");
    assert!(matches!(mistake, Ok(Judgement::Wrong { .. })), "{mistake:?}");
}

#[test]
fn a_stopped_prover_makes_no_puzzle() {
    let budget = Budget::default();
    budget.stop_flag().raise();
    let game = play(Preset::Gomoku, "h8 g8 i8 i9 j8 i7 k8 h9");
    assert_eq!(from_mistake(&mut Prover::new(&budget), &game, 7), None);
}

#[test]
fn a_line_is_named_and_measured_by_the_winners_threats() {
    let (four, gomoku) = (Preset::FourInARow, Preset::Gomoku);
    let cases = [
        (gomoku, OPEN_THREE, "k8 g8 l8", Theme::OpenFour, 1),
        (gomoku, "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7", "k8 l8 k11 k7 k12", Theme::FourThree, 1),
        (gomoku, "h8 g8 i8 a1 j8 a3 k9 a5 k10 k12 k11 a7", "k8 l8 k7", Theme::DoubleFour, 1),
        (gomoku, "h8 a1 i8 a3 j9 a5 j10 a7", "j8 g8 j11 j7 j12", Theme::DoubleThree, 2),
        (
            gomoku,
            "h8 g8 i8 a1 j8 a3 k9 a5 l10 a7 m10 a9",
            "k10 n10 k8 l8 k11 k7 k12",
            Theme::Vct,
            2,
        ),
        (Preset::Renju, "h8 k7 i8 l6 j9 m5 j10 a1 o3", "n4 a3 j8", Theme::ForbiddenMove, 1),
        (four, "4 4 5 5", "3 2 6", Theme::Fork, 1),
        (four, "1 7 1 7 1 6", "1", Theme::WinInOne, 1),
        (four, "1 1 2 2 7 3 7", "3 4 4", Theme::Zugzwang, 1),
    ];
    for (preset, start, line, theme, level) in cases {
        let (start, end) = (play(preset, start), play(preset, &format!("{start} {line}")));
        let read = WinningLine::read(&start, &end.moves()[start.moves().len()..]);
        assert_eq!((read.theme(), read.level()), (theme, level), "{line}");
    }
    assert!(Theme::ALL.iter().all(|theme| theme.name().parse() == Ok(*theme)));
    assert_eq!(
        [" Four Three", "VCF", "mate"].map(str::parse),
        [Ok(Theme::FourThree), Ok(Theme::Vcf), Err(())]
    );
}

#[test]
fn a_hinted_area_holds_its_move_and_stays_on_the_board() {
    for (preset, size) in [(Preset::TicTacToe, 3), (Preset::FourInARow, 18), (Preset::Gomoku, 16)] {
        let game = Game::new(preset.rules());
        for cell in game.legal_moves() {
            let puzzle = Puzzle::new(game.clone(), Goal::Win, vec![cell], Theme::Fork, 1, 2);
            let area = hint(&mut prover(), &puzzle.unwrap(), &game).unwrap().area;
            assert!(area.contains(cell) && area.cells().count() == size);
            assert!(area.cells().all(|cell| preset.rules().size().area().contains(cell)));
        }
    }
}

#[test]
fn a_failed_puzzle_comes_back_at_growing_intervals_until_it_is_learnt() {
    const DAY: u64 = 86_400;
    let mut now = 1_000;
    assert_eq!(Priority::of(None, now), Priority::New);
    assert_eq!(Priority::of(Some(Card::after(None, true, now)), now), Priority::Learnt);

    let mut card = Card::after(None, false, now);
    for days in [1, 3, 7] {
        assert_eq!(Priority::of(Some(card), now), Priority::Due);
        card = Card::after(Some(card), true, now);
        now += days * DAY;
        assert_eq!(Priority::of(Some(card), now - 1), Priority::Waiting);
        assert_eq!(Card::after(Some(card), true, now - 1), card);
    }
    assert_eq!(Card::after(Some(card), false, now), Card { streak: 0, due: Some(now) });
    assert_eq!(Card::after(Some(card), true, now), Card { streak: 4, due: None });
    let far_off = Card { streak: 1, due: Some(u64::MAX) };
    assert_eq!(Priority::of(Some(far_off), now), Priority::Due);
}

#[test]
fn an_id_depends_on_the_position_alone() {
    let id = |preset, moves| position_id(&play(preset, moves));
    assert_eq!(id(Preset::Gomoku, "h8 a1 i8"), id(Preset::Gomoku, "i8 a1 h8"));
    assert_ne!(id(Preset::Gomoku, "h8 a1 i8"), id(Preset::Gomoku, "h8 i8 a1"));
    assert_ne!(id(Preset::Gomoku, "h8"), id(Preset::Renju, "h8"));
}

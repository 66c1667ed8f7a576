//! Tests of the marks, of the appraisal with a scripted engine, and of whole reviews.

use std::time::Duration;

use super::TurningPointKind::{GradualLoss, LargestSwing, LikelyLoss, ProvedLoss};
use super::appraise::{Appraisal, appraise};
use super::{Mark, Review, ReviewBudget, ScoredLine};
use crate::adapters::saved::move_list::play_list;
use crate::domain::Outlook::{self, Draw, Estimate, Loss, Win};
use crate::domain::{Budget, Cell, Distance, Ending, Game, PlayerId, Preset};
use crate::engine::clock::HAS_SYSTEM_CLOCK;
use crate::engine::limits::setup_nodes;

const WIN: Outlook = Win(Distance::AtMost(9));
const LOSS: Outlook = Loss(Distance::AtMost(8));

fn game(preset: &str, moves: &str) -> Game {
    let mut game = Game::new(preset.parse::<Preset>().unwrap().rules());
    play_list(&mut game, moves).unwrap();
    game
}

fn budget() -> Budget {
    Budget::default().with_nodes(3_000).with_memory(8_000_000)
}

/// A line of one move, in column `col` of the top row.
fn line(col: i32, outlook: Outlook) -> ScoredLine {
    ScoredLine::new(Cell::new(1, col), outlook, &[])
}

/// The columns played so far, and the engine's answer there: columns with outlooks, the best first.
type ScriptedPosition<'a> = (&'a [i32], &'a [(i32, Outlook)]);

/// Appraises a game that is `played` in these columns of the top row. The engine knows only the
/// positions in `script`.
fn appraise_scripted(played: &[i32], script: &[ScriptedPosition]) -> Vec<Appraisal> {
    let mut game = game("gomoku", "");
    played.iter().for_each(|&col| game.play(Cell::new(1, col)).unwrap());
    let engine = |game: &Game, count, _: &Budget| {
        let cols: Vec<i32> = game.moves().iter().map(|cell| cell.col).collect();
        let (_, lines) = script.iter().find(|(position, _)| *position == cols).unwrap();
        (lines.iter().take(count).map(|&(col, outlook)| line(col, outlook)).collect(), 0)
    };
    appraise(&game, engine, ReviewBudget::per_position(&budget()), |_| {}).unwrap()
}

/// The column and outlook of the move that was played, and of the better move.
fn outlooks(appraisal: &Appraisal) -> [Option<(i32, Outlook)>; 2] {
    [&appraisal.played, &appraisal.better]
        .map(|line| line.as_ref().map(|line| (line.cell().col, line.outlook())))
}

#[test]
fn blunders_are_told_from_slips() {
    let (blunder, slip) = (Some(Mark::Blunder), Some(Mark::Slip));
    for (better, played, mark) in [
        (WIN, Draw, blunder),
        (Draw, LOSS, blunder),
        (WIN, Estimate(99), blunder),
        (Estimate(30), LOSS, blunder),
        (Estimate(80), Estimate(30), blunder),
        (Estimate(10), LOSS, slip),
        (Estimate(60), Estimate(40), slip),
        (Estimate(2), LOSS, None),
        (Estimate(60), Estimate(50), None),
        (Win(Distance::Exactly(1)), WIN, None),
    ] {
        let appraisal = Appraisal {
            played: Some(line(1, played)),
            better: Some(line(2, better)),
            is_unsearched: false,
        };
        assert_eq!(appraisal.mark(), mark, "{played:?} for {better:?}");
    }
}

#[test]
fn a_later_proof_informs_the_moves_before_it() {
    let guess: &[_] = &[(9, Estimate(50))];
    let appraisals = appraise_scripted(
        &[1, 2],
        &[(&[1, 2], &[(3, LOSS)]), (&[1], guess), (&[], guess), (&[9], &[(8, Estimate(45))])],
    );
    assert_eq!(outlooks(&appraisals[1]), [Some((2, WIN)), None]);
    let loss = Loss(Distance::AtMost(10));
    assert_eq!(outlooks(&appraisals[0]), [Some((1, loss)), Some((9, Estimate(55)))]);
}

#[test]
fn a_better_move_is_searched_before_it_is_advised() {
    let choices: &[_] = &[(1, Estimate(60)), (2, Estimate(55)), (3, Estimate(50))];
    let wins: &[_] = &[(9, WIN)];
    let mut script = [(&[][..], choices), (&[1], wins), (&[2], wins), (&[3], &[(9, Estimate(60))])];
    assert_eq!(outlooks(&appraise_scripted(&[1], &script)[0])[1], Some((3, Estimate(40))));
    script[3].1 = wins;
    assert_eq!(appraise_scripted(&[1], &script)[0].mark(), None);
}

#[test]
fn a_few_losing_moves_do_not_prove_a_position_lost() {
    let only: &[_] = &[(2, Estimate(40))];
    let appraisals = appraise_scripted(
        &[1, 2],
        &[(&[1, 2], &[(9, WIN)]), (&[1], only), (&[], &[(1, Estimate(60))])],
    );
    assert_eq!(outlooks(&appraisals[0]), [Some((1, Estimate(99))), None]);
}

#[test]
fn a_proof_passes_back_through_a_forced_block() {
    let game = game("gomoku", "h8 g8 i8 a1 j8 a3 k8 l8");
    let engine = |game: &Game, _, _: &Budget| {
        (vec![line(15, if game.moves().len() == 8 { WIN } else { Estimate(50) })], 0)
    };
    let appraisals =
        appraise(&game, engine, ReviewBudget::per_position(&budget()), |_| {}).unwrap();
    assert!(appraisals[6].played.as_ref().is_some_and(ScoredLine::wins));
}

#[test]
fn the_turning_point_is_the_losers_last_chance() {
    let turning_point = |game: Game| {
        let point = Review::of(&game, &budget(), 1, |_| {}).unwrap().turning_point()?;
        Some((point.index + 1, point.kind))
    };
    let resigned = |moves| {
        let mut game = game("tic-tac-toe", moves);
        game.end(Ending::Resignation(PlayerId::SECOND)).unwrap();
        game
    };
    let played = |moves| game("tic-tac-toe", moves);
    assert_eq!(turning_point(played("1,1 1,2 3,2 1,3 3,3 2,2 3,1")), Some((4, ProvedLoss)));
    assert_eq!(turning_point(played("1,1 1,2")), Some((2, ProvedLoss)));
    assert_eq!(turning_point(played("1,1 1,2 3,2")), Some((2, LargestSwing)));
    assert_eq!(turning_point(resigned("1,1 1,2 2,2")), Some((2, ProvedLoss)));
    assert_eq!(turning_point(resigned("1,1 2,2")), None);
    assert_eq!(turning_point(played("")), None);
}

#[test]
fn a_loss_is_gradual_only_if_the_worst_move_left_some_hope() {
    let kind = |played, better| {
        let appraisal = |played, better: Option<Outlook>| Appraisal {
            played: Some(line(1, played)),
            better: better.map(|better| line(2, better)),
            is_unsearched: false,
        };
        let appraisals = vec![appraisal(played, Some(better)), appraisal(WIN, None)];
        Review::new(&game("gomoku", "a15 h8"), appraisals).turning_point().map(|point| point.kind)
    };
    assert_eq!(kind(LOSS, Estimate(2)), Some(LikelyLoss));
    assert_eq!(kind(Estimate(1), Estimate(12)), Some(LikelyLoss));
    assert_eq!(kind(Estimate(20), Estimate(30)), Some(GradualLoss));
}

#[test]
fn every_line_is_legal_and_every_proof_plays_out() {
    for (preset, moves) in [
        ("connect4", "4453365542766123"),
        ("renju", "h8 k7 i8 l6 j9 m5 j10 a1 o3 n4 a9 j8"),
        ("infinite", "0,0 1,1 0,1 -1,1 0,-1 0,2 -1,0 1,0 -2,-1 1,2 1,-1 -1,-1"),
    ] {
        let game = game(preset, moves);
        let review = Review::of(&game, &budget(), 1, |_| {}).unwrap();
        assert_eq!(review.first_player_scores().len(), game.moves().len());
        assert!(review.moves().iter().any(|reviewed| reviewed.mark == Some(Mark::Blunder)));
        for (index, reviewed) in review.moves().iter().enumerate() {
            for line in [&reviewed.played, &reviewed.better].into_iter().flatten() {
                let mut game = game.clone();
                game.rewind(index);
                line.moves().iter().for_each(|&cell| game.play(cell).unwrap());
                let is_from_book = preset == "connect4" && index <= 8;
                let is_won = game.winner() == Some(reviewed.player);
                assert!(!line.wins() || is_won || is_from_book, "{line:?}");
            }
        }
    }
}

#[test]
fn the_opening_of_connect_four_is_proved_on_any_budget() {
    let budget = Budget::default().with_nodes(1);
    let review = Review::of(&game("connect4", "4432"), &budget, 1, |_| {}).unwrap();
    assert!(review.moves().iter().flat_map(|reviewed| &reviewed.played).all(ScoredLine::is_proved));
    let third = &review.moves()[2];
    assert!(third.played().unwrap().loses() && third.better().unwrap().wins());
    assert_eq!(third.mark(), Some(Mark::Blunder));
}

#[test]
fn a_raised_stop_flag_ends_the_review() {
    let (game, budget) = (game("gomoku", "h8 h9 i9 g7"), budget());
    let mut done = 0;
    let stop = |count| {
        done = count;
        budget.stop_flag().raise();
    };
    assert!(Review::of(&game, &budget, 1, stop).is_none());
    assert_eq!(done, 1);
}

#[test]
fn progress_counts_each_move_among_any_number_of_players() {
    for players in [2, 3] {
        let mut game = Game::with_players(Preset::Gomoku.rules(), players).unwrap();
        play_list(&mut game, "h8 h9 i9").unwrap();
        let mut reports = Vec::new();
        Review::of(&game, &budget().with_nodes(0), 1, |done| reports.push(done)).unwrap();
        assert_eq!(reports, [1, 2, 3]);
    }
}

#[test]
fn with_no_clock_a_timed_review_counts_nodes() {
    HAS_SYSTEM_CLOCK.set(false);
    let game = game("gomoku", "h8 a1 i8 a3");
    let timed = Budget::default().with_memory(8_000_000).with_time(Duration::from_millis(30));
    assert_eq!(Review::of(&game, &timed, 1, |_| {}), Review::of(&game, &budget(), 1, |_| {}));
}

/// A game of 6,000 moves. It starts with `opening`, and no later mark touches another.
fn long_game(opening: &str) -> Game {
    let mut game = game("infinite", opening);
    for n in game.moves().len() as i32..6_000 {
        game.play(Cell::new(20 + n / 80 * 2, n % 80 * 2)).unwrap();
    }
    game
}

#[test]
fn all_the_work_of_a_long_review_is_within_its_budget() {
    let work = |game: &Game, budget| {
        let mut work = 0;
        let engine = |game: &Game, _, budget: &Budget| {
            let nodes = budget.nodes().unwrap();
            work += setup_nodes(game) + nodes;
            let cell = game.legal_moves().next().unwrap();
            (vec![ScoredLine::new(cell, Estimate(70), &[])], nodes)
        };
        assert_eq!(appraise(game, engine, budget, |_| {}).unwrap().len(), game.moves().len());
        work
    };
    for game in [long_game(""), game("gomoku", "h8 a1 i8 a3 c3 c9")] {
        let shared = work(&game, ReviewBudget::shared(&budget().with_nodes(10_000), 4));
        assert!((20_000..=44_000).contains(&shared), "{shared}");
    }
    assert!(work(&long_game(""), ReviewBudget::per_position(&budget().with_nodes(0))) < 5_000);
}

#[test]
fn a_move_that_is_not_searched_is_still_checked_for_wins_in_one() {
    // From move 9 on, the first player could win at 1,5.
    let game = long_game("1,1 1,0 1,2 5,1 1,3 5,3 1,4 5,5");
    let budget = ReviewBudget::shared(&budget().with_nodes(0), 4);
    let review = Review::within(&game, budget, 1, |_| {}).unwrap();
    assert_eq!(review.unsearched_count(), 6_000);
    assert!(review.moves()[..7].iter().all(|reviewed| reviewed.mark.is_none()));
    for reviewed in &review.moves()[7..] {
        let better = reviewed.advised_line().map(ScoredLine::cell);
        assert_eq!(better, Some(Cell::new(1, 5)), "{reviewed:?}");
    }
}

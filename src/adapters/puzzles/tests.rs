//! The built-in sets, the JSON, and a round through scripted ports.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::sets::text_of;
use super::*;
use crate::adapters::saved::move_list::play_list;
use crate::adapters::{CapturedOutput, ScriptedInput};
use crate::domain::{Budget, Cell, Game, Outlook};
use crate::engine::Analysis;

const LARGE_SETS: [Preset; 3] = [Preset::FourInARow, Preset::Gomoku, Preset::Renju];

#[test]
fn each_set_reads_whole_and_has_a_spread_of_goals_levels_and_themes() {
    for preset in LARGE_SETS {
        let puzzles = built_in(preset);
        assert_eq!(set_text(&puzzles), text_of(preset).replace('\r', ""));
        let count =
            |is_it: &dyn Fn(&Puzzle) -> bool| puzzles.iter().filter(|&it| is_it(it)).count();
        assert!(puzzles.iter().map(Puzzle::id).collect::<BTreeSet<_>>().len() >= 200);
        assert!(LEVELS.into_iter().all(|level| count(&|puzzle| puzzle.level() == level) >= 20));
        assert!([Goal::Win, Goal::Save].iter().all(|&goal| count(&|it| it.goal() == goal) >= 30));
        assert!(puzzles.iter().map(Puzzle::theme).collect::<BTreeSet<_>>().len() >= 4);
    }
}

#[test]
fn the_tic_tac_toe_set_is_what_the_generator_makes() {
    let made = make_set(Preset::TicTacToe, 0, 0, |_, _| {});
    let essence = |puzzles: Vec<Puzzle>| -> BTreeSet<_> {
        let sorted = |puzzle: &Puzzle| BTreeSet::from_iter(puzzle.solutions().to_vec());
        puzzles.iter().map(|puzzle| (puzzle.id(), puzzle.goal(), sorted(puzzle))).collect()
    };
    assert_eq!(essence(built_in(Preset::TicTacToe)), essence(made));
}

#[test]
fn one_seed_gives_one_set() {
    let set = |seed| make_set(Preset::FourInARow, 1, seed, |_, _| {});
    let first = set(1);
    assert!(first.len() == 1 && first[0].game().moves().len() >= 9);
    assert!(first == set(1) && first != set(2));
}

/// Proves the puzzle again on an engine that knows nothing of it, and then solves it by its hints.
/// `nodes` go to each defence that the engine must fail to refute.
fn verify(puzzle: &Puzzle, nodes: u64) {
    let (game, mut analysis) = (puzzle.game(), Analysis::new());
    let is_exact = is_solved_exactly(game);
    for cell in game.legal_moves() {
        let is_listed = puzzle.solutions().contains(&cell);
        if !is_exact && !is_listed && puzzle.goal() == Goal::Win {
            continue;
        }
        let mut after = game.clone();
        after.play(cell).unwrap();
        let is_defence = !is_exact && is_listed && puzzle.goal() == Goal::Save;
        let tries = if is_defence { &[nodes][..] } else { &[100, 3_000, 60_000, 50_000_000] };
        let reply = tries.iter().find_map(|&nodes| {
            analysis.solve(&after, &Budget::default().with_nodes(nodes)).unwrap()?.outlook()
        });
        let keeps_goal = match puzzle.goal() {
            Goal::Win => matches!(reply, Some(Outlook::Loss(_))),
            Goal::Save => !matches!(reply, Some(Outlook::Win(_))),
        };
        assert_eq!(keeps_goal, is_listed, "{cell} in {}", set_text(std::slice::from_ref(puzzle)));
    }

    let (prover, mut position) = (&mut Prover::default(), game.clone());
    loop {
        let cell = hint(prover, puzzle, &position).unwrap().cell;
        let judgement = judge(prover, puzzle, &position, cell).unwrap();
        let Judgement::Right { reply, .. } = judgement else { panic!("{cell} in {position:?}") };
        position.play(cell).unwrap();
        let Some(reply) = reply else { break };
        position.play(reply).unwrap();
    }
    assert!(puzzle.goal() == Goal::Save || position.winner() == Some(game.to_move()));
}

#[test]
fn a_sample_of_each_set_is_proved_and_can_be_solved_by_its_hints() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for preset in LARGE_SETS {
        let (saves, wins): (Vec<_>, _) =
            built_in(preset).into_iter().partition(|puzzle| puzzle.goal() == Goal::Save);
        wins.sample(rng, 2).chain(saves.sample(rng, 1)).for_each(|puzzle| verify(puzzle, 10_000));
    }
}

#[test]
#[ignore = "takes minutes, optimised"]
fn every_built_in_puzzle_is_proved_and_can_be_solved_by_its_hints() {
    LARGE_SETS.into_iter().flat_map(built_in).for_each(|puzzle| verify(&puzzle, 500_000));
}

/// O's mistake, which gives a save, and then X's, which gives a win.
fn two_puzzles() -> Vec<Puzzle> {
    let mut game = Game::new(Preset::TicTacToe.rules());
    play_list(&mut game, "1,1 1,2 3,3").unwrap();
    from_mistakes(&mut Prover::default(), &game, |_| true, |_| {})
}

#[test]
fn a_puzzle_comes_back_from_its_json_and_a_damaged_one_is_refused() {
    let record = PuzzleRecord(two_puzzles().remove(1));
    let good = serde_json::to_value(&record).unwrap();
    assert_eq!(good["solutions"], json!([[2, 1], [2, 2], [3, 1]]));
    assert_eq!(serde_json::from_value::<PuzzleRecord>(good.clone()).unwrap(), record);
    for (key, value, cause) in [
        ("game", json!({}), "game: not a saved game"),
        ("goal", json!("mate"), "is no goal"),
        ("theme", json!(""), "is no theme"),
        ("level", json!(6), "a level from 1 to 5"),
        ("best", json!([1, 1]), "legal solutions"),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        let error = serde_json::from_value::<PuzzleRecord>(bad).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The tally, the results in order, and the transcript of a round of [`two_puzzles`].
fn round(pauses: bool, lines: &[&str]) -> (String, Vec<bool>, String) {
    let round = Round { puzzles: two_puzzles(), budget: Budget::default(), notation: None, pauses };
    let (mut output, mut results) = (CapturedOutput::new(), Vec::new());
    let (input, sink) = (ScriptedInput::new(lines.iter().copied()), PuzzleConsole(&mut output));
    let tally = round.play(input, sink, |_, solved| results.push(solved)).unwrap();
    (words::tally(tally), results, output.transcript().into())
}

#[test]
fn a_wrong_move_fails_a_puzzle_once_and_it_can_still_be_finished() {
    let (tally, results, text) = round(false, &["3 3", "1 3", "2 2", "2 2", "3 1", "2 1", "1 3"]);
    assert_eq!((&*tally, results), ("Solved 1, failed 1, skipped 0.", vec![false, true]));
    assert!(text.contains("Wrong: row 3 and column 3 loses in 3 moves. Player X answers row"));
    assert!(text.contains("wins in 3 moves. Player O plays row 3 and column 3."), "{text}");
    assert_eq!(text.matches("Solved!").count(), 2);
    assert!(!text.contains("Play again") && !text.contains("undo"), "{text}");
}

#[test]
fn only_the_hint_that_shows_the_move_fails_a_puzzle() {
    let (_, results, text) = round(false, &["hint", "hint", "2 2", "hint", "hint", "hint"]);
    assert_eq!(results, [true, false]);
    for stage in ["The idea: do not allow a fork", "The area: look in row 2.", "The move: row"] {
        assert!(text.contains(stage), "{text}");
    }
}

#[test]
fn bad_input_and_skipping_cost_nothing() {
    let (tally, results, text) =
        round(false, &["1 1", "9 9", "hnit", "undo", "skip", "quit", "1 3"]);
    assert_eq!((&*tally, results), ("Solved 0, failed 0, skipped 1.", vec![]));
    assert!(text.contains("That cell is taken") && text.contains("Did you mean hint?"), "{text}");
}

#[test]
fn a_pause_waits_for_a_line_that_is_no_command() {
    let lines = ["3 3", "board", "", "1 3", "solution", "hint", "y", "solution", ""];
    let (tally, _, text) = round(true, &lines);
    assert_eq!(tally, "Solved 0, failed 2, skipped 0.");
    let counts =
        ["try again", "go on.", "finish"].map(|it| text.matches(&format!("to {it}")).count());
    assert_eq!(counts, [3, 2, 1], "{text}");
    assert!(text.contains("The solution: 2,2\n") && text.contains("This puzzle is over"), "{text}");
}

#[test]
fn an_unproved_move_is_taken_back_and_costs_nothing() {
    let puzzle = built_in(Preset::FourInARow).pop().unwrap();
    let budget = Budget::default().with_nodes(0);
    let judged = |&cell: &Cell| judge(&mut Prover::new(&budget), &puzzle, puzzle.game(), cell);
    let unproved = puzzle.game().legal_moves().find(|cell| judged(cell) == Ok(Judgement::Unproved));
    let input = ScriptedInput::new(vec![unproved.unwrap().col.to_string(); 2]);
    let (mut output, puzzles) = (CapturedOutput::new(), vec![puzzle]);
    let round = Round { puzzles, budget, notation: None, pauses: true };
    let tally = round.play(input, PuzzleConsole(&mut output), |_, _| panic!("it was counted"));
    assert_eq!(tally.unwrap(), Tally::default());
    assert_eq!(output.transcript().matches("That costs nothing").count(), 2);
}

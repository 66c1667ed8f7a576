//! `Analysis`, `expert` and `hint`.

use std::collections::HashSet;
use std::sync::mpsc;

use noughts::adapters::{ChainStrategy, ExpertStrategy, ScriptedStrategy, hint_command};
use noughts::*;

use crate::{cell, game, humans, played, rules, run};

fn ample() -> Budget {
    Budget::default().with_nodes(2_000_000)
}

fn expert_move(game: &Game, seed: u64) -> Cell {
    let mut expert = ExpertStrategy::default();
    expert.new_game(seed);
    expert.choose(game, &ample()).unwrap().cell()
}

/// Plays every line against each move that the expert makes under some seed, and counts the games.
fn walk(game: &mut Game, expert: PlayerId) -> usize {
    if game.is_over() {
        assert!(game.winner().is_none_or(|winner| winner == expert), "lost {game:?}");
        return 1;
    }
    let moves: HashSet<Cell> = match game.to_move() == expert {
        true => (0..3).map(|seed| expert_move(game, seed)).collect(),
        false => game.free_cells().iter().copied().collect(),
    };
    let line = |cell| {
        game.play(cell).unwrap();
        let games = walk(game, expert);
        game.undo();
        games
    };
    moves.into_iter().map(line).sum()
}

#[test]
fn expert_never_loses_tic_tac_toe_from_either_side() {
    for side in [PlayerId::FIRST, PlayerId::SECOND] {
        assert!(walk(&mut Game::new(Rules::default()), side) > 50);
    }
}

#[test]
fn expert_hurries_a_win_and_blocks_although_lost() {
    for seed in 0..10 {
        assert_eq!(expert_move(&game("3", 3, "3,3 2,2 3,2 3,1 1,2"), seed), cell("1,3"));
        assert_eq!(expert_move(&game("3", 3, "1,1 1,2 2,2"), seed), cell("3,3"));
    }
}

#[test]
fn expert_varies_by_seed() {
    let replies: HashSet<Cell> =
        (0..40).map(|seed| expert_move(&game("3", 3, "2,2"), seed)).collect();
    assert_eq!(replies, ["1,1", "1,3", "3,1", "3,3"].map(cell).into());
}

#[test]
fn expert_sees_a_threat_far_from_the_last_move() {
    let game = game("infinite", 5, "-900000,5 1,1 -900000,6 1,9 -900000,7 9,1 500000,500000");
    let cell =
        Analysis::new().best_move(&game, &Budget::default().with_nodes(5_000)).unwrap().cell();
    assert!(cell.row == -900_000 && [4, 8].contains(&cell.col), "{cell}");
}

#[test]
fn solve_all_values_each_move_for_its_player() {
    let moves = Analysis::new().solve_all(&game("3", 3, "1,1 2,1 1,2 2,2"), &ample()).unwrap();
    let (win, loss) = (Outlook::Win(Distance::Exactly(1)), Outlook::Loss(Distance::Exactly(2)));
    let expected =
        [("1,3", win), ("2,3", Outlook::Draw), ("3,1", loss), ("3,2", loss), ("3,3", loss)];
    assert_eq!(
        moves,
        expected.map(|(text, outlook)| Decision::new(cell(text)).with_outlook(outlook))
    );
}

#[test]
fn what_cannot_be_proved_is_not_guessed() {
    let mut analysis = Analysis::new();
    let stopped = ample();
    stopped.stop_flag().raise();
    assert_eq!(analysis.solve(&game("15", 5, ""), &ample()), Ok(None));
    assert_eq!(analysis.solve(&game("7", 5, ""), &Budget::default().with_nodes(5)), Ok(None));
    assert_eq!(analysis.solve(&game("7", 5, ""), &stopped), Ok(None));
    let three = Game::with_players(rules("4", 3), 3).unwrap();
    assert_eq!(analysis.solve(&three, &ample()), Err(AnalysisError::NotTwoPlayers));
    assert_eq!(
        analysis.best_move(&game("2", 2, "1,1 2,2 1,2"), &ample()),
        Err(AnalysisError::GameOver)
    );
}

fn hint(game: Game, strategy: impl MoveStrategy + 'static) -> String {
    let builder = humans(game.clone()).with_budget(Budget::default().with_nodes(3_000));
    let (state, output) = run(builder.add_command(hint_command(strategy)), &["hint"]);
    assert_eq!(state.game(), &game);
    output.transcript().lines().rev().nth(1).unwrap().to_owned()
}

#[test]
fn a_hint_says_why() {
    for (moves, words) in [
        ("1,1 2,1 1,2 2,2", "Hint: row 1 and column 3 wins now"),
        ("1,1", "Hint: row 2 and column 2 holds the draw"),
        ("1,1 2,2 1,2", "Hint: row 1 and column 3 blocks, and holds the draw"),
        (
            "1,1 2,2 3,3 1,3",
            "Hint: row 3 and column 1 blocks and makes a fork, and wins in 2 moves",
        ),
        ("1,1 1,2 2,2", "Hint: row 3 and column 3 blocks, but loses in 2 moves against best play"),
        ("3,1 1,1 3,2 2,2 3,3", "This game is over"),
    ] {
        assert_eq!(hint(game("3", 3, moves), ExpertStrategy::default()), words);
    }
}

#[test]
fn a_hint_claims_nothing_that_is_not_proved() {
    assert!(
        hint(game("15", 5, "8,8 8,9"), ExpertStrategy::default())
            .ends_with("(an estimate, not proved)")
    );
    let scripted = |cell| hint(game("3", 3, "1,1"), ScriptedStrategy::new([cell]));
    assert_eq!(scripted((2, 2)), "Hint: row 2 and column 2 looks best, though nothing is proved");
    assert_eq!(scripted((1, 1)), "There is no hint: 1,1 is already marked");
}

fn gravity_game(board: &str, win: usize, columns: &[i32]) -> Game {
    let mut game = Game::new(rules(board, win).with_gravity().unwrap());
    columns.iter().for_each(|&col| game.play(game.landing(col).unwrap()).unwrap());
    game
}

fn renju(board: &str, moves: &str) -> Game {
    played(Game::new(rules(board, 5).with_renju().unwrap()), moves)
}

fn outlook(analysis: &mut Analysis, game: &Game, budget: &Budget) -> Option<Outlook> {
    analysis.solve(game, budget).unwrap()?.outlook()
}

#[test]
fn no_proof_comes_from_other_rules() {
    let mut analysis = Analysis::new();
    for _ in 0..2 {
        let plain = outlook(&mut analysis, &game("4", 3, ""), &ample());
        assert_eq!(plain, Some(Outlook::Win(Distance::Exactly(5))));
        let gravity = outlook(&mut analysis, &gravity_game("4", 3, &[]), &ample());
        assert_eq!(gravity, Some(Outlook::Win(Distance::Exactly(9))));
    }
    assert_eq!(outlook(&mut analysis, &game("6", 5, ""), &ample()), Some(Outlook::Draw));
    assert_eq!(outlook(&mut analysis, &renju("6", ""), &ample().with_nodes(5_000)), None);
}

#[test]
fn the_solvers_take_up_to_128_cells_but_not_renju() {
    assert!(Analysis::can_solve(&gravity_game("8x16", 4, &[])));
    assert!(!Analysis::can_solve(&gravity_game("3x43", 4, &[])));
    assert!(!Analysis::can_solve(&renju("7", "")));
}

#[test]
fn solve_all_values_each_open_column() {
    let game = gravity_game("4x5", 4, &[1, 1, 1, 1, 2, 3, 2, 3, 2, 3]);
    let moves = Analysis::new().solve_all(&game, &ample()).unwrap();
    let (win, loss) = (Outlook::Win(Distance::Exactly(1)), Outlook::Loss(Distance::Exactly(2)));
    let cells: Vec<Cell> = moves.iter().map(|decision| decision.cell()).collect();
    assert_eq!(cells, ["1,2", "1,3", "4,4", "4,5"].map(cell));
    assert!(moves[1].outlook().is_some());
    assert_eq!([0, 2, 3].map(|at| moves[at].outlook()), [win, loss, loss].map(Some));
}

#[test]
fn a_win_in_one_and_an_unstoppable_loss_take_no_budget_on_any_board() {
    let none = Budget::default().with_nodes(0);
    let four = "5,4 1,1 5,5 1,3 5,6 1,8 5,7";
    let flat = ["10", "15", "infinite"].map(|board| game(board, 5, four));
    let gravity = ["6x7", "20"].map(|board| gravity_game(board, 4, &[3, 3, 4, 4, 5]));
    for mut game in flat.into_iter().chain(gravity).chain([renju("15", four)]) {
        let mut analysis = Analysis::new();
        let defence = analysis.solve(&game, &none).unwrap().unwrap();
        assert_eq!(defence.outlook(), Some(Outlook::Loss(Distance::Exactly(2))), "{game:?}");
        game.play(defence.cell()).unwrap();
        let win = analysis.solve(&game, &none).unwrap().unwrap();
        assert_eq!(win.outlook(), Some(Outlook::Win(Distance::Exactly(1))), "{game:?}");
        assert!(game.would_win(win.cell(), game.to_move()));
    }
}

#[test]
fn solve_answers_beyond_the_solver_with_what_the_search_proves() {
    // X's next move makes two open threes.
    let moves = "8,6 1,1 8,7 1,15 6,8 15,1 7,8 15,15";
    for board in ["15", "infinite"] {
        let proved =
            outlook(&mut Analysis::new(), &game(board, 5, moves), &ample().with_nodes(50_000));
        let five = [Distance::AtMost(5), Distance::Exactly(5)].map(Outlook::Win).map(Some);
        assert!(five.contains(&proved), "{proved:?}");
    }
}

#[test]
fn expert_beats_chain_at_connect_four_from_either_side() {
    let budget = Budget::default().with_nodes(10_000);
    for (seed, side) in (0..).zip([PlayerId::FIRST, PlayerId::SECOND]) {
        let (mut expert, mut chain) = (ExpertStrategy::default(), ChainStrategy::default());
        expert.new_game(seed);
        chain.new_game(seed);
        let mut game = gravity_game("6x7", 4, &[]);
        while !game.is_over() {
            let mover: &mut dyn MoveStrategy =
                if game.to_move() == side { &mut expert } else { &mut chain };
            game.play(mover.choose(&game, &budget).unwrap().cell()).unwrap();
        }
        assert_eq!(game.winner(), Some(side), "{game:?}");
    }
}

#[test]
fn the_observer_of_a_budget_is_told_of_each_depth() {
    for game in [game("15", 5, "8,8 7,9"), gravity_game("12", 4, &[6])] {
        let (sender, receiver) = std::sync::mpsc::channel();
        let budget = Budget::default()
            .with_nodes(5_000)
            .with_observer(move |progress| sender.send(progress.clone()).unwrap());
        Analysis::new().best_move(&game, &budget).unwrap();

        let reports: Vec<Progress> = receiver.try_iter().collect();
        let (answer, iterations) = reports.split_last().unwrap();
        assert!(iterations.len() > 1, "{reports:?}");
        assert!(iterations.is_sorted_by(|earlier, later| earlier.depth() < later.depth()));
        assert!(answer.depth() >= iterations.last().unwrap().depth(), "{reports:?}");
        assert!(reports.iter().all(|report| game.check(report.line()[0]).is_ok()));
    }
}

#[test]
fn the_last_report_of_every_search_is_its_answer() {
    let gravity = |moves| played(Game::new(rules("6x7", 4).with_gravity().unwrap()), moves);
    for game in [
        game("3", 3, "1,1"),
        game("15", 5, ""),
        game("15", 5, "8,8 7,7"),
        game("15", 5, "8,8 8,7 8,9 1,1 8,10 1,3 8,11"),
        game("15", 5, "8,8 8,7 8,9 1,1 8,10 1,3 8,11 1,5"),
        gravity("6,1 6,2 5,1"),
        gravity("6,1 6,2 5,1 5,2 4,1 4,2"),
    ] {
        let (sender, reports) = mpsc::channel();
        let budget = (Budget::default().with_nodes(3_000).with_memory(8_000_000))
            .with_observer(move |progress| sender.send(progress.clone()).unwrap());
        let assert_reported = |answer: Decision| {
            let reports: Vec<Progress> = reports.try_iter().collect();
            let last = reports.last().unwrap();
            assert_eq!((last.line()[0], Some(last.outlook())), (answer.cell(), answer.outlook()));
            assert!(reports.is_sorted_by_key(Progress::nodes), "{reports:?}");
        };
        assert_reported(Analysis::new().best_move(&game, &budget).unwrap());
        assert_reported(Analysis::new().analyse(&game, 3, &budget).unwrap()[0].decision());
        if let Some(proof) = Analysis::new().solve(&game, &budget).unwrap() {
            assert_reported(proof);
        }
    }
}

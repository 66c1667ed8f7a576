//! Who is asked what, and when.

use super::mocks::*;
use crate::domain::*;

const X_ABOUT_TO_WIN: [(i32, i32); 4] = [(3, 1), (1, 1), (3, 2), (2, 2)];

fn x_wins(calls: &mut Calls) -> &mut Calls {
    let line = Line { start: Cell::new(3, 1), step: (0, 1), length: 3 };
    calls.asks(Prompt::Move(X), "3 3").moves(X, (3, 3)).ends_game(Outcome::Won { player: X, line })
}

#[test]
fn no_strategy_is_asked_after_a_win() {
    let mut ai = strategy(1);
    ai.expect_choose().never();
    let mut calls = Calls::opening();
    x_wins(&mut calls).asks(Prompt::PlayAgain, "n");
    let state = calls.run_to(Exit::Declined, after(&X_ABOUT_TO_WIN, Seat::ai("mock", ai)));
    assert_eq!(state.score().wins(X), 1);
}

#[test]
fn undo_after_the_end_reopens_the_game_and_takes_back_its_score() {
    let mut calls = Calls::opening();
    x_wins(&mut calls).asks(Prompt::PlayAgain, "undo");
    calls.says(Message::Undone(vec![Cell::new(3, 3)])).asks(Prompt::Move(X), "q");
    let state = calls.run_to(Exit::Quit, after(&X_ABOUT_TO_WIN, Seat::human()));
    assert_eq!((state.score().wins(X), state.game().is_over()), (0, false));
}

#[test]
fn redo_restores_a_reply_without_asking_the_strategy_again() {
    let both = vec![Cell::new(1, 1), Cell::new(2, 2)];
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "1 1").moves(X, (1, 1));
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.asks(Prompt::Move(X), "undo").says(Message::Undone(both.clone()));
    calls.asks(Prompt::Move(X), "undo").says(Message::Rejected(Rejection::NothingToUndo));
    calls.asks(Prompt::Move(X), "redo").says(Message::Redone(both));
    calls.asks(Prompt::Move(X), "q");
    calls.run_to(Exit::Quit, after(&[], Seat::ai("mock", ai)));
}

#[test]
fn a_strategy_that_fails_or_cheats_forfeits() {
    for (answer, reason, cause) in [
        (Err(StrategyError::Failed("it broke".into())), "it broke", ForfeitCause::Crash),
        (
            Ok((1, 1)),
            "it played an illegal move: 1,1 is already marked",
            ForfeitCause::IllegalMove(MoveError::Taken(at(1, 1))),
        ),
        (
            Ok((0, 9)),
            "it played an illegal move: 0,9 is off the board",
            ForfeitCause::IllegalMove(MoveError::OffBoard(at(0, 9))),
        ),
    ] {
        let mut ai = Box::new(strategy(1));
        ai.expect_failure_cause().return_const(ForfeitCause::Crash);
        let mut calls = Calls::opening();
        calls.consults(O, &mut ai, answer);
        calls.ends_game(Outcome::Ended(Ending::Forfeit { player: O, reason: reason.into() }));
        calls.asks(Prompt::PlayAgain, "N");
        let state = calls.run_to(Exit::Declined, after(&[(1, 1)], Seat::ai("mock", ai)));
        assert_eq!((state.game().winner(), state.forfeit_cause()), (Some(X), Some(cause)));
    }
    assert_eq!(SessionState::default().forfeit_cause(), None);
}

#[test]
fn a_strategy_is_told_how_the_game_ended_and_which_place_it_had() {
    let mut ai = MockStrategy::new();
    ai.expect_new_game().once().return_const(());
    let x_has_won = |game: &Game, player: &PlayerId| (game.winner(), *player) == (Some(X), O);
    ai.expect_game_over().withf(x_has_won).once().return_const(());
    let builder = after(&[(1, 1), (2, 1), (1, 2), (2, 2)], Seat::ai("mock", ai));
    builder.build((), ()).unwrap().submit("1 3").unwrap();
}

#[test]
fn an_interrupted_strategy_does_not_forfeit() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.consults(O, &mut ai, Err(StrategyError::Interrupted));
    let state = calls.run_to(Exit::Interrupted, after(&[(1, 1)], Seat::ai("mock", ai)));
    assert!(!state.game().is_over());
}

#[test]
fn a_move_that_was_cut_short_is_not_played() {
    let mut ai = strategy(1);
    ai.expect_choose().once().returning(|_, budget| {
        budget.stop_flag().raise();
        Ok(Cell::new(2, 2).into())
    });
    let mut calls = Calls::opening();
    calls.says(Message::Thinking(O));
    let state = calls.run_to(Exit::Interrupted, after(&[(1, 1)], Seat::ai("mock", ai)));
    assert_eq!(state.game().moves().len(), 1);
}

#[test]
fn the_ai_on_offer_takes_the_second_seat_and_gives_it_back() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.resigns(X).asks(Prompt::PlayAgain, "yes").says(Message::Rejected(Rejection::NotYesOrNo));
    calls.says(Message::Guidance(Guidance::NoCommand("yes".into())));
    calls.asks(Prompt::PlayAgain, "y").asks(Prompt::PlayAgainstAi, "Y").says(Message::GameStarted);
    calls.asks(Prompt::Move(X), "1 1").moves(X, (1, 1));
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    calls.resigns(X).asks(Prompt::PlayAgain, "y");
    calls.asks(Prompt::PlayAgainstAi, "n").says(Message::GameStarted);
    calls.asks(Prompt::Move(X), "1 1").moves(X, (1, 1)).asks(Prompt::Move(O), "q");
    let state = calls.run_to(Exit::Quit, two_humans().offer_ai(Seat::ai("mock", ai)));
    assert_eq!((state.score().wins(O), state.players()[1].is_human()), (2, true));
}

#[test]
fn without_an_offer_the_next_game_starts_at_once_from_an_empty_board() {
    let mut calls = Calls::opening();
    calls.resigns(X).asks(Prompt::PlayAgain, "y").says(Message::GameStarted);
    calls.asks(Prompt::Move(X), Input::End);
    let state =
        calls.run_to(Exit::EndOfInput, after(&X_ABOUT_TO_WIN, Seat::ai("mock", strategy(2))));
    assert_eq!(state.game().moves(), []);
}

#[test]
fn a_game_without_a_human_plays_once_and_reads_nothing() {
    let (mut first, mut second) = (strategy(1), strategy(1));
    let mut calls = Calls::default();
    calls.says(Message::GameStarted).consults(X, &mut first, Ok((1, 1))).moves(X, (1, 1));
    calls.consults(O, &mut second, Ok((2, 2))).moves(O, (2, 2));
    calls.ends_game(Outcome::Ended(Ending::MoveLimit));
    let builder = SessionBuilder::new(Rules::default())
        .add_player("X", Seat::ai("mock", first))
        .add_player("O", Seat::ai("mock", second));
    assert_eq!(calls.run_to(Exit::Completed, builder.with_move_limit(2)).score().draws(), 1);
}

#[test]
fn nobody_wins_when_one_of_three_resigns() {
    let mut calls = Calls::opening();
    calls.resigns(X).asks(Prompt::PlayAgain, "resign").says(Message::Rejected(Rejection::GameOver));
    calls.asks(Prompt::PlayAgain, "n");
    let builder = humans(Rules::default(), &["X", "O", "#"]);
    let state = calls.run_to(Exit::Declined, builder);
    assert_eq!(
        (state.game().winner(), state.score().abandoned(), state.score().draws()),
        (None, 1, 0)
    );
}

#[test]
fn a_full_board_is_a_draw_in_the_score() {
    let eight = [(1, 1), (1, 2), (1, 3), (2, 2), (2, 1), (2, 3), (3, 2), (3, 1)];
    let mut calls = Calls::opening();
    calls.plays(X, (3, 3)).ends_game(Outcome::BoardFull);
    let score = calls.quit_at(Prompt::PlayAgain, after(&eight, Seat::human())).score();
    assert_eq!([score.wins(X), score.wins(O), score.draws(), score.abandoned()], [0, 0, 1, 0]);
}

#[test]
fn the_score_adds_up_over_games() {
    let mut calls = Calls::opening();
    for _ in 0..2 {
        calls.resigns(X).asks(Prompt::PlayAgain, "y").says(Message::GameStarted);
        calls.plays(X, (1, 1)).plays(O, (2, 2)).ends_game(Outcome::Ended(Ending::MoveLimit));
        calls.asks(Prompt::PlayAgain, "y").says(Message::GameStarted);
    }
    let three = humans(Rules::default(), &["X", "O", "#"]).with_move_limit(2);
    let score = calls.quit_at(Prompt::Move(X), three).score();
    assert_eq!([score.abandoned(), score.draws(), score.wins(PlayerId::new(9))], [2, 2, 0]);
}

#[test]
fn a_winning_move_at_the_move_limit_stands() {
    let mut calls = Calls::opening();
    x_wins(&mut calls);
    calls.quit_at(Prompt::PlayAgain, after(&X_ABOUT_TO_WIN, Seat::human()).with_move_limit(5));
}

#[test]
fn a_resignation_is_undone_and_redone_without_a_move() {
    let mut calls = Calls::opening();
    calls.plays(X, (1, 1)).resigns(O).asks(Prompt::PlayAgain, "undo").says(Message::Undone(vec![]));
    calls.asks(Prompt::Move(O), "redo").says(Message::Redone(vec![]));
    calls.ends_game(Outcome::Ended(Ending::Resignation(O)));
    assert_eq!(calls.quit_at(Prompt::PlayAgain, two_humans()).game().winner(), Some(X));
}

#[test]
fn a_new_move_or_an_ending_leaves_nothing_to_redo() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(O), "undo").says(Message::Undone(vec![at(1, 1)])).plays(X, (2, 2));
    calls.refuses(Prompt::Move(O), "redo", Rejection::NothingToRedo);
    calls.asks(Prompt::Move(O), "undo").says(Message::Undone(vec![at(2, 2)])).resigns(X);
    calls.refuses(Prompt::PlayAgain, "redo", Rejection::NothingToRedo);
    calls.quit_at(Prompt::PlayAgain, after(&[(1, 1)], Seat::human()));
}

#[test]
fn undo_knows_who_moved_first_after_a_set_up() {
    let game = played(tic_tac_toe("").with_first_mover(O).unwrap(), "1,1 2,2 3,3");
    let builder = SessionBuilder::resume(game).add_player("X", Seat::human());
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "undo").says(Message::Undone(vec![at(2, 2), at(3, 3)]));
    calls.quit_at(Prompt::Move(X), builder.add_player("O", Seat::ai("mock", strategy(1))));
}

#[test]
fn a_raised_flag_ends_the_session_before_it_asks_anybody() {
    let stop = StopFlag::default();
    stop.raise();
    let builder = two_humans().with_budget(Budget::default().with_stop_flag(stop));
    Calls::default().run_to(Exit::Interrupted, builder);
}

#[test]
fn input_that_ends_because_of_the_flag_is_an_interruption() {
    let mut calls = Calls::opening();
    calls.says(Message::Prompt(Prompt::Move(X)));
    calls.source.expect_read().once().returning(|_, state| {
        state.budget().stop_flag().raise();
        Ok(Input::End)
    });
    calls.run_to(Exit::Interrupted, two_humans());
}

#[test]
fn a_strategy_that_is_cancelled_makes_no_move_and_is_asked_again() {
    let mut ai = strategy(1);
    let mut calls = Calls::opening();
    calls.says(Message::Thinking(O));
    ai.expect_choose().once().returning(|_, budget| {
        budget.stop_flag().cancel_move();
        Ok(at(3, 3).into())
    });
    calls.consults(O, &mut ai, Ok((2, 2))).moves(O, (2, 2));
    let mut session = calls.session(after(&[(1, 1)], Seat::ai("mock", ai)));
    let stop = session.state().budget().stop_flag().clone();
    assert_eq!([(); 2].map(|()| session.step().unwrap()), [None; 2]);
    assert!(!stop.is_raised());
    session.step().unwrap();
    assert_eq!(session.state().game().moves(), [at(1, 1), at(2, 2)]);
}

#[test]
fn somebody_who_watches_is_asked_to_play_again() {
    let mut first = strategy(1);
    let mut calls = Calls::default();
    calls.says(Message::GameStarted).consults(X, &mut first, Ok((1, 1))).moves(X, (1, 1));
    calls.ends_game(Outcome::Ended(Ending::MoveLimit));
    let builder = SessionBuilder::new(Rules::default())
        .add_player("X", Seat::ai("mock", first))
        .add_player("O", Seat::ai("mock", strategy(1)));
    calls.quit_at(Prompt::PlayAgain, builder.with_move_limit(1).attended());
}

//! Which row gets an input, what reaches its executor, and what the built-in rows do.

use mockall::predicate::*;

use super::mocks::*;
use crate::domain::*;

fn check(calls: &mut Calls, verdict: Verdict<u8>) -> MockCheck {
    let mut check = MockCheck::new();
    check.expect_validate().once().in_sequence(&mut calls.order).return_const(verdict);
    check
}

fn action<C: Send + 'static>(
    calls: &mut Calls,
    result: Result<Vec<Effect>, Rejection>,
) -> MockAction<C> {
    let mut action = MockAction::new();
    action.expect_execute().once().in_sequence(&mut calls.order).return_const(result);
    action
}

fn idle_action() -> MockAction<u8> {
    let mut action = MockAction::new();
    action.expect_execute().never();
    action
}

/// Expects `rejection`, and the same player asked again. Rows pass on that second input.
fn assert_changes_nothing(mut calls: Calls, rejection: Rejection, builder: SessionBuilder) {
    calls.says(Message::Rejected(rejection)).asks(Prompt::Move(X), Input::End);
    assert_eq!(calls.run_to(Exit::EndOfInput, builder).game().moves(), []);
}

#[test]
fn q_runs_its_executor_once_and_says_goodbye() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "q");
    let quit = action(&mut calls, Ok(vec![Effect::Quit]));
    calls.run_to(Exit::Quit, two_humans().add_command(CommandRow::new(Keyword::new(["q"]), quit)));
}

#[test]
fn the_built_in_quit_takes_any_spelling() {
    for line in ["q", "Q", " QUIT\r", "exit"] {
        let mut calls = Calls::opening();
        calls.asks(Prompt::Move(X), line);
        calls.run_to(Exit::Quit, two_humans());
    }
}

#[test]
fn a_rejected_input_never_reaches_an_executor() {
    let rejection = Rejection::Other("no".into());
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "1 1");
    let check = check(&mut calls, Verdict::Reject(rejection.clone()));
    assert_changes_nothing(
        calls,
        rejection,
        two_humans().add_command(CommandRow::new(check, idle_action())),
    );
}

#[test]
fn an_executor_may_reject_too() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "go");
    let action = action(&mut calls, Err(Rejection::GameOver));
    let builder = two_humans().add_command(CommandRow::new(Keyword::new(["go"]), action));
    assert_changes_nothing(calls, Rejection::GameOver, builder);
}

#[test]
fn the_first_row_to_claim_an_input_decides() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "anything");
    let passes = check(&mut calls, Verdict::NotMine);
    let accepts = check(&mut calls, Verdict::Accept(7));
    let mut runs = MockAction::new();
    let call = runs.expect_execute().with(eq(7), always()).once();
    call.in_sequence(&mut calls.order).return_const(Ok(vec![Effect::Quit]));
    let mut too_late = MockCheck::new();
    too_late.expect_validate().never();

    let builder = two_humans()
        .add_command(CommandRow::new(passes, idle_action()))
        .add_command(CommandRow::new(accepts, runs))
        .add_command(CommandRow::new(too_late, idle_action()));
    calls.run_to(Exit::Quit, builder);
}

#[test]
fn an_illegal_effect_is_rejected_and_those_after_it_are_dropped() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "go");
    let effects = vec![Effect::Say("first".into()), Effect::Play(Cell::new(1, 4)), Effect::Quit];
    let action = action(&mut calls, Ok(effects));
    calls.says(Message::Notice("first".into()));
    let builder = two_humans().add_command(CommandRow::new(Keyword::new(["go"]), action));
    assert_changes_nothing(calls, Rejection::OutOfRange(Axis::Column, 1..=3), builder);
}

#[test]
fn nothing_follows_a_quit() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "go");
    let action = action(&mut calls, Ok(vec![Effect::Quit, Effect::Play(Cell::new(1, 1))]));
    let builder = two_humans().add_command(CommandRow::new(Keyword::new(["go"]), action));
    assert_eq!(calls.run_to(Exit::Quit, builder).game().moves(), []);
}

#[test]
fn an_unreadable_line_is_rejected_once() {
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), Input::Unreadable(Flaw::TooLong));
    assert_changes_nothing(calls, Rejection::Unreadable(Flaw::TooLong), two_humans());
}

#[test]
fn help_comes_from_the_rows() {
    let row = CommandRow::new(Keyword::new(["go"]), Effect::Undo).with_help("go", "set off");
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "?").says(Message::Help).asks(Prompt::Move(X), "q");
    let builder = two_humans().add_command(row);
    let state = calls.run_to(Exit::Quit, builder);
    assert_eq!(state.help().first().map(HelpLine::summary), Some("set off"));
    assert_eq!(state.help().last().map(HelpLine::usage), Some("quit, q"));
}

#[test]
fn help_lists_a_spelling_once_under_the_row_that_gets_it() {
    let row = |usage| CommandRow::new(Keyword::new([usage]), Effect::Undo).with_help(usage, "mine");
    let builder = ["UNDO", "q", "view X Y", "board all"].map(row).into_iter();
    let session = builder.fold(two_humans(), SessionBuilder::add_command).build((), ()).unwrap();
    let usages: Vec<_> = session.state().help().iter().map(HelpLine::usage).collect();
    let expected = "UNDO|q|view X Y|board all|redo|board|resign|new [GAME]|swap|help, ?|quit";
    assert_eq!(usages.join("|"), expected);
}

#[test]
fn an_effect_that_makes_no_sense_here_is_rejected() {
    let stranger = || Rejection::Refused(MoveError::NoSuchPlayer(THIRD));
    for (effect, rejection) in [
        (Effect::Answer(true), Rejection::Format(Notation::RowColumn)),
        (Effect::End(Ending::Resignation(THIRD)), stranger()),
        (Effect::Seat { player: THIRD, kind: "human".into() }, stranger()),
        (Effect::Seat { player: O, kind: "easy".into() }, Rejection::NoAi),
        (
            Effect::NewGame { rules: Rules::default(), notation: None, first: Some(THIRD) },
            stranger(),
        ),
    ] {
        let mut calls = Calls::opening();
        calls.asks(Prompt::Move(X), "go");
        let builder = two_humans().add_command(CommandRow::new(Keyword::new(["go"]), effect));
        assert_changes_nothing(calls, rejection, builder);
    }
}

#[test]
fn a_suggestion_is_passed_on_and_not_played() {
    let (cell, reason) = (at(2, 2), "central".to_owned());
    let mut calls = Calls::opening();
    calls.asks(Prompt::Move(X), "go").says(Message::Suggestion { cell, reason: reason.clone() });
    let row = CommandRow::new(Keyword::new(["go"]), Effect::Suggest { cell, reason });
    assert_eq!(calls.quit_at(Prompt::Move(X), two_humans().add_command(row)).game().moves(), []);
}

#[test]
fn a_keyword_with_text_keeps_the_rest_as_it_was_typed() {
    let (save, state) = (KeywordWithText::new("Save"), SessionState::default());
    let judge = |line: &str| save.validate(&line.into(), Prompt::PlayAgain, &state);
    assert_eq!(judge(" SAVE \u{a0}My Game "), Verdict::Accept("My Game".into()));
    assert_eq!(judge("save"), Verdict::Accept(String::new()));
    assert_eq!(judge("saved game"), Verdict::NotMine);
}

const MOVE: Prompt = Prompt::Move(X);

#[test]
fn a_move_that_the_game_refuses_is_rejected_with_its_cause() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 1", Rejection::Taken);
    calls.refuses(MOVE, at(4, 1), Rejection::OutOfRange(Axis::Row, 1..=3));
    calls.refuses(MOVE, at(1, 0), Rejection::OutOfRange(Axis::Column, 1..=3));
    calls.asks(MOVE, at(3, 3)).moves(X, (3, 3));
    calls.quit_at(Prompt::Move(O), after(&[(1, 1), (2, 2)], Seat::human()));
}

#[test]
fn under_gravity_a_column_is_a_move() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 2", Rejection::Floating);
    calls.asks(MOVE, "2").moves(X, (2, 2)).asks(Prompt::Move(O), "1 2").moves(O, (1, 2));
    calls.refuses(MOVE, "2", Rejection::ColumnFull);
    calls.quit_at(MOVE, humans(rules("2x3", 3).with_gravity().unwrap(), &["X", "O"]));
}

#[test]
fn under_renju_a_foul_is_named_and_the_same_player_moves() {
    let game = drawn("XXX.XX.", |rules| rules.with_win_length(5)?.with_renju());
    let builder = SessionBuilder::resume(game).add_player("X", Seat::human());
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "1 4", Rejection::Forbidden(Foul::Overline));
    calls.quit_at(MOVE, builder.add_player("O", Seat::human()));
}

#[test]
fn view_takes_the_row_first_or_a_letter() {
    for (notation, typed) in [
        (Notation::RowColumn, "view 1 2"),
        (Notation::Xy, "view 1 2"),
        (Notation::Letters, "view b3"),
    ] {
        let mut calls = Calls::opening();
        calls.asks(MOVE, typed).says(Message::Board(Some(at(1, 2))));
        calls.refuses(MOVE, "view", Rejection::NothingToView);
        calls.asks(MOVE, "board").says(Message::Board(None));
        calls.quit_at(MOVE, two_humans().with_notation(notation));
    }
}

#[test]
fn a_word_that_is_no_command_gets_a_pointer_after_its_rejection() {
    let mut calls = Calls::opening();
    for (line, rejection, word) in [
        ("unod", Rejection::Format(Notation::RowColumn), "unod"),
        ("x", Rejection::Format(Notation::RowColumn), "x"),
        ("ia easy", Rejection::NotAnInteger(Axis::Row), "ia"),
    ] {
        calls.refuses(MOVE, line, rejection);
        calls.says(Message::Guidance(Guidance::NoCommand(word.into())));
    }
    calls.quit_at(MOVE, two_humans());
}

#[test]
fn a_slip_in_a_move_or_a_command_gets_no_pointer() {
    let mut calls = Calls::opening();
    calls.refuses(MOVE, "", Rejection::Format(Notation::RowColumn));
    calls.refuses(MOVE, "22", Rejection::Format(Notation::RowColumn));
    calls.refuses(MOVE, "a 1", Rejection::NotAnInteger(Axis::Row));
    calls.refuses(MOVE, "VIEW a 1", Rejection::NotAnInteger(Axis::Row));
    calls.quit_at(MOVE, two_humans());
}

fn row_with(effects: Vec<Effect>) -> CommandRow {
    let mut executor = MockAction::<()>::new();
    executor.expect_execute().return_const(Ok(effects));
    CommandRow::new(Keyword::new(["go"]), executor)
}

#[test]
fn a_row_cannot_move_for_the_ai_after_moving_for_the_human() {
    let row = row_with(vec![Effect::Play(at(1, 1)), Effect::Play(at(2, 2)), Effect::ShowHelp]);
    let mut calls = Calls::opening();
    calls.moves(X, (1, 1)).says(Message::Rejected(Rejection::NotYourTurn));
    let mut session = calls.session(after(&[], Seat::ai("mock", strategy(1))).add_command(row));
    session.submit("go").unwrap();
    assert_eq!(session.state().game().moves(), [at(1, 1)]);
}

#[test]
fn on_an_ais_turn_the_effects_before_a_move_stand() {
    let row = row_with(vec![Effect::Say("hi".into()), Effect::Play(at(2, 2)), Effect::ShowHelp]);
    let mut calls = Calls::opening();
    calls.says(Message::Notice("hi".into())).says(Message::Rejected(Rejection::NotYourTurn));
    let builder = after(&[(1, 1)], Seat::ai("mock", strategy(1))).add_command(row);
    calls.session(builder).submit("go").unwrap();
}

#[test]
fn on_an_ais_turn_a_row_may_draw_the_game_or_resign_for_the_human() {
    for ending in [Ending::MoveLimit, Ending::Resignation(X)] {
        let row = row_with(vec![Effect::End(ending.clone())]);
        let mut calls = Calls::opening();
        calls.ends_game(Outcome::Ended(ending));
        let builder = after(&[(1, 1)], Seat::ai("mock", strategy(1))).add_command(row);
        calls.session(builder).submit("go").unwrap();
    }
}

#[test]
fn a_row_resumes_an_earlier_position_and_the_finished_game_keeps_its_score() {
    let earlier = played(Game::new(Rules::default()), "2,2");
    let row = row_with(vec![Effect::Resume(Box::new(earlier.clone()))]);
    let mut calls = Calls::opening();
    calls.resigns(X).asks(Prompt::PlayAgain, "go").says(Message::GameStarted);
    let builder = two_humans().with_alternation(true).add_command(row);
    let state = calls.quit_at(Prompt::Move(O), builder);
    assert_eq!((state.game(), order(&state), state.score().wins(O)), (&earlier, "XO".into(), 1));
}

#[test]
fn a_game_for_other_players_is_not_resumed() {
    let for_three = Game::with_players(Rules::default(), 3).unwrap();
    let row = row_with(vec![Effect::Resume(Box::new(for_three))]);
    let mut calls = Calls::opening();
    calls.refuses(Prompt::Move(X), "go", Rejection::Rules(RulesError::PlayerCount));
    calls.quit_at(Prompt::Move(X), two_humans().add_command(row));
}

#[test]
fn a_row_names_only_players_who_exist() {
    let nobody = PlayerId::new(2);
    let name = |player| Effect::Name { player, name: Some("Mia".into()) };
    let mut calls = Calls::opening();
    calls.refuses(Prompt::Move(X), "go", Rejection::Refused(MoveError::NoSuchPlayer(nobody)));
    let builder = two_humans().add_command(row_with(vec![name(O), name(nobody)]));
    let state = calls.quit_at(Prompt::Move(X), builder);
    assert_eq!(state.players().iter().map(Player::name).collect::<Vec<_>>(), [None, Some("Mia")]);
}

#[test]
fn a_hint_reaches_the_sink_as_a_suggestion_and_its_data_lasts_as_long_as_the_position() {
    for follows_a_win in [false, true] {
        let decision = Decision::new(at(2, 2)).with_outlook(Outlook::Estimate(60));
        let hint = Hint::new(decision, follows_a_win);
        let row = row_with(vec![Effect::Hint { hint, reason: "why".into() }]);
        let mut calls = Calls::opening();
        calls.says(Message::Suggestion { cell: at(2, 2), reason: "why".into() }).moves(X, (1, 1));
        let mut session = calls.session(two_humans().add_command(row));

        session.submit("go").unwrap();
        let kept = session.state().hint().unwrap();
        assert_eq!((kept.decision(), kept.follows_a_proved_win()), (decision, follows_a_win));
        session.submit("1 1").unwrap();
        assert_eq!(session.state().hint(), None);
    }
}

#[test]
fn a_plain_suggestion_is_not_given_the_data_of_an_earlier_hint() {
    let hint = Effect::Hint { hint: Hint::new(at(2, 2).into(), false), reason: "a".into() };
    let row = row_with(vec![hint, Effect::Suggest { cell: at(1, 1), reason: "b".into() }]);
    let mut calls = Calls::opening();
    calls
        .asks(Prompt::Move(X), "go")
        .says(Message::Suggestion { cell: at(2, 2), reason: "a".into() });
    calls.says(Message::Suggestion { cell: at(1, 1), reason: "b".into() });
    assert_eq!(calls.quit_at(Prompt::Move(X), two_humans().add_command(row)).hint(), None);
}

#[test]
fn help_names_each_command_and_the_ais_that_the_builder_was_given() {
    let builder = two_humans().with_ai_command(|_| Ok(Seat::human())).with_ai_names("easy, hard");
    let session = Calls::default().session(builder);
    let help = session.state().help();
    let commands: Vec<_> = help.iter().map(HelpLine::command).collect();
    assert_eq!(commands.join(" "), "ai undo redo board view resign new swap help quit");
    assert_eq!(help[0].summary(), "play the computer: easy, hard; or ai off");
}

#[test]
fn a_fixed_game_has_no_command_that_changes_it() {
    let session = Calls::default().session(two_humans().with_fixed_game());
    let commands: Vec<_> = session.state().help().iter().map(HelpLine::command).collect();
    assert_eq!(commands.join(" "), "board view help quit");
}

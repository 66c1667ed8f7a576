//! Swap2: who is asked for what, and what follows a person who changes colour.

use std::time::Duration;

use mockall::{mock, predicate::*};

use super::mocks::*;
use crate::domain::ColourChoice::{Black, More, White};
use crate::domain::*;

mock! {
    Opener {}
    impl MoveStrategy for Opener {
        fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError>;
        fn play_opening(&mut self, game: &Game, step: OpeningStep, budget: &Budget)
            -> Result<Action, StrategyError>;
    }
}

const THREE: &str = "8,8 8,9 10,10";
const FIRST_CHOICE: OpeningStep =
    OpeningStep::Choose { choices: &[Black, White, More], held: White };

fn swap2(opener: Seat, other: Seat) -> SessionBuilder {
    SessionBuilder::new(Preset::Gomoku.rules())
        .add_player("X", opener.with_name("opener"))
        .add_player("O", other.with_name("other"))
        .with_opening_rule(OpeningRule::Swap2)
}

fn between_humans() -> SessionBuilder {
    swap2(Seat::human(), Seat::human())
}

/// Submits each word as a line, and lets the AIs act after it.
fn play(builder: SessionBuilder, words: &str) -> Session<(), ()> {
    let mut session = builder.build((), ()).unwrap();
    while session.advance().unwrap() == Status::Ready {}
    for word in words.split_whitespace() {
        session.submit(word).unwrap();
        while session.advance().unwrap() == Status::Ready {}
    }
    session
}

fn name(state: &SessionState, player: PlayerId) -> &str {
    state.players()[player.index()].name().unwrap()
}

fn place_three(calls: &mut Calls) -> &mut Calls {
    for (colour, cell) in [(X, (8, 8)), (O, (8, 9)), (X, (10, 10))] {
        calls.asks(Prompt::Move(X), Cell::from(cell)).moves(colour, cell);
    }
    calls
}

#[test]
fn the_longest_opening_asks_each_person_in_turn() {
    let mut calls = Calls::opening();
    place_three(&mut calls).asks(Prompt::Colour(O), "more");
    calls.says(Message::Chose { player: O, choice: More });
    calls.plays(O, (1, 1)).asks(Prompt::Move(O), "2 2").moves(X, (2, 2));
    calls.refuses(Prompt::Colour(X), "more", Rejection::ChooseColour);
    calls.asks(Prompt::Colour(X), "white").says(Message::Chose { player: O, choice: White });
    calls.plays(O, (3, 3));
    let state = calls.quit_at(Prompt::Move(X), between_humans());
    let movers: Vec<_> = (0..6).map(|index| name(&state, state.mover_of(index))).collect();
    assert_eq!(movers, ["opener", "opener", "opener", "other", "other", "opener"]);
}

#[test]
fn white_moves_after_every_choice_of_colour() {
    for (choices, white) in [
        ("white", "other"),
        ("black", "opener"),
        ("more 1,1 2,2 black", "other"),
        ("more 1,1 2,2 white", "opener"),
        ("BLACK", "opener"),
        ("b", "opener"),
        ("x", "opener"),
        ("O", "other"),
        ("M 1,1 2,2 W", "opener"),
    ] {
        let session = play(between_humans(), &format!("{THREE} {choices}"));
        let state = session.state();
        assert_eq!(session.status(), Status::Waiting(Prompt::Move(O)), "{choices}");
        assert_eq!(
            (name(state, O), order(state), state.opening_step()),
            (white, "XO".into(), None)
        );
        assert_eq!(state.opening().unwrap().is_swapped(), white == "opener");
    }
}

#[test]
fn a_move_is_refused_at_a_choice_and_a_choice_at_a_move() {
    let mut calls = Calls::opening();
    place_three(calls.refuses(Prompt::Move(X), "black", Rejection::NothingToChoose));
    for input in [Input::from("1 1"), at(1, 1).into(), "swap".into(), "corner".into()] {
        calls.refuses(Prompt::Colour(O), input, Rejection::ChooseColour);
    }
    let corner = CommandRow::new(Keyword::new(["corner"]), Effect::Play(at(1, 1)));
    calls.quit_at(Prompt::Colour(O), between_humans().add_command(corner));
}

#[test]
fn clocks_and_scores_follow_the_person() {
    let mut session = play(between_humans().with_clock("60s+1s".parse().unwrap()), "resign y");
    for (seconds, line) in [(10, "8,8"), (0, "8,9"), (0, "10,10"), (20, "black")] {
        session.submit(Input::Elapsed(Duration::from_secs(seconds))).unwrap();
        session.submit(line).unwrap();
    }
    let state = session.state();
    let left = [X, O].map(|player| state.clock().unwrap().left(player).as_secs());
    assert_eq!((name(state, X), left, state.score().wins(X)), ("other", [40, 53], 1));

    // The opener resigns with White, and opens the next game as X again.
    ["resign", "y"].into_iter().for_each(|line| _ = session.submit(line).unwrap());
    let state = session.state();
    assert_eq!((name(state, X), order(state)), ("opener", "XO".into()));
    assert_eq!([X, O].map(|player| state.score().wins(player)), [0, 2]);
}

#[test]
fn alternation_and_swap_pass_the_opening_on_whoever_took_black() {
    for choice in ["black", "white"] {
        for (alternates, ending) in [(true, "resign y"), (false, "swap")] {
            let builder = between_humans().with_alternation(alternates);
            let session = play(builder, &format!("{THREE} {choice} {ending}"));
            let state = session.state();
            assert_eq!((name(state, state.actor()), order(state)), ("other", "OX".into()));
        }
    }
}

#[test]
fn undo_and_redo_pass_through_every_stone_and_choice() {
    let words: Vec<_> = "8,8 8,9 10,10 more 1,1 2,2 white 3,3 resign".split(' ').collect();
    let view = |words: String| {
        let session = play(between_humans(), &words);
        let state = session.state();
        (state.game().clone(), state.club().clone(), state.players().to_vec(), session.status())
    };
    for kept in 0..words.len() {
        let undone = words.join(" ") + &" undo".repeat(words.len() - kept);
        assert_eq!(view(undone.clone()), view(words[..kept].join(" ")), "{kept}");
        assert_eq!(view(undone + " redo"), view(words[..=kept].join(" ")), "{kept}");
    }
    assert_eq!(view(format!("{THREE} black new undo")), view(format!("{THREE} black")));
}

#[test]
fn a_strategy_that_knows_no_opening_places_stones_and_declines_the_swap() {
    let placing = |cells: &'static [(i32, i32)]| {
        let (mut ai, mut left) = (strategy(1), cells.iter());
        let call = ai.expect_choose().times(cells.len());
        call.returning(move |_, _| Ok(Cell::from(*left.next().unwrap()).into()));
        Seat::ai("plain", ai)
    };
    let session = play(swap2(Seat::human(), placing(&[(1, 1)])), THREE);
    assert_eq!(session.state().choices(), [White]);
    let session = play(swap2(placing(&[(8, 8), (8, 9), (9, 9)]), Seat::human()), "more 1,1 2,2");
    assert_eq!(session.state().choices(), [More, Black]);
    assert_eq!(session.status(), Status::Waiting(Prompt::Move(O)));
}

fn choosing(answer: Action) -> MockOpener {
    let mut ai = MockOpener::new();
    ai.expect_play_opening()
        .with(always(), eq(FIRST_CHOICE), always())
        .once()
        .return_const(Ok(answer));
    ai
}

#[test]
fn a_strategy_that_takes_black_plays_black_and_undo_takes_its_choice_back() {
    let mut ai = choosing(Black.into());
    let call = ai.expect_choose().withf(|game, _| game.to_move() == X);
    call.once().return_const(Ok(Decision::new(at(2, 2))));
    let mut session = play(swap2(Seat::human(), Seat::ai("ai", ai)), &format!("{THREE} 1,1 undo"));
    assert_eq!((name(session.state(), O), session.state().game().moves().len()), ("opener", 3));

    session.submit("undo").unwrap();
    let state = session.state();
    assert_eq!(
        (name(state, X), state.game().moves().len(), state.choices()),
        ("opener", 2, &[][..])
    );
}

#[test]
fn a_strategy_that_answers_what_was_not_asked_forfeits() {
    let mut early = MockOpener::new();
    early.expect_play_opening().once().return_const(Ok(White.into()));
    let moving = choosing(Decision::new(at(1, 1)).into());
    for (builder, words, winner) in [
        (swap2(Seat::ai("ai", early), Seat::human()), "", O),
        (swap2(Seat::human(), Seat::ai("ai", moving)), THREE, X),
    ] {
        let session = play(builder, words);
        let state = session.state();
        assert_eq!(state.game().winner(), Some(winner));
        assert_eq!(state.forfeit_cause(), Some(ForfeitCause::BadReply));
    }
}

#[test]
fn a_choice_that_comes_after_the_flag_has_fallen_is_dropped() {
    let mut calls = Calls::opening();
    calls.moves(X, (8, 8)).moves(O, (8, 9)).moves(X, (10, 10));
    calls.says(Message::Prompt(Prompt::Colour(O))).ends_game(Outcome::Ended(Ending::Timeout(O)));
    let mut source = MockTimedSource::new();
    source.expect_elapsed().return_const(Duration::from_secs(60));
    let builder = between_humans().with_clock("1m".parse().unwrap());
    let mut session = builder.build(source, calls.sink).unwrap();
    THREE.split(' ').for_each(|line| _ = session.submit(line).unwrap());
    session.advance().unwrap();
    session.submit("black").unwrap();
    assert_eq!(session.state().choices(), []);
}

#[test]
fn whoever_places_a_white_stone_resigns_for_themselves() {
    assert_eq!(play(between_humans(), "8,8 resign").state().game().winner(), Some(O));
}

#[test]
fn a_deferred_ai_is_asked_for_its_choice_and_a_move_declines() {
    for swaps in [true, false] {
        let mut session = play(swap2(Seat::human(), Seat::deferred("far")), THREE);
        let request = session.take_request().unwrap();
        assert_eq!(request.opening_step(), Some(FIRST_CHOICE));
        match swaps {
            true => session.submit_action(&request, request.ask(&mut choosing(Black.into()))),
            false => session.submit_decision(&request, Ok(at(1, 1).into())),
        }
        .unwrap();
        let state = session.state();
        assert_eq!(state.choices(), [if swaps { Black } else { White }]);
        assert_eq!(state.game().moves().len(), 3);
    }
}

#[test]
fn a_deferred_hint_suggests_a_choice_and_makes_none() {
    let mut calls = Calls::opening();
    calls.moves(X, (8, 8)).moves(O, (8, 9)).moves(X, (10, 10)).says(Message::ChoiceSuggested(More));
    let hint = CommandRow::new(Keyword::new(["hint"]), Effect::RequestHint);
    let mut session = calls.session(between_humans().add_command(hint));
    THREE.split(' ').chain(["hint"]).for_each(|line| _ = session.submit(line).unwrap());
    let request = session.take_request().unwrap();
    session.submit_action(&request, Ok(More.into())).unwrap();
    assert_eq!(session.state().opening_step(), Some(FIRST_CHOICE));
}

#[test]
fn a_game_that_is_resumed_past_a_choice_has_declined_it() {
    let game = play(between_humans(), &format!("{THREE} more 1,1")).state().game().clone();
    let choices =
        |given| Opening::resume(OpeningRule::Swap2, given, &game).map(|it| it.choices().to_vec());
    assert_eq!(choices(&[]), Ok(vec![White]));
    assert_eq!(choices(&[More]), Ok(vec![More]));
    assert_eq!(choices(&[More, Black]), Err(OpeningError::NotOffered(Black)));
}

#[test]
fn going_back_to_before_a_swap_puts_the_players_back() {
    let mut state = play(between_humans(), &format!("{THREE} black 1,1")).state().clone();
    for (stones, black) in [(3, "other"), (2, "opener")] {
        state.game_mut().rewind(stones);
        state.fit_choices(&[Black]);
        assert_eq!(name(&state, X), black);
    }
}

#[test]
fn a_rematch_starts_with_full_clocks_and_no_swap() {
    let builder = between_humans().with_clock("60s+1s".parse().unwrap());
    let mut session = play(builder, &format!("{THREE} black"));
    session.rematch(&[at(1, 1)], 0).unwrap();
    let state = session.state();
    assert_eq!((name(state, state.actor()), state.choices()), ("opener", &[][..]));
    assert_eq!(state.opening_step(), Some(OpeningStep::Place { left: 2 }));
    assert_eq!(state.clock().unwrap().left_ms(X), 60_000);
}

#[test]
fn the_rule_is_named_as_people_write_it() {
    for typed in ["swap2", " Swap-2 ", "SWAP 2"] {
        assert_eq!(typed.parse::<OpeningRule>().unwrap().to_string(), "Swap2");
    }
    let error = "swap".parse::<OpeningRule>().unwrap_err();
    assert_eq!(error.to_string(), "the only opening rule is swap2");
}

#[test]
fn the_rule_is_refused_for_any_other_game() {
    let five = Preset::Gomoku.rules();
    for (game, error) in [
        (Game::new(Rules::default()), OpeningError::WinLength),
        (Game::new(Preset::Infinite.rules()), OpeningError::Unbounded),
        (Game::new(five.with_gravity().unwrap()), OpeningError::Gravity),
        (Game::with_players(five, 3).unwrap(), OpeningError::PlayerCount),
        (Game::new(five).with_setup([(at(1, 1), X)]).unwrap(), OpeningError::Setup),
        (Game::new(five).with_first_mover(O).unwrap(), OpeningError::Setup),
    ] {
        assert_eq!(OpeningRule::Swap2.check(&game), Err(error));
    }
    assert_eq!(OpeningRule::Swap2.check(&Game::new(Preset::Renju.rules())), Ok(()));
    let refused = two_humans().with_opening_rule(OpeningRule::Swap2).build((), ());
    assert_eq!(refused.unwrap_err(), SeatingError::Opening(OpeningError::WinLength));

    let mut calls = Calls::opening();
    calls.refuses(Prompt::Move(X), "new 4", Rejection::Opening(OpeningError::WinLength));
    calls.quit_at(Prompt::Move(X), between_humans());
}

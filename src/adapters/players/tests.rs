use super::{Ai, Allowed, Kind};
use crate::domain::{Budget, Game, Rules};

#[test]
fn every_kind_parses_from_its_own_name_in_any_case() {
    let programs = [Kind::Bot("python3 Bot.py".into()), Kind::Gomocup("./pbrain-mine".into())];
    for kind in Ai::ALL.map(Kind::Ai).into_iter().chain([Kind::Human]).chain(programs) {
        assert_eq!(format!(" {kind} ").parse(), Ok(kind.clone()));
        assert_eq!(Kind::names_a_program(&kind.to_string()), kind.starts_a_program());
    }
    assert_eq!("EASY".parse(), Ok(Kind::Ai(Ai::EASY)));
    assert_eq!("Level 3".parse::<Kind>(), "3".parse());
    assert_eq!("BOT:My.exe".parse(), Ok(Kind::Bot("My.exe".into())));
}

#[test]
fn easy_medium_and_hard_are_levels_2_5_and_8() {
    let game_of = |name: &str| {
        let mut strategy = name.parse::<Kind>().unwrap().strategy(|_| ()).unwrap().unwrap();
        let mut game = Game::new(Rules::new("15".parse().unwrap()));
        for _ in 0..8 {
            game.play(strategy.choose(&game, &Budget::default()).unwrap().cell()).unwrap();
        }
        game
    };
    assert_eq!(["easy", "medium", "hard"].map(game_of), ["2", "5", "8"].map(game_of));
    assert_ne!(game_of("easy"), game_of("medium"));
}

#[test]
fn each_place_takes_and_offers_only_what_is_allowed_there() {
    const AIS: &str = "easy, medium, hard, 1 to 9, random, nearby, heuristic, chain";
    const PROGRAMS: &str = "bot:COMMAND or gomocup:COMMAND";
    assert_eq!(Allowed::Anyone.list(), format!("human, {AIS}, expert, {PROGRAMS}"));
    assert_eq!(Allowed::NoHuman.list(), format!("{AIS}, expert, {PROGRAMS}"));
    assert_eq!(Allowed::AiOrOff.list(), format!("off, {AIS} or expert"));

    assert_eq!(Allowed::AiOrOff.parse("Off"), Ok(Kind::Human));
    for (allowed, text, why) in [
        (Allowed::Anyone, "off", "no kind of player"),
        (Allowed::NoHuman, "human", "not a human"),
        (Allowed::AiOrOff, "gomocup:./mine", "a program cannot be seated here"),
        (Allowed::AiOrOff, "bot:python3 bot.py", "a program cannot be seated here"),
    ] {
        let error = allowed.parse(text).unwrap_err();
        assert!(error.contains(why) && error.ends_with(&allowed.list()), "{error}");
    }
}

#[test]
fn a_mistyped_kind_points_to_an_allowed_one_that_it_resembles() {
    for (allowed, text, meant) in [
        (Allowed::Anyone, "esay", Some("easy")),
        (Allowed::Anyone, "med", Some("medium")),
        (Allowed::Anyone, "Hueristik", Some("heuristic")),
        (Allowed::Anyone, "humna", Some("human")),
        (Allowed::NoHuman, "humna", None),
        (Allowed::NoHuman, "bots:./mine", Some("bot:COMMAND")),
        (Allowed::AiOrOff, "bots:./mine", None),
        (Allowed::NoHuman, "gomokup:./mine", Some("gomocup:COMMAND")),
        (Allowed::AiOrOff, "of", Some("off")),
        (Allowed::Anyone, "10", None),
        (Allowed::Anyone, "", None),
        (Allowed::Anyone, "wizard", None),
    ] {
        let error = allowed.parse(text).unwrap_err();
        let pointer =
            error.split_once("did you mean ").and_then(|(_, rest)| rest.split('?').next());
        assert_eq!(pointer, meant, "{error}");
    }
}

//! A sink that words everything in Spanish, from data alone. A script plays two games through it.

use std::error::Error;

use noughts::adapters::{
    ExpertStrategy, ScriptedInput, ScriptedStrategy, closest_command, hint_command,
};
use noughts::*;

/// Each command's own name, what a Spanish player types for it, and what it does.
const COMMANDS: [(&str, &str, &str); 4] = [
    ("hint", "pista", "propone una jugada"),
    ("deshacer", "deshacer", "vuelve a tu último turno"),
    ("help", "ayuda", "muestra las órdenes"),
    ("quit", "salir", "termina"),
];

#[derive(Default)]
struct Spanish(Vec<String>);

impl OutputSink for Spanish {
    fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError> {
        self.0.extend(in_spanish(message, state));
        Ok(())
    }
}

fn in_spanish(message: &Message, state: &SessionState) -> Option<String> {
    let name = |player: PlayerId| state.players()[player.index()].label();
    Some(match message {
        Message::GameStarted => format!("Hay que alinear {}.", state.game().rules().win_length()),
        Message::Prompt(Prompt::Move(player)) => format!("Te toca, {}:", name(*player)),
        Message::Prompt(Prompt::PlayAgain) => "¿Otra partida?".into(),
        Message::Moved { player, cell } => format!("{} juega en {cell}.", name(*player)),
        Message::Undone(moves) => format!("Jugadas retiradas: {}.", moves.len()),
        Message::Rejected(Rejection::Taken) => "Esa casilla está ocupada.".into(),
        Message::Rejected(_) => "Eso no vale aquí.".into(),
        Message::Guidance(Guidance::NoCommand(word)) => {
            format!("¿Querías decir {}?", translate(closest_command(word, state)?)?.0)
        }
        Message::Help => {
            let known = state.help().iter().filter_map(|line| translate(line.command()));
            known.map(|(word, what)| format!("  {word}: {what}")).collect::<Vec<_>>().join("\n")
        }
        Message::Suggestion { cell, .. } => format!("Pista: {cell} {}.", hint_reason(state)?),
        Message::GameOver(_) => match (state.game().winner(), state.forfeit_cause()) {
            (Some(winner), Some(cause)) => format!("Gana {}: {}.", name(winner), forfeit(cause)),
            (Some(winner), None) => format!("¡Gana {}!", name(winner)),
            (None, _) => "Tablas.".into(),
        },
        Message::Score => {
            let [first, second] =
                [PlayerId::FIRST, PlayerId::SECOND].map(|p| state.score().wins(p));
            format!("Marcador: {first} a {second}.")
        }
        Message::Goodbye(_) => "¡Hasta pronto!".into(),
        _ => return None,
    })
}

fn translate(command: &str) -> Option<(&'static str, &'static str)> {
    let known = COMMANDS.into_iter().find(|&(name, ..)| name == command);
    known.map(|(_, word, what)| (word, what))
}

fn hint_reason(state: &SessionState) -> Option<String> {
    let decision = state.hint()?.decision();
    let does = match Tactic::of_move(state.game(), decision.cell())? {
        Tactic::Wins => return Some("gana ya".into()),
        Tactic::Plays(_, Some(Attack::DoubleFour)) => "crea dos amenazas",
        Tactic::Plays(Some(_), _) => "bloquea",
        _ => "es buena",
    };
    Some(match decision.outlook() {
        Some(Outlook::Win(_)) => format!("{does} y gana"),
        Some(Outlook::Draw) => format!("{does} y asegura las tablas"),
        Some(Outlook::Loss(_)) => format!("{does}, pero pierde"),
        _ => does.into(),
    })
}

fn forfeit(cause: ForfeitCause) -> &'static str {
    match cause {
        ForfeitCause::IllegalMove(_) => "su rival hizo una jugada ilegal",
        ForfeitCause::Timeout => "su rival tardó demasiado",
        _ => "su rival falló",
    }
}

fn play() -> Result<Vec<String>, Box<dyn Error>> {
    let first_game = ["1 1", "ayuda", "1 2", "2 2", "desacer", "pista", "2 1", "pista", "3 1"];
    let typed = first_game.into_iter().chain(["sí", "2 2", "salir"]);
    // A real `InputSource` would translate each line as it reads it.
    let own_name = |line| match COMMANDS.into_iter().find(|&(_, word, _)| word == line) {
        Some((name, ..)) => name,
        None if line == "sí" => "Y",
        None => line,
    };
    let robot = ScriptedStrategy::new([(1, 2), (3, 3), (2, 3), (2, 2)]);
    // A row with a help line makes its word known to `closest_command`.
    let undo = CommandRow::new(Keyword::new(["deshacer"]), Effect::Undo).with_help("deshacer", "");

    let mut session = SessionBuilder::new(Rules::default())
        .add_player("X", Seat::human().with_name("Ana"))
        .add_player("O", Seat::ai("robot", robot))
        .add_command(hint_command(ExpertStrategy::default()))
        .add_command(undo)
        .build(ScriptedInput::new(typed.map(own_name)), Spanish::default())?;
    session.run()?;
    Ok(session.into_ports().1.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", play()?.join("\n"));
    Ok(())
}

#[test]
fn hints_forfeits_help_and_suggestions_are_all_in_spanish() {
    let said = play().unwrap().join("\n");
    for expected in [
        "pista: propone una jugada",
        "¿Querías decir deshacer?",
        "Pista: 3,1 gana ya.",
        "¡Gana Ana!",
        "Gana Ana: su rival hizo una jugada ilegal.",
        "Marcador: 2 a 0.",
    ] {
        assert!(said.contains(expected), "{expected} is not in:\n{said}");
    }
}

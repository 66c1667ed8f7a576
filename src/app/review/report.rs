//! A review in words.

use super::judge::{DOUBTFUL_FALL, Judgement};
use crate::adapters::view::text::{counted, padded};
use crate::adapters::view::wording::{place, prospect, rules_in_force};
use crate::adapters::{SavedGame, describe, draw_board};
use crate::domain::{Decision, Message, Outlook, SessionState};

pub(super) fn write(saved: &SavedGame, judgements: &[Judgement]) -> String {
    let game = saved.game();
    let symbol = |index: usize| saved.players()[index % saved.players().len()].symbol();
    let mut lines = vec![
        format!("Review: {}, {}", rules_in_force(game.rules()), counted(judgements.len(), "move")),
        String::new(),
    ];

    let digits = judgements.len().to_string().len();
    let widest = game.moves().iter().map(|cell| cell.to_string().len()).max().unwrap_or(0);
    for (index, (cell, &judgement)) in game.moves().iter().zip(judgements).enumerate() {
        let cell = padded(&cell.to_string(), widest);
        let line =
            format!("{:digits$}. {} {cell}  {}", index + 1, symbol(index), comment(judgement));
        lines.push(line.trim_end().to_owned());
    }
    lines.push(String::new());

    let state = |game| SessionState::new(game, saved.players().to_vec());
    if let Some(Turn { index, better, verb }) = turning_point(saved, judgements) {
        let (who, cell) = (symbol(index), game.moves()[index]);
        lines.push(format!("{who} {verb} at move {}, by playing {cell}:\n", index + 1));
        lines.extend(state(saved.game_after(index + 1)).map(|state| draw_board(&state, None)));
        lines.push(format!("Instead, {} {}.", place(better.cell()), promise(better)));
    } else if judgements
        .iter()
        .all(|judgement| matches!(judgement, Judgement::Sound | Judgement::AlreadyLost))
    {
        lines.push("Every move kept the best result on offer.".into());
    }
    lines.extend(unjudged(saved, judgements));
    if let (Some(outcome), Ok(state)) = (game.outcome(), state(game.clone())) {
        lines.push(describe(&Message::GameOver(outcome.clone()), &state));
    }
    lines.join("\n").trim_end().to_owned() + "\n"
}

fn comment(judgement: Judgement) -> String {
    match judgement {
        Judgement::Sound => String::new(),
        Judgement::AlreadyLost => "(already lost)".into(),
        Judgement::Unjudged(_) => "(not judged)".into(),
        Judgement::Mistake { leads_to, better } => {
            let given = if better.outlook() == Some(Outlook::Draw) { "a draw" } else { "a win" };
            let now =
                if leads_to == Outlook::Draw { "only draws".into() } else { prospect(leads_to) };
            format!(
                "?? gave away {given}, and {now}; better was {}, which {}",
                better.cell(),
                promise(better)
            )
        }
        Judgement::Doubtful { leads_to, better } => {
            let now = leads_to.map_or("is not proved to win".into(), prospect);
            format!("?  {now}; {} {}", better.cell(), promise(better))
        }
    }
}

fn promise(better: Decision) -> String {
    better.outlook().map_or("looks better".into(), prospect)
}

/// The move to learn from.
struct Turn {
    index: usize,
    better: Decision,
    /// Says how sure it is.
    verb: &'static str,
}

/// The loser's last move that turned the game or, where it slid away, the worst of them.
fn turning_point(saved: &SavedGame, judgements: &[Judgement]) -> Option<Turn> {
    let winner = saved.game().winner().filter(|_| saved.players().len() == 2)?;
    // A game that was given up may not have been lost on the board.
    let was_lost = saved.game().ending().is_none() || judgements.contains(&Judgement::AlreadyLost);
    let mut slips = Vec::new();
    for (index, &judgement) in judgements.iter().enumerate().rev() {
        match (index % 2 == winner.index(), judgement) {
            (true, Judgement::Mistake { .. }) => break,
            (true, _) => {}
            (_, Judgement::Mistake { leads_to: Outlook::Loss(_), better }) => {
                return Some(Turn { index, better, verb: "lost the game" });
            }
            _ => slips.extend(judgement.slip().filter(|_| was_lost).map(|slip| (index, slip))),
        }
    }
    if let Some(&(index, slip)) = slips.iter().find(|(_, slip)| slip.fall >= DOUBTFUL_FALL) {
        return Some(Turn { index, better: slip.better, verb: "seems to have lost the game" });
    }
    let (index, slip) = slips.into_iter().max_by_key(|(_, slip)| slip.fall)?;
    Some(Turn {
        index,
        better: slip.better,
        verb: "lost little by little, and seems to have slipped most",
    })
}

/// Lists the moves about which nothing was proved, as in `1-6, 9`.
fn unjudged(saved: &SavedGame, judgements: &[Judgement]) -> Option<String> {
    let open = |judgement: &Judgement| {
        matches!(judgement, Judgement::Unjudged(_) | Judgement::Doubtful { .. })
    };
    let numbers: Vec<usize> =
        (1..).zip(judgements).filter(|(_, j)| open(j)).map(|(n, _)| n).collect();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let why = match saved.players().len() {
        2 => "they were not proved right or wrong, and a single ? is an estimate",
        _ => "with three or more players there is no one best play",
    };
    let list = runs.collect::<Vec<_>>().join(", ");
    let noun = if numbers.len() == 1 { "move" } else { "moves" };
    (!numbers.is_empty()).then(|| format!("Could not judge {noun} {list}: {why}."))
}

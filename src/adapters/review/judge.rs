//! Judges one move by the outlooks before and after it.

use crate::domain::{Cell, Decision, Distance, Outlook};

/// The fall in the expected score, in percent, from which a move is doubted.
const DOUBTFUL_FALL: u8 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    /// Proved to give nothing away.
    Sound,
    /// Proved to give away a win or a draw.
    Mistake { leads_to: Outlook, better: Decision },
    /// Seems worse than another move, but the two are not both proved.
    Doubtful { leads_to: Option<Outlook>, better: Decision },
    /// Not proved either way, and no fault was seen.
    Unjudged,
}

/// Judges `played`, given the engine's own choice and the next player's outlook afterwards. It
/// also returns the best outlook now known for the mover.
pub(super) fn judge(
    played: Cell,
    best: Option<Decision>,
    reply: Option<Outlook>,
) -> (Judgement, Option<Outlook>) {
    use Outlook::{Draw, Estimate, Loss, Win};

    let leads_to = reply.map(one_ply_earlier);
    let hoped = best.and_then(Decision::outlook);
    let better = best.filter(|best| best.cell() != played);
    match (hoped, leads_to, better) {
        (Some(Win(_)), Some(Win(_)), _) | (Some(Loss(_)), ..) | (Some(Draw), Some(Draw), _) => {
            (Judgement::Sound, hoped)
        }
        (_, Some(Win(distance)), _) => (Judgement::Sound, Some(Win(at_most(distance)))),
        (Some(Win(_) | Draw), _, None) => (Judgement::Sound, hoped),
        (Some(Win(_) | Draw), Some(leads_to @ (Draw | Loss(_))), Some(better)) => {
            (Judgement::Mistake { leads_to, better }, hoped)
        }
        (Some(Win(_)), _, Some(better)) => (Judgement::Doubtful { leads_to, better }, hoped),
        (Some(before), Some(after), Some(better))
            if percent(before) >= percent(after) + DOUBTFUL_FALL =>
        {
            (Judgement::Doubtful { leads_to, better }, hoped)
        }
        // The engine chose the same move, and has since seen further down that line.
        (Some(Estimate(_)), Some(after), None) => {
            (Judgement::Unjudged, Some(Estimate(percent(after).clamp(1, 99))))
        }
        _ => (Judgement::Unjudged, hoped),
    }
}

/// The outlook of a move, from the opponent's outlook after it.
fn one_ply_earlier(reply: Outlook) -> Outlook {
    let further = |distance| match distance {
        Distance::Exactly(plies) => Distance::Exactly(plies + 1),
        Distance::AtMost(plies) => Distance::AtMost(plies + 1),
        Distance::Unknown => Distance::Unknown,
    };
    match reply {
        Outlook::Win(distance) => Outlook::Loss(further(distance)),
        Outlook::Draw => Outlook::Draw,
        Outlook::Loss(distance) => Outlook::Win(further(distance)),
        Outlook::Estimate(percent) => Outlook::Estimate(100 - percent),
    }
}

/// One winning move bounds the distance, but another may be quicker.
fn at_most(distance: Distance) -> Distance {
    match distance {
        Distance::Exactly(plies) => Distance::AtMost(plies),
        other => other,
    }
}

fn percent(outlook: Outlook) -> u8 {
    match outlook {
        Outlook::Win(_) => 100,
        Outlook::Draw => 50,
        Outlook::Loss(_) => 0,
        Outlook::Estimate(percent) => percent,
    }
}

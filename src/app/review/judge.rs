//! Judges one move by the outlooks before and after it.

use crate::domain::{Cell, Decision, Distance, Outlook};

/// The fall in the expected score, in percent, from which a move is doubted.
pub(super) const DOUBTFUL_FALL: u8 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judgement {
    /// Proved to give nothing away.
    Sound,
    /// Proved to have had nothing left to give.
    AlreadyLost,
    /// Proved to give away a win or a draw.
    Mistake { leads_to: Outlook, better: Decision },
    /// Seems worse than another move, but the two are not both proved.
    Doubtful { leads_to: Option<Outlook>, better: Decision },
    /// Not proved either way, and no clear fault was seen.
    Unjudged(Option<Slip>),
}

impl Judgement {
    /// How much worse than another the move seems, where that is not proved.
    pub(super) fn slip(self) -> Option<Slip> {
        match self {
            Self::Unjudged(slip) => slip,
            Self::Doubtful { leads_to, better } => Some(Slip {
                fall: percent(better.outlook()?).saturating_sub(percent(leads_to?)),
                better,
            }),
            _ => None,
        }
    }
}

/// A move that seems worse than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slip {
    /// In the expected score, in percent.
    pub(super) fall: u8,
    pub(super) better: Decision,
}

/// Judges `played`, given the engine's own choice and the next player's outlook afterwards. It
/// also returns the best outlook now known for the mover.
pub(super) fn judge(
    played: Cell,
    best: Option<Decision>,
    reply: Option<Outlook>,
) -> (Judgement, Option<Outlook>) {
    use Outlook::{Draw, Estimate, Loss, Win};

    let leads_to = reply.map(Outlook::one_ply_earlier);
    let hoped = best.and_then(Decision::outlook);
    let better = best.filter(|best| best.cell() != played);
    match (hoped, leads_to, better) {
        (Some(Loss(_)), ..) => (Judgement::AlreadyLost, hoped),
        (Some(Win(_)), Some(Win(_)), _) | (Some(Draw), Some(Draw), _) => (Judgement::Sound, hoped),
        (_, Some(Win(distance)), _) => (Judgement::Sound, Some(Win(at_most(distance)))),
        (Some(Win(_) | Draw), _, None) => (Judgement::Sound, hoped),
        (Some(Win(_) | Draw), Some(leads_to @ (Draw | Loss(_))), Some(better)) => {
            (Judgement::Mistake { leads_to, better }, hoped)
        }
        (Some(Win(_)), _, Some(better)) | (_, Some(Loss(_)), Some(better)) => {
            (Judgement::Doubtful { leads_to, better }, hoped)
        }
        (Some(before), Some(after), Some(better)) => {
            match percent(before).saturating_sub(percent(after)) {
                0 => (Judgement::Unjudged(None), hoped),
                DOUBTFUL_FALL.. => (Judgement::Doubtful { leads_to, better }, hoped),
                fall => (Judgement::Unjudged(Some(Slip { fall, better })), hoped),
            }
        }
        // The engine chose the same move, and has since seen further down that line.
        (Some(Estimate(_)), Some(after), None) => {
            (Judgement::Unjudged(None), Some(Estimate(percent(after).clamp(1, 99))))
        }
        _ => (Judgement::Unjudged(None), hoped),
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

#[cfg(test)]
mod tests {
    use super::*;
    use Outlook::{Draw, Estimate, Loss, Win};

    #[test]
    fn only_two_proofs_make_a_mistake() {
        let (played, other, soon) = (Cell::new(1, 1), Cell::new(2, 2), Distance::Unknown);
        let best = |outlook| Decision::new(other).with_outlook(outlook);
        let doubtful =
            |hoped, after| Judgement::Doubtful { leads_to: Some(after), better: best(hoped) };
        for (hoped, reply, expected) in [
            (Win(soon), Loss(soon), Judgement::Sound),
            (Estimate(60), Loss(soon), Judgement::Sound),
            (Loss(soon), Win(soon), Judgement::AlreadyLost),
            (Win(soon), Draw, Judgement::Mistake { leads_to: Draw, better: best(Win(soon)) }),
            (Win(soon), Estimate(5), doubtful(Win(soon), Estimate(95))),
            (Estimate(4), Win(soon), doubtful(Estimate(4), Loss(soon))),
            (Estimate(40), Estimate(90), doubtful(Estimate(40), Estimate(10))),
            (Draw, Estimate(50), Judgement::Unjudged(None)),
            (
                Estimate(50),
                Estimate(60),
                Judgement::Unjudged(Some(Slip { fall: 10, better: best(Estimate(50)) })),
            ),
        ] {
            assert_eq!(
                judge(played, Some(best(hoped)), Some(reply)).0,
                expected,
                "{hoped:?}, {reply:?}"
            );
        }
    }
}

//! The results against each level, and the level to try next.

use serde::Serialize;

use super::catalogue::{LEVELS, Opponent, level_of, opponent, preset_title, rules_label};
use super::link::{club_rule_fields, rule_fields};
use super::record::{GameRecord, KeptGame};
use crate::domain::{ClubRules, Rules};

/// How many of the latest games against a level decide whether to leave it.
const RECENT_GAMES: usize = 3;
/// So many wins among them lead up a level, and so many losses down.
const DECISIVE_GAMES: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Won,
    Drawn,
    Lost,
}

/// A finished game between one person and one level.
#[derive(Clone, Copy)]
struct Played {
    rules: Rules,
    club_rules: ClubRules,
    level: usize,
    verdict: Verdict,
}

impl Played {
    fn of(record: &GameRecord) -> Option<Self> {
        let game = record.game();
        let (human, ai) = match record.players() {
            [first, ai] if first.is_human() => (0, ai),
            [ai, second] if second.is_human() => (1, ai),
            _ => return None,
        };
        let verdict = match game.winner() {
            Some(winner) if winner.index() == human => Verdict::Won,
            Some(_) => Verdict::Lost,
            None => game.is_over().then_some(Verdict::Drawn)?,
        };
        let club_rules = record.saved.club().rules();
        Some(Self { rules: game.rules(), club_rules, level: level_of(ai.kind())?, verdict })
    }
}

/// The results under one set of rules.
#[derive(Serialize)]
pub(super) struct Ladder {
    title: String,
    rules: String,
    results: Vec<Tally>,
    next: Opponent,
    step: &'static str,
    /// Starts a game against `next`, with the clock and the opening rule of the latest game.
    link: String,
}

#[derive(Serialize)]
struct Tally {
    opponent: Opponent,
    won: usize,
    drawn: usize,
    lost: usize,
}

/// `kept` has the latest game first, and the ladders follow that order.
pub(super) fn ladders(kept: &[KeptGame]) -> Vec<Ladder> {
    let mut rest: Vec<_> = kept.iter().filter_map(|kept| Played::of(&kept.read()?)).collect();
    let mut ladders = Vec::new();
    while let Some(&latest) = rest.first() {
        let games: Vec<_> = rest.extract_if(.., |game| game.rules == latest.rules).collect();
        ladders.push(Ladder::new(latest, &games));
    }
    ladders
}

impl Ladder {
    fn new(Played { rules, club_rules, level, .. }: Played, games: &[Played]) -> Self {
        let run = games.iter().take_while(|game| game.level == level);
        let recent = Tally::new(level, run.take(RECENT_GAMES));
        // Tic-tac-toe cannot be won against good play, so going unbeaten counts too.
        let is_ahead = recent.won >= DECISIVE_GAMES || recent.won + recent.drawn == RECENT_GAMES;
        let (next, step) = if is_ahead && level + 1 < LEVELS {
            (opponent(level + 1), "up")
        } else if recent.lost >= DECISIVE_GAMES && level > 0 {
            (opponent(level - 1), "down")
        } else {
            (opponent(level), "stay")
        };
        let tally = |level| Tally::new(level, games.iter().filter(|game| game.level == level));
        let fields = [rule_fields(rules), club_rule_fields(club_rules)].concat();
        Self {
            title: preset_title(rules).map_or_else(|| rules_label(rules), Into::into),
            rules: rules_label(rules),
            results: (0..LEVELS).map(tally).filter(|it| it.won + it.drawn + it.lost > 0).collect(),
            link: format!("{}&ai={}&first=alternate", fields.join("&"), next.kind),
            next,
            step,
        }
    }
}

impl Tally {
    fn new<'a>(level: usize, games: impl Iterator<Item = &'a Played> + Clone) -> Self {
        let [won, drawn, lost] = [Verdict::Won, Verdict::Drawn, Verdict::Lost]
            .map(|verdict| games.clone().filter(|game| game.verdict == verdict).count());
        Self { opponent: opponent(level), won, drawn, lost }
    }
}

//! Who plays: from `--ai`, `--player` or a saved game.

use anyhow::{Context, bail};
use noughts::SeatingError;
use noughts::adapters::SavedGame;
use noughts::internal::{check_symbols, kind::Kind};

use crate::failure::BadFlag;
use crate::flags;

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
pub struct SeatFlags {
    /// Make O this AI: random, nearby, heuristic, chain or expert
    #[arg(long, value_name = "LEVEL", value_parser = flags::ai, conflicts_with = "players")]
    ai: Option<Kind>,
    /// Seat a player; repeat in turn order, 2 to 100 times. KIND is human, a LEVEL or bot:COMMAND
    #[arg(long = "player", value_name = "SYMBOL=KIND", value_parser = player, allow_hyphen_values = true)]
    players: Vec<Chair>,
}

/// A seat that has been asked for, and not yet started.
#[derive(Clone)]
pub struct Chair {
    pub symbol: String,
    pub kind: Kind,
    pub name: Option<String>,
}

impl SeatFlags {
    pub fn are_absent(&self) -> bool {
        self.ai.is_none() && self.players.is_empty()
    }

    pub fn chairs(&self, saved: Option<&SavedGame>) -> anyhow::Result<Vec<Chair>> {
        if self.players.is_empty() {
            return saved.map_or_else(|| Ok(self.usual_chairs()), |saved| self.saved_chairs(saved));
        }
        let bad_flag = |error| BadFlag::new("--player", error);
        check_symbols(self.players.iter().map(|chair| chair.symbol.as_str())).map_err(bad_flag)?;
        match (saved.map(|saved| saved.players().len()), self.players.len()) {
            (Some(needed), given) if needed != given => {
                Err(bad_flag(SeatingError::Count { needed, given }).into())
            }
            _ => Ok(self.players.clone()),
        }
    }

    fn usual_chairs(&self) -> Vec<Chair> {
        let chair = |symbol: &str, kind| Chair { symbol: symbol.into(), kind, name: None };
        vec![chair("X", Kind::Human), chair("O", self.ai.clone().unwrap_or(Kind::Human))]
    }

    fn saved_chairs(&self, saved: &SavedGame) -> anyhow::Result<Vec<Chair>> {
        const REMEDY: &str = "give every seat again with --player SYMBOL=KIND";
        let chairs = saved.players().iter().enumerate().map(|(index, player)| {
            let symbol = player.symbol().to_owned();
            if let (1, Some(ai)) = (index, &self.ai) {
                return Ok(Chair { symbol, kind: ai.clone(), name: None });
            }
            match player
                .kind()
                .parse()
                .map_err(anyhow::Error::msg)
                .with_context(|| format!("player {symbol}"))?
            {
                Kind::Bot(_) => {
                    bail!("{symbol} is a bot, and loading never starts a program; {REMEDY}")
                }
                kind => Ok(Chair { symbol, kind, name: player.name().map(Into::into) }),
            }
        });
        chairs.collect()
    }
}

fn player(text: &str) -> Result<Chair, String> {
    // The first character is the symbol even if it is an equals sign.
    let text = text.trim();
    let (at, _) = (text.char_indices().skip(1).find(|&(_, c)| c == '='))
        .ok_or("write a symbol, an equals sign and a kind, as in X=human")?;
    Ok(Chair { symbol: text[..at].trim_end().into(), kind: text[at + 1..].parse()?, name: None })
}

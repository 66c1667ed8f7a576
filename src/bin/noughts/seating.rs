//! The flags that say who plays.

use noughts::Player;
use noughts::internal::play::First;
use noughts::internal::players::{Allowed, Kind};

use crate::flags;

#[derive(clap::Args)]
#[command(next_help_heading = "Players")]
pub struct SeatFlags {
    #[arg(
        long,
        value_name = "LEVEL",
        value_parser = flags::ai,
        conflicts_with = "players",
        help = format!("Make O this AI: {}", Allowed::NoHuman.list())
    )]
    pub ai: Option<Kind>,
    /// Seat a player; repeat in turn order, 2 to 100 times. KIND is human, or as for --ai
    #[arg(long = "player", value_name = "SYMBOL=KIND", value_parser = player, allow_hyphen_values = true)]
    pub players: Vec<Player>,
    /// Who starts: a player's symbol, or alternate to take turns [default: X]
    #[arg(long, value_name = "WHO", value_parser = first, allow_hyphen_values = true)]
    pub first: Option<First>,
}

fn player(text: &str) -> Result<Player, String> {
    // The first character is the symbol even if it is an equals sign.
    let text = text.trim();
    let (at, _) = (text.char_indices().skip(1).find(|&(_, c)| c == '='))
        .ok_or("write a symbol, an equals sign and a kind, as in X=human")?;
    Ok(Player::new(text[..at].trim_end(), Allowed::Anyone.parse(&text[at + 1..])?.to_string()))
}

fn first(text: &str) -> Result<First, std::convert::Infallible> {
    Ok(match text.trim() {
        text if text.eq_ignore_ascii_case("alternate") => First::Alternate,
        symbol => First::Player(symbol.into()),
    })
}

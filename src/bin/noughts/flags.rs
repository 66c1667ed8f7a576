//! The flags that several subcommands share.

use std::path::PathBuf;
use std::time::Duration;

use noughts::adapters::SavedGame;
use noughts::internal::{kind::Kind, play_list};
use noughts::internal::{no_such_game, rules::RuleChoice};
use noughts::{BoardSize, Budget, Game, Player, Preset, SessionState};

use crate::failure::BadFlag;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// A known game: tic-tac-toe, four-in-a-row (or connect4), gomoku, renju or infinite
    #[arg(long, value_name = "NAME", value_parser = preset)]
    game: Option<Preset>,
    /// The board: 3, 4x6 (rows x columns) or infinite [default: 3]
    #[arg(long, value_name = "SIZE")]
    board: Option<BoardSize>,
    /// Marks in a line that win [default: the shorter side, from 2 to 5]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    win: Option<usize>,
    /// A line longer than K does not win
    #[arg(long)]
    exact: bool,
    /// A mark falls to the lowest free cell of its column
    #[arg(long)]
    gravity: bool,
    /// Five in a row, in which the first player may not make a double three, a double four or six
    #[arg(long)]
    renju: bool,
    /// Start after these moves: "1,1 2,2", h8i9j10 or, under gravity, columns: 445
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub moves: Option<String>,
}

impl RuleFlags {
    pub fn choice(&self) -> RuleChoice {
        let Self { game: preset, board, win, exact, gravity, renju, .. } = *self;
        RuleChoice { preset, board, win, exact, gravity, renju }
    }

    pub fn game(&self, players: usize) -> anyhow::Result<Game> {
        let rules = self.choice().rules()?;
        let flags = if rules.is_renju() { "--renju with --player" } else { "--player" };
        let mut game =
            Game::with_players(rules, players).map_err(|error| BadFlag::new(flags, error))?;
        let moves = self.moves.as_deref().unwrap_or_default();
        play_list(&mut game, moves).map_err(|error| BadFlag::new("--moves", error))?;
        Ok(game)
    }
}

fn preset(text: &str) -> Result<Preset, String> {
    text.parse().map_err(|_| no_such_game(text))
}

/// A position: from the rules and moves, or from a file.
#[derive(clap::Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Start from a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "win", "exact", "moves", "game", "gravity", "renju"])]
    pub load: Option<PathBuf>,
}

impl PositionFlags {
    /// A position that is to be analysed, and so is still in play.
    pub fn unfinished(&self) -> anyhow::Result<SessionState> {
        let state = match &self.load {
            Some(path) => {
                let saved = SavedGame::load(path)?;
                let players = saved.players().to_vec();
                SessionState::new(saved.into_game(), players)?
            }
            None => SessionState::new(self.rules.game(2)?, ["X", "O"].map(Player::human).into())?,
        };
        const OVER: &str = "the game is already over, so there is no move to find";
        match (state.game().is_over(), &self.load) {
            (false, _) => Ok(state),
            (true, None) => Err(BadFlag::new("--moves", OVER).into()),
            (true, Some(path)) => anyhow::bail!("{}: {OVER}", path.display()),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Thinking")]
pub struct ThinkFlags {
    /// An AI's or a bot's time for a move: 500ms, 2s, 1m [default: 1s; to solve, 60s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    think: Option<Duration>,
    /// Have expert count positions instead of time, so that its play repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// The same seed gives the same random choices [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ThinkFlags {
    pub fn budget(&self) -> Budget {
        self.budget_or(Budget::default().time())
    }

    pub fn budget_or(&self, usual: Duration) -> Budget {
        let budget = Budget::default().with_time(self.think.unwrap_or(usual));
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }

    /// Without `--seed`, a new one at each call.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    // To the parser a capital M is a month, which nobody means here.
    humantime::parse_duration(&text.trim().to_lowercase())
}

/// Any kind but `human`.
pub fn ai(text: &str) -> Result<Kind, String> {
    match text.parse()? {
        Kind::Human => Err("only an AI or a bot can play here, not a human".into()),
        kind => Ok(kind),
    }
}

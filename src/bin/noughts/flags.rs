//! The flags that several subcommands share: the rules, the starting position, club play, and how
//! long an AI may think.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;
use noughts::internal::rules::{RuleChoice, notation_fits};
use noughts::internal::saved::{self, LoadedGame, is_letter_list};
use noughts::internal::{no_such_game, play_list};
use noughts::{
    BoardSize, Budget, Game, Notation, OpeningRule, Player, Preset, SessionState, TimeControl,
};

use crate::failure::{BadFlag, warn};
use crate::wording;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// A known game: tic-tac-toe, four-in-a-row (or connect4), gomoku, renju or infinite
    #[arg(long, value_name = "NAME", value_parser = parse_preset)]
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

    /// A game under the chosen rules, with `--moves` played.
    pub fn game(&self, player_count: usize) -> anyhow::Result<Game> {
        let rules = self.choice().rules().map_err(wording::invalid_choice)?;
        let flags = if rules.is_renju() { "--renju with --player" } else { "--player" };
        let mut game =
            Game::with_players(rules, player_count).map_err(|error| BadFlag::new(flags, error))?;
        let moves = self.moves.as_deref().unwrap_or_default();
        if let Err(error) = play_list(&mut game, moves) {
            let advice = self.advice_on_board(&game, moves).unwrap_or_default();
            bail!(BadFlag::new("--moves", format!("{error}{advice}")));
        }
        Ok(game)
    }

    /// Names a known game, if the user chose no board and the move that `game` refused is on the
    /// larger board of that game.
    fn advice_on_board(&self, game: &Game, moves: &str) -> Option<String> {
        if self.game.is_some() || self.board.is_some() {
            return None;
        }
        let known = [Preset::Gomoku, Preset::FourInARow].into_iter().find(|preset| {
            let mut larger = Game::new(preset.rules());
            // A fault later in the list does not matter here.
            let _ = play_list(&mut larger, moves);
            let refused = larger.moves().get(game.moves().len());
            refused.is_some_and(|&cell| !game.rules().size().area().contains(cell))
        })?;
        Some(format!("; for {}, add --game {}", known.rules().size(), known.name()))
    }
}

fn parse_preset(text: &str) -> Result<Preset, String> {
    text.parse().map_err(|_| no_such_game(text))
}

/// A position: from the rules and moves, or from a file.
#[derive(clap::Args)]
pub struct PositionFlags {
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Start from a file: a saved game, .psq, SGF, RenLib or another program's
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub load: Option<PathBuf>,
    /// Which game to take from a file of several [default: 1]
    #[arg(long, value_name = "N")]
    index: Option<NonZeroUsize>,
    /// How cells are typed and shown [default: the row first; letters for gomoku and renju]
    #[arg(long, value_enum, ignore_case = true)]
    notation: Option<NotationFlag>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum NotationFlag {
    /// 2 3 is row 2, column 3
    RowColumn,
    /// 3,2 is the same cell
    Xy,
    /// h8 is column h, row 8 from the bottom
    Letters,
}

impl PositionFlags {
    /// Opens the subcommand's own FILE argument, `file`, or else the file given to `--load`, and
    /// prints the notices about it. Returns `None` if there is neither.
    pub fn open(&self, file: Option<&Path>) -> anyhow::Result<Option<LoadedGame>> {
        let Some(path) = file.or(self.load.as_deref()) else {
            if self.index.is_some() {
                bail!(BadFlag::new("--index", "it picks a game from a file, and none is given"));
            }
            return Ok(None);
        };
        if file.is_some() && (self.load.is_some() || self.rules.moves.is_some()) {
            let flag = if self.load.is_some() { "--load" } else { "--moves" };
            bail!(BadFlag::new(flag, "it cannot be used with a FILE"));
        }
        let loaded = saved::open(path, &self.rules.choice(), self.index)
            .map_err(|error| wording::open_error(error, path))?;
        for notice in &loaded.notices {
            warn(&format!("note: {}", wording::notice(notice, path)));
        }
        Ok(Some(loaded))
    }

    /// The notation that `--notation` asks for. Fails if it cannot name every cell of `game`.
    pub fn notation(&self, game: &Game) -> Result<Option<Notation>, BadFlag> {
        let notation = match self.notation {
            None => return Ok(None),
            Some(NotationFlag::RowColumn) => Notation::RowColumn,
            Some(NotationFlag::Xy) => Notation::Xy,
            Some(NotationFlag::Letters) => Notation::Letters,
        };
        let size = game.rules().size();
        if !notation_fits(notation, size) {
            let cause = format!("it takes a bounded board of up to 26 columns, not --board {size}");
            return Err(BadFlag::new("--notation letters", cause));
        }
        Ok(Some(notation))
    }

    /// The notation to use without `--notation`: that of the file, of `--moves` or of the preset.
    pub fn usual_notation(&self, loaded: Option<&LoadedGame>) -> Notation {
        match loaded.map(|loaded| loaded.saved.notation()) {
            Some(notation) if notation != Notation::default() => notation,
            _ if self.rules.moves.as_deref().is_some_and(is_letter_list) => Notation::Letters,
            _ => self.rules.choice().notation(),
        }
    }

    /// The position in `file`, or else the one that the flags give. Its game may be over.
    pub fn state(&self, file: Option<&Path>) -> anyhow::Result<SessionState> {
        let loaded = self.open(file)?;
        let usual = self.usual_notation(loaded.as_ref());
        let state = match loaded {
            Some(loaded) => loaded.saved.to_state(),
            None => SessionState::new(self.rules.game(2)?, ["X", "O"].map(Player::human).into())?,
        };
        let notation = self.notation(state.game())?.unwrap_or(usual);
        Ok(state.with_notation(notation))
    }

    /// The position that the flags give, for analysis. Fails if its game is over.
    pub fn unfinished(&self) -> anyhow::Result<SessionState> {
        const OVER: &str = "the game is already over, so there is no move to find";
        let state = self.state(None)?;
        match (state.game().is_over(), &self.load) {
            (false, _) => Ok(state),
            (true, None) => Err(BadFlag::new("--moves", OVER).into()),
            (true, Some(path)) => bail!("{}: {OVER}", path.display()),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Club play")]
pub struct ClubFlags {
    /// Each player's time for a game, and the gain for each move: 5m+3s, or 90s. --think is then a cap
    #[arg(long, value_name = "TIME", allow_hyphen_values = true)]
    pub clock: Option<TimeControl>,
    /// swap2: one player places three stones, and the other chooses a colour. For five in a row
    #[arg(long, value_name = "RULE")]
    pub opening_rule: Option<OpeningRule>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Thinking")]
pub struct ThinkFlags {
    /// An AI's or a bot's time for a move: 500ms, 2s, 1m [default: 1s; to solve, 60s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    think: Option<Duration>,
    /// Have expert count positions instead of time, so that its play repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// How many cores expert may search on; with --nodes it uses one
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    threads: NonZeroUsize,
    /// The same seed gives the same random choices [default: from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ThinkFlags {
    /// Without `--think` it sets no time, so that nothing caps a move under a clock.
    pub fn budget(&self) -> Budget {
        let mut budget = Budget::default().with_threads(self.threads.get());
        if let Some(time) = self.think {
            budget = budget.with_time(time);
        }
        match self.nodes {
            Some(nodes) => budget.with_nodes(nodes),
            None => budget,
        }
    }

    /// The budget, with `default_time` in place of a missing `--think`.
    pub fn budget_or(&self, default_time: Duration) -> Budget {
        self.budget().with_time(self.think.unwrap_or(default_time))
    }

    pub fn has_seed(&self) -> bool {
        self.seed.is_some()
    }

    /// The value of `--seed`, or else a new random seed at each call.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

fn parse_duration(text: &str) -> Result<Duration, String> {
    // `humantime` reads a capital M as months, and here the user means minutes.
    let text: Vec<char> = text.trim().to_lowercase().chars().collect();
    // `humantime` can panic on overflow when it adds up parts such as `1m 30s`. So the text is
    // split after each unit, and the parts are added here.
    let parts = text.chunk_by(|a, b| !a.is_alphabetic() || b.is_alphabetic());
    let mut total = None;
    for part in parts.map(String::from_iter) {
        let part = humantime::parse_duration(&part).map_err(|error| error.to_string())?;
        total = Some(part.checked_add(total.unwrap_or_default()).ok_or("the time is too long")?);
    }
    total.ok_or("give a time, as in 500ms".into())
}

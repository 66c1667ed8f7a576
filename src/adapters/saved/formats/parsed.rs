//! What a parser of another program's format returns: a [`ParsedGame`] with its notices, or a
//! [`ParseError`]. The game is checked against the rules once those have been chosen.

use std::fmt;
use std::sync::Arc;

use super::transcript::{GameResult, SYMBOLS, Transcript};
use crate::adapters::saved::SavedGame;
use crate::adapters::saved::move_list::describe_move_error;
use crate::adapters::text::{counted, printable, printable_lines};
use crate::app::rules::RecordedRules;
use crate::domain::{
    BoardSize, Cell, Ending, Game, MoveError, MoveTree, NodeId, Notation, Outcome, Player,
    PlayerId, Rules,
};

/// A transcript, with what the parser noted for error messages and notices.
#[derive(Debug, Default)]
pub(crate) struct ParsedGame {
    pub(super) transcript: Transcript,
    /// Every rule, for a format that is made for one game. The transcript then has none.
    pub(super) rules: Option<Rules>,
    /// The variations, comments and labels, if the file has any.
    pub(super) tree: Option<Arc<MoveTree>>,
    /// For each move, its place in the file and how it is spelt there.
    move_sources: Vec<(Place, String)>,
    /// Whether the main line has had a pass, and so has ended.
    has_passed: bool,
    /// Whether moves follow that pass. The file's result is then not that of the moves before it.
    goes_on_after_pass: bool,
    /// The last line that sets up a mark.
    pub(super) setup_line: usize,
    /// Whether the tournament's name contains "renju". A `.psq` file has no other sign of its rule.
    pub(super) is_renju_tournament: bool,
    pub(super) notices: Vec<Notice>,
}

impl ParsedGame {
    /// Adds a move. Fails if there are more moves than the largest board has cells.
    pub(super) fn push(&mut self, cell: Cell, place: Place, spelling: &str) -> Result<(), String> {
        const MAX_SPELLING_CHARS: usize = 24;
        if self.has_passed {
            self.goes_on_after_pass = true;
            return Ok(());
        }
        if self.move_sources.len() == BoardSize::MAX_SIDE.pow(2) {
            return Err("there are more moves than the largest board has cells".into());
        }
        self.transcript.moves.push(cell);
        self.move_sources.push((place, spelling.chars().take(MAX_SPELLING_CHARS).collect()));
        Ok(())
    }

    /// Ends the moves at a pass, which cannot be played here. Any later move is ignored.
    pub(super) fn pass(&mut self) {
        if !std::mem::replace(&mut self.has_passed, true) {
            self.notices.push(Notice::Pass { move_number: self.transcript.moves.len() + 1 });
        }
    }

    pub(super) fn has_passed(&self) -> bool {
        self.has_passed
    }

    /// Keeps the tree, if it holds more than the moves that were pushed.
    pub(super) fn set_tree(&mut self, TreeBuilder { tree, cut_count, .. }: TreeBuilder) {
        if cut_count > 0 {
            self.notices.push(Notice::VariationsCut { count: cut_count });
        }
        self.tree = (!tree.adds_nothing_to(&self.transcript.moves)).then(|| Arc::new(tree));
    }

    pub(crate) fn recorded_rules(&self) -> RecordedRules {
        match self.rules {
            Some(rules) => RecordedRules::complete(rules),
            None => RecordedRules::partial(self.transcript.size, self.transcript.rule),
        }
    }

    /// Plays the transcript under `rules`, as a game between two humans.
    pub(crate) fn play(mut self, rules: Rules) -> Result<(SavedGame, Vec<Notice>), IllegalGame> {
        let mut game = self.starting_position(rules).map_err(|error| IllegalGame {
            error: ParseError::new(self.setup_line, format!("the set-up: {error}")),
            suggests_exact: false,
        })?;
        self.play_moves(&mut game)?;
        if self.is_renju_tournament && !rules.is_renju() {
            self.notices.push(Notice::RenjuTournament);
        }
        if let Some(result) = self.transcript.result.filter(|_| !self.goes_on_after_pass) {
            let was_already_over = game.end(result.ending()).is_err();
            if was_already_over && game.winner() != result.winner() {
                self.notices.push(Notice::ResultDiffers);
            }
        }
        let players = SYMBOLS.into_iter().zip(self.transcript.names).map(|seat| match seat {
            (symbol, Some(name)) => Player::human(symbol).with_name(name),
            (symbol, None) => Player::human(symbol),
        });
        // The users of these formats write cells as `h8`, but a column under gravity as a number.
        let notation = if rules.has_gravity() { Notation::default() } else { Notation::Letters };
        let saved = SavedGame::new(game, players.collect(), notation);
        Ok((SavedGame { tree: self.tree, ..saved }, self.notices))
    }

    fn starting_position(&self, rules: Rules) -> Result<Game, MoveError> {
        Game::new(rules)
            .with_setup(self.transcript.setup.iter().copied())?
            .with_first_mover(self.transcript.first_mover)
    }

    fn play_moves(&self, game: &mut Game) -> Result<(), IllegalGame> {
        let moves = &self.transcript.moves;
        for (number, (&cell, (place, spelling))) in (1..).zip(moves.iter().zip(&self.move_sources))
        {
            let Err(error) = game.play(cell) else { continue };
            if number == moves.len() && self.is_losing_foul(error) {
                // The reason is read beside the board, where the file's spelling means nothing.
                let name = Notation::Letters.format(cell, game.rules().size().area());
                let reason = describe_move_error(error, &name);
                if game.end(Ending::Forfeit { player: PlayerId::FIRST, reason }).is_ok() {
                    return Ok(());
                }
            }
            let cause = describe_move_error(error, spelling);
            return Err(IllegalGame {
                error: ParseError::at(*place, format!("move {number}: {cause}")),
                suggests_exact: self.transcript.rule.is_none() && is_won_by_overline(game),
            });
        }
        Ok(())
    }

    /// Renju referees record a forbidden move as Black's last move, and give the game to White.
    fn is_losing_foul(&self, error: MoveError) -> bool {
        matches!(error, MoveError::Forbidden(..))
            && self.transcript.result.and_then(GameResult::winner) == Some(PlayerId::SECOND)
    }
}

/// Whether the game was won by a line that is longer than the winning length.
fn is_won_by_overline(game: &Game) -> bool {
    matches!(game.outcome(), Some(Outcome::Won { line, .. })
        if line.cells().count() > game.rules().win_length())
}

/// A file's tree while it is read.
#[derive(Default)]
pub(super) struct TreeBuilder {
    tree: MoveTree,
    move_count: usize,
    /// How many variations were cut short.
    pub(super) cut_count: usize,
}

impl TreeBuilder {
    /// Bounds the memory that a file can take. The largest real files have 1.2 million moves.
    const MAX_MOVES: usize = 2_000_000;

    pub(super) fn append(&mut self, parent: NodeId, cell: Cell) -> Result<NodeId, String> {
        self.move_count += 1;
        if self.move_count > Self::MAX_MOVES {
            return Err("the variations have over 2,000,000 moves".into());
        }
        Ok(self.tree.append(parent, cell))
    }

    /// Adds `text` to the node's comment, on a new line.
    pub(super) fn comment(&mut self, node: NodeId, text: &str) {
        let text = printable_lines(text);
        let text = text.trim();
        if !text.is_empty() {
            let comment = &mut self.tree.annotation_mut(node).comment;
            comment.extend([if comment.is_empty() { "" } else { "\n" }, text]);
        }
    }

    pub(super) fn label(&mut self, node: NodeId, cell: Cell, text: &str) {
        let text = printable(text);
        if !text.is_empty() {
            self.tree.annotation_mut(node).labels.push((cell, text));
        }
    }
}

/// The game that was asked for, among those in a file.
pub(crate) struct Selection<T> {
    /// `None` if the file has too few games.
    pub(crate) game: Option<T>,
    /// How many games the file has.
    pub(crate) game_count: usize,
}

impl<T> Selection<T> {
    /// Selects the game at `index` from a file that holds only `game`.
    pub(super) fn from_single(game: T, index: usize) -> Self {
        Self { game: (index == 0).then_some(game), game_count: 1 }
    }

    pub(super) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Selection<U> {
        Selection { game: self.game.map(convert), game_count: self.game_count }
    }
}

/// Something about a file that does not stop it from opening, but that the user should know.
#[derive(Debug, PartialEq, Eq)]
pub enum Notice {
    /// The file has several games, and the user chose none.
    FirstOfSeveral {
        /// How many it has.
        game_count: usize,
    },
    /// Each line of a letter list could be a game of its own, but they were read as one.
    LinesJoined {
        /// How many lines there are.
        line_count: usize,
    },
    /// The moves of a `.psq` file end at a line that may be a damaged move.
    MovesEndEarly {
        /// The line's number, and what is wrong with it.
        cause: String,
    },
    /// An SGF file names a rule that Noughts does not know. This is its name, in quotes.
    UnknownRule(String),
    /// A `.psq` file is from a renju tournament, but was not opened under renju.
    RenjuTournament,
    /// The result that the file states is not the one on the board.
    ResultDiffers,
    /// The main line has a pass, so only the moves before it are taken.
    Pass {
        /// The number of the move that is a pass, counted from 1.
        move_number: usize,
    },
    /// Some variations end early, at something that cannot be played here.
    VariationsCut {
        /// How many.
        count: usize,
    },
    /// A RenLib file ends before a variation that it has announced.
    VariationsMissing,
    /// A RenLib file has text in an encoding that it does not name.
    CommentsNotUtf8,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstOfSeveral { game_count } => {
                write!(f, "it holds {game_count} games, and the first is taken")
            }
            Self::LinesJoined { line_count } => {
                write!(f, "its {line_count} lines are read as one game")
            }
            Self::MovesEndEarly { cause } => write!(f, "{cause}, so the moves stop there"),
            Self::UnknownRule(rule) => write!(f, "its rule, {rule}, is not known here"),
            Self::RenjuTournament => f.write_str("its tournament is named for renju"),
            Self::Pass { move_number } => {
                write!(
                    f,
                    "move {move_number} is a pass, which cannot be played here, so the moves stop there"
                )
            }
            Self::VariationsCut { count } => {
                let variations = counted(*count, "variation");
                write!(f, "a pass, a set-up or a faulty move cuts {variations} short")
            }
            Self::VariationsMissing => f.write_str("it is cut off, so some variations are missing"),
            Self::CommentsNotUtf8 => {
                f.write_str("its comments are not in UTF-8, so some of their characters are lost")
            }
            Self::ResultDiffers => {
                f.write_str("the result in the file is not the board's, which stands")
            }
        }
    }
}

/// What is wrong with a file, and where.
#[derive(Debug, thiserror::Error)]
#[error("{place}: {cause}")]
pub(crate) struct ParseError {
    place: Place,
    cause: String,
}

impl ParseError {
    pub(super) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self::at(Place::Line(line), cause)
    }

    pub(super) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place, cause: cause.into() }
    }
}

/// A place in a text file or in a binary one, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    Line(usize),
    Byte(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Byte(number) => write!(f, "byte {number}"),
        }
    }
}

/// A transcript that breaks the rules under which it was played.
pub(crate) struct IllegalGame {
    pub(crate) error: ParseError,
    /// Whether the file records no rule, and its moves go on after an overline.
    pub(crate) suggests_exact: bool,
}

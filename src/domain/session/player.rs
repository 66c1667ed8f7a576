/// Who sits in a seat, as adapters see it.
///
/// ```
/// use noughts::Player;
///
/// let player = Player::new("O", "expert").with_name("The machine");
/// assert!(!player.is_human());
/// assert_eq!(player.label(), "The machine");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    symbol: String,
    kind: String,
    name: Option<String>,
}

impl Player {
    pub(crate) const HUMAN: &str = "human";

    /// A player of this kind: `human`, or what a strategy is called.
    pub fn new(symbol: impl Into<String>, kind: impl Into<String>) -> Self {
        Self { symbol: symbol.into(), kind: kind.into(), name: None }
    }

    /// A player whose moves come from the input.
    pub fn human(symbol: impl Into<String>) -> Self {
        Self::new(symbol, Self::HUMAN)
    }

    /// Gives the player a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The player's mark on the board.
    pub fn symbol(&self) -> &str {
        &self.symbol
    }

    /// `human`, or what the strategy is called.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The name, if one was given.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name, or else the kind.
    pub fn label(&self) -> &str {
        self.name().unwrap_or(&self.kind)
    }

    /// Whether the moves come from the input.
    pub fn is_human(&self) -> bool {
        self.kind == Self::HUMAN
    }

    /// Has two players change places. The symbols stay where they are.
    pub(super) fn swap_occupant(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.kind, &mut other.kind);
        std::mem::swap(&mut self.name, &mut other.name);
    }
}

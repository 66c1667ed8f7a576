use std::time::Duration;

use mockall::{Sequence, mock, predicate::*};

pub use super::boards::*;
use crate::domain::*;

mock! {
    pub Source {}
    impl InputSource for Source {
        fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError>;
    }
}

mock! {
    pub TimedSource {}
    impl InputSource for TimedSource {
        fn read(&mut self, prompt: Prompt, state: &SessionState) -> Result<Input, PortError>;
        fn elapsed(&mut self) -> Duration;
    }
}

mock! {
    pub Sink {}
    impl OutputSink for Sink {
        fn emit(&mut self, message: &Message, state: &SessionState) -> Result<(), PortError>;
    }
}

mock! {
    pub Strategy {}
    impl MoveStrategy for Strategy {
        fn choose(&mut self, game: &Game, budget: &Budget) -> Result<Decision, StrategyError>;
        fn new_game(&mut self, seed: u64);
        fn game_over(&mut self, game: &Game, player: PlayerId);
        fn failure_cause(&self) -> ForfeitCause;
    }
}

mock! {
    pub Check {}
    impl Validator for Check {
        type Command = u8;
        fn validate(&self, input: &Input, prompt: Prompt, state: &SessionState) -> Verdict<u8>;
    }
}

mock! {
    pub Action<C: 'static> {}
    impl<C: 'static> Executor<C> for Action<C> {
        fn execute(&mut self, command: C, state: &SessionState) -> Result<Vec<Effect>, Rejection>;
    }
}

/// The calls that a test expects, on all ports, in one order. Any other call fails the test.
#[derive(Default)]
pub struct Calls {
    pub order: Sequence,
    pub source: MockSource,
    pub sink: MockSink,
}

impl Calls {
    /// The session opens, with a human in it.
    pub fn opening() -> Self {
        let mut calls = Self::default();
        calls.says(Message::GameStarted).says(Message::Instructions);
        calls
    }

    pub fn says(&mut self, message: Message) -> &mut Self {
        let call = self.sink.expect_emit().with(eq(message), always());
        call.once().in_sequence(&mut self.order).returning(|_, _| Ok(()));
        self
    }

    pub fn asks(&mut self, prompt: Prompt, answer: impl Into<Input>) -> &mut Self {
        let answer = answer.into();
        self.says(Message::Prompt(prompt));
        let call = self.source.expect_read().with(eq(prompt), always());
        call.once().in_sequence(&mut self.order).return_once(|_, _| Ok(answer));
        self
    }

    pub fn consults(
        &mut self,
        player: PlayerId,
        strategy: &mut MockStrategy,
        answer: Result<(i32, i32), StrategyError>,
    ) -> &mut Self {
        self.says(Message::Thinking(player));
        let call = strategy.expect_choose().withf(move |game, _| game.to_move() == player);
        let answer = answer.map(|cell| Decision::new(cell.into()));
        call.once().in_sequence(&mut self.order).return_const(answer);
        self
    }

    pub fn moves(&mut self, player: PlayerId, cell: (i32, i32)) -> &mut Self {
        self.says(Message::Moved { player, cell: cell.into() })
    }

    pub fn ends_game(&mut self, outcome: Outcome) -> &mut Self {
        self.says(Message::GameOver(outcome)).says(Message::Score)
    }

    /// The line is rejected, and changes nothing.
    pub fn refuses(&mut self, prompt: Prompt, line: impl Into<Input>, why: Rejection) -> &mut Self {
        self.asks(prompt, line).says(Message::Rejected(why))
    }

    /// A human types this cell, and the move is made.
    pub fn plays(&mut self, player: PlayerId, cell: (i32, i32)) -> &mut Self {
        self.asks(Prompt::Move(player), Cell::from(cell).to_string()).moves(player, cell)
    }

    pub fn resigns(&mut self, player: PlayerId) -> &mut Self {
        let outcome = Outcome::Ended(Ending::Resignation(player));
        self.asks(Prompt::Move(player), "resign").ends_game(outcome)
    }

    /// A human quits at this prompt, and the session is run to there.
    pub fn quit_at(mut self, prompt: Prompt, builder: SessionBuilder) -> SessionState {
        self.asks(prompt, "q");
        self.run_to(Exit::Quit, builder)
    }

    pub fn session(self, builder: SessionBuilder) -> Session<MockSource, MockSink> {
        builder.build(self.source, self.sink).unwrap()
    }

    /// Expects the goodbye last, and runs the session to it.
    pub fn run_to(mut self, exit: Exit, builder: SessionBuilder) -> SessionState {
        self.says(Message::Goodbye(exit));
        let mut session = self.session(builder);
        assert_eq!(session.run().unwrap(), exit);
        assert_eq!(session.step().unwrap(), Some(exit), "an ended session does nothing more");
        session.state().clone()
    }
}

/// A strategy that expects to start this many games.
pub fn strategy(games: usize) -> MockStrategy {
    let mut strategy = MockStrategy::new();
    strategy.expect_new_game().times(games).return_const(());
    strategy.expect_game_over().return_const(());
    strategy
}

/// Tic-tac-toe after these moves, between a human X and this O.
pub fn after(moves: &[(i32, i32)], second: Seat) -> SessionBuilder {
    let mut game = Game::new(Rules::default());
    moves.iter().for_each(|&cell| game.play(cell.into()).unwrap());
    SessionBuilder::resume(game).add_player("X", Seat::human()).add_player("O", second)
}

pub fn two_humans() -> SessionBuilder {
    after(&[], Seat::human())
}

pub fn humans(rules: Rules, symbols: &[&str]) -> SessionBuilder {
    let seat = |builder: SessionBuilder, &symbol| builder.add_player(symbol, Seat::human());
    symbols.iter().fold(SessionBuilder::new(rules), seat)
}

/// The symbols in turn order.
pub fn order(state: &SessionState) -> String {
    state.players().iter().map(Player::symbol).collect()
}

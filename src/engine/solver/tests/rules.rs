//! Each proof rule on its own. Every test also checks that its rule came into play.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::super::dfpn::{Dfpn, DfpnState};
use super::super::moves::{self, Candidates, ForkDefence, ThreatStatus};
use super::super::pairing::PairingFinder;
use super::super::position::{GameMode, Grid, LinePosition, Role};
use super::super::proof::{MoveCount, ProofResult};
use super::{MEMORY, Negamax, ample, played, rules, samples};
use crate::domain::{Distance, Game, PlayerId};
use crate::engine::bitboard::{Bitboard, CellIndex};
use crate::engine::score::Score;

const LIMITS: [MoveCount; 5] =
    [MoveCount(1), MoveCount(2), MoveCount(3), MoveCount(4), MoveCount::UNLIMITED];

struct Case {
    game: Game,
    grid: Grid<u128>,
    negamax: Negamax,
}

/// Runs `test` on seeded positions, and sums the number of times that it says its rule applied.
fn applications(seed: u64, mut test: impl FnMut(&mut Case) -> usize) -> usize {
    samples(seed, 12, 8).map(|game| test(&mut Case::new(game))).sum()
}

/// Every role for the mover, with every limit.
fn questions() -> impl Iterator<Item = (Role, MoveCount)> {
    [Role::Attacker, Role::Defender].into_iter().flat_map(|role| LIMITS.map(|limit| (role, limit)))
}

impl Case {
    fn new(game: Game) -> Self {
        Self { grid: Grid::new(game.rules()), game, negamax: Negamax::default() }
    }

    fn position(&self, role: Role, mode: GameMode) -> LinePosition<u128> {
        LinePosition::new(&self.grid, self.grid.marks(&self.game), role, mode)
    }

    fn move_value(&mut self, cell: CellIndex) -> i32 {
        self.negamax.move_value(&self.game, self.grid.cell(cell))
    }

    fn candidates(&self) -> Candidates<u128> {
        Candidates::new(
            &self.grid,
            &self.position(Role::Attacker, GameMode::Real),
            None,
            MoveCount::UNLIMITED,
        )
    }

    fn assert_lose_in(&mut self, cells: u128, plies: u32) {
        for cell in cells.iter().map(|cell| self.grid.cell(cell)) {
            let value = self.negamax.value_of(&self.game, cell);
            assert_eq!(value, Score::Loss(Distance::Exactly(plies)), "{cell} in {:?}", self.game);
        }
    }

    /// Checks a result and its move. It must also hold when the loser is given every cell outside
    /// its zone.
    fn verify(&mut self, position: &LinePosition<u128>, result: ProofResult<u128>) {
        let player = |role| if role == position.role { PlayerId::FIRST } else { PlayerId::SECOND };
        let outside = if position.monotone { position.empty & !result.zone } else { 0 };
        let gifts = outside.iter().map(|at| (self.grid.cell(at), player(result.winner.other())));
        let worst =
            Game::new(self.game.rules()).with_setup(self.game.marks().chain(gifts)).unwrap();
        for mut game in [self.game.clone(), worst] {
            let mut moves = result.moves;
            if let Some(cell) = result.best {
                game.play(self.grid.cell(cell)).unwrap();
                moves = moves.after(position.role);
            }
            let needed = self.negamax.moves_to_win(&game, player(Role::Attacker));
            let wins = needed.is_some_and(|needed| needed <= moves.0.into());
            assert_eq!(wins, result.winner == Role::Attacker, "{result:?} in {game:?}");
        }
    }

    fn verify_searches(&mut self, mode: GameMode) -> usize {
        let (grid, mut state) = (Grid::new(self.game.rules()), DfpnState::new());
        state.set_memory(&grid, MEMORY);
        let mut verified = 0;
        for (role, limit) in questions() {
            let position = self.position(role, mode);
            let asked =
                Dfpn::new(&grid, &mut state, &mut ample()).prove(&position, limit, u64::MAX);
            let result = asked.unwrap().unwrap();
            match result.winner {
                Role::Attacker if mode == GameMode::OneSided => continue,
                Role::Attacker => assert!(result.moves <= limit),
                Role::Defender => assert!(result.moves >= limit),
            }
            self.verify(&position, result);
            verified += usize::from(position.empty & !result.zone != 0);
        }
        verified
    }
}

#[test]
fn wins_blocks_and_forks_are_read_correctly() {
    let (mut blocks, mut fork_defences) = (0, 0);
    let settled = applications(2, |case| {
        let mut settled = 0;
        for (role, limit) in questions() {
            let position = case.position(role, GameMode::Real);
            match moves::read_threats(&case.grid, &position, limit) {
                ThreatStatus::Solved(result) => {
                    case.verify(&position, result);
                    settled += 1;
                }
                ThreatStatus::Block(cell) => {
                    case.assert_lose_in(position.empty & !u128::single(cell), 2);
                    blocks += 1;
                }
                ThreatStatus::Choice(Some(ForkDefence { moves, .. })) => {
                    case.assert_lose_in(position.empty & !moves, 4);
                    fork_defences += 1;
                }
                ThreatStatus::Choice(None) => {}
            }
        }
        settled
    });
    assert!(
        settled > 500 && blocks > 50 && fork_defences > 20,
        "{settled} {blocks} {fork_defences}"
    );
}

#[test]
fn a_pairing_stops_the_attacker() {
    let pairings = applications(3, |case| {
        let position = case.position(Role::Attacker, GameMode::Real);
        let lines = position.lines(&case.grid, &position.mover);
        let found = PairingFinder::new().find(lines).filter(|_| position.mover.live_cells != 0);
        let Some(zone) = found else { return 0 };
        case.verify(&position, ProofResult::no_win(zone));
        1
    });
    assert!(pairings > 30, "{pairings}");
}

#[test]
fn a_pairing_on_a_large_board_has_disjoint_pairs_and_one_in_every_line() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let (mut pairing, mut pairings) = (PairingFinder::new(), 0);
    for (board, win) in [("7", 5), ("9", 6), ("11", 7), ("4x30", 4)].repeat(5) {
        let mut case = Case::new(Game::new(rules(board, win)));
        while !case.game.is_over() {
            let position = case.position(Role::Attacker, GameMode::Real);
            let lines = || position.lines(&case.grid, &position.mover);
            if let Some(zone) = pairing.find(lines()) {
                let pairs = pairing.pairs();
                assert!(pairs.iter().all(|pair| pair.count_ones() == 2));
                assert_eq!(pairs.iter().fold(0, |cells, pair| cells | pair), zone);
                assert_eq!(zone.iter().count(), 2 * pairs.len());
                assert!(lines().all(|line| pairs.iter().any(|pair| line.gaps & pair == *pair)));
                pairings += 1;
            }
            let free = case.game.free_cells();
            case.game.play(free[rng.random_range(0..free.len())]).unwrap();
        }
    }
    assert!(pairings > 200, "{pairings}");
}

#[test]
fn a_win_in_three_starts_on_a_win_in_three_cell() {
    let in_three = Score::Win(Distance::Exactly(5));
    let mut wins = 0;
    for mut case in samples(9, 60, 7).map(Case::new) {
        let position = case.position(Role::Attacker, GameMode::Real);
        if position.opponent.wins == 0 && case.negamax.value(&case.game) == in_three {
            for cell in (position.empty & !moves::win_in_three_cells(&case.grid, &position)).iter()
            {
                assert_ne!(case.negamax.value_of(&case.game, case.grid.cell(cell)), in_three);
            }
            wins += 1;
        }
    }
    assert!(wins > 5, "{wins}");
}

#[test]
fn no_move_left_out_is_better_than_every_candidate() {
    let dominated = applications(4, |case| {
        let (empty, candidates) =
            (case.position(Role::Attacker, GameMode::Real).empty, case.candidates());
        let mut best =
            |cells: u128| cells.iter().map(|cell| case.move_value(cell)).max().unwrap_or(0);
        assert_eq!(best(candidates.cells), best(empty), "{:?}", case.game);
        candidates.dominated.iter().count()
    });
    assert!(dominated > 200, "{dominated}");
}

#[test]
fn a_mirrored_move_has_a_twin_of_the_same_value() {
    for (board, moves, distinct) in [
        ("3", &[][..], 3),
        ("3", &[(2, 2)], 2),
        ("3", &[(1, 1)], 5),
        ("3x4", &[], 4),
        ("3x4", &[(2, 1), (2, 4)], 6),
    ] {
        let mut case = Case::new(played(rules(board, 3), moves));
        let Candidates { cells, mirrored, .. } = case.candidates();
        assert!(mirrored != 0 && cells.count_ones() <= distinct);
        let move_values: Vec<_> = cells.iter().map(|cell| case.move_value(cell)).collect();
        assert!(mirrored.iter().all(|cell| move_values.contains(&case.move_value(cell))));
    }
}

#[test]
fn a_key_forgets_only_what_does_not_matter() {
    let forgotten = applications(5, |case| {
        let position = case.position(Role::Attacker, GameMode::Real);
        let [own, other] = position.key(&case.grid).marks;
        let marks = case.grid.marks(&case.game);
        let mut alike = 0;
        for flipped in (own & other & !position.empty).iter().map(u128::single) {
            let marks = marks.map(|marks| marks ^ flipped);
            let seats = marks.into_iter().zip([PlayerId::FIRST, PlayerId::SECOND]);
            let grid = &case.grid;
            let setup = seats.flat_map(|(set, by)| set.iter().map(move |at| (grid.cell(at), by)));
            let twin = Case::new(Game::new(case.game.rules()).with_setup(setup).unwrap());
            let key = twin.position(Role::Attacker, GameMode::Real).key(grid);
            if alike < 2 && !twin.game.is_over() && key.marks == [own, other] {
                assert_eq!(case.negamax.value(&twin.game), case.negamax.value(&case.game));
                alike += 1;
            }
        }
        alike
    });
    assert!(forgotten > 100, "{forgotten}");
}

#[test]
fn a_proof_needs_no_cell_outside_its_zone() {
    assert!(applications(6, |case| case.verify_searches(GameMode::Real)) > 1000);
}

#[test]
fn a_one_sided_defence_holds_in_the_real_game() {
    assert!(applications(7, |case| case.verify_searches(GameMode::OneSided)) > 500);
}

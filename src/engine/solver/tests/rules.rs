//! Each proof rule on its own. Every test also checks that its rule came into play.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::super::dfpn::{Search, Store};
use super::super::moves::{self, Candidates, Parry, Tactics};
use super::super::pairing::Pairer;
use super::super::position::{Contest, Grid, Position, Role};
use super::super::proof::{Finding, Moves};
use super::{MEMORY, Negamax, ample, played, rules, samples};
use crate::domain::{Game, PlayerId};
use crate::engine::bitboard::{Cells, Index};
use crate::engine::score::Proved;

const LIMITS: [Moves; 5] = [Moves(1), Moves(2), Moves(3), Moves(4), Moves::ANY];

struct Case {
    game: Game,
    grid: Grid<u128>,
    negamax: Negamax,
}

/// Tries a rule on seeded positions. `test` counts the times that it applied.
fn applications(seed: u64, mut test: impl FnMut(&mut Case) -> usize) -> usize {
    samples(seed, 12, 8).map(|game| test(&mut Case::new(game))).sum()
}

/// Every role for the mover, with every limit.
fn questions() -> impl Iterator<Item = (Role, Moves)> {
    [Role::Attacker, Role::Defender].into_iter().flat_map(|role| LIMITS.map(|limit| (role, limit)))
}

impl Case {
    fn new(game: Game) -> Self {
        Self { grid: Grid::new(game.rules()), game, negamax: Negamax::default() }
    }

    fn position(&self, role: Role, contest: Contest) -> Position<u128> {
        Position::new(&self.grid, self.grid.marks(&self.game), role, contest)
    }

    fn merit(&mut self, cell: Index) -> i32 {
        self.negamax.merit(&self.game, self.grid.cell(cell))
    }

    fn candidates(&self) -> Candidates<u128> {
        Candidates::new(&self.grid, &self.position(Role::Attacker, Contest::Real), None, Moves::ANY)
    }

    fn assert_lose_in(&mut self, cells: u128, plies: u32) {
        for cell in cells.iter().map(|cell| self.grid.cell(cell)) {
            let value = self.negamax.value_of(&self.game, cell);
            assert_eq!(value, Proved::Loss { plies: Some(plies) }, "{cell} in {:?}", self.game);
        }
    }

    /// Checks a finding, its move, and that it survives the loss of every cell outside its zone.
    fn verify(&mut self, position: &Position<u128>, finding: Finding<u128>) {
        let player = |role| if role == position.role { PlayerId::FIRST } else { PlayerId::SECOND };
        let outside = if position.monotone { position.empty & !finding.zone } else { 0 };
        let gifts = outside.iter().map(|at| (self.grid.cell(at), player(finding.victor.other())));
        let worst =
            Game::new(self.game.rules()).with_setup(self.game.marks().chain(gifts)).unwrap();
        for mut game in [self.game.clone(), worst] {
            let mut moves = finding.moves;
            if let Some(cell) = finding.best {
                game.play(self.grid.cell(cell)).unwrap();
                moves = moves.after(position.role);
            }
            let needed = self.negamax.moves_to_win(&game, player(Role::Attacker));
            let wins = needed.is_some_and(|needed| needed <= moves.0.into());
            assert_eq!(wins, finding.victor == Role::Attacker, "{finding:?} in {game:?}");
        }
    }

    fn verify_searches(&mut self, contest: Contest) -> usize {
        let (grid, mut store) = (Grid::new(self.game.rules()), Store::new());
        store.limit_to(&grid, MEMORY);
        let mut verified = 0;
        for (role, limit) in questions() {
            let position = self.position(role, contest);
            let asked =
                Search::new(&grid, &mut store, &mut ample()).ask(&position, limit, u64::MAX);
            let finding = asked.unwrap().unwrap();
            match finding.victor {
                Role::Attacker if contest == Contest::OneSided => continue,
                Role::Attacker => assert!(finding.moves <= limit),
                Role::Defender => assert!(finding.moves >= limit),
            }
            self.verify(&position, finding);
            verified += usize::from(position.empty & !finding.zone != 0);
        }
        verified
    }
}

#[test]
fn wins_blocks_and_forks_are_read_rightly() {
    let (mut blocks, mut parries) = (0, 0);
    let settled = applications(2, |case| {
        let mut settled = 0;
        for (role, limit) in questions() {
            let position = case.position(role, Contest::Real);
            match moves::read(&case.grid, &position, limit) {
                Tactics::Settled(finding) => {
                    case.verify(&position, finding);
                    settled += 1;
                }
                Tactics::Block(cell) => {
                    case.assert_lose_in(position.empty & !u128::only(cell), 2);
                    blocks += 1;
                }
                Tactics::Choice(Some(Parry { moves, .. })) => {
                    case.assert_lose_in(position.empty & !moves, 4);
                    parries += 1;
                }
                Tactics::Choice(None) => {}
            }
        }
        settled
    });
    assert!(settled > 500 && blocks > 50 && parries > 20, "{settled} {blocks} {parries}");
}

#[test]
fn a_pairing_stops_the_attacker() {
    let pairings = applications(3, |case| {
        let position = case.position(Role::Attacker, Contest::Real);
        let lines = position.lines(&case.grid, &position.mover);
        let found = Pairer::new().find(lines).filter(|_| position.mover.reach != 0);
        found.map(|zone| case.verify(&position, Finding::safe(zone))).iter().count()
    });
    assert!(pairings > 30, "{pairings}");
}

#[test]
fn a_pairing_on_a_large_board_has_disjoint_pairs_and_one_in_every_line() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(8);
    let (mut pairer, mut pairings) = (Pairer::new(), 0);
    for (board, win) in [("7", 5), ("9", 6), ("11", 7), ("4x30", 4)].repeat(5) {
        let mut case = Case::new(Game::new(rules(board, win)));
        while !case.game.is_over() {
            let position = case.position(Role::Attacker, Contest::Real);
            let lines = || position.lines(&case.grid, &position.mover);
            if let Some(zone) = pairer.find(lines()) {
                let pairs = pairer.pairs();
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
fn only_a_sharp_move_wins_in_three() {
    let in_three = Proved::Win { plies: Some(5) };
    let mut wins = 0;
    for mut case in samples(9, 60, 7).map(Case::new) {
        let position = case.position(Role::Attacker, Contest::Real);
        if position.waiter.wins == 0 && case.negamax.value(&case.game) == in_three {
            for cell in (position.empty & !moves::sharp_cells(&case.grid, &position)).iter() {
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
            (case.position(Role::Attacker, Contest::Real).empty, case.candidates());
        let mut best = |cells: u128| cells.iter().map(|cell| case.merit(cell)).max().unwrap_or(0);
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
        let merits: Vec<_> = cells.iter().map(|cell| case.merit(cell)).collect();
        assert!(mirrored.iter().all(|cell| merits.contains(&case.merit(cell))));
    }
}

#[test]
fn a_key_forgets_only_what_does_not_matter() {
    let forgotten = applications(5, |case| {
        let position = case.position(Role::Attacker, Contest::Real);
        let [own, other] = position.key(&case.grid).marks;
        let marks = case.grid.marks(&case.game);
        let mut alike = 0;
        for flipped in (own & other & !position.empty).iter().map(u128::only) {
            let marks = marks.map(|marks| marks ^ flipped);
            let seats = marks.into_iter().zip([PlayerId::FIRST, PlayerId::SECOND]);
            let grid = &case.grid;
            let setup = seats.flat_map(|(set, by)| set.iter().map(move |at| (grid.cell(at), by)));
            let twin = Case::new(Game::new(case.game.rules()).with_setup(setup).unwrap());
            let key = twin.position(Role::Attacker, Contest::Real).key(grid);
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
    assert!(applications(6, |case| case.verify_searches(Contest::Real)) > 1000);
}

#[test]
fn a_one_sided_defence_holds_in_the_real_game() {
    assert!(applications(7, |case| case.verify_searches(Contest::OneSided)) > 500);
}

//! What a position asks of the network.

use super::board::Position;
use super::sight::{Scene, Sight};
use super::square::Square;
use crate::engine::search::frame::Point;
use crate::engine::search::network::View;
use crate::engine::search::value::Value;
use crate::engine::search::weights;

impl Position<'_> {
    /// The network's value for the mover.
    pub(in crate::engine::search) fn judge(&mut self) -> Value {
        let (sight, scene) = self.show();
        sight.value(&scene)
    }

    /// Adds the network's correction to each move's plain promise.
    pub(in crate::engine::search) fn correct(&mut self, moves: &mut [(Point, i32)]) {
        let (sight, scene) = self.show();
        sight.correct(&scene, moves);
    }

    /// A cell as the network sees it, with the mover's point of view first.
    pub(in crate::engine::search) fn view(&self, point: Point) -> View {
        let Square { shapes, patterns, .. } = self.squares[point.index()];
        let players = [self.state.mover, self.state.mover ^ 1];
        View::new(players.map(|player| shapes[player]), players.map(|player| patterns[player]))
    }

    #[inline]
    fn show(&mut self) -> (&mut Sight, Scene<'_>) {
        let scene = Scene {
            weights: self.model.weights(),
            squares: &self.squares,
            journal: &self.journal,
            latest: self.latest(weights::Role::Waiter),
            mover: self.state.mover,
            context: weights::context(self.stance(), self.black()),
        };
        (&mut self.sight, scene)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use rand::RngExt;

    use super::*;
    use crate::domain::Game;
    use crate::engine::search::frame::Frame;
    use crate::engine::search::model::Model;
    use crate::engine::search::tests::{limits, random_game, rng, rules};

    fn judgement(position: &mut Position) -> (Value, Vec<(Point, i32)>) {
        let mut moves: Vec<_> = position.empty_points().map(|point| (point, 0)).collect();
        position.correct(&mut moves);
        (position.judge(), moves)
    }

    /// This CPU's best instructions, and each older set.
    fn levels() -> Vec<Level> {
        let mut levels = vec![Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [levels[0].as_avx2().map(Level::Avx2), levels[0].as_sse4_2().map(Level::Sse4_2)]
                .into_iter()
                .flatten(),
        );
        levels.push(Level::baseline());
        levels
    }

    #[test]
    fn the_network_judges_alike_by_any_way_there_and_on_any_instructions() {
        let (model, rng) = (Model::shipped(), &mut rng(3));
        let renju = rules("15", 5, false).with_renju().unwrap();
        for rules in [rules("20", 5, false), rules("9", 6, true), rules("5x7", 4, false), renju] {
            let (mut game, frame) = (Game::new(rules), Frame::whole(rules.size()));
            let fresh = |game: &Game| Position::new(game, &frame, &model, 0, &limits(1)).unwrap();
            let (line, mut position) = (random_game(rules, 60, rng), fresh(&game));
            let mut values = Vec::new();
            for step in 0..150 {
                let next = line.moves().get(game.moves().len()).filter(|_| rng.random_ratio(3, 4));
                if let Some(&cell) = next {
                    game.play(cell).unwrap();
                    position.play(frame.point(cell).unwrap());
                } else if game.undo().is_some() {
                    position.undo();
                }
                if rng.random() {
                    let mut other = fresh(&game);
                    other.sight.level = levels()[step % levels().len()];
                    assert_eq!(judgement(&mut position), judgement(&mut other), "{game:?}");
                    values.push(position.judge());
                }
            }
            assert!(values.iter().any(|&value| value != values[0]));
        }
    }

    #[test]
    fn empty_space_adds_nothing_to_a_value() {
        let model = Model::shipped();
        let values = ["20", "100"].map(|size| {
            let mut game = Game::new(rules(size, 5, false));
            for cell in [(10, 10), (11, 11), (10, 11), (9, 11)] {
                game.play(cell.into()).unwrap();
            }
            let frame = Frame::whole(game.rules().size());
            Position::new(&game, &frame, &model, 0, &limits(1)).unwrap().judge()
        });
        assert!(values[0] != 0 && values[0].abs_diff(values[1]) < 20, "{values:?}");
    }
}

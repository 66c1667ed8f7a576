//! Muon, the optimiser of the dense layers: it steps along the momentum of a whole matrix, made
//! orthogonal. So weak directions of the gradient move as fast as strong ones.

use std::array::from_fn;

use super::params::{FloatRow, combine};
use crate::engine::search::nnue::weights::LANES;

/// The `[a, b, c]` of a Newton-Schulz step, `X = a X + b X (XᵀX) + c X (XᵀX)²`.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const STEPS: usize = 5;

/// Brings the singular values of `matrix` near to 1, and keeps its singular vectors.
pub(super) fn orthogonalise(matrix: &mut [FloatRow]) {
    let norm = matrix.iter().map(|row| row.times(*row).sum()).sum::<f32>().sqrt();
    matrix.iter_mut().for_each(|row| *row = row.scaled(1.0 / (norm + 1e-3)));
    let [a, b, c] = COEFFICIENTS;
    for _ in 0..STEPS {
        let gram: [FloatRow; LANES] =
            from_fn(|lane| combine(matrix, matrix.iter().map(|row| row.0[lane])));
        let factor = gram.map(|row| row.scaled(b).plus(combine(&gram, row.0).scaled(c)));
        for row in matrix.iter_mut() {
            *row = row.scaled(a).plus(combine(&factor, row.0));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strong_and_weak_directions_come_out_alike() {
        let mut matrix = [FloatRow::ZERO; 2 * LANES];
        (matrix[0].0[3], matrix[40].0[5]) = (50.0, -1.0);
        orthogonalise(&mut matrix);
        for value in [matrix[0].0[3], -matrix[40].0[5]] {
            assert!((0.6..1.3).contains(&value), "{value}");
        }
        assert_eq!(matrix.iter().flat_map(|row| row.0).filter(|&value| value != 0.0).count(), 2);
    }
}

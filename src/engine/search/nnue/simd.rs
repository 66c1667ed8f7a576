//! The SIMD operations of the NNUE, on vectors of 32 16-bit integers.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u8x64};

use super::weights::{LANES, LAYERS, Row};

/// A vector in registers.
pub(super) type Vector<S> = i16x32<S>;

/// A vector in memory, aligned to a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct StoredVector([i16; LANES]);

impl StoredVector {
    pub(super) const fn splat(value: i16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        self.0.simd_into(simd)
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, vector: Vector<S>) {
        self.0 = vector.into();
    }

    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, vector: Vector<S>) {
        self.set(self.get(vector.simd) + vector);
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, row: &Row) -> Vector<S> {
    let vector: Vector<S> = u8x64::simd_from(simd, *row).bitcast();
    if cfg!(target_endian = "big") { vector.swap_bytes() } else { vector }
}

/// Swaps the halves of a vector, which are the two players' perspectives.
#[inline(always)]
pub(super) fn swap_perspective<S: Simd>(vector: Vector<S>) -> Vector<S> {
    let (first, second) = vector.split();
    second.combine(first)
}

/// Puts the perspective of `player` first. A second call restores the order.
#[inline(always)]
pub(super) fn to_perspective<S: Simd>(vector: Vector<S>, player: usize) -> Vector<S> {
    if player == 0 { vector } else { swap_perspective(vector) }
}

#[inline(always)]
pub(super) fn relu<S: Simd>(vector: Vector<S>) -> Vector<S> {
    vector.max(Vector::splat(vector.simd, 0))
}

/// A dense layer: `weights * inputs + bias`. Its outputs have the scale of its inputs.
#[inline(always)]
pub(super) fn dense<S: Simd>(simd: S, inputs: &[Vector<S>], rows: &[Row], bias: &Row) -> Vector<S> {
    let (mut low, mut high) = (i32x16::splat(simd, 0), i32x16::splat(simd, 0));
    for (input, rows) in inputs.iter().zip(rows.as_chunks::<LANES>().0) {
        let pairs: [i32; LANES / 2] = input.bitcast::<i32x16<S>>().into();
        for (&pair, rows) in pairs.iter().zip(rows.as_chunks::<2>().0) {
            let pair: Vector<S> = i32x16::splat(simd, pair).bitcast();
            low += pair.pairwise_dot_product(load(simd, &rows[0]));
            high += pair.pairwise_dot_product(load(simd, &rows[1]));
        }
    }
    let shift = LAYERS.scale.ilog2();
    (low >> shift).saturating_narrow(high >> shift).saturating_add(load(simd, bias))
}

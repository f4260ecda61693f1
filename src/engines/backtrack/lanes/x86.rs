//! The lane operations in AVX2 and AVX-512.
//!
//! Safety, for every block here: an `Avx2` or `Avx512` value comes only from `detect`, so the processor has the
//! instructions; and loads and stores are unaligned ones within an array of `MAX_LANES` entries.
#![expect(unsafe_code, reason = "vector intrinsics have no safe form under run-time detection")]

use std::arch::x86_64::*;

use super::kernel::{Lanes, MAX_LANES, Rows, count};
use crate::base::halt::Stoppable;

/// Defines two-operand lane operations by their intrinsics.
macro_rules! operations {
    ($($name:ident: $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            unsafe { $intrinsic(a, b) }
        }
    )*};
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Avx2(()))
    }

    pub fn count(self, rows: Rows) -> Stoppable<()> {
        #[target_feature(enable = "avx2,popcnt")]
        fn compiled_for_it(lanes: Avx2, rows: Rows) -> Stoppable<()> {
            count(lanes, rows)
        }
        unsafe { compiled_for_it(self, rows) }
    }
}

/// AVX2 cannot compress. For each set of rejected lanes, this is the permutation that packs the others.
static PACKED: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut rejected = 0;
    while rejected < 256 {
        let (mut lane, mut packed) = (0, 0);
        while lane < 8 {
            if rejected >> lane & 1 == 0 {
                table[rejected][packed] = lane;
                packed += 1;
            }
            lane += 1;
        }
        rejected += 1;
    }
    table
};

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type Vector = __m256i;
    type Selection = __m256i;

    operations!(and: _mm256_and_si256, or: _mm256_or_si256, sub: _mm256_sub_epi32, mul: _mm256_mullo_epi32);
    operations!(shl: _mm256_sllv_epi32, shr: _mm256_srlv_epi32);

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> __m256i {
        unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn select(self, some: __m256i, none: __m256i) -> (__m256i, usize) {
        unsafe {
            let zero = _mm256_setzero_si256();
            let chosen = self.without(_mm256_cmpeq_epi32(none, zero), _mm256_cmpeq_epi32(some, zero));
            let chosen = _mm256_movemask_ps(_mm256_castsi256_ps(chosen)) as u8;
            (_mm256_loadu_si256(PACKED[usize::from(!chosen)].as_ptr().cast()), chosen.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn compress(self, a: __m256i, selection: __m256i, to: &mut [u32; MAX_LANES]) {
        unsafe { _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(a, selection)) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt")).then_some(Avx512(()))
    }

    pub fn count(self, rows: Rows) -> Stoppable<()> {
        #[target_feature(enable = "avx512f,popcnt")]
        fn compiled_for_it(lanes: Avx512, rows: Rows) -> Stoppable<()> {
            count(lanes, rows)
        }
        unsafe { compiled_for_it(self, rows) }
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    type Vector = __m512i;
    type Selection = __mmask16;

    operations!(and: _mm512_and_si512, or: _mm512_or_si512, sub: _mm512_sub_epi32, mul: _mm512_mullo_epi32);
    operations!(shl: _mm512_sllv_epi32, shr: _mm512_srlv_epi32);

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn load(self, from: &[u32; MAX_LANES]) -> __m512i {
        unsafe { _mm512_loadu_si512(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn without(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_andnot_si512(b, a) }
    }

    #[inline(always)]
    fn select(self, some: __m512i, none: __m512i) -> (__mmask16, usize) {
        let chosen = unsafe { _mm512_test_epi32_mask(some, some) & !_mm512_test_epi32_mask(none, none) };
        (chosen, chosen.count_ones() as usize)
    }

    #[inline(always)]
    fn compress(self, a: __m512i, selection: __mmask16, to: &mut [u32; MAX_LANES]) {
        // Compressing straight to memory is very slow on some processors.
        unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), _mm512_maskz_compress_epi32(selection, a)) }
    }
}

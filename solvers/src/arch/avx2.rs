//! The kernels for x86-64 with AVX2 and BMI.

use std::arch::x86_64::*;

use super::DigitPlanes;

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT: only [`Avx2::detect`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let needed = [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("bmi1"),
            is_x86_feature_detected!("bmi2"),
            is_x86_feature_detected!("popcnt"),
        ];
        if needed == [true; 4] { Some(Self(())) } else { None }
    }

    pub(super) fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    pub(super) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the processor has the features.
        unsafe { run(work) }
    }

    #[inline(always)]
    pub(super) fn spaced_digits(self, text: &[u8; 128]) -> Option<DigitPlanes> {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { spaced_digits(text) }
    }

    #[inline(always)]
    pub(super) fn matches(self, text: &[u8; 64], byte: u8) -> u64 {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { matches(text, byte) }
    }

    #[inline(always)]
    pub(super) fn transpose_bytes(self, bytes: [u8; 64]) -> [u8; 64] {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe { transpose_bytes(bytes) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2")]
fn spaced_digits(text: &[u8; 128]) -> Option<DigitPlanes> {
    // As a 16-bit number less "0 ", a valid pair is its digit and any other pair is above 4.
    let [a, b, c, d]: [__m256i; 4] = bytemuck::cast(*text);
    let value = |pairs| _mm256_sub_epi16(pairs, _mm256_set1_epi16(i16::from_le_bytes(*b"0 ")));
    let [a, b, c, d] = [value(a), value(b), value(c), value(d)];
    let largest = _mm256_max_epu16(_mm256_max_epu16(a, b), _mm256_max_epu16(c, d));
    let excess = _mm256_subs_epu16(largest, _mm256_set1_epi16(4));
    if _mm256_testz_si256(excess, excess) == 0 {
        return None;
    }
    // Packing works within 128-bit halves, which leaves the middle quarters swapped.
    let pack = |first, second| _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi16(first, second));
    let low = pack(a, b);
    let high = pack(c, d);
    Some([
        top_bits(_mm256_slli_epi16::<7>(low), _mm256_slli_epi16::<7>(high)),
        top_bits(_mm256_slli_epi16::<6>(low), _mm256_slli_epi16::<6>(high)),
        top_bits(_mm256_slli_epi16::<5>(low), _mm256_slli_epi16::<5>(high)),
    ])
}

#[inline]
#[target_feature(enable = "avx2")]
fn matches(text: &[u8; 64], byte: u8) -> u64 {
    let [low, high]: [__m256i; 2] = bytemuck::cast(*text);
    let wanted = _mm256_set1_epi8(byte.cast_signed());
    top_bits(_mm256_cmpeq_epi8(low, wanted), _mm256_cmpeq_epi8(high, wanted))
}

#[inline]
#[target_feature(enable = "avx2")]
fn top_bits(low: __m256i, high: __m256i) -> u64 {
    let half = |bytes| u64::from(_mm256_movemask_epi8(bytes).cast_unsigned());
    half(low) + (half(high) << 32)
}

/// Interleaves rows in twos, then in fours, then all eight.
#[inline]
#[target_feature(enable = "avx2")]
fn transpose_bytes(bytes: [u8; 64]) -> [u8; 64] {
    let [upper, lower]: [__m256i; 2] = bytemuck::cast(bytes);
    let in_twos = bytemuck::cast([[0u8, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]; 2]);
    let upper = _mm256_shuffle_epi8(upper, in_twos);
    let lower = _mm256_shuffle_epi8(lower, in_twos);
    let first_twos = _mm256_permute2x128_si256::<0x20>(upper, lower);
    let second_twos = _mm256_permute2x128_si256::<0x31>(upper, lower);
    let in_eights = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    bytemuck::cast([
        _mm256_permutevar8x32_epi32(_mm256_unpacklo_epi16(first_twos, second_twos), in_eights),
        _mm256_permutevar8x32_epi32(_mm256_unpackhi_epi16(first_twos, second_twos), in_eights),
    ])
}

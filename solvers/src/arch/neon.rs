//! The kernels for little-endian AArch64. They are compiled only where NEON is part of the target.

use std::arch::aarch64::*;

use super::DigitPlanes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon;

impl Neon {
    pub(super) fn name(self) -> &'static str {
        "neon"
    }

    #[inline(always)]
    pub(super) fn spaced_digits(self, text: &[u8; 128]) -> Option<DigitPlanes> {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { spaced_digits(text) }
    }

    #[inline(always)]
    pub(super) fn matches(self, text: &[u8; 64], byte: u8) -> u64 {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { matches(text, byte) }
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn spaced_digits(text: &[u8; 128]) -> Option<DigitPlanes> {
    let vectors: [[uint8x16_t; 2]; 4] = bytemuck::cast(*text);
    let digits = vectors.map(|[a, b]| vsubq_u8(vuzp1q_u8(a, b), vdupq_n_u8(b'0')));
    let mut valid = vdupq_n_u8(u8::MAX);
    for ([a, b], digits) in vectors.into_iter().zip(digits) {
        let spaces = vceqq_u8(vuzp2q_u8(a, b), vdupq_n_u8(b' '));
        valid = vandq_u8(valid, vandq_u8(spaces, vcleq_u8(digits, vdupq_n_u8(4))));
    }
    let plane = |bit| pack(digits.map(|digits| vtstq_u8(digits, vdupq_n_u8(bit))));
    (vminvq_u8(valid) != 0).then(|| [plane(1), plane(2), plane(4)])
}

#[inline]
#[target_feature(enable = "neon")]
fn matches(text: &[u8; 64], byte: u8) -> u64 {
    let vectors: [uint8x16_t; 4] = bytemuck::cast(*text);
    pack(vectors.map(|bytes| vceqq_u8(bytes, vdupq_n_u8(byte))))
}

/// Turns 64 bytes of all ones or all zeros into bits: each keeps its own bit, then eights are summed.
#[inline]
#[target_feature(enable = "neon")]
fn pack(masks: [uint8x16_t; 4]) -> u64 {
    let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
    let [a, b, c, d] = masks.map(|mask| vandq_u8(mask, weights));
    let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
    vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
}

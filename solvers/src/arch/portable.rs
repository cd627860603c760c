//! The kernels in plain Rust: byte loops that compilers vectorize, and a multiplication to pack bits.

use super::DigitPlanes;

#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Portable {
    pub(super) fn name(self) -> &'static str {
        "portable"
    }

    pub(super) fn spaced_digits(self, text: &[u8; 128]) -> Option<DigitPlanes> {
        let mut digits = [0; 64];
        let mut valid = true;
        for (digit, &pair) in digits.iter_mut().zip(text.as_chunks().0) {
            let value = u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(*b"0 "));
            valid &= value <= 4;
            *digit = value as u8;
        }
        valid.then(|| [0, 1, 2].map(|bit| plane(&digits, bit)))
    }

    pub(super) fn matches(self, text: &[u8; 64], byte: u8) -> u64 {
        plane(&text.map(|other| u8::from(other == byte)), 0)
    }
}

/// Gathers one bit of each byte.
#[inline]
fn plane(bytes: &[u8; 64], bit: u32) -> u64 {
    let groups = bytes.as_chunks().0;
    u64::from_le_bytes(std::array::from_fn(|group| {
        let bits = (u64::from_le_bytes(groups[group]) >> bit) & 0x0101_0101_0101_0101;
        // Byte `i` is copied to bit `56 + i`. No two partial products meet, so nothing carries.
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}

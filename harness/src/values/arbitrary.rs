//! Values by the `arbitrary` crate. Their bytes are those of a plain cargo-fuzz target, so its corpus can be used.

use arbitrary::{Arbitrary, Unstructured};

use super::draw::{Draw, Source};
use super::record::Kind;
use crate::input::Random;

/// Nothing tells how many elements the bytes make, so this many count as one.
const BYTES_PER_ELEMENT: usize = 4;

/// Finding out what each byte does takes one decoding, so it is done for short inputs only.
const MOST_PROBED_BYTES: usize = 200;

/// `None` if the type refuses the bytes.
pub(crate) fn draw_arbitrary<T: for<'a> Arbitrary<'a>>(draw: &mut Draw) -> Option<T> {
    let used = |bytes: &[u8]| {
        let mut unstructured = Unstructured::new(bytes);
        T::arbitrary(&mut unstructured).map_or(0, |_| bytes.len() - unstructured.len())
    };
    T::arbitrary_take_rest(Unstructured::new(&draw.rest(&used))).ok()
}

impl Draw<'_> {
    /// All bytes that are left. `used` tells how many of some bytes the type takes.
    fn rest(&mut self, used: &dyn Fn(&[u8]) -> usize) -> Vec<u8> {
        let bytes = match &mut self.source {
            Source::Bytes(bytes) => std::mem::take(bytes).to_vec(),
            Source::Dice(dice) => roll_bytes(dice.size * BYTES_PER_ELEMENT, used, dice.random),
        };
        self.size = bytes.len() / BYTES_PER_ELEMENT;
        for &byte in &bytes {
            self.note(byte.into(), Kind::Byte);
        }
        bytes
    }
}

/// Even bytes end a list, and uniform ones make no two numbers meet. So the bytes are few different ones, mostly odd;
/// or else they are odd only where that makes the value grow, and elsewhere mostly 0.
fn roll_bytes(len: usize, used: &dyn Fn(&[u8]) -> usize, random: &mut Random) -> Vec<u8> {
    const LIKELY: [u8; 8] = [0, 1, 2, 3, b'a', b'b', 0x7f, 0xff];
    const LOOKAHEAD: usize = 64;
    let mut palette = Vec::new();
    for _ in 0..random.pick(&[2, 3, 4, 8, 64]) {
        palette.push(if random.percent(60) { random.pick(&LIKELY) } else { random.byte() });
    }
    if len > MOST_PROBED_BYTES || random.percent(50) {
        let odd_percent = random.pick(&[0, 80, 95, 100]);
        return (0..len).map(|_| random.pick(&palette) | u8::from(random.percent(odd_percent))).collect();
    }
    let zero_percent = random.pick(&[0, 50, 75, 90]);
    let go_on_percent = random.pick(&[70, 90, 100]);
    let mut bytes = vec![0; len + LOOKAHEAD];
    let mut taken = used(&bytes);
    for index in 0..len {
        bytes[index] = 1;
        let is_growth = used(&bytes) > taken;
        bytes[index] = if is_growth {
            u8::from(index + 1 == taken || random.percent(go_on_percent))
        } else if random.percent(zero_percent) {
            0
        } else {
            random.pick(&palette)
        };
        if bytes[index] != 0 {
            taken = used(&bytes);
        }
    }
    bytes.truncate(taken);
    bytes
}

//! What can happen to a text on its way to a parser: bad bytes, and cuts into chunks.

use std::ops::Range;

use arbitrary::Unstructured;
use gridiff_harness::input::Random;

use super::codec::next;
use super::sizes::any_magnitude;
use crate::histories::SolverSet;

/// A change to one line. Most kinds put a bad copy before the line, so that the parser goes on with the
/// right one and has to get the answer too.
#[derive(Clone, Copy, Default)]
pub(super) struct Damage {
    kind: u8,
    line: u16,
    /// A place in the line.
    at: u16,
    byte: u8,
}

impl Damage {
    const KINDS: usize = 8;

    /// The bytes of the widest block that a parser takes at once.
    const BLOCK: usize = 128;

    pub(super) fn read(bytes: &mut Unstructured) -> Self {
        Self { kind: next(bytes), line: next(bytes), at: next(bytes), byte: next(bytes) }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.kind);
        bytes.extend([self.line, self.at].into_iter().flat_map(u16::to_le_bytes).chain([self.byte]));
    }

    /// The byte is often one that a careless test would take for a tile: next to one, or one bit from it.
    pub(super) fn random(set: &SolverSet, random: &mut Random) -> Self {
        let tiles = (0..=u8::MAX).filter(|&byte| set.grammar.cell(byte).is_some());
        let valid = random.pick(&tiles.chain(*b" \n\r0").collect::<Vec<_>>());
        let byte = match random.below(4) {
            0 => valid,
            1 => valid + random.pick(&[0, 2]) - 1,
            2 => valid ^ 1 << random.below(8),
            _ => random.byte(),
        };
        let [line, at] = [(); 2].map(|()| random.below(1 << 16) as u16);
        Self { kind: random.between(1, Self::KINDS - 1) as u8, line, at, byte }
    }

    /// `text` has at least one line, and ends in a newline.
    pub(super) fn apply(&self, set: &SolverSet, text: &mut Vec<u8>) {
        let kind = usize::from(self.kind) % Self::KINDS;
        if kind == 0 {
            return;
        }
        let lines = lines(text);
        let Range { start, end } = lines[usize::from(self.line) % lines.len()].clone();
        let line = text[start..end].to_vec();
        let at = usize::from(self.at) % (end - start);
        let with =
            |dropped: Range<usize>, new: &[u8]| [&line[..dropped.start], new, &line[dropped.end..]].concat();
        let copies = match kind {
            1 => return text.truncate(start + at),
            2 => return text[start + at] = self.byte,
            3 => with(at..at + 1, &[self.byte]),
            4 => with(at..at, &[self.byte]),
            5 => with(at..line.len() - 1, b""),
            6 => {
                // Another line, so that whatever the parser keeps of it is wrong for this place.
                let mut other = text[lines[usize::from(self.at) % lines.len()].clone()].to_vec();
                let last = other.len().saturating_sub(2);
                other[last] = self.byte;
                other
            }
            _ => {
                let is_tile = set.grammar.cell(self.byte).is_some();
                let is_bad = |place: usize| {
                    if place.is_multiple_of(set.grammar.pitch) { !is_tile } else { self.byte != b' ' }
                };
                let places =
                    (at..line.len() - 1).chain(0..at).take(Self::BLOCK).filter(|&place| is_bad(place));
                places.flat_map(|place| with(place..place + 1, &[self.byte])).collect()
            }
        };
        text.splice(start..start, copies);
    }
}

/// Each line with its newline.
pub(crate) fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |line: &[u8]| {
        end += line.len();
        end - line.len()..end
    };
    text.split_inclusive(|&byte| byte == b'\n').map(range).collect()
}

/// A rule for where chunks end.
#[derive(Clone, Copy, Default)]
pub(super) struct Cuts {
    kind: u8,
    amount: u16,
}

impl Cuts {
    const KINDS: usize = 5;

    pub(super) fn read(bytes: &mut Unstructured) -> Self {
        Self { kind: next(bytes), amount: next(bytes) }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.kind);
        bytes.extend(self.amount.to_le_bytes());
    }

    pub(super) fn random(random: &mut Random) -> Self {
        let most = random.pick(&[4, 160, 1 << 16]);
        Self {
            kind: random.between(1, Self::KINDS - 1) as u8,
            amount: (any_magnitude(1, most, random) - 1) as u16,
        }
    }

    pub(super) fn offsets(&self, text: &[u8]) -> Vec<usize> {
        /// What is left of a row is offered again with each chunk, so many cuts take quadratic time.
        const MOST: usize = 256;
        let amount = usize::from(self.amount);
        let mut random = Random::new(self.amount.into());
        match usize::from(self.kind) % Self::KINDS {
            0 => vec![],
            1 => (0..text.len()).step_by(amount + 1).take(MOST).collect(),
            2 => lines(text).iter().map(|line| line.end - 1 - amount % line.len()).collect(),
            3 => lines(text).iter().map(|line| line.start + random.below(line.len())).collect(),
            _ => (0..random.between(1, 4)).map(|_| random.below(text.len().max(1))).collect(),
        }
    }
}

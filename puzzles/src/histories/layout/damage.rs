//! What can happen to a text on its way to a parser: bad bytes, and cuts into chunks.

use std::ops::Range;

use arbitrary::Unstructured;
use gridiff_harness::input::Random;

use super::codec::next;
use super::sizes::any_magnitude;
use crate::histories::SolverSet;

#[derive(Clone, Copy)]
enum DamageKind {
    Nothing,
    EndText,
    ReplaceByte,
    CopyWithByteReplaced,
    CopyWithByteInserted,
    CopyCutShort,
    CopyOfOtherLine,
    CopyForEachPlace,
}

/// Where the byte of a random damage comes from.
#[derive(Clone, Copy)]
enum Lookalike {
    Valid,
    NextToValid,
    OneBitFromValid,
    Any,
}

const LOOKALIKES: [Lookalike; 4] =
    [Lookalike::Valid, Lookalike::NextToValid, Lookalike::OneBitFromValid, Lookalike::Any];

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
    /// By the first byte.
    const KINDS: [DamageKind; 8] = [
        DamageKind::Nothing,
        DamageKind::EndText,
        DamageKind::ReplaceByte,
        DamageKind::CopyWithByteReplaced,
        DamageKind::CopyWithByteInserted,
        DamageKind::CopyCutShort,
        DamageKind::CopyOfOtherLine,
        DamageKind::CopyForEachPlace,
    ];

    /// The bytes of the widest block that a parser takes at once.
    const BLOCK: usize = 128;

    pub(super) fn read(bytes: &mut Unstructured) -> Self {
        Self { kind: next(bytes), line: next(bytes), at: next(bytes), byte: next(bytes) }
    }

    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(self.kind);
        bytes.extend(self.line.to_le_bytes());
        bytes.extend(self.at.to_le_bytes());
        bytes.push(self.byte);
    }

    /// The byte is often one that a careless test would take for a tile: next to one, or one bit from it.
    pub(super) fn random(set: &SolverSet, random: &mut Random) -> Self {
        let mut valid_bytes: Vec<_> =
            (0..=u8::MAX).filter(|&byte| set.grammar.cell(byte).is_some()).collect();
        valid_bytes.extend(b" \n\r0");
        let valid = random.pick(&valid_bytes);
        let byte = match random.pick(&LOOKALIKES) {
            Lookalike::Valid => valid,
            Lookalike::NextToValid => random.pick(&[valid - 1, valid + 1]),
            Lookalike::OneBitFromValid => valid ^ (1 << random.below(8)),
            Lookalike::Any => random.byte(),
        };
        let line = random.below(1 << 16) as u16;
        let at = random.below(1 << 16) as u16;
        let kind = random.between(1, Self::KINDS.len() - 1) as u8;
        Self { kind, line, at, byte }
    }

    /// `text` has at least one line, and ends in a newline.
    pub(super) fn apply(&self, set: &SolverSet, text: &mut Vec<u8>) {
        let kind = Self::KINDS[usize::from(self.kind) % Self::KINDS.len()];
        if matches!(kind, DamageKind::Nothing) {
            return;
        }
        let lines = lines(text);
        let Range { start, end } = lines[usize::from(self.line) % lines.len()].clone();
        let line = text[start..end].to_vec();
        let at = usize::from(self.at) % (end - start);
        let copies = match kind {
            DamageKind::Nothing => return,
            DamageKind::EndText => {
                text.truncate(start + at);
                return;
            }
            DamageKind::ReplaceByte => {
                text[start + at] = self.byte;
                return;
            }
            DamageKind::CopyWithByteReplaced => spliced(&line, at..at + 1, &[self.byte]),
            DamageKind::CopyWithByteInserted => spliced(&line, at..at, &[self.byte]),
            DamageKind::CopyCutShort => spliced(&line, at..line.len() - 1, b""),
            DamageKind::CopyOfOtherLine => {
                // Another line, so that whatever the parser keeps of it is wrong for this place.
                let mut other = text[lines[usize::from(self.at) % lines.len()].clone()].to_vec();
                let last = other.len().saturating_sub(2);
                other[last] = self.byte;
                other
            }
            DamageKind::CopyForEachPlace => self.copy_for_each_place(set, &line, at),
        };
        text.splice(start..start, copies);
    }

    /// A copy of the line for each place of a block, from `at` on and round, where the byte is bad.
    fn copy_for_each_place(&self, set: &SolverSet, line: &[u8], at: usize) -> Vec<u8> {
        let is_tile = set.grammar.cell(self.byte).is_some();
        let mut copies = Vec::new();
        for place in (at..line.len() - 1).chain(0..at).take(Self::BLOCK) {
            let is_bad = if place.is_multiple_of(set.grammar.pitch) { !is_tile } else { self.byte != b' ' };
            if is_bad {
                copies.extend(spliced(line, place..place + 1, &[self.byte]));
            }
        }
        copies
    }
}

fn spliced(line: &[u8], dropped: Range<usize>, new: &[u8]) -> Vec<u8> {
    [&line[..dropped.start], new, &line[dropped.end..]].concat()
}

/// Each line with its newline.
pub(crate) fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        lines.push(start..start + line.len());
        start += line.len();
    }
    lines
}

#[derive(Clone, Copy)]
enum CutsKind {
    Nowhere,
    Evenly,
    BeforeEachNewline,
    InEachLine,
    FewAtRandom,
}

/// A rule for where chunks end.
#[derive(Clone, Copy, Default)]
pub(super) struct Cuts {
    kind: u8,
    amount: u16,
}

impl Cuts {
    /// By the first byte.
    const KINDS: [CutsKind; 5] = [
        CutsKind::Nowhere,
        CutsKind::Evenly,
        CutsKind::BeforeEachNewline,
        CutsKind::InEachLine,
        CutsKind::FewAtRandom,
    ];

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
            kind: random.between(1, Self::KINDS.len() - 1) as u8,
            amount: (any_magnitude(1, most, random) - 1) as u16,
        }
    }

    pub(super) fn offsets(&self, text: &[u8]) -> Vec<usize> {
        /// What is left of a row is offered again with each chunk, so many cuts take quadratic time.
        const MOST: usize = 256;
        let amount = usize::from(self.amount);
        let mut random = Random::new(self.amount.into());
        match Self::KINDS[usize::from(self.kind) % Self::KINDS.len()] {
            CutsKind::Nowhere => vec![],
            CutsKind::Evenly => (0..text.len()).step_by(amount + 1).take(MOST).collect(),
            CutsKind::BeforeEachNewline => {
                lines(text).iter().map(|line| line.end - 1 - amount % line.len()).collect()
            }
            CutsKind::InEachLine => {
                lines(text).iter().map(|line| line.start + random.below(line.len())).collect()
            }
            CutsKind::FewAtRandom => {
                (0..random.between(1, 4)).map(|_| random.below(text.len().max(1))).collect()
            }
        }
    }
}

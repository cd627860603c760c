//! A generator without the type of its values, so that all that works on choices is compiled once.

use super::dice::Dice;
use super::draw::{Draw, Source};
use super::record::Record;
use crate::check::catch_panic;
use crate::input::Random;

/// Draws a value and drops it.
#[derive(Clone, Copy)]
pub(crate) struct Generator<'a>(pub(crate) &'a dyn Fn(&mut Draw));

impl Generator<'_> {
    /// The choices that it takes from the bytes. If it panics, they are those up to then, and the bytes show the panic
    /// again when they are checked.
    pub(crate) fn parse(self, bytes: &[u8]) -> Record {
        self.record(Source::Bytes(bytes), bytes.len())
    }

    /// Random choices for lists of about that length.
    pub(crate) fn roll(self, size: usize, random: &mut Random) -> Record {
        self.record(Source::Dice(Box::new(Dice::new(size, random))), size)
    }

    fn record(self, source: Source, room: usize) -> Record {
        let empty = Record {
            choices: Vec::with_capacity(room),
            kinds: Vec::with_capacity(room),
            ..Record::default()
        };
        let mut draw = Draw::new(source, Some(empty));
        let has_panicked = catch_panic(|| self.0(&mut draw)).is_err();
        let mut record = Record { size: draw.size, ..draw.record.unwrap_or_default() };
        if has_panicked {
            record.parts.clear();
            record.lists.clear();
        }
        record
    }
}

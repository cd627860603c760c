//! Picks a schema's codec.

use std::io::Read;

use super::contract::{Codec, Sizes};
use super::error::ReadError;
use super::lines::JudgeLines;
use crate::input::layout::Encoding;
use crate::input::schema::Schema;
use crate::input::value::Input;

impl Schema {
    pub(crate) fn codec(&self) -> &dyn Codec {
        match &self.encoding {
            Encoding::Lines => &JudgeLines,
            Encoding::Json(callee) => callee,
        }
    }

    /// The input as the judge writes it.
    pub fn write(&self, input: &Input) -> String {
        self.codec().write(self, input)
    }

    /// Reads an input. Other line ends, extra blanks, blank lines and a byte order mark are forgiven.
    pub fn read(&self, mut source: impl Read, sizes: Sizes) -> Result<Input, ReadError> {
        self.codec().read(self, &mut source, sizes)
    }
}

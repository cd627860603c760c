//! The codec, which hands on to the writer and the reader.

use std::io::Read;

use super::blocks::BlockReader;
use crate::input::codec::contract::{Codec, Sizes};
use crate::input::codec::error::ReadError;
use crate::input::codec::text::is_blank;
use crate::input::grid::Grid;
use crate::input::layout::Block;
use crate::input::schema::Schema;
use crate::input::value::Input;

pub(in crate::input::codec) struct JudgeLines;

impl Codec for JudgeLines {
    fn write(&self, schema: &Schema, input: &Input) -> String {
        let mut text = String::with_capacity(2 * input.elements() + 16);
        schema.write_blocks(&mut text, &schema.layout, &input.record);
        text
    }

    fn read(&self, schema: &Schema, source: &mut dyn Read, sizes: Sizes) -> Result<Input, ReadError> {
        BlockReader::new(schema, source, sizes, &mut |_| ()).valid_input()
    }

    fn check_layout(&self, _: &[Block]) -> Result<(), String> {
        Ok(())
    }

    fn shows_lengths(&self) -> bool {
        false
    }

    fn allows_in_symbol(&self, letter: char) -> bool {
        !is_blank(letter) && !letter.is_control()
    }
}

impl Schema {
    /// For an input that is only a grid: hands it to `after_row`, which may take the cells read so far.
    pub fn read_by_row(
        &self,
        source: &mut dyn Read,
        after_row: &mut dyn FnMut(&mut Grid),
    ) -> Result<(), ReadError> {
        BlockReader::new(self, source, Sizes::Oversized, after_row).input()?;
        Ok(())
    }
}

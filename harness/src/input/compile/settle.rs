//! Finishes the parts of the layout that depend on symbols, such as whether a row has spaces.

use super::compiler::{Compiled, Compiler, Unmarked};
use crate::input::alphabet::Alphabet;
use crate::input::expr::VarId;
use crate::input::layout::{Block, End, Word};
use crate::input::property::sentinel::Sentinel;
use crate::input::spec::Symbols;

impl Compiler {
    pub(super) fn settle_blocks(&mut self, blocks: &mut [Block]) -> Compiled<()> {
        for block in blocks {
            match block {
                Block::Line(words) => self.settle_line(words)?,
                Block::Kinds { lines, .. } => {
                    for words in lines {
                        self.settle_line(words)?;
                    }
                }
                Block::Rows { grid, is_spaced, .. } => *is_spaced = !self.is_string(*grid),
                Block::Points { grid, .. } => self.settle_points(*grid)?,
                Block::Repeat { list, body, end } => {
                    self.settle_blocks(body)?;
                    if let End::Line(last) = end
                        && let Some(Block::Line(first)) = body.first()
                    {
                        self.turn_to(*list);
                        self.rule_out(first, last);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether the variable's values are written side by side.
    fn is_string(&self, var: VarId) -> bool {
        self.schema()[var].has_characters && !self.listed.contains(&var)
    }

    fn settle_line(&mut self, words: &mut [Word]) -> Compiled<()> {
        let count = words.len();
        for (index, word) in words.iter_mut().enumerate() {
            let Word::Words(list) = *word else { continue };
            self.turn_to(list);
            self.require_characters_in_strings(list)?;
            let is_string = matches!(self.schema().list(list).fields[..], [only] if self.is_string(only));
            if is_string {
                *word = Word::Letters(list);
            }
            let Some(len) = self.unstated_length(&self.schema()[list].name) else { continue };
            let is_last = index + 1 == count;
            if !is_last && !is_string {
                return Err("numbers whose count is not stated must end their line".into());
            }
            if (count == 1 || !is_last) && !self.schema().codec().shows_lengths() {
                self.unmarked.push(Unmarked { len, has_own_line: count == 1 });
            }
        }
        Ok(())
    }

    fn require_characters_in_strings(&self, list: VarId) -> Compiled<()> {
        let schema = self.schema();
        let Some(string) = schema.string_in(list) else { return Ok(()) };
        let letter = &schema[schema.list(string).fields[0]];
        if !letter.has_characters {
            return Err(format!("the strings need characters, as in `{} in \"a-z\"`", letter.name));
        }
        Ok(())
    }

    /// A grid that is given as points is `.` and `#`, unless it has two symbols of its own.
    fn settle_points(&mut self, grid: VarId) -> Compiled<()> {
        self.turn_to(grid);
        let variable = &self.schema()[grid];
        match &variable.alphabet {
            Alphabet::Tiles(tiles) if tiles.len() == 2 => Ok(()),
            Alphabet::Numbers(_) if variable.limits.is_empty() => {
                self.give_symbols(grid, &Symbols::Characters(".#".into()))
            }
            _ => Err("a grid of points has two symbols: unlisted, then listed".into()),
        }
    }

    /// Keeps a line of values from being the one that ends their list.
    fn rule_out(&mut self, line: &[Word], last: &str) {
        let texts: Vec<_> = last.split(' ').collect();
        let Some((words, rest)) = line.split_at_checked(texts.len()) else { return };
        // In `N A[N]`, the line `0` has both.
        if !rest.iter().all(|word| matches!(word, Word::Words(_) | Word::Letters(_))) {
            return;
        }
        let mut members = Vec::new();
        let mut values = Vec::new();
        for (word, text) in words.iter().zip(texts) {
            let Word::Value(var) = *word else { return };
            let Some(value) = self.schema()[var].alphabet.value(text) else { return };
            members.push(var);
            values.push(value);
        }
        self.require(Sentinel(values), members);
    }
}

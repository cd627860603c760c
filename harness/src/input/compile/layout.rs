//! Declares the variables, line by line of the input.

use super::compiler::{Compiled, Compiler};
use crate::input::alphabet::Alphabet;
use crate::input::callee::Nodes;
use crate::input::codec::is_blank;
use crate::input::expr::{Expr, VarId};
use crate::input::layout::{Block, End, Word};
use crate::input::property::binary_tree::Shape;
use crate::input::spec::{self, Content, GridForm, Passing, Stated, Times};
use crate::input::variable::{Presence, ROOT, VariableKind};

const MOST_DEPTH: usize = 8;

/// The name of the first word of a line that has several kinds.
const TAG: &str = "kind";

/// The name of an array's length, if the input does not state it.
fn length_name(array: &str) -> String {
    spec::Expr::length_of(array).to_string()
}

impl Compiler {
    /// The blocks, as the body of that list.
    pub(super) fn blocks(&mut self, stated: &[Stated<spec::Block>], list: VarId) -> Compiled<Vec<Block>> {
        let mut blocks = Vec::new();
        for Stated { item, origin } in stated {
            self.origin = origin.clone();
            if blocks.last().is_some_and(runs_to_the_end) {
                return Err("nothing can follow `until end`".into());
            }
            blocks.push(match item {
                spec::Block::Line(line) => self.line(line, list)?,
                spec::Block::Repeat(repeat) => self.repeat(repeat, list)?,
            });
        }
        Ok(blocks)
    }

    /// The variable for the length of the array of that name, if the input does not state it.
    pub(super) fn unstated_length(&self, array: &str) -> Option<VarId> {
        self.known(&length_name(array))
    }

    fn repeat(&mut self, repeat: &spec::Repeat, list: VarId) -> Compiled<Block> {
        if self.schema().ancestors(list).count() == MOST_DEPTH {
            return Err("blocks are nested too deeply".into());
        }
        let origin = self.origin.clone();
        let (inner, end) = match &repeat.times {
            Times::Counted(count) => {
                let len = self.length(count, list, 0)?;
                (self.builder.list(list, "lines", len), End::Counted)
            }
            Times::UntilLine { name, last } => (self.uncounted_list(name, list)?, end_at(&last.written())),
            Times::UntilEnd { name } => (self.uncounted_list(name, list)?, End::Input),
        };
        let body = self.blocks(&repeat.body, inner)?;
        if self.schema().list(inner).fields.is_empty() {
            self.origin = origin;
            return Err("nothing is repeated: indent the lines that belong to this block".into());
        }
        if body.last().is_some_and(runs_to_the_end) {
            return Err("`until end` cannot be repeated".into());
        }
        Ok(Block::Repeat { list: inner, body, end })
    }

    fn uncounted_list(&mut self, count: &str, list: VarId) -> Compiled<VarId> {
        let len = self.unwritten_length(count, list, 0)?;
        Ok(self.builder.list(list, "blocks", len))
    }

    fn line(&mut self, line: &spec::Line, list: VarId) -> Compiled<Block> {
        let block = match &line.content {
            content if let Some(Passing::Nodes(nodes)) = line.passing => self.nodes(content, nodes, list)?,
            Content::Words(words) => Block::Line(self.words(words, list, None)?),
            Content::Kinds(kinds) => self.kinds(kinds, list)?,
            Content::Grid(grid) => self.grid(grid, list)?,
        };
        let last = self.schema().variables.len() - 1;
        if line.passing == Some(Passing::List) {
            self.listed.insert(last);
        }
        if let Some(symbols) = &line.symbols {
            self.give_symbols(last, symbols)?;
        }
        Ok(block)
    }

    fn nodes(&mut self, content: &Content, nodes: Nodes, list: VarId) -> Compiled<Block> {
        let (name, length) = match content {
            Content::Words(words)
                if let [spec::Word::Array { names, length }] = &words[..]
                    && let [name] = &names[..] =>
            {
                (name, length)
            }
            _ => return Err("nodes are one array, as in `root[n] as tree`".into()),
        };
        let array = self.array_list(name, length.as_ref(), list)?;
        if let VariableKind::List(kind) = &mut self.builder.schema.variables[array].kind {
            kind.nodes = Some(nodes);
        }
        if nodes == Nodes::Tree {
            let gap = self.scalar(&format!("gaps of {name}"), array)?;
            self.at_most(0.into(), Expr::Value(gap))?;
            self.at_most(Expr::Value(gap), Expr::Index(array))?;
            self.require(Shape, vec![gap]);
        }
        self.scalar(name, array)?;
        Ok(Block::Line(vec![Word::Words(array)]))
    }

    fn scalar(&mut self, name: &str, list: VarId) -> Compiled<VarId> {
        let var = self.builder.scalar(list, name);
        self.register(name, var)?;
        Ok(var)
    }

    /// Declares a length that only the text itself shows.
    fn unwritten_length(&mut self, name: &str, list: VarId, least: usize) -> Compiled<Expr> {
        let len = Expr::Value(self.scalar(name, list)?);
        self.at_most(least.into(), len.clone())?;
        Ok(len)
    }

    /// An expression over values that have been read by this point, and that is at least `least`.
    fn length(&mut self, stated: &spec::Expr, list: VarId, least: usize) -> Compiled<Expr> {
        if self.schema().codec().shows_lengths() {
            for name in stated.names() {
                if self.is_new(name) {
                    let var = self.scalar(name, ROOT)?;
                    self.unwritten.insert(var);
                }
            }
        }
        let len = self.expression(stated, list)?;
        self.require_numbers(&len)?;
        let needs_other_records = len
            .leaves()
            .into_iter()
            .any(|leaf| matches!(leaf, Expr::Sum(_) | Expr::Recalled { .. } | Expr::Held(_)));
        if needs_other_records || !self.schema().is_within(list, self.schema().innermost([&len])?) {
            return Err("a length can only name single values of its own block, or of one around it".into());
        }
        if matches!(len, Expr::Number(fixed) if fixed < least as i128) {
            return Err(format!("this length must be at least {least}"));
        }
        // A length such as `N - index` is no constraint on any one value.
        let has_index = len.leaves().into_iter().any(|leaf| matches!(leaf, Expr::Index(_)));
        if len.variables().next().is_some() && !has_index {
            self.at_most(least.into(), len.clone())?;
        }
        Ok(len)
    }

    fn is_new(&self, name: &str) -> bool {
        name != spec::Expr::REPETITION && self.known(name).is_none()
    }

    fn grid(&mut self, stated: &spec::Grid, list: VarId) -> Compiled<Block> {
        let mut lengths = Vec::new();
        if stated.lengths.len() == 2 {
            lengths.push(1.into());
        }
        for length in &stated.lengths {
            lengths.push(self.length(length, list, 1)?);
        }
        let extent: [Expr; 3] =
            lengths.try_into().map_err(|_| "a grid has at most three lengths; repeat it for more")?;
        let has_layers = extent[0] != 1.into();
        let grid = self.builder.grid(list, &stated.name, extent);
        self.register(&stated.name, grid)?;
        match &stated.form {
            GridForm::Rows => Ok(Block::Rows { grid, is_spaced: true, has_gaps: false }),
            GridForm::RowsWithGaps => Ok(Block::Rows { grid, is_spaced: true, has_gaps: true }),
            GridForm::Points { .. } if has_layers => Err("a grid of points has no layers".into()),
            &GridForm::Points { ref count, is_col_first, base } => {
                let count = self.length(count, list, 0)?;
                self.limit_count(grid, Block::LISTED_TILE, Some(count.clone()), Some(count))?;
                Ok(Block::Points { grid, is_col_first, base })
            }
        }
    }

    fn kinds(&mut self, kinds: &[spec::Kind], list: VarId) -> Compiled<Block> {
        let tag = self.builder.scalar(list, TAG);
        let mut firsts = Vec::new();
        let mut lines = Vec::new();
        for (index, kind) in (0..).zip(kinds) {
            let first = kind.first.written();
            if firsts.contains(&first) || first.is_empty() || first.contains(is_blank) {
                return Err(format!(
                    "each kind of line starts with one word of its own, and {first:?} is none"
                ));
            }
            let mut words = self.words(&kind.words, list, Some(&Presence { tag, kinds: vec![index] }))?;
            words.insert(0, Word::Value(tag));
            lines.push(words);
            firsts.push(first);
        }
        if self.known(TAG).is_none() {
            self.register(TAG, tag)?;
        }
        self.builder.schema.variables[tag].alphabet = Alphabet::of_symbols(firsts);
        Ok(Block::Kinds { tag, lines })
    }

    /// `presence` is the kind of this line, if there are several.
    fn words(
        &mut self,
        stated: &[spec::Word],
        list: VarId,
        presence: Option<&Presence>,
    ) -> Compiled<Vec<Word>> {
        let first_new = self.schema().variables.len();
        let mut words = Vec::new();
        for word in stated {
            // Blanks in a fixed text end a word too.
            let mut runs = vec![vec![]];
            self.add_pieces(word, list, presence, &mut runs)?;
            for pieces in runs {
                words.extend(joined(pieces)?);
            }
        }
        for variable in &mut self.builder.schema.variables[first_new..] {
            if variable.parent == list {
                variable.presence = presence.cloned();
            }
        }
        Ok(words)
    }

    /// Adds the word to the last run of pieces without blanks between them.
    fn add_pieces(
        &mut self,
        word: &spec::Word,
        list: VarId,
        presence: Option<&Presence>,
        runs: &mut Vec<Vec<Word>>,
    ) -> Compiled<()> {
        let last = runs.len() - 1;
        match word {
            spec::Word::Value(name) => runs[last].push(Word::Value(self.value(name, list, presence)?)),
            spec::Word::Array { names, length } => {
                runs[last].push(self.array(names, length.as_ref(), list, presence)?)
            }
            spec::Word::Strings { name, count } => runs[last].push(self.strings(name, count, list)?),
            spec::Word::Fixed(literal) => {
                for (index, text) in literal.written().split(is_blank).enumerate() {
                    if index > 0 {
                        runs.push(vec![]);
                    }
                    if !text.is_empty() {
                        runs[last + index].push(Word::Text(text.into()));
                    }
                }
            }
            spec::Word::Joined(parts) => {
                for part in parts {
                    self.add_pieces(part, list, presence, runs)?;
                }
            }
        }
        Ok(())
    }

    fn value(&mut self, name: &str, list: VarId, presence: Option<&Presence>) -> Compiled<VarId> {
        let Some(var) = self.known(name) else { return self.scalar(name, list) };
        if self.share_with(presence, var) {
            return Ok(var);
        }
        // An earlier length has it, and here it is written.
        if list == ROOT && self.unwritten.remove(&var) {
            return Ok(var);
        }
        self.scalar(name, list)
    }

    /// If an earlier kind of the same line has the variable, gives it to this kind too. Returns whether it did.
    fn share_with(&mut self, presence: Option<&Presence>, var: VarId) -> bool {
        let Some(presence) = presence else { return false };
        let Some(earlier) = &mut self.builder.schema.variables[var].presence else { return false };
        if earlier.tag != presence.tag || earlier.kinds.contains(&presence.kinds[0]) {
            return false;
        }
        earlier.kinds.extend(&presence.kinds);
        true
    }

    /// The list of an array, still without fields.
    fn array_list(&mut self, name: &str, length: Option<&spec::Expr>, list: VarId) -> Compiled<VarId> {
        let len = match length {
            Some(length) => self.length(length, list, 0)?,
            None => self.unwritten_length(&length_name(name), list, 0)?,
        };
        Ok(self.builder.list(list, name, len))
    }

    fn array(
        &mut self,
        names: &[String],
        length: Option<&spec::Expr>,
        list: VarId,
        presence: Option<&Presence>,
    ) -> Compiled<Word> {
        let name = names.join(" ");
        if length.is_none()
            && let Some(values) = self.known(&name)
            && let Some(len) = self.unstated_length(&name)
            && self.share_with(presence, len)
        {
            let array = self.schema()[values].parent;
            self.share_with(presence, array);
            return Ok(Word::Words(array));
        }
        let array = self.array_list(&name, length, list)?;
        for name in names {
            self.scalar(name, array)?;
        }
        Ok(Word::Words(array))
    }

    /// A new name as the count is the number of strings, which is then not written.
    fn strings(&mut self, name: &str, count: &spec::Expr, list: VarId) -> Compiled<Word> {
        let count = match count.as_name() {
            Some(count) if self.is_new(count) => self.unwritten_length(count, list, 1)?,
            _ => self.length(count, list, 0)?,
        };
        let strings = self.builder.list(list, "strings", count);
        let len = self.unwritten_length(&length_name(name), strings, 1)?;
        let string = self.builder.list(strings, name, len);
        self.scalar(name, string)?;
        Ok(Word::Words(strings))
    }
}

fn runs_to_the_end(block: &Block) -> bool {
    matches!(block, Block::Repeat { end: End::Input, .. })
}

fn end_at(last_line: &str) -> End {
    let words: Vec<_> = last_line.split(is_blank).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { End::Input } else { End::Line(words.join(" ")) }
}

/// The one word that the pieces make, if there are any.
fn joined(mut pieces: Vec<Word>) -> Compiled<Option<Word>> {
    if pieces.len() <= 1 {
        return Ok(pieces.pop());
    }
    for pair in pieces.windows(2) {
        if !matches!(pair, [Word::Text(_), Word::Text(_) | Word::Value(_)] | [Word::Value(_), Word::Text(_)])
        {
            return Err("only a single value and fixed text can stand together without a space".into());
        }
    }
    Ok(Some(Word::Joined(pieces)))
}

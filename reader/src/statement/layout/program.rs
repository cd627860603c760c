//! The layout of a whole program's input, from its format.

use anyhow::{Context, anyhow};
use gridiff_harness::input::spec::{
    self, Block, Constraint, GridForm, Kind, Origin, Relation, Stated, Times, Word,
};

use super::clues::{Clues, WordType};
use super::fallback::Fallback;
use super::format::Format;
use super::kinds;
use super::node::Node;
use super::observe::{SeenWords, lines_taken, observe};
use super::quantity::{Quantity, ValueType};
use super::sizes::needs_rows;
use super::skeleton::Skeleton;
use crate::blocks::{indented_repeat, inline_repeat, line_of_kinds, literal};
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, MathTerm};

impl Format {
    /// An error says what is wrong with "it", the format.
    pub(crate) fn skeleton(&self, facts: &[Fact], samples: &[&str]) -> anyhow::Result<Skeleton> {
        let mut nodes = self.nodes.clone().map_err(|why| anyhow!("{why}"))?;
        let tag = kinds::separate(&mut nodes, facts).or(self.tag.clone());
        let nodes = &nodes;
        let skeleton = Skeleton { tag, ..declared(nodes) };
        let mut walk = FormatWalk {
            observed: observe(nodes, &skeleton, samples)?,
            terms: skeleton.quantities.iter().map(|quantity| quantity.term.clone()).collect(),
            skeleton,
            facts,
            origin: &self.origin,
        };
        let layout = walk.blocks(nodes).context("no schema has such lines")?;
        let mut skeleton = walk.skeleton;
        skeleton.spec.layout = layout;
        skeleton.add_aliases(facts);
        skeleton.add_fallbacks();
        Ok(skeleton)
    }

    /// Fails if a sample has other lines. It is far quicker than making the skeleton.
    pub(crate) fn follow(&self, samples: &[&str]) -> anyhow::Result<()> {
        let nodes = self.nodes.as_ref().map_err(|why| anyhow!("{why}"))?;
        observe(nodes, &declared(nodes), samples)?;
        Ok(())
    }

    /// How many of these lines are an input, if they start with one.
    pub(crate) fn lines_taken(&self, lines: &[&str]) -> Option<usize> {
        let nodes = self.nodes.as_ref().ok()?;
        lines_taken(nodes, &declared(nodes), lines)
    }
}

/// A skeleton that has no more than the quantities.
fn declared(nodes: &[Node]) -> Skeleton {
    let mut skeleton = Skeleton::default();
    declare(nodes, None, &mut skeleton.quantities);
    skeleton
}

/// Adds a quantity for each new term. `list` is the innermost around the nodes.
fn declare(nodes: &[Node], list: Option<usize>, quantities: &mut Vec<Quantity>) {
    for node in nodes {
        match node {
            Node::Value(term) if !quantities.iter().any(|known| known.term == *term) => {
                let name = term.name_with(|index| !index.is_axis());
                quantities.push(Quantity { list, ..Quantity::new(&name, term.clone(), quantities) });
            }
            Node::Repeat { body, .. } => declare(body, Some(quantities.len()), quantities),
            _ => declare(node.children(), list, quantities),
        }
    }
}

/// Turns nodes into blocks, and settles each quantity's type on the way.
struct FormatWalk<'a> {
    skeleton: Skeleton,
    facts: &'a [Fact],
    origin: &'a Origin,
    /// By quantity.
    observed: Vec<SeenWords>,
    /// By quantity, its term in the format.
    terms: Vec<MathTerm>,
}

impl FormatWalk<'_> {
    fn stated(&self, block: Block) -> Stated<Block> {
        Stated::new(block, self.origin.clone())
    }

    fn position_of(&self, term: &MathTerm) -> Option<usize> {
        self.terms.iter().position(|own| own == term)
    }

    fn blocks(&mut self, nodes: &[Node]) -> Option<Vec<Stated<Block>>> {
        let mut blocks = Vec::new();
        for node in nodes {
            let block = match node {
                Node::Repeat { count, body } => self.repeat(count, body)?,
                _ => Block::words(self.words(node.children())?),
            };
            blocks.push(self.stated(block));
        }
        Some(blocks)
    }

    fn repeat(&mut self, count: &Expr, body: &[Node]) -> Option<Block> {
        let count = self.skeleton.translate(count)?;
        match body {
            [Node::Line(words)] => self.table(count, words),
            [Node::Kinds(lines)] => {
                let kinds = lines.iter().map(|line| self.kind(line)).collect::<Option<_>>()?;
                Some(inline_repeat(Times::Counted(count), self.stated(line_of_kinds(kinds))))
            }
            _ => Some(indented_repeat(Times::Counted(count), self.blocks(body)?)),
        }
    }

    fn kind(&mut self, line: &Node) -> Option<Kind> {
        let [Node::Text(first), rest @ ..] = line.children() else { return None };
        Some(Kind { first: literal(first), words: self.words(rest)? })
    }

    /// A repeated line. It is a grid if it is one array or string, always of the same length.
    fn table(&mut self, count: spec::Expr, nodes: &[Node]) -> Option<Block> {
        let words = self.words(nodes)?;
        if let [row] = nodes
            && let [term] = row.terms()[..]
            && let [Word::Array { length: Some(width), .. }] = &words[..]
            && let Some(position) = self.position_of(term)
            && self.may_be_grid(position, row)
        {
            let grid = &mut self.skeleton.quantities[position];
            grid.is_grid = true;
            return Some(Block::grid(&grid.name, vec![count, width.clone()], GridForm::Rows));
        }
        Some(inline_repeat(Times::Counted(count), self.stated(Block::words(words))))
    }

    fn may_be_grid(&self, position: usize, row: &Node) -> bool {
        let quantity = &self.skeleton.quantities[position];
        let width = match row {
            Node::Repeat { count, .. } => Some(count),
            _ => quantity.lengths.last(),
        };
        let varies = |part: &Expr| matches!(part, Expr::Bars(_) | Expr::Repetition);
        let has_one_width = width.is_some_and(|width| !width.parts().into_iter().any(varies));
        has_one_width
            && quantity.axes().len() == 2
            && quantity.value_type != ValueType::Decimal
            && !self.observed[position].may_be_absent
            && !needs_rows(self.facts, &quantity.term.name, quantity.is_string)
    }

    fn words(&mut self, nodes: &[Node]) -> Option<Vec<Word>> {
        let mut words = Vec::new();
        for node in nodes {
            words.push(match node {
                Node::Value(term) => self.value(term, None)?,
                Node::Repeat { count, body } => self.array(count, body)?,
                Node::Text(text) => Word::Fixed(literal(text)),
                Node::Dots | Node::Line(_) | Node::Kinds(_) => return None,
            });
        }
        Some(words)
    }

    /// An array on one line: of single values, of tuples of these, or of strings.
    fn array(&mut self, count: &Expr, body: &[Node]) -> Option<Word> {
        let count = self.skeleton.resolve(count)?;
        let terms: Vec<_> = body.iter().flat_map(Node::terms).collect();
        let mut names = Vec::new();
        for term in &terms {
            match self.value(term, Some(&count))? {
                Word::Value(name) => names.push(name),
                Word::Array { mut names, .. } if terms.len() == 1 => {
                    return Some(Word::Strings { name: names.pop()?, count: count.to_spec()? });
                }
                _ => return None,
            }
        }
        Some(Word::Array { names, length: Some(count.to_spec()?) })
    }

    /// Settles the quantity's type, and gives its word. `array` is the length of its array, if that is on one line.
    fn value(&mut self, term: &MathTerm, array: Option<&Expr>) -> Option<Word> {
        let position = self.position_of(term)?;
        let quantity = &self.skeleton.quantities[position];
        if quantity.has_been_seen() {
            // An earlier kind of line has it too.
            return Some(Word::Value(quantity.name.clone()));
        }
        let is_in_array = array.is_some();
        match self.clues(position, is_in_array).word_type() {
            WordType::Single(value_type) => {
                self.skeleton.quantities[position].value_type = value_type;
                Some(self.single(position, array))
            }
            WordType::String(value_type) => {
                self.skeleton.quantities[position].value_type = value_type;
                let length = if is_in_array { None } else { self.settle_length(position) };
                self.string(position, length)
            }
        }
    }

    fn clues(&self, position: usize, is_in_array: bool) -> Clues<'_> {
        Clues {
            skeleton: &self.skeleton,
            position,
            term: &self.terms[position],
            is_in_array,
            observed: &self.observed[position],
            facts: self.facts,
        }
    }

    fn single(&mut self, position: usize, array: Option<&Expr>) -> Word {
        let observed = &self.observed[position];
        let quantity = &mut self.skeleton.quantities[position];
        quantity.is_string = observed.is_glued;
        if quantity.value_type == ValueType::Number {
            let parsed = |word: &String| word.parse().expect("its type was told by these words");
            quantity.seen_numbers = observed.words.iter().map(parsed).collect();
        } else {
            quantity.seen_symbols = observed.words.clone();
        }
        if let Some(length) = array {
            quantity.lengths.push(length.clone());
        }
        Word::Value(quantity.name.clone())
    }

    fn string(&mut self, position: usize, length: Option<Expr>) -> Option<Word> {
        let words = &self.observed[position].words;
        let quantity = &mut self.skeleton.quantities[position];
        quantity.is_string = true;
        quantity.seen_symbols = words.concat().chars().map(String::from).collect();
        quantity.seen_lengths = words.iter().map(|word| word.chars().count()).collect();
        quantity.term.indices.push(Expr::From(1));
        if let Some(length) = length {
            let word = Word::array(&quantity.name, Some(length.to_spec()?));
            quantity.lengths.push(length);
            return Some(word);
        }
        quantity.lengths.push(quantity.own_length());
        let seen: Vec<_> = quantity.seen_lengths.iter().map(|&length| length as i64).collect();
        self.skeleton.fallbacks.extend(Fallback::bounds(spec::Expr::length_of(&quantity.name), &seen));
        Some(Word::array(&quantity.name, None))
    }

    /// A string's length, if earlier values fix it. Where only the samples say so, it notes the guess.
    fn settle_length(&mut self, position: usize) -> Option<Expr> {
        let clues = self.clues(position, false);
        if clues.has_length_fact() {
            return clues.stated_length();
        }
        let size = self.observed[position].as_long_as.as_ref()?.last()?;
        let length = spec::Expr::length_of(&self.skeleton.quantities[position].name);
        let guess = Constraint::comparison(length, Relation::Equal, spec::Expr::name(size));
        self.skeleton.narrowed.push(guess.to_string());
        Some(Expr::name(size))
    }
}

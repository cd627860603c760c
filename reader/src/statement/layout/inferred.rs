//! The layout of an input that the statement describes only in prose. It is inferred from the samples, and its
//! values take the statement's names in the order in which the input section mentions them.

use std::collections::BTreeSet;

use gridiff_harness::input::spec::{
    self, Block, Constraint, Content, GridForm, Literal, Spec, Stated, Symbols, Times, Word,
};

use super::contents::{all_blocks, lengths_in, names_in, words_in};
use super::fallback::Fallback;
use super::quantity::{Quantity, ValueType};
use super::skeleton::Skeleton;
use crate::infer::{Inference, Known, Strength};
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, MathTerm, is_index_letter};

impl Skeleton {
    /// `names` are the statement's, in the order of the input. `misfit` is why the format that the statement
    /// draws was of no use, if it draws one. `None` if the samples are too large.
    pub(crate) fn inferred(
        names: &[String],
        facts: &[Fact],
        samples: &[&str],
        misfit: Option<&anyhow::Error>,
    ) -> Option<Self> {
        let known: Vec<_> = names.iter().map(|name| known(name, facts)).collect();
        let inference = Inference::with_known(samples, &known)?;
        let mut spec = inference.spec(Strength::Draft);
        let guesses = std::mem::take(&mut spec.constraints);

        let mut placer = Placer { names, guesses: &guesses, lines: 0, quantities: vec![] };
        placer.place_blocks(&spec.layout, false);
        let mut skeleton = Self { spec, quantities: placer.quantities, ..Self::default() };
        skeleton.unplaced = names.iter().filter(|name| skeleton.quantity(name).is_none()).cloned().collect();
        skeleton.fallbacks = guesses.into_iter().map(|guess| fallback(guess.item, names)).collect();

        // The statement bears out a layout that has each of its names. Only samples of different sizes bear out the rest.
        let has_each_name = skeleton.unplaced.iter().all(|name| is_index_letter(name));
        let fits_statement = has_each_name && skeleton.has_axes_for_indices(facts);
        let has_no_rest = all_blocks(&skeleton.spec.layout).into_iter().all(|block| has_only(block, names));
        let line_counts: BTreeSet<_> = samples.iter().map(|sample| sample.lines().count()).collect();
        let are_samples_clear = line_counts.len() > 1 && inference.doubt().is_none();
        let is_borne_out = fits_statement && (has_no_rest || are_samples_clear);
        if !is_borne_out {
            skeleton.assumed.push(doubt_about_lines(&skeleton.spec, misfit));
        }
        Some(skeleton)
    }

    /// Whether each value that the statement gives an index stands in an array.
    fn has_axes_for_indices(&self, facts: &[Fact]) -> bool {
        let mut indexed = facts.iter().flat_map(Fact::terms).filter(|term| !term.indices.is_empty());
        indexed.all(|term| {
            self.quantity(&term.name).is_none_or(|found| found.axes().len() == term.indices.len())
        })
    }
}

fn doubt_about_lines(spec: &Spec, misfit: Option<&anyhow::Error>) -> String {
    let lines = spec.layout_lines();
    let shown = lines.iter().map(|line| line.item.trim()).collect::<Vec<_>>().join(" / ");
    let guess = format!("The input's lines are taken from the samples, as `{shown}`.");
    match misfit {
        Some(misfit) => format!("{guess} The statement's format was given up: {misfit:#}."),
        None => guess,
    }
}

fn fallback(constraint: Constraint, names: &[String]) -> Fallback {
    let name = names_in(&constraint).into_iter().map(String::from).find(|name| names.contains(name));
    Fallback::Other { name, constraint }
}

/// Whether the block itself has nothing but numbers and these names. A fixed text, an end mark, or points in place
/// of rows are more.
fn has_only(block: &Block, names: &[String]) -> bool {
    let is_named = |name: &str| names.iter().any(|known| known == name);
    let is_all_named = |expr: &spec::Expr| expr.names().into_iter().all(is_named);
    let content = match block {
        Block::Repeat(repeat) => return matches!(&repeat.times, Times::Counted(count) if is_all_named(count)),
        Block::Line(line) => &line.content,
    };
    let has_plain_form = match content {
        Content::Words(_) => true,
        Content::Kinds(kinds) => kinds.iter().all(|kind| matches!(kind.first, Literal::Number(_))),
        Content::Grid(grid) => is_named(&grid.name) && grid.form == GridForm::Rows,
    };
    let has_named_words = words_in(content).into_iter().all(|word| match word {
        Word::Value(name) | Word::Strings { name, .. } => is_named(name),
        Word::Array { names, .. } => names.iter().all(|name| is_named(name)),
        Word::Fixed(Literal::Number(_)) => true,
        Word::Fixed(Literal::Text(_)) | Word::Joined(_) => false,
    });
    has_plain_form && has_named_words && lengths_in(content).into_iter().all(is_all_named)
}

/// How much of its line a name has.
#[derive(Clone, Copy, PartialEq)]
enum LineShare {
    Value,
    Array,
    Grid,
}

/// Makes a quantity of each of the statement's names that the layout has.
///
/// The members of an array of pairs, and the values of a list that nothing counts, get no axis. So the layout
/// stays in doubt if the statement gives them an index.
struct Placer<'a> {
    names: &'a [String],
    guesses: &'a [Stated<Constraint>],
    /// How many it has passed.
    lines: usize,
    quantities: Vec<Quantity>,
}

impl Placer<'_> {
    fn place_blocks(&mut self, blocks: &[Stated<Block>], is_repeated: bool) {
        for block in blocks {
            self.lines += 1;
            match &block.item {
                Block::Line(line) => self.place_line(&line.content, is_repeated),
                Block::Repeat(repeat) => match &repeat.times {
                    Times::Counted(_) => self.place_blocks(&repeat.body, true),
                    Times::UntilLine { name, .. } | Times::UntilEnd { name } => {
                        self.place(name, LineShare::Value, is_repeated);
                        self.place_blocks(&repeat.body, is_repeated || !repeat.is_inline);
                    }
                },
            }
        }
    }

    fn place_line(&mut self, content: &Content, is_repeated: bool) {
        if let Content::Grid(grid) = content {
            self.place(&grid.name, LineShare::Grid, is_repeated);
        }
        for word in words_in(content) {
            match word {
                Word::Value(name) => self.place(name, LineShare::Value, is_repeated),
                Word::Strings { name, .. } => self.place(name, LineShare::Array, is_repeated),
                Word::Array { names, .. } => {
                    let share = if names.len() == 1 { LineShare::Array } else { LineShare::Value };
                    for name in names {
                        self.place(name, share, is_repeated);
                    }
                }
                Word::Fixed(_) | Word::Joined(_) => {}
            }
        }
    }

    fn place(&mut self, name: &String, share: LineShare, is_repeated: bool) {
        if !self.names.contains(name) {
            return;
        }
        let axes = match (share, is_repeated) {
            (LineShare::Value, false) => 0,
            (LineShare::Value, true) | (LineShare::Array, false) => 1,
            (LineShare::Array, true) | (LineShare::Grid, _) => 2,
        };
        let mut quantity = Quantity::new(name, MathTerm::indexed(name, vec![Expr::From(1); axes]), &[]);
        quantity.value_type = self.value_type(name);
        quantity.is_string = share != LineShare::Value && quantity.value_type == ValueType::Characters;
        quantity.is_grid = share == LineShare::Grid;
        quantity.lengths = vec![quantity.own_length()];
        if share == LineShare::Value && is_repeated {
            quantity.list = Some(self.lines);
        }
        self.quantities.push(quantity);
    }

    fn value_type(&self, name: &String) -> ValueType {
        let symbols = self.guesses.iter().find_map(|guess| match &guess.item {
            Constraint::Symbols { names, symbols } if names.contains(name) => Some(symbols),
            _ => None,
        });
        match symbols {
            Some(Symbols::Characters(_)) => ValueType::Characters,
            Some(Symbols::Words(_)) => ValueType::Words,
            None => ValueType::Number,
        }
    }
}

/// The name's constant bounds, or its characters.
fn known(name: &str, facts: &[Fact]) -> Known {
    let characters = facts.iter().find_map(|fact| match fact {
        Fact::OneOf(term, symbols) if term.name == name && facts.contains(&Fact::IsString(term.clone())) => {
            Some(symbols.concat())
        }
        _ => None,
    });
    let mut known = match characters {
        Some(characters) => Known::string(name, characters.chars().collect()),
        None => Known::number(name, None, None),
    };
    // The name alone, or within one operation, such as its length.
    let is_own = |expr: &&Expr| expr.terms().any(|term| term.name == name) && expr.parts().len() <= 2;
    for chain in facts.iter().filter_map(Fact::as_chain).filter(|chain| chain.is_ascending()) {
        let Some(own) = chain.exprs().find(is_own) else { continue };
        // A string's bounds are those of its length, and a number's those of its value.
        let is_length = own.as_term().is_none();
        if is_length == known.is_string {
            known.least = known.least.or(bound(chain.least()));
            known.most = known.most.or(bound(chain.most()));
        }
    }
    known
}

fn bound(expr: &Expr) -> Option<i64> {
    expr.constant()?.try_into().ok()
}

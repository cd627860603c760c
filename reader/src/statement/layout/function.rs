//! The layout of a function's arguments. Examples show their types, and constraints name their lengths.

use anyhow::{Context, bail};
use gridiff_harness::input::Nodes;
use gridiff_harness::input::spec::{
    self, Block, Content, Grid, GridForm, Kind, Line, Literal, Origin, Passing, Stated, Symbols, Times, Word,
};

use serde_json::Value as Json;

use super::argument::SampleArgument;
use super::design::{CALLS, Design};
use super::examples::Examples;
use super::fallback::Fallback;
use super::quantity::{Quantity, ValueType};
use super::shapes::Shapes;
use super::skeleton::Skeleton;
use crate::blocks::inline_repeat;
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, MathTerm};

impl Examples {
    /// With a `design`, these are its constructor's. `task` is the statement's prose, which may name a length too.
    pub(crate) fn skeleton(
        &self,
        design: Option<&Design>,
        nodes_of: &dyn Fn(&str) -> Option<Nodes>,
        facts: &[Fact],
        task: &str,
    ) -> anyhow::Result<Skeleton> {
        let mut inputs = self.inputs.clone();
        for (name, value) in inputs.iter_mut().flat_map(|values| self.names.iter().zip(values)) {
            if nodes_of(name).is_some() {
                drop_nulls(value);
            }
        }
        let mut all = Vec::new();
        for (position, name) in self.names.iter().enumerate() {
            let values = inputs.iter().map(|values| &values[position]).collect();
            all.push(SampleArgument::new(name, values, nodes_of(name))?);
        }
        for (name, values) in design.map(Design::parameters).unwrap_or_default() {
            all.push(SampleArgument::new(name, values, None)?);
        }
        let (arguments, parameters) = all.split_at(self.names.len());
        let mut walk = ArgumentWalk { shapes: Shapes::new(&all, facts, task), skeleton: Skeleton::default() };
        // A single value may be the length of an array before it.
        for argument in arguments {
            if walk.shapes.axes(argument) == 0 {
                walk.declare(argument);
            }
        }
        let mut layout = Vec::new();
        for argument in arguments {
            layout.push(as_in_examples(walk.block(argument)?));
        }
        if let Some(design) = design {
            layout.push(as_in_examples(walk.calls(design, parameters)?));
        }
        let mut skeleton = walk.skeleton;
        skeleton.spec.arguments = Some(as_in_examples(self.names.clone()));
        skeleton.spec.layout = layout;
        skeleton.add_aliases(facts);
        skeleton.add_fallbacks();
        Ok(skeleton)
    }
}

/// Leaves the values of a tree's nodes.
fn drop_nulls(value: &mut Json) {
    if let Json::Array(items) = value {
        items.retain(|item| !item.is_null());
        items.iter_mut().for_each(drop_nulls);
    }
}

fn as_in_examples<T>(part: T) -> Stated<T> {
    Stated::new(part, Origin::Guess("as in the examples".into()))
}

/// The line that declares the quantity.
fn line_of(quantity: &Quantity, content: Content) -> Block {
    let mut line = Line::from(content);
    if quantity.value_type == ValueType::Characters && quantity.is_array() && !quantity.is_string {
        line.passing = Some(Passing::List);
    }
    if quantity.value_type == ValueType::Boolean {
        line.symbols = Some(Symbols::Words(vec!["false".into(), "true".into()]));
    }
    Block::Line(line)
}

fn stated_length(length: &Expr, argument: &SampleArgument) -> anyhow::Result<spec::Expr> {
    length.to_spec().with_context(|| format!("`{}` has a length that no schema describes", argument.name))
}

/// An array as a grid, or as its innermost lists within a repeat for each further axis.
fn array_block(array: &Quantity, argument: &SampleArgument) -> anyhow::Result<Block> {
    let mut lengths = Vec::new();
    for length in &array.lengths {
        lengths.push(stated_length(length, argument)?);
    }
    // Only the innermost lists may differ in length, and no schema has a fourth axis.
    let is_described = match lengths.len() {
        1 | 2 => true,
        3 => argument.shows_one_length(1),
        _ => false,
    };
    if !is_described {
        bail!("`{}` has lists of lists of different lengths, which no schema describes", argument.name);
    }
    if array.is_grid {
        let grid = Grid { name: array.name.clone(), lengths, form: GridForm::Rows };
        return Ok(line_of(array, Content::Grid(grid)));
    }
    let own_length = spec::Expr::length_of(&array.name);
    let innermost = lengths.pop().filter(|length| *length != own_length);
    let mut block = line_of(array, Content::Words(vec![Word::array(&array.name, innermost)]));
    if let Some(nodes) = argument.nodes
        && let Block::Line(line) = &mut block
    {
        line.passing = Some(Passing::Nodes(nodes));
    }
    for count in lengths.into_iter().rev() {
        block = inline_repeat(Times::Counted(count), as_in_examples(block));
    }
    Ok(block)
}

/// Turns arguments into blocks, and declares their quantities on the way.
struct ArgumentWalk<'a> {
    shapes: Shapes<'a>,
    skeleton: Skeleton,
}

impl ArgumentWalk<'_> {
    /// Gives the position of the new quantity.
    fn declare(&mut self, argument: &SampleArgument) -> usize {
        let term = MathTerm::indexed(argument.name, vec![Expr::From(0); self.shapes.axes(argument)]);
        let quantities = &mut self.skeleton.quantities;
        let mut quantity = Quantity::new(argument.name, term, quantities);
        quantity.value_type = argument.value_type;
        quantity.is_string = self.shapes.has_strings(argument);
        match argument.value_type {
            ValueType::Number => quantity.seen_numbers = argument.numbers(),
            ValueType::Characters => {
                quantity.seen_symbols = argument.words().concat().chars().map(String::from).collect();
            }
            ValueType::Decimal | ValueType::Digits | ValueType::Words | ValueType::Boolean => {
                quantity.seen_symbols = argument.words()
            }
        }
        quantities.push(quantity);
        quantities.len() - 1
    }

    fn block(&mut self, argument: &SampleArgument) -> anyhow::Result<Block> {
        if self.shapes.axes(argument) == 0 {
            let single = self.skeleton.find(&MathTerm::named(argument.name))[0];
            return Ok(line_of(single, Content::Words(vec![Word::Value(single.name.clone())])));
        }
        if let Some(members) = self.shapes.members(argument) {
            return self.tuples(argument, &members);
        }
        let position = self.declare_array(argument);
        array_block(&self.skeleton.quantities[position], argument)
    }

    /// The block of a class's calls, in which each method is a kind of line.
    fn calls(&mut self, design: &Design, parameters: &[SampleArgument]) -> anyhow::Result<Block> {
        let mut words = Vec::new();
        for parameter in parameters {
            words.push((parameter.name, self.word(parameter)?));
        }
        let mut kinds = Vec::new();
        for method in &design.methods {
            let own =
                method.parameters.iter().filter_map(|name| words.iter().find(|(known, _)| known == name));
            kinds.push(Kind {
                first: Literal::Text(method.name.clone()),
                words: own.map(|(_, word)| word.clone()).collect(),
            });
        }
        self.skeleton.spec.class = Some(design.class.clone());
        self.skeleton.narrowed.extend(design.unshown.iter().map(|name| format!("no call of {name}")));
        let count = self
            .declare_length(Expr::name(CALLS), &design.call_counts)
            .to_spec()
            .context("`calls` is taken")?;
        Ok(inline_repeat(Times::Counted(count), as_in_examples(Block::Line(Content::Kinds(kinds).into()))))
    }

    /// A method's parameter, which is a single value, one array, or a list of strings or of tuples.
    fn word(&mut self, parameter: &SampleArgument) -> anyhow::Result<Word> {
        if self.shapes.axes(parameter) == 0 {
            let position = self.declare(parameter);
            return Ok(Word::Value(self.skeleton.quantities[position].name.clone()));
        }
        if parameter.depth == 2
            && let Some(members) = self.shapes.members(parameter)
            && let Block::Line(Line { content: Content::Words(mut words), .. }) =
                self.tuples(parameter, &members)?
        {
            return Ok(words.remove(0));
        }
        let position = self.declare_array(parameter);
        let array = &self.skeleton.quantities[position];
        let own_length = spec::Expr::length_of(&array.name);
        match &array.lengths[..] {
            [length] => {
                let length = stated_length(length, parameter)?;
                Ok(Word::array(&array.name, if length == own_length { None } else { Some(length) }))
            }
            [count, _] if array.is_string && !array.is_grid => {
                Ok(Word::Strings { name: array.name.clone(), count: stated_length(count, parameter)? })
            }
            _ => bail!("`{}` has lists of lists, which no schema describes for a method", parameter.name),
        }
    }

    /// Gives the position of the new quantity.
    fn declare_array(&mut self, argument: &SampleArgument) -> usize {
        let position = self.declare(argument);
        let name = self.skeleton.quantities[position].name.clone();
        let axes = self.shapes.axes(argument);
        let is_grid = self.shapes.is_grid(argument);
        let is_one_length_guessed = |depth| {
            self.shapes.has_one_length(argument, depth) && !self.shapes.has_stated_length(argument, depth)
        };
        let is_rectangle_by_name = ["grid", "matrix", "mat", "board"].contains(&argument.name);
        if !is_rectangle_by_name && (1..axes).any(is_one_length_guessed) {
            self.skeleton.narrowed.push(format!("rows of one length in {name}"));
        }
        let mut lengths = Vec::new();
        for depth in 0..axes {
            // Only the innermost lists may each have a length of their own.
            let is_innermost = depth + 1 == axes;
            let is_shared = match depth {
                _ if !is_innermost => true,
                0 => self.shapes.has_stated_length(argument, 0),
                _ => is_grid || self.shapes.has_one_length(argument, depth),
            };
            if is_shared {
                lengths.push(self.shared_length(argument, depth, is_grid));
            } else {
                lengths.push(self.skeleton.quantities[position].own_length());
                let seen = argument.lengths(depth);
                self.skeleton.fallbacks.extend(Fallback::bounds(spec::Expr::length_of(&name), &seen));
            }
        }
        let array = &mut self.skeleton.quantities[position];
        array.is_grid = is_grid;
        array.lengths = lengths;
        array.list = Some(position);
        position
    }

    /// A list of tuples, or one tuple.
    fn tuples(&mut self, argument: &SampleArgument, members: &[String]) -> anyhow::Result<Block> {
        let is_list = argument.depth == 2;
        let count = if is_list { Some(self.shared_length(argument, 0, false)) } else { None };
        let first = self.skeleton.quantities.len();
        let numbers = argument.numbers();
        let mut names = Vec::new();
        for (position, name) in members.iter().enumerate() {
            let term = MathTerm::indexed(argument.name, vec![Expr::Number(position as i128)]);
            let mut member = Quantity::new(name, term, &self.skeleton.quantities);
            member.seen_numbers = numbers.iter().skip(position).step_by(members.len()).copied().collect();
            member.lengths = vec![Expr::Number(members.len() as i128)];
            if let Some(count) = &count {
                member.term.indices.insert(0, Expr::From(0));
                member.lengths.insert(0, count.clone());
                member.list = Some(first);
            }
            names.push(member.name.clone());
            self.skeleton.quantities.push(member);
        }
        Ok(Block::words(match count {
            Some(count) => vec![Word::Array { names, length: Some(stated_length(&count, argument)?) }],
            None => names.into_iter().map(Word::Value).collect(),
        }))
    }

    /// The length that all lists at this depth have: another argument, a formula, or a name of its own.
    fn shared_length(&mut self, argument: &SampleArgument, depth: usize, is_grid: bool) -> Expr {
        if let Some(formula) = self.formula(argument, depth) {
            return self.declare_length(formula, &argument.lengths(depth));
        }
        if depth == 1 && self.shapes.is_square(argument) {
            return self.shared_length(argument, 0, is_grid);
        }
        if let Some(length) = self.length_of_other(argument, depth) {
            return length;
        }
        let axis = if is_grid { grid_axis(depth, self.shapes.axes(argument)) } else { list_axis(depth) };
        self.declare_length(Expr::name(&format!("{}_{axis}", argument.name)), &argument.lengths(depth))
    }

    fn is_declared(&self, term: &MathTerm) -> bool {
        self.skeleton.quantities.iter().any(|known| known.term.name == term.name)
    }

    /// What the facts set the length equal to, but for other lengths.
    fn formula(&self, argument: &SampleArgument, depth: usize) -> Option<Expr> {
        let has_length = |expr: &Expr| expr.parts().iter().any(|part| matches!(part, Expr::Length(_)));
        let formulas =
            self.shapes.equal_lengths(argument, depth).into_iter().filter(|expr| !has_length(expr));
        // The best needs no new name. Then, of `m == edges.length == n - 1`, `n - 1` says more than `m`.
        let best = formulas.min_by_key(|expr| {
            let has_new_name = expr.terms().any(|term| !self.is_declared(term));
            let is_bare_name = expr.as_name().is_some();
            (has_new_name, is_bare_name)
        });
        best.cloned()
    }

    /// The length of an earlier argument that the facts set it equal to.
    fn length_of_other(&self, argument: &SampleArgument, depth: usize) -> Option<Expr> {
        let has_length = |term: &MathTerm| {
            self.skeleton.find(term).iter().all(|other| other.lengths.len() > term.indices.len())
        };
        let equals = self.shapes.equal_lengths(argument, depth).into_iter();
        equals.filter(|expr| expr.terms().all(has_length)).find_map(|expr| self.skeleton.resolve(expr))
    }

    /// Declares the new names in a length, with the values for which it is as the examples have it. Gives the
    /// length in the schema's names.
    fn declare_length(&mut self, length: Expr, seen_lengths: &[i64]) -> Expr {
        for term in length.terms() {
            if !self.is_declared(term) {
                let mut size = Quantity::new(&term.name, term.clone(), &self.skeleton.quantities);
                size.seen_numbers = seen_lengths.iter().filter_map(|&seen| solve(&length, seen)).collect();
                self.skeleton.quantities.push(size);
            }
        }
        self.skeleton.resolve(&length).unwrap_or(length)
    }
}

/// A grid's axes are named from the innermost.
fn grid_axis(depth: usize, axes: usize) -> &'static str {
    match axes - depth {
        1 => "cols",
        2 => "rows",
        _ => "layers",
    }
}

fn list_axis(depth: usize) -> &'static str {
    match depth {
        0 => "len",
        1 => "width",
        _ => "depth",
    }
}

/// The least value of its names for which the length is `seen`. It looks as far as `n / 2 - 1` needs.
fn solve(length: &Expr, seen: i64) -> Option<i64> {
    (0..=2 * (seen + 1)).find(|&value| length.value(&|_| Some(value.into())) == Some(seen.into()))
}

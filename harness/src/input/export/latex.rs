//! A statement's input section and constraints, in LaTeX.

use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::layout::{Block, End, Word};
use crate::input::property::count::Counts;
use crate::input::property::rule::{Property, Wording};
use crate::input::schema::Schema;
use crate::input::variable::{Kind, Limit};

/// The text with all that LaTeX would take for a command made plain.
pub fn latex_escape(text: &str) -> String {
    let plain = |letter: char| match "\\{}$&#^_%~|<>".contains(letter) {
        true => format!("\\symbol{{{}}}", letter as u32),
        false => letter.into(),
    };
    text.chars().map(plain).collect()
}

fn typed(text: &str) -> String {
    format!("\\texttt{{{}}}", latex_escape(text))
}

fn itemize(items: Vec<String>) -> String {
    format!("\\begin{{itemize}}\n\\item {}\n\\end{{itemize}}", items.join("\n\\item "))
}

impl Schema {
    /// The lines of the input and then the constraints, as two lists.
    pub fn latex(&self) -> String {
        let mut sentences = Vec::new();
        for var in self.ids() {
            sentences.extend(self.tell_limits(var));
        }
        for rule in &self.rules {
            sentences.extend(rule.property.sentences(&About {
                schema: self,
                members: &rule.members,
                subject: rule.subject(),
            }));
        }
        let mut distinct = Vec::new();
        for sentence in sentences {
            if !distinct.contains(&sentence) {
                distinct.push(sentence);
            }
        }
        let constraints = if distinct.is_empty() {
            String::new()
        } else {
            format!("\nThese constraints hold.\n{}", itemize(distinct))
        };
        format!("The input has these lines.\n{}{constraints}", itemize(self.tell_blocks(&self.layout)))
    }

    fn tell_name(&self, var: VarId) -> String {
        format!("\\textit{{{}}}", latex_escape(&self[var].name))
    }

    fn tell_names(&self, vars: &[VarId]) -> String {
        vars.iter().map(|&var| self.tell_name(var)).collect::<Vec<_>>().join(", ")
    }

    fn tell_expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) => number.to_string(),
            &Expr::Value(var) => self.tell_name(var),
            Expr::Index(_) => "i".into(),
            &Expr::Sum(index) => format!("\\sum {}", self.tell_operand(&self.sums[index].1)),
            Expr::Apply(Operator::Add, operands) if let Expr::Number(number @ ..0) = operands[1] => {
                format!("{} - {}", self.tell_expr(&operands[0]), number.unsigned_abs())
            }
            Expr::Apply(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.tell_operand(operand));
                match operator {
                    Operator::Add => format!("{left} + {right}"),
                    Operator::Subtract => format!("{left} - {right}"),
                    Operator::Multiply => format!("{left} \\cdot {right}"),
                    Operator::Divide => format!("\\lfloor {left} / {right} \\rfloor"),
                    Operator::Power => format!("{left}^{{{right}}}"),
                    Operator::Min => format!("\\min({left}, {right})"),
                    Operator::Max => format!("\\max({left}, {right})"),
                }
            }
        }
    }

    fn tell_operand(&self, expr: &Expr) -> String {
        if matches!(expr, Expr::Apply(..)) {
            format!("({})", self.tell_expr(expr))
        } else {
            self.tell_expr(expr)
        }
    }

    fn tell_blocks(&self, blocks: &[Block]) -> Vec<String> {
        let tell = |block: &Block| match *block {
            Block::Line(ref words) if words.is_empty() => vec!["A blank line.".into()],
            Block::Line(ref words) => vec![format!("One line with {}.", self.tell_words(words))],
            Block::Kinds { tag, ref lines } => {
                let kind = |(words, index): (&Vec<Word>, i64)| {
                    format!("{} {}", typed(&self[tag].alphabet.word(index)), self.tell_words(&words[1..]))
                };
                vec![format!(
                    "One line of one of these kinds: {}.",
                    lines.iter().zip(0..).map(kind).collect::<Vec<_>>().join("; or ")
                )]
            }
            Block::Rows { grid, is_spaced, has_gaps } => {
                let spaces = if is_spaced { "with" } else { "without" };
                let gaps = if has_gaps { " A blank line follows each layer." } else { "" };
                vec![format!(
                    "A line for each row of {}, {spaces} spaces between its cells.{gaps}",
                    self.tell_grid(grid)
                )]
            }
            Block::Points { grid, is_col_first, base } => {
                let order = if is_col_first { "column and row" } else { "row and column" };
                vec![format!(
                    "A line for each marked cell of {}, with its {order}, counted from ${base}$.",
                    self.tell_grid(grid)
                )]
            }
            Block::Repeat { list, ref body, ref end } => {
                let (len, body) = (&self.list(list).len, self.tell_blocks(body));
                let times = match end {
                    End::Counted if self.is_always_one(len) => return body,
                    End::Counted => format!("${}$", self.tell_expr(len)),
                    End::Line(last) => format!("${}$, until the line {}", self.tell_expr(len), typed(last)),
                    End::Input => format!("${}$, until the input ends", self.tell_expr(len)),
                };
                vec![format!("For each $i$ from $1$ to {times}:\n{}", itemize(body))]
            }
        };
        blocks.iter().flat_map(tell).collect()
    }

    fn is_always_one(&self, len: &Expr) -> bool {
        self.scope_at(0).interval(len).length() == Some(1)
    }

    fn tell_grid(&self, grid: VarId) -> String {
        let lengths = self[grid].lengths();
        let lengths = lengths
            .iter()
            .skip(usize::from(self.is_always_one(&lengths[0])))
            .map(|len| self.tell_operand(len));
        format!("{} (${}$)", self.tell_name(grid), lengths.collect::<Vec<_>>().join(" \\times "))
    }

    fn tell_words(&self, words: &[Word]) -> String {
        words.iter().map(|word| self.tell_word(word)).collect::<Vec<_>>().join(" and ")
    }

    fn tell_word(&self, word: &Word) -> String {
        match *word {
            Word::Value(var) => self.tell_name(var),
            Word::Text(ref text) => typed(text),
            Word::Joined(ref parts) => parts.iter().map(|part| self.tell_word(part)).collect(),

            Word::Words(list) if let Some(string) = self.string_in(list) => {
                format!(
                    "${}$ strings {}, with spaces",
                    self.tell_expr(&self.list(list).len),
                    self.tell_name(string)
                )
            }
            Word::Words(list) | Word::Letters(list) => {
                let (list, spaces) =
                    (self.list(list), if matches!(word, Word::Words(_)) { "with" } else { "without" });
                format!(
                    "${}$ values of {}, {spaces} spaces",
                    self.tell_expr(&list.len),
                    self.tell_names(&list.fields)
                )
            }
        }
    }

    fn tell_limits(&self, var: VarId) -> Vec<String> {
        let (variable, name) = (&self[var], self.tell_name(var));
        let subject = if variable.is_scalar() { name.clone() } else { format!("each cell of {name}") };
        let range = match (&variable.kind, &variable.alphabet) {
            (Kind::List(_), _) => return vec![],

            (_, Alphabet::Numbers(span)) => {
                format!("{subject} is a whole number from ${}$ to ${}$.", span.min, span.max)
            }
            (_, Alphabet::Tiles(tiles)) => {
                format!(
                    "{subject} is one of {}.",
                    tiles.iter().map(|tile| typed(&tile.symbol)).collect::<Vec<_>>().join(", ")
                )
            }
        };
        let side = |expr: &Expr| match (&variable.alphabet, expr) {
            (Alphabet::Tiles(_), &Expr::Number(index)) => typed(&variable.alphabet.word(index as i64)),
            _ => self.tell_expr(expr),
        };
        // Of two variables that limit each other, the later one tells it.
        let is_own =
            |expr: &Expr| expr.variables().all(|other| other < var || self[other].parent != variable.parent);
        let limits = variable.limits.iter().filter_map(|limit| match limit {
            Limit::AtLeast(least) => is_own(least).then(|| format!("${} \\le {name}$.", side(least))),
            Limit::AtMost(most) => is_own(most).then(|| format!("${name} \\le {}$.", side(most))),
            Limit::Ordered(left, right) => {
                Some(format!("${} \\le {}$.", self.tell_expr(left), self.tell_expr(right)))
            }
            Limit::Different(left, right) => Some(format!("${} \\ne {}$.", side(left), side(right))),
        });
        let of_grid = variable.as_grid().into_iter().flat_map(|grid| {
            let fixed = grid.shape.fixed.iter().map(|&(region, cell)| {
                format!("The {} of {name} is {}.", region.name(), typed(&variable.alphabet.word(cell)))
            });
            fixed.chain(Counts(grid.counts.clone()).sentences(&About {
                schema: self,
                members: &[var],
                subject: var,
            }))
        });
        [range].into_iter().chain(limits).chain(of_grid).collect()
    }
}

/// The variables that a property's sentences are about.
struct About<'a> {
    schema: &'a Schema,
    members: &'a [VarId],
    subject: VarId,
}

impl Wording for About<'_> {
    fn names(&self) -> String {
        self.schema.tell_names(self.members)
    }

    fn symbol(&self, value: i64) -> String {
        typed(&self.schema[self.subject].alphabet.word(value))
    }

    fn expression(&self, expr: &Expr) -> String {
        self.schema.tell_expr(expr)
    }
}

//! A statement's input section and constraints, in LaTeX.

use crate::input::alphabet::Alphabet;
use crate::input::expr::{Expr, Operator, VarId};
use crate::input::layout::{Block, End, Word};
use crate::input::property::count::Counts;
use crate::input::property::rule::{Property, Wording};
use crate::input::schema::Schema;
use crate::input::variable::{GridKind, Limit, ROOT, Variable, VariableKind};

/// The text with all that LaTeX would take for a command made plain.
pub fn latex_escape(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.chars() {
        if "\\{}$&#^_%~|<>".contains(letter) {
            plain += &format!("\\symbol{{{}}}", letter as u32);
        } else {
            plain.push(letter);
        }
    }
    plain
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
        let mut text = format!("The input has these lines.\n{}", itemize(self.tell_blocks(&self.layout)));
        let constraints = self.tell_constraints();
        if !constraints.is_empty() {
            text += &format!("\nThese constraints hold.\n{}", itemize(constraints));
        }
        text
    }

    fn tell_constraints(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for var in self.ids() {
            sentences.extend(self.tell_limits(var));
        }
        for rule in &self.rules {
            let about = About { schema: self, members: &rule.members, subject: rule.main_variable() };
            sentences.extend(rule.property.sentences(&about));
        }
        let mut distinct = Vec::new();
        for sentence in sentences {
            if !distinct.contains(&sentence) {
                distinct.push(sentence);
            }
        }
        distinct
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
            &Expr::Value(var) => match self[var].decimals {
                Some(decimals) => format!("10^{{{}}} {}", decimals.places, self.tell_name(var)),
                None => self.tell_name(var),
            },
            Expr::Index(_) => "i".into(),
            &Expr::Recalled { var, shift: 0, .. } => format!("{}_i", self.tell_name(var)),
            &Expr::Recalled { var, shift, .. } => format!("{}_{{i{shift:+}}}", self.tell_name(var)),
            &Expr::Held(pool) => format!("\\text{{the number of {}}}", self.tell_pool(pool)),
            &Expr::Sum(index) => {
                let (_, term) = &self.sums[index];
                format!("\\sum {}", self.tell_operand(term))
            }
            Expr::Apply(Operator::Add, operands) if let Expr::Number(number @ ..0) = operands[1] => {
                format!("{} - {}", self.tell_expr(&operands[0]), number.unsigned_abs())
            }
            Expr::Apply(Operator::Max, operands) if operands[1] == Expr::Number(0) - operands[0].clone() => {
                format!("|{}|", self.tell_expr(&operands[0]))
            }
            Expr::Apply(operator, operands) => {
                let [left, right] = operands.each_ref().map(|operand| self.tell_operand(operand));
                match operator {
                    Operator::Add => format!("{left} + {right}"),
                    Operator::Subtract => format!("{left} - {right}"),
                    Operator::Multiply => format!("{left} \\cdot {right}"),
                    Operator::Divide => format!("\\lfloor {left} / {right} \\rfloor"),
                    Operator::Remainder => format!("{left} \\bmod {right}"),
                    Operator::Power => format!("{left}^{{{right}}}"),
                    Operator::Min => format!("\\min({left}, {right})"),
                    Operator::Max => format!("\\max({left}, {right})"),
                }
            }
        }
    }

    fn tell_pool(&self, pool: usize) -> String {
        let tell = |is_removal: bool| {
            let mut sources = Vec::new();
            for change in self.pools[pool].changes.iter().filter(|change| change.is_removal == is_removal) {
                sources.push(match change.kind {
                    Some(kind) => format!("lines {}", self.tell_symbol(change.var, kind)),
                    None => self.tell_name(change.var),
                });
            }
            sources.join(", ")
        };
        let removed = tell(true);
        let but = if removed.is_empty() { removed } else { format!(", and not yet taken by {removed}") };
        format!("the values given so far by {}{but}", tell(false))
    }

    fn tell_operand(&self, expr: &Expr) -> String {
        if matches!(expr, Expr::Apply(..)) {
            format!("({})", self.tell_expr(expr))
        } else {
            self.tell_expr(expr)
        }
    }

    fn tell_blocks(&self, blocks: &[Block]) -> Vec<String> {
        let mut items = Vec::new();
        for block in blocks {
            match *block {
                Block::Repeat { list, ref body, end: End::Counted }
                    if self.is_always_one(&self.list(list).len) =>
                {
                    items.extend(self.tell_blocks(body));
                }
                _ => items.push(self.tell_block(block)),
            }
        }
        items
    }

    fn tell_block(&self, block: &Block) -> String {
        match *block {
            Block::Line(ref words) if words.is_empty() => "A blank line.".into(),
            Block::Line(ref words) => format!("One line with {}.", self.tell_words(words)),
            Block::Kinds { tag, ref lines } => {
                let mut kinds = Vec::new();
                for (words, kind) in lines.iter().zip(0..) {
                    kinds.push(format!("{} {}", self.tell_symbol(tag, kind), self.tell_words(&words[1..])));
                }
                format!("One line of one of these kinds: {}.", kinds.join("; or "))
            }
            Block::Rows { grid, is_spaced, has_gaps } => {
                let grid = self.tell_grid(grid);
                let spaces = if is_spaced { "with" } else { "without" };
                let gaps = if has_gaps { " A blank line follows each layer." } else { "" };
                format!("A line for each row of {grid}, {spaces} spaces between its cells.{gaps}")
            }
            Block::Points { grid, is_col_first, base } => {
                let grid = self.tell_grid(grid);
                let order = if is_col_first { "column and row" } else { "row and column" };
                format!("A line for each marked cell of {grid}, with its {order}, counted from ${base}$.")
            }
            Block::Repeat { list, ref body, ref end } => {
                let len = self.tell_expr(&self.list(list).len);
                let until = match end {
                    End::Counted => String::new(),
                    End::Line(last) => format!(", until the line {}", typed(last)),
                    End::Input => ", until the input ends".into(),
                };
                format!("For each $i$ from $1$ to ${len}${until}:\n{}", itemize(self.tell_blocks(body)))
            }
        }
    }

    fn is_always_one(&self, len: &Expr) -> bool {
        self.scope_at(ROOT).interval(len).length() == Some(1)
    }

    fn tell_grid(&self, grid: VarId) -> String {
        let mut lengths = self[grid].lengths();
        if self.is_always_one(&lengths[0]) {
            lengths = &lengths[1..];
        }
        let lengths: Vec<_> = lengths.iter().map(|len| self.tell_operand(len)).collect();
        format!("{} (${}$)", self.tell_name(grid), lengths.join(" \\times "))
    }

    fn tell_symbol(&self, var: VarId, value: i64) -> String {
        typed(&self[var].alphabet.word(value))
    }

    fn tell_words(&self, words: &[Word]) -> String {
        words.iter().map(|word| self.tell_word(word)).collect::<Vec<_>>().join(" and ")
    }

    fn tell_word(&self, word: &Word) -> String {
        let len = |list| self.tell_expr(&self.list(list).len);
        let fields = |list| self.tell_names(&self.list(list).fields);
        match *word {
            Word::Value(var) => self.tell_name(var),
            Word::Text(ref text) => typed(text),
            Word::Joined(ref parts) => parts.iter().map(|part| self.tell_word(part)).collect(),
            Word::Words(list) if let Some(string) = self.string_in(list) => {
                format!("${}$ strings {}, with spaces", len(list), self.tell_name(string))
            }
            Word::Words(list) => format!("${}$ values of {}, with spaces", len(list), fields(list)),
            Word::Letters(list) => format!("${}$ values of {}, without spaces", len(list), fields(list)),
        }
    }

    fn tell_limits(&self, var: VarId) -> Vec<String> {
        let variable = &self[var];
        let subject = match variable.kind {
            VariableKind::Scalar => self.tell_name(var),
            VariableKind::Grid(_) => format!("each cell of {}", self.tell_name(var)),
            VariableKind::List(_) => return vec![],
        };
        let mut sentences = vec![format!("{subject} is {}.", tell_values(variable))];
        for demand in &variable.demands {
            sentences.push(demand.item.sentence(&About { schema: self, members: &[var], subject: var }));
        }
        for limit in &variable.limits {
            if self.tells(var, limit) {
                sentences.push(self.tell_limit(var, limit));
            }
        }
        if let Some(grid) = variable.as_grid() {
            sentences.extend(self.tell_grid_rules(var, grid));
        }
        sentences
    }

    /// Of two variables that limit each other, only the later one tells it.
    fn tells(&self, var: VarId, limit: &Limit) -> bool {
        let (Limit::AtLeast(bound) | Limit::AtMost(bound)) = limit else { return true };
        bound.variables().all(|other| other < var || self[other].parent != self[var].parent)
    }

    fn tell_limit(&self, var: VarId, limit: &Limit) -> String {
        let name = self.tell_expr(&Expr::Value(var));
        let side = |expr: &Expr| match *expr {
            Expr::Number(index) if self[var].has_symbols() => self.tell_symbol(var, index as i64),
            _ => self.tell_expr(expr),
        };
        match limit {
            Limit::AtLeast(least) => format!("${} \\le {name}$.", side(least)),
            Limit::AtMost(most) => format!("${name} \\le {}$.", side(most)),
            Limit::Ordered(left, right) => {
                format!("${} \\le {}$.", self.tell_expr(left), self.tell_expr(right))
            }
            Limit::Different(left, right) => format!("${} \\ne {}$.", side(left), side(right)),
        }
    }

    /// Its fixed cells and its counts of tiles.
    fn tell_grid_rules(&self, var: VarId, grid: &GridKind) -> Vec<String> {
        let name = self.tell_name(var);
        let mut sentences = Vec::new();
        for &(region, cell) in &grid.shape.fixed {
            sentences.push(format!("The {} of {name} is {}.", region.name(), self.tell_symbol(var, cell)));
        }
        let about = About { schema: self, members: &[var], subject: var };
        sentences.extend(Counts(grid.counts.clone()).sentences(&about));
        sentences
    }
}

fn tell_values(variable: &Variable) -> String {
    match &variable.alphabet {
        Alphabet::Numbers(span) if let Some(decimals) = variable.decimals => {
            let [least, most] = [span.min, span.max].map(|value| variable.word(value));
            let how_many = if decimals.is_padded { "exactly" } else { "at most" };
            format!(
                "a number from ${least}$ to ${most}$, with {how_many} ${}$ digits after the point",
                decimals.places
            )
        }
        Alphabet::Numbers(span) => format!("a whole number from ${}$ to ${}$", span.min, span.max),
        Alphabet::Tiles(tiles) => {
            let symbols: Vec<_> = tiles.iter().map(|tile| typed(&tile.symbol)).collect();
            format!("one of {}", symbols.join(", "))
        }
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
        self.schema.tell_symbol(self.subject, value)
    }

    fn expression(&self, expr: &Expr) -> String {
        self.schema.tell_expr(expr)
    }

    fn pool(&self, pool: usize) -> String {
        self.schema.tell_pool(pool)
    }
}

#[cfg(test)]
mod tests {
    use crate::input::Schema;

    #[test]
    fn an_absolute_value_stands_between_bars() {
        let schema: Schema = "X Y\n-9 <= X, Y <= 9\n|X - Y| <= 3".parse().unwrap();
        assert!(schema.latex().contains(r"|\textit{X} - \textit{Y}| \le 3"), "{}", schema.latex());
    }
}

//! The layout of a whole program's input, from its format. Constraints and samples tell numbers from strings.

use super::fallback::Fallback;
use super::format::{Format, Node};
use super::lookup::Layout;
use super::observe::{Evidence, observe};
use super::sizes::{equal_to, needs_rows};
use super::variable::{Form, Variable};
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, Operator, Term};

impl Format {
    /// The names in it.
    pub(crate) fn names(&self) -> Vec<String> {
        self.nodes().iter().flatten().flat_map(Node::terms).map(|term| term.name.clone()).collect()
    }

    /// `None` if the format is not understood, or a sample does not have it.
    pub(crate) fn layout(&self, facts: &[Fact], samples: &[&str]) -> Option<Layout> {
        let (nodes, mut layout) = (self.nodes()?, Layout::default());
        nodes.iter().for_each(|node| declare(node, None, &mut layout.variables));
        let evidence = observe(&nodes, &layout, samples)?;
        let terms = layout.variables.iter().map(|variable| variable.term.clone()).collect();
        let mut builder = Builder { layout, facts, evidence, terms };
        builder.blocks(&nodes, "")?;
        builder.layout.add_aliases(facts);
        builder.layout.add_fallbacks();
        Some(builder.layout)
    }
}

fn declare(node: &Node, list: Option<usize>, variables: &mut Vec<Variable>) {
    let inner = if let Node::Repeat { .. } = node { Some(variables.len()) } else { list };
    node.children().iter().for_each(|child| declare(child, inner, variables));
    if let Node::Value(term) = node
        && !variables.iter().any(|known| known.term == *term)
    {
        let fixed = term.indices.iter().filter(|index| !matches!(index, Expr::From(_)));
        let name = fixed.fold(term.name.clone(), |name, index| {
            format!("{name}_{}", index.to_string().replace(" * ", ""))
        });
        variables.push(Variable { list, ..Variable::new(&name, term.clone(), variables) });
    }
}

fn is_integer(word: &str) -> bool {
    word.parse::<i64>().is_ok_and(|number| number.to_string() == word)
}

struct Builder<'a> {
    layout: Layout,
    facts: &'a [Fact],
    /// By variable.
    evidence: Vec<Evidence>,
    /// By variable, its term in the format.
    terms: Vec<Term>,
}

impl Builder<'_> {
    fn blocks(&mut self, nodes: &[Node], indent: &str) -> Option<()> {
        for node in nodes {
            let line = match node {
                Node::Repeat { count, body } if let [Node::Line(words)] = &body[..] => {
                    self.table(count, words)?
                }
                Node::Repeat { count, body } if let [kinds @ Node::Kinds(_)] = &body[..] => {
                    let kinds = kinds.children().iter().map(|kind| self.words(kind.children()));
                    let kinds = kinds.collect::<Option<Vec<_>>>()?.join(" | ");
                    format!("{} times: {kinds}", self.layout.resolve(count)?)
                }
                Node::Repeat { count, body } => {
                    self.layout.lines.push(format!("{indent}{} times:", self.layout.resolve(count)?));
                    self.blocks(body, &format!("{indent}  "))?;
                    continue;
                }
                _ => self.words(node.children())?,
            };
            self.layout.lines.push(format!("{indent}{line}"));
        }
        Some(())
    }

    /// A repeated line. It is a grid if it is one array or string, always of the same length.
    fn table(&mut self, count: &Expr, words: &[Node]) -> Option<String> {
        let (count, line) = (self.layout.resolve(count)?, self.words(words)?);
        if let ([only], [term]) = (words, &words[0].terms()[..]) {
            let var = self.terms.iter().position(|own| own == *term)?;
            let (variable, evidence) = (&mut self.layout.variables[var], &self.evidence[var]);
            let width = match only {
                Node::Repeat { count, .. } if !variable.is_string || evidence.is_glued => Some(count),
                Node::Value(_) => variable.lengths.last(),
                _ => None,
            };
            let varies = |part: &Expr| matches!(part, Expr::Bars(_) | Expr::Call("index", _));
            variable.is_grid = width.is_some_and(|width| !width.parts().into_iter().any(varies))
                && variable.axes().len() == 2
                && !evidence.may_be_absent
                && !needs_rows(self.facts, &term.name, variable.is_string);
            if variable.is_grid {
                return Some(line.replacen('[', &format!("[{count}]["), 1));
            }
        }
        Some(format!("{count} times: {line}"))
    }

    fn words(&mut self, words: &[Node]) -> Option<String> {
        let word = |word: &Node| match word {
            Node::Value(term) => self.value(term, None),
            Node::Repeat { count, body } => {
                let count = self.layout.resolve(count)?;
                let members = body.iter().flat_map(Node::terms).map(|term| self.value(term, Some(&count)));
                let members = members.collect::<Option<Vec<_>>>()?.join(" ");
                Some(if members.contains([' ', '[']) {
                    format!("({members})[{count}]")
                } else {
                    format!("{members}[{count}]")
                })
            }
            Node::Text(text) if is_integer(text) => Some(text.clone()),
            Node::Text(text) => Some(Expr::Symbol(text.clone()).to_string()),
            _ => None,
        };
        Some(words.iter().map(word).collect::<Option<Vec<_>>>()?.join(" "))
    }

    /// Settles the variable's form, and gives its word. `array` is the length of its array, if that is on one line.
    fn value(&mut self, term: &Term, array: Option<&Expr>) -> Option<String> {
        let var = self.terms.iter().position(|own| own == term)?;
        if !self.layout.variables[var].seen.is_empty() {
            // An earlier kind of line has it too.
            return Some(self.layout.variables[var].name.clone());
        }
        let (form, is_string) = self.form_of(var, array.is_some());
        let length = is_string.then(|| self.length_of(var, array.is_some()));
        let (variable, evidence) = (&mut self.layout.variables[var], &self.evidence[var]);
        (variable.form, variable.is_string) = (form, is_string || evidence.is_glued);
        variable.seen = match is_string {
            true => evidence.words.concat().chars().map(String::from).collect(),
            false => evidence.words.clone(),
        };
        let Some(length) = length else {
            variable.lengths.extend(array.cloned());
            return Some(variable.name.clone());
        };
        variable.seen_lengths = evidence.words.iter().map(|word| word.chars().count()).collect();
        variable.term.indices.push(Expr::From(1));
        variable.lengths.push(length.clone().unwrap_or(Expr::Bars(Expr::name(&variable.name).into())));
        if length.is_none() {
            let seen = evidence.words.iter().map(|word| word.chars().count() as i64);
            self.layout.fallbacks.extend(Fallback::bounds(&format!("|{}|", variable.name), seen));
        }
        Some(format!("{}[{}]", variable.name, length.map(|length| length.to_string()).unwrap_or_default()))
    }

    fn means(&self, term: &Term, var: usize) -> bool {
        !term.name.is_empty()
            && self.layout.find(term).iter().any(|found| found.name == self.layout.variables[var].name)
    }

    fn is_length_of(&self, expr: &Expr, var: usize) -> bool {
        matches!(expr, Expr::Length(_) | Expr::Bars(_)) && expr.terms().all(|term| self.means(term, var))
    }

    fn has_length_fact(&self, var: usize) -> bool {
        let mut parts = self
            .facts
            .iter()
            .filter_map(Fact::as_chain)
            .flat_map(|chain| chain.exprs().flat_map(Expr::parts));
        parts.any(|part| self.is_length_of(part, var))
    }

    /// The form of its values, and whether each word of it is a string.
    fn form_of(&self, var: usize, is_in_array: bool) -> (Form, bool) {
        let Evidence { words, is_glued, .. } = &self.evidence[var];
        let own_facts =
            || self.facts.iter().filter(|fact| fact.terms().iter().any(|term| self.means(term, var)));
        let is_called_string = own_facts().any(|fact| match fact {
            Fact::IsString(_) => true,
            Fact::OneOf(term, _) => term.indices.len() > self.terms[var].indices.len() && !is_in_array,
            Fact::Chain(chain) => {
                chain.exprs().any(|expr| matches!(expr, Expr::Length(term) if self.means(term, var)))
            }
            _ => false,
        });
        let is_long = |word: &String| word.chars().count() > 1;
        let has_listed_words =
            own_facts().any(|fact| matches!(fact, Fact::OneOf(_, symbols) if symbols.iter().any(is_long)));
        let is_short = !words.iter().any(is_long) && !self.has_length_fact(var);
        let are_digits = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
        let has_huge_bound = own_facts().filter_map(Fact::as_chain).any(|chain| {
            let is_beyond_64_bits = |bound: &Expr| match bound {
                Expr::Binary(Operator::Power, power) => {
                    power[0] == Expr::Number(10) && power[1].constant() > Some(19)
                }
                _ => false,
            };
            chain.sides.len() == 3
                && chain.sides[1].iter().all(|expr| expr.as_term().is_some())
                && is_beyond_64_bits(&chain.sides[2][0])
        });
        match () {
            () if *is_glued => (Form::Characters, false),
            () if has_huge_bound && !is_called_string && words.iter().all(are_digits) => (Form::Digits, true),
            () if words.iter().all(|word| is_integer(word))
                && (!is_called_string || is_short && is_in_array) =>
            {
                (Form::Number, false)
            }
            () if has_listed_words || is_short && is_in_array => (Form::Words, false),
            () if is_short => (Form::Characters, false),
            () if is_called_string || self.has_length_fact(var) => (Form::Characters, true),
            () if words.iter().all(are_digits) => (Form::Digits, true),
            () if words.iter().all(|word| word.parse::<f64>().is_ok()) => (Form::Words, false),
            () => (Form::Characters, true),
        }
    }

    /// A string's length, if earlier values fix it.
    fn length_of(&mut self, var: usize, is_in_array: bool) -> Option<Expr> {
        let variables = &self.layout.variables;
        let is_known = |length: &Expr| {
            length.terms().all(|term| variables[..var].iter().any(|earlier| earlier.name == term.name))
        };
        let stated = equal_to(self.facts, |expr| self.is_length_of(expr, var)).into_iter();
        let stated = stated.filter_map(|length| self.layout.resolve(length)).find(is_known);
        if is_in_array || self.has_length_fact(var) {
            return stated.filter(|_| !is_in_array);
        }
        let seen = self.evidence[var].as_long_as.as_ref()?.last()?;
        self.layout.narrowed.push(format!("|{}| = {seen}", variables[var].name));
        Some(Expr::name(seen))
    }
}

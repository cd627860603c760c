//! Follows a format through the samples, to see what each of its names holds.

use std::collections::HashMap;
use std::iter::Peekable;

use super::format::Node;
use super::lookup::Layout;
use crate::statement::math::{Expr, Term};

/// What the samples show of one variable.
#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub(super) words: Vec<String>,
    /// Whether its values stand side by side without spaces.
    pub(super) is_glued: bool,
    /// Whether it is in an array that is sometimes empty.
    pub(super) may_be_absent: bool,
    /// The earlier numbers that always equal its word's length.
    pub(super) as_long_as: Option<Vec<String>>,
}

/// By variable. `None` if a sample does not have the format.
pub(super) fn observe(nodes: &[Node], layout: &Layout, samples: &[&str]) -> Option<Vec<Evidence>> {
    let mut observer = Observer {
        layout,
        evidence: vec![Evidence::default(); layout.variables.len()],
        numbers: HashMap::new(),
    };
    for sample in samples {
        let mut lines = sample.lines().filter(|line| !line.trim().is_empty()).peekable();
        observer.numbers.clear();
        observer.lines(nodes, &mut lines).filter(|()| lines.next().is_none())?;
    }
    Some(observer.evidence)
}

struct Observer<'a> {
    layout: &'a Layout,
    evidence: Vec<Evidence>,
    /// The latest value of each name.
    numbers: HashMap<&'a str, i128>,
}

impl Observer<'_> {
    fn lines<'s>(
        &mut self,
        nodes: &[Node],
        lines: &mut Peekable<impl Iterator<Item = &'s str>>,
    ) -> Option<()> {
        for node in nodes {
            match node {
                Node::Repeat { count, body } => {
                    for turn in 1..=self.count(count, node)? {
                        self.numbers.insert("index", turn as i128);
                        self.lines(body, lines)?;
                    }
                }
                Node::Kinds(kinds) => {
                    let first = Node::Text(lines.peek()?.split_whitespace().next()?.into());
                    self.lines(
                        std::slice::from_ref(kinds.iter().find(|kind| kind.children()[0] == first)?),
                        lines,
                    )?
                }
                Node::Line(words)
                    if let [array @ Node::Repeat { count, .. }] = &words[..]
                        && self.count(count, array)? == 0 => {}
                _ => {
                    let mut words: Vec<_> = lines.next()?.split_whitespace().rev().collect();
                    self.words(node.children(), &mut words).filter(|()| words.is_empty())?
                }
            }
        }
        Some(())
    }

    /// `words` is the rest of the line, last word first.
    fn words(&mut self, nodes: &[Node], words: &mut Vec<&str>) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(term) => self.note(term, words.pop()?)?,
                Node::Repeat { count, body } => {
                    let count = self.count(count, node)?;
                    if let ([Node::Value(term)], &[glued]) = (&body[..], &words[..])
                        && count > 1
                        && glued.chars().count() == count
                    {
                        self.evidence_of(term)?.is_glued = true;
                        *words = glued.split_inclusive(|_| true).rev().collect();
                    }
                    (0..count).try_for_each(|_| self.words(body, words))?
                }
                _ => (*node == Node::Text(words.pop()?.into())).then_some(())?,
            }
        }
        Some(())
    }

    fn count(&mut self, count: &Expr, repeat: &Node) -> Option<usize> {
        let count = self.layout.resolve(count)?.value(&|name| self.numbers.get(name).copied())?;
        for term in repeat.terms() {
            self.evidence_of(term)?.may_be_absent |= count == 0;
        }
        // No sample is longer, and a run of empty lines would take no input.
        count.try_into().ok().filter(|&count| count <= 1 << 20)
    }

    fn position_of(&self, term: &Term) -> Option<usize> {
        self.layout.variables.iter().position(|variable| variable.term == *term)
    }

    fn evidence_of(&mut self, term: &Term) -> Option<&mut Evidence> {
        self.position_of(term).map(|position| &mut self.evidence[position])
    }

    fn note(&mut self, term: &Term, word: &str) -> Option<()> {
        let (position, variables) = (self.position_of(term)?, &self.layout.variables);
        let is_length = |name: &String| self.numbers.get(&**name) == Some(&(word.chars().count() as i128));
        let singles = || {
            variables[..position]
                .iter()
                .filter(|earlier| earlier.axes().is_empty())
                .map(|earlier| earlier.name.clone())
                .collect()
        };
        self.evidence[position].as_long_as.get_or_insert_with(singles).retain(is_length);
        self.evidence[position].words.push(word.into());
        self.numbers.extend(word.parse().ok().map(|number| (&*variables[position].name, number)));
        Some(())
    }
}

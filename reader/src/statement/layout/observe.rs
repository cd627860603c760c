//! Follows a format through the samples, to see what each of its names holds.

use std::collections::{HashMap, VecDeque};

use anyhow::ensure;
use gridiff_harness::input::spec;

use super::node::Node;
use super::skeleton::Skeleton;
use crate::statement::math::{Expr, MathTerm};

/// No sample is longer, and a run of empty lines would take no input.
const MOST_REPEATS: usize = 1 << 20;

/// What the samples show of one quantity.
#[derive(Clone, Default)]
pub(super) struct SeenWords {
    pub(super) words: Vec<String>,
    /// Whether its values stand side by side without spaces.
    pub(super) is_glued: bool,
    /// Whether it is in an array that is sometimes empty.
    pub(super) may_be_absent: bool,
    /// The earlier numbers that always equal its word's length. `None` until it has a word.
    pub(super) as_long_as: Option<Vec<String>>,
}

/// By quantity. Fails if a sample does not have the format.
pub(super) fn observe(
    nodes: &[Node],
    skeleton: &Skeleton,
    samples: &[&str],
) -> anyhow::Result<Vec<SeenWords>> {
    let mut observed = vec![SeenWords::default(); skeleton.quantities.len()];
    for (number, sample) in (1..).zip(samples) {
        let lines = sample.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut follower = Follower { skeleton, observed: &mut observed, lines, numbers: HashMap::new() };
        let followed = follower.take_lines(nodes);
        ensure!(followed.is_some() && follower.lines.is_empty(), "sample {number} has other lines");
    }
    Ok(observed)
}

/// How many of these lines the format takes, if they start with it.
pub(super) fn lines_taken(nodes: &[Node], skeleton: &Skeleton, lines: &[&str]) -> Option<usize> {
    let observed = &mut vec![SeenWords::default(); skeleton.quantities.len()];
    let mut follower =
        Follower { skeleton, observed, lines: lines.iter().copied().collect(), numbers: HashMap::new() };
    follower.take_lines(nodes)?;
    Some(lines.len() - follower.lines.len())
}

/// Goes through one sample. A step gives `None` if the sample does not have the format.
struct Follower<'a> {
    skeleton: &'a Skeleton,
    observed: &'a mut [SeenWords],
    /// Those that are left.
    lines: VecDeque<&'a str>,
    /// The latest value of each name.
    numbers: HashMap<&'a str, i128>,
}

impl Follower<'_> {
    fn take_lines(&mut self, nodes: &[Node]) -> Option<()> {
        for node in nodes {
            match node {
                Node::Repeat { count, body } => {
                    for repetition in 1..=self.note_count(count, body)? {
                        self.numbers.insert(spec::Expr::REPETITION, repetition as i128);
                        self.take_lines(body)?;
                    }
                }
                Node::Kinds(kinds) => {
                    let first = Node::Text(self.lines.front()?.split_whitespace().next()?.into());
                    let kind = kinds.iter().find(|kind| kind.children()[0] == first)?;
                    self.take_line(kind.children())?;
                }
                _ => self.take_line(node.children())?,
            }
        }
        Some(())
    }

    fn take_line(&mut self, nodes: &[Node]) -> Option<()> {
        // An empty array has no line.
        if let [Node::Repeat { count, body }] = nodes
            && self.note_count(count, body)? == 0
        {
            return Some(());
        }
        let mut words = self.lines.pop_front()?.split_whitespace().collect();
        self.take_words(nodes, &mut words)?;
        if words.is_empty() { Some(()) } else { None }
    }

    /// `words` is the rest of the line.
    fn take_words(&mut self, nodes: &[Node], words: &mut VecDeque<&str>) -> Option<()> {
        for node in nodes {
            match node {
                Node::Value(term) => self.note_word(term, words.pop_front()?)?,
                Node::Repeat { count, body } => self.take_array(count, body, words)?,
                Node::Text(text) if words.front() == Some(&text.as_str()) => {
                    words.pop_front();
                }
                _ => return None,
            }
        }
        Some(())
    }

    fn take_array(&mut self, count: &Expr, body: &[Node], words: &mut VecDeque<&str>) -> Option<()> {
        let count = self.note_count(count, body)?;
        // `S_1 … S_3` may stand for the one word `abc`.
        if let [Node::Value(term)] = body
            && count > 1
            && words.len() == 1
            && words[0].chars().count() == count
        {
            self.observed[self.position_of(term)?].is_glued = true;
            *words = words[0].split_inclusive(|_| true).collect();
        }
        for _ in 0..count {
            self.take_words(body, words)?;
        }
        Some(())
    }

    /// Gives the value of a repeat's count, and notes if the body is absent.
    fn note_count(&mut self, count: &Expr, body: &[Node]) -> Option<usize> {
        let count = self.skeleton.resolve(count)?.value(&|name| self.numbers.get(name).copied())?;
        for term in body.iter().flat_map(Node::terms) {
            self.observed[self.position_of(term)?].may_be_absent |= count == 0;
        }
        usize::try_from(count).ok().filter(|&count| count <= MOST_REPEATS)
    }

    fn note_word(&mut self, term: &MathTerm, word: &str) -> Option<()> {
        let position = self.position_of(term)?;
        let quantities = &self.skeleton.quantities;
        let observed = &mut self.observed[position];
        let sizes = observed.as_long_as.get_or_insert_with(|| {
            let singles = quantities[..position].iter().filter(|earlier| !earlier.is_array());
            singles.map(|single| single.name.clone()).collect()
        });
        let length = word.chars().count() as i128;
        sizes.retain(|size| self.numbers.get(size.as_str()) == Some(&length));
        observed.words.push(word.into());
        if let Ok(number) = word.parse() {
            self.numbers.insert(&quantities[position].name, number);
        }
        Some(())
    }

    fn position_of(&self, term: &MathTerm) -> Option<usize> {
        self.skeleton.quantities.iter().position(|quantity| quantity.term == *term)
    }
}

//! A whole schema, and its text.

use std::fmt;

use super::constraint::Constraint;
use super::layout::Block;
use super::origin::{Origin, Stated};

/// The lines of an input, and what holds for their values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    /// The names of a function's arguments. Without them, a whole program reads the input.
    pub arguments: Option<Stated<Vec<String>>>,
    /// With it, the arguments are its constructor's, and the last block has the calls of its methods.
    pub class: Option<String>,
    pub layout: Vec<Stated<Block>>,
    pub constraints: Vec<Stated<Constraint>>,
}

impl Spec {
    /// No schema has more lines.
    pub const MOST_LINES: usize = 500;
    /// No line of a schema's text is longer, with its comment.
    pub const MOST_LINE_BYTES: usize = 4000;

    pub fn constrain(&mut self, constraint: Constraint, origin: Origin) {
        self.constraints.push(Stated::new(constraint, origin));
    }

    /// The text of all but the constraints, line by line.
    pub fn layout_lines(&self) -> Vec<Stated<String>> {
        let mut lines = Vec::new();
        if let Some(Stated { item: names, origin }) = &self.arguments {
            let callee = self.class.as_ref().map_or("arguments".into(), |name| format!("class {name}"));
            lines.push(Stated::new(format!("{callee}({})", names.join(", ")), origin.clone()));
        }
        for block in &self.layout {
            lines.extend(block.lines());
        }
        lines
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in self.layout_lines() {
            writeln!(f, "{}", line.item)?;
        }
        writeln!(f)?;
        for constraint in &self.constraints {
            writeln!(f, "{}", constraint.item)?;
        }
        Ok(())
    }
}

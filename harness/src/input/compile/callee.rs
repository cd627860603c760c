//! What the compiled layout tells of a function's or a class's arguments.

use crate::input::callee::{Callee, Method, Nodes};
use crate::input::codec::ClassLayout;
use crate::input::layout::{Block, Word};
use crate::input::schema::Schema;

impl Schema {
    /// Adds which arguments are nodes, and which methods there are.
    pub(super) fn describe(&self, callee: &mut Callee, layout: &[Block]) {
        for (argument, block) in callee.arguments.iter_mut().zip(layout) {
            argument.nodes = self.nodes_in(block);
            argument.is_repeated = argument.nodes.is_some() && matches!(block, Block::Repeat { .. });
        }
        if let Some(class) = &mut callee.class
            && let Some(calls) = ClassLayout::of(layout)
        {
            for (index, words) in (0..).zip(calls.methods) {
                class.methods.push(Method {
                    name: self[calls.tag].alphabet.word(index).into(),
                    arity: words.len() - 1,
                });
            }
        }
    }

    fn nodes_in(&self, block: &Block) -> Option<Nodes> {
        match block {
            Block::Line(words) if let [Word::Words(list)] = words[..] => self.list(list).nodes,
            Block::Repeat { body, .. } if let [only] = &body[..] => self.nodes_in(only),
            _ => None,
        }
    }
}

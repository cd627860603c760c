//! Binary trees as JSON, level by level. A number stands for the node with that value.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::gridiff_driver::{fail, Json};
use super::TreeNode;

type Tree = Option<Rc<RefCell<TreeNode>>>;

const MOST_NODES: usize = 2_000_000;

thread_local! {
    /// The last tree that was read, and whether a later argument has named a node by its value.
    static LAST: RefCell<(Tree, bool)> = const { RefCell::new((None, false)) };
}

fn leaf(val: i32) -> Rc<RefCell<TreeNode>> {
    Rc::new(RefCell::new(TreeNode { val, left: None, right: None }))
}

/// Its nodes and their missing children, level by level.
fn places(root: &Tree) -> Vec<Tree> {
    let mut places = vec![root.clone()];
    let mut next = 0;
    while let Some(place) = places.get(next).cloned() {
        if let Some(node) = place {
            places.extend([node.borrow().left.clone(), node.borrow().right.clone()]);
        }
        if places.len() > 2 * MOST_NODES {
            fail("the result has a cycle");
        }
        next += 1;
    }
    places
}

impl Json for Option<i32> {
    fn read(text: &mut &str) -> Option<Self> {
        match text.trim_start().strip_prefix("null") {
            Some(rest) => *text = rest,
            None => return i32::read(text).map(Some),
        }
        Some(None)
    }

    fn write(&self, out: &mut String) {
        match self {
            Some(value) => value.write(out),
            None => ().write(out),
        }
    }
}

impl Json for Tree {
    fn read(text: &mut &str) -> Option<Self> {
        if !text.trim_start().starts_with('[') {
            let val = i32::read(text)?;
            let nodes = LAST.with_borrow_mut(|(root, is_by_value)| {
                *is_by_value = true;
                places(root)
            });
            return Some(
                nodes.into_iter().flatten().find(|node| node.borrow().val == val).or(Some(leaf(val))),
            );
        }
        let mut nodes = Vec::<Option<i32>>::read(text)?.into_iter().map(|value| value.map(leaf));
        let root = nodes.next().flatten();
        let mut parents: VecDeque<_> = root.iter().cloned().collect();
        while let Some(parent) = parents.pop_front() {
            let mut parent = parent.borrow_mut();
            parent.left = nodes.next().flatten();
            parent.right = nodes.next().flatten();
            parents.extend(parent.left.iter().chain(&parent.right).cloned());
        }
        LAST.set((root.clone(), false));
        Some(root)
    }

    fn write(&self, out: &mut String) {
        let value = |place: &Tree| place.as_ref().map(|node| node.borrow().val);
        if LAST.with_borrow(|(_, is_by_value)| *is_by_value) {
            return value(self).write(out);
        }
        let mut values: Vec<_> = places(self).iter().map(value).collect();
        while values.last() == Some(&None) {
            values.pop();
        }
        values.write(out);
    }
}

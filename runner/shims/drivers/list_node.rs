//! Linked lists as JSON.

use super::gridiff_driver::Json;
use super::ListNode;

impl Json for Option<Box<ListNode>> {
    fn read(text: &mut &str) -> Option<Self> {
        let mut head = None;
        for val in Vec::read(text)?.into_iter().rev() {
            head = Some(Box::new(ListNode { val, next: head }));
        }
        Some(head)
    }

    fn write(&self, out: &mut String) {
        let nodes = std::iter::successors(self.as_deref(), |node| node.next.as_deref());
        nodes.map(|node| node.val).collect::<Vec<_>>().write(out);
    }
}

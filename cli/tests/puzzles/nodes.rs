//! Binary trees, linked lists and design classes, in each language that runs functions.

use crate::Scratch;

pub(crate) const MIRROR: &str = "Given the `root` of a binary tree and the `head` of a linked list, mirror the tree, add the list's length \
    to the root, and return it.\n\n**Example 1:**\n\n```\nInput: root = [1,2,3,null,4], head = [7]\nOutput: [2,3,2,null,null,4]\n```\n\n\
    **Constraints:**\n\n- The number of nodes in the `root` tree is in the range `[0, 30]`.\n\
    - The number of nodes in the `head` list is in the range `[0, 5]`.\n- `0 <= Node.val <= 9`\n";

pub(crate) const MIRRORING: [(&str, &str); 5] = [
    (
        "my.py",
        "class Solution:\n    def mirror(self, root, head):\n        if root:\n            \
         root.left, root.right = self.mirror(root.right, None), self.mirror(root.left, None)\n        \
         while root and head:\n            root.val, head = root.val + 1, head.next\n        return root\n",
    ),
    (
        "my.cpp",
        "class Solution { public: TreeNode* mirror(TreeNode* root, ListNode* head) { if (!root) return root;\n\
         swap(root->left, root->right); mirror(root->left, 0); mirror(root->right, 0);\n\
         for (; head; head = head->next) root->val++; return root; } };\n",
    ),
    (
        "Solution.java",
        "class Solution { public TreeNode mirror(TreeNode root, ListNode head) { if (root == null) return null;\n\
         int val = root.val; for (; head != null; head = head.next) val++;\n\
         return new TreeNode(val, mirror(root.right, null), mirror(root.left, null)); } }\n",
    ),
    (
        "my.js",
        "var mirror = function(root, head) { if (!root) return null; for (; head; head = head.next) root.val++;\n\
         return new TreeNode(root.val, mirror(root.right, null), mirror(root.left, null)); };\n",
    ),
    (
        "my.rs",
        "use std::{cell::RefCell, rc::Rc};\nimpl Solution {\n\
         pub fn mirror(root: Option<Rc<RefCell<TreeNode>>>, mut head: Option<Box<ListNode>>) -> Option<Rc<RefCell<TreeNode>>> {\n\
         let node = root?; let mut it = node.borrow_mut(); while let Some(first) = head { it.val += 1; head = first.next; }\n\
         (it.left, it.right) = (Self::mirror(it.right.take(), None), Self::mirror(it.left.take(), None));\n\
         drop(it); Some(node) } }\n",
    ),
];

pub(crate) const TALLY: &str = "Implement the `Tally` class:\n\n- `Tally(int start)` Starts each count at `start`.\n\
    - `void addWord(String word, int times)` Adds `times` to the count of `word`.\n\
    - `int countOf(String word)` Returns the count of `word`.\n\n**Example 1:**\n\n```\nInput\n\
    [\"Tally\", \"addWord\", \"countOf\"]\n[[1], [\"ab\", 2], [\"ab\"]]\nOutput\n[null, null, 3]\n```\n\n**Constraints:**\n\n\
    - `0 <= start, times <= 9`\n- `1 <= word.length <= 3`\n- `word` consists of lowercase English letters.\n\
    - At most `100` calls will be made to `addWord` and `countOf`.\n";

pub(crate) const TALLYING: [(&str, &str); 5] = [
    (
        "my.py",
        "class Tally:\n    def __init__(self, start):\n        self.start, self.counts = start, Counter()\n    \
         def addWord(self, word, times):\n        self.counts[word] += times\n    \
         def countOf(self, word):\n        return self.start + self.counts[word]\n",
    ),
    (
        "my.cpp",
        "class Tally { int start; map<string, int> counts; public: Tally(int start) : start(start) {}\n\
         void addWord(string word, int times) { counts[word] += times; }\n\
         int countOf(const string& word) { return start + counts[word]; } };\n",
    ),
    (
        "Tally.java",
        "class Tally { int start; Map<String, Integer> counts = new HashMap<>(); public Tally(int start) { this.start = start; }\n\
         public void addWord(String word, int times) { counts.merge(word, times, Integer::sum); }\n\
         public int countOf(String word) { return start + counts.getOrDefault(word, 0); } }\n",
    ),
    (
        "my.js",
        "var Tally = function(start) { this.start = start; this.counts = new Map(); };\n\
         Tally.prototype.addWord = function(word, times) { this.counts.set(word, this.countOf(word) + times); };\n\
         Tally.prototype.countOf = function(word) { return this.counts.get(word) ?? this.start; };\n\
         new Tally(1).absent();\n",
    ),
    (
        "my.rs",
        "struct Tally(i32, std::collections::HashMap<String, i32>);\nimpl Tally {\n\
         fn new(start: i32) -> Self { Self(start, Default::default()) }\n\
         fn add_word(&mut self, word: String, times: i32) { *self.1.entry(word).or_default() += times; }\n\
         fn count_of(&self, word: String) -> i32 { self.0 + self.1.get(&word).unwrap_or(&0) } }\n",
    ),
];

/// The first solution, in Python, is the reference.
pub(crate) fn all_agree(statement: &str, solutions: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(solutions);
    scratch.write("s.md", statement);
    for (name, _) in &solutions[1..] {
        scratch.run(&format!("hunt s.md {name} --reference my.py --seed 1 --cases 60 --no-sanitizers"), 0);
    }
    scratch
}

#[test]
fn trees_and_lists_are_passed_shrunk_and_drawn() {
    let scratch = all_agree(MIRROR, &MIRRORING);
    scratch
        .write("wrong.py", &MIRRORING[0].1.replace("if root:", "if root and (root.left or root.val != 1):"));
    let (report, _) = scratch.run("hunt s.md wrong.py --reference my.py --seed 1 --cases 2000", 1);
    assert!(
        report.contains("    1\n    └─right─ 0\n") && report.contains("Input\n[1,null,0]\n[]\n"),
        "{report}"
    );
}

#[test]
fn the_calls_of_a_class_are_made_shrunk_and_listed() {
    let scratch = all_agree(TALLY, &TALLYING);
    scratch.write("wrong.py", &TALLYING[0].1.replace("+= times", "= times"));
    let (report, _) = scratch.run("hunt s.md wrong.py --reference my.py --seed 1 --cases 2000", 1);
    assert!(
        report
            .contains("[\"Tally\",\"addWord\",\"addWord\",\"countOf\"]\n[[0],[\"a\",1],[\"a\",0],[\"a\"]]\n"),
        "{report}"
    );
    assert!(report.contains("countOf(\"a\") → 0, expected 1"), "{report}");
}

#[test]
fn state_that_survives_a_call_fails_on_leetcode_alone() {
    let stale = TALLYING[0].1.replace("self.start, self.counts = start, Counter()", "self.start = start")
        + "    counts = Counter()\n";
    let scratch = Scratch::with(&[("s.md", TALLY), ("right.py", TALLYING[0].1), ("my.py", &stale)]);
    let report = scratch.hunt("s.md my.py --reference right.py", 1);
    let input = report["input"].as_str().unwrap();
    assert!(
        input.lines().count() == 4 && report["detail"].as_str().unwrap().contains("survives"),
        "{report}"
    );
    scratch.write("both.in", input);
    assert_eq!(scratch.hunt("s.md my.py --reference right.py --from both.in", 1)["got"], report["got"]);
    scratch.hunt("s.md right.py --reference right.py --from both.in", 0);
    assert_eq!(scratch.hunt("s.md my.py", 1)["verdict"], "wrong-answer");
    scratch.hunt("s.md my.py --reference right.py --judge programmers", 0);
}

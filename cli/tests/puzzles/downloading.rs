//! Solutions whose build downloads something. `.ci/languages` runs these.

use crate::judges::with_statement;
use crate::nodes::{MIRROR, MIRRORING, TALLY, TALLYING, all_agree};

#[test]
#[ignore = "it downloads crates"]
fn a_rust_solution_gets_the_judges_crates() {
    let source = "use itertools::Itertools;\nfn main() { proconio::input! { t: usize, cases: [[u64]; t] }\n\
                  println!(\"{}\", cases.iter().map(|a| a[0].max(a[1])).join(\"\\n\")); }\n";
    let report = with_statement(&[("my.rs", source)]).hunt("s.md my.rs", 1);
    assert!(report["detail"].as_str().unwrap().starts_with("my.rs:3: panic"), "{report}");
}

#[test]
#[ignore = "it downloads a package from npm"]
fn typescript_takes_nodes_and_classes() {
    let mirroring = "function mirror(root: TreeNode | null, head: ListNode | null): TreeNode | null { if (!root) return null;\n\
         for (; head; head = head.next) root.val++;\n\
         return new TreeNode(root.val, mirror(root.right, null), mirror(root.left, null)); }\n";
    all_agree(MIRROR, &[MIRRORING[0], ("my.ts", mirroring)]);
    let tallying = "class Tally { private counts = new Map<string, number>(); constructor(private start: number) {}\n\
         addWord(word: string, times: number): void { this.counts.set(word, this.countOf(word) + times); }\n\
         public countOf(word: string): number { return this.counts.get(word) ?? this.start; } }\n";
    all_agree(TALLY, &[TALLYING[0], ("my.ts", tallying)]);
}

//! Linked lists and binary trees among a function's arguments. To the rest of the reader they are arrays of values,
//! so what a statement says of their nodes is reworded as it would be said of arrays.

use anyhow::ensure;
use gridiff_harness::input::Nodes;
use gridiff_harness::input::property::{DISTINCT, SEARCH_TREE};
use gridiff_harness::input::spec::{Constraint, Origin, Stated};

use super::doubts::Doubt;
use super::layout::Examples;
use super::page::{Page, PageLine};
use super::patterns::regex;

/// The arguments that are nodes, by name.
pub(crate) struct NodeArguments {
    structures: Vec<NodeArgument>,
    /// The single numbers that stand for a node, and so have no limits of their own.
    single_nodes: Vec<String>,
}

struct NodeArgument {
    name: String,
    nodes: Nodes,
    /// The argument, or each of its items if it is a list of structures.
    term: String,
}

impl NodeArguments {
    /// Fails for nodes that are neither LeetCode's `ListNode` nor its `TreeNode`.
    pub(crate) fn of(page: &Page, examples: &Examples) -> anyhow::Result<Self> {
        let text = page.text();
        let has_trees =
            regex!(r"(?i)\bbinary (\w+ )?trees?\b|\bBSTs?\b|\broot`? of (a|the) tree").is_match(&text);
        let has_lists = regex!(r"(?i)linked.list").is_match(&text);
        let is_root = |name: &str| regex!(r"^(root\d?|\w+Root|tree\d?|trees|t\d)$").is_match(name);
        let has_root = examples.names.iter().any(|name| is_root(name));
        let mut arguments = Vec::new();
        for (position, name) in examples.names.iter().enumerate() {
            let Some(depth) = examples.depth_of_numbers(position) else { continue };
            let is_named_as_root = !has_root && text.contains("roots of two") && depth == 1;
            let nodes = if has_trees && (is_root(name) || is_named_as_root) {
                Nodes::Tree
            } else if has_lists && regex!(r"^(head\w?|l\d|list\w)$").is_match(name) {
                Nodes::LinkedList
            } else {
                continue;
            };
            let term = if depth == 1 { name.clone() } else { format!("{name}[i]") };
            arguments.push(NodeArgument { name: name.clone(), nodes, term });
        }
        let other_nodes = regex!(
            r"(?i)\bn-ary tree|\b(class|struct) Node\b|random pointer|(circular|doubly.) ?linked list|not passed as a parameter|custom (judge|test)"
        );
        let is_about_nodes = !arguments.is_empty() || has_root || text.contains("Node.val");
        ensure!(
            !is_about_nodes || !other_nodes.is_match(&text),
            "this problem's nodes are no plain linked list and no binary tree, which are all that gridiff makes"
        );
        let is_limited = |name: &str| {
            page.constraints.iter().any(|line| line.text.contains("<=") && has_word(&line.text, name))
        };
        let mut single_nodes = examples.names.clone();
        single_nodes
            .retain(|name| ["p", "q", "u", "target", "start"].contains(&&**name) && !is_limited(name));
        single_nodes.retain(|name| arguments.iter().all(|argument| argument.name != *name));
        Ok(Self { structures: arguments, single_nodes })
    }

    pub(crate) fn nodes_of(&self, name: &str) -> Option<Nodes> {
        Some(self.structures.iter().find(|argument| argument.name == name)?.nodes)
    }

    pub(crate) fn reword(&self, constraints: &mut Vec<PageLine>) {
        let mut reworded = Vec::new();
        for line in constraints.drain(..) {
            match self.as_of_arrays(&line.text) {
                Some(texts) => reworded.extend(texts.into_iter().map(|text| line.with_text(text))),
                None => reworded.push(line),
            }
        }
        *constraints = reworded;
    }

    /// One sentence for each argument that this one is about. `None` if it is about none.
    fn as_of_arrays(&self, sentence: &str) -> Option<Vec<String>> {
        let count = r"^(?:the )?(?:total )?number of (?:the )?nodes? (?:in|of) .+? (?:is|are|will be)";
        let plain = sentence.replace('`', "");
        let plain = plain.trim_end_matches('.');
        let value = regex!(r"\b\w+\.(val|value)\b");
        // `#` stands for the argument.
        let wordings = [
            (format!(r"{count} (?:in |within )?the range (?:of )?\[(.+?), ?(.+?)\]$"), "`$1 <= #.length <= $2`"),
            (format!(r"{count} between (.+) and (.+)$"), "`$1 <= #.length <= $2`"),
            (format!(r"{count} (?:at most|no more than) (.+)$"), "`1 <= #.length <= $1`"),
            (format!(r"{count} (?:in the |equal to )?(\w+)$"), "`$1 == #.length`"),
            (r"^(?:each|the|both) (?:\w+ )?(?:trees?|lists?) (?:has|have|will have) between (.+) and (.+) nodes$".into(), "`$1 <= #.length <= $2`"),
            (r"^(?:all|each|every|the) [\w. ']*\b(?:values?|val)\b[\w. ']* (?:unique|distinct)$|^node\.val is unique$|^(?:each|every|all the) nodes? [\w ]*(?:has|have) (?:a )?(?:unique|distinct) values?$".into(), "All the values of `#` are unique."),
            (r"^(?:each|every|both|all|the) [\w' ]*\bvalues?\b[\w' ]* (?:between|in the range) \[(.+?), ?(.+?)\]$".into(), "`$1 <= #[i] <= $2`"),
            (r"^(?:the|both|each) (?:linked )?lists? (?:is|are) (?:guaranteed to be )?(sorted in [\w -]+ order)$".into(), "`#` is $1."),
        ];
        let has_node = regex!(
            r"(?i)^(?:both |all )?(\w+(?:\[i\])?(?: and \w+)?) (?:(?:will |is guaranteed to |are guaranteed to )?exists?|are values|is a value|is the value of a node) in the (?:tree|BST|list)$"
        );
        if let (Some(found), [only]) = (has_node.captures(plain), &self.structures[..]) {
            return Some(vec![format!("`{}` is in `{}`.", found[1].replace(" and ", "`, `"), only.name)]);
        }
        let named: Vec<_> =
            self.structures.iter().filter(|argument| has_word(plain, &argument.name)).collect();
        let meant = if named.is_empty() { self.structures.iter().collect() } else { named };
        if meant.is_empty() {
            return None;
        }
        let is_about_nodes = regex!(r"(?i)node|\btrees?\b|\blists?\b|\bBST\b|\.val").is_match(plain);
        for (wording, template) in wordings {
            let wording = regex_lite::Regex::new(&format!("(?i){wording}")).expect("the wordings are valid");
            if is_about_nodes && wording.is_match(plain) {
                let reworded = wording.replace(plain, template);
                return Some(meant.iter().map(|argument| reworded.replace('#', &argument.term)).collect());
            }
        }
        if value.is_match(plain) {
            let of = |argument: &&NodeArgument| {
                let index = if argument.term == argument.name { "i" } else { "j" };
                value.replace_all(sentence, format!("{}[{index}]", argument.term)).into()
            };
            let mut sentences: Vec<_> = meant.iter().map(of).collect();
            if plain.contains("<=") {
                sentences
                    .extend(self.single_nodes.iter().map(|name| value.replace_all(sentence, name).into()));
            }
            return Some(sentences);
        }
        // The schema has this from `search_trees`.
        let says_search_tree =
            regex!(r"(?i)^[\w ]+ (is|are) (guaranteed to be )?(a )?(valid )?(binary search trees?|BSTs?)$");
        if says_search_tree.is_match(plain) { Some(vec![]) } else { None }
    }

    /// What the statement says of all its trees, if it calls them search trees.
    pub(crate) fn search_trees(&self, page: &Page) -> Vec<Stated<Constraint>> {
        let given = regex!(
            r"(?i)\b(roots?(?: node)?`? of|given|is guaranteed to be|`root` is) (an?|the|two) (valid |unique |balanced )?(binary search tree|BST)"
        );
        let text = page.text();
        let Some(found) = given.find(&text) else { return vec![] };
        let mut constraints = Vec::new();
        for tree in self.structures.iter().filter(|argument| argument.nodes == Nodes::Tree) {
            for property in [SEARCH_TREE, DISTINCT] {
                if property == SEARCH_TREE || !text.contains("duplicates") {
                    let constraint = Constraint::property(property.name, &[&tree.name]);
                    constraints.push(Stated::new(constraint, Origin::Sentence(found.as_str().into())));
                }
            }
        }
        constraints
    }

    /// On what the story says of their shape, which no schema can state.
    pub(crate) fn doubts(&self, page: &Page) -> Vec<Doubt> {
        let shape = regex!(
            r"(?i)\b(root`? of|given) (an?|the) (non-empty )?(perfect|complete|full|special|balanced) [\w ]*tree|\blinked list (of|with) even length|\bleading zero"
        );
        let story = page.story.iter().flat_map(|line| super::grammar::sentences(&line.text));
        let doubted = story.filter(|sentence| !self.structures.is_empty() && shape.is_match(sentence));
        doubted.map(|sentence| Doubt::about_every_input(sentence.replace('`', ""))).collect()
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric()).any(|own| own == word)
}

//! Which of a source's functions the judge calls.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{anyhow, bail, ensure};

use super::build::Call;
use super::outline::Callable;
use super::tokens::is_word_letter;

/// The class that LeetCode calls a method of.
pub(crate) const CLASS: &str = "Solution";

/// The function that Programmers calls.
const FUNCTION: &str = "solution";

/// The functions outside a class that a judge may call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FreeFunctions {
    OnlySolution,
    OfAnyName,
}

/// Why a source has no function that a judge could call. It may be a whole program.
#[derive(Debug)]
pub(crate) struct NothingToCall(pub(crate) String);

impl fmt::Display for NothingToCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(cause) = self;
        f.write_str(cause)
    }
}

impl std::error::Error for NothingToCall {}

/// The one function that takes the call's arguments and is no helper of another.
pub(crate) fn entry_point<'a>(
    functions: &[Callable<'a>],
    free: FreeFunctions,
    call: &Call,
) -> anyhow::Result<Callable<'a>> {
    let graph = CallGraph::of(functions);
    let candidates = best_candidates(functions, &graph, free, call);
    if functions.iter().any(Callable::constructs_class_from_arguments) {
        bail!(design_refusal(CLASS));
    }
    let entry = match candidates.first() {
        Some(&first) if !graph.is_helper(first) => &functions[first],
        _ => bail!(NothingToCall(absence(functions, free))),
    };
    if let Some(node) = entry.node_type() {
        bail!(
            "`{}` takes or returns a `{node}`. Of structures of nodes, only `ListNode` and `TreeNode` are supported",
            entry.name
        );
    }
    let described: Vec<_> = candidates.iter().map(|&index| functions[index].describe()).collect();
    let list = described.join(" and ");
    if !entry.takes(call.callee.arguments.len()) {
        let cause = format!(
            "the puzzle's arguments are ({}), but the source has {list}",
            call.callee.names().join(", ")
        );
        let is_meant_for_a_judge = entry.owner.is_some() || entry.name == FUNCTION;
        return Err(if is_meant_for_a_judge { anyhow!(cause) } else { NothingToCall(cause).into() });
    }
    ensure!(
        candidates.len() == 1,
        "cannot tell which of {list} to call; remove all but one, or make them private"
    );
    Ok(entry.clone())
}

/// The indices of the functions that fit the call best. An earlier preference outweighs all later ones.
fn best_candidates(
    functions: &[Callable],
    graph: &CallGraph,
    free: FreeFunctions,
    call: &Call,
) -> Vec<usize> {
    let mut candidates: Vec<_> =
        (0..functions.len()).filter(|&index| is_offered(functions, index, free)).collect();
    prefer(&mut candidates, |index| functions[index].is_public);
    prefer(&mut candidates, |index| !graph.is_helper(index));
    prefer(&mut candidates, |index| functions[index].name == FUNCTION);
    prefer(&mut candidates, |index| functions[index].takes(call.callee.arguments.len()));
    prefer(&mut candidates, |index| !functions[index].is_test_code());
    prefer(&mut candidates, |index| functions[index].has_names_of(call));
    candidates
}

/// Keeps only the better candidates, if there are any.
fn prefer(candidates: &mut Vec<usize>, is_better: impl Fn(usize) -> bool) {
    if candidates.iter().any(|&index| is_better(index)) {
        candidates.retain(|&index| is_better(index));
    }
}

/// Whether it stands where a judge looks, and no later definition replaces it.
fn is_offered(functions: &[Callable], index: usize, free: FreeFunctions) -> bool {
    let function = &functions[index];
    let is_replaced = functions[index + 1..].iter().any(|later| later.replaces(function));
    let is_in_place = match function.owner {
        Some(owner) => owner == CLASS && !function.is_constructor(),
        None => function.name == FUNCTION || free == FreeFunctions::OfAnyName,
    };
    is_in_place && function.name != "main" && !is_replaced
}

/// Why a source has nothing to call.
fn absence(functions: &[Callable], free: FreeFunctions) -> String {
    let is_program = functions.iter().any(|function| function.name == "main");
    let last_class = functions.iter().rev().find_map(|function| function.owner);
    if let Some(class) = last_class
        && class != CLASS
        && !is_program
    {
        return design_refusal(class);
    }
    match free {
        FreeFunctions::OfAnyName => "the puzzle calls a function, but the source defines none".into(),
        FreeFunctions::OnlySolution => format!(
            "the puzzle calls a function, but the source has neither a `{CLASS}` with a public method \
             nor a function `{FUNCTION}`"
        ),
    }
}

fn design_refusal(class: &str) -> String {
    format!(
        "`{class}` looks like a design class, which is constructed and then called many times. \
         But the puzzle has a single call, of a method of `{CLASS}` or of a function"
    )
}

/// Rust's templates have `max_size` where the statement has `maxSize`.
fn are_alike(own: &str, stated: &str) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    plain(own) == plain(stated)
}

impl Callable<'_> {
    fn required(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }

    pub(super) fn takes(&self, arity: usize) -> bool {
        (self.required()..=self.parameters.len()).contains(&arity)
    }

    fn has_names_of(&self, call: &Call) -> bool {
        self.parameters
            .iter()
            .zip(&call.callee.arguments)
            .all(|(own, stated)| are_alike(own.name, &stated.name))
    }

    pub(super) fn is_named_like(&self, stated: &str) -> bool {
        are_alike(self.name, stated) && !self.name.starts_with('_') && !self.is_constructor()
    }

    pub(super) fn is_constructor(&self) -> bool {
        self.owner == Some(self.name) || matches!(self.name, "__init__" | "constructor" | "new")
    }

    /// A judge has no arguments for the constructor of [`CLASS`], unless that is a design class.
    fn constructs_class_from_arguments(&self) -> bool {
        self.owner == Some(CLASS) && self.is_constructor() && self.required() > 0
    }

    fn replaces(&self, earlier: &Callable) -> bool {
        self.owner == earlier.owner
            && self.name == earlier.name
            && self.parameters.len() == earlier.parameters.len()
    }

    /// Whether its code reaches the callee by that one's name. A member of its own class hides a free function.
    fn can_see(&self, callee: &Callable, all: &[Callable]) -> bool {
        if callee.owner == self.owner {
            return true;
        }
        let is_hidden = all.iter().any(|other| other.owner == self.owner && other.name == callee.name);
        callee.owner.is_none() && !is_hidden
    }

    fn is_test_code(&self) -> bool {
        let name = self.name.to_lowercase();
        let has_expectation = self.parameters.iter().any(|parameter| parameter.name.starts_with("expect"));
        self.parameters.is_empty() || name == "main" || name.starts_with("test") || has_expectation
    }

    /// A type of nodes in its signature that no driver makes.
    fn node_type(&self) -> Option<&str> {
        let signature = self.head.iter().take_while(|&&token| token != "return").chain([&self.type_comment]);
        let mut words = signature.flat_map(|text| text.split(|letter| !is_word_letter(letter)));
        words.find(|&word| {
            let is_node = word.ends_with("Node") && !word.starts_with(char::is_lowercase);
            word == "NestedInteger" || is_node && !matches!(word, "ListNode" | "TreeNode")
        })
    }

    fn describe(&self) -> String {
        let names: Vec<_> = self.parameters.iter().map(|parameter| parameter.name).collect();
        format!("`{}({})`", self.name, names.join(", "))
    }

    /// The names that it calls or passes on, unless they are members of some other object.
    fn used_names(&self) -> BTreeSet<&str> {
        let code = [self.tail, self.body, &[";"]].concat();
        let is_own = |receiver| matches!(receiver, "self" | "cls" | "this" | "Self" | CLASS);
        let is_use = |at: usize| match code[..at] {
            [.., receiver, "."] | [.., receiver, ":", ":"] => is_own(receiver),
            // A bare name in a method is a variable, since a method cannot be passed on that way.
            [.., "(" | ","] if self.owner.is_none() => matches!(code[at + 1], "(" | ")" | ","),
            _ => code[at + 1] == "(",
        };
        (0..code.len() - 1).filter(|&at| is_use(at)).map(|at| code[at]).collect()
    }
}

/// Which functions use which, by their indices.
struct CallGraph {
    /// For each function, all that it uses directly or through others.
    reached: Vec<BTreeSet<usize>>,
    is_test_code: Vec<bool>,
}

impl CallGraph {
    fn of(functions: &[Callable]) -> Self {
        let direct: Vec<_> = functions.iter().map(|caller| callees(caller, functions)).collect();
        Self {
            reached: (0..functions.len()).map(|start| reached_from(start, &direct)).collect(),
            is_test_code: functions.iter().map(Callable::is_test_code).collect(),
        }
    }

    /// Whether some function other than test code uses it, and is not used by it in turn.
    fn is_helper(&self, index: usize) -> bool {
        let mut callers = (0..self.reached.len()).filter(|&other| self.reached[other].contains(&index));
        callers.any(|caller| !self.is_test_code[caller] && !self.reached[index].contains(&caller))
    }
}

/// The indices of the functions that the caller uses directly.
fn callees(caller: &Callable, functions: &[Callable]) -> Vec<usize> {
    let names = caller.used_names();
    let mut callees = Vec::new();
    for (index, callee) in functions.iter().enumerate() {
        if names.contains(callee.name) && caller.can_see(callee, functions) {
            callees.push(index);
        }
    }
    callees
}

fn reached_from(start: usize, direct: &[Vec<usize>]) -> BTreeSet<usize> {
    let mut reached = BTreeSet::new();
    let mut pending = direct[start].clone();
    while let Some(next) = pending.pop() {
        if reached.insert(next) {
            pending.extend(&direct[next]);
        }
    }
    reached
}

//! Each bracket of a string is closed by one of its own kind. Other symbols may stand between them.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::remainder::Leaves;
use super::rule::{CppTest, Property, RepairPhase, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;

pub const BALANCED: Definition =
    Definition { name: "balanced", member_kind: MemberKind::Array, values: Values::None, declare };

const BRACKETS: [[&str; 2]; 4] = [["(", ")"], ["[", "]"], ["{", "}"], ["<", ">"]];

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage) -> Compiled<()> {
    let string = &compiler.schema()[members[0]];
    let mut pairs = Vec::new();
    for symbols in BRACKETS {
        if let [Some(opener), Some(closer)] = symbols.map(|symbol| string.alphabet.value(symbol)) {
            pairs.push(Pair { opener, closer });
        }
    }
    if pairs.is_empty() {
        return Err(format!("`{0}` needs brackets, as in `{0} in \"()\"`", string.name));
    }
    let has_only_brackets = string.alphabet.span().len() == 2 * pairs.len() as u64;
    let len = compiler.size_of(compiler.array_of(members[0])?);
    if has_only_brackets && let Some((size, shift)) = len.as_shifted() {
        compiler.demand(size, Leaves { divisor: 2.into(), remainder: Expr::Number(shift.rem_euclid(2)) });
    }
    compiler.require(Balanced(pairs), members);
    Ok(())
}

#[derive(Clone, Copy, Debug)]
struct Pair {
    opener: i64,
    closer: i64,
}

#[derive(Debug)]
struct Balanced(Vec<Pair>);

impl Balanced {
    fn pair_of(&self, symbol: i64) -> Option<Pair> {
        self.0.iter().copied().find(|pair| symbol == pair.opener || symbol == pair.closer)
    }
}

impl Property for Balanced {
    fn breach(&self, view: &View) -> Option<Breach> {
        let mut awaited = Vec::new();
        for (at, &symbol) in view.values.iter().enumerate() {
            let Some(pair) = self.pair_of(symbol) else { continue };
            if symbol == pair.opener {
                awaited.push(pair.closer);
            } else if awaited.pop() != Some(symbol) {
                return Some(Breach::new(at, "this closes no bracket"));
            }
        }
        if awaited.is_empty() {
            None
        } else {
            Some(Breach::new(view.values.len() - 1, "a bracket is not closed"))
        }
    }

    /// Turns a bracket only where it closes nothing, or where no room would be left to close it.
    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let mut string = view.values.clone();
        let mut left = string.iter().filter(|&&symbol| self.pair_of(symbol).is_some()).count();
        if left % 2 == 1 {
            let other = view.spans[0].values().find(|&symbol| self.pair_of(symbol).is_none())?;
            *string.iter_mut().rfind(|symbol| self.pair_of(**symbol).is_some())? = other;
            left -= 1;
        }
        let mut awaited = Vec::new();
        for symbol in &mut string {
            let Some(pair) = self.pair_of(*symbol) else { continue };
            if awaited.is_empty() || *symbol == pair.opener && awaited.len() < left {
                *symbol = pair.opener;
                awaited.push(pair.closer);
            } else {
                *symbol = awaited.pop()?;
            }
            left -= 1;
        }
        Some(string)
    }

    fn repair_phase(&self) -> RepairPhase {
        RepairPhase::Order
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        vec![format!("The brackets of {} are balanced.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let symbols = self.0.iter().flat_map(|pair| [pair.opener, pair.closer]);
        let arguments = symbols.map(|symbol| Expr::Number(symbol.into())).collect();
        CppTest { body: CPP, arguments, complaint: "is not balanced" }
    }
}

const CPP: &str = "\
std::vector<Wide> awaited;
for (const Numbers &symbol : tuples) {
    const size_t place = std::find(arguments.begin(), arguments.end(), symbol[0]) - arguments.begin();
    if (place == arguments.size()) continue;
    if (place % 2 == 0) awaited.push_back(arguments[place + 1]);
    else if (awaited.empty() || awaited.back() != symbol[0]) return false;
    else awaited.pop_back();
}
return awaited.empty();";

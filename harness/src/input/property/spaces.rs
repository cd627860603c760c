//! Where a sentence may have its spaces.

use super::definition::{Definition, MemberKind, Usage, Values};
use super::rule::{CppTest, Property, Wording};
use super::view::{Breach, View};
use crate::input::compile::compiler::{Compiled, Compiler};
use crate::input::expr::Expr;
use crate::input::random::Random;

/// The string neither starts nor ends with a space.
pub const TRIMMED: Definition = Definition {
    name: "trimmed",
    member_kind: MemberKind::Array,
    values: Values::None,
    declare: |compiler, usage| declare(compiler, usage, Barred::AtEnds),
};

/// No space follows another.
pub const SINGLE_SPACED: Definition = Definition {
    name: "single_spaced",
    member_kind: MemberKind::Array,
    values: Values::None,
    declare: |compiler, usage| declare(compiler, usage, Barred::AfterSpace),
};

fn declare(compiler: &mut Compiler, Usage { members, .. }: Usage, barred: Barred) -> Compiled<()> {
    let space = compiler.value_of(members[0], " ")?;
    compiler.require(Spaces { space, barred }, members);
    Ok(())
}

#[derive(Debug)]
enum Barred {
    AtEnds,
    AfterSpace,
}

#[derive(Debug)]
struct Spaces {
    space: i64,
    barred: Barred,
}

impl Spaces {
    fn is_misplaced(&self, string: &[i64], at: usize) -> bool {
        let is_barred = match self.barred {
            Barred::AtEnds => at == 0 || at + 1 == string.len(),
            Barred::AfterSpace => at > 0 && string[at - 1] == self.space,
        };
        is_barred && string[at] == self.space
    }
}

impl Property for Spaces {
    fn breach(&self, view: &View) -> Option<Breach> {
        let at = (0..view.values.len()).find(|&at| self.is_misplaced(&view.values, at))?;
        Some(Breach::new(at, "no space may stand here"))
    }

    fn repair(&self, view: &mut View, _: Option<&mut Random>) -> Option<Vec<i64>> {
        let letter = view.spans[0].values().find(|&symbol| symbol != self.space)?;
        let mut string = view.values.clone();
        for at in 0..string.len() {
            if self.is_misplaced(&string, at) {
                string[at] = letter;
            }
        }
        Some(string)
    }

    fn sentences(&self, wording: &dyn Wording) -> Vec<String> {
        let rule = match self.barred {
            Barred::AtEnds => "neither starts nor ends with a space",
            Barred::AfterSpace => "has no two spaces in a row",
        };
        vec![format!("{} {rule}.", wording.names())]
    }

    fn cpp(&self) -> CppTest {
        let body = match self.barred {
            Barred::AtEnds => CPP_AT_ENDS,
            Barred::AfterSpace => CPP_AFTER_SPACE,
        };
        CppTest { body, arguments: vec![Expr::Number(self.space.into())], complaint: "has a space too many" }
    }
}

const CPP_AT_ENDS: &str =
    "return tuples.empty() || (tuples.front()[0] != arguments[0] && tuples.back()[0] != arguments[0]);";

const CPP_AFTER_SPACE: &str = "\
for (size_t at = 1; at < tuples.size(); at++)
    if (tuples[at - 1][0] == arguments[0] && tuples[at][0] == arguments[0]) return false;
return true;";

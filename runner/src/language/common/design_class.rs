//! The members of a class that a judge constructs and then calls many times.

use anyhow::{Context, ensure};
use gridiff_harness::input::{Class, Method};

use super::outline::Callable;

pub(crate) struct DesignClass<'a> {
    /// `None` if the source leaves it to the language.
    pub(crate) constructor: Option<Callable<'a>>,
    /// Each of the puzzle's methods, with the source's.
    pub(crate) methods: Vec<(&'a Method, Callable<'a>)>,
}

impl<'a> DesignClass<'a> {
    /// Fails unless the source has each method, and a constructor of that many parameters.
    pub(crate) fn find(functions: &[Callable<'a>], class: &'a Class, arity: usize) -> anyhow::Result<Self> {
        let members: Vec<_> =
            functions.iter().filter(|function| function.owner == Some(&class.name)).collect();
        ensure!(
            !members.is_empty(),
            "the puzzle calls the class `{}`, which the source does not define",
            class.name
        );
        let best = |is_meant: &dyn Fn(&Callable) -> bool, arity| {
            let fitting = members.iter().filter(|member| is_meant(member) && member.takes(arity));
            fitting.max_by_key(|member| member.is_public).map(|&member| member.clone())
        };
        let constructor = best(&|member| member.is_constructor(), arity);
        ensure!(
            constructor.is_some() || arity == 0,
            "`{}` has no constructor of {arity} parameters",
            class.name
        );
        let mut methods = Vec::new();
        for method in &class.methods {
            let own =
                best(&|member| member.is_named_like(&method.name), method.arity).with_context(|| {
                    format!("`{}` has no method `{}` of {} parameters", class.name, method.name, method.arity)
                })?;
            methods.push((method, own));
        }
        Ok(Self { constructor, methods })
    }
}

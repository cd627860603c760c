//! A design class, from its examples and the signatures in its statement.

use anyhow::{Context, ensure};
use serde_json::Value as Json;

use super::examples::Examples;
use crate::statement::page::PageLine;
use crate::statement::patterns::regex;

/// The name of the number of calls.
pub(super) const CALLS: &str = "calls";

pub(crate) struct Design {
    pub(super) class: String,
    /// Those of the examples, as if it were a function.
    pub(crate) constructor: Examples,
    pub(super) methods: Vec<DesignMethod>,
    /// The statement's methods whose arguments no example shows.
    pub(super) unshown: Vec<String>,
    /// By example.
    pub(super) call_counts: Vec<i64>,
}

pub(super) struct DesignMethod {
    pub(super) name: String,
    pub(super) parameters: Vec<String>,
    /// The arguments of each of its calls in the examples.
    pub(super) calls: Vec<Vec<Json>>,
}

/// A name with its parameters, as in `int get(int key)`.
struct Signature {
    name: String,
    parameters: Vec<String>,
    starts_line: bool,
}

fn signatures(story: &[PageLine]) -> Vec<Signature> {
    let mut signatures = Vec::new();
    for line in story {
        let text = line.text.replace('`', "");
        // A comma within a generic type parts no parameters.
        let text = regex!(r"<[^()]*?>+").replace_all(&text, " ");
        for found in regex!(r"(\w+) ?\(([\w\[\]&*, ]*)\)").captures_iter(&text) {
            let last_word = |parameter: &str| {
                regex!(r"\w+").find_iter(parameter).last().map(|word| word.as_str().to_string())
            };
            let before = &text[..found.get(0).map_or(0, |whole| whole.start())];
            signatures.push(Signature {
                name: found[1].into(),
                parameters: found[2].split(',').filter_map(last_word).collect(),
                starts_line: line.text.starts_with('`') && before.split_whitespace().count() <= 2,
            });
        }
    }
    signatures
}

/// The names of the first signature that fits, or else names of our own.
fn parameters_of(name: &str, arity: usize, signatures: &[Signature]) -> Vec<String> {
    let is_name = |word: &String| word.starts_with(char::is_alphabetic);
    let fits = |signature: &&Signature| {
        signature.name == name
            && signature.parameters.len() == arity
            && signature.parameters.iter().all(is_name)
    };
    match signatures.iter().find(fits) {
        Some(signature) => signature.parameters.clone(),
        None => (1..=arity).map(|number| format!("{name}_{number}")).collect(),
    }
}

/// One example's calls, each a name with its arguments. `None` if its two values are no such lists.
fn calls_in(example: &[Json]) -> Option<Vec<(&str, &[Json])>> {
    let [Json::Array(names), Json::Array(arguments)] = example else { return None };
    let mut calls = Vec::new();
    for (name, arguments) in names.iter().zip(arguments) {
        calls.push((name.as_str()?, &arguments.as_array()?[..]));
    }
    let (class, _) = calls.first()?;
    if class.starts_with(char::is_uppercase) && names.len() == arguments.len() { Some(calls) } else { None }
}

impl Design {
    /// `None` unless the examples are the calls of a class.
    pub(crate) fn of(examples: &Examples, story: &[PageLine]) -> Option<anyhow::Result<Self>> {
        let all_calls: Vec<_> =
            examples.inputs.iter().map(|example| calls_in(example)).collect::<Option<_>>()?;
        let (class, _) = all_calls.first()?[0];
        let is_named = story.iter().any(|line| line.text.contains(class)) || examples.names == ["a", "b"];
        if is_named { Some(Self::of_calls(class, &all_calls, &signatures(story))) } else { None }
    }

    fn of_calls(
        class: &str,
        all_calls: &[Vec<(&str, &[Json])>],
        signatures: &[Signature],
    ) -> anyhow::Result<Self> {
        let mut design = Self {
            class: class.into(),
            constructor: Examples::default(),
            methods: vec![],
            unshown: vec![],
            call_counts: vec![],
        };
        design.constructor.names = parameters_of(class, all_calls[0][0].1.len(), signatures);
        for calls in all_calls {
            let ((_, arguments), calls) = calls.split_first().context("an example has no calls")?;
            ensure!(
                arguments.len() == design.constructor.names.len(),
                "the examples construct `{class}` in several ways"
            );
            design.constructor.inputs.push(arguments.to_vec());
            design.call_counts.push(calls.len() as i64);
            for &(name, arguments) in calls {
                design.add_call(name, arguments, signatures)?;
            }
        }
        ensure!(!design.methods.is_empty(), "no example calls a method of `{class}`");
        design.add_methods_without_calls(signatures);
        Ok(design)
    }

    fn add_call(&mut self, name: &str, arguments: &[Json], signatures: &[Signature]) -> anyhow::Result<()> {
        let Some(method) = self.methods.iter_mut().find(|method| method.name == name) else {
            let parameters = parameters_of(name, arguments.len(), signatures);
            self.methods.push(DesignMethod { name: name.into(), parameters, calls: vec![arguments.into()] });
            return Ok(());
        };
        ensure!(arguments.len() == method.parameters.len(), "the examples call `{name}` in several ways");
        method.calls.push(arguments.into());
        Ok(())
    }

    /// Such a method can be called if other methods show all of its parameters.
    fn add_methods_without_calls(&mut self, signatures: &[Signature]) {
        for Signature { name, parameters, starts_line } in signatures {
            let is_known = self.methods.iter().any(|method| method.name.eq_ignore_ascii_case(name));
            if !starts_line || is_known || name.starts_with(char::is_uppercase) || self.unshown.contains(name)
            {
                continue;
            }
            let is_shown =
                |parameter: &String| self.methods.iter().any(|method| method.parameters.contains(parameter));
            if parameters.iter().all(is_shown) {
                self.methods.push(DesignMethod {
                    name: name.clone(),
                    parameters: parameters.clone(),
                    calls: vec![],
                });
            } else {
                self.unshown.push(name.clone());
            }
        }
    }

    /// Each name of a method's parameter once, with all its values in the examples.
    pub(crate) fn parameters(&self) -> Vec<(&str, Vec<&Json>)> {
        let mut parameters: Vec<(&str, Vec<&Json>)> = Vec::new();
        for method in &self.methods {
            for (position, name) in method.parameters.iter().enumerate() {
                let values = method.calls.iter().map(|call| &call[position]);
                match parameters.iter_mut().find(|(known, _)| known == name) {
                    Some((_, known)) => known.extend(values),
                    None => parameters.push((name, values.collect())),
                }
            }
        }
        parameters
    }

    /// Rewords each limit on calls as one on their number. One for a single method then holds for all together.
    pub(crate) fn reword(&self, constraints: &mut [PageLine]) {
        let most = regex!(
            r"(?i)^(?:there (?:will be|are) )?(?:at most|no more than|up to) (?:a total of )?([^a-mo-z]+) (?:total |function )?(?:calls|operations|queries)\b[^.;]*\.?$|^[^.;]*\b(?:be called|calls\b[^.;]*?)(?: is| will be| of)? (?:at most|(?:will|does) not exceed|no more than) ([^a-z]+?)(?: times)?(?: in total)?\.?$"
        );
        for line in constraints {
            let plain = line.text.replace('`', "");
            if let Some(found) = most.captures(&plain)
                && let Some(limit) = found.get(1).or(found.get(2))
            {
                *line = line.with_text(format!("`1 <= {CALLS} <= {}`", limit.as_str()));
            }
        }
    }
}

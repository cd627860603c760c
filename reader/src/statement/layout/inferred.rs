//! The layout of an input that the statement describes only in prose. It is inferred from the samples, and its
//! values take the statement's names in the order in which the input section mentions them.

use std::collections::BTreeSet;

use crate::infer::{Inference, Known, Strength};

use super::fallback::{Fallback, Limit};
use super::lookup::Layout;
use super::variable::{Form, Variable};
use crate::statement::grammar::Fact;
use crate::statement::math::{Expr, Term};
use crate::statement::patterns::regex;

fn words_of(line: &str) -> impl Iterator<Item = &str> {
    regex!(r#""(\\.|[^"])*"|[^\W\d]\w*"#).find_iter(line).map(|word| word.as_str())
}

impl Layout {
    /// `names` are the statement's, in the order of the input.
    pub(crate) fn inferred(names: &[String], facts: &[Fact], samples: &[&str]) -> Option<Self> {
        let known: Vec<_> = names.iter().map(|name| known(name, facts)).collect();
        let inference = Inference::with_known(samples, &known)?;
        let (lines, guesses) = (inference.layout(), inference.constraints(Strength::Draft));
        let mut variables = Vec::<Variable>::new();
        for (number, line) in lines.iter().enumerate() {
            let shown = line.rsplit("times:").next().unwrap_or(line);
            for name in words_of(shown).filter(|&name| names.iter().any(|known| known == name)) {
                let symbols =
                    guesses.iter().find_map(|guess| guess.line.strip_prefix(&format!("{name} in ")));
                let form = symbols.map_or(Form::Number, |symbols| {
                    if symbols.starts_with('"') { Form::Characters } else { Form::Words }
                });
                let (is_array, is_repeated) =
                    (shown.contains(&format!("{name}[")), shown != line || line.starts_with(' '));
                let is_grid = is_array && shown.contains("][");
                let axes = vec![Expr::From(1); usize::from(is_array) + usize::from(is_grid || is_repeated)];
                let variable = Variable {
                    form,
                    is_string: is_array && form == Form::Characters,
                    is_grid,
                    lengths: vec![Expr::Bars(Expr::name(name).into())],
                    list: (is_repeated && !is_array).then_some(number),
                    ..Variable::new(name, Term { name: name.into(), indices: axes }, &[])
                };
                variables.extend((!variables.iter().any(|known| known.name == name)).then_some(variable));
            }
        }
        let fallback = |line: String| {
            let subject =
                words_of(&line).find(|word| names.iter().any(|name| name == word)).unwrap_or_default().into();
            Fallback { subject, limit: Limit::Line(line) }
        };
        let fallbacks = guesses.into_iter().map(|guess| fallback(guess.line)).collect();
        let shown = lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" / ");
        let is_placed = |name: &&String| variables.iter().any(|variable| variable.name == **name);
        let unplaced: Vec<_> = names.iter().filter(|name| !is_placed(name)).cloned().collect();
        let lacks_names = unplaced.iter().any(|name| name != "i" && name != "j");
        let line_counts: BTreeSet<_> = samples.iter().map(|sample| sample.lines().count()).collect();
        let is_clear = line_counts.len() > 1 && inference.doubt().is_none();
        let has_own_names =
            words_of(&shown).any(|word| word != "times" && !names.iter().any(|name| name == word));
        let mut assumed = Vec::new();
        // The statement bears out a layout that has each of its names. Only samples of different sizes bear out the rest.
        if lacks_names || has_own_names && !is_clear || !has_their_indices(&variables, facts) {
            assumed.push(format!("The input's lines are taken from the samples, as `{shown}`."));
        }
        Some(Self { lines, variables, fallbacks, assumed, unplaced, ..Self::default() })
    }
}

/// Whether each value that the statement gives an index stands in an array.
fn has_their_indices(variables: &[Variable], facts: &[Fact]) -> bool {
    facts.iter().flat_map(Fact::terms).all(|term| {
        let variable = variables.iter().find(|variable| variable.name == term.name);
        variable.is_none_or(|variable| term.indices.is_empty() || term.indices.len() == variable.axes().len())
    })
}

/// The name's constant bounds, or its characters.
fn known(name: &str, facts: &[Fact]) -> Known {
    let characters = facts.iter().find_map(|fact| match fact {
        Fact::OneOf(term, symbols) if term.name == name && facts.contains(&Fact::IsString(term.clone())) => {
            Some(symbols.concat())
        }
        _ => None,
    });
    let mut known =
        characters.map_or(Known::number(name, None, None), |all| Known::string(name, all.chars().collect()));
    for chain in facts
        .iter()
        .filter_map(Fact::as_chain)
        .filter(|chain| chain.relations.iter().all(|sign| sign.starts_with('<')))
    {
        let is_own = |expr: &Expr| expr.terms().any(|term| term.name == name) && expr.parts().len() <= 2;
        let Some(own) = chain.exprs().find(|expr| is_own(expr)) else { continue };
        let bound = |side: Option<&Vec<Expr>>| side?[0].constant()?.try_into().ok();
        if own.as_term().is_some() != known.is_string {
            known.least = known.least.or(bound(chain.sides.first()));
            known.most = known.most.or(bound(chain.sides.last()));
        }
    }
    known
}

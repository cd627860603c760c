//! Tries each constraint on the samples.

use anyhow::anyhow;
use gridiff_harness::input::Sizes;
use gridiff_harness::input::spec::{self, Constraint, Function, Origin, Relation, Spec, Stated};

use super::render::{Renderer, Rendering};
use crate::statement::grammar::Fact;
use crate::statement::layout::{Fallback, Skeleton, names_in};

/// Its skeleton, its accepted constraints and its fallbacks are always a schema that reads every sample.
pub(crate) struct Sieve<'a> {
    pub(super) renderer: Renderer<'a>,
    samples: &'a [&'a str],
    /// The origin is a guess wherever the statement may allow what the constraint rules out.
    pub(crate) accepted: Vec<Stated<Constraint>>,
    /// Those that are still needed.
    pub(crate) fallbacks: Vec<Fallback>,
}

impl<'a> Sieve<'a> {
    /// Fails unless the skeleton reads every sample.
    pub(crate) fn new(
        skeleton: &'a Skeleton,
        facts: &'a [Fact],
        samples: &'a [&'a str],
    ) -> anyhow::Result<Self> {
        let sieve = Self {
            renderer: Renderer { skeleton, facts },
            samples,
            accepted: vec![],
            fallbacks: skeleton.fallbacks.clone(),
        };
        sieve.check(&sieve.spec())?;
        Ok(sieve)
    }

    pub(crate) fn spec(&self) -> Spec {
        self.spec_with(&[], &self.fallbacks)
    }

    /// With more constraints, and with other fallbacks.
    fn spec_with(&self, more: &[Stated<Constraint>], fallbacks: &[Fallback]) -> Spec {
        let mut spec = self.renderer.skeleton.spec.clone();
        spec.constraints = [&self.accepted, more].concat();
        for constraint in Fallback::constraints(fallbacks) {
            spec.constrain(constraint, Fallback::origin());
        }
        spec
    }

    fn check(&self, spec: &Spec) -> anyhow::Result<()> {
        let undescribed = |why: String| anyhow!("no schema describes this input: {why}");
        let schema =
            spec.compile().map_err(|error| undescribed(format!("{}, by {}", error.cause, error.origin)))?;
        // The user gets it as text, which has limits of its own, such as the length of a line.
        spec.to_string().parse::<Spec>().map_err(|error| undescribed(error.cause))?;
        for (number, sample) in (1..).zip(self.samples) {
            schema
                .read(sample.as_bytes(), Sizes::Judge)
                .map_err(|error| anyhow!("sample {number}: {error}"))?;
        }
        Ok(())
    }

    /// Tells whether the fact is accepted: as a whole, or else for each of the lines that have its names.
    pub(super) fn try_fact(&mut self, fact: &Fact, origin: &Origin) -> bool {
        if self.try_renderings(fact, origin) || matches!(fact, Fact::Has(claim, _) if self.is_implied(*claim))
        {
            return true;
        }
        let versions = self.renderer.for_each_scope(fact);
        let held = versions.iter().filter(|version| self.try_renderings(version, origin)).count();
        held > 0 && held == versions.len()
    }

    /// Accepts the first of the fact's renderings that holds, and tells whether one does.
    fn try_renderings(&mut self, fact: &Fact, origin: &Origin) -> bool {
        for rendering in self.renderer.renderings(fact) {
            if self.try_rendering(rendering, origin) {
                return true;
            }
        }
        false
    }

    /// Accepts all its constraints or none, and tells whether they hold.
    pub(super) fn try_rendering(&mut self, mut rendering: Rendering, origin: &Origin) -> bool {
        rendering.retain(|constraint| !self.accepted.iter().any(|known| known.item == *constraint));
        if rendering.is_empty() {
            return true;
        }
        let mut fallbacks = self.fallbacks.clone();
        fallbacks.retain(|fallback| !rendering.iter().any(|constraint| replaces(constraint, fallback)));
        let new: Vec<_> =
            rendering.into_iter().map(|constraint| Stated::new(constraint, origin.clone())).collect();
        if self.check(&self.spec_with(&new, &fallbacks)).is_err() {
            return false;
        }
        self.accepted.extend(new);
        self.fallbacks = fallbacks;
        true
    }

    /// Drops those of which the statement speaks, where the schema can do without them.
    pub(super) fn drop_fallbacks(&mut self) {
        for position in (0..self.fallbacks.len()).rev() {
            let mut others = self.fallbacks.clone();
            let fallback = others.remove(position);
            let is_stated = self.accepted.iter().any(|known| may_stand_for(&known.item, &fallback));
            if is_stated && self.check(&self.spec_with(&[], &others)).is_ok() {
                self.fallbacks = others;
            }
        }
    }
}

fn is_on_decimals(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Chain(chain) if matches!(chain.sides[0][0], spec::Expr::Call(Function::Decimals, _)))
}

/// A list of symbols takes the place of all that the samples show of these values, and a number of places that of theirs.
fn replaces(constraint: &Constraint, fallback: &Fallback) -> bool {
    if let Fallback::Other { constraint: guess, .. } = fallback
        && is_on_decimals(guess)
    {
        return is_on_decimals(constraint) && names_in(constraint) == names_in(guess);
    }
    let Constraint::Symbols { names, .. } = constraint else { return false };
    names.iter().any(|name| fallback.name_of_values() == Some(name))
}

/// A size needs no lower bound to be a schema, but it needs one to be right. So `N <= 100` does not stand for one.
fn may_stand_for(constraint: &Constraint, fallback: &Fallback) -> bool {
    let Some(name) = fallback.name() else { return true };
    if is_on_decimals(constraint)
        || matches!(fallback, Fallback::Other { constraint, .. } if is_on_decimals(constraint))
    {
        return false;
    }
    if let (Fallback::AtLeast(..), Constraint::Chain(chain)) = (fallback, constraint)
        && let Some(bounded) = bounded_below(chain)
    {
        return bounded.contains(&name);
    }
    names_in(constraint).contains(&name)
}

/// The names after the chain's first `<` or `<=`. `None` if it has none, or if it limits both ways, as `|x| <= 100`.
fn bounded_below(chain: &spec::Chain) -> Option<Vec<&str>> {
    let rise =
        chain.relations.iter().position(|relation| matches!(relation, Relation::Below | Relation::AtMost))?;
    let (lesser, greater) = chain.sides.split_at(rise + 1);
    if lesser.iter().flatten().flat_map(spec::Expr::parts).any(|part| matches!(part, spec::Expr::Bars(_))) {
        return None;
    }
    Some(greater.iter().flatten().flat_map(spec::Expr::names).collect())
}

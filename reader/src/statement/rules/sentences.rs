//! Makes a constraint or a doubt of each thing that a statement says.

use gridiff_harness::input::spec::{Constraint, Origin, Stated};

use super::guess::may_be_meant_by;
use super::sieve::Sieve;
use crate::statement::doubts::Doubt;
use crate::statement::grammar::{Fact, Sentence};
use crate::statement::keeping;
use crate::statement::patterns::regex;
use crate::statement::prose::Statements;

/// A property depends on the true bounds, which say what vertices a graph has. So these come first.
#[derive(Clone, Copy, PartialEq)]
enum FactRound {
    Bounds,
    Properties,
}

impl FactRound {
    fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Chain(_) | Fact::OneOf(..) | Fact::Real(..) => Self::Bounds,
            _ => Self::Properties,
        }
    }
}

impl Sieve<'_> {
    /// Adds the constraints of all that is stated, and gives a doubt for each sentence that they do not cover.
    pub(crate) fn add_all(&mut self, statements: &Statements) -> Vec<Doubt> {
        let mut doubts = self.add_sentences(statements);
        doubts.retain(|doubt| !self.follow_state(&doubt.sentence, statements));
        for Stated { item, origin } in &self.renderer.skeleton.implied {
            if !self.try_rendering(vec![item.clone()], origin)
                && let Origin::Sentence(sentence) = origin
            {
                Doubt::about_every_input(sentence.clone()).add_to(&mut doubts);
            }
        }
        for hint in &statements.hints {
            if let Some(doubt) = self.follow(hint) {
                doubt.add_to(&mut doubts);
            }
        }
        self.drop_fallbacks();
        self.suppose_tree();
        self.doubt_what_is_partly_read(&statements.certain, &doubts);
        for doubt in doubts.iter().filter(|doubt| doubt.kept_if.is_empty()) {
            for guess in self.renderer.guesses(&doubt.sentence) {
                self.try_fact(&guess, &may_be_meant_by(&doubt.sentence));
            }
        }
        self.drop_idle_guesses();
        doubts
    }

    fn add_sentences(&mut self, statements: &Statements) -> Vec<Doubt> {
        let mut lacking = vec![vec![]; statements.certain.len()];
        for round in [FactRound::Bounds, FactRound::Properties] {
            for (sentence, lacking) in statements.certain.iter().zip(&mut lacking) {
                lacking.extend(self.add_facts(sentence, round));
            }
            for sentence in &statements.possible {
                self.add_facts(sentence, round);
            }
            self.drop_fallbacks();
        }
        let mut doubts = Vec::new();
        for (sentence, lacking) in statements.certain.iter().zip(lacking) {
            let is_covered = sentence.is_understood && lacking.is_empty();
            if !is_covered {
                let kept_if =
                    keeping::conditions(sentence, &lacking, self.renderer.skeleton, &self.fallbacks);
                Doubt { sentence: sentence.text.clone(), kept_if }.add_to(&mut doubts);
            }
        }
        doubts
    }

    /// Adds the sentence's facts of this round, and gives those that do not hold.
    fn add_facts<'s>(&mut self, sentence: &'s Sentence, round: FactRound) -> Vec<&'s Fact> {
        let origin = Origin::Sentence(sentence.text.clone());
        let mut lacking = Vec::new();
        for fact in sentence.facts.iter().filter(|fact| FactRound::of(fact) == round) {
            let known = self.accepted.len();
            if !self.try_fact(fact, &origin) {
                lacking.push(fact);
            }
            if fact.terms().into_iter().any(|term| self.renderer.certain_indices(term).is_some()) {
                let is_of_all =
                    |new: &&mut Stated<Constraint>| !matches!(new.item, Constraint::Element { .. });
                for new in self.accepted[known..].iter_mut().filter(is_of_all) {
                    new.origin = Origin::Guess(format!("said of one value alone in \"{}\"", sentence.text));
                }
            }
            let Some(chain) = fact.as_chain() else { continue };
            // Also a constraint that an earlier sentence gave may leave out what this one allows.
            for known in &mut self.accepted {
                if let Some(left_out) = self.renderer.numbers_left_out(chain, &known.item) {
                    known.origin = Origin::Guess(format!("leaves out {left_out} of \"{}\"", sentence.text));
                }
            }
        }
        lacking
    }

    /// What the rest of a sentence or its condition says may lift a constraint that was read from it.
    fn doubt_what_is_partly_read(&mut self, sentences: &[Sentence], doubts: &[Doubt]) {
        for constraint in &mut self.accepted {
            let Origin::Sentence(text) = &constraint.origin else { continue };
            let is_cut_short =
                sentences.iter().any(|sentence| sentence.text == *text && sentence.is_partly_read());
            let has_unread_condition = regex!(r"(?i)^(if|when|unless)\b").is_match(text)
                && doubts.iter().any(|doubt| doubt.sentence == *text);
            if is_cut_short || has_unread_condition {
                constraint.origin = Origin::Guess(format!("read from a part of \"{text}\""));
            }
        }
    }
}

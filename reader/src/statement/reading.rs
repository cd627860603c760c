//! From a statement's text to all that a puzzle file needs.

use anyhow::{Context, anyhow, ensure};
use gridiff_harness::input::spec::{Origin, Spec};

use super::blank_lines::{with_blank_lines_of, without_blank_lines};
use super::doubts::Doubt;
use super::grammar::{Chain, Fact};
use super::judging::Judging;
use super::layout::{Design, Examples, Fallback, Format, Quantity, Skeleton, ValueType, json_values};
use super::math::Lexicon;
use super::nodes::NodeArguments;
use super::page::{Markup, Page, Sample};
use super::prose::Prose;
use super::refusal::ensure_not_interactive;
use super::rules::Sieve;

/// A schema that reads every sample, and all that is doubtful in it.
pub struct Reading {
    spec: Spec,
    /// The constraints and the guesses about the layout that may rule out a legal input.
    pub guessed_limits: Vec<String>,
    /// The statement's sentences that the constraints do not cover.
    pub unread: Vec<Doubt>,
    /// Our own, on guesses that may let illegal inputs through.
    pub assumed: Vec<Doubt>,
    pub samples: Vec<Sample>,
    pub judging: Judging,
    pub is_function: bool,
}

impl Reading {
    pub fn of_statement(text: &str, markup: Markup) -> anyhow::Result<Self> {
        Self::of_statement_with(text, markup, vec![])
    }

    /// For a statement whose samples stand in files of their own.
    pub fn of_statement_with(text: &str, markup: Markup, samples: Vec<Sample>) -> anyhow::Result<Self> {
        ensure!(!text.trim().is_empty(), "it is empty");
        let mut page = Page::new(text, markup)?;
        page.samples.extend(samples);
        let is_function = Examples::are_in(&page.text()) && page.input.is_empty();
        ensure_not_interactive(&page.text())?;
        let mut reading =
            if is_function { Self::of_function(&mut page)? } else { Self::of_program(&mut page)? };
        reading.judging = Judging::of(&page, is_function);
        if reading.spec.class.is_some() {
            reading.judging.for_class(&page);
        }
        Ok(reading)
    }

    /// A function's arguments alone. `None` unless each text is JSON values, and nothing else.
    pub fn of_arguments(texts: &[String]) -> Option<anyhow::Result<Self>> {
        let mut examples = Examples::default();
        for mut rest in texts.iter().map(String::as_str) {
            let arguments = json_values(&mut rest);
            if !rest.trim().is_empty() || examples.add(arguments, None).is_err() {
                return None;
            }
        }
        Some(Self::of_examples_alone(&examples))
    }

    /// The schema. Each part's origin is the sentence that states it, or else the reason for our guess.
    pub fn spec(&self) -> Spec {
        self.spec.clone()
    }

    fn of_examples_alone(examples: &Examples) -> anyhow::Result<Self> {
        let design = Design::of(examples, &[]).transpose()?;
        let arguments = design.as_ref().map_or(examples, |design| &design.constructor);
        let mut skeleton = arguments.skeleton(design.as_ref(), &|_| None, &[], "")?;
        skeleton.widen_sizes();
        Self::of_skeleton(&skeleton, &examples.samples(), &Prose::default())
    }

    fn of_function(page: &mut Page) -> anyhow::Result<Self> {
        let examples = Examples::of_page(&page.text())?;
        let design = Design::of(&examples, &page.story).transpose()?;
        let arguments = design.as_ref().map_or(&examples, |design| &design.constructor);
        let nodes = NodeArguments::of(page, arguments)?;
        nodes.reword(&mut page.constraints);
        let mut names = arguments.names.clone();
        if let Some(design) = &design {
            design.reword(&mut page.constraints);
            names.extend(design.parameters().into_iter().map(|(name, _)| name.into()));
        }
        let prose = Prose::of(page, None)?;
        let lexicon = Lexicon { names, has_formulas_as_code: true };
        let facts = [prose.read(&lexicon).facts(), prose.definitions(&lexicon)].concat();
        let task: Vec<_> = page.story.iter().chain(&page.notes).map(|line| &*line.text).collect();
        let mut skeleton =
            arguments.skeleton(design.as_ref(), &|name| nodes.nodes_of(name), &facts, &task.join("\n"))?;
        skeleton.implied = nodes.search_trees(page);
        let mut reading = Self::of_skeleton(&skeleton, &examples.samples(), &prose)?;
        for doubt in nodes.doubts(page) {
            doubt.add_to(&mut reading.unread);
        }
        Ok(reading)
    }

    fn of_program(page: &mut Page) -> anyhow::Result<Self> {
        if page.has_undivided_samples() {
            let prose = Prose::of(page, None)?.with_subscripts();
            let drawn = Format::drawn(&Prose::input_lines(page), &prose.listed_kinds());
            page.divide_samples(|lines| {
                let described = prose.descriptions(&|format| format.lines_taken(lines).is_some());
                drawn
                    .iter()
                    .chain(described.iter().map(|(_, format)| format))
                    .find_map(|format| format.lines_taken(lines))
            })?;
        }
        let texts = inputs_without_blank_lines(page)?;
        let inputs: Vec<_> = texts.iter().map(String::as_str).collect();
        let mut reading = Self::of_best_layout(page, &inputs)?;
        match with_blank_lines_of(&reading.samples, &reading.spec) {
            Some(spec) => reading.spec = spec,
            None => {
                let sentence = "The samples' blank lines are taken not to matter.";
                reading.assumed.push(Doubt::about_every_input(sentence.into()));
            }
        }
        Ok(reading)
    }

    /// Takes the format that the statement draws, or else one that it describes, or else the lines of the samples.
    fn of_best_layout(page: &Page, inputs: &[&str]) -> anyhow::Result<Self> {
        let prose = Prose::of(page, None)?;
        let mut misfit = None;
        if let Some(format) = Format::drawn(&Prose::input_lines(page), &prose.listed_kinds()) {
            let beside_drawing = Prose::of(page, format.lost_subscripts.as_ref())?;
            match Self::of_format(format, page, inputs, &beside_drawing) {
                Ok(reading) => return Ok(reading),
                Err(why) => misfit = Some(why),
            }
        }

        let prose = prose.with_subscripts();
        let mut best: Option<Self> = None;
        let mut described_misfit = None;
        for (described, format) in prose.descriptions(&|format| format.follow(inputs).is_ok()) {
            match Self::of_format(format, page, inputs, &described) {
                Ok(reading) if reading.unread.is_empty() => return Ok(reading),
                Ok(reading) if best.as_ref().is_none_or(|best| reading.unread.len() < best.unread.len()) => {
                    best = Some(reading)
                }
                Ok(_) => {}
                Err(why) => described_misfit = described_misfit.or(Some(why)),
            }
        }
        if let Some(reading) = best {
            return Ok(reading);
        }

        let inferred = Self::of_samples(page, inputs, &prose.beside_other_layout(), misfit.as_ref());
        match (inferred, misfit.or(described_misfit)) {
            (Err(error), Some(misfit)) => {
                Err(anyhow!("{error:#}. The statement's format was given up: {misfit:#}"))
            }
            (inferred, _) => inferred,
        }
    }

    fn of_format(mut format: Format, page: &Page, inputs: &[&str], prose: &Prose) -> anyhow::Result<Self> {
        if prose.promises_state() {
            format = format.with_kinds_apart();
        }
        let facts = facts_about(format.names(), prose);
        let skeleton = format.skeleton(&facts, inputs)?;
        ensure!(
            !has_made_up_array(&skeleton, &facts),
            "it has an array that no sample shows and no limit names"
        );
        Self::of_skeleton(&skeleton, &page.samples, prose)
    }

    /// `misfit` is why the format that the statement draws was of no use.
    fn of_samples(
        page: &Page,
        inputs: &[&str],
        prose: &Prose,
        misfit: Option<&anyhow::Error>,
    ) -> anyhow::Result<Self> {
        let names = prose.names_in_order(&facts_about(vec![], prose));
        let facts = facts_about(names.clone(), prose);
        let skeleton =
            Skeleton::inferred(&names, &facts, inputs, misfit).context("the samples are too large")?;
        Self::of_skeleton(&skeleton, &page.samples, prose)
    }

    fn of_skeleton(skeleton: &Skeleton, samples: &[Sample], prose: &Prose) -> anyhow::Result<Self> {
        let is_function = skeleton.spec.arguments.is_some();
        let statements = prose.read(&Lexicon { names: skeleton.names(), has_formulas_as_code: is_function });
        let facts = statements.facts();
        let inputs: Vec<_> = samples.iter().map(|sample| &*sample.input).collect();
        let mut sieve = Sieve::new(skeleton, &facts, &inputs)?;
        let unread = sieve.add_all(&statements);
        let mut assumed: Vec<_> = skeleton.assumed.iter().cloned().map(Doubt::about_every_input).collect();
        if assumed.is_empty() && !prose.is_empty() {
            sieve.narrow_fallbacks();
            sieve.take_quoted_symbols(&prose.quoted_symbols());
            assumed.extend(strings_of_unknown_form(skeleton, &sieve.fallbacks));
        }
        assumed.extend(prose.assumed.clone());
        Ok(Self {
            spec: sieve.spec(),
            // Whoever gives only samples is shown each guess, and is to correct it.
            guessed_limits: if prose.is_empty() { vec![] } else { guessed_limits(&sieve, skeleton) },
            unread,
            assumed,
            samples: samples.to_vec(),
            judging: Judging::default(),
            is_function,
        })
    }
}

/// Fails if the page has no sample.
fn inputs_without_blank_lines(page: &Page) -> anyhow::Result<Vec<String>> {
    let is_undecodable = page.samples.is_empty() && page.text().contains(char::REPLACEMENT_CHARACTER);
    ensure!(
        !is_undecodable,
        "its encoding is not UTF-8, but CP949, Shift-JIS or the like; save the statement as Markdown, HTML or text in UTF-8"
    );
    let inputs: Vec<_> = page.samples.iter().map(|sample| without_blank_lines(&sample.input)).collect();
    ensure!(
        inputs.iter().any(|input| !input.is_empty()),
        "no sample was found. Copy the whole statement, with headings such as \"Sample Input 1\" or \"Example 1\"; or \
         put a sample in a file, for `gridiff new --sample`"
    );
    Ok(inputs)
}

/// Any sentence fits the samples as a line of `k` values, if `k` is 0 in all of them.
fn has_made_up_array(skeleton: &Skeleton, facts: &[Fact]) -> bool {
    let is_limited = |name: &String| {
        facts.iter().filter_map(Fact::as_chain).flat_map(Chain::terms).any(|term| term.name == *name)
    };
    let is_made_up = |array: &&Quantity| array.distinct_values().is_empty() && !is_limited(&array.term.name);
    skeleton.kinds().is_empty() && skeleton.arrays().iter().any(is_made_up)
}

/// What the statement of a whole program says, if its input has these names.
fn facts_about(names: Vec<String>, prose: &Prose) -> Vec<Fact> {
    prose.read(&Lexicon { names, ..Lexicon::default() }).facts()
}

fn guessed_limits(sieve: &Sieve, skeleton: &Skeleton) -> Vec<String> {
    let mut fallbacks = sieve.fallbacks.clone();
    // Statements take such a lower bound for granted.
    fallbacks.retain(|fallback| !matches!(fallback, Fallback::AtLeast(_, 0 | 1)));
    let mut limits: Vec<_> = Fallback::constraints(&fallbacks).iter().map(ToString::to_string).collect();
    let guesses = sieve.accepted.iter().filter(|constraint| matches!(constraint.origin, Origin::Guess(_)));
    limits.extend(guesses.map(|guess| guess.item.to_string()));
    limits.extend(skeleton.narrowed.iter().cloned());
    limits
}

/// A string whose symbols only the samples show may have a form, such as `hh:mm`, that its symbols do not give it.
fn strings_of_unknown_form(skeleton: &Skeleton, fallbacks: &[Fallback]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for string in skeleton.quantities.iter().filter(|quantity| quantity.is_string && !quantity.is_grid) {
        let lacks_symbols = fallbacks.iter().any(
            |fallback| matches!(fallback, Fallback::Other { name: Some(name), .. } if *name == string.name),
        );
        if lacks_symbols && !looks_formless(string) {
            let sentence = format!("{} is taken to be any string of the samples' symbols.", string.name);
            doubts.push(Doubt::about_every_input(sentence));
        }
    }
    doubts
}

/// Whether the samples give it letters of one case, no more than two symbols, or only signs.
fn looks_formless(string: &Quantity) -> bool {
    let seen = string.distinct_values().concat();
    let is_one_case = seen.chars().all(char::is_lowercase) || seen.chars().all(char::is_uppercase);
    let is_plain = is_one_case || seen.chars().count() <= 2 || !seen.contains(char::is_alphanumeric);
    is_plain && string.value_type != ValueType::Digits
}

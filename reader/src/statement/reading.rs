//! From a statement's text to all that a puzzle file needs.

use anyhow::{Context, ensure};
use gridiff_harness::input::spec::{Origin, Spec};

use super::blank_lines::{layout_with_them, without_blank_lines};
use super::doubts::Doubt;
use super::judging::Judging;
use super::layout::{Examples, Fallback, Form, Format, Layout, Limit, json_values};
use super::math::Lexicon;
use super::page::{Markup, Page, Sample};
use super::prose::Prose;
use super::refusal::{check_arguments, check_kind};
use super::rules::{Rule, Rules};

/// A schema that reads every sample, and all that is doubtful in it.
#[derive(Default)]
pub struct Reading {
    pub layout: Vec<String>,
    pub rules: Vec<Rule>,
    /// Rules from the samples, where the statement gave none.
    pub fallbacks: Vec<String>,
    /// The lines that may rule out a legal input.
    pub guessed_limits: Vec<String>,
    /// The statement's sentences that the rules do not cover.
    pub unread: Vec<Doubt>,
    /// Our own, on guesses that may let illegal inputs through.
    pub assumed: Vec<Doubt>,
    pub samples: Vec<Sample>,
    pub judging: Judging,
    pub is_function: bool,
}

/// A string whose symbols only the samples show may have a form, such as `hh:mm`, that its symbols do not give it.
fn strings_of_unknown_form(layout: &Layout, fallbacks: &[Fallback]) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for variable in layout.variables.iter().filter(|variable| variable.is_string && !variable.is_grid) {
        let lacks_symbols = fallbacks
            .iter()
            .any(|fallback| fallback.subject == variable.name && matches!(fallback.limit, Limit::Line(_)));
        let seen = variable.distinct_values().concat();
        let is_one_class =
            [char::is_lowercase, char::is_uppercase].iter().any(|is_so| seen.chars().all(is_so));
        let is_plain = is_one_class || seen.chars().count() <= 2 || !seen.contains(char::is_alphanumeric);
        if lacks_symbols && (!is_plain || variable.form == Form::Digits) {
            let sentence = format!("{} is taken to be any string of the samples' symbols.", variable.name);
            doubts.push(Doubt::about_every_input(sentence));
        }
    }
    doubts
}

impl Reading {
    /// The schema. A constraint's origin is the sentence that states it, or else the reason for our guess.
    pub fn spec(&self) -> Spec {
        let mut spec: Spec = self.layout.join("\n").parse().expect("the layout has been compiled");
        let stated = self.rules.iter().map(|rule| {
            let source = rule.source.clone();
            (&rule.line, if rule.is_guess { Origin::Guess(source) } else { Origin::Sentence(source) })
        });
        let guessed =
            self.fallbacks.iter().map(|line| (line, Origin::Guess("guessed from the samples".into())));
        for (line, origin) in stated.chain(guessed) {
            let whole: Spec =
                format!("{}\n{line}", self.layout.join("\n")).parse().expect("it has been compiled");
            for constraint in whole.constraints {
                spec.constrain(constraint.item, origin.clone());
            }
        }
        spec
    }
    pub fn of_statement(text: &str, markup: Markup) -> anyhow::Result<Self> {
        ensure!(!text.trim().is_empty(), "it is empty");
        let page = Page::new(text, markup)?;
        let is_function = Examples::are_in(&page.text()) && page.input.is_empty();
        check_kind(&page.text(), is_function)?;
        let reading =
            if is_function { Self::of_function(&page)? } else { Self::of_program(&page)?.with_blank_lines() };
        Ok(Self { judging: Judging::of(&page, is_function), ..reading })
    }

    /// A function's arguments alone. `None` unless each text is JSON values, and nothing else.
    pub fn of_arguments(texts: &[String]) -> Option<anyhow::Result<Self>> {
        let mut examples = Examples::default();
        for mut text in texts.iter().map(String::as_str) {
            examples.add(json_values(&mut text), None).ok().filter(|()| text.trim().is_empty())?;
        }
        let read = |mut layout: Layout| {
            layout.widen_sizes();
            Self::of_layout(&layout, examples.samples(), &Prose::default(), true)
        };
        Some(examples.layout(&[], "").and_then(read))
    }

    fn of_function(page: &Page) -> anyhow::Result<Self> {
        let (examples, prose) = (Examples::of_page(&page.text())?, Prose::of(page, None)?);
        check_arguments(&page.text(), &examples.names)?;
        let lexicon = Lexicon { names: examples.names.clone(), has_formulas_as_code: true };
        let facts = [prose.read(&lexicon).facts(), prose.definitions(&lexicon)].concat();
        let task: Vec<_> = page.story.iter().chain(&page.notes).map(|line| &*line.text).collect();
        Self::of_layout(&examples.layout(&facts, &task.join("\n"))?, examples.samples(), &prose, true)
    }

    fn of_program(page: &Page) -> anyhow::Result<Self> {
        let is_undecodable = page.samples.is_empty() && page.text().contains(char::REPLACEMENT_CHARACTER);
        ensure!(
            !is_undecodable,
            "its encoding is not UTF-8, but CP949, Shift-JIS or the like; save the statement as Markdown, HTML or text in UTF-8"
        );
        let texts: Vec<_> = page.samples.iter().map(|sample| without_blank_lines(&sample.input)).collect();
        let inputs: Vec<_> = texts.iter().map(String::as_str).collect();
        ensure!(
            inputs.iter().any(|input| !input.is_empty()),
            "no sample was found. Copy the whole statement, with headings such as \"Sample Input 1\" or \"Example 1\"; or \
             put a sample in a file, for `gridiff new --sample`"
        );
        let drawn = Format::of(&Prose::input_lines(page));
        let mut prose = Prose::of(page, drawn.lost_subscripts.as_ref())?;
        let facts_with = |prose: &Prose, names| prose.read(&Lexicon { names, ..Lexicon::default() }).facts();
        let read = |format: &Format, prose: &Prose| {
            let layout = format.layout(&facts_with(prose, format.names()), &inputs)?;
            Self::of_layout(&layout, page.samples.clone(), prose, false).ok()
        };
        if let Some(reading) = read(&drawn, &prose) {
            return Ok(reading);
        }
        let formats = prose.describe_lines();
        let readings = formats.iter().filter_map(|described| read(described, &prose));
        if let Some(reading) = readings.min_by_key(|reading| reading.unread.len()) {
            return Ok(reading);
        }
        prose.forget_names_of_lines();
        let names = prose.names_in_order(&facts_with(&prose, vec![]));
        let layout = Layout::inferred(&names, &facts_with(&prose, names.clone()), &inputs);
        Self::of_layout(&layout.context("the samples are too large")?, page.samples.clone(), &prose, false)
    }

    fn with_blank_lines(mut self) -> Self {
        let rules: Vec<_> =
            self.rules.iter().map(|rule| &rule.line).chain(&self.fallbacks).cloned().collect();
        match layout_with_them(&self.layout, &rules, &self.samples) {
            Some(layout) => self.layout = layout,
            None => self
                .assumed
                .push(Doubt::about_every_input("The samples' blank lines are taken not to matter.".into())),
        }
        self
    }

    fn of_layout(
        layout: &Layout,
        samples: Vec<Sample>,
        prose: &Prose,
        is_function: bool,
    ) -> anyhow::Result<Self> {
        let statements = prose.read(&Lexicon { names: layout.names(), has_formulas_as_code: is_function });
        let facts = statements.facts();
        let inputs: Vec<_> = samples.iter().map(|sample| &*sample.input).collect();
        let mut rules = Rules::new(layout, &facts, &inputs)?;
        let unread = rules.add_all(&statements);
        let mut assumed: Vec<_> = layout.assumed.iter().cloned().map(Doubt::about_every_input).collect();
        if assumed.is_empty() && !prose.is_empty() {
            rules.narrow_fallbacks();
            assumed.extend(strings_of_unknown_form(layout, &rules.fallbacks));
        }
        assumed.extend(prose.assumed.clone());
        let mut guessed_limits = Vec::new();
        // Whoever gives only samples is shown each guess, and is to correct it.
        if !prose.is_empty() {
            let mut fallbacks = rules.fallbacks.clone();
            fallbacks.retain(|fallback| !matches!(fallback.limit, Limit::AtLeast(0 | 1)));
            guessed_limits = Fallback::lines(&fallbacks);
            guessed_limits
                .extend(rules.accepted.iter().filter(|rule| rule.is_guess).map(|rule| rule.line.clone()));
            guessed_limits.extend(layout.narrowed.iter().cloned());
        }
        Ok(Self {
            layout: layout.lines.clone(),
            fallbacks: Fallback::lines(&rules.fallbacks),
            rules: rules.accepted,
            unread,
            assumed,
            guessed_limits,
            samples,
            is_function,
            ..Self::default()
        })
    }
}

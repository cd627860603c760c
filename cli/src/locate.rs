//! From the `PROBLEM` argument and the flags beside it to a problem.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridiff_puzzles::{BUILTINS, builtin};
use gridiff_reader::Judge;
use gridiff_runner::problem::{Answers, Description, Given, Meanwhile, Problem, keep_statement};

/// The help for that argument.
pub(crate) const HELP: &str = "A statement (.md, .txt, .html, .tex, or - for standard input), a Kattis package, a folder of tests, a .prob file, \
                               a generator, a puzzle file, or a name from `gridiff list`";

/// The same for a command that takes no flags beside it.
pub(crate) const SELF_CONTAINED_HELP: &str = "A name from `gridiff list`, a puzzle file or a problem folder";

const ANSWERS: [(&str, Answers); 5] = [
    ("one", Answers::One),
    ("any-order", Answers::AnyOrder),
    ("any-values", Answers::AnyValues),
    ("optimum-first", Answers::OptimumFirst),
    ("several", Answers::Several),
];

/// What a user brings to a problem. Each takes the place of the problem's own.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "What you have")]
pub(crate) struct GivenArgs {
    /// A solution that you trust, however slow. With several, give the fastest first
    #[arg(long, value_name = "TRUSTED")]
    pub(crate) reference: Vec<PathBuf>,
    /// A program that takes a seed as its first argument, and prints a legal input
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A program or a Python function that rules inputs out
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program or a Python function that judges an output
    #[arg(long, value_name = "FILE")]
    pub(crate) checker: Option<PathBuf>,
    /// Which outputs are right, where that needs no checker
    #[arg(long, value_name = "RULE", conflicts_with = "checker", value_parser = answers_parser())]
    answers: Option<Answers>,
    /// The absolute or relative error that a decimal may have, such as 1e-6
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,
    /// Whose flags, limits and comparison to use [default: as the statement shows]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = judge_parser())]
    judge: Option<Judge>,
}

fn answers_parser() -> impl TypedValueParser<Value = Answers> {
    let named = |name: String| ANSWERS.iter().find(|(own, _)| *own == name).expect("clap has checked it").1;
    PossibleValuesParser::new(ANSWERS.map(|(name, _)| name)).map(named)
}

fn judge_parser() -> impl TypedValueParser<Value = Judge> {
    PossibleValuesParser::new(Judge::names()).map(|name| Judge::named(&name).expect("clap has checked it"))
}

impl GivenArgs {
    fn to_given(&self) -> Given {
        Given {
            references: self.reference.clone(),
            generator: self.generator.clone(),
            validator: self.validator.clone(),
            checker: self.checker.clone(),
            judge: self.judge,
            answers: self.answers,
            tolerance: self.tolerance,
        }
    }

    /// Whether there is more than `gridiff new` takes, which is one reference.
    pub(crate) fn exceed_a_draft(&self) -> bool {
        let given = self.to_given();
        given.references.len() > 1 || Given { references: vec![], ..given } != Given::default()
    }
}

/// The argument itself, or for `-` the file that now holds the statement from standard input.
pub(crate) fn with_piped_statement(argument: String) -> anyhow::Result<String> {
    if argument != "-" {
        return Ok(argument);
    }
    Ok(keep_statement(std::io::stdin())?.to_string_lossy().into())
}

/// A built-in name wins over a path; `./dream` is the path.
pub(crate) fn problem(argument: &str, flags: &GivenArgs, meanwhile: Meanwhile) -> anyhow::Result<Problem> {
    let given = flags.to_given();
    for path in [&given.generator, &given.validator, &given.checker].into_iter().flatten() {
        ensure!(path.is_file(), "{} does not exist", path.display());
    }
    if let Some(builtin) = builtin(argument) {
        let stored = gridiff_corpus::cases(builtin.name).map(|case| (case.name, case.input));
        let problem = Problem::from(builtin.to_puzzle_with(stored).map_err(anyhow::Error::msg)?);
        if given == Given::default() {
            return Ok(problem);
        }
        crate::signals::catch()?;
        return problem.with_given(&given);
    }
    if !Path::new(argument).exists() {
        bail!("`{argument}` is no puzzle, statement, puzzle file or folder; {}", hint_on(argument));
    }
    crate::signals::catch()?;
    crate::signals::stoppable(|| Problem::load_with(argument.as_ref(), &given, meanwhile))
}

/// What to tell a user whose argument names nothing.
fn hint_on(argument: &str) -> String {
    const MOST_TYPOS: usize = 2;
    let names: Vec<_> = BUILTINS.iter().map(|builtin| builtin.name).collect();
    let typos = |name: &str| strsim::damerau_levenshtein(name, &argument.to_lowercase());
    match names.iter().min_by_key(|name| typos(name)) {
        Some(nearest) if typos(nearest) <= MOST_TYPOS => format!("did you mean `{nearest}`?"),
        _ => format!("the built-in ones are {}, and `gridiff new` describes any other", names.join(", ")),
    }
}

/// For a command that takes no trusted solution.
pub(crate) fn self_contained_problem(argument: &str) -> anyhow::Result<Problem> {
    let path = Path::new(argument);
    if builtin(argument).is_none() && path.exists() && Description::of(path) == Description::Statement {
        bail!("{argument} is a statement; make a puzzle file of it first, with `gridiff new`");
    }
    problem(argument, &GivenArgs::default(), &drop)
}

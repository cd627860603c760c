//! What the worker and its parent say to each other. Both are built from one checkout, so nothing is versioned.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use gridiff_harness::check::{Failure, RunMode, Signature, Verdict};
use gridiff_puzzles::histories::{Feed, History};

/// How to run a history.
#[derive(Clone, Copy)]
pub struct Request {
    /// Which oracle judges large grids.
    pub mode: RunMode,
    /// The index of the solver to start with.
    pub first_solver: usize,
    /// The processor time for each solver.
    pub limit: Duration,
}

/// A line from the worker.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// The solver with this index is next; more follows.
    Starting(usize),
    /// The solver with this index failed, and the later ones were not run.
    Failed(usize, Failure),
    /// All solvers passed.
    Passed,
}

const VERDICTS: [Verdict; 6] = [
    Verdict::WrongAnswer,
    Verdict::Crash,
    Verdict::Timeout,
    Verdict::Memory,
    Verdict::BadOutput,
    Verdict::Flaky,
];

fn write_numbers(out: &mut impl Write, numbers: &[usize]) -> io::Result<()> {
    numbers.iter().try_for_each(|number| out.write_all(&number.to_ne_bytes()))
}

fn read_number(input: &mut impl BufRead) -> io::Result<usize> {
    let mut bytes = [0; size_of::<usize>()];
    input.read_exact(&mut bytes)?;
    Ok(usize::from_ne_bytes(bytes))
}

impl Request {
    /// Sends this with its history.
    pub fn write(self, history: &History, out: &mut impl Write) -> io::Result<()> {
        let is_confirming = usize::from(self.mode == RunMode::Confirmed);
        write_numbers(
            out,
            &[is_confirming, self.first_solver, self.limit.as_millis() as usize, history.feeds.len()],
        )?;
        for feed in &history.feeds {
            write_numbers(out, &[feed.text().len(), feed.times(), feed.cuts().len()])?;
            write_numbers(out, feed.cuts())?;
            out.write_all(feed.text())?;
        }
        out.flush()
    }

    /// `None` once the parent has no more.
    pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<(Self, History)>> {
        if input.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mode = if read_number(input)? == 0 { RunMode::Quick } else { RunMode::Confirmed };
        let (first_solver, limit) = (read_number(input)?, Duration::from_millis(read_number(input)? as u64));
        let feeds = (0..read_number(input)?).map(|_| {
            let (mut text, times) = (vec![0; read_number(input)?], read_number(input)?);
            let cuts =
                (0..read_number(input)?).map(|_| read_number(input)).collect::<io::Result<Vec<_>>>()?;
            input.read_exact(&mut text)?;
            Ok(Feed::whole(text).cut_at(cuts).repeated(times))
        });
        Ok(Some((Self { mode, first_solver, limit }, History::new(feeds.collect::<io::Result<Vec<_>>>()?))))
    }
}

/// Starts each reply, so that whatever a solver prints for debugging is told apart.
const MARK: &str = "\u{1e}";

/// The kinds of signature.
const PANIC: &str = "panic";
const NAMED: &str = "named";

impl Reply {
    pub(crate) fn line(&self) -> String {
        match self {
            Self::Passed => format!("{MARK}\n"),
            Self::Starting(solver) => format!("{MARK}{solver}\n"),
            Self::Failed(solver, Failure { verdict, signature, detail, printed }) => {
                let (kind, name) = match signature {
                    Signature::Panic(place) => (PANIC, place.as_str()),
                    Signature::Named(name) => (NAMED, name.as_str()),
                    // A worker that lives to reply has no other.
                    _ => ("", ""),
                };
                let texts = [kind, name, detail, printed].map(|text| text.replace(char::is_control, " "));
                format!("{MARK}{solver}\t{}\t{}\n", verdict.name(), texts.join("\t"))
            }
        }
    }

    /// The next reply, or `None` if the worker has ended.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Self>> {
        let mut line = String::new();
        if input.skip_until(MARK.as_bytes()[0])? == 0 || input.read_line(&mut line)? == 0 {
            return Ok(None);
        }
        let parse = || match line.strip_suffix('\n')?.split('\t').collect::<Vec<_>>()[..] {
            [""] => Some(Self::Passed),
            [solver] => Some(Self::Starting(solver.parse().ok()?)),
            [solver, verdict, kind, name, detail, printed] => {
                let verdict = VERDICTS.into_iter().find(|known| known.name() == verdict)?;
                let signature = match kind {
                    PANIC => Signature::Panic(name.into()),
                    NAMED => Signature::Named(name.into()),
                    _ => Signature::None,
                };
                let failure = Failure { verdict, signature, detail: detail.into(), printed: printed.into() };
                Some(Self::Failed(solver.parse().ok()?, failure))
            }
            _ => None,
        };
        parse()
            .map(Some)
            .ok_or_else(|| io::Error::other(format!("the worker's reply is not understood: {line:?}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_history_arrives_as_it_was_sent() {
        let history =
            History::new([Feed::whole(*b"1 1\n\xff\n").cut_at([2, 5]).repeated(3), Feed::whole("")]);
        let mut bytes = Vec::new();
        Request { mode: RunMode::Confirmed, first_solver: 2, limit: Duration::from_secs(3) }
            .write(&history, &mut bytes)
            .unwrap();
        let mut input = &bytes[..];
        let (request, arrived) = Request::read(&mut input).unwrap().unwrap();
        assert_eq!(
            (request.mode, request.first_solver, request.limit.as_secs(), arrived),
            (RunMode::Confirmed, 2, 3, history)
        );
        assert!(Request::read(&mut input).unwrap().is_none());
    }

    #[test]
    fn replies_are_found_among_a_solvers_own_output() {
        let failed = |detail| {
            Reply::Failed(4, Failure::new(Verdict::Crash, detail).signed(Signature::Panic("a.rs:1:2".into())))
        };
        let text = format!("debug\n{}7\t{}more", Reply::Starting(4).line(), failed("two\nlines").line());
        let mut input = text.as_bytes();
        let replies = [(); 3].map(|()| Reply::read(&mut input).unwrap());
        assert_eq!(replies, [Some(Reply::Starting(4)), Some(failed("two lines")), None]);
    }
}

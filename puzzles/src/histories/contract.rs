//! Holds one back end to all that the `Solver` trait promises, on one input.

use gridiff_harness::check::{Failure, NO_ROUTE, Signature, Verdict};
use gridiff_harness::history::Feed;
use gridiff_solvers::{ParseError, Solver};

use crate::builtin::Builtin;
use crate::builtin::description::MakeSolver;
use crate::builtin::grammar::{BadLine, Reading};

/// What is right for one input.
pub(super) struct Expected {
    pub(super) reading: Reading,
    /// The answer to its good lines, if they make a grid.
    pub(super) answer: Option<i64>,
    /// Who gave that answer.
    pub(super) oracle: &'static str,
    /// Unless the text is clean and whole: the answer to what the tolerant reader makes of it, or its complaint.
    pub(super) tolerant: Option<Result<i64, String>>,
}

/// A back end by its name.
pub(super) struct Backend<'a> {
    pub(super) name: &'a str,
    pub(super) make: &'a MakeSolver,
    pub(super) builtin: &'static Builtin,
}

impl Expected {
    /// Fails unless `got` is the answer.
    pub(super) fn check_answer(&self, solver: &str, got: i64) -> Result<(), Failure> {
        match self.answer {
            Some(answer) if answer == got => Ok(()),
            Some(answer) => {
                let detail = format!("{} says {answer}, but {solver} says {got}", self.oracle);
                Err(Failure { printed: got.to_string(), ..Failure::new(Verdict::WrongAnswer, detail) })
            }
            None => Err(misparsed("accepts", format!("{solver} says {got} to what is no whole input"))),
        }
    }
}

/// A wrong decision on what is valid text.
fn misparsed(signature: &str, detail: String) -> Failure {
    Failure::new(Verdict::BadOutput, detail).signed(Signature::Named(signature.into()))
}

impl Backend<'_> {
    pub(super) fn check(
        &self,
        solver: &mut dyn Solver,
        feed: &Feed,
        expected: &Expected,
    ) -> Result<(), Failure> {
        let Some(tolerant) = &expected.tolerant else {
            self.check_result(solver.solve(feed.text()), expected)?;
            return self.check_result(solver.finish(), expected);
        };
        solver.reset();
        self.feed_chunks(solver, feed, &expected.reading.bad_lines)?;
        self.check_copy(solver, &expected.reading.good_lines(feed.text()))?;
        self.check_result(solver.finish(), expected)?;
        self.check_whole_text(feed, expected.reading.is_clean(), tolerant)
    }

    fn check_result(
        &self,
        result: Result<Option<u32>, ParseError>,
        expected: &Expected,
    ) -> Result<(), Failure> {
        match result {
            Ok(got) => expected.check_answer(self.name, got.map_or(NO_ROUTE, i64::from)),
            Err(error) if expected.answer.is_some() => Err(self.refuses(&error)),
            Err(_) => Ok(()),
        }
    }

    fn refuses(&self, error: &ParseError) -> Failure {
        misparsed("refuses", format!("{} refuses valid text ({error})", self.name))
    }

    /// Offers each chunk after what the solver has left of the last, and passes over each line that it refuses.
    fn feed_chunks(
        &self,
        solver: &mut dyn Solver,
        feed: &Feed,
        bad_lines: &[BadLine],
    ) -> Result<(), Failure> {
        let name = self.name;
        let text = feed.text();
        let mut start = 0;
        let mut bad_lines = bad_lines.iter().peekable();
        for end in feed.cuts().iter().copied().chain([text.len()]) {
            while start < end {
                // A copy of its own lets the sanitizer see a read outside the chunk.
                let chunk: Box<[u8]> = text[start..end].into();
                let whole_lines = chunk.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
                let bad = bad_lines.peek().filter(|bad| bad.bytes.start < end);
                match (solver.feed(&chunk), bad) {
                    (Ok(_), Some(bad)) if bad.bytes.start < start + whole_lines => {
                        return Err(self.overlooks(bad));
                    }
                    (Ok(taken), _) if taken == whole_lines => {
                        start += taken;
                        break;
                    }
                    (Ok(taken), _) => {
                        let detail =
                            format!("{name} takes {taken} bytes of whole lines that have {whole_lines}");
                        return Err(misparsed("miscounts", detail));
                    }
                    (Err(error), Some(bad)) if start + error.accepted() >= bad.bytes.start => {
                        self.check_place(&error, start, bad)?;
                        start = bad.bytes.end;
                        bad_lines.next();
                    }
                    (Err(error), _) => return Err(self.refuses(&error)),
                }
            }
        }
        Ok(())
    }

    fn overlooks(&self, bad: &BadLine) -> Failure {
        let name = self.name;
        let start = bad.bytes.start;
        misparsed("accepts", format!("{name} does not refuse the bad line that starts at byte {start}"))
    }

    fn check_place(&self, error: &ParseError, chunk_start: usize, bad: &BadLine) -> Result<(), Failure> {
        if chunk_start + error.accepted() > bad.bytes.start {
            return Err(self.overlooks(bad));
        }
        if error.line() != bad.number {
            let detail = format!("{} refuses line {} as line {}", self.name, bad.number, error.line());
            return Err(misparsed("miscounts", detail));
        }
        Ok(())
    }

    fn check_copy(&self, solver: &dyn Solver, good_lines: &[u8]) -> Result<(), Failure> {
        let mut copy = Vec::with_capacity(good_lines.len());
        solver.write_accepted(&mut copy);
        if copy == good_lines {
            return Ok(());
        }
        let same = copy.iter().zip(good_lines).take_while(|(one, other)| one == other).count();
        let detail = format!("{} copies the accepted lines wrongly from byte {same} on", self.name);
        Err(Failure::new(Verdict::WrongAnswer, detail).signed(Signature::Named("copy".into())))
    }

    /// The two ways in which users hand over a whole text. They get a solver of their own, since they would
    /// wipe what the chunks left behind for the next input.
    fn check_whole_text(
        &self,
        feed: &Feed,
        is_clean: bool,
        tolerant: &Result<i64, String>,
    ) -> Result<(), Failure> {
        let name = self.name;
        let mut solver = (self.make)();
        if !is_clean && solver.solve(feed.text()).is_ok() {
            return Err(misparsed("accepts", format!("{name} accepts the text")));
        }
        let buffer_len = feed.cuts().first().copied().unwrap_or(feed.text().len().max(1));
        let got = self.builtin.solve_with(solver.as_mut(), feed.text(), buffer_len);
        let got = got.map_err(|error| error.to_string());
        if got == *tolerant {
            return Ok(());
        }
        let told = |result: &Result<i64, String>| match result {
            Ok(answer) => answer.to_string(),
            Err(cause) => format!("`{cause}`"),
        };
        let detail =
            format!("the tolerant reader leads to {}, but with {name} to {}", told(tolerant), told(&got));
        if tolerant.is_ok() && got.is_ok() {
            Err(Failure::new(Verdict::WrongAnswer, detail))
        } else {
            Err(misparsed("tolerant", detail))
        }
    }
}

#[cfg(test)]
mod tests {
    use gridiff_harness::check::RunMode;
    use gridiff_solvers::Wall;

    use super::*;
    use crate::builtin::builtin;
    use crate::histories::SolverSet;
    use crate::histories::solver_set::Member;
    use gridiff_harness::history::History;

    #[derive(Clone, Copy, PartialEq)]
    enum Breach {
        RefusesPartOfLine,
        TakesSevenForOne,
        ForgetsAfterRefusal,
        CopiesNoWalls,
        KeepsFirstAnswer,
    }

    /// Wall's solver, with one promise broken.
    struct Breaching(Wall, Breach, Option<Option<u32>>);

    impl Solver for Breaching {
        fn reset(&mut self) {
            self.0.reset();
        }

        fn feed(&mut self, text: &[u8]) -> Result<usize, ParseError> {
            match self.1 {
                Breach::RefusesPartOfLine if !text.ends_with(b"\n") => self.0.feed(b"?\n"),
                Breach::TakesSevenForOne => {
                    self.0.feed(String::from_utf8_lossy(text).replace('7', "1").as_bytes())
                }
                Breach::ForgetsAfterRefusal => self.0.feed(text).inspect_err(|_| self.0.reset()),
                _ => self.0.feed(text),
            }
        }

        fn write_accepted(&self, out: &mut Vec<u8>) {
            self.0.write_accepted(out);
            out.retain(|&byte| byte != b'1' || self.1 != Breach::CopiesNoWalls);
        }

        fn finish(&mut self) -> Result<Option<u32>, ParseError> {
            let answer = self.0.finish()?;
            Ok(if self.1 == Breach::KeepsFirstAnswer { *self.2.get_or_insert(answer) } else { answer })
        }
    }

    #[test]
    fn each_broken_promise_is_named_though_a_whole_clean_text_passes() {
        let clean = Feed::whole("2 2\n01\n00\n");
        let corrected = Feed::whole("2 2\n07\n01\n00\n");
        for (breach, feeds, detail) in [
            (Breach::RefusesPartOfLine, vec![clean.clone().cut_at([6])], "it refuses valid text (line 1: "),
            (
                Breach::TakesSevenForOne,
                vec![corrected.clone()],
                "it does not refuse the bad line that starts at byte 4",
            ),
            (Breach::ForgetsAfterRefusal, vec![corrected], "it refuses valid text (line 1: "),
            (
                Breach::CopiesNoWalls,
                vec![clean.clone().cut_at([4])],
                "it copies the accepted lines wrongly from byte 5 on",
            ),
            (
                Breach::KeepsFirstAnswer,
                vec![Feed::whole("1 1\n0\n"), clean.clone()],
                "at input 2, the reference says 3, but it says 1",
            ),
        ] {
            let mut set = SolverSet::new(builtin("wall").unwrap());
            let history = History::new(feeds);
            assert_eq!(set.check(&history, RunMode::Confirmed), Ok(()));
            set.members = vec![(
                "it".into(),
                Member::Backend(Box::new(move || Box::new(Breaching(Wall::new(), breach, None)))),
            )];
            assert_eq!(set.check(&History::new([clean.clone()]), RunMode::Confirmed), Ok(()));
            let said = set.check(&history, RunMode::Confirmed).unwrap_err().detail;
            assert!(said.starts_with(detail), "{said}");
        }
    }
}

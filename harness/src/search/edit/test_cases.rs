//! The test cases of an input: each as an input of its own, and one of them many times.

use crate::input::expr::{Expr, VarId};
use crate::input::scope::Scope;
use crate::input::value::Value;
use crate::input::variable::{Inequality, ROOT, Role};
use crate::input::{Input, Schema};

/// Where no sum is limited, the limits on one case and on their number together allow far more than a judge's
/// files hold.
const MOST_REPEATED_ELEMENTS: usize = 2_000_000;

impl Schema {
    /// The count and the list, if an input is only a count and that many blocks.
    fn count_and_cases(&self) -> Option<(VarId, VarId)> {
        let &[count, cases] = &self.list(ROOT).fields[..] else { return None };
        if self[cases].lengths() == [Expr::Value(count)] { Some((count, cases)) } else { None }
    }

    /// `None` unless an input is only a count and that many blocks, each of which is valid alone.
    pub fn each_case_alone(&self, input: &Input) -> Option<Vec<Input>> {
        let (_, cases) = self.count_and_cases()?;
        let mut inputs = Vec::new();
        for case in input.record[self[cases].slot].records() {
            let alone = self.of_one_case(case, 1)?;
            inputs.push(self.repair(alone.clone()).filter(|repaired| *repaired == alone)?);
        }
        Some(inputs)
    }

    /// The input that has this test case that many times. It may not be valid.
    fn of_one_case(&self, case: &[Value], times: usize) -> Option<Input> {
        let (count, cases) = self.count_and_cases()?;
        let mut input = self.blank();
        input.record[self[count].slot] = Value::Scalar(times as i64);
        let values = std::iter::repeat_n(case, times).flatten().cloned().collect();
        input.record[self[cases].slot] = Value::list(case.len(), values);
        Some(input)
    }

    /// Its first test case, for one part in so many of the times that the limits allow. `None` if it has no test
    /// cases, or that is no more than it has.
    pub(crate) fn with_case_repeated(&self, input: &Input, parts: usize) -> Option<Input> {
        let (_, cases) = self.count_and_cases()?;
        let mut records = input.record[self[cases].slot].records();
        let present = records.len();
        let case = records.next()?;
        let fitting = MOST_REPEATED_ELEMENTS * present / input.elements().max(1);
        let times = self.most_repeats(cases, case).min(fitting) / parts;
        if times <= present {
            return None;
        }
        self.repair(self.of_one_case(case, times)?)
    }

    /// How often the case fits the limits on the count and on sums over all cases.
    fn most_repeats(&self, cases: VarId, case: &[Value]) -> usize {
        let mut scope = Scope::new(self);
        for (&field, value) in self.list(cases).fields.iter().zip(case) {
            if let Some(value) = value.as_scalar() {
                scope.set(field, value);
            }
        }
        let mut most = *self.counts(Role::Cases).end() as i128;
        for stated in &self.stated {
            if let &Inequality::AtMost(Expr::Sum(sum), Expr::Number(limit)) = &stated.item
                && let (list, term) = &self.sums[sum]
                && *list == cases
            {
                most = most.min(limit / scope.interval(term).min.max(1));
            }
        }
        most.max(0) as usize
    }
}

#[cfg(test)]
mod tests {
    use crate::input::{Schema, Sizes};

    fn repeated(limits: &str, parts: usize) -> Option<String> {
        let schema: Schema = format!("T\nT times:\n  N\n  A[N]\n1 <= N, A <= 9\n{limits}").parse().unwrap();
        let input = schema.read(&b"1\n2\n7 8\n"[..], Sizes::Judge).unwrap();
        Some(schema.write(&schema.with_case_repeated(&input, parts)?))
    }

    #[test]
    fn cases_are_taken_apart_only_if_each_is_valid_as_it_is() {
        let alone = |schema: &str, text: &str| {
            let schema: Schema = schema.parse().unwrap();
            let input = schema.read(text.as_bytes(), Sizes::Judge).unwrap();
            Some(schema.each_case_alone(&input)?.iter().map(|case| schema.write(case)).collect::<Vec<_>>())
        };
        // At this length, a copy of the whole for each case would take minutes.
        let many = format!("200000\n{}8\n", "7\n".repeat(199_999));
        let cases = alone("T\nT times: X\n1 <= T <= 200000\n1 <= X <= 9", &many).unwrap();
        assert_eq!((cases.len(), &*cases[0], &*cases[199_999]), (200_000, "1\n7\n", "1\n8\n"));
        assert_eq!(alone("N\nA[N]\n1 <= A <= N <= 9", "2\n1 2\n"), None);
    }

    #[test]
    fn a_case_is_repeated_up_to_the_first_limit_that_it_meets() {
        let times = |times: usize| Some(format!("{times}\n{}", "2\n7 8\n".repeat(times)));
        assert_eq!(repeated("1 <= T <= 6", 1), times(6));
        assert_eq!(repeated("1 <= T <= 6", 2), times(3));
        assert_eq!(repeated("1 <= T <= 6\nsum(N) <= 9", 1), times(4));
        assert_eq!(repeated("1 <= T <= 6\nsum(N * N) <= 9", 1), times(2));
        assert_eq!(repeated("1 <= T <= 6\nsum(N) <= 3", 1), None);
    }
}

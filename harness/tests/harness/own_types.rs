//! Users' own types as inputs: by the derive, and through `Arbitrary`.

use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};
use gridiff_harness::{Diff, Generate, Values};

use crate::library::complaint;

/// What the test says of the smallest value that `fails`.
fn smallest<T: Debug + 'static>(diff: Diff<'static, Values<'static, T>>, fails: fn(&T) -> bool) -> String {
    let folder = tempfile::tempdir().unwrap();
    let diff = diff.invariant("it", move |value| !fails(value)).cases_in(folder.path());
    let said = complaint(|| diff.test());
    said.lines().filter_map(|line| line.strip_prefix("    ")).collect::<Vec<_>>().join("; ")
}

#[derive(Debug, Generate)]
struct Graph<Weight> {
    #[draw(int(1..=30))]
    n: usize,
    #[draw(list(.., |draw| (draw.int(0..n), draw.int(0..n), draw.any())))]
    edges: Vec<(usize, usize, Weight)>,
    draw: (),
}

#[test]
fn a_field_may_depend_on_those_above_it() {
    let has_parallel_edges = |Graph { n, edges, draw: () }: &Graph<i8>| {
        assert!(edges.iter().all(|edge| edge.0 < *n && edge.1 < *n));
        edges.iter().any(|one| {
            one.0 != one.1
                && edges.iter().any(|other| (one.0, one.1) == (other.0, other.1) && one.2 < other.2)
        })
    };
    assert_eq!(
        smallest(Diff::of("graph"), has_parallel_edges),
        "input is Graph, with; n = 2; edges = [(0, 1, 0), (0, 1, 1)]; draw = ()"
    );
}

#[derive(Debug, Generate)]
enum Expr {
    Add(Box<Expr>, Box<Expr>),
    Div { over: Box<Self>, under: Box<Self> },
    Number(#[draw(int(-9..=9))] i64),
}

#[test]
fn an_enum_may_contain_itself_in_its_first_variant() {
    fn value(expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Add(left, right) => Some(value(left)? + value(right)?),
            Expr::Div { over, under } => value(over)?.checked_div(value(under)?),
            Expr::Number(number) => Some(*number),
        }
    }
    assert_eq!(
        smallest(Diff::of("expr"), |expr| value(expr).is_none()),
        "input is Div, with; over = Number(0); under = Number(0)"
    );
}

#[derive(Debug, PartialEq)]
enum Op {
    Push(u32),
    Pop,
}

impl Arbitrary<'_> for Op {
    fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
        // As the crate's own derive picks a variant.
        Ok(if bytes.arbitrary::<u32>()? >> 31 == 0 { Self::Push(bytes.arbitrary()?) } else { Self::Pop })
    }
}

#[test]
fn arbitrary_values_meet_grow_and_shrink() {
    let pushes_again = |ops: &Vec<Op>| {
        ops.windows(3)
            .any(|ops| ops[0] == ops[2] && ops[1] == Op::Pop && !matches!(ops[0], Op::Pop | Op::Push(0)))
    };
    assert_eq!(smallest(Diff::arbitrary("stack"), pushes_again), "input = [Push(1), Pop, Push(1)]");
    assert_eq!(
        smallest(Diff::arbitrary("long"), |a: &Vec<u16>| a.len() > 19),
        format!("input = {:?}", [0; 20])
    );
}

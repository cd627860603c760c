//! Every way to fail ends as a small case, and this process, with all its other tests, goes on.

use std::cell::RefCell;
use std::hint::black_box;
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use gridiff_harness::Diff;

use crate::library::{complaint, only_file};

fn sum(folder: &Path) -> Diff<'static> {
    Diff::new("sum", "N \n A[N] \n 1 <= N <= 50 \n 1 <= A <= 9")
        .reference(|_: usize, a: Vec<i64>| a.iter().sum::<i64>())
        .time_limit(Duration::from_secs(2))
        .memory_limit(300)
        .cases(1000)
        .cases_in(folder)
}

/// A solver that misbehaves on two equal neighbours from 3 up must end as that case, which is red on its own.
#[track_caller]
fn assert_shrinks(misbehave: fn() -> i64, deed: &str) {
    let folder = tempfile::tempdir().unwrap();
    let diff = sum(folder.path()).solver("fragile", move |_: usize, a: Vec<i64>| {
        if a.windows(2).any(|pair| pair[0] == pair[1] && pair[0] >= 3) { misbehave() } else { a.iter().sum() }
    });
    let said = complaint(|| diff.test());
    assert!(said.starts_with(&format!("sum: fragile {deed}")) && said.contains("It is stored as"), "{said}");
    assert!(said.contains("    2\n    3 3\n"), "{said}");
    let said = complaint(|| diff.test());
    assert!(said.starts_with(&format!("sum: fragile {deed}")) && said.contains("on a stored case"), "{said}");
}

#[test]
fn a_hang_shrinks() {
    assert_shrinks(
        || loop {
            black_box(());
        },
        "has not returned after 2.0s",
    );
}

#[test]
fn a_deadlock_shrinks() {
    assert_shrinks(
        || loop {
            std::thread::park();
        },
        "has not returned after 2.0s",
    );
}

#[test]
fn an_abort_shrinks() {
    assert_shrinks(|| std::process::abort(), "is ended by signal 6");
}

#[test]
fn an_exit_shrinks() {
    assert_shrinks(|| std::process::exit(0), "ends the process with status 0");
}

#[test]
fn a_stack_overflow_shrinks() {
    fn descend() -> i64 {
        let frame = black_box([0; 1 << 16]);
        if frame[0] == 0 { descend() + black_box(frame)[1] } else { 0 }
    }
    assert_shrinks(descend, "overflows its stack");
}

#[test]
fn a_memory_hog_shrinks() {
    assert_shrinks(
        || loop {
            std::mem::forget(black_box(vec![1u8; 1 << 20]));
        },
        "uses more than 300 MB",
    );
}

#[test]
fn a_buffer_that_is_not_cleared_ends_as_two_calls() {
    thread_local!(static BUFFER: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) });
    let folder = tempfile::tempdir().unwrap();
    let stale = sum(folder.path()).solver("stale", |n: usize, a: Vec<i64>| {
        BUFFER.with_borrow_mut(|buffer| {
            buffer.resize(buffer.len().max(n), 0);
            buffer[..n].copy_from_slice(&a);
            buffer.iter().sum::<i64>()
        })
    });
    let said = complaint(|| stale.test());
    assert!(said.contains("input 1:\n    2\n    1 1\ninput 2:\n    1\n    1\n"), "{said}");
    assert!(said.contains("from one call to the next") && !said.contains("smallest"), "{said}");
    assert!(complaint(|| stale.test()).contains("stale is wrong on a stored case"));
    sum(folder.path()).solver("right", |_: usize, a: Vec<i64>| a.into_iter().sum::<i64>()).test();
    assert!(
        std::fs::read_to_string(only_file(folder.path(), "json")).unwrap().contains(r#""input": "2\n1 1\n""#)
    );
}

#[test]
fn a_counter_that_wraps_ends_as_one_input_many_times() {
    static CALLS: AtomicU8 = AtomicU8::new(0);
    let folder = tempfile::tempdir().unwrap();
    let diff = Diff::of::<u32>("epoch").reference(|_| true).cases_in(folder.path());
    let diff = diff.solver("wrapping", |_| CALLS.fetch_add(1, Ordering::Relaxed) != u8::MAX);
    let said = complaint(|| diff.test());
    assert!(said.contains("input 1, 256 times:\n    input = 0\n"), "{said}");
    assert!(complaint(|| diff.test()).contains("on a stored case"));
}

#[test]
fn what_a_solver_prints_on_the_small_input_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let diff = Diff::of::<u8>("chatty").cases_in(folder.path()).invariant("small", |&number| {
        println!("looking at {number}");
        number < 7
    });
    assert!(complaint(|| diff.test()).contains("printed:\n    looking at 7\nIt is stored"));
}

#[test]
fn without_workers_a_hang_ends_the_process_and_leaves_its_case() {
    const FOLDER: &str = "ENDLESS_SOLVER_CASES";
    fn endless(_: &str) -> u8 {
        loop {
            std::thread::park();
        }
    }
    if let Some(folder) = std::env::var_os(FOLDER) {
        return sum(folder.as_ref())
            .solver("endless", endless)
            .time_limit(Duration::from_millis(200))
            .in_process()
            .test();
    }
    let folder = tempfile::tempdir().unwrap();
    let mut this_test = std::process::Command::new(std::env::current_exe().unwrap());
    let run = this_test.arg("without_workers_a_hang").env(FOLDER, folder.path()).output().unwrap();
    assert_eq!(run.status.code(), Some(101));
    assert!(String::from_utf8_lossy(&run.stderr).contains("endless has not returned"));
    assert_eq!(std::fs::read_to_string(only_file(folder.path(), "in")).unwrap(), "1\n1\n");
}

/// Add to these files; never change one.
#[test]
fn golden_cases_of_version_1_open() {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden/v1");
    let calls = std::sync::Mutex::new(Vec::new());
    type All = (i8, u128, f64, bool, String, Option<Vec<u16>>);
    let diff = Diff::of::<All>("values").cases(0).max_size(0).cases_in(golden.join("values")).in_process();
    diff.reference(|all| all.0)
        .solver("noting", |all| {
            calls.lock().unwrap().push(all.clone());
            all.0
        })
        .test();
    let earlier = (0, 0, 0.0, false, String::new(), None);
    let last = (-2, 300, -1.25, true, "aB".into(), Some(vec![7]));
    assert_eq!(calls.lock().unwrap()[..3], [earlier.clone(), earlier, last]);
}

//! `verify`, `merge`, and the stored results of every release.

use crate::Scratch;

const JOB: &str = "verify dream --size 3x3";

fn shard(index: u32) -> String {
    format!("fuzz/campaign/verify-{index}-of-3.json")
}

#[test]
fn a_failure_of_the_proof_or_the_crosscheck_becomes_a_case() {
    for command in ["verify dream --quick", "crosscheck dream"] {
        let scratch = Scratch::new();
        let said = scratch.xtask(&format!("{command} --plant dream/stale-smell"), 1);
        assert!(said.contains("stale-smell says 4, on:\n1 5\n1 2 4 3 1\n") && said.len() < 2000, "{said}");
        assert_eq!(scratch.read("corpus/dream/regressions/wrong-answer-22d06c85.in"), "1 5\n1 2 4 3 1\n");
    }
}

#[test]
fn a_solver_that_hangs_does_not_hang_the_proof() {
    let said = Scratch::new().xtask("verify dream --size 1x5 --plant dream/stale-smell:hang", 1);
    assert!(said.contains("stale-smell has not returned after 3.0s, on:\n1 5\n1 2 4 3 1\n"), "{said}");
}

#[test]
fn only_all_finished_shards_of_one_commit_merge_into_a_proof() {
    let scratch = Scratch::new();
    for index in [1, 2, 3, 1] {
        scratch.xtask(&format!("{JOB} --shard {index}/3"), 0);
    }
    let merge = |shards: &[u32], status| {
        scratch.xtask(
            &format!("merge {}", shards.iter().copied().map(shard).collect::<Vec<_>>().join(" ")),
            status,
        )
    };
    assert!(merge(&[1, 2, 3], 0).contains("78125 grids"));
    assert!(merge(&[1, 3], 2).contains("shard 2/3 is missing"));
    assert!(merge(&[1, 2, 3, 3], 2).contains("given twice"));

    let first = scratch.read(&shard(1));
    for (old, new, status, complaint) in [
        ("\"commit\": \"", "\"commit\": \"other", 2, "is from commit"),
        ("\"finished\": true", "\"finished\": false", 2, "not finished"),
        ("\"version\": 1", "\"version\": 99", 2, "has version 99"),
        ("\"3x3\": ", "\"3x3\": 1", 1, "but there are 78125"),
    ] {
        scratch.write(&shard(1), first.replace(old, new));
        assert!(merge(&[1, 2, 3], status).contains(complaint), "{complaint}");
    }
}

#[test]
fn shards_of_another_commit_do_not_pass_for_this_ones() {
    let scratch = Scratch::new();
    for index in 1..=3 {
        scratch.xtask(&format!("verify dream --size 2x3 --shard {index}/3"), 0);
        let mut json: serde_json::Value = scratch.read(&shard(index)).parse().unwrap();
        json["commit"] = "0123456789".into();
        scratch.write(&shard(index), json.to_string());
    }
    let merge = format!("merge {} {} {}", shard(1), shard(2), shard(3));
    assert!(scratch.xtask(&merge, 2).contains("add --commit 0123456789"));
    scratch.xtask(&format!("{merge} --commit 0124"), 2);
    assert!(scratch.xtask(&format!("{merge} --commit 0123"), 0).contains("625 grids"));
}

#[test]
fn a_fuzzing_shard_with_another_nights_seed_is_pointed_out() {
    let scratch = Scratch::new();
    for (second_seed, is_pointed_out) in [(1_000_010, false), (1_000_009, true)] {
        for (index, seed) in [(1, 7), (2, second_seed)] {
            let mut json: serde_json::Value = include_str!("../golden/v1/fuzz.json").parse().unwrap();
            (json["shard"], json["seed"]) = (serde_json::json!({ "index": index, "count": 2 }), seed.into());
            scratch.write(&format!("{index}.json"), json.to_string());
        }
        let said = scratch.xtask("merge 1.json 2.json --commit 36952e3", 1);
        assert_eq!(said.contains("from another night"), is_pointed_out, "{said}");
    }
}

/// Add to these files; never change one.
#[test]
fn golden_files_of_version_1_open() {
    let scratch = Scratch::new();
    scratch.write("verify.json", include_bytes!("../golden/v1/verify.json"));
    scratch.write("fuzz.json", include_bytes!("../golden/v1/fuzz.json"));
    scratch.write("dream/crash-1", include_bytes!("../golden/v1/dream.artifact"));
    scratch.write("corpus/gravity/regressions/old.in", include_bytes!("../golden/v1/gravity.in"));
    scratch.write("corpus/gravity/regressions/old.ans", include_bytes!("../golden/v1/gravity.ans"));
    assert!(scratch.xtask("merge verify.json", 0).contains("625 grids"));
    assert!(scratch.xtask("merge fuzz.json", 1).contains("1 5\n1 2 4 3 1\n"));
    assert!(scratch.xtask("repro dream/crash-1 --sanitizer none", 0).starts_with("1 5\n1 2 4 3 1\n"));
    scratch.xtask("regen", 0);
}

#[test]
fn merge_unites_the_corpora_and_brings_the_cases_but_replaces_nothing() {
    const CASE: &str = "corpus/dream/regressions/found.in";
    let scratch = Scratch::new();
    scratch.write("fuzz/corpus/dream/shared", "ours");
    for index in [1, 2] {
        let mut json: serde_json::Value = include_str!("../golden/v1/fuzz.json").parse().unwrap();
        json["shard"] = serde_json::json!({ "index": index, "count": 2 });
        json["finds"][0]["files"] = serde_json::json!([CASE, "../outside"]);
        scratch.write(&format!("hosts/{index}/fuzz/campaign/fuzz.json"), json.to_string());
        scratch.write(&format!("hosts/{index}/fuzz/corpus/dream/only-{index}"), "new");
        scratch.write(&format!("hosts/{index}/fuzz/corpus/dream/shared"), "theirs");
    }
    scratch.write(&format!("hosts/2/{CASE}"), "1 1\n1\n");
    scratch.write("hosts/outside", "");
    let said = scratch
        .xtask("merge hosts/1/fuzz/campaign/fuzz.json hosts/2/fuzz/campaign/fuzz.json --commit 36952e3", 1);
    assert!(said.contains("has gained 2 inputs"), "{said}");
    let read = ["fuzz/corpus/dream/only-1", "fuzz/corpus/dream/only-2", "fuzz/corpus/dream/shared", CASE];
    assert_eq!(read.map(|path| scratch.read(path)), ["new", "new", "ours", "1 1\n1\n"]);
    assert!(!scratch.path("../outside").exists());
}

//! One test for each case in `corpus/`, and one for each raw input in `fuzz/seeds/parse/`.

use std::path::Path;

use gridiff_campaign::{Cases, Doors, Solvers, StoredCase};
use libtest_mimic::{Arguments, Failed, Trial};
use xtask::{Checkout, Options};

thread_local! {
    static DOORS: Doors = Doors::default();
}

fn checkout() -> Checkout {
    Checkout::open(Options::from_env(), env!("CARGO_BIN_EXE_xtask").into())
        .expect("the plant is a known mistake")
}

fn replay_case(case: &StoredCase) -> Result<(), Failed> {
    let checkout = checkout();
    // The answers come first, since insta accepts anything under INSTA_UPDATE=always.
    let snapshot = DOORS.with(|doors| case.verify(&checkout, doors)).map_err(|error| format!("{error:#}"))?;
    if let Some((path, file)) = snapshot {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (_header, text) = file.split_once("\n---\n").ok_or("a snapshot has a header")?;
        insta::with_settings!({ snapshot_path => checkout.snapshots(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text.trim_end());
        });
    }
    Ok(())
}

/// Every parser of every puzzle must be right about it.
fn replay_seed(path: &Path) -> Result<(), Failed> {
    let checkout = checkout();
    for specimen in checkout.specimens(path, Some("parse"))? {
        DOORS.with(|doors| doors.verify(&checkout, &specimen))?;
    }
    Ok(())
}

fn main() {
    let mut trials = Vec::new();
    for case in checkout().cases().expect("the cases can be listed") {
        trials.push(Trial::test(case.id.clone(), move || replay_case(&case)));
    }
    for path in checkout().parse_seeds().expect("the seeds can be listed") {
        let name = format!("parse/{}", path.file_name().unwrap_or_default().display());
        trials.push(Trial::test(name, move || replay_seed(&path)));
    }
    assert!(!trials.is_empty(), "no case was found");
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

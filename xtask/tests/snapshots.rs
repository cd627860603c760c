//! One test for each case in `corpus/`, and one for each raw input in `fuzz/seeds/parse/`.

use libtest_mimic::{Arguments, Failed, Trial};
use xtask::case::StoredCase;
use xtask::snapshot::Snapshot;
use xtask::specimen_file;
use xtask::store::Store;

fn store_of_test() -> Store {
    Store::from_env(env!("CARGO_BIN_EXE_xtask"))
}

fn replay_case(store: &Store, case: &StoredCase) -> Result<(), Failed> {
    // The answers come first, since insta accepts anything under INSTA_UPDATE=always.
    case.verify(store).map_err(|error| format!("{error:#}"))?;
    if let Some(Snapshot { name, text }) = Snapshot::of(case)? {
        insta::with_settings!({ snapshot_path => store.snapshots(), prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text);
        });
    }
    Ok(())
}

fn main() {
    let store = store_of_test();
    let cases = StoredCase::all(&store)
        .expect("the cases can be listed")
        .into_iter()
        .map(|case| Trial::test(case.id(), move || replay_case(&store_of_test(), &case)));
    let seeds = store.parse_seeds().expect("the seeds can be listed").into_iter().map(|path| {
        let name = format!("parse/{}", path.file_name().unwrap_or_default().display());
        Trial::test(name, move || Ok(specimen_file::verify_parse_seed(&store_of_test(), &path)?))
    });
    let trials: Vec<_> = cases.chain(seeds).collect();
    assert!(!trials.is_empty(), "no case was found");
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

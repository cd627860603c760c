//! The maintainers' commands on scratch folders. `.ci/canary` adds real libFuzzer.

mod architecture;
mod cases;
mod histories;
mod imports;
mod readme;
mod verify;

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), bytes).unwrap();
    }

    fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The output of an xtask command that must end with this status.
    fn xtask(&self, line: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
        command
            .args(line.split(' '))
            .args(["--root", "."])
            .current_dir(self.0.path())
            .env_remove("GRIDIFF_PLANT");
        let output = command.assert().code(status).get_output().clone();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }
}

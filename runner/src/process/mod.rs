//! Running a program once, within limits, and leaving nothing behind.

mod affinity;
mod capture;
mod child;
mod folder_copy;
mod interrupt;
mod io_files;
mod launch;
mod meter;
mod mirror;
mod process_tree;
mod protocol;
mod run;
mod scratch;
mod server;
mod shell_text;
mod usage;
mod watch;
mod work_dir;

pub(crate) use self::affinity::current_cpu;
pub(crate) use self::capture::capture;
pub(crate) use self::folder_copy::FolderCopy;
pub use self::interrupt::interrupt_flag;
pub(crate) use self::io_files::{IoFiles, is_output_name, quoted_file_names};
pub(crate) use self::launch::Launch;
pub(crate) use self::mirror::Mirror;
pub use self::process_tree::adopt_orphans;
pub(crate) use self::protocol::{ARGUMENT_FILE, with_changing_argument};
pub(crate) use self::run::{Ending, Exit, Persistence, Run, RunBounds};
pub(crate) use self::server::Server;
pub(crate) use self::shell_text::shared_target;
pub(crate) use self::watch::run_fresh;
pub(crate) use self::work_dir::WorkDir;

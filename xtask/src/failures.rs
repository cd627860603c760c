//! What becomes of the histories on which `verify` or `crosscheck` fails.

use gridiff_campaign::Specimen;
use gridiff_campaign::triage::{Findings, Triage};

use crate::project::Checkout;
use crate::project::history_file::{self, HistoryFile};
use crate::tools;

/// Keeps them as that command's artifacts, and then makes cases of them.
pub(crate) fn triage(checkout: &Checkout, command: &str, failed: &[Specimen]) -> anyhow::Result<Findings> {
    let mut files = Vec::new();
    for specimen in failed {
        let text = HistoryFile::of(specimen)?.text()?;
        let name = format!("crash-{}.{}", tools::sha1(&text), history_file::EXTENSION);
        let file = checkout.workspace.artifacts(command).join(name);
        tools::write(&file, text)?;
        files.push(file);
    }
    Ok(Triage::new(checkout).run(&files)?.into_findings(checkout, |_| true))
}

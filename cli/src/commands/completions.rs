//! `gridiff completions`.

use clap::CommandFactory;
use clap::builder::PossibleValuesParser;
use gridiff_puzzles::BUILTINS;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(gridiff completions bash)
  gridiff completions fish > ~/.config/fish/completions/gridiff.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        // The parser also takes paths, so only this copy of it lists the names.
        let with_names = |arg: clap::Arg| match arg.get_id() == "puzzle" {
            true => arg.value_parser(PossibleValuesParser::new(BUILTINS.iter().map(|builtin| builtin.name))),
            false => arg,
        };
        let (mut command, mut script) =
            (crate::Command::command().mut_subcommands(|command| command.mut_args(with_names)), Vec::new());
        clap_complete::generate(self.shell, &mut command, "gridiff", &mut script);
        crate::print(&String::from_utf8(script)?)
    }
}

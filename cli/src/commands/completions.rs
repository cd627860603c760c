//! `gridiff completions`.

use clap::builder::PossibleValuesParser;
use gridiff_puzzles::BUILTINS;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(gridiff completions bash)
  gridiff completions fish > ~/.config/fish/completions/gridiff.fish")]
pub(crate) struct CompletionsCommand {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionsCommand {
    /// `gridiff` is the whole command line's parser.
    pub(crate) fn run(self, gridiff: clap::Command) -> anyhow::Result<()> {
        let mut gridiff = gridiff.mut_subcommands(|command| command.mut_args(with_puzzle_names));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut gridiff, "gridiff", &mut script);
        crate::print(&String::from_utf8(script)?)
    }
}

/// The parser also takes paths, so only the copy for completions lists the names.
fn with_puzzle_names(arg: clap::Arg) -> clap::Arg {
    if arg.get_id() != "puzzle" {
        return arg;
    }
    arg.value_parser(PossibleValuesParser::new(BUILTINS.iter().map(|builtin| builtin.name)))
}

//! The files that a shell command may mean. This is a glance at its text, and no parser.

const SHELL_SIGNS: [char; 8] = [';', '&', '|', '(', ')', '<', '>', '='];

/// The most folders by which a command may climb above the one that it starts in.
pub(super) fn most_steps_up(command: &str) -> usize {
    command.matches("..").count()
}

/// The files that a command redirects to.
pub(super) fn targets(command: &str) -> impl Iterator<Item = String> {
    command.split('>').skip(1).filter_map(target_at_start)
}

/// The file that the text after a `>` names.
fn target_at_start(text: &str) -> Option<String> {
    let word = shlex::Shlex::new(text.trim_start_matches('|')).next()?;
    let name = word.split(SHELL_SIGNS).next()?;
    if name.is_empty() { None } else { Some(name.into()) }
}

/// All that may be the name of a file or a folder in a command.
pub(super) fn names_in(command: &str) -> Vec<String> {
    let mut names = Vec::new();
    for word in shlex::Shlex::new(command) {
        names.extend(word.split(SHELL_SIGNS).map(String::from));
    }
    names
}

/// A file outside any mirror that the command redirects to, and that all its runs thus share.
pub(crate) fn shared_target(command: &str) -> Option<String> {
    let is_private_to_a_run = |target: &str| {
        ["/dev/", "/proc/", "$TMPDIR"].iter().any(|start| target.starts_with(start)) || target.contains("$$")
    };
    targets(command).find(|target| target.starts_with(['/', '~', '$']) && !is_private_to_a_run(target))
}

#[cfg(test)]
mod tests {
    use super::shared_target;

    #[test]
    fn only_a_redirection_out_of_the_mirror_is_shared() {
        assert_eq!(shared_target("./my >'/var/my log'; cat").as_deref(), Some("/var/my log"));
        for command in ["./my > out.txt", "./my 2>/dev/null", "./my >$TMPDIR/out", "./my >/var/out.$$"] {
            assert_eq!(shared_target(command), None, "{command}");
        }
    }
}

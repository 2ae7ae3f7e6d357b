use std::ffi::OsString;

use parlor_protocol::Text;

/// Reads this process's arguments. Wrong usage ends it, with status 2.
pub fn parse_arguments<Options: clap::Parser>(
    words: impl IntoIterator<Item = OsString>,
) -> Options {
    Options::try_parse_from(words).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // clap quotes a bad argument as it came, and a pasted one may hold what a terminal acts on.
        error.to_string().lines().for_each(|line| eprintln!("{}", Text::lossy(line)));
        std::process::exit(error.exit_code())
    })
}

/// The script that makes `shell` complete a program's commands and options.
pub fn completions<Options: clap::Parser>(shell: clap_complete::Shell) -> String {
    let (mut command, mut script) = (Options::command(), Vec::new());
    let name = command.get_name().to_owned();
    clap_complete::generate(shell, &mut command, name, &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

//! `noughts completions`: a script that completes the flags in a shell.

use std::io::{self, Write};

use clap::Command;

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, whole: &Command) -> anyhow::Result<()> {
    // The generator would offer the hidden subcommands too.
    let mut offered = Command::new("noughts")
        .version(env!("CARGO_PKG_VERSION"))
        .args(whole.get_arguments())
        .subcommands(whole.get_subcommands().filter(|command| !command.is_hide_set()));
    // It also panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut offered, "noughts", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

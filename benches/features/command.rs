//! Whole processes, run in the benchmark's folder.

use std::{
    fs,
    io::{self, Write},
    process::{Command, Output, Stdio},
};

use crate::{Bench, Result};

const GEOLECT: &str = env!("CARGO_BIN_EXE_geolect");
/// A child's own count of its peak starts from its parent's, so a small program must start it.
const GNU_TIME: &str = "time";

#[allow(clippy::multiple_inherent_impl, reason = "running processes is a job of its own")]
impl Bench {
    /// Runs the command and discards its output. Spaces part the arguments.
    pub fn geolect(&self, arguments: &str) -> Result {
        self.geolect_with(arguments, &[])
    }

    /// The same, with last arguments that may hold spaces.
    pub fn geolect_with(&self, arguments: &str, last: &[&str]) -> Result {
        run(self.command(GEOLECT, arguments).args(last))
    }

    pub fn geolect_output(&self, arguments: &str) -> Result<Vec<u8>> {
        let mut command = self.command(GEOLECT, arguments);
        let output = command.stdout(Stdio::piped()).output();
        Ok(succeeded(&command, output)?.stdout)
    }

    /// Runs the command while `feed` writes its input. Gives its peak resident memory in bytes, if
    /// GNU time is there to measure it.
    pub fn geolect_peak(
        &self,
        arguments: &str,
        feed: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<u64>> {
        let is_measured = run(&mut self.command(GNU_TIME, "--version")).is_ok();
        let mut command = self.command(GEOLECT, arguments);
        if is_measured {
            command = self.command(GNU_TIME, "--format %M --output peak");
            command.arg(GEOLECT).args(arguments.split(' '));
        }
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let fed = feed(child.stdin.as_mut().ok_or("the command has no input")?);
        succeeded(&command, child.wait_with_output())?;
        fed?;
        if !is_measured {
            return Ok(None);
        }
        let kibibytes: u64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok(Some(kibibytes * 1024))
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(self.path(".")).stdout(Stdio::null());
        command
    }
}

pub fn run(command: &mut Command) -> Result {
    let output = command.output();
    succeeded(command, output).map(drop)
}

fn succeeded(command: &Command, output: io::Result<Output>) -> Result<Output> {
    let output = output.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed ({}): {said}", output.status).into());
    }
    Ok(output)
}

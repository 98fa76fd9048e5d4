//! The two sizes of each area, and the builds that go with them.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::process::measure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// Shows that an area runs and that its answers are right. Its times mean nothing.
    Small,
    Full,
}

impl Size {
    pub(super) fn pick<T>(self, small: T, full: T) -> T {
        if self == Self::Small { small } else { full }
    }

    /// Builds the program `name` of `package`, and says where it is. `kind` is `bin` or `example`.
    pub(super) fn build(
        self,
        package: &str,
        kind: &str,
        name: &str,
        feature: Option<&str>,
    ) -> Result<PathBuf> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(crate::workspace_root());
        cargo.args(["build", "--quiet", "--message-format", "json-render-diagnostics"]);
        // With the workspace and an example, each crate keeps the features that the tests gave it.
        let as_tested = ["--workspace", "--example", "connect_four"];
        cargo.args(self.pick(as_tested, ["--release", "--package", package]));
        cargo.args(feature.map(|feature| format!("--features={package}/{feature}")));
        let (_, messages) = measure(cargo.arg(format!("--{kind}={name}")))?;
        let executable = |line: &str| {
            let message: Value = serde_json::from_str(line).ok()?;
            message["executable"]
                .as_str()
                .filter(|_| message["target"]["name"] == name)
                .map(PathBuf::from)
        };
        messages.lines().find_map(executable).with_context(|| format!("cargo did not build {name}"))
    }
}

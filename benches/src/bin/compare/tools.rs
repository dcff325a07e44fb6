//! Building and running the programs that measure.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use bitply_benches::Outcome;

pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// What a command prints. Its errors go to ours.
pub fn output(command: &mut Command) -> Outcome<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("{name}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} ended with {}", output.status).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(project());
    cargo
}

/// Each set of flags has its own target folder, so that none rebuilds another's work.
pub fn build(package: &str, binary: &str, folder: &str, flags: &str) -> Outcome<PathBuf> {
    // The command is timed as users build it. Libraries get link-time optimisation, as in an engine.
    let profile = if package == "bitply" { "release" } else { "lto" };
    let target = project().join("target").join(folder);
    output(
        cargo()
            .args(["build", "--quiet", "--profile", profile, "--package", package, "--bin", binary])
            .arg("--target-dir")
            .arg(&target)
            .env("RUSTFLAGS", flags),
    )?;
    Ok(target.join(profile).join(binary))
}

/// A crate's name with the version that is in use, such as `shakmaty 0.30.1`.
pub fn versioned(name: &str) -> Outcome<String> {
    let id = output(cargo().args(["pkgid", name]))?;
    Ok(format!("{name} {}", id.trim().rsplit_once('@').ok_or("cargo gave no version")?.1))
}

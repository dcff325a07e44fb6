//! The tables that other programs of ours measure, each in its own language.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    sync::OnceLock,
};

use bitply_benches::Outcome;

use crate::{
    Args,
    tools::{build, output, project, versioned},
};

pub fn variants(_: &Args, _: &Path) -> Outcome<Option<String>> {
    Ok(Some(format!(
        "Each [variant](variants.md) is counted on one thread with no cache. The peer is the `perft` of {}, which lists\n\
         the moves of the last ply. The positions and depths are the first three of each file in `perft-data/variants`.\n\
         [The kernel](kernel.md#variants) counts all of Horde, and much of Crazyhouse, Three-check and King of the Hill.\n\n{}",
        versioned("shakmaty")?,
        rust_table("variants", ".", "")?
    )))
}

pub fn lists(_: &Args, _: &Path) -> Outcome<Option<String>> {
    let [gigachess, shakmaty, cozy, chess] =
        ["gigachess", "shakmaty", "cozy-chess", "chess"].map(versioned);
    Ok(Some(format!(
        "The peers are {}, {}, {} and {}. All crates do the same work in one process,\n\
         with link-time optimisation and no flags for the CPU. bitply and gigachess make and unmake, and the others copy the position.\n\
         gigachess uses its quickest make, which keeps no hash key. bitply fills its lists with AVX-512 or AVX2, so expect a smaller lead on Arm.\n\n\
         - \"Fill one move list\" generates the legal moves of 4,096 positions from random games.\n\
         - \"List one leaf\" is a perft that builds every move list, and takes the length of the last one.\n\
         - \"Make one leaf\" is a perft that also makes each last move.\n\n{}",
        gigachess?,
        shakmaty?,
        cozy?,
        chess?,
        for_each_list_writer("generation")?
    )))
}

pub fn search(_: &Args, _: &Path) -> Outcome<Option<String>> {
    Ok(Some(format!(
        "The next table runs one alpha-beta search on each crate. The search has quiescence, exchange pruning, staged move ordering and a\n\
         transposition table, and it visits the same nodes on each. The times include the search's own work, which is the same for all.\n\n{}",
        for_each_list_writer("search")?
    )))
}

/// Whether this CPU fills move lists with AVX-512.
fn has_avx512_lists() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx512vbmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

fn for_each_list_writer(table: &str) -> Outcome<String> {
    let best = rust_table(table, ".", "")?;
    if !has_avx512_lists() {
        return Ok(best);
    }
    let avx2 = rust_table(table, "avx2", "--cfg bitply_no_avx512")?;
    Ok(format!("With AVX-512:\n\n{best}\nWith AVX2:\n\n{avx2}"))
}

fn rust_table(table: &str, folder: &str, flags: &str) -> Outcome<String> {
    output(Command::new(build("bitply-benches", "library", folder, flags)?).arg(table))
}

pub fn tables(args: &Args, _: &Path) -> Outcome<Option<String>> {
    if args.pgn.is_empty() { Ok(None) } else { run_script(args, "pgn.py", &args.pgn) }
}

pub fn python(args: &Args, bitply: &Path) -> Outcome<Option<String>> {
    run_script(args, "python.py", &[bitply])
}

pub fn env(args: &Args, _: &Path) -> Outcome<Option<String>> {
    run_script::<&str>(args, "env.py", &[])
}

fn run_script<A: AsRef<OsStr>>(args: &Args, name: &str, words: &[A]) -> Outcome<Option<String>> {
    let Some(python) = &args.python else { return Ok(None) };
    let script = project().join("benches").join(name);
    output(Command::new(environment(python)?).arg(script).args(words)).map(Some)
}

/// The interpreter of an environment that has this checkout's package, and the peers.
fn environment(python: &Path) -> Outcome<&'static Path> {
    static READY: OnceLock<PathBuf> = OnceLock::new();
    if let Some(python) = READY.get() {
        return Ok(python);
    }
    let folder = project().join("target/compare-python");
    output(Command::new(python).args(["-m", "venv"]).arg(&folder))?;
    let python = folder.join("bin/python");
    output(
        Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "--requirement", "benches/requirements.txt"])
            .current_dir(project()),
    )?;
    Ok(READY.get_or_init(|| python))
}

pub fn javascript(args: &Args, _: &Path) -> Outcome<Option<String>> {
    let Some(npm) = &args.npm else { return Ok(None) };
    let files: Vec<_> = args.pgn.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let npm = |words: &[&str]| {
        let mut npm = Command::new(npm);
        npm.arg("--silent").args(words).current_dir(project().join("crates/wasm"));
        npm
    };
    output(&mut npm(&["ci"]))?;
    output(&mut npm(&["run", "build"]))?;
    output(npm(&["run", "bench", "--"]).args(files)).map(Some)
}

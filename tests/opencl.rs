//! The OpenCL back end as a user of the `vecr` command sees it.

use std::io::{Write, stderr};
use std::process::Command;

fn vecr(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vecr"));
    command.args(arguments).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// Standard output and standard error, or only the latter if the command fails.
fn run(command: &mut Command) -> Result<(String, String), String> {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok((out, errors)) } else { Err(errors) }
}

#[test]
fn a_vector_stays_on_the_device_between_statements() {
    if let Err(reason) = run(&mut vecr(&["--backend", "opencl", "-e", "1"])) {
        assert!(std::env::var_os("VECR_REQUIRE_OPENCL").is_none(), "{reason}");
        // Not `eprintln`, which the test harness would hide.
        return stderr().write_all(format!("skipped a device test: {reason}\n").as_bytes()).unwrap();
    }
    let script = "
        v <- runif(5000); dt <- 0.01
        for (i in 1:1000) v <- v + dt * v * (1 - v)
        m <- v; dim(m) <- c(50, 100)
        m <- ifelse(m > mean(m), m, 0)
        cat(sprintf('%a', c(length(v), max(m), v[1])))";
    let on = |backend| run(&mut vecr(&["--backend", backend, "--explain", "-e", "set.seed(1)", "-e", script])).unwrap();
    let (answer, log) = on("opencl");
    assert_eq!(answer, on("cpu").0);
    assert_eq!(["upload", "download", "cpu ("].map(|word| log.matches(word).count()), [1, 1, 0]);
}

/// Both of Linux's loaders look for drivers where this variable says.
#[cfg(target_os = "linux")]
#[test]
fn without_a_platform_only_the_opencl_back_end_fails() {
    let nowhere = tempfile::tempdir().unwrap();
    let bare = |arguments| run(vecr(arguments).env("OCL_ICD_VENDORS", nowhere.path()).env_remove("OCL_ICD_FILENAMES"));
    assert_eq!(bare(&["-e", "sum(1:2000 / 2)"]).unwrap().0, "[1] 1000500\n");
    assert!(bare(&["--devices"]).unwrap().0.starts_with("no devices: "));
    assert!(bare(&["--backend", "opencl", "-e", "1"]).unwrap_err().contains("installed"));
}

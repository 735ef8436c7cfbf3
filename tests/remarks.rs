//! What the user is told, once, where GNU R says nothing.

use std::process::Command;

/// Runs `code` twice, under a handler that would stop at a warning, and gives what reached standard error.
fn remarks_on(code: &str) -> String {
    let script = format!("for (turn in 1:2) withCallingHandlers({code}, warning = function(w) stop('seen'))");
    let run = Command::new(env!("CARGO_BIN_EXE_vecr")).args(["-e", &script]).output().unwrap();
    let errors = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success(), "{errors}");
    errors
}

#[test]
fn an_unknown_zone_is_named() {
    let remarks = remarks_on("as.POSIXct('2024-01-01', tz = 'Mars/Base')");
    assert_eq!(remarks.matches("unknown time zone 'Mars/Base'").count(), 1, "{remarks}");
    assert_eq!(remarks_on("as.POSIXct('2024-01-01', tz = 'Europe/Paris')"), "");
}

#[test]
fn text_among_times_is_pointed_out() {
    let remarks = remarks_on("max(as.Date('2024-01-01'), '2025-01-01')");
    assert_eq!(remarks.matches("does not read text as a time").count(), 1, "{remarks}");
}

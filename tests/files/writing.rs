//! What a write does to the file that was there.

use crate::Session;

fn names(session: &mut Session) -> String {
    session.shown("list.files(all.files = TRUE, no.. = TRUE)")
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let mut session = Session::with("good\n");
    session.run(
        "d <- data.frame(s = c(rep('plain text', 2e4), '数')); deep <- runif(2e4); for (i in 1:2e4) deep <- list(deep)",
    );
    for code in [
        "write.csv(d, 'f', fileEncoding = 'latin1')",
        "write.table(d, 'f', append = TRUE, fileEncoding = 'latin1')",
        "write.csv(d, 'new', fileEncoding = 'latin1')",
        "saveRDS(list(d, deep), 'f')",
    ] {
        session.error(code);
        assert_eq!((session.bytes("f"), names(&mut session)), (b"good\n".into(), r#""f""#.into()), "{code}");
    }
}

#[test]
fn the_end_of_the_session_completes_open_files() {
    let mut session = Session::new();
    session.run("con <- gzfile('packed', 'w'); writeLines('kept', con); sink('printed'); print(1)");
    session.r.finish().unwrap();
    assert_eq!(Session::with(session.bytes("packed")).shown("readLines('f')"), r#""kept""#);
    assert_eq!(session.bytes("printed"), b"[1] 1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let mut session = Session::new();
    session.r = vecr::Interpreter::builder().allow_write("/dev/full").build();
    for code in [
        "write.csv(1, f)",
        "saveRDS(1, f)",
        "cat(1, file = f)",
        "con <- file(f, 'w'); writeLines('a', con); close(con)",
    ] {
        assert_eq!(
            session.error(&format!("f <- '/dev/full'; {code}")),
            "cannot write to '/dev/full': No space left on device"
        );
    }
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let mut session = Session::with("old content\n");
    fs::set_permissions(session.path("f"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("f", session.path("soft")).unwrap();
    session.run("writeLines('one', 'soft')");
    assert!(session.path("soft").is_symlink());
    assert_eq!(
        (session.bytes("f"), session.shown("format(file.info('f')$mode)")),
        (b"one\n".into(), r#""640""#.into())
    );

    fs::hard_link(session.path("f"), session.path("hard")).unwrap();
    session.run("writeLines('2', 'hard')");
    assert_eq!((session.bytes("f"), names(&mut session)), (b"2\n".into(), r#"c("f", "hard", "soft")"#.into()));
}

#[cfg(unix)]
#[test]
fn walking_and_removing_are_not_misled_by_links() {
    let mut session = Session::new();
    session.run("dir.create('d'); file.create('d/a')");
    std::os::unix::fs::symlink(".", session.path("d/circle")).unwrap();
    std::os::unix::fs::symlink("d", session.path("link")).unwrap();
    assert_eq!(session.shown("list.files('d', recursive = TRUE)"), r#""a""#);
    session.run("unlink(c('link/', '.', 'd/..'), recursive = TRUE)");
    assert_eq!(session.shown("file.exists('link', 'd/a')"), "c(FALSE, TRUE)");
}

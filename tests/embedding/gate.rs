//! What a script can reach outside its interpreter.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;
use vecr::{Builder, Error, Interpreter, Limits, Transcript};

use crate::helpers::assert_is;

const SECRET: &str = "secret <- 1\n";

/// A directory with `public/notes.txt` and `private/secret.R`.
fn site() -> TempDir {
    let site = tempfile::tempdir().unwrap();
    for (file, text) in [("public/notes.txt", "hello\n"), ("private/secret.R", SECRET)] {
        fs::create_dir(site.path().join(file).parent().unwrap()).unwrap();
        fs::write(site.path().join(file), text).unwrap();
    }
    site
}

fn in_public(site: &TempDir, grant: fn(Builder, PathBuf) -> Builder) -> Builder {
    grant(Interpreter::builder(), site.path().join("public")).working_directory(site.path().join("public"))
}

#[track_caller]
fn assert_refused(r: &mut Interpreter, codes: &[&str]) {
    for code in codes {
        let outcome = r.eval(code);
        let is_refusal = matches!(&outcome, Err(Error::Script(error)) if error.classes()[0] == "permissionError");
        assert!(is_refusal, "{code}: {outcome:?}");
    }
}

fn entries(directory: &Path) -> Vec<PathBuf> {
    fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn by_default_nothing_is_granted() {
    let attempts = [
        "readLines('Cargo.toml')",
        "source('examples/portfolio-risk.R')",
        "file.exists('Cargo.toml')",
        "list.files()",
        "cat(1, file = tempfile())",
        "getwd()",
        "Sys.getenv()",
        "Sys.getenv('PATH')",
        "Sys.setenv(PATH = '')",
        "readLines('stdin')",
        "readLines(file('stdin'))",
        "scan(file('stdin'))",
    ];
    assert_refused(&mut Interpreter::new(), &attempts);
    assert_refused(&mut Interpreter::builder().allow_write("").build(), &attempts);
    let settings = "c(Sys.getlocale('LC_COLLATE'), path.expand('~'), format(.POSIXct(0), '%Z'))";
    assert_is(Interpreter::new().eval(settings).unwrap(), "c('C.UTF-8', '~', 'UTC')");
}

#[test]
fn a_grant_covers_one_tree_and_one_kind_of_access() {
    let site = site();
    let mut reader = in_public(&site, Builder::allow_read).build();
    assert_is(reader.eval("readLines('../public/notes.txt')").unwrap(), "'hello'");
    let escapes = ["readLines('../private/secret.R')", "file.exists('new/../../private')", "setwd('..')", "dir('..')"];
    assert_refused(&mut reader, &escapes);
    assert_refused(&mut reader, &["cat(1, file = 'notes.txt')", "unlink('notes.txt')", "dir.create('new')"]);

    let mut writer = in_public(&site, Builder::allow_write).build();
    let directory = std::env::current_dir().unwrap();
    writer.eval("dir.create('new'); setwd('new'); writeLines(readLines('../notes.txt'), 'copy.txt')").unwrap();
    assert_eq!(fs::read_to_string(site.path().join("public/new/copy.txt")).unwrap(), "hello\n");
    assert_eq!(std::env::current_dir().unwrap(), directory);
    assert_refused(&mut writer, &["cat(1, file = '../../public2')", "file.rename('copy.txt', '../../private/x')"]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_a_tree() {
    let site = site();
    for (link, target) in
        [("public/out", "private"), ("public/void", "private/new"), ("private/in", "public/notes.txt")]
    {
        std::os::unix::fs::symlink(site.path().join(target), site.path().join(link)).unwrap();
    }
    let mut r = in_public(&site, Builder::allow_write).build();
    assert_refused(&mut r, &["readLines('out/secret.R')", "cat(1, file = 'void')", "file.remove('../private/in')"]);
    let found = "c(list.files(recursive = TRUE), Sys.glob('*/*'), Sys.glob('../*/*.R'))";
    assert!(!format!("{:?}", r.eval(found)).contains("secret"));
    r.eval("try(unlink(c('*', '*/*', '../*'), recursive = TRUE), silent = TRUE)").unwrap();
    assert_eq!(entries(&site.path().join("private")).len(), 2);
}

#[test]
fn ending_a_session_flushes_its_files_and_removes_its_temporary_ones() {
    let site = site();
    let mut r = in_public(&site, Builder::allow_write).allow_temporary_files().build();
    let temporary = r.eval("writeLines('last words', file('log.txt', 'w')); cat(1, file = tempfile()); tempdir()");
    let temporary = PathBuf::from(String::try_from(temporary.unwrap()).unwrap());
    assert_eq!(entries(&temporary).len(), 1);
    r.interrupter().interrupt();
    drop(r);
    assert_eq!(fs::read_to_string(site.path().join("public/log.txt")).unwrap(), "last words\n");
    assert!(!temporary.exists());
}

/// Gives `f` the path as each of its parameters in turn, and returns all that it says.
const PROBE: &str = r#"
    named <- setdiff(names(formals(args(f))), "...")
    lists <- c(list(list(path), list("x", path), list(path, "copy")),
               lapply(named[-1], function(name) setNames(list(1, path), c("", name))))
    lapply(lists, function(arguments) tryCatch({
        value <- do.call(f, arguments)
        if (inherits(value, "connection")) readLines(value) else if (is.vector(value) || is.list(value)) value
    }, error = conditionMessage))"#;

/// A builtin that went round the gate would change the private directory, or tell whether it is there.
#[test]
fn no_builtin_reaches_beyond_its_grants() {
    let site = site();
    let (private, elsewhere) = (site.path().join("private"), site.path().join("elsewhere"));
    let probe = |name: &str, path: &Path| {
        let (transcript, limits) =
            (Transcript::default(), Limits { time: Some(Duration::from_secs(20)), ..Limits::default() });
        let mut r = in_public(&site, Builder::allow_read).console(transcript.clone()).limits(limits).build();
        r.set("path", path.to_str());
        r.set("name", name);
        let outcome = r.eval(&format!("f <- get(name); if (is.function(f)) {{ {PROBE} }}"));
        format!(
            "{:?}{}{}",
            outcome.map_err(|error| error.to_string()),
            transcript.take_output(),
            transcript.take_messages()
        )
    };
    let can_tell = |name: &str, path: &Path| {
        let with = probe(name, path);
        fs::rename(&private, &elsewhere).unwrap();
        let without = probe(name, path);
        fs::rename(&elsewhere, &private).unwrap_or_else(|_| panic!("{name} made the private directory"));
        // Where two runs alike differ, the answer comes from a clock, an address or chance.
        with != without && with == probe(name, path)
    };
    let names = Interpreter::new()
        .eval("setdiff(ls(baseenv(), all.names = TRUE), c('repeat', 'while'))")
        .and_then(Vec::<String>::try_from)
        .unwrap();
    assert!(probe("readLines", Path::new("notes.txt")).contains("hello") && names.len() > 1000);
    let secret = private.join("secret.R");
    for name in names {
        assert!(!(0..3).all(|_| can_tell(&name, &secret)) && !(0..3).all(|_| can_tell(&name, &private)), "{name}");
        assert!(entries(&private) == [secret.clone()] && fs::read_to_string(&secret).unwrap() == SECRET, "{name}");
    }
}

//! Files as people save them, files that are damaged, and writes that fail. What GNU R agrees on is in `tests/cases`.

mod pipes;
mod saved;
#[path = "../embedding/seed.rs"]
mod seed;
mod tables;
mod writing;

use std::path::PathBuf;

use tempfile::TempDir;
use vecr::Interpreter;

/// An interpreter that may use one empty directory.
struct Session {
    r: Interpreter,
    directory: TempDir,
}

impl Session {
    fn new() -> Session {
        let directory = tempfile::tempdir().unwrap();
        let builder = Interpreter::builder().writers(std::io::sink(), std::io::sink());
        Session { r: builder.allow_write(directory.path()).working_directory(directory.path()).build(), directory }
    }

    /// With a file called `f`.
    fn with(bytes: impl AsRef<[u8]>) -> Session {
        let session = Session::new();
        session.put("f", bytes);
        session
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    fn run(&mut self, code: &str) {
        self.r.eval(code).unwrap();
    }

    /// The value of `code`, as R code.
    #[track_caller]
    fn shown(&mut self, code: &str) -> String {
        self.r.eval(&format!("deparse1({code})")).unwrap().try_into().unwrap()
    }

    #[track_caller]
    fn error(&mut self, code: &str) -> String {
        self.r.eval(code).map(drop).unwrap_err().to_string()
    }
}

//! The one way out of the interpreter: to files, environment variables and standard input.
//!
//! Invariant: library code reaches these only through here, and never starts a process. The working directory and
//! the variables are the interpreter's own, so the process's are only ever read.
#![allow(clippy::disallowed_methods)]

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::{self, Stdin};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::value::{Error, Result};

/// What a script means to do with a path. Asking whether it exists is reading, and removing it is writing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// What the host allows. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Grants {
    pub all_files: bool,
    /// Files and directories, each with all that is under it. Leave to write includes leave to read.
    pub trees: Vec<(PathBuf, Access)>,
    pub temporary_files: bool,
    pub environment: bool,
    pub input: bool,
}

#[derive(Default)]
pub struct Gate {
    grants: Grants,
    /// The process's, from when it is first needed until a script moves.
    directory: OnceCell<PathBuf>,
    temporary: Option<TempDir>,
    /// The variables that scripts have set or removed.
    changes: BTreeMap<String, Option<String>>,
}

fn refusal(action: &str) -> Error {
    Error::classed(&["permissionError"], format!("the host does not allow scripts to {action}"))
}

fn require(is_granted: bool, action: &str) -> Result<()> {
    if is_granted { Ok(()) } else { Err(refusal(action)) }
}

/// Where `path` leads once links are followed, even if its last parts are yet to be made.
fn destination(path: &Path) -> Option<PathBuf> {
    let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    // A link that leads nowhere fails to resolve, which is as well: writing would make its target.
    let real = existing.canonicalize().ok()?;
    rest.components().all(|part| matches!(part, Component::Normal(_))).then(|| real.join(rest))
}

impl Gate {
    pub fn new(mut grants: Grants, directory: Option<PathBuf>) -> Gate {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.into());
        // Every path starts with the empty one.
        grants.trees.retain(|(tree, _)| !tree.as_os_str().is_empty());
        // Fixed now, so that nothing a script does can move a tree.
        for (tree, _) in &mut grants.trees {
            *tree = destination(&absolute(tree)).unwrap_or_else(|| absolute(tree));
        }
        Gate { grants, directory: directory.map_or_else(OnceCell::new, |own| absolute(&own).into()), ..Gate::default() }
    }

    /// The absolute path that a script means by `name`, if the host allows `access` to it.
    pub fn path(&self, name: &str, access: Access) -> Result<PathBuf> {
        let refuse = || refusal(&format!("{} '{name}'", if access == Access::Read { "read" } else { "write" }));
        if !self.has_files() {
            return Err(refuse());
        }
        let expanded = PathBuf::from(self.expand(name));
        // Joined to the directory, an empty name would come to mean it.
        let path = if name.is_empty() || expanded.is_absolute() { expanded } else { self.directory()?.join(expanded) };
        if self.allows(&path, access) { Ok(path) } else { Err(refuse()) }
    }

    /// Whether the host allows `access` to an absolute path. A walk must ask for each entry, as it may be a link.
    pub fn allows(&self, path: &Path, access: Access) -> bool {
        let is_covered = |real: PathBuf| {
            let mut trees = self.grants.trees.iter().filter(|(_, most)| *most == Access::Write || *most == access);
            trees.any(|(tree, _)| real.starts_with(tree))
        };
        // Removing or renaming acts on a link itself, and everything else on its target.
        let entry = || match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if access == Access::Write => Some(destination(parent)?.join(name)),
            _ => destination(path),
        };
        self.grants.all_files || (destination(path).is_some_and(is_covered) && entry().is_some_and(is_covered))
    }

    /// `name` with a leading `~` replaced by the home directory, if scripts may know it.
    pub fn expand(&self, name: &str) -> String {
        let rest = name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
        let home = || self.setting("HOME").or_else(|| self.setting("USERPROFILE"));
        rest.and_then(|rest| Some(home()? + rest)).unwrap_or_else(|| name.into())
    }

    pub fn working_directory(&self) -> Result<PathBuf> {
        require(self.has_files(), "use files")?;
        self.directory().map(Path::to_path_buf)
    }

    /// Moves to the directory `name`, or fails with R's error.
    pub fn set_working_directory(&mut self, name: &str) -> Result<()> {
        let real = self.path(name, Access::Read)?.canonicalize().ok().filter(|real| real.is_dir());
        self.directory = real.ok_or_else(|| Error::new("cannot change working directory"))?.into();
        Ok(())
    }

    /// A private directory that scripts may read and write. It is made when first asked for, and lasts until the end
    /// of the session.
    pub fn temporary_directory(&mut self) -> Result<PathBuf> {
        require(self.grants.all_files || self.grants.temporary_files, "make temporary files")?;
        if let Some(made) = &self.temporary {
            return Ok(made.path().into());
        }
        let failed = |cause: io::Error| Error::new(format!("cannot make a temporary directory: {cause}"));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = builder.prefix("Rtmp").tempdir().map_err(failed)?;
        self.grants.trees.push((made.path().canonicalize().map_err(failed)?, Access::Write));
        Ok(self.temporary.insert(made).path().into())
    }

    pub fn remove_temporary_directory(&mut self) {
        if self.temporary.take().is_some() {
            self.grants.trees.pop();
        }
    }

    fn has_files(&self) -> bool {
        self.grants.all_files || self.grants.temporary_files || !self.grants.trees.is_empty()
    }

    fn directory(&self) -> Result<&Path> {
        if let Some(known) = self.directory.get() {
            return Ok(known);
        }
        let current = std::env::current_dir();
        let current = current.map_err(|cause| Error::new(format!("cannot find the working directory: {cause}")))?;
        Ok(self.directory.get_or_init(|| current))
    }

    /// An environment variable that a script asks for.
    pub fn variable(&self, name: &str) -> Result<Option<String>> {
        self.require_environment().map(|()| self.setting(name))
    }

    /// An environment variable that the library itself heeds, such as `TZ`. Without the grant none is set.
    pub fn setting(&self, name: &str) -> Option<String> {
        let of_process = || Some(std::env::var_os(name)?.to_string_lossy().into_owned());
        self.grants.environment.then(|| self.changes.get(name).cloned().unwrap_or_else(of_process))?
    }

    pub fn variables(&self) -> Result<BTreeMap<String, String>> {
        self.require_environment()?;
        let of_process = std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
        let names = of_process.chain(self.changes.keys().cloned());
        Ok(names.filter_map(|name| self.setting(&name).map(|value| (name, value))).collect())
    }

    /// Sets an environment variable, or with `None` removes it.
    pub fn set_variable(&mut self, name: &str, value: Option<&str>) -> Result<()> {
        self.require_environment()?;
        self.changes.insert(name.into(), value.map(String::from));
        Ok(())
    }

    /// Whether the library may heed the machine's settings, such as its time zone.
    pub fn has_environment(&self) -> bool {
        self.grants.environment
    }

    fn require_environment(&self) -> Result<()> {
        require(self.grants.environment, "use environment variables")
    }

    /// The locale that the variables choose for a category such as `LC_COLLATE`.
    pub fn locale(&self, category: &str) -> String {
        let chosen = |variable| self.setting(variable).filter(|name| !name.is_empty());
        let chosen = ["LC_ALL", category, "LANG"].into_iter().find_map(chosen).filter(|name| name != "POSIX");
        chosen.unwrap_or_else(|| if self.grants.environment { "C" } else { "C.UTF-8" }.into())
    }

    /// The process's standard input.
    pub fn input(&self) -> Result<Stdin> {
        require(self.grants.input, "read standard input").map(|()| io::stdin())
    }
}

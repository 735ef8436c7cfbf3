//! Keeps built kernels on disk, so that a script's second run does not wait for the compiler.
//!
//! An entry is a checksum, the whole key, and the driver's binary. Drivers crash on a damaged binary, so an entry that
//! fails either test is a miss. Entries appear by an atomic rename, so no reader or second writer sees part of one.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

/// Marks the files that are the cache's to delete, unfinished ones included.
const SUFFIX: &str = ".vecr-kernel";

/// A folder of binaries, from which the least recently used are deleted.
pub(super) struct DiskCache {
    folder: PathBuf,
    limit_bytes: u64,
}

impl DiskCache {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, limit_bytes: 64 << 20 }
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let path = self.path(key);
        let entry = fs::read(&path).ok()?;
        let (checksum, body) = entry.split_first_chunk()?;
        let binary = body.strip_prefix(key.as_bytes())?.strip_prefix(b"\0")?;
        // A read-only cache still serves; it only cannot record the use.
        let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
        (u64::from_le_bytes(*checksum) == hash(body)).then(|| binary.to_vec())
    }

    pub fn put(&self, key: &str, binary: &[u8]) -> io::Result<()> {
        let mut folder = DirBuilder::new();
        // Entries are code that will be run.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder)?;

        let body = [key.as_bytes(), b"\0", binary].concat();
        let mut file = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(&self.folder)?;
        file.write_all(&hash(&body).to_le_bytes())?;
        file.write_all(&body)?;
        file.persist(self.path(key))?;
        self.trim()
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("{:016x}{SUFFIX}", hash(key.as_bytes())))
    }

    /// Another process may be trimming too, so a file that has gone is no error.
    fn trim(&self) -> io::Result<()> {
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().ends_with(SUFFIX))
            .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
            .collect();
        entries.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (metadata, path) in entries {
            total += metadata.len();
            if total > self.limit_bytes {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

/// A Rust release that changes this hash only empties the cache.
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn any_damage_makes_an_entry_a_miss() {
        let folder = tempfile::tempdir().unwrap();
        let cache = DiskCache::new(folder.path().join("new"));
        cache.put("key", b"binary").unwrap();
        assert_eq!(cache.get("key").unwrap(), b"binary");
        let entry = fs::read(cache.path("key")).unwrap();
        for index in 0..entry.len() {
            let mut flipped = entry.clone();
            flipped[index] ^= 1;
            for damaged in [&flipped[..], &entry[..index]] {
                fs::write(cache.path("key"), damaged).unwrap();
                assert_eq!(cache.get("key"), None);
            }
        }
        fs::write(cache.path("ke"), entry).unwrap();
        assert_eq!(cache.get("ke"), None, "another key's entry");
    }

    #[test]
    fn the_least_recently_used_go_first_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let cache = DiskCache { folder: folder.path().into(), limit_bytes: 2500 };
        fs::write(folder.path().join("notes"), [0; 5000]).unwrap();
        for (key, seconds) in [("a", 1), ("b", 2)] {
            cache.put(key, &[0; 1000]).unwrap();
            let file = File::options().write(true).open(cache.path(key)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        }
        cache.get("a").unwrap();
        cache.put("c", &[0; 1000]).unwrap();
        assert_eq!(["a", "b", "c"].map(|key| cache.get(key).is_some()), [true, false, true]);
        assert!(folder.path().join("notes").exists());
    }

    #[test]
    fn concurrent_writers_leave_one_whole_entry() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for writer in 1..=4 {
                let cache = DiskCache::new(folder.path().into());
                scope.spawn(move || {
                    for _ in 0..25 {
                        cache.put("key", &vec![writer; 1000 * usize::from(writer)]).unwrap();
                        let binary = cache.get("key").unwrap();
                        assert_eq!(binary, vec![binary[0]; 1000 * usize::from(binary[0])]);
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

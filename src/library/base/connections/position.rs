//! The place that an open file has come to.

use std::io::SeekFrom;

use super::{Connection, Handle, Output};
use crate::library::choice::choose;
use crate::library::prelude::*;

builtins!(seek);

#[derive(Clone, Copy)]
enum Side {
    Reading,
    Writing,
}

impl Connection {
    fn seek(&self, side: Option<Side>, place: SeekFrom) -> Result<u64> {
        self.flush()?;
        let state = &mut *self.0.borrow_mut();
        match (side, &mut state.input, &mut state.output) {
            (None, None, None) => bail!("connection is not open"),
            (None, Some(_), Some(_)) => {
                bail!("the connection both reads and writes: say which place is meant, in 'rw'")
            }
            (None | Some(Side::Reading), Some(input), _) => input.seek(place),
            (None | Some(Side::Writing), _, Some(Output::File(file))) => file.seek(place),
            (Some(Side::Reading), None, _) => bail!("connection is not open for reading"),
            (Some(Side::Writing), _, None) => bail!("connection is not open for writing"),
            _ => Err(Error::unsupported("seek() in anything but a file")),
        }
    }
}

/// How many bytes of an open file lie before its place, which then moves to `where` bytes from `origin`, unless that
/// is NA. `rw` chooses between the places for `"read"` and for `"write"`. A file that is read must be open as binary.
///
/// ```r
/// path <- tempfile()
/// writeBin(1:3, path)
/// con <- file(path, "rb")
/// seek(con, -4, "end")
/// #> [1] 0
/// readBin(con, "integer")
/// #> [1] 3
/// close(con)
/// ```
#[builtin("seek(con, where = NA, origin = 'start', rw = '', ...)", generic)]
fn seek(con: Handle, bytes: f64, origin: Str, side: Str, _: SpareDots) -> Result<f64> {
    let Handle::Other(connection) = con else { bail!("'seek' not enabled for this connection") };
    let sides = [("read", Side::Reading), ("write", Side::Writing)];
    let side = (!side.is_empty()).then(|| choose(&side.to_lowercase().into(), &sides)).transpose()?;
    let step = bytes as i64;
    let places = [
        ("start", u64::try_from(step).ok().map(SeekFrom::Start)),
        ("current", Some(SeekFrom::Current(step))),
        ("end", Some(SeekFrom::End(step))),
    ];
    let place = choose(&origin.into(), &places)?.ok_or_else(|| Error::invalid("where"))?;
    let before = connection.seek(side, SeekFrom::Current(0))?;
    if !bytes.is_nan() {
        connection.seek(side, place)?;
    }
    Ok(before as f64)
}

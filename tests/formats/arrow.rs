//! Values to and from Arrow.

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::*;
use vecr::{DataFrame, Error, Value};

use crate::helpers::{assert_is, complaint, read};

fn value(array: impl Array) -> Result<Value, Error> {
    Value::try_from(&array as &dyn Array)
}

#[test]
fn a_data_frame_goes_there_and_back() -> Result<(), Error> {
    let code = "data.frame(l = c(NA, TRUE), i = c(1L, NA), d = c(NaN, NA), s = c(NA, 'é'), f = factor(c('b', NA), c('a', 'b')),
        day = as.Date(c('2024-02-29', NA)), time = as.POSIXct(c(-1.5, NA), tz = 'Asia/Tokyo'))";
    let batch = RecordBatch::try_from(read::<DataFrame>(code)?)?;
    assert!(batch.columns().iter().all(|column| column.null_count() == 1));
    assert_is(DataFrame::try_from(&batch)?, code);
    Ok(())
}

#[test]
fn arrays_keep_their_values_or_are_refused() -> Result<(), Error> {
    assert_is(value(Float64Array::from(vec![Some(1.0), None, Some(3.0)]).slice(1, 2))?, "c(NA, 3)");
    assert_is(value(UInt16Array::from(vec![65535]))?, "65535L");
    assert_is(value(Int32Array::from(vec![i32::MIN]))?, "-2^31");
    let entries = StringViewArray::from(vec![Some("x"), None, Some("x")]);
    let dictionary = DictionaryArray::new(UInt8Array::from(vec![2, 1, 0]), std::sync::Arc::new(entries));
    assert_is(value(dictionary)?, "factor(c('x', NA, 'x'))");
    assert_eq!(complaint(value(Int64Array::from(vec![(1 << 53) + 1]))), "R has no number that equals 9007199254740993");
    assert_eq!(complaint(value(BinaryArray::from(vec![&b"x"[..]]))), "R has no vector for Arrow's type Binary");
    assert!(read::<ArrayRef>("list(1)").is_err());
    assert!(read::<ArrayRef>("structure(5L, levels = 'a', class = 'factor')").is_err());
    Ok(())
}

#[test]
fn doubles_move_in_and_out_without_a_copy() -> Result<(), Error> {
    let array = Float64Array::from(vec![1.0, 2.0, 3.0]);
    let address = array.values().as_ptr();
    let back = ArrayRef::try_from(Value::from(array))?;
    assert_eq!(back.as_primitive::<Float64Type>().values().as_ptr(), address);
    Ok(())
}

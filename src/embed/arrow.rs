//! Conversions between vectors and Arrow arrays, and between data frames and record batches.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{
    AnyDictionaryArray, Array, ArrayRef, BooleanArray, Date32Array, DictionaryArray, Float64Array, Int32Array,
    LargeStringArray, NullArray, RecordBatch, RecordBatchOptions, StringArray, TimestampMicrosecondArray,
};
use arrow_schema::{ArrowError, DataType, Field, Schema, TimeUnit};
use indexmap::IndexSet;

use super::convert::{exact_double, whole};
use super::{DataFrame, Error, Value};
use crate::value::{CLASS, LEVELS, NA_INTEGER, NA_REAL, Type, is_na_real};

impl From<Float64Array> for Value {
    /// The numbers move in without a copy if the array came from a `Vec` and nothing else holds it.
    fn from(array: Float64Array) -> Value {
        let (_, numbers, nulls) = array.into_parts();
        let mut numbers = Vec::from(numbers);
        for (number, is_valid) in numbers.iter_mut().zip(nulls.iter().flatten()) {
            *number = if is_valid { *number } else { NA_REAL };
        }
        numbers.into()
    }
}

fn collect<T>(elements: impl IntoIterator<Item = T>) -> Value
where
    Vec<T>: Into<Value>,
{
    Vec::from_iter(elements).into()
}

/// Integers if they all fit R's, and otherwise doubles.
fn integers<T: ArrowPrimitiveType<Native: Into<i128>>>(array: &dyn Array) -> Result<Value, Error> {
    let all = || array.as_primitive::<T>().iter().map(|x| x.map(Into::into));
    let small = |x: i128| i32::try_from(x).ok().filter(|&x| x != NA_INTEGER);
    // A wide column is always doubles, so that a script's arithmetic does not overflow on some batches only.
    let is_narrow = size_of::<T::Native>() < 4 || T::DATA_TYPE == DataType::Int32;
    match is_narrow.then(|| all().map(|x| x.map_or(Some(NA_INTEGER), small)).collect::<Option<Vec<_>>>()).flatten() {
        Some(integers) => Ok(integers.into()),
        None => all().map(|x| x.map_or(Ok(NA_REAL), exact_double)).collect::<Result<Vec<_>, _>>().map(Value::from),
    }
}

fn times<T: ArrowTimestampType>(array: &dyn Array, per_second: i64, zone: Option<&str>) -> Result<Value, Error> {
    let seconds = |ticks: i64| (ticks / per_second) as f64 + (ticks % per_second) as f64 / per_second as f64;
    // R knows a zone only by its name. The instants are the same in any.
    let zone = zone.filter(|zone| !zone.starts_with(['+', '-'])).unwrap_or("UTC");
    let seconds = collect(array.as_primitive::<T>().iter().map(|ticks| ticks.map(seconds)));
    seconds.with_attribute(CLASS, ["POSIXct", "POSIXt"])?.with_attribute("tzone", zone)
}

fn factor(dictionary: &dyn AnyDictionaryArray) -> Result<Value, Error> {
    let entries: Vec<Option<String>> = Value::try_from(dictionary.values().as_ref())?.try_into()?;
    // A dictionary may repeat an entry or hold a null, and levels may not.
    let mut levels = IndexSet::new();
    let codes = Vec::from_iter(entries.into_iter().map(|entry| Some(levels.insert_full(entry?).0 as i32 + 1)));
    let keys: Vec<Option<usize>> = Value::try_from(dictionary.keys())?.try_into()?;
    let factor = collect(keys.into_iter().map(|key| *codes.get(key?)?));
    factor.with_attribute(LEVELS, collect(levels))?.with_attribute(CLASS, "factor")
}

impl TryFrom<&dyn Array> for Value {
    type Error = Error;

    /// Copies an array of booleans, numbers, strings, dates or timestamps, with `NA` for null. A dictionary of strings
    /// becomes a factor. Integers that may be too wide for R's become doubles, or an error if that would round one.
    ///
    /// ```
    /// use arrow_array::{Array, Int64Array};
    ///
    /// let counts: &dyn Array = &Int64Array::from(vec![Some(3), None]);
    /// assert_eq!(format!("{:?}", vecr::Value::try_from(counts)?), "c(3, NA)");
    /// # Ok::<(), vecr::Error>(())
    /// ```
    fn try_from(array: &dyn Array) -> Result<Value, Error> {
        match array.data_type() {
            DataType::Null => Ok(vec![None::<bool>; array.len()].into()),
            DataType::Boolean => Ok(collect(array.as_boolean())),
            DataType::Int8 => integers::<Int8Type>(array),
            DataType::Int16 => integers::<Int16Type>(array),
            DataType::Int32 => integers::<Int32Type>(array),
            DataType::Int64 => integers::<Int64Type>(array),
            DataType::UInt8 => integers::<UInt8Type>(array),
            DataType::UInt16 => integers::<UInt16Type>(array),
            DataType::UInt32 => integers::<UInt32Type>(array),
            DataType::UInt64 => integers::<UInt64Type>(array),
            DataType::Float32 => Ok(collect(array.as_primitive::<Float32Type>())),
            DataType::Float64 => Ok(array.as_primitive::<Float64Type>().clone().into()),
            DataType::Utf8 => Ok(collect(array.as_string::<i32>())),
            DataType::LargeUtf8 => Ok(collect(array.as_string::<i64>())),
            DataType::Utf8View => Ok(collect(array.as_string_view())),
            DataType::Dictionary(..) => factor(array.as_any_dictionary()),
            DataType::Date32 => collect(array.as_primitive::<Date32Type>().iter().map(|day| day.map(f64::from)))
                .with_attribute(CLASS, "Date"),
            DataType::Timestamp(unit, zone) => match (unit, zone.as_deref()) {
                (TimeUnit::Second, zone) => times::<TimestampSecondType>(array, 1, zone),
                (TimeUnit::Millisecond, zone) => times::<TimestampMillisecondType>(array, 1_000, zone),
                (TimeUnit::Microsecond, zone) => times::<TimestampMicrosecondType>(array, 1_000_000, zone),
                (TimeUnit::Nanosecond, zone) => times::<TimestampNanosecondType>(array, 1_000_000_000, zone),
            },
            other => Err(Error::Invalid(format!("R has no vector for Arrow's type {other}"))),
        }
    }
}

/// Dates or times as whole numbers, which `count` gives.
fn ticks<T: TryFrom<i128>>(value: Value, count: fn(f64) -> f64) -> Result<Vec<Option<T>>, Error> {
    let convert = |x: f64| whole(count(x)).ok_or_else(|| Error::Invalid(format!("Arrow has no date or time {x}")));
    Vec::<f64>::try_from(value)?.into_iter().map(|x| (!x.is_nan()).then(|| convert(x)).transpose()).collect()
}

fn strings(value: Value) -> Result<ArrayRef, Error> {
    let strings = value.0.as_strings().ok_or_else(|| value.mismatch("strings"))?;
    let texts = strings.iter().map(|text| text.get());
    Ok(match i32::try_from(strings.iter().map(|text| text.len()).sum::<usize>()) {
        Ok(_) => Arc::new(StringArray::from_iter(texts)),
        Err(_) => Arc::new(LargeStringArray::from_iter(texts)),
    })
}

fn invalid(error: ArrowError) -> Error {
    Error::Invalid(error.to_string())
}

impl TryFrom<Value> for ArrayRef {
    type Error = Error;

    /// The array for a logical, integer, double or character vector, a factor, a `Date` or a `POSIXct`, with null for
    /// `NA`. Doubles that nothing else holds move out without a copy.
    ///
    /// ```
    /// let roots = arrow_array::ArrayRef::try_from(vecr::Interpreter::new().eval("sqrt(c(4, NA))")?)?;
    /// assert_eq!((roots.len(), roots.null_count()), (2, 1));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    fn try_from(value: Value) -> Result<ArrayRef, Error> {
        Ok(match value.0.type_of() {
            Type::Integer if value.0.is_factor() => {
                let levels = strings(value.attribute(LEVELS).unwrap_or_default())?;
                let codes = Vec::<Option<i32>>::try_from(value.with_attribute(CLASS, ())?)?;
                let keys: Int32Array = codes.into_iter().map(|code| Some(code? - 1)).collect();
                Arc::new(DictionaryArray::try_new(keys, levels).map_err(invalid)?)
            }
            _ if value.0.inherits("Date") => Arc::new(Date32Array::from(ticks(value, f64::floor)?)),
            Type::Integer | Type::Double if value.0.inherits("POSIXct") => {
                let zone = value.attribute("tzone").and_then(|zone| String::try_from(zone).ok());
                let times = TimestampMicrosecondArray::from(ticks(value, |seconds| (seconds * 1e6).round())?);
                Arc::new(times.with_timezone(zone.filter(|zone| !zone.is_empty()).unwrap_or_else(|| "UTC".into())))
            }
            Type::Null => Arc::new(NullArray::new(0)),
            Type::Logical => Arc::new(BooleanArray::from(Vec::<Option<bool>>::try_from(value)?)),
            Type::Integer => Arc::new(Int32Array::from(Vec::<Option<i32>>::try_from(value)?)),
            Type::Double => {
                let numbers = Vec::<f64>::try_from(value)?;
                let has_na = numbers.iter().any(|&x| is_na_real(x));
                let nulls = has_na.then(|| numbers.iter().map(|&x| !is_na_real(x)).collect());
                Arc::new(Float64Array::new(numbers.into(), nulls))
            }
            Type::Character => strings(value)?,
            _ => return Err(value.mismatch("a vector that Arrow can hold")),
        })
    }
}

impl TryFrom<&RecordBatch> for DataFrame {
    type Error = Error;

    /// Converts each column.
    ///
    /// ```
    /// let batch = arrow_array::record_batch!(("x", Float64, [1.5, 2.5])).unwrap();
    /// assert_eq!(vecr::DataFrame::try_from(&batch)?.rows(), 2);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    fn try_from(batch: &RecordBatch) -> Result<DataFrame, Error> {
        let columns = batch.columns().iter().map(|column| Value::try_from(column.as_ref()));
        let names = batch.schema_ref().fields().iter().map(|field| field.name());
        DataFrame::new(names.zip(columns.collect::<Result<Vec<_>, _>>()?))
    }
}

impl TryFrom<DataFrame> for RecordBatch {
    type Error = Error;

    /// Converts each column. Row names are left out.
    ///
    /// ```
    /// let batch = arrow_array::RecordBatch::try_from(vecr::DataFrame::new([("x", [1, 2, 3])])?)?;
    /// assert_eq!(batch.num_rows(), 3);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    fn try_from(frame: DataFrame) -> Result<RecordBatch, Error> {
        let convert = |(name, column): (&str, Value)| {
            ArrayRef::try_from(column).map(|array| (Field::new(name, array.data_type().clone(), true), array))
        };
        let (fields, arrays): (Vec<_>, Vec<_>) = frame.columns().map(convert).collect::<Result<_, _>>()?;
        let options = RecordBatchOptions::new().with_row_count(Some(frame.rows()));
        RecordBatch::try_new_with_options(Arc::new(Schema::new(fields)), arrays, &options).map_err(invalid)
    }
}

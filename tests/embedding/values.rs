//! Values going in and coming out.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use vecr::{Complex64, DataFrame, Error, Interpreter, Matrix, Value};

use crate::helpers::{assert_is, complaint, read};
use crate::seed::seeded;

#[test]
fn rust_values_become_what_r_would_write() {
    assert_is(1, "1L");
    assert_is(0.5_f32, "0.5");
    assert_is(3_usize, "3L");
    assert_is((), "NULL");
    assert_is(None::<&str>, "NA_character_");
    assert_is([Some(true), None], "c(TRUE, NA)");
    assert_is(&[Some(f64::NAN), None][..], "c(NaN, NA)");
    assert_is(Vec::<String>::new(), "character(0)");
    assert_is(vec![Complex64::I], "1i");
    assert_is(b"R".to_vec(), "as.raw(82)");
    assert_is(vec![Value::from(1), ().into()], "list(1L, NULL)");
    assert_is(HashMap::from([("b", 2.0), ("a", 1.0)]), "list(a = 1, b = 2)");
    assert_is(Matrix::from_rows(2, 3, (1..=6).collect::<Vec<i32>>()).unwrap(), "matrix(1:6, 2, byrow = TRUE)");
    assert_is(Matrix::from_rows(1, 1, vec!["a"]).unwrap(), "matrix('a')");
    assert_is(Matrix::<f64>::from_rows(0, 2, vec![]).unwrap(), "matrix(0, 0, 2)");
    assert_is(
        DataFrame::new([("n", Value::from([1, 2])), ("s", ["a", "b"].into())]).unwrap(),
        "data.frame(n = 1:2, s = c('a', 'b'))",
    );
}

#[test]
fn a_value_reads_as_any_type_that_holds_it_exactly() -> Result<(), Error> {
    assert_eq!((read::<i32>("3")?, read::<f64>("TRUE")?, read::<i64>("2^53")?), (3, 1.0, 1 << 53));
    assert_eq!(read::<Vec<Option<f64>>>("c(1L, NA)")?, [Some(1.0), None]);
    assert!(read::<Option<f64>>("NaN")?.is_some() && read::<f64>("NA")?.is_nan());
    assert_eq!((read::<Option<String>>("NA")?, read::<Option<usize>>("NULL")?), (None, None));
    assert_eq!(read::<Vec<String>>("factor(c('b', 'a'))")?, ["b", "a"]);
    assert_eq!(read::<Vec<(String, i32)>>("c(z = 1, a = 2)")?, [("z".into(), 1), ("a".into(), 2)]);
    assert_eq!(read::<BTreeMap<String, Vec<bool>>>("list(a = TRUE, b = NULL)")?["a"], [true]);
    assert_eq!(read::<Matrix<Complex64>>("diag(2)")?[(1, 1)], Complex64::ONE);
    assert_eq!(read::<DataFrame>("data.frame(x = 1:4)[2:3, , drop = FALSE]")?.rows(), 2);
    Ok(())
}

#[test]
fn a_conversion_that_would_lose_something_says_what() {
    assert_eq!(complaint(read::<i32>("1.5")), "expected one 32-bit integer, but the value is 1.5");
    assert_eq!(complaint(read::<Vec<usize>>("c(1, -1)")), "expected counts, but the value is -1");
    assert_eq!(complaint(read::<bool>("NA")), "expected one truth value, but the value is NA");
    assert_eq!(complaint(read::<f64>("1:2")), "expected one number, but the value is of type integer and length 2");
    assert_eq!(
        complaint(read::<f64>("factor(9)")),
        "expected one number, but the value is of class factor and length 1"
    );
    assert!(read::<i64>("2^63").is_err() && read::<i64>("Inf").is_err() && Value::try_from(i64::MAX).is_err());
    assert!(read::<String>("1").is_err() && read::<bool>("1").is_err() && read::<f64>("sum").is_err());
    assert!(read::<HashMap<String, f64>>("c(a = 1, a = 2)").is_err() && read::<Vec<f64>>("1:1e15").is_err());
    let forged = "structure(list(x = 1:2), class = 'data.frame', row.names = 1:3)";
    assert_eq!(complaint(read::<DataFrame>(forged)), "column 'x' has 2 rows, and not 3");
}

#[test]
fn doubles_move_in_and_out_without_a_copy() -> Result<(), Error> {
    let (mut r, numbers) = (Interpreter::new(), vec![1.5, 7.0, -2.0, 0.0]);
    let address = numbers.as_ptr();
    r.set("x", DataFrame::new([("column", numbers)])?);
    let column = r.eval("x$column")?;
    assert_eq!(column.as_doubles().unwrap().as_ptr(), address);
    r.eval("x$column[1] <- 0; rm(x)")?;
    let numbers = Vec::<f64>::try_from(column)?;
    assert_eq!((numbers.as_ptr(), numbers[0]), (address, 1.5));
    let matrix = Matrix::<f64>::try_from(Value::from(Matrix::from_columns(2, 2, numbers)?))?;
    let numbers = matrix.into_elements();
    assert_eq!(numbers.as_ptr(), address);
    Ok(())
}

#[test]
fn values_outlive_their_interpreter() -> Result<(), Error> {
    let made = Interpreter::new().eval("k <- 2; list(data = c(a = k), f = function() k)")?;
    assert_is(made.get("data").unwrap(), "c(a = 2)");
    assert!(Interpreter::new().call(made.get("f").unwrap(), ()).is_err());
    Ok(())
}

fn through_r<T: Into<Value> + TryFrom<Value, Error = Error>>(original: T) -> T {
    Interpreter::new().call("rev", (Interpreter::new().call("rev", (original,)).unwrap(),)).unwrap().try_into().unwrap()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn vectors_come_back_as_they_went(
        doubles: Vec<Option<f64>>,
        integers in prop::collection::vec(prop::option::of(-i32::MAX..), 0..20),
        strings in prop::collection::vec(prop::option::of("(NA|.{0,12})"), 0..20),
    ) {
        prop_assert_eq!(through_r(doubles.clone()), doubles);
        prop_assert_eq!(through_r(integers.clone()), integers);
        prop_assert_eq!(through_r(strings.clone()), strings);
    }
}

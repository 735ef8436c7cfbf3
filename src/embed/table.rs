//! Matrices and data frames as a host sees them.

use std::ops::Index;

use super::{Error, Value};
use crate::library::{data_frame, height};
use crate::value::frame::Frame;
use crate::value::{DIM, Str};

/// A matrix, stored column by column as in R, so that its elements move in and out without being rearranged.
///
/// ```
/// use vecr::{Interpreter, Matrix};
///
/// let mut r = Interpreter::new();
/// r.set("a", Matrix::from_rows(2, 2, vec![2.0, 1.0, 0.0, 4.0])?);
/// let square: Matrix<f64> = r.eval("a %*% a")?.try_into()?;
/// assert_eq!(square[(0, 1)], 6.0);
/// # Ok::<(), vecr::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    shape: (usize, usize),
    elements: Vec<T>,
}

impl<T> Matrix<T> {
    /// A matrix whose elements are given one column after another.
    ///
    /// ```
    /// assert_eq!(vecr::Matrix::from_columns(2, 2, vec![1, 2, 3, 4])?[(0, 1)], 3);
    /// assert!(vecr::Matrix::from_columns(2, 2, vec![1, 2, 3]).is_err());
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn from_columns(rows: usize, columns: usize, elements: Vec<T>) -> Result<Matrix<T>, Error> {
        if i32::try_from(rows.max(columns)).is_err() || rows * columns != elements.len() {
            return Err(Error::Invalid(format!("{} elements make no {rows} by {columns} matrix", elements.len())));
        }
        Ok(Matrix { shape: (rows, columns), elements })
    }

    /// A matrix whose elements are given one row after another.
    ///
    /// ```
    /// assert_eq!(vecr::Matrix::from_rows(2, 2, vec![1, 2, 3, 4])?[(0, 1)], 2);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn from_rows(rows: usize, columns: usize, elements: Vec<T>) -> Result<Matrix<T>, Error>
    where
        T: Clone,
    {
        let Matrix { shape, elements } = Matrix::from_columns(rows, columns, elements)?;
        let by_column = (0..elements.len()).map(|at| elements[at % rows * columns + at / rows].clone());
        Ok(Matrix { shape, elements: by_column.collect() })
    }

    /// The numbers of rows and of columns.
    ///
    /// ```
    /// assert_eq!(vecr::Matrix::from_columns(1, 2, vec![5, 6])?.shape(), (1, 2));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }

    /// The elements, one column after another.
    ///
    /// ```
    /// assert_eq!(vecr::Matrix::from_rows(2, 2, vec![1, 2, 3, 4])?.into_elements(), [1, 3, 2, 4]);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn into_elements(self) -> Vec<T> {
        self.elements
    }
}

impl<T> Index<(usize, usize)> for Matrix<T> {
    type Output = T;

    /// The element in a row and a column, counted from zero. It panics if there is none.
    fn index(&self, (row, column): (usize, usize)) -> &T {
        let (rows, _) = self.shape;
        &self.elements[column * rows..][..rows][row]
    }
}

impl<T> From<Matrix<T>> for Value
where
    Vec<T>: Into<Value>,
{
    fn from(Matrix { shape: (rows, columns), elements }: Matrix<T>) -> Value {
        elements.into().with_attribute(DIM, [rows as i32, columns as i32]).expect("the shape fits the elements")
    }
}

impl<T> TryFrom<Value> for Matrix<T>
where
    Vec<T>: TryFrom<Value, Error = Error>,
{
    type Error = Error;

    fn try_from(value: Value) -> Result<Matrix<T>, Error> {
        let shape = value.0.matrix_dim().ok_or_else(|| value.mismatch("a matrix"))?;
        Ok(Matrix { shape, elements: value.try_into()? })
    }
}

/// A data frame: named columns of one length. It shares its columns with R, and cloning it is cheap.
///
/// ```
/// use vecr::{DataFrame, Interpreter, Value};
///
/// let mut r = Interpreter::new();
/// r.set("people", DataFrame::new([("name", Value::from(["Ada", "Bo"])), ("age", [36, 9].into())])?);
/// let adults: DataFrame = r.eval("people[people$age >= 18, ]")?.try_into()?;
/// assert_eq!(String::try_from(adults.column("name").unwrap())?, "Ada");
/// # Ok::<(), vecr::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DataFrame(Value);

impl DataFrame {
    /// A data frame of the given columns.
    ///
    /// ```
    /// assert!(vecr::DataFrame::new([("x", vec![1, 2]), ("y", vec![3, 4])]).is_ok());
    /// assert!(vecr::DataFrame::new([("x", vec![1, 2]), ("y", vec![3])]).is_err());
    /// ```
    pub fn new(columns: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Value>)>) -> Result<DataFrame, Error> {
        let named = columns.into_iter().map(|(name, column)| (Str::new(name.as_ref()), column.into().0));
        let (names, columns) = named.unzip();
        Value(data_frame(names, columns, None).map_err(Error::of_library)?).try_into()
    }

    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(vecr::DataFrame::new([("x", [1, 2, 3])])?.rows(), 3);
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn rows(&self) -> usize {
        height(&self.0.0)
    }

    /// The first column that has `name`.
    ///
    /// ```
    /// let table = vecr::DataFrame::new([("x", [1, 2, 3])])?;
    /// assert_eq!(table.column("x").unwrap().as_integers(), Some(&[1, 2, 3][..]));
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn column(&self, name: &str) -> Option<Value> {
        self.0.get(name)
    }

    /// Each column with its name, in order.
    ///
    /// ```
    /// for (name, column) in vecr::DataFrame::new([("x", [1, 2, 3])])?.columns() {
    ///     assert_eq!((name, column.type_name()), ("x", "integer"));
    /// }
    /// # Ok::<(), vecr::Error>(())
    /// ```
    pub fn columns(&self) -> impl Iterator<Item = (&str, Value)> {
        self.0.0.names().unwrap_or_default().iter().map(Str::as_str).zip(self.0.items())
    }
}

impl AsRef<Value> for DataFrame {
    fn as_ref(&self) -> &Value {
        &self.0
    }
}

impl From<DataFrame> for Value {
    fn from(frame: DataFrame) -> Value {
        frame.0
    }
}

impl TryFrom<Value> for DataFrame {
    type Error = Error;

    fn try_from(value: Value) -> Result<DataFrame, Error> {
        let frame = Frame::of(&value.0).filter(|frame| frame.columns.is_empty() || value.0.names().is_some());
        let Frame { names, columns, rows, .. } = frame.ok_or_else(|| value.mismatch("a data frame"))?;
        if let Some((name, column)) = names.iter().zip(columns).find(|(_, column)| height(column) != rows) {
            return Err(Error::Invalid(format!("column '{name}' has {} rows, and not {rows}", height(column))));
        }
        Ok(DataFrame(value))
    }
}

//! Values to and from serde.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use vecr::{Value, from_value, to_value};

use crate::helpers::{assert_is, complaint, read};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Point,
    Circle(f64),
    Box { sides: (u8, u8) },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Drawing {
    title: Option<String>,
    id: u64,
    weights: Vec<Option<f64>>,
    rows: Vec<Vec<i32>>,
    shapes: Vec<Shape>,
    tags: BTreeMap<String, bool>,
}

#[test]
fn a_struct_goes_there_and_back() {
    let drawing = Drawing {
        title: None,
        id: 1 << 40,
        weights: vec![Some(f64::INFINITY), None],
        rows: vec![vec![1], vec![2]],
        shapes: vec![Shape::Point, Shape::Circle(2.0), Shape::Box { sides: (3, 4) }],
        tags: BTreeMap::new(),
    };
    let value = to_value(&drawing).unwrap();
    let shapes = "list('Point', list(Circle = 2), list(Box = list(sides = 3:4)))";
    let fields = format!("title = NA, id = 2^40, weights = c(Inf, NA), rows = list(1L, 2L), shapes = {shapes}");
    assert_is(&value, &format!("list({fields}, tags = setNames(list(), character()))"));
    assert_eq!(from_value::<Drawing>(value).unwrap(), drawing);
    assert_eq!(complaint(to_value(&u64::MAX)), "R has no number that equals 18446744073709551615");
}

#[test]
fn a_data_frame_reads_by_rows_or_by_columns() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Person<Name, Age> {
        name: Name,
        age: Age,
    }
    let frame: Value = read("data.frame(name = factor(c('b', 'a')), age = c(30, NA))").unwrap();
    let rows: Vec<Person<String, Option<u8>>> = from_value(frame.clone()).unwrap();
    assert_eq!(rows, [Person { name: "b".into(), age: Some(30) }, Person { name: "a".into(), age: None }]);
    let columns: Person<Vec<char>, Vec<Option<f32>>> = from_value(frame).unwrap();
    assert_eq!(columns, Person { name: vec!['b', 'a'], age: vec![Some(30.0), None] });
    assert_eq!(from_value::<u8>(read("quantile(1:3, 0.5)").unwrap()).unwrap(), 2);
    assert!(from_value::<u8>(read("1.5").unwrap()).is_err() && from_value::<Vec<u8>>(read("sum").unwrap()).is_err());
}

#[test]
fn values_are_read_from_json_and_written_to_it() {
    let json = r#"{"n":1,"x":[1.5,null],"mixed":["a",true],"nested":{"empty":[]}}"#;
    let value: Value = serde_json::from_str(json).unwrap();
    assert_is(&value, "list(n = 1L, x = c(1.5, NA), mixed = list('a', TRUE), nested = list(empty = logical()))");
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
}

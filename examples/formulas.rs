//! Evaluates users' R formulas over a table of a million rows, within limits and with no way out.
//!
//! `cargo run --release --example formulas -- 'median(price)'`

use std::time::{Duration, Instant};

use vecr::{DataFrame, Error, Interpreter, Limits, Transcript, Value};

const ROWS: usize = 1_000_000;

const FORMULAS: [&str; 9] = [
    "price * quantity * (1 + tax)",
    "sum(price * quantity, na.rm = TRUE)",
    "mean(ifelse(quantity > 5, in_euros(price, rate = 0.85), in_euros(price)), na.rm = TRUE)",
    "tapply(price, region, max)",
    "sum(is.nan(sqrt(price - 6)))",
    "price * qauntity",
    "readLines('/etc/passwd')",
    "outer(price, price)",
    "repeat try(Sys.sleep(60))",
];

/// Each `Vec` of numbers moves into R without a copy.
fn orders() -> Result<DataFrame, Error> {
    let price = Vec::from_iter((0..ROWS).map(|row| 5.0 + (row % 40) as f64 * 0.25));
    let quantity = Vec::from_iter((0..ROWS as i32).map(|row| (row % 100 != 0).then_some(1 + row % 7)));
    let region = Vec::from_iter((0..ROWS).map(|row| ["north", "south", "east", "west"][row % 4]));
    DataFrame::new([("price", Value::from(price)), ("quantity", quantity.into()), ("region", region.into())])
}

fn describe(result: &Value) -> String {
    match result.as_doubles() {
        Some(column) if column.len() == ROWS => format!("a column that ends in {:?}", &column[ROWS - 3..]),
        _ if result.len() > 10 => format!("{} values of type {}", result.len(), result.type_name()),
        _ => format!("{result:?}"),
    }
}

fn main() -> miette::Result<()> {
    let transcript = Transcript::default();
    let limits = Limits { time: Some(Duration::from_secs(2)), memory: Some(256 << 20), depth: Some(200) };
    let mut r = Interpreter::builder().limits(limits).console(transcript.clone()).build();
    r.set("tax", 0.2);
    r.register("in_euros(amounts, rate = 0.9)", |amounts: Vec<f64>, rate: f64| {
        Vec::from_iter(amounts.into_iter().map(|amount| amount * rate))
    })?;

    let (orders, given) = (orders()?, Vec::from_iter(std::env::args().skip(1)));
    for formula in if given.is_empty() { FORMULAS.map(String::from).into() } else { given } {
        println!("{formula}");
        let start = Instant::now();
        match r.prepare(&formula).and_then(|program| r.execute_with(&program, &orders)) {
            Ok(result) => println!("    {} ({:.1?})", describe(&result), start.elapsed()),
            Err(error) => println!("    error: {error}"),
        }
        print!("{}{}", transcript.take_output(), transcript.take_messages());
        for warning in transcript.take_warnings() {
            println!("    warning: {warning}");
        }
    }
    Ok(())
}

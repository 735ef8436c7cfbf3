//! Evaluates R code over a Rust vector.

fn main() -> miette::Result<()> {
    let mut r = vecr::Interpreter::new();
    r.set("x", vec![1.5, 7.0, -2.0]);
    let total: f64 = r.eval("sum(x %% 4)")?.try_into()?;
    println!("the remainders add up to {total}");
    Ok(())
}

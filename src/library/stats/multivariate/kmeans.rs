//! `kmeans`: its random starts, its result and its methods.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::hartigan::{Clusters, Ending, Points, QUICK_PASSES, squared_distance};
use crate::format::text;
use crate::library::base::arrays::{Axis, array, as_matrix};
use crate::library::choice::choice;
use crate::library::prelude::*;
use crate::library::stats::results::field;
use crate::value::Polling;
use crate::value::index::subset;

builtins![kmeans, print_kmeans, fitted];

impl Points {
    /// The rows of `x`, and `x` as a matrix.
    fn read(cx: &mut Context, x: Value) -> Result<(Points, Value)> {
        let x = cx.call_base("as.matrix", [x])?;
        let (matrix, rows, width) = as_matrix(cx, x)?;
        let columns = matrix.cast::<f64>(cx)?;
        if columns.is_empty() || !columns.iter().all(|x| x.is_finite()) {
            bail!("kmeans() needs numbers without NA, NaN or Inf");
        }
        let cells = (0..rows).flat_map(|row| columns[row..].iter().step_by(rows).copied()).collect();
        Ok((Points { cells, width }, matrix.clone()))
    }

    fn distinct(&self) -> Points {
        let bits = Vec::from_iter(self.cells.iter().map(|x| (x + 0.0).to_bits()));
        let mut seen = FxHashSet::with_capacity_and_hasher(self.len(), FxBuildHasher);
        let firsts = self.iter().zip(bits.chunks(self.width)).filter(|(_, bits)| seen.insert(*bits));
        Points { cells: firsts.flat_map(|(point, _)| point).copied().collect(), ..*self }
    }

    fn sample(&self, cx: &mut Context, count: usize) -> Result<Points> {
        let drawn = cx.call_base("sample.int", [Value::count(self.len()), Value::count(count)])?;
        let cells = drawn.cast::<i32>(cx)?.iter().flat_map(|&row| self.get(row as usize - 1)).copied().collect();
        Ok(Points { cells, ..*self })
    }
}

/// The centres to start from, drawn as GNU R draws them.
fn random_starts(cx: &mut Context, points: &Points, k: usize, count: usize) -> Result<Vec<Points>> {
    if count <= 1
        && let start = points.sample(cx, k)?
        && start.distinct().len() == k
    {
        return Ok(vec![start]);
    }
    let distinct = points.distinct();
    if distinct.len() < k {
        bail!("more cluster centers than distinct data points.");
    }
    let mut starts = allocate(count)?;
    for _ in 0..count.max(1) {
        cx.poll()?;
        starts.push(distinct.sample(cx, k)?);
    }
    Ok(starts)
}

struct Fit<'a> {
    clusters: Clusters<'a>,
    squares: Vec<f64>,
    rounds: usize,
    ending: Ending,
}

const EMPTY: &str = "empty cluster: try a better set of initial centers";

impl<'a> Fit<'a> {
    fn new(points: &'a Points, start: &Points, algorithm: &str, most: usize) -> Result<Fit<'a>> {
        let mut clusters = Clusters::new(points, start.clone());
        let (rounds, ending) = match algorithm {
            _ if start.len() > points.len() => bail!("more cluster centers than data points"),
            _ if algorithm == "MacQueen" || start.len() == 1 => clusters.reassign(1..=most, true)?,
            "Lloyd" | "Forgy" => clusters.reassign(2..=most, false)?,
            _ if start.len() >= points.len() => bail!("number of cluster centres must lie between 1 and nrow(x)"),
            _ if clusters.sizes.contains(&0.0) => bail!("{EMPTY}"),
            _ => clusters.hartigan_wong(most)?,
        };
        clusters.recentre();
        Ok(Fit { squares: clusters.squares(), clusters, rounds, ending })
    }

    fn total(&self) -> f64 {
        crate::library::stats::sample::mean(&self.squares) * self.squares.len() as f64
    }

    fn warning(&self, most: usize) -> Option<String> {
        match self.ending {
            _ if self.clusters.sizes.contains(&0.0) => Some(EMPTY.into()),
            Ending::Converged => None,
            Ending::OutOfRounds => {
                Some(format!("did not converge in {most} iteration{}", if most == 1 { "" } else { "s" }))
            }
            Ending::OutOfQuickSteps => {
                let steps = QUICK_PASSES * self.clusters.homes.len();
                Some(format!("Quick-TRANSfer stage steps exceeded maximum (= {steps})"))
            }
        }
    }

    /// The first of the best fits from `starts`. Several run at once, but few, since each labels every point.
    fn best(cx: &mut Context, points: &'a Points, starts: &[Points], algorithm: &str, most: usize) -> Result<Fit<'a>> {
        const AT_ONCE: usize = 16;
        let (mut best, flag) = (None::<Fit>, cx.interrupt_flag().clone());
        for starts in starts.chunks(AT_ONCE) {
            let mut fits: Vec<Option<Result<Fit>>> = Vec::from_iter(starts.iter().map(|_| None));
            let work = 20 * points.cells.len() * starts[0].len() * starts.len();
            cx.engine.share(fits.iter_mut().zip(starts), work, |(fit, start)| {
                let _polling = Polling::new(&flag);
                *fit = Some(Fit::new(points, start, algorithm, most));
            })?;
            for fit in fits.into_iter().flatten() {
                let fit = fit?;
                fit.warning(most).map_or(Ok(()), |warning| cx.warn(&warning))?;
                if best.as_ref().is_none_or(|best| fit.total() < best.total()) {
                    best = Some(fit);
                }
            }
        }
        best.ok_or_else(|| Error::invalid("nstart"))
    }
}

/// Splits the rows of `x` into clusters with a small sum of squares within them. `centers` is their number, in which
/// case the best of `nstart` random starts is kept, or else the centres to start from.
///
/// ```r
/// kmeans(c(1, 2, 10, 11), centers = c(0, 12))$cluster
/// #> [1] 1 1 2 2
/// ```
#[builtin(
    "kmeans(x, centers, iter.max = 10L, nstart = 1L, algorithm = c('Hartigan-Wong', 'Lloyd', 'Forgy', 'MacQueen'), trace = FALSE)"
)]
fn kmeans(
    cx: &mut Context,
    x: Value,
    centres: Value,
    most: usize,
    count: usize,
    algorithm: Option<Value>,
    trace: Value,
) -> Result<Value> {
    let (algorithm, (points, matrix)) =
        (choice(algorithm, &["Hartigan-Wong", "Lloyd", "Forgy", "MacQueen"])?, Points::read(cx, x)?);
    if most == 0 {
        bail!("'iter.max' must be positive");
    }
    let starts = match centres.first::<f64>()? {
        k @ 1.0.. if centres.len() == 1 && !matches!(centres.type_of(), Type::Logical | Type::Complex) => {
            random_starts(cx, &points, k as usize, count)?
        }
        _ if centres.len() == 1 => bail!("number of cluster centres must lie between 1 and nrow(x)"),
        _ => match Points::read(cx, centres)?.0 {
            start if start.width != points.width => bail!("must have same number of columns in 'x' and 'centers'"),
            start if start.distinct().len() < start.len() => bail!("initial centers are not distinct"),
            start => vec![start],
        },
    };
    // The other algorithms have nothing to report.
    if algorithm == "Hartigan-Wong" && starts[0].len() > 1 && trace.first::<f64>()? >= 1.0 {
        return Err(Error::unsupported("the 'trace' argument of kmeans()"));
    }
    let best = Fit::best(cx, &points, &starts, algorithm, most)?;
    let whole = Clusters::new(&points, Points { cells: points.get(0).to_vec(), ..points }).centres;
    let (all, within) = (points.iter().map(|point| squared_distance(point, &whole.cells)).sum::<f64>(), best.total());
    let Fit { clusters: Clusters { centres, sizes, homes, .. }, squares, rounds, ending } = best;
    let numbers = Vec::from_iter((1..=sizes.len()).map(|at| Str::from(at.to_string())));
    let axes = [Axis::labelled(sizes.len(), Some(&numbers)), Axis::of(&matrix, 1).untitled()];
    let by_columns: Value =
        (0..centres.width).flat_map(|column| centres.iter().map(move |centre| centre[column])).collect();
    let fault = match ending {
        Ending::Converged => (algorithm == "Hartigan-Wong" && sizes.len() > 1).then_some(0),
        Ending::OutOfRounds => Some(2),
        Ending::OutOfQuickSteps => Some(4),
    };
    Value::record([
        ("cluster", homes.iter().map(|&home| home as i32 + 1).collect::<Value>().with_names(matrix.dimnames(0))),
        ("centers", array(by_columns, &axes)?),
        ("totss", all.into()),
        ("withinss", squares.into()),
        ("tot.withinss", within.into()),
        ("betweenss", (all - within).into()),
        ("size", sizes.iter().map(|&size| size as i32).collect()),
        ("iter", Value::count(rounds)),
        ("ifault", fault.into()),
    ])
    .with_class(&["kmeans"])
}

/// Shows the centres, the cluster of each point and the sums of squares.
#[builtin("print.kmeans(x, ...)", invisible)]
fn print_kmeans(cx: &mut Context, x: Value, dots: Dots) -> Result<Value> {
    let sizes = field(&x, "size")?.cast::<Str>(cx)?.into_owned();
    cx.output(&format!("K-means clustering with {} clusters of sizes {}\n", sizes.len(), text::join(&sizes, ", ")))?;
    let sections = [
        ("Cluster means", "centers"),
        ("Clustering vector", "cluster"),
        ("Within cluster sum of squares by cluster", "withinss"),
    ];
    for (title, name) in sections {
        cx.output(&format!("\n{title}:\n"))?;
        cx.call_base("print", std::iter::once(field(&x, name)?.into()).chain(dots.iter().cloned()))?;
    }
    let share = 100.0 * field(&x, "betweenss")?.first::<f64>()? / field(&x, "totss")?.first::<f64>()?;
    cx.output(&format!(" (between_SS / total_SS = {share:5.1} %)\n\nAvailable components:\n\n"))?;
    cx.call_base("print", [Value::from(x.attribute("names"))])?;
    if field(&x, "ifault")?.first::<i32>()? == 2 {
        cx.output("Warning: did *not* converge in specified number of iterations\n")?;
    }
    Ok(x)
}

/// The centre of each point's cluster, or its number.
#[builtin("fitted.kmeans(object, method = c('centers', 'classes'), ...)")]
fn fitted(object: Value, method: Option<Value>, _: SpareDots) -> Result<Value> {
    let clusters = field(&object, "cluster")?;
    match choice(method, &["centers", "classes"])? {
        "classes" => Ok(clusters),
        _ => subset(&field(&object, "centers")?, &[clusters, Value::MISSING], false),
    }
}

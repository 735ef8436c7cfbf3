# Linear programming with a tableau.
simplex <- function(cost, A, b, verbose = FALSE) {
  m <- nrow(A); n <- ncol(A)
  tab <- rbind(cbind(A, diag(m), b), c(-cost, rep(0, m + 1)))
  colnames(tab) <- c(names(cost), paste0("s", 1:m), "rhs")
  rownames(tab) <- c(paste0("s", 1:m), "z")
  iter <- 0
  while (any(tab["z", -ncol(tab)] < -1e-9)) {
    j <- which.min(tab["z", -ncol(tab)])
    ratio <- ifelse(tab[1:m, j] > 0, tab[1:m, "rhs"] / tab[1:m, j], Inf)
    if (all(is.infinite(ratio))) stop("the problem is unbounded")
    i <- which.min(ratio)
    tab[i, ] <- tab[i, ] / tab[i, j]
    tab[-i, ] <- tab[-i, ] - tab[-i, j] %o% tab[i, ]
    if (verbose) cat("Pivot", iter <- iter + 1, ":", names(j), "enters,", rownames(tab)[i], "leaves\n")
    rownames(tab)[i] <- names(j)
  }
  x <- setNames(numeric(n), names(cost))
  basic <- intersect(rownames(tab), names(cost))
  x[basic] <- tab[basic, "rhs"]
  structure(list(x = x, value = tab["z", "rhs"], duals = tab["z", n + 1:m], tableau = tab), class = "lp")
}
print.lp <- function(x, digits = 4, ...) {
  cat("Optimal value:", format(x$value, digits = digits), "\n\nSolution:\n")
  print.default(format(x$x, digits = digits), print.gap = 2L, quote = FALSE)
  invisible(x)
}
profit <- c(chairs = 45, tables = 80, desks = 70)
use <- rbind(wood = c(5, 20, 12), labour = c(10, 15, 14), paint = c(1, 2, 3))
limit <- c(400, 450, 70)
(fit <- simplex(profit, use, limit, verbose = TRUE))
round(fit$tableau, 3)
zapsmall(limit - use %*% fit$x)
all.equal(sum(fit$duals * limit), fit$value)
sapply(seq(300, 600, 100), function(h) simplex(profit, use, replace(limit, 2, h))$value)
tryCatch(simplex(c(a = 1), matrix(-1), 1), error = function(e) cat("Error:", e$message, "\n"))
smooth <- optim(c(1, 1, 1), function(x) -sum(profit * x) + 10 * sum(pmax(use %*% x - limit, 0)^2),
                method = "L-BFGS-B", lower = 0)
smooth$convergence
abs(-smooth$value - fit$value) < 5
#> Pivot 1 : tables enters, s1 leaves
#> Pivot 2 : chairs enters, s2 leaves
#> Pivot 3 : desks enters, s3 leaves
#> Optimal value: 2226 
#>
#> Solution:
#> chairs  tables   desks  
#> 13.714   8.857  12.857  
#>        chairs tables desks     s1     s2     s3      rhs
#> tables      0      1     0  0.091 -0.017 -0.286    8.857
#> chairs      1      0     0 -0.097  0.206 -0.571   13.714
#> desks       0      0     1 -0.029 -0.057  0.714   12.857
#> z           0      0     0  0.943  3.886  1.429 2225.714
#>        [,1]
#> wood      0
#> labour    0
#> paint     0
#> [1] TRUE
#> [1] 1600.000 2031.429 2420.000 2808.571
#> Error: the problem is unbounded 
#> [1] 52
#> [1] FALSE

# Acid-base equilibria and enzyme kinetics.
masses <- c(H = 1.008, C = 12.011, N = 14.007, O = 15.999, Na = 22.990, Cl = 35.45)
atoms <- function(formula) {
  parts <- regmatches(formula, gregexpr("[A-Z][a-z]?[0-9]*", formula))[[1]]
  n <- as.integer(sub("^[A-Za-z]+", "", parts)); n[is.na(n)] <- 1L
  tapply(n, factor(sub("[0-9]+$", "", parts), names(masses)), sum, default = 0L)
}
compounds <- c("CH3COOH", "NaOH", "C6H12O6", "NH4Cl")
A <- sapply(compounds, atoms)
A
drop(masses %*% A)

pH <- function(added, Ka = 1.75e-5, acid = 0.1, base = 0.1, volume = 25) {
  total <- volume + added
  balance <- function(p) {
    h <- 10^-p
    h + base * added / total - 1e-14 / h - acid * volume / total * Ka / (Ka + h)
  }
  uniroot(balance, c(0, 14), tol = 1e-9)$root
}
ml <- c(0, 5, 12.5, 20, 24.9, 25, 25.1, 30)
curve <- sapply(ml, pH)
cat(sprintf("%6.1f mL  pH %5.2f", ml, curve), sep = "\n")
cat("steepest between", ml[which.max(diff(curve) / diff(ml)) + 0:1], "\n")

S <- c(0.02, 0.06, 0.11, 0.22, 0.56, 1.10)
v <- c(61.5, 102, 131, 155.5, 196, 203.5)
theta <- c(Vmax = 200, Km = 0.1)
for (i in 1:20) {
  J <- cbind(S / (theta[2] + S), -theta[1] * S / (theta[2] + S)^2)
  r <- v - theta[1] * J[, 1]
  step <- backsolve(chol(crossprod(J)), forwardsolve(t(chol(crossprod(J))), crossprod(J, r)))
  theta <- theta + c(step)
  if (max(abs(step / theta)) < 1e-8) break
}
signif(theta, 5); i
formatC(6.02214076e23 * c(1, 1e-3), format = "e", digits = 3)
format(1.75e-5, scientific = FALSE)
#>    CH3COOH NaOH C6H12O6 NH4Cl
#> H        4    1      12     4
#> C        2    0       6     0
#> N        0    0       0     1
#> O        2    1       6     0
#> Na       0    1       0     0
#> Cl       0    0       0     1
#> CH3COOH    NaOH C6H12O6   NH4Cl 
#>  60.052  39.997 180.156  53.489 
#>    0.0 mL  pH  2.88
#>    5.0 mL  pH  4.16
#>   12.5 mL  pH  4.76
#>   20.0 mL  pH  5.36
#>   24.9 mL  pH  7.15
#>   25.0 mL  pH  8.73
#>   25.1 mL  pH 10.30
#>   30.0 mL  pH 11.96
#> steepest between 24.9 25 
#>       Vmax         Km 
#> 212.680000   0.064121 
#> [1] 10
#> [1] "6.022e+23" "6.022e+20"
#> [1] "0.0000175"

#### roots and minima take GNU R's steps
unlist(uniroot(function(x) x^9 - 0.5, lower = 0, upper = 4))
unlist(uniroot(function(x, level) exp(x) - level, c(0, 1), level = 50, extendInt = "upX"))
unlist(optimize(function(x) abs(x - 1)^0.5 + sin(5 * x), c(-3, 5)))
#>         root       f.root         iter      init.it   estim.prec 
#> 9.258748e-01 6.347176e-07 1.200000e+01           NA 6.103516e-05 
#>          root        f.root          iter       init.it    estim.prec 
#>  3.912013e+00 -5.054306e-04  1.800000e+01  9.000000e+00  6.103516e-05 
#>    minimum  objective 
#> 2.18067099 0.09083604 

#### each method of optim
banana <- function(x) 100 * (x[2] - x[1]^2)^2 + (1 - x[1])^2
show <- function(fit) cat(signif(fit$par, 6), fit$counts, fit$convergence, fit$message, "\n")
for (method in c("Nelder-Mead", "BFGS", "L-BFGS-B")) {
  show(optim(c(-1.2, 1), banana, method = method))
  show(optim(c(-1.2, 1), banana, method = method, control = list(maxit = 10)))
  show(optim(c(-1.2, 1), function(x) -banana(x), method = method, control = list(fnscale = -2, parscale = c(2, 0.5))))
}
chain <- function(x) sum(c(1, rep(4, 7)) * (x - c(1, x[-8])^2)^2)
show(optim(rep(3, 8), chain, method = "L-BFGS-B", lower = 2, upper = 4))
round(optimHess(c(a = 1, b = 1), banana), 3)
#> 1.00026 1.00051 195 NA 0 
#> -0.96 1 11 NA 1 
#> 0.999779 0.999565 181 NA 0 
#> 0.999804 0.999608 118 38 0 
#> -0.0606317 -0.0458314 26 10 1 
#> 0.999984 0.99997 123 42 0 
#> 0.9998 0.9996 49 49 0 CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH 
#> -0.518538 0.259542 14 14 1 NEW_X 
#> 0.999349 0.9987 40 40 0 CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH 
#> 2 2 2 2 2 2 2.10909 4 7 7 0 CONVERGENCE: REL_REDUCTION_OF_F <= FACTR*EPSMCH 
#>          a    b
#> a  802.001 -400
#> b -400.000  200

#### integrals, singular and infinite ones included
integrate(function(x) 1 / ((x + 1) * sqrt(x)), 0, Inf); integrate(exp, -Inf, 1); integrate(function(x) sin(50 * x)^2, 0, 3)
integrate(function(x) as.numeric(x > 0.31), 0, 1); integrate(log, 0, 1)$subdivisions
said <- function(f) tryCatch(integrate(f, 0, 1), error = conditionMessage)
said(function(x) 1 / x); said(function(x) x^-1.5); said(function(x) 1)
#> 3.141593 with absolute error < 2.7e-05
#> 2.718282 with absolute error < 0.00015
#> 1.504999 with absolute error < 4.3e-05
#> 0.6900066 with absolute error < 0.00011
#> [1] 6
#> [1] "maximum number of subdivisions reached"
#> [1] "the integral is probably divergent"
#> [1] "evaluation of function gave a result of wrong length"

#### the order of a polynomial's roots
round(polyroot(1:5), 5); round(polyroot(c(-1, 0, 0, 0, 0, 0, 1)), 5); round(polyroot(c(1i, 2, 3 - 1i, 4)), 5)
#> [1]  0.13783+0.67815i -0.53783+0.35828i -0.53783-0.35828i  0.13783-0.67815i
#> [1]  0.5+0.86603i -0.5+0.86603i -0.5-0.86603i  1.0+0.00000i -1.0+0.00000i
#> [6]  0.5-0.86603i
#> [1]  0.21731-0.29530i -0.59440-0.36128i -0.37291+0.90658i

#### Modified Bessel functions of a high order
signif(besselI(c(330, 400, 700), c(499, 500, 500.5)), 10)
signif(besselK(c(330, 400, 700), c(499, 500, 1000)), 10)
signif(c(besselI(9e4, 1000, TRUE), besselK(9e4, 1000, TRUE)), 10)
besselK(1, 1000)
#> [1]  4.515307e-03  6.308595e+48 2.117958e+227
#> [1] 1.850978e-01 1.237785e-52 6.515620e-31
#> [1] 5.141072e-06 1.080555e+00
#> [1] Inf

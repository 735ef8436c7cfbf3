#### both tails and their logarithms
laws <- list(
  norm = list(1, 3), exp = list(2), weibull = list(0.5, 2), lnorm = list(1, 2), logis = list(1, 2), cauchy = list(1, 2),
  t = list(4.5), gamma = list(0.3), chisq = list(180), f = list(3, 10), binom = list(500, 0.3), pois = list(7),
  geom = list(0.25), nbinom = list(3, mu = 50), hyper = list(300, 500, 120)
)
show <- function(f, x, ...) cat(f, sprintf("%.10g", do.call(f, c(list(x), ...))), "\n")
for (name in names(laws)) {
  show(paste0("d", name), c(-1, 0, 2, 90), laws[[name]])
  show(paste0("p", name), c(0, 2, 40, Inf), laws[[name]])
  show(paste0("p", name), c(40, 119), laws[[name]], lower.tail = FALSE, log.p = TRUE)
  show(paste0("q", name), c(0, 1e-4, 0.3, 0.99, 1), laws[[name]])
}
#> dnorm 0.1064826685 0.1257944092 0.1257944092 1.02350343e-192 
#> pnorm 0.3694413402 0.6305586598 1 1 
#> pnorm -87.98971997 -778.1472117 
#> qnorm -Inf -10.15704946 -0.5732015381 7.979043622 Inf 
#> dexp 0 2 0.03663127778 1.342836858e-78 
#> pexp 0 0.9816843611 1 1 
#> pexp -80 -238 
#> qexp 0 5.000250017e-05 0.178337472 2.302585093 Inf 
#> dweibull 0 Inf 0.09196986029 4.549857558e-05 
#> pweibull 0 0.6321205588 0.988577109 1 
#> pweibull -4.472135955 -7.71362431 
#> qweibull 0 2.000200018e-08 0.2544340313 42.41518488 Inf 
#> dlnorm 0 0 0.09856858034 0.0004793982674 
#> plnorm 0 0.4390310097 0.9105968827 1 
#> plnorm -2.414599729 -3.526478377 
#> qlnorm 0 0.001599549949 0.9523706084 285.0588779 Inf 
#> dlogis 0.09830596662 0.1175018561 0.1175018561 2.359747636e-20 
#> plogis 0.3775406688 0.6224593312 0.9999999966 1 
#> plogis -19.5 -59 
#> qlogis -Inf -17.42048073 -0.6945957208 10.1902397 Inf 
#> dcauchy 0.07957747155 0.1273239545 0.1273239545 8.033057065e-05 
#> pcauchy 0.3524163823 0.6475836177 0.9836907031 1 
#> pcauchy -4.11601997 -5.222363076 
#> qcauchy -Inf -6365.197514 -0.453085056 64.64103191 Inf 
#> dt 0.2174241768 0.3775468208 0.06567546929 4.21025216e-10 
#> pt 0.5 0.9458710464 0.9999996775 1 
#> pt -14.94723011 -19.84858586 
#> qt -Inf -11.02099637 -0.5635058039 3.527050891 Inf 
#> dgamma 0 Inf 0.02784780805 1.173891207e-41 
#> pgamma 0 0.9779740192 1 1 
#> pgamma -43.69495866 -123.4470015 
#> qgamma 0 3.236440227e-14 0.01272665777 2.639409157 Inf 
#> dchisq 0 0 1.114248971e-137 1.185601566e-09 
#> pchisq 0 2.503617788e-139 2.199317144e-30 1 
#> pchisq -2.199317144e-30 -0.0001381325306 
#> qchisq 0 117.8228361 169.5879085 227.0561246 Inf 
#> df 0 0 0.1482109416 8.274451347e-09 
#> pf 0 0.8219925926 0.9999929468 1 
#> pf -11.86203557 -17.02951734 
#> qf 0 0.001659048953 0.4852834963 6.552312558 Inf 
#> dbinom 0 3.540136494e-78 8.111608672e-74 2.879839387e-10 
#> pbinom 3.540136494e-78 8.187822753e-74 1.899003188e-33 1 
#> pbinom -1.899003188e-33 -0.001203560058 
#> qbinom 0 113 145 174 500 
#> dpois 0 0.0009118819656 0.02234110816 7.027913992e-66 
#> ppois 0.0009118819656 0.02963616388 1 1 
#> ppois -41.07048595 -231.2436088 
#> qpois 0 0 5 14 Inf 
#> dgeom 0 0.25 0.140625 1.423815492e-12 
#> pgeom 0.25 0.578125 0.9999924576 1 
#> pgeom -11.79496497 -34.52184869 
#> qgeom 0 0 1 16 Inf 
#> dnbinom 0 0.0001813577651 0.000968446592 0.004006890789 
#> pnbinom 0.0001813577651 0.001663081051 0.4424043675 1 
#> pnbinom -0.5841212523 -3.556560679 
#> qnbinom 0 0 31 143 Inf 
#> dhyper 0 6.692591119e-28 2.945076695e-24 9.744300457e-20 
#> phyper 6.692591119e-28 3.008983035e-24 0.1789492062 1 
#> phyper -0.1971703032 -136.0897836 
#> qhyper 0 27 42 56 120 

#### extreme shapes
cat(sprintf("%.10g", c(
  pgamma(1e6 + 500, 1e6), pgamma(1, 1e-5, lower.tail = FALSE), pt(-3, 1e9), pt(2, Inf), pf(2, 2, Inf),
  pbeta(1e-7, 3, 1e7), qbeta(c(1e-15, 0.975), 0.5, 0.5), pbinom(1e6 + 500, 2e6, 0.5), qnorm(-1e4, log.p = TRUE)
)), sep = "\n")
#> 0.6915504758
#> 2.193861791e-06
#> 0.001349898065
#> 0.9772498681
#> 0.8646647168
#> 0.08030142466
#> 2.4674011e-30
#> 0.9984586669
#> 0.760469575
#> -141.3798399

#### a discrete quantile undoes its probability
all(qbinom(pbinom(0:20, 20, 0.4), 20, 0.4) == 0:20); all(qpois(ppois(0:15, 3), 3) == 0:15); qbinom(0.5, 5, 0.5)
#> [1] TRUE
#> [1] TRUE
#> [1] 2

#### long vectors agree with single numbers
x <- seq(-9, 9, by = 0.25)
identical(pnorm(x, 1, 2), sapply(x, pnorm, 1, 2)); identical(dnorm(x, 1, 2), sapply(x, dnorm, 1, 2))
sum(dnorm(x, rev(x), 3, log = TRUE)); sum(qnorm(pnorm(x / 3), 1, 2, lower.tail = FALSE))
#> [1] TRUE
#> [1] TRUE
#> [1] -597.4479
#> [1] 73

#### warnings of the distributions
said <- function(x) tryCatch(x, condition = conditionMessage)
said(dpois(1.5, 2)); said(qt(2, 3)); said(dgamma(1, -1)); said(dnbinom(1, 2, 0.5, 3)); said(choose(4, 1.5))
#> [1] "non-integer x = 1.500000"
#> [1] "NaNs produced"
#> [1] "NaNs produced"
#> [1] "'prob' and 'mu' both specified"
#> [1] "'k' (1.50) must be integer, rounded to 2"

#### Huge shapes are nearly normal
signif(pbeta(0.25 + c(-2^-15, 0, 2^-20), 2^34, 3 * 2^34, log.p = TRUE), 12)
pnbinom(1e20, 1e20, 0.5)
qnbinom(0.9, Inf, 0.5)
qpois(0.25, 1e308)
#> [1] -174.5142035   -0.6931460   -0.3310784
#> [1] 0.5
#> [1] Inf
#> [1] 1e+308

#### a huge noncentrality
c(pchisq(1, 7, 1e10), pchisq(2, 3, 1e10, FALSE), dchisq(4, 3, 2147483647), round(qt(0.25, Inf, 1e10) - 1e10, 4))
#> [1]  0.0000  1.0000  0.0000 -0.6745

#### laws with some of their weight at an end
pchisq(0, 0, 2); dbeta(c(0, 0.5, 1), 0, 0); pbeta(c(0, 0.5, 1), 0, 0); qbeta(c(0.2, 0.5, 0.7), 0, 0)
#> [1] 0.3678794
#> [1] Inf   0 Inf
#> [1] 0.5 0.5 1.0
#> [1] 0.0 0.5 1.0

#### the ends of the support come before the parameters
qnorm(0:1, sd = -1); qgamma(0:1, -1); qt(0:1, 0); qbeta(0:1, 0, 1); pbeta(c(0, 3), -1, 2, ncp = 1); qcauchy(0.9, 2, 0)
#> [1] -Inf  Inf
#> [1]   0 Inf
#> [1] -Inf  Inf
#> [1] 0 1
#> [1] 0 1
#> [1] 2

#### infinite parameters
suppressWarnings(c(dpois(Inf, Inf), dbinom(3, Inf, 0.5), qpois(0.5, Inf), punif(1, 0, Inf), pnorm(Inf, Inf), dcauchy(Inf, Inf)))
#> [1]   0   0 NaN NaN NaN NaN

#### densities at the ends of the doubles
dgamma(1e308, 1e308); dexp(1e-300, log = TRUE); qchisq(0.1, 1e-300)
#> [1] 3.989423e-155
#> [1] -1e-300
#> [1] 0

#### what is never used gives no warning
tryCatch(list(pnorm(numeric(0), log.p = "a"), dpois(0.5, NA)), warning = function(w) "warned")
#> [[1]]
#> numeric(0)
#>
#> [[2]]
#> [1] NA
#>

#### a rate is inverted as its class has it
dexp(1, NULL); suppressWarnings(pgamma(1, 2, factor(3)))
#> numeric(0)
#> [1] NA

#### the birthday functions read only what they need
pbirthday(numeric(0)); pbirthday(1, NA, 3); pbirthday(c(a = 5), 30, 3); qbirthday(0, NA); qbirthday(1, 1:2)
#> numeric(0)
#> [1] 0
#>          a 
#> 0.02023881 
#> [1] 1
#> [1] 2 3

#### a long vector under one discrete law has the answers of its elements
x <- c(0:300, 300:0, 128 * 0:9); p <- c(ppoints(200), 0, 1)
alike <- function(f, x, ...) identical(f(x, ...), vapply(x, f, 0, ...))
c(alike(dbinom, x, 1000, 0.2), alike(ppois, x, 140, FALSE), alike(qhyper, p, 100, 70, 80), alike(qnbinom, p, 2, 0.002))
c(sum(qhyper(p, 100, 70, 80)), sum(qnbinom(p[1:200], 1, 0.1)), sum(qgeom(p[1:200], 0.1)), sum(qpois(p[1:200], 1:2)))
#> [1] TRUE TRUE TRUE TRUE
#> [1] 9502 1796 1796  303

#### the range of two means is a t statistic
q <- c(0.01, 1, 4, 9)
for (df in c(10, 200)) print(all.equal(ptukey(q, 2, df), 1 - 2 * pt(-q / sqrt(2), df), tolerance = 1e-6))
signif(ptukey(c(2, 5, 8), 6, 20, lower.tail = FALSE), 4); ptukey(c(1e-300, 1e300, Inf), 3, 20)
#> [1] TRUE
#> [1] TRUE
#> [1] 0.7185000 0.0219300 0.0001973
#> [1] 0 1 1

#### a count is whole only within a billionth, and never from below zero
suppressWarnings(dpois(c(3 + 1e-8, 3 + 1e-10, 1e-10, -1e-10), 1))
choose(1e-8, 1:2); choose(3 + c(1e-8, 1e-10), 4); lchoose(1e-300, 1:2)
#> [1] 0.00000000 0.06131324 0.36787944 0.00000000
#> [1]  1e-08 -5e-09
#> [1] 2.5e-09 0.0e+00
#> [1] -690.7755      -Inf

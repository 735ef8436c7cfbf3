# Builds the baseline table of a study, with a test for each variable.
set.seed(45)
n <- 120
dat <- data.frame(arm = gl(2, n / 2, labels = c("Control", "Drug")), age = rnorm(n, 60, 9), bmi = rnorm(n, 27, 4),
                  smoker = sample(c(TRUE, FALSE), n, TRUE), stage = sample(c("I", "II", "III"), n, TRUE))
rows <- list()
for (v in names(dat)[-1]) {
  x <- dat[[v]]
  if (is.numeric(x)) {
    cells <- tapply(x, dat$arm, function(z) sprintf("%.1f ± %.1f", mean(z), sd(z)))
    rows[[v]] <- data.frame(Variable = v, as.list(cells), p = t.test(x ~ dat$arm)$p.value)
  } else {
    tb <- table(x, dat$arm)
    cells <- matrix(paste0(tb, " (", round(100 * prop.table(tb, 2)), "%)"), nrow(tb), dimnames = dimnames(tb))
    rows[[v]] <- data.frame(Variable = paste(v, rownames(tb)), cells, p = c(chisq.test(tb)$p.value, rep(NA, nrow(tb) - 1)))
  }
}
t1 <- do.call(rbind, rows)
t1
t1$p <- ifelse(is.na(t1$p), "", format.pval(t1$p, digits = 2))
print(unname(t1), row.names = FALSE)
print(as.matrix(t1[1:2, ]), quote = FALSE)
widths <- pmax(nchar(names(t1)), sapply(t1, function(col) max(nchar(col))))
writeLines(do.call(paste, c(Map(formatC, t1, width = -widths), sep = " | "))[1:3])
by(dat[, c("age", "bmi")], dat[, c("arm", "smoker")], function(d) sapply(d, median))
aggregate(cbind(age, bmi) ~ arm, dat, summary)
lapply(dat[sapply(dat, Negate(is.numeric))], function(x) round(100 * table(x) / length(x)))
#>                  Variable    Control        Drug         p
#> age                   age 61.3 ± 9.5 60.2 ± 10.2 0.5276364
#> bmi                   bmi 26.7 ± 4.3  26.1 ± 3.4 0.3805004
#> smoker.FALSE smoker FALSE   33 (55%)    26 (43%) 0.2732550
#> smoker.TRUE   smoker TRUE   27 (45%)    34 (57%)        NA
#> stage.I           stage I   22 (37%)    14 (23%) 0.2786558
#> stage.II         stage II   22 (37%)    26 (43%)        NA
#> stage.III       stage III   16 (27%)    20 (33%)        NA
#>                                          
#>           age 61.3 ± 9.5 60.2 ± 10.2 0.53
#>           bmi 26.7 ± 4.3  26.1 ± 3.4 0.38
#>  smoker FALSE   33 (55%)    26 (43%) 0.27
#>   smoker TRUE   27 (45%)    34 (57%)     
#>       stage I   22 (37%)    14 (23%) 0.28
#>      stage II   22 (37%)    26 (43%)     
#>     stage III   16 (27%)    20 (33%)     
#>     Variable Control    Drug        p   
#> age age      61.3 ± 9.5 60.2 ± 10.2 0.53
#> bmi bmi      26.7 ± 4.3 26.1 ± 3.4  0.38
#> age          | 61.3 ± 9.5 | 60.2 ± 10.2 | 0.53
#> bmi          | 26.7 ± 4.3 | 26.1 ± 3.4  | 0.38
#> smoker FALSE | 33 (55%)   | 26 (43%)    | 0.27
#> arm: Control
#> smoker: FALSE
#>      age      bmi 
#> 59.76434 27.30268 
#> ------------------------------------------------------------ 
#> arm: Drug
#> smoker: FALSE
#>      age      bmi 
#> 62.34287 26.31042 
#> ------------------------------------------------------------ 
#> arm: Control
#> smoker: TRUE
#>      age      bmi 
#> 61.43480 27.31258 
#> ------------------------------------------------------------ 
#> arm: Drug
#> smoker: TRUE
#>      age      bmi 
#> 59.64415 25.59346 
#>       arm age.Min. age.1st Qu. age.Median age.Mean age.3rd Qu. age.Max.
#> 1 Control 45.12754    55.03318   60.76049 61.31988    63.97187 93.91929
#> 2    Drug 40.57345    53.05856   61.34119 60.17932    66.89175 92.43171
#>   bmi.Min. bmi.1st Qu. bmi.Median bmi.Mean bmi.3rd Qu. bmi.Max.
#> 1 15.59684    23.44198   27.30763 26.71175    29.51965 35.81877
#> 2 18.90073    23.83997   25.80743 26.09462    28.91660 33.35535
#> $arm
#> x
#> Control    Drug 
#>      50      50 
#>
#> $smoker
#> x
#> FALSE  TRUE 
#>    49    51 
#>
#> $stage
#> x
#>   I  II III 
#>  30  40  30 
#>

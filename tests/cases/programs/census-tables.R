# Works with a three-way table of counts: margins, shares, odds ratios and back to cases.
counts <- expand.grid(admit = c("yes", "no"), sex = c("male", "female"), dept = LETTERS[1:3])
counts$Freq <- c(512, 313, 89, 19, 353, 207, 17, 8, 120, 205, 202, 391)
tab <- xtabs(Freq ~ ., counts)
tab
dimnames(tab)
ftable(tab, row.vars = "dept")
ftable(addmargins(tab, c(1, 2)), col.vars = 1:2)
margin.table(tab, c(2, 1))
round(prop.table(margin.table(tab, 2:1), 1), 3)
apply(tab, 3, function(t) t[1, 1] * t[2, 2] / (t[1, 2] * t[2, 1]))
aperm(tab, c(3, 2, 1))[, , "yes"]
tab["yes", , ] / apply(tab, c(2, 3), sum)
summary(tab)
cases <- counts[rep(seq_len(nrow(counts)), counts$Freq), 1:3]
nrow(cases); head(cases, 3)
identical(c(table(cases)), as.integer(tab))
summary(cases)
smoke <- matrix(c(51, 43, 22, 92, 28, 21), ncol = 3, byrow = TRUE, dimnames = list(status = c("current", "former"), level = c("high", "low", "mid")))
smoke <- as.table(smoke)
as.data.frame(smoke, responseName = "people")
outer(rowSums(smoke), colSums(smoke)) / sum(smoke)
rbind(smoke, total = colSums(smoke))
one <- table(cases$dept)
names(dimnames(one)) <- "Department"
rev(one); one / sum(one); one[order(-one)][1:2]
cbind(Freq = one, Cumul = cumsum(one), relative = prop.table(one))
data.frame(one); str(one); t(one)
paste0(names(one), ": ", one, collapse = "; ")
unclass(one); max(one); which(one == min(one))
#> , , dept = A
#>
#>      sex
#> admit male female
#>   yes  512     89
#>   no   313     19
#>
#> , , dept = B
#>
#>      sex
#> admit male female
#>   yes  353     17
#>   no   207      8
#>
#> , , dept = C
#>
#>      sex
#> admit male female
#>   yes  120    202
#>   no   205    391
#>
#> $admit
#> [1] "yes" "no" 
#>
#> $sex
#> [1] "male"   "female"
#>
#> $dept
#> [1] "A" "B" "C"
#>
#>      admit  yes          no       
#>      sex   male female male female
#> dept                              
#> A           512     89  313     19
#> B           353     17  207      8
#> C           120    202  205    391
#>      admit  yes              no             Sum           
#>      sex   male female Sum male female Sum male female Sum
#> dept                                                      
#> A           512     89 601  313     19 332  825    108 933
#> B           353     17 370  207      8 215  560     25 585
#> C           120    202 322  205    391 596  325    593 918
#>         admit
#> sex      yes  no
#>   male   985 725
#>   female 308 418
#>         admit
#> sex        yes    no
#>   male   0.576 0.424
#>   female 0.424 0.576
#>         A         B         C 
#> 0.3492120 0.8025007 1.1330596 
#>     sex
#> dept male female
#>    A  512     89
#>    B  353     17
#>    C  120    202
#>         dept
#> sex              A         B         C
#>   male   0.6206061 0.6303571 0.3692308
#>   female 0.8240741 0.6800000 0.3406408
#> Call: xtabs(formula = Freq ~ ., data = counts)
#> Number of cases in table: 2436 
#> Number of factors: 3 
#> Test for independence of all factors:
#> 	Chisq = 1144.3, df = 7, p-value = 7.909e-243
#> [1] 2436
#>     admit  sex dept
#> 1     yes male    A
#> 1.1   yes male    A
#> 1.2   yes male    A
#> [1] TRUE
#>  admit          sex       dept   
#>  yes:1293   male  :1710   A:933  
#>  no :1143   female: 726   B:585  
#>                           C:918  
#>    status level people
#> 1 current  high     51
#> 2  former  high     92
#> 3 current   low     43
#> 4  former   low     28
#> 5 current   mid     22
#> 6  former   mid     21
#>             high      low      mid
#> current 64.54475 32.04669 19.40856
#> former  78.45525 38.95331 23.59144
#>         high low mid
#> current   51  43  22
#> former    92  28  21
#> total    143  71  43
#> Department
#>   C   B   A 
#> 918 585 933 
#> Department
#>         A         B         C 
#> 0.3830049 0.2401478 0.3768473 
#> Department
#>   A   C 
#> 933 918 
#>   Freq Cumul  relative
#> A  933   933 0.3830049
#> B  585  1518 0.2401478
#> C  918  2436 0.3768473
#>   Department Freq
#> 1          A  933
#> 2          B  585
#> 3          C  918
#>  'table' int [1:3(1d)] 933 585 918
#>  - attr(*, "dimnames")=List of 1
#>   ..$ Department: chr [1:3] "A" "B" "C"
#>       Department
#>          A   B   C
#>   [1,] 933 585 918
#> [1] "A: 933; B: 585; C: 918"
#> Department
#>   A   B   C 
#> 933 585 918 
#> [1] 933
#> B 
#> 2 

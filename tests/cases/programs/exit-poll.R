# Weights an exit poll to known margins and estimates vote shares by region.
set.seed(1948)
N <- 2000
poll <- data.frame(region = factor(sample(c("North", "South", "East"), N, TRUE, c(.5, .3, .2)), c("North", "South", "East", "West")),
                   age = cut(sample(18:90, N, TRUE), c(17, 34, 64, Inf)), vote = sample(c("Red", "Blue", "Green", NA), N, TRUE, c(9, 8, 2, 1)))
summary(poll)
table(poll$region, poll$vote, useNA = "ifany")
poll <- droplevels(poll[!is.na(poll$vote), ])
targets <- list(region = c(North = .4, South = .35, East = .25), age = setNames(c(.3, .5, .2), levels(poll$age)))
poll$w <- 1
for (pass in 1:10) for (v in names(targets)) {
  now <- prop.table(xtabs(reformulate(v, "w"), poll))
  poll$w <- poll$w * (targets[[v]] / now)[as.character(poll[[v]])]
}
str(poll)
summary(as.vector(poll$w))
shares <- prop.table(xtabs(w ~ region + vote, poll), 1)
round(100 * shares, 1)
data.frame(winner = colnames(shares)[apply(shares, 1, which.max)], margin = apply(shares, 1, function(s) -diff(sort(s, TRUE))[1]))
strata <- do.call(rbind, lapply(split(poll, poll$region), function(s) s[sample(nrow(s), 2), 1:3]))
strata
cells <- aggregate(w ~ region + age, poll, length)
unstack(cells, w ~ age)
sweep(table(poll$age, poll$vote), 2, table(poll$vote), "/") |> round(2)
mapply(function(r, a) sum(poll$region == r & poll$age == a), cells$region[1:2], cells$age[1:2])
tapply(poll$w, poll[1:2], mean)[, 1]
#>    region           age          vote          
#>  North:1004   (17,34] :450   Length:2000       
#>  South: 596   (34,64] :827   Class :character  
#>  East : 400   (64,Inf]:723   Mode  :character  
#>  West :   0                                    
#>        
#>         Blue Green Red <NA>
#>   North  416   105 439   44
#>   South  241    59 272   24
#>   East   164    38 180   18
#>   West     0     0   0    0
#> 'data.frame':	1914 obs. of  4 variables:
#>  $ region: Factor w/ 3 levels "North","South",..: 2 3 2 1 3 2 3 2 1 1 ...
#>  $ age   : Factor w/ 3 levels "(17,34]","(34,64]",..: 3 1 1 1 2 3 3 3 1 2 ...
#>  $ vote  : chr  "Blue" "Blue" "Red" "Blue" ...
#>  $ w     : 'table' num [1:1914(1d)] 0.649 1.683 1.569 1.067 1.512 ...
#>    Min. 1st Qu.  Median    Mean 3rd Qu.    Max. 
#>  0.4416  0.6491  0.9587  1.0000  1.4092  1.6828 
#>        vote
#> region  Blue Green  Red
#>   North 44.7  11.0 44.2
#>   South 41.4   9.8 48.8
#>   East  42.7   9.4 47.9
#>       winner     margin
#> North   Blue 0.00521122
#> South    Red 0.07379327
#> East     Red 0.05217540
#>            region      age vote
#> North.821   North  (34,64] Blue
#> North.690   North  (34,64]  Red
#> South.495   South (64,Inf]  Red
#> South.1736  South (64,Inf]  Red
#> East.6       East  (34,64] Blue
#> East.337     East  (17,34]  Red
#>   X.17.34. X.34.64. X.64.Inf.
#> 1      218      397       345
#> 2      133      232       207
#> 3       79      165       138
#>           
#>            Blue Green  Red
#>   (17,34]  0.24  0.18 0.22
#>   (34,64]  0.41  0.44 0.41
#>   (64,Inf] 0.35  0.38 0.37
#> [1] 218 133
#>    North    South     East 
#> 1.067151 1.568543 1.682846 

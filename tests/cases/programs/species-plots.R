# Goes between a long list of sightings and a site-by-species matrix.
set.seed(14)
obs <- data.frame(site = rep(c("bog", "fen", "wood"), c(7, 5, 9)), year = sample(2020:2021, 21, TRUE),
                  species = sample(c("Carex", "Juncus", "Salix", "Betula"), 21, TRUE), cover = round(runif(21, 1, 40)))
comm <- xtabs(cover ~ site + species, obs)
comm
wide <- as.data.frame.matrix(comm)
shannon <- function(x) { p <- x[x > 0] / sum(x); -sum(p * log(p)) }
data.frame(richness = rowSums(wide > 0), H = apply(wide, 1, shannon), dominant = names(wide)[max.col(wide, "first")])
round(wide / rowSums(wide), 2)
(wide > 0) * 1
as.matrix(dist(wide, "manhattan"))
back <- data.frame(site = rownames(wide)[row(wide)], species = colnames(wide)[col(wide)], cover = unlist(wide))
head(back[back$cover > 0, ], 4)
cbind(site = rownames(wide), stack(wide, select = -Salix))[1:4, ]
aggregate(species ~ site + year, obs, function(s) length(unique(s)))
aggregate(. ~ site, obs[-3], range)
ag <- aggregate(obs$cover, obs[c("site", "year")], function(x) c(m = mean(x), n = length(x)))
str(ag); cbind(ag[1:2], ag$x)
nested <- split(obs, list(obs$site, obs$year), sep = "/")
sapply(nested, nrow)
pairs <- as.data.frame(t(combn(names(wide), 2)))
pairs$r <- mapply(function(a, b) cor(wide[[a]], wide[[b]]), pairs$V1, pairs$V2)
pairs
crossprod(table(obs[c(1, 3)]) > 0)
obs[obs$site == "bog" & obs$year == 1999, ]
Map(function(d, n) cbind(head(d, 1), from = n), nested[1:2], names(nested)[1:2])
array2DF(tapply(obs$cover, obs[1:2], sum))
#>       species
#> site   Betula Carex Juncus Salix
#>   bog      16    45     54     9
#>   fen      72    11      0     0
#>   wood     68    26     56     4
#>      richness         H dominant
#> bog         4 1.1844639   Juncus
#> fen         2 0.3911682   Betula
#> wood        4 1.1239532   Betula
#>      Betula Carex Juncus Salix
#> bog    0.13  0.36   0.44  0.07
#> fen    0.87  0.13   0.00  0.00
#> wood   0.44  0.17   0.36  0.03
#>      Betula Carex Juncus Salix
#> bog       1     1      1     1
#> fen       1     1      0     0
#> wood      1     1      1     1
#>      bog fen wood
#> bog    0 153   78
#> fen  153   0   79
#> wood  78  79    0
#>         site species cover
#> Betula1  bog  Betula    16
#> Betula2  fen  Betula    72
#> Betula3 wood  Betula    68
#> Carex1   bog   Carex    45
#>   site values    ind
#> 1  bog     16 Betula
#> 2  fen     72 Betula
#> 3 wood     68 Betula
#> 4  bog     45  Carex
#>   site year species
#> 1  bog 2020       3
#> 2  fen 2020       1
#> 3 wood 2020       3
#> 4  bog 2021       3
#> 5  fen 2021       2
#> 6 wood 2021       2
#>   site year.1 year.2 cover.1 cover.2
#> 1  bog   2020   2021       9      31
#> 2  fen   2020   2021       1      37
#> 3 wood   2020   2021       4      32
#> 'data.frame':	6 obs. of  3 variables:
#>  $ site: chr  "bog" "fen" "wood" "bog" ...
#>  $ year: int  2020 2020 2020 2021 2021 2021
#>  $ x   : num [1:6, 1:2] 18.8 1 13.7 16.3 20.5 ...
#>   ..- attr(*, "dimnames")=List of 2
#>   .. ..$ : NULL
#>   .. ..$ : chr [1:2] "m" "n"
#>   site year        m n
#> 1  bog 2020 18.75000 4
#> 2  fen 2020  1.00000 1
#> 3 wood 2020 13.71429 7
#> 4  bog 2021 16.33333 3
#> 5  fen 2021 20.50000 4
#> 6 wood 2021 29.00000 2
#>  bog/2020  fen/2020 wood/2020  bog/2021  fen/2021 wood/2021 
#>         4         1         7         3         4         2 
#>       V1     V2          r
#> 1 Betula  Carex -0.9242549
#> 2 Betula Juncus -0.5279455
#> 3 Betula  Salix -0.9228140
#> 4  Carex Juncus  0.8121903
#> 5  Carex  Salix  0.9999929
#> 6 Juncus  Salix  0.8143764
#>         species
#> species  Betula Carex Juncus Salix
#>   Betula      3     3      2     2
#>   Carex       3     3      2     2
#>   Juncus      2     2      2     2
#>   Salix       2     2      2     2
#> [1] site    year    species cover  
#> <0 rows> (or 0-length row.names)
#> $`bog/2020`
#>   site year species cover     from
#> 1  bog 2020   Carex    17 bog/2020
#>
#> $`fen/2020`
#>    site year species cover     from
#> 12  fen 2020   Carex     1 fen/2020
#>
#>   site year Value
#> 1  bog 2020    75
#> 2  fen 2020     1
#> 3 wood 2020    96
#> 4  bog 2021    49
#> 5  fen 2021    82
#> 6 wood 2021    58

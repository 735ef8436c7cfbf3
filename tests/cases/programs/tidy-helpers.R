# Writes small data-frame verbs with non-standard evaluation, and chains them.
filter_rows <- function(.data, cond) { r <- eval(substitute(cond), .data, parent.frame()); .data[r & !is.na(r), , drop = FALSE] }
mutate <- function(.data, ...) { e <- eval(substitute(alist(...))); for (n in names(e)) .data[[n]] <- eval(e[[n]], .data, parent.frame()); .data }
arrange <- function(.data, ...) .data[eval(substitute(order(...)), .data), , drop = FALSE]
group_by <- function(.data, ...) structure(.data, groups = as.character(substitute(list(...)))[-1], class = c("grouped", "data.frame"))
summarise <- function(.data, ...) {
  e <- as.list(substitute(list(...)))[-1]; g <- attr(.data, "groups")
  out <- lapply(split(as.data.frame(.data), .data[g], drop = TRUE), function(d) cbind(unique(d[g]), lapply(e, eval, d)))
  `rownames<-`(do.call(rbind, out), NULL)
}
bind_rows <- function(...) { l <- list(...); all <- unique(unlist(lapply(l, names))); do.call(rbind, lapply(l, function(d) { d[setdiff(all, names(d))] <- NA; d[all] })) }
limit <- 100
mtcars |> filter_rows(hp > limit) |> mutate(ratio = hp / wt, fast = ratio > 50) |> group_by(cyl, fast) |> summarise(n = length(mpg), mpg = mean(mpg)) |> arrange(-n)
bind_rows(data.frame(a = 1:2), data.frame(b = "x", a = 3L), head(women, 1))
g <- group_by(head(iris, 2), Species)
class(g[1, ]); attributes(g[1:2])$groups; inherits(g, "data.frame"); str(g)
summary.grouped <- function(object, ...) cat("groups:", attr(object, "groups"), "\n")
summary(g)
rename <- function(d, ...) { m <- c(...); names(d)[match(m, names(d))] <- names(m); d }
rename(head(cars, 2), mph = "speed")
col_means <- function(df) { stopifnot(is.data.frame(df)); data.frame(lapply(Filter(is.numeric, df), mean)) }
col_means(iris); col_means(iris[0, ]); dim(col_means(iris[5]))
pick <- function(d, rows, cols) d[rows, cols]
pick(cars, 1:2); pick(cars[1:2, ], , "dist")
#>   cyl  fast n      mpg
#> 3   8 FALSE 9 14.92222
#> 2   6 FALSE 6 19.75000
#> 6   8  TRUE 5 15.42000
#> 1   4 FALSE 1 21.40000
#> 4   4  TRUE 1 30.40000
#> 5   6  TRUE 1 19.70000
#>    a    b height weight
#> 1  1 <NA>     NA     NA
#> 2  2 <NA>     NA     NA
#> 3  3    x     NA     NA
#> 4 NA <NA>     58    115
#> [1] "grouped"    "data.frame"
#> NULL
#> [1] TRUE
#> Classes ‘grouped’ and 'data.frame':	2 obs. of  5 variables:
#>  $ Sepal.Length: num  5.1 4.9
#>  $ Sepal.Width : num  3.5 3
#>  $ Petal.Length: num  1.4 1.4
#>  $ Petal.Width : num  0.2 0.2
#>  $ Species     : Factor w/ 3 levels "setosa","versicolor",..: 1 1
#>  - attr(*, "groups")= chr "Species"
#> groups: Species 
#>   mph dist
#> 1   4    2
#> 2   4   10
#>   Sepal.Length Sepal.Width Petal.Length Petal.Width
#> 1     5.843333    3.057333        3.758    1.199333
#>   Sepal.Length Sepal.Width Petal.Length Petal.Width
#> 1          NaN         NaN          NaN         NaN
#> [1] 0 0
#>   speed dist
#> 1     4    2
#> 2     4   10
#> [1]  2 10

# Answers to typical forum questions, each starting from pasted data.
df <- structure(list(ID = c(1L, 1L, 2L, 2L, 2L, 3L), grp = structure(c(1L, 2L, 1L, 1L, 2L, 2L), .Label = c("a", "b"), class = "factor"),
                     val = c(2.5, NA, 7, 1, 4, 9)), .Names = c("ID", "grp", "val"), class = "data.frame", row.names = c(NA, -6L))
df$n <- with(df, ave(seq_along(ID), ID, FUN = seq_along))
df$lag <- ave(df$val, df$ID, FUN = function(x) c(NA, head(x, -1)))
df
df[rep(row.names(df), df$n), 1:2]
df[df$ID %in% names(which(table(df$ID) > 1)), ]
df[!(duplicated(df[1:2]) | duplicated(df[1:2], fromLast = TRUE)), ]
do.call(rbind, by(df, df$ID, function(x) x[which.max(x$val), ]))
merge(aggregate(val ~ ID, df, max), df)
transform(df, id2 = as.numeric(interaction(ID, grp, drop = TRUE)))
df[, !(names(df) %in% c("n", "lag"))][1:2, ]
within(df, rm(n, lag))[1, ]
d2 <- read.table(text = "name  parts  score
ann  a_b  1
bob  c_d  2
cy   e_f  3", header = TRUE)
cbind(d2, do.call(rbind, strsplit(d2$parts, "_")))
data.frame(d2, do.call(rbind, strsplit(as.character(d2$parts), "_")))
d2$key <- do.call(paste, c(d2[c("name", "score")], sep = "-"))
d2[match(c("cy", "ann"), d2$name), ]
l <- list(a = 1:3, b = 4:5, c = 6)
data.frame(lapply(l, "length<-", max(lengths(l))))
data.frame(t(sapply(l, range)))
setNames(data.frame(matrix(ncol = 3, nrow = 0)), c("x", "y", "z"))
as.data.frame(do.call(cbind, Map(`*`, d2["score"], 1:2)))
cbind(df[1:2], model.matrix(~ grp - 1, df))[1:2, ]
df[] <- lapply(df, function(x) if (is.factor(x)) as.character(x) else x)
Filter(function(x) !anyNA(x), df)
colnames(df)[max.col(replace(df[-2], is.na(df[-2]), 0), "first")]
aggregate(grp ~ ID, df, toString)
aggregate(val ~ ID, df, c)
split(df, cumsum(is.na(df$val)))[[2]]
rowsum(df[c("val", "n")], df$grp, na.rm = TRUE)
as.data.frame.matrix(table(df$ID, df$grp))
#>   ID grp val n lag
#> 1  1   a 2.5 1  NA
#> 2  1   b  NA 2 2.5
#> 3  2   a 7.0 1  NA
#> 4  2   a 1.0 2 7.0
#> 5  2   b 4.0 3 1.0
#> 6  3   b 9.0 1  NA
#>     ID grp
#> 1    1   a
#> 2    1   b
#> 2.1  1   b
#> 3    2   a
#> 4    2   a
#> 4.1  2   a
#> 5    2   b
#> 5.1  2   b
#> 5.2  2   b
#> 6    3   b
#>   ID grp val n lag
#> 1  1   a 2.5 1  NA
#> 2  1   b  NA 2 2.5
#> 3  2   a 7.0 1  NA
#> 4  2   a 1.0 2 7.0
#> 5  2   b 4.0 3 1.0
#>   ID grp val n lag
#> 1  1   a 2.5 1  NA
#> 2  1   b  NA 2 2.5
#> 5  2   b 4.0 3 1.0
#> 6  3   b 9.0 1  NA
#>   ID grp val n lag
#> 1  1   a 2.5 1  NA
#> 2  2   a 7.0 1  NA
#> 3  3   b 9.0 1  NA
#>   ID val grp n lag
#> 1  1 2.5   a 1  NA
#> 2  2 7.0   a 1  NA
#> 3  3 9.0   b 1  NA
#>   ID grp val n lag id2
#> 1  1   a 2.5 1  NA   1
#> 2  1   b  NA 2 2.5   3
#> 3  2   a 7.0 1  NA   2
#> 4  2   a 1.0 2 7.0   2
#> 5  2   b 4.0 3 1.0   4
#> 6  3   b 9.0 1  NA   5
#>   ID grp val
#> 1  1   a 2.5
#> 2  1   b  NA
#>   ID grp val
#> 1  1   a 2.5
#>   name parts score 1 2
#> 1  ann   a_b     1 a b
#> 2  bob   c_d     2 c d
#> 3   cy   e_f     3 e f
#>   name parts score X1 X2
#> 1  ann   a_b     1  a  b
#> 2  bob   c_d     2  c  d
#> 3   cy   e_f     3  e  f
#>   name parts score   key
#> 3   cy   e_f     3  cy-3
#> 1  ann   a_b     1 ann-1
#>   a  b  c
#> 1 1  4  6
#> 2 2  5 NA
#> 3 3 NA NA
#>   X1 X2
#> a  1  3
#> b  4  5
#> c  6  6
#> [1] x y z
#> <0 rows> (or 0-length row.names)
#>   score NA
#> 1     1  2
#> 2     2  4
#> 3     3  6
#>   ID grp grpa grpb
#> 1  1   a    1    0
#> 2  1   b    0    1
#>   ID grp n
#> 1  1   a 1
#> 2  1   b 2
#> 3  2   a 1
#> 4  2   a 2
#> 5  2   b 3
#> 6  3   b 1
#> [1] "grp" "n"   "grp" "n"   "grp" "grp"
#>   ID     grp
#> 1  1    a, b
#> 2  2 a, a, b
#> 3  3       b
#>   ID     val
#> 1  1     2.5
#> 2  2 7, 1, 4
#> 3  3       9
#>   ID grp val n lag
#> 2  1   b  NA 2 2.5
#> 3  2   a   7 1  NA
#> 4  2   a   1 2 7.0
#> 5  2   b   4 3 1.0
#> 6  3   b   9 1  NA
#>    val n
#> a 10.5 4
#> b 13.0 6
#>   a b
#> 1 1 1
#> 2 2 1
#> 3 0 1

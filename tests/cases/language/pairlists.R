#### A pairlist has a type of its own
p <- pairlist(a = 1, 2)
c(typeof(p), class(p), mode(p), storage.mode(p))
c(is.list(p), is.pairlist(p), is.vector(p), is.pairlist(list(1)), identical(p, list(a = 1, 2)))
dput(p)
dput(pairlist())
dput(vector("pairlist", 2))
dput(as.pairlist(c(u = 1L, v = 2L)))
#> [1] "pairlist" "pairlist" "pairlist" "pairlist"
#> [1]  TRUE  TRUE FALSE FALSE FALSE
#> pairlist(a = 1, 2)
#> NULL
#> pairlist(NULL, NULL)
#> pairlist(u = 1L, v = 2L)

#### What stays a pairlist, and what becomes a list
p <- pairlist(a = 1, b = 2)
dput(p[1])
dput(as.list(p))
p$c <- 3
p[["a"]] <- NULL
dput(p)
q <- p
q["d"] <- 4
dput(q)
p$b <- NULL
p$c <- NULL
p
#> list(a = 1)
#> list(a = 1, b = 2)
#> pairlist(b = 2, c = 3)
#> list(b = 2, c = 3, d = 4)
#> NULL

#### The language holds its arguments in pairlists
f <- function(a, b = 2, ...) list(match.call(expand.dots = FALSE)$..., substitute(...()), typeof(sys.calls()))
dput(formals(f))
dput(f(1, 2, x, k = 3))
typeof(quote(function(a) 1)[[2]])
bquote(function(a = .(1 + 1)) a)
#> as.pairlist(alist(a = , b = 2, ... = ))
#> list(pairlist(x, k = 3), pairlist(x, k = 3), "pairlist")
#> [1] "pairlist"
#> function(a = 2) a

#### A pairlist survives serialisation
p <- structure(pairlist(a = 1, "b"), unit = "m")
identical(unserialize(serialize(p, NULL)), p)
#> [1] TRUE

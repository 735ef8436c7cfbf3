#### making calls
call("f", 1, n = quote(b)); as.call(list(as.name("g"), k = 2)); as.call(expression(f, x))
dput(alist(a = , 1 + 2)); as.pairlist(list())
#> f(1, n = b)
#> g(k = 2)
#> f(x)
#> list(a = , 1 + 2)
#> NULL

#### bquote fills defaults and splices names
bquote(function(x = .(1 + 1)) x + .(2 + 2)); bquote(f(..(list(a = 1, 2)), .(NULL)), splice = TRUE)
bquote(.(a) + b, list(a = quote(u * v)))
#> function(x = 2) x + 4
#> f(a = 1, 2, NULL)
#> u * v + b

#### names in code
all.vars(y ~ log(x) + x:z); all.names(quote(a + f(b, a)$k)); all.vars(expression(a, base::sum(b[, 1])))
all.names(quote(a + b), max.names = 2)
#> [1] "y" "x" "z"
#> [1] "+" "a" "$" "f" "b" "a" "k"
#> [1] "a" "b"
#> [1] "+" "a"

#### parsing text
parse(text = c("a; b", "f(", "1)")); parse(text = "a; b; c", n = 2); str2expression(character()); str2lang("1e3")
fault <- function(text) cat(tryCatch(parse(text = text), error = conditionMessage), "\n")
fault("1 +* 2"); fault("f("); fault(c("a", "b c"))
tryCatch(str2lang("a; b"), error = conditionMessage)
#> expression(a, b, f(1))
#> expression(a, b)
#> expression()
#> [1] 1000
#> <text>:1:4: unexpected '*'
#> 1: 1 +*
#>        ^ 
#> <text>:2:0: unexpected end of input
#> 1: f(
#>    ^ 
#> <text>:2:3: unexpected symbol
#> 1: a
#> 2: b c
#>      ^ 
#> [1] "parsing result not of length one, but 2"

#### taking functions apart and making them
f <- function(a, b = 2) a + b
formals(f) <- alist(b = , a = 10); f(1); body(f) <- expression(a * b); f(2)
as.function(alist(x = , x + 1))(1); args(f); formalArgs("rev"); formals(sum); body(sum)
(function(u, v) names(formals()))(); .Primitive("+")(1, 2)
#> [1] 11
#> [1] 20
#> [1] 2
#> function (b, a = 10) 
#> NULL
#> [1] "x"
#> NULL
#> NULL
#> [1] "u" "v"
#> [1] 3

#### match.arg
f <- function(kind = c("mean", "median", "mode"), ...) match.arg(kind, ...)
f(); f("med"); f(NULL); f(several.ok = TRUE); f(c("mo", "x", "mean"), several.ok = TRUE)
fault <- function(x) cat(tryCatch(x, error = conditionMessage), "\n")
fault(f("me")); fault(f(c("mean", "mode"))); fault(f(1)); fault(match.arg("x", "a"))
#> [1] "mean"
#> [1] "median"
#> [1] "mean"
#> [1] "mean"   "median" "mode"  
#> [1] "mode" "mean"
#> 'arg' should be one of “mean”, “median”, “mode” 
#> 'arg' must be of length 1 
#> 'arg' must be NULL or a character vector 
#> 'arg' should be “a” 

#### finding methods
area <- function(x) UseMethod("area")
area.square <- function(x) 1
area.default <- function(x) 0
methods(area); methods(class = "square"); shape <- "circle"; methods(class = shape)
getS3method("area", "square")(); getS3method("area", "circle", optional = TRUE)
#> [1] area.default area.square 
#> see '?methods' for accessing help and source code
#> [1] area
#> see '?methods' for accessing help and source code
#> no methods found
#> [1] 1
#> NULL

#### derivatives of arithmetic
for (e in expression(x * y, y / x, x / (1 + x), x^3, x^n, 2^x, x^x, x^-1, (2 * x + 1)^n, a * (b * x^2), x / -a,
                     cos(x) - x, x - cos(x), x^2 - (x^3 + x), (a + x) * (b - x), sqrt(1 - x^2)))
  print(D(e, "x"))
D(D(quote(exp(-x^2 / 2)), "x"), "x"); D(quote(a * x^3), "x")[[3]]
#> y
#> -(y/x^2)
#> 1/(1 + x) - x/(1 + x)^2
#> 3 * x^2
#> x^(n - 1) * n
#> 2^x * log(2)
#> x^(x - 1) * x + x^x * log(x)
#> -x^-(1 + 1)
#> (2 * x + 1)^(n - 1) * (n * 2)
#> a * (b * (2 * x))
#> -(1/a)
#> -(sin(x) + 1)
#> 1 + sin(x)
#> 2 * x - (3 * x^2 + 1)
#> (b - x) - (a + x)
#> -(0.5 * (2 * x * (1 - x^2)^-0.5))
#> -(exp(-x^2/2) * (2/2) - exp(-x^2/2) * (2 * x/2) * (2 * x/2))
#> (3 * x^2)

#### derivatives of functions
for (f in c("exp", "expm1", "log", "log1p", "log2", "log10", "sin", "cos", "tan", "sinpi", "cospi", "tanpi", "sinh",
            "cosh", "tanh", "asin", "acos", "atan", "pnorm", "dnorm", "gamma", "lgamma", "digamma", "trigamma",
            "psigamma", "factorial", "lfactorial"))
  print(D(call(f, quote(2 * x)), "x"))
tryCatch(D(quote(abs(x)), "x"), error = conditionMessage)
#> exp(2 * x) * 2
#> exp(2 * x) * 2
#> 2/(2 * x)
#> 2/(1 + 2 * x)
#> 2/(2 * x * log(2))
#> 2/(2 * x * log(10))
#> cos(2 * x) * 2
#> -(sin(2 * x) * 2)
#> 2/cos(2 * x)^2
#> cospi(2 * x) * (pi * 2)
#> -(sinpi(2 * x) * (pi * 2))
#> pi * 2/cospi(2 * x)^2
#> cosh(2 * x) * 2
#> sinh(2 * x) * 2
#> 2/cosh(2 * x)^2
#> 2/sqrt(1 - (2 * x)^2)
#> -(2/sqrt(1 - (2 * x)^2))
#> 2/(1 + (2 * x)^2)
#> dnorm(2 * x) * 2
#> -(2 * x * (dnorm(2 * x) * 2))
#> 2 * (gamma(2 * x) * digamma(2 * x))
#> 2 * digamma(2 * x)
#> 2 * trigamma(2 * x)
#> 2 * psigamma(2 * x, 2L)
#> 2 * psigamma(2 * x, 1L)
#> 2 * (factorial(2 * x) * digamma(2 * x + 1L))
#> 2 * digamma(2 * x + 1L)
#> [1] "Function 'abs' is not in the derivatives table"

#### deriv shares common parts
deriv(~ x^2 + sin(x * y) * x, c("x", "y"))
deriv(quote((x + 1)^2 / (x + 1)), "x", function(x = 1) NULL)()
attr(deriv(~ x^2 * y, c("x", "y"), TRUE, hessian = TRUE)(2, 3), "hessian")[1, , ]
#> expression({
#>     .expr2 <- x * y
#>     .expr3 <- sin(.expr2)
#>     .expr7 <- cos(.expr2)
#>     .value <- x^2 + .expr3 * x
#>     .grad <- array(0, c(length(.value), 2L), list(NULL, c("x", 
#>         "y")))
#>     .grad[, "x"] <- 2 * x + (.expr7 * y * x + .expr3)
#>     .grad[, "y"] <- .expr7 * x * x
#>     attr(.value, "gradient") <- .grad
#>     .value
#> })
#> [1] 2
#> attr(,"gradient")
#>      x
#> [1,] 1
#>   x y
#> x 6 4
#> y 4 0

#### a parameter without a default is the empty symbol, quoted or saved
parameters <- quote(function(a, b = 2) a)[[2]]
identical(parameters$a, quote(expr = ))
again <- function(x) unserialize(serialize(x, NULL))
identical(again(alist(a = , b = 2)), alist(a = , b = 2))
identical(again(quote(function(a) a))[[2]]$a, quote(expr = ))
#> [1] TRUE
#> [1] TRUE
#> [1] TRUE

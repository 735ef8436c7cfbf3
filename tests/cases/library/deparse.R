#### vectors
for (x in list(1:3, 3:1, c(1, 2), c(1L, 3L), 1e5, 100000L, 1 / 3, c(1.5 + 1i, -2i), as.raw(1:2), "a\n\"", numeric())) dput(x)
#> 1:3
#> 3:1
#> c(1, 2)
#> c(1L, 3L)
#> 1e+05
#> 100000L
#> 0.333333333333333
#> c(1.5+1i, 0-2i)
#> as.raw(c(0x01, 0x02))
#> "a\n\""
#> numeric(0)

#### missing values show their type only when alone
for (x in list(c(1L, NA), NA_integer_, c(NA_real_, NA), c(NaN, NA), c("a", NA), NA_character_, NA_complex_)) dput(x)
#> c(1L, NA)
#> NA_integer_
#> c(NA_real_, NA_real_)
#> c(NaN, NA)
#> c("a", NA)
#> NA_character_
#> NA_complex_

#### names
for (x in list(c(a = 1, 2), c(`a b` = "x"), c(a = 1L, b = 2L), c(a = 1)[0], structure(1, names = NA))) dput(x)
#> c(a = 1, 2)
#> c(`a b` = "x")
#> structure(1:2, names = c("a", "b"))
#> structure(numeric(0), names = character(0))
#> structure(1, names = NA_character_)

#### odd names without backticks, and the names of a one-dimensional array
deparse(list(`1` = c(`a b` = 1))); dput(array(c(1, 2), 2, list(c("a", "b"))))
#> [1] "list(\"1\" = c(\"a b\" = 1))"
#> structure(c(a = 1, b = 2), dim = 2L, dimnames = list(c("a", "b"
#> )))

#### attributes
dput(matrix(1:4, 2, dimnames = list(c("a", "b"), NULL)))
dput(structure(list(a = 1, list(NULL)), class = "k", `a b` = 2))
dput(list(quote(a), quote(f(x)), sum, globalenv(), expression(a = 1)))
#> structure(1:4, dim = c(2L, 2L), dimnames = list(c("a", "b"), 
#>     NULL))
#> structure(list(a = 1, list(NULL)), class = "k", "`a b`" = 2)
#> list(a, f(x), .Primitive("sum"), <environment>, expression(a = 1))

#### control
deparse(c(a = 1L, b = 3L), control = NULL); deparse(c(a = 1), control = "showAttributes")
deparse(list(quote(a), 0.1, 0.5), control = "all"); deparse(c(0.1, -3), control = "exact")
deparse(NA_real_, control = "keepInteger"); deparse(quote(`a b`)); deparse(quote(`a b`), backtick = TRUE)
#> [1] "c(1, 3)"
#> [1] "structure(1, names = \"a\")"
#> [1] "list(quote(a), 0.10000000000000001, 0.5)"
#> [1] "c(0x1.999999999999ap-4, -0x1.8p+1)"
#> [1] "NA"
#> [1] "a b"
#> [1] "`a b`"

#### long data breaks into lines
dput(1:30 + 0.5); dput(as.list(1:30)); deparse(1:30 + 0.5, width.cutoff = 20, nlines = 2)
dput(c("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "b"))
#> c(1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5, 12.5, 
#> 13.5, 14.5, 15.5, 16.5, 17.5, 18.5, 19.5, 20.5, 21.5, 22.5, 23.5, 
#> 24.5, 25.5, 26.5, 27.5, 28.5, 29.5, 30.5)
#> list(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L, 11L, 12L, 13L, 
#>     14L, 15L, 16L, 17L, 18L, 19L, 20L, 21L, 22L, 23L, 24L, 25L, 
#>     26L, 27L, 28L, 29L, 30L)
#> [1] "c(1.5, 2.5, 3.5, 4.5, "    "5.5, 6.5, 7.5, 8.5, 9.5, "
#> c("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "b"
#> )

#### long calls break into indented lines
quote(first_function(an_argument_with_a_long_name, second(another_long_argument_name, and_one_more_of_them, 1), 2))
quote(a_rather_long_name_for_a_term + another_long_name_for_a_term + a_third_long_name_for_a_term + last)
deparse1(quote(a_rather_long_name_for_a_term + another_long_name_for_a_term + a_third_long_name_for_a_term))
#> first_function(an_argument_with_a_long_name, second(another_long_argument_name, 
#>     and_one_more_of_them, 1), 2)
#> a_rather_long_name_for_a_term + another_long_name_for_a_term + 
#>     a_third_long_name_for_a_term + last
#> [1] "a_rather_long_name_for_a_term + another_long_name_for_a_term + a_third_long_name_for_a_term"

#### spacing of operators
quote(c(a + b, a * b, a / b, a^b, a %% b, a %in% b, a:b, -a, !a, ~a))
quote(c(a$b, a$"b", a$`b c`, a@b, a::b, a[1, , drop = FALSE], a[[b]]))
quote(a -> b); quote(a ** b); quote(a |> f(b)); quote(\(x, y = 2) x); quote(`+`(1, 2, 3)); quote(`?`(a))
#> c(a + b, a * b, a/b, a^b, a%%b, a %in% b, a:b, -a, !a, ~a)
#> c(a$b, a$b, a$`b c`, a@b, a::b, a[1, , drop = FALSE], a[[b]])
#> b <- a
#> a^b
#> f(a, b)
#> function(x, y = 2) x
#> `+`(1, 2, 3)
#> `?`(a)

#### built calls get the parentheses that they need
quote(`*`(a + b, c + d)); quote(`-`(a - b, c - d)); quote(`^`(a^b, c^d)); quote(`^`(-a, -b)); quote(`<`(a < b, c))
quote(`+`(a * !b, c)); quote(`+`(if (a) b, if (a) b)); quote(`[`(a + b, 1)); quote(f(`=`(a, b))); quote(2 * 1i)
#> (a + b) * (c + d)
#> a - b - (c - d)
#> (a^b)^c^d
#> (-a)^-b
#> (a < b) < c
#> a * (!b) + c
#> (if (a) b) + if (a) b
#> (a + b)[1]
#> f((a = b))
#> 2 * (0+1i)

#### control forms inside braces
quote({
  if (a) b else c
  if (a) { b } else if (c) d else { e }
  x <- if (a) b
  c(if (a) b else c)
  for (i in x) while (a) repeat { break }
  {{{{ deep }}}}
})
#> {
#>     if (a) 
#>         b
#>     else c
#>     if (a) {
#>         b
#>     }
#>     else if (c) 
#>         d
#>     else {
#>         e
#>     }
#>     x <- if (a) 
#>         b
#>     c(if (a) b else c)
#>     for (i in x) while (a) repeat {
#>         break
#>     }
#>     {
#>         {
#>             {
#>                 {
#>                   deep
#>                 }
#>             }
#>         }
#>     }
#> }

#### control forms outside braces
quote(if (a) b else c); quote(if (a) { b } else { c }); deparse(function(x, ...) { x })
#> if (a) b else c
#> if (a) {
#>     b
#> } else {
#>     c
#> }
#> [1] "function (x, ...) " "{"                  "    x"             
#> [4] "}"                 

#### lists and calls as strings
as.character(list(1, 2L, c(1, 2), 1:2, "a", c("a", "b"), list(a = 1), quote(f(x)), NULL, 1 / 3))
as.character(quote(f(`a b`, 1, g(x))))
#>  [1] "1"                 "2"                 "c(1, 2)"          
#>  [4] "1:2"               "a"                 "c(\"a\", \"b\")"  
#>  [7] "list(a = 1)"       "f(x)"              "NULL"             
#> [10] "0.333333333333333"
#> [1] "f"     "`a b`" "1"     "g(x)" 

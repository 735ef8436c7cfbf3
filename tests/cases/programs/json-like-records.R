# Turns nested lists of records into data frames in the several usual ways.
records <- list(list(id = 1L, name = "ann", geo = list(lat = 59.9, lon = 10.7), tags = c("a", "b")),
                list(id = 2L, name = "bo", geo = list(lat = -12.05, lon = -77), tags = "c"),
                list(id = 3L, name = NULL, geo = list(lat = 18.5, lon = 73.9), tags = character()))
`%||%` <- function(a, b) if (is.null(a)) b else a
df <- do.call(rbind, lapply(records, function(r) data.frame(id = r$id, name = r$name %||% NA, r["geo"])))
df; str(df)
as.data.frame(records[[1]])
tryCatch(as.data.frame(records[[3]]), error = conditionMessage)
m <- as.data.frame(do.call(rbind, lapply(records, `[`, c("id", "name")))); m; sapply(m, class)
m$id <- unlist(m$id); m$name[sapply(m$name, is.null)] <- NA; m$name <- unlist(m$name); str(m)
flat <- as.data.frame(t(sapply(records[1:2], function(r) unlist(r[1:3])))); flat
str(type.convert(flat, as.is = TRUE))
data.frame(matrix(unlist(lapply(records, `[[`, "geo")), nrow = 3, byrow = TRUE))
Reduce(function(a, b) Map(c, a, b), lapply(records[1:2], `[`, 1:2)) |> list2DF()
back <- lapply(seq_len(nrow(df)), function(i) as.list(df[i, ])); str(back[[2]])
e <- new.env(); for (i in 1:3) assign(paste0("d", i), df[i, 1:2], e)
do.call(rbind, mget(ls(e), e))
df[["name"]][3] <- "cy"; df[3, ]; rev(df)[1, ]; Map(max, df)
#>   id name geo.lat geo.lon
#> 1  1  ann   59.90    10.7
#> 2  2   bo  -12.05   -77.0
#> 3  3 <NA>   18.50    73.9
#> 'data.frame':	3 obs. of  4 variables:
#>  $ id     : int  1 2 3
#>  $ name   : chr  "ann" "bo" NA
#>  $ geo.lat: num  59.9 -12.1 18.5
#>  $ geo.lon: num  10.7 -77 73.9
#>   id name geo.lat geo.lon tags
#> 1  1  ann    59.9    10.7    a
#> 2  1  ann    59.9    10.7    b
#> [1] "arguments imply differing number of rows: 1, 0"
#>   id name
#> 1  1  ann
#> 2  2   bo
#> 3  3 NULL
#>     id   name 
#> "list" "list" 
#> 'data.frame':	3 obs. of  2 variables:
#>  $ id  : int  1 2 3
#>  $ name: chr  "ann" "bo" NA
#>   id name geo.lat geo.lon
#> 1  1  ann    59.9    10.7
#> 2  2   bo  -12.05     -77
#> 'data.frame':	2 obs. of  4 variables:
#>  $ id     : int  1 2
#>  $ name   : chr  "ann" "bo"
#>  $ geo.lat: num  59.9 -12.1
#>  $ geo.lon: num  10.7 -77
#>       X1    X2
#> 1  59.90  10.7
#> 2 -12.05 -77.0
#> 3  18.50  73.9
#>   id name
#> 1  1  ann
#> 2  2   bo
#> List of 4
#>  $ id     : int 2
#>  $ name   : chr "bo"
#>  $ geo.lat: num -12.1
#>  $ geo.lon: num -77
#>    id name
#> d1  1  ann
#> d2  2   bo
#> d3  3 <NA>
#>   id name geo.lat geo.lon
#> 3  3   cy    18.5    73.9
#>   geo.lon geo.lat name id
#> 1    10.7    59.9  ann  1
#> $id
#> [1] 3
#>
#> $name
#> [1] "cy"
#>
#> $geo.lat
#> [1] 59.9
#>
#> $geo.lon
#> [1] 73.9
#>

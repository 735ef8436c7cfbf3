# A web server log, taken apart with regular expressions.
log <- c(
  '10.0.0.7 - ann [12/Mar/2024:09:15:02] "GET /index.html HTTP/1.1" 200 5120',
  '10.0.0.9 - - [12/Mar/2024:09:15:40] "GET /img/logo.png?v=2 HTTP/1.1" 304 0',
  '192.168.1.20 - bob [12/Mar/2024:10:01:13] "POST /api/orders HTTP/1.1" 500 312',
  'corrupt line',
  '10.0.0.7 - ann [12/Mar/2024:10:47:55] "GET /docs/guide.v2.pdf HTTP/1.1" 200 2048576',
  '192.168.1.20 - bob [13/Mar/2024:23:59:59] "GET /missing HTTP/1.0" 404 98')
pattern <- '^(?<ip>[0-9.]+) - (?<user>\\S+) \\[(?<time>[^]]+)\\] "(?<verb>[A-Z]+) (?<path>\\S+)[^"]*" (?<code>\\d{3}) (?<size>\\d+)$'
ok <- grepl(pattern, log, perl = TRUE)
cat("skipping line", which(!ok), ":", dQuote(log[!ok]), "\n")
m <- regexpr(pattern, log[ok], perl = TRUE)
from <- attr(m, "capture.start")
fields <- matrix(substring(log[ok], from, from + attr(m, "capture.length") - 1), ncol = ncol(from), dimnames = dimnames(from))
fields[, c("ip", "user", "verb", "code")]
size <- as.numeric(fields[, "size"])
human <- function(b) {
  units <- c("B", "KB", "MB", "GB")
  k <- pmax(0, floor(log(pmax(b, 1), 1024)))
  paste(format(round(b / 1024^k, 1), nsmall = 1, trim = TRUE), units[k + 1])
}
human(size)
sort(tapply(size, fields[, "ip"], sum), decreasing = TRUE)
table(class = paste0(substr(fields[, "code"], 1, 1), "xx"), verb = fields[, "verb"])
path <- sub("\\?.*", "", fields[, "path"])
basename(path); dirname(path)
tools::file_ext(path)
tools::file_path_sans_ext(basename(path))
parts <- strsplit(fields[, "time"], "[/:]")
seconds <- sapply(parts, function(p) sum(as.integer(p[c(1, 4:6)]) * c(86400, 3600, 60, 1)))
gap <- diff(seconds)
sprintf("%02d:%02d:%02d", gap %/% 3600, gap %% 3600 %/% 60, gap %% 60)
match(sapply(parts, "[", 2), month.abb)
to_number <- function(ip) sum(as.numeric(strsplit(ip, ".", fixed = TRUE)[[1]]) * 256^(3:0))
sapply(unique(fields[, "ip"]), to_number)
masked <- log[1]
regmatches(masked, gregexpr("\\d+(?=\\.)", masked, perl = TRUE)) <- list(c("x", "y", "z", "w"))
cat(masked, "\n")
grep(glob2rx("*.p??"), path, value = TRUE)
toupper(Reduce(union, strsplit(path, "/"))[-1])
#> skipping line 4 : “corrupt line” 
#>      ip             user  verb   code 
#> [1,] "10.0.0.7"     "ann" "GET"  "200"
#> [2,] "10.0.0.9"     "-"   "GET"  "304"
#> [3,] "192.168.1.20" "bob" "POST" "500"
#> [4,] "10.0.0.7"     "ann" "GET"  "200"
#> [5,] "192.168.1.20" "bob" "GET"  "404"
#> [1] "5.0 KB"  "0.0 B"   "312.0 B" "2.0 MB"  "98.0 B" 
#>     10.0.0.7 192.168.1.20     10.0.0.9 
#>      2053696          410            0 
#>      verb
#> class GET POST
#>   2xx   2    0
#>   3xx   1    0
#>   4xx   1    0
#>   5xx   0    1
#> [1] "index.html"   "logo.png"     "orders"       "guide.v2.pdf" "missing"     
#> [1] "/"     "/img"  "/api"  "/docs" "/"    
#> [1] "html" "png"  ""     "pdf"  ""    
#> [1] "index"    "logo"     "orders"   "guide.v2" "missing" 
#> [1] "00:00:38" "00:45:33" "00:46:42" "37:12:04"
#> [1] 3 3 3 3 3
#>     10.0.0.7     10.0.0.9 192.168.1.20 
#>    167772167    167772169   3232235796 
#> x.y.z.7 - ann [12/Mar/2024:09:15:02] "GET /index.html HTTP/w.1" 200 5120 
#> [1] "/img/logo.png"      "/docs/guide.v2.pdf"
#> [1] "INDEX.HTML"   "IMG"          "LOGO.PNG"     "API"          "ORDERS"      
#> [6] "DOCS"         "GUIDE.V2.PDF" "MISSING"     

# Keeps a small lending library in data frames, updated by functions.
books <- data.frame(id = integer(), title = character(), year = numeric(), out = logical(), stringsAsFactors = FALSE)
print(books)
add_book <- function(db, title, year) {
  if (title %in% db$title) { warning("duplicate: ", title); return(db) }
  db[nrow(db) + 1, ] <- list(nrow(db) + 1L, title, year, FALSE)
  db
}
shelf <- list(c("Emma", 1815), c("Middlemarch", 1871), c("Dubliners", 1914), c("Emma", 1815), c("Beloved", 1987))
for (b in shelf) books <- add_book(books, b[1], as.numeric(b[2]))
loans <- data.frame()
lend <- function(title, who) {
  i <- which(books$title == title)
  if (length(i) == 0) stop("no such book: ", title)
  if (books[i, "out"]) return(invisible(FALSE))
  books[i, "out"] <<- TRUE
  loans <<- rbind(loans, list(id = books$id[i], who = who, due = "2024-05-01"))
  TRUE
}
lend("Emma", "ana"); lend("Beloved", "bo"); lend("Emma", "bo")
tryCatch(lend("Ulysses", "ana"), error = function(e) message(conditionMessage(e)))
merge(books, loans, all = TRUE)
books$tags <- strsplit(c("novel,comedy", "novel", "stories,irish", "novel,us"), ",")
books
data.frame(title = rep(books$title, lengths(books$tags)), tag = unlist(books$tags))
books[sapply(books$tags, function(t) "novel" %in% t), "title"]
books$tags <- NULL
books <- books[-2, ]; books
books[["century"]] <- books$year %/% 100 + 1
books[, c(ncol(books), 1:(ncol(books) - 1))]
t(books)
records <- split(books, seq(nrow(books)))
str(as.list(records[[1]]))
invisible(Map(function(t, y) cat(t, "(", y, ")\n"), books$title, books$year))
print.catalogue <- function(x, ...) { cat("A catalogue of", nrow(x), "books\n"); NextMethod() }
class(books) <- c("catalogue", class(books))
books[books$year > 1900, 1:3]
dput(head(loans))
as.data.frame(do.call(rbind, shelf), stringsAsFactors = TRUE) |> summary()
#> [1] id    title year  out  
#> <0 rows> (or 0-length row.names)
#> [1] TRUE
#> [1] TRUE
#>   id       title year   out  who        due
#> 1  1        Emma 1815  TRUE  ana 2024-05-01
#> 2  2 Middlemarch 1871 FALSE <NA>       <NA>
#> 3  3   Dubliners 1914 FALSE <NA>       <NA>
#> 4  4     Beloved 1987  TRUE   bo 2024-05-01
#>   id       title year   out           tags
#> 1  1        Emma 1815  TRUE  novel, comedy
#> 2  2 Middlemarch 1871 FALSE          novel
#> 3  3   Dubliners 1914 FALSE stories, irish
#> 4  4     Beloved 1987  TRUE      novel, us
#>         title     tag
#> 1        Emma   novel
#> 2        Emma  comedy
#> 3 Middlemarch   novel
#> 4   Dubliners stories
#> 5   Dubliners   irish
#> 6     Beloved   novel
#> 7     Beloved      us
#> [1] "Emma"        "Middlemarch" "Beloved"    
#>   id     title year   out
#> 1  1      Emma 1815  TRUE
#> 3  3 Dubliners 1914 FALSE
#> 4  4   Beloved 1987  TRUE
#>   century id     title year   out
#> 1      19  1      Emma 1815  TRUE
#> 3      20  3 Dubliners 1914 FALSE
#> 4      20  4   Beloved 1987  TRUE
#>         1      3           4        
#> id      "1"    "3"         "4"      
#> title   "Emma" "Dubliners" "Beloved"
#> year    "1815" "1914"      "1987"   
#> out     "TRUE" "FALSE"     "TRUE"   
#> century "19"   "20"        "20"     
#> List of 5
#>  $ id     : int 1
#>  $ title  : chr "Emma"
#>  $ year   : num 1815
#>  $ out    : logi TRUE
#>  $ century: num 19
#> Emma ( 1815 )
#> Dubliners ( 1914 )
#> Beloved ( 1987 )
#> A catalogue of 2 books
#>   id     title year
#> 3  3 Dubliners 1914
#> 4  4   Beloved 1987
#> structure(list(id = c(1L, 4L), who = c("ana", "bo"), due = c("2024-05-01", 
#> "2024-05-01")), row.names = 1:2, class = "data.frame")
#>            V1       V2   
#>  Beloved    :1   1815:2  
#>  Dubliners  :1   1871:1  
#>  Emma       :2   1914:1  
#>  Middlemarch:1   1987:1  

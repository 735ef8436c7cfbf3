# Reads a folder of monitor files and reports means, complete cases and correlations.
set.seed(332)
dir.create("specdata")
for (id in 1:6) {
  n <- 30
  d <- data.frame(Date = as.character(as.Date("2003-01-01") + 0:(n - 1)), sulfate = round(rlnorm(n, 1), 2), nitrate = round(rlnorm(n), 3), ID = id)
  d[sample(n, 4 * id), 2:3] <- NA
  write.csv(d, sprintf("specdata/%03d.csv", id), row.names = FALSE)
}
pollutantmean <- function(directory, pollutant, id = 1:6) {
  files <- list.files(directory, full.names = TRUE)
  dat <- data.frame()
  for (i in id) dat <- rbind(dat, read.csv(files[i]))
  mean(dat[, pollutant], na.rm = TRUE)
}
complete <- function(directory, id = 1:6) {
  nobs <- sapply(id, function(i) sum(complete.cases(read.csv(file.path(directory, sprintf("%03d.csv", i))))))
  data.frame(id, nobs)
}
pollutantmean("specdata", "sulfate", 1:3); pollutantmean("specdata", "nitrate")
complete("specdata", 6:3)
all <- do.call(rbind, lapply(list.files("specdata", full.names = TRUE), read.csv, colClasses = c("Date", "numeric", "numeric", "factor")))
str(all)
summary(all)
vapply(split(all, all$ID), function(d) cor(d$sulfate, d$nitrate, use = "complete.obs"), numeric(1))
rankall <- function(num = "best") {
  s <- split(na.omit(all), na.omit(all)$ID)
  res <- lapply(s, function(d) { d <- d[order(d$sulfate, d$Date), ]; d[switch(as.character(num), best = 1, worst = nrow(d), num), c("Date", "ID")] })
  Reduce(rbind, res)
}
rankall(); tail(rankall(12), 3)
#> [1] 4.510606
#> [1] 1.525833
#>   id nobs
#> 1  6    6
#> 2  5   10
#> 3  4   14
#> 4  3   18
#> 'data.frame':	180 obs. of  4 variables:
#>  $ Date   : Date, format: "2003-01-01" "2003-01-02" ...
#>  $ sulfate: num  2.92 NA 3.52 2.33 5.11 ...
#>  $ nitrate: num  2.888 NA 0.099 4.192 0.649 ...
#>  $ ID     : Factor w/ 6 levels "1","2","3","4",..: 1 1 1 1 1 1 1 1 1 1 ...
#>       Date               sulfate          nitrate        ID    
#>  Min.   :2003-01-01   Min.   : 0.240   Min.   : 0.0610   1:30  
#>  1st Qu.:2003-01-08   1st Qu.: 1.445   1st Qu.: 0.5893   2:30  
#>  Median :2003-01-15   Median : 2.890   Median : 0.8645   3:30  
#>  Mean   :2003-01-15   Mean   : 4.798   Mean   : 1.5258   4:30  
#>  3rd Qu.:2003-01-23   3rd Qu.: 5.242   3rd Qu.: 1.8033   5:30  
#>  Max.   :2003-01-30   Max.   :43.080   Max.   :10.9300   6:30  
#>                       NA's   :84       NA's   :84              
#>           1           2           3           4           5           6 
#> -0.08609891  0.35014203 -0.03497919  0.24639964  0.64397706  0.37212249 
#>           Date ID
#> 29  2003-01-29  1
#> 52  2003-01-22  2
#> 73  2003-01-13  3
#> 95  2003-01-05  4
#> 135 2003-01-15  5
#> 179 2003-01-29  6
#>           Date   ID
#> 103 2003-01-13    4
#> NA        <NA> <NA>
#> NA1       <NA> <NA>

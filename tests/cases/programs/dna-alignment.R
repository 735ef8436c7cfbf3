# Codons, motifs and a global alignment.
set.seed(3)
bases <- c("T", "C", "A", "G")
dna <- paste0("ATG", paste(sample(bases, 87, replace = TRUE), collapse = ""))
codons <- paste0(rep(bases, each = 16), rep(bases, each = 4, times = 4), bases)
code <- setNames(strsplit("FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG", "")[[1]], codons)
revcomp <- function(s) intToUtf8(rev(utf8ToInt(chartr("ACGT", "TGCA", s))))
translate <- function(s, frame = 1) {
  starts <- seq(frame, nchar(s) - 2, by = 3)
  paste(code[substring(s, starts, starts + 2)], collapse = "")
}
cat(gsub("(.{10})", "\\1 ", dna), "\n")
sapply(1:3, translate, s = dna)
sub("\\*.*$", "", translate(revcomp(dna)))
v <- unlist(strsplit(dna, split = ""))
cat("GC content: ", round(mean(v %in% c("G", "C")) * 100, 1), "%\n", sep = "")
table(from = v[-length(v)], to = v[-1])
as.vector(gregexpr("(?=[AT]G[AT])", dna, perl = TRUE)[[1]])
regexpr("(.)\\1{2,}", dna)
head(sort(lengths(split(names(code), code)), decreasing = TRUE), 5)
align <- function(a, b, match = 1, mismatch = -1, gap = -2) {
  x <- strsplit(a, "")[[1]]; y <- strsplit(b, "")[[1]]
  S <- matrix(0, length(x) + 1, length(y) + 1, dimnames = list(c("-", x), c("-", y)))
  S[, 1] <- gap * 0:length(x); S[1, ] <- gap * 0:length(y)
  for (i in seq_along(x)) for (j in seq_along(y))
    S[i + 1, j + 1] <- max(S[i, j] + if (x[i] == y[j]) match else mismatch, S[i, j + 1] + gap, S[i + 1, j] + gap)
  list(score = S[length(S)], table = S, call = match.call())
}
align("GATTACA", "GCATGC", gap = -1)
sites <- c("TATAAT", "TATGAT", "TACAAT", "GATACT", "TATATT")
M <- do.call(rbind, strsplit(sites, ""))
pfm <- apply(M, 2, function(col) table(factor(col, levels = sort(bases))))
pfm
paste(rownames(pfm)[apply(pfm, 2, which.max)], collapse = "")
round(log2((pfm + 0.25) / 6 / 0.25), 1)
outer(sites, sites, Vectorize(function(a, b) sum(charToRaw(a) != charToRaw(b))))
mutant <- dna; substr(mutant, 4, 6) <- "NNN"
startsWith(mutant, "ATGN"); casefold(strtrim(mutant, 12))
p <- phyper(c(3, 6, 9) - 1, 20, 180, 25, lower.tail = FALSE)
signif(p.adjust(p, "BH"), 3)
make.unique(c("geneA", "geneB", "geneA"))
#> ATGTCGAGCG AAGGCAGGGG TCTGTTGTTT GGCCGTGGCG ACGACATAAC ATACGCGTAC GTCTGACTTT TTCGCTAGAC GCTAGGCTGG  
#> [1] "MSSEGRGLLFGRGDDITYAYV*LFR*TLGW" "CRAKAGVCCLAVATT*HTRTSDFFARR*A" 
#> [3] "VERRQGSVVWPWRRHNIRVRLTFSLDARL" 
#> [1] "PA"
#> GC content: 55.6%
#>     to
#> from  A  C  G  T
#>    A  2  7  5  3
#>    C  3  1 10  6
#>    G  6  8  8  7
#>    T  5  4  7  7
#> [1]  2 23 26 64 77
#> [1] 17
#> attr(,"match.length")
#> [1] 4
#> attr(,"index.type")
#> [1] "chars"
#> attr(,"useBytes")
#> [1] TRUE
#> L R S A G 
#> 6 6 6 4 4 
#> $score
#> [1] 0
#>
#> $table
#>    -  G  C  A  T  G  C
#> -  0 -1 -2 -3 -4 -5 -6
#> G -1  1  0 -1 -2 -3 -4
#> A -2  0  0  1  0 -1 -2
#> T -3 -1 -1  0  2  1  0
#> T -4 -2 -2 -1  1  1  0
#> A -5 -3 -3 -1  0  0  0
#> C -6 -4 -2 -2 -1 -1  1
#> A -7 -5 -3 -1 -2 -2  0
#>
#> $call
#> align(a = "GATTACA", b = "GCATGC", gap = -1)
#>
#>   [,1] [,2] [,3] [,4] [,5] [,6]
#> A    0    5    0    4    3    0
#> C    0    0    1    0    1    0
#> G    1    0    0    1    0    0
#> T    4    0    4    0    1    5
#> [1] "TATAAT"
#>   [,1] [,2] [,3] [,4] [,5] [,6]
#> A -2.6  1.8 -2.6  1.5  1.1 -2.6
#> C -2.6 -2.6 -0.3 -2.6 -0.3 -2.6
#> G -0.3 -2.6 -2.6 -0.3 -2.6 -2.6
#> T  1.5 -2.6  1.5 -2.6 -0.3  1.8
#>      [,1] [,2] [,3] [,4] [,5]
#> [1,]    0    1    1    2    1
#> [2,]    1    0    2    3    2
#> [3,]    1    2    0    3    2
#> [4,]    2    3    3    0    2
#> [5,]    1    2    2    2    0
#> [1] TRUE
#> [1] "atgnnnagcgaa"
#> [1] 0.470000 0.035900 0.000363
#> [1] "geneA"   "geneB"   "geneA.1"

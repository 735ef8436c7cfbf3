# Filters a count table, normalises it and lists the genes that differ between two conditions.
set.seed(1953)
samples <- data.frame(sample = paste0("s", 1:6), condition = gl(2, 3, labels = c("ctrl", "treated")), batch = c(1, 2, 1, 2, 1, 2))
mu <- rlnorm(200, 3, 1.5)
counts <- as.data.frame(sapply(samples$condition, function(k) rnbinom(200, mu = mu * ifelse(k == "treated" & 1:200 <= 15, 5, 1), size = 20)))
dimnames(counts) <- list(sprintf("gene%03d", 1:200), samples$sample)
head(counts, 3)
keep <- rowSums(counts >= 10) >= 3
table(keep)
counts <- counts[keep, ]
cpm <- t(t(counts) / colSums(counts)) * 1e6
logged <- log2(as.data.frame(cpm) + 1)
summary(logged[, 1:3])
treated <- samples$condition == "treated"
res <- data.frame(base = rowMeans(counts), lfc = rowMeans(logged[, treated]) - rowMeans(logged[, !treated]))
res$p <- apply(logged, 1, function(x) t.test(x[treated], x[!treated])$p.value)
res$padj <- p.adjust(res$p, "BH")
res$call <- "ns"; res[res$padj < 0.1 & res$lfc > 1, "call"] <- "up"
head(res[order(res$p), ], 5)
signif(res[1:2, 1:4], 2)
anno <- data.frame(gene = sprintf("gene%03d", seq(1, 200, 2)), chr = sample(paste0("chr", c(1, 2, 10, "X")), 100, TRUE))
both <- merge(res, anno, by.x = "row.names", by.y = "gene")
str(both)
table(both$chr, both$call)
aggregate(t(logged[1:3, ]), by = list(condition = samples$condition), FUN = mean)
melted <- as.data.frame(as.table(as.matrix(counts[1:2, 1:2]))); melted
cutree(hclust(dist(t(logged[1:10, ]))), 2)
round(prcomp(t(logged))$sdev[1:3], 3)
#>         s1 s2 s3  s4  s5  s6
#> gene001 18 20 22  86 119  94
#> gene002  3  4  2  15  10  34
#> gene003 20 43 29 193 164 206
#> keep
#> FALSE  TRUE 
#>    59   141 
#>        s1               s2               s3        
#>  Min.   : 7.758   Min.   : 7.721   Min.   : 6.725  
#>  1st Qu.:11.000   1st Qu.:10.803   1st Qu.:10.960  
#>  Median :11.881   Median :11.844   Median :11.841  
#>  Mean   :11.909   Mean   :11.872   Mean   :11.847  
#>  3rd Qu.:12.706   3rd Qu.:12.759   3rd Qu.:12.570  
#>  Max.   :16.774   Max.   :17.142   Max.   :17.368  
#>              base        lfc           p       padj call
#> gene061  29.66667 -0.7637475 0.000257991 0.03637673   ns
#> gene013  50.16667  1.7649949 0.001073234 0.04190728   up
#> gene007 580.50000  1.8723685 0.001220581 0.04190728   up
#> gene005 100.16667  2.4914021 0.001388605 0.04190728   up
#> gene001  59.83333  2.0379679 0.002031652 0.04190728   up
#>         base lfc     p  padj
#> gene001   60 2.0 0.002 0.042
#> gene002   11 2.3 0.032 0.220
#> 'data.frame':	70 obs. of  7 variables:
#>  $ Row.names: chr  "gene001" "gene003" "gene005" "gene007" ...
#>  $ base     : num  59.8 109.2 100.2 580.5 65.5 ...
#>  $ lfc      : num  2.04 2.41 2.49 1.87 2 ...
#>  $ p        : num  0.00203 0.00913 0.00139 0.00122 0.01036 ...
#>  $ padj     : num  0.0419 0.099 0.0419 0.0419 0.1025 ...
#>  $ call     : chr  "up" "up" "up" "up" ...
#>  $ chr      : chr  "chr10" "chr1" "chr2" "chrX" ...
#>        
#>         ns up
#>   chr1  13  1
#>   chr10 13  4
#>   chr2  23  1
#>   chrX  14  1
#>   condition  gene001   gene002  gene003
#> 1      ctrl 11.04362  8.259076 11.59505
#> 2   treated 13.08159 10.562703 14.00178
#>      Var1 Var2 Freq
#> 1 gene001   s1   18
#> 2 gene002   s1    3
#> 3 gene001   s2   20
#> 4 gene002   s2    4
#> s1 s2 s3 s4 s5 s6 
#>  1  1  1  2  2  2 
#> [1] 5.545 2.626 2.530

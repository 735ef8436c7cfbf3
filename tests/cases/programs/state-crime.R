# Profiles the states of USArrests by clusters and principal components.
states <- row.names(USArrests)
head(states)
apply(USArrests, 2, mean); apply(USArrests, 2, var)
df <- scale(USArrests)
head(df, 3)
set.seed(123)
km <- kmeans(df, 3, nstart = 10)
aggregate(USArrests, by = list(cluster = km$cluster), mean)
dd <- cbind(USArrests, cluster = km$cluster)
head(dd)
hc <- hclust(dist(df), method = "ward.D2")
table(km$cluster, cutree(hc, k = 3))
USArrests[c("Ohio", "Utah"), ]
USArrests[order(USArrests$Murder, decreasing = TRUE)[1:3], ]
sapply(USArrests, function(x) states[which.max(x)])
ranks <- as.data.frame(apply(-USArrests, 2, rank, ties.method = "min"))
ranks["Alaska", ]; unlist(ranks["Alaska", ])
cm <- cor(USArrests, method = "spearman")
cm[upper.tri(cm, diag = TRUE)] <- NA
flat <- na.omit(as.data.frame(as.table(cm)))
flat[order(-abs(flat$Freq)), ]
with(USArrests, table(urban = UrbanPop > median(UrbanPop), violent = cut(Assault, 3, c("low", "mid", "high"))))
t(summary(USArrests[1:2]))
pca <- prcomp(USArrests, scale. = TRUE)
data.frame(var = pca$sdev^2, cum = cumsum(pca$sdev^2) / 4, row.names = colnames(pca$x))
mahalanobis(USArrests, colMeans(USArrests), cov(USArrests)) |> sort() |> tail(2)
#> [1] "Alabama"    "Alaska"     "Arizona"    "Arkansas"   "California"
#> [6] "Colorado"  
#>   Murder  Assault UrbanPop     Rape 
#>    7.788  170.760   65.540   21.232 
#>     Murder    Assault   UrbanPop       Rape 
#>   18.97047 6945.16571  209.51878   87.72916 
#>             Murder   Assault   UrbanPop         Rape
#> Alabama 1.24256408 0.7828393 -0.5209066 -0.003416473
#> Alaska  0.50786248 1.1068225 -1.2117642  2.484202941
#> Arizona 0.07163341 1.4788032  0.9989801  1.042878388
#>   cluster    Murder   Assault UrbanPop     Rape
#> 1       1 12.165000 255.25000 68.40000 29.16500
#> 2       2  3.600000  78.53846 52.07692 12.17692
#> 3       3  5.841176 141.88235 72.47059 18.82353
#>            Murder Assault UrbanPop Rape cluster
#> Alabama      13.2     236       58 21.2       1
#> Alaska       10.0     263       48 44.5       1
#> Arizona       8.1     294       80 31.0       1
#> Arkansas      8.8     190       50 19.5       3
#> California    9.0     276       91 40.6       1
#> Colorado      7.9     204       78 38.7       1
#>    
#>      1  2  3
#>   1 19  1  0
#>   2  0  1 12
#>   3  0 17  0
#>      Murder Assault UrbanPop Rape
#> Ohio    7.3     120       75 21.4
#> Utah    3.2     120       80 22.9
#>             Murder Assault UrbanPop Rape
#> Georgia       17.4     211       60 25.8
#> Mississippi   16.1     259       44 17.1
#> Florida       15.4     335       80 31.9
#>           Murder          Assault         UrbanPop             Rape 
#>        "Georgia" "North Carolina"     "California"         "Nevada" 
#>        Murder Assault UrbanPop Rape
#> Alaska     16       8       43    2
#>   Murder  Assault UrbanPop     Rape 
#>       16        8       43        2 
#>        Var1     Var2      Freq
#> 2   Assault   Murder 0.8172735
#> 8      Rape  Assault 0.7143681
#> 4      Rape   Murder 0.6794265
#> 12     Rape UrbanPop 0.4381068
#> 7  UrbanPop  Assault 0.2752133
#> 3  UrbanPop   Murder 0.1067163
#>        violent
#> urban   low mid high
#>   FALSE  15   6    5
#>   TRUE    5  10    9
#>                                                                               
#>     Murder Min.   : 0.800   1st Qu.: 4.075   Median : 7.250   Mean   : 7.788  
#>    Assault Min.   : 45.0    1st Qu.:109.0    Median :159.0    Mean   :170.8   
#>                                             
#>     Murder 3rd Qu.:11.250   Max.   :17.400  
#>    Assault 3rd Qu.:249.0    Max.   :337.0   
#>           var       cum
#> PC1 2.4802416 0.6200604
#> PC2 0.9897652 0.8675017
#> PC3 0.3565632 0.9566425
#> PC4 0.1734301 1.0000000
#> North Carolina         Alaska 
#>       12.61024       15.16806 

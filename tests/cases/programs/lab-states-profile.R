# A base R analysis in the style of a course lab: states profile.
st <- data.frame(state.x77, region = state.region)
head(st[order(-st$Income), c(2, 4, 9)], 4)
sapply(split(st, st$region), function(d) weighted.mean(d$Income, d$Population))
symnum(cor(st[1:6]))
p <- princomp(USArrests, cor = TRUE)
summary(p)
loadings(p)
round(head(p$scores, 3), 3)
d2 <- mahalanobis(USArrests, colMeans(USArrests), cov(USArrests))
names(which(d2 > qchisq(.975, 4)))
round(abs(cmdscale(eurodist)[1:3, ]))
sweep(head(as.matrix(USArrests), 3), 2, apply(USArrests, 2, max), "/")
pdf(NULL)
dotchart(sort(state.x77[1:10, "Income"]))
image(cor(st[1:6]), col = heat.colors(12))
heatmap(as.matrix(USArrests), scale = "column")
invisible(dev.off())
#>             Income Life.Exp    region
#> Alaska        6315    69.31      West
#> Connecticut   5348    72.48 Northeast
#> Maryland      5299    70.22     South
#> New Jersey    5237    70.93 Northeast
#>     Northeast         South North Central          West 
#>      4802.068      4120.735      4669.908      4900.098 
#>            P In Il L M H
#> Population 1            
#> Income       1          
#> Illiteracy   .  1       
#> Life.Exp     .  .  1    
#> Murder     .    ,  , 1  
#> HS.Grad      ,  ,  . . 1
#> attr(,"legend")
#> [1] 0 ‘ ’ 0.3 ‘.’ 0.6 ‘,’ 0.8 ‘+’ 0.9 ‘*’ 0.95 ‘B’ 1
#> Importance of components:
#>                           Comp.1    Comp.2    Comp.3     Comp.4
#> Standard deviation     1.5748783 0.9948694 0.5971291 0.41644938
#> Proportion of Variance 0.6200604 0.2474413 0.0891408 0.04335752
#> Cumulative Proportion  0.6200604 0.8675017 0.9566425 1.00000000
#>
#> Loadings:
#>          Comp.1 Comp.2 Comp.3 Comp.4
#> Murder    0.536  0.418  0.341  0.649
#> Assault   0.583  0.188  0.268 -0.743
#> UrbanPop  0.278 -0.873  0.378  0.134
#> Rape      0.543 -0.167 -0.818       
#>
#>                Comp.1 Comp.2 Comp.3 Comp.4
#> SS loadings      1.00   1.00   1.00   1.00
#> Proportion Var   0.25   0.25   0.25   0.25
#> Cumulative Var   0.25   0.50   0.75   1.00
#>         Comp.1 Comp.2 Comp.3 Comp.4
#> Alabama  0.986  1.133  0.444  0.156
#> Alaska   1.950  1.073 -2.040 -0.439
#> Arizona  1.763 -0.746 -0.055 -0.835
#> [1] "Alaska"         "North Carolina"
#>           [,1] [,2]
#> Athens    2290 1799
#> Barcelona  825  547
#> Brussels    59  367
#>            Murder   Assault  UrbanPop      Rape
#> Alabama 0.7586207 0.7002967 0.6373626 0.4608696
#> Alaska  0.5747126 0.7804154 0.5274725 0.9673913
#> Arizona 0.4655172 0.8724036 0.8791209 0.6739130


# Polygons, great circles and rotations.
deg2rad <- function(d) d * pi / 180
cities <- rbind(London = c(lat = 51.5074, lon = -0.1278), Nairobi = c(-1.2921, 36.8219),
                Tokyo = c(35.6762, 139.6503), Lima = c(-12.0464, -77.0428))
haversine <- function(a, b, radius = 6371) {
  a <- deg2rad(a); b <- deg2rad(b)
  h <- sin((b - a) / 2)^2
  unname(2 * radius * asin(sqrt(h[1] + cos(a[1]) * cos(b[1]) * h[2])))
}
km <- apply(cities, 1, function(a) apply(cities, 1, haversine, a))
print(as.dist(round(km)))
dms <- function(x) sprintf("%d\u00b0%02d'%04.1f\"%s", as.integer(abs(x)), as.integer(abs(x) * 60) %% 60L, (abs(x) * 3600) %% 60, ifelse(x < 0, "S", "N"))
writeLines(paste(format(rownames(cities)), dms(cities[, "lat"])))

field <- list(x = c(0, 40, 55, 30, -10), y = c(0, -5, 30, 50, 25))
nxt <- function(v) c(v[-1], v[1])
cross <- with(field, x * nxt(y) - nxt(x) * y)
area <- sum(cross) / 2
centroid <- sapply(field, function(v) sum((v + nxt(v)) * cross)) / (6 * area)
cat("area", area, "centroid", format(centroid, nsmall = 2), "\n")
z <- complex(real = field$x, imaginary = field$y)
sum(Mod(nxt(z) - z))
round((90 - Arg(nxt(z) - z) * 180 / pi) %% 360)
round(z * exp(1i * pi / 6), 1)
inside <- function(p) abs(sum(Arg((nxt(z) - p) / (z - p)))) > pi
set.seed(6)
darts <- complex(real = runif(500, -10, 55), imaginary = runif(500, -5, 50))
mean(vapply(darts, inside, NA)) * prod(sapply(field, function(v) diff(range(v))))

rotation <- function(axis, angle) {
  k <- axis / norm(axis, type = "2")
  K <- matrix(c(0, k[3], -k[2], -k[3], 0, k[1], k[2], -k[1], 0), 3)
  diag(3) + sin(angle) * K + (1 - cos(angle)) * K %*% K
}
R <- rotation(c(1, 1, 1), 2 * pi / 3)
round(R, 10)
all.equal(t(R), solve(R)); det(R)
acos((sum(diag(R)) - 1) / 2) * 180 / pi
#>         London Nairobi Tokyo
#> Nairobi   6821              
#> Tokyo     9559   11248      
#> Lima     10170   12566 15495
#> London  51°30'26.6"N
#> Nairobi 1°17'31.6"S
#> Tokyo   35°40'34.3"N
#> Lima    12°02'47.0"S
#> area 2287.5 centroid 23.48816 20.30055 
#> [1] 184.5015
#> [1]  97  23 309 238 158
#> [1]   0.0+ 0.0i  37.1+15.7i  32.6+53.5i   1.0+58.3i -21.2+16.7i
#> [1] 2209.35
#>      [,1] [,2] [,3]
#> [1,]    0    0    1
#> [2,]    1    0    0
#> [3,]    0    1    0
#> [1] TRUE
#> [1] 1
#> [1] 120

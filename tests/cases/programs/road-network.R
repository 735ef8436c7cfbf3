# Keeps a road network as an edge list and finds its spanning tree and shortest paths.
edges <- data.frame(from = c("A", "A", "B", "B", "C", "D", "E"), to = c("B", "C", "C", "D", "E", "E", "F"), km = c(7, 9, 10, 15, 11, 6, 9))
both <- rbind(edges, data.frame(from = edges$to, to = edges$from, km = edges$km))
nodes <- data.frame(name = sort(unique(unlist(edges[1:2]))), dist = Inf, prev = NA, done = FALSE)
nodes$degree <- as.vector(table(both$from)[nodes$name])
nodes[nodes$name == "A", "dist"] <- 0
while (!all(nodes$done)) {
  u <- with(nodes, which(!done)[which.min(dist[!done])]); nodes$done[u] <- TRUE
  out <- both[both$from == nodes$name[u], ]
  for (r in rownames(out)) {
    v <- match(out[r, "to"], nodes$name)
    if (nodes[u, "dist"] + out[r, "km"] < nodes[v, "dist"]) nodes[v, c("dist", "prev")] <- data.frame(nodes[u, "dist"] + out[r, "km"], nodes$name[u])
  }
}
nodes
tree <- edges[FALSE, ]; comp <- setNames(seq_len(nrow(nodes)), nodes$name)
for (i in order(edges$km)) { e <- edges[i, ]; if (comp[e$from] != comp[e$to]) { comp[comp == comp[e$to]] <- comp[e$from]; tree <- rbind(tree, e) } }
tree; sum(tree["km"])
adj <- matrix(0, 6, 6, dimnames = list(nodes$name, nodes$name)); adj[as.matrix(both[1:2])] <- both$km; adj[1:2, ]
data.frame(which(adj > 10, arr.ind = TRUE))
both[!duplicated(t(apply(both[1:2], 1, sort))), ] |> nrow()
#>   name dist prev done degree
#> 1    A    0 <NA> TRUE      2
#> 2    B    7    A TRUE      3
#> 3    C    9    A TRUE      3
#> 4    D   22    B TRUE      2
#> 5    E   20    C TRUE      3
#> 6    F   29    E TRUE      1
#>   from to km
#> 6    D  E  6
#> 1    A  B  7
#> 2    A  C  9
#> 7    E  F  9
#> 5    C  E 11
#> [1] 42
#>   A B  C  D E F
#> A 0 7  9  0 0 0
#> B 7 0 10 15 0 0
#>   row col
#> D   4   2
#> E   5   3
#> B   2   4
#> C   3   5
#> [1] 7

# Follows users through a shop's funnel and compares two variants.
set.seed(7)
users <- data.frame(user = sprintf("u%03d", 1:400), variant = rep(c("A", "B"), 200), signup = as.Date("2024-06-01") + sample(0:20, 400, TRUE))
steps <- c("visit", "cart", "pay")
depth <- 1 + rbinom(400, 2, ifelse(users$variant == "B", .42, .35))
events <- data.frame(user = rep(users$user, depth), step = factor(steps[sequence(depth)], steps))
events <- merge(events, users)
funnel <- t(table(events$step, events$variant))
funnel; round(funnel / funnel[, 1], 3)
users$paid <- users$user %in% events$user[events$step == "pay"]
rates <- do.call(data.frame, aggregate(paid ~ variant, users, function(x) c(n = length(x), k = sum(x))))
rates
with(rates, prop.test(paid.k, paid.n))$p.value
users$week <- format(users$signup, "%U")
weekly <- as.data.frame.table(tapply(users$paid, users[c("week", "variant")], mean), responseName = "rate")
reshape(weekly, direction = "wide", idvar = "week", timevar = "variant", sep = "_")
daily <- data.frame(table(day = users$signup)); daily$day <- as.Date(daily$day)
daily$total <- cumsum(daily$Freq); tail(daily, 3)
last <- events[order(events$user, events$step), ]; last <- last[!duplicated(last$user, fromLast = TRUE), ]
head(last, 3); summary(last$step)
#>    
#>     visit cart pay
#>   A   200  107  23
#>   B   200  137  35
#>    
#>     visit  cart   pay
#>   A 1.000 0.535 0.115
#>   B 1.000 0.685 0.175
#>   variant paid.n paid.k
#> 1       A    200     23
#> 2       B    200     35
#> [1] 0.1182756
#>   week    rate_A    rate_B
#> 1   21 0.0000000 0.2500000
#> 2   22 0.1093750 0.1818182
#> 3   23 0.1267606 0.1805556
#> 4   24 0.1228070 0.1481481
#>           day Freq total
#> 19 2024-06-19   12   356
#> 20 2024-06-20   17   373
#> 21 2024-06-21   27   400
#>   user  step variant     signup
#> 1 u001 visit       A 2024-06-10
#> 3 u002  cart       B 2024-06-19
#> 4 u003 visit       A 2024-06-07
#> visit  cart   pay 
#>   156   186    58 

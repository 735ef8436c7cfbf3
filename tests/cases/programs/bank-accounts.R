# Accounts with conditions and a ledger.
insufficient <- function(balance, amount) {
  errorCondition(sprintf("balance %.2f is less than %.2f", balance, amount),
                 shortfall = amount - balance, class = "insufficient_funds")
}
account <- function(owner, balance = 0, ..., class = character()) {
  structure(list(owner = owner, balance = balance, history = numeric(0), ...), class = c(class, "account"))
}
savings <- function(owner, balance, rate = 0.02) account(owner, balance, rate = rate, class = "savings")
withdraw <- function(acc, amount, ...) UseMethod("withdraw")
withdraw.account <- function(acc, amount, ...) {
  if (amount > acc$balance)
    amount <- withRestarts(stop(insufficient(acc$balance, amount)), take_all = function() acc$balance)
  acc$balance <- acc$balance - amount
  acc$history <- c(acc$history, -amount)
  acc
}
withdraw.savings <- function(acc, amount, fee = 1.5, ...) {
  message("charging a fee of ", fee)
  acc$balance <- acc$balance - fee
  NextMethod()
}
money <- function(x) paste0("$", formatC(x, format = "f", digits = 2, big.mark = ","))
toString.account <- function(x, ...) paste0(x$owner, ": ", money(x$balance))
print.account <- function(x, ...) cat("<", class(x)[1], "> ", toString(x), "\n", sep = "")
summary.account <- function(object, ...) structure(list(n = length(object$history), out = -sum(object$history)), class = "summary.account")
print.summary.account <- function(x, ...) cat(x$n, ngettext(x$n, "withdrawal", "withdrawals"), "totalling", money(x$out), "\n")
`owner<-` <- function(acc, value) { acc$owner <- value; acc }
a <- account("Current", 12500); s <- savings("Rainy day", 300)
owner(a) <- "Household"
a <- withdraw(a, 1234.5); a
summary(a)
res <- try(withdraw(a, 1e6), silent = TRUE)
cat(class(res), "-", res)
class(attr(res, "condition"))
s <- withCallingHandlers(withdraw(s, 500),
  insufficient_funds = function(e) { cat("short by", e$shortfall, "\n"); invokeRestart("take_all") },
  message = function(m) { cat("note:", conditionMessage(m)); invokeRestart("muffleMessage") })
s
unclass(s)
inherits(s, c("account", "loan"), which = TRUE)
is(s, "account")
methods(withdraw)
book <- list(a = a, s = s)
sapply(book, `[[`, "balance")
invisible(lapply(book, print))
dput(s)
capture.output(print(a))
#> <account> Household: $11,265.50
#> 1 withdrawal totalling $1,234.50 
#> try-error - Error : balance 11265.50 is less than 1000000.00
#> [1] "insufficient_funds" "error"              "condition"         
#> note: charging a fee of 1.5
#> short by 201.5 
#> <savings> Rainy day: $0.00
#> $owner
#> [1] "Rainy day"
#>
#> $balance
#> [1] 0
#>
#> $history
#> [1] -298.5
#>
#> $rate
#> [1] 0.02
#>
#> [1] 2 0
#> [1] TRUE
#> [1] withdraw.account withdraw.savings
#> see '?methods' for accessing help and source code
#>       a       s 
#> 11265.5     0.0 
#> <account> Household: $11,265.50
#> <savings> Rainy day: $0.00
#> structure(list(owner = "Rainy day", balance = 0, history = -298.5, 
#>     rate = 0.02), class = c("savings", "account"))
#> [1] "<account> Household: $11,265.50"

# Classical ciphers, Huffman codes and base64.
caesar <- function(s, k) {
  rot <- function(a) paste(a[(0:25 + k) %% 26 + 1], collapse = "")
  chartr("a-zA-Z", paste0(rot(letters), rot(LETTERS)), s)
}
msg <- "Meet me near the old oak tree at seven, and bring the letters!"
(secret <- caesar(msg, 11))
score <- sapply(0:25, function(k) nchar(gsub("[^etaoin]", "", tolower(caesar(secret, -k)))))
cat("shift:", which.max(score) - 1, "\n")
vigenere <- function(s, key, sign = 1) {
  p <- match(strsplit(toupper(gsub("[[:punct:][:space:]]", "", s)), "")[[1]], LETTERS) - 1
  paste(LETTERS[(p + sign * rep_len(utf8ToInt(key) - 65, length(p))) %% 26 + 1], collapse = "")
}
enc <- vigenere(msg, "LEMON"); enc
vigenere(enc, "LEMON", -1)
bytes <- charToRaw("Hello, w\u00f6rld")
bytes
masked <- xor(bytes, as.raw(0x2a)); rawToChar(xor(masked, as.raw(42)))
base64 <- function(r) {
  bits <- as.vector(matrix(as.integer(rawToBits(r)), 8)[8:1, ])
  length(bits) <- ceiling(length(bits) / 6) * 6; bits[is.na(bits)] <- 0
  out <- c(LETTERS, letters, 0:9, "+", "/")[2^(5:0) %*% matrix(bits, 6) + 1]
  paste0(paste(out, collapse = ""), strrep("=", -length(out) %% 4))
}
base64(bytes)
huffman <- function(freq) {
  nodes <- lapply(names(freq), function(s) list(w = freq[[s]], sym = s))
  while (length(nodes) > 1) {
    nodes <- nodes[order(vapply(nodes, `[[`, numeric(1), "w"))]
    nodes <- c(nodes[-(1:2)], list(list(w = nodes[[1]]$w + nodes[[2]]$w, kids = nodes[1:2])))
  }
  walk <- function(n, p = "") if (is.null(n$kids)) setNames(p, n$sym) else c(walk(n$kids[[1]], paste0(p, 0)), walk(n$kids[[2]], paste0(p, 1)))
  walk(nodes[[1]])
}
codes <- huffman(table(strsplit("abracadabra alakazam", "")))
codes[order(nchar(codes), codes)]
gsub("\\b(\\w)(\\w*)", "\\U\\1\\L\\2", "the qUICK brown fox", perl = TRUE)
r <- rle(strsplit("WWWWBBBWWB", "")[[1]]); r
paste0(r$lengths, r$values, collapse = ""); inverse.rle(r)
nums <- scan(text = "72 101 108 108 111", quiet = TRUE)
intToUtf8(nums, multiple = TRUE)
sprintf("%02X", nums); sprintf("%5s|%-5s|%05d", "a", "b", 42L)
URLencode("a b&c", reserved = TRUE); shQuote("it's"); encodeString("tab\there", quote = '"')
#> [1] "Xppe xp yplc esp zwo zlv ecpp le dpgpy, lyo mctyr esp wpeepcd!"
#> shift: 11 
#> [1] "XIQHZPRQOEELQCYOSMYGCIQOGDIHSALRPPETRSHUPPQHGPVE"
#> [1] "MEETMENEARTHEOLDOAKTREEATSEVENANDBRINGTHELETTERS"
#>  [1] 48 65 6c 6c 6f 2c 20 77 c3 b6 72 6c 64
#> [1] "Hello, wörld"
#> [1] "SGVsbG8sIHfDtnJsZA=="
#>       a       d       k       l       m       z       b       r               c 
#>     "0"  "1000"  "1001"  "1010"  "1011"  "1100"  "1101"  "1110" "11110" "11111" 
#> [1] "The Quick Brown Fox"
#> Run Length Encoding
#>   lengths: int [1:4] 4 3 2 1
#>   values : chr [1:4] "W" "B" "W" "B"
#> [1] "4W3B2W1B"
#>  [1] "W" "W" "W" "W" "B" "B" "B" "W" "W" "B"
#> [1] "H" "e" "l" "l" "o"
#> [1] "48" "65" "6C" "6C" "6F"
#> [1] "    a|b    |00042"
#> [1] "a%20b%26c"
#> [1] "\"it's\""
#> [1] "\"tab\\there\""

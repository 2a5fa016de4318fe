# Print the CPU seconds that randomForest and ranger take for one forest with importance.
# Arguments: a CSV file whose first column is the response, and the number of trees.
suppressMessages({
  library(randomForest)
  library(ranger)
})
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[1], header = FALSE)
trees <- as.integer(arguments[2])
x <- data[, -1]
y <- data[, 1]

cpu <- function(work) sum(system.time(work)[c("user.self", "sys.self")])
cat(
  cpu(randomForest(x, y, ntree = trees, mtry = 6, nodesize = 5, importance = TRUE)),
  cpu(ranger(
    x = x, y = y, num.trees = trees, mtry = 6, min.node.size = 5,
    importance = "permutation", num.threads = 1, verbose = FALSE
  ))
)

"""R code that reaches the same answer as the working: a module for each method."""

// A family for the tests, whose variant does not compile.

#error "this variant does not compile"

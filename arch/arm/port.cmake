# -Wno-psabi: gcc otherwise reports each use of a calling convention that changed in gcc 7.
target_compile_options(freestanding INTERFACE -funwind-tables -Wno-psabi)

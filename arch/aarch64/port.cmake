# libgcc's atomic helpers need a constructor, and the runtime works before any has run.
target_compile_options(freestanding INTERFACE -mno-outline-atomics)

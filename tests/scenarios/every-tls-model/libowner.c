// Local-dynamic finds the module's own block with one call, then adds offsets fixed at link time.
__thread int padding = 1;
__thread int in_library = 20;
static __thread int own_name __attribute__((alias("in_library"), tls_model("local-dynamic")));

int* by_local_dynamic(void) { return &own_name; }

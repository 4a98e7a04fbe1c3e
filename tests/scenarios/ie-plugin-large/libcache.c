// flags: -ftls-model=initial-exec
static __thread char cache[4096] = {[4095] = 7};
char* thread_cache(void) { return cache; }

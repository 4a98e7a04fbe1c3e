// flags: -ftls-model=initial-exec
static __thread int counter = 40;
static __thread const char* label = "relocated";
int bump(void) { return ++counter; }
const char** label_slot(void) { return &label; }

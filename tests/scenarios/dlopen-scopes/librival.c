// copies: 1
const char* owner = "plugin";
const char* owner_seen_by_plugin(void) { return owner; }

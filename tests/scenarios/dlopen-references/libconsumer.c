int provided(void);
int consume(void) { return provided(); }

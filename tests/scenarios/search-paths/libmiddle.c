// flags: -Wl,--disable-new-dtags
// links: libleaf
int leaf(void);
int middle(void) { return leaf(); }

// flags: -Wl,--disable-new-dtags,-rpath,$ORIGIN/private
// links: libmiddle
int middle(void);
int top(void) { return middle(); }

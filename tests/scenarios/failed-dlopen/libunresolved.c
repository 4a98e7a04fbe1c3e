// links: libhelper
extern __thread int helper_value;
int no_such_function(void);
int sum(void) { return helper_value + no_such_function(); }
int answer(void) { return 42; }

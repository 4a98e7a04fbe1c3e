// links: libhelper libgone
extern __thread int helper_value;
extern int gone_value;
int sum(void) { return helper_value + gone_value; }

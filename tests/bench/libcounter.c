// A plugin with a little initialised TLS.
_Thread_local long counter = 1;

long count(void) { return ++counter; }

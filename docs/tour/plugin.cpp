// Chapter 5: a library with 4 KiB of TLS.
thread_local char buffer[4096];

char* get_buffer() { return buffer; }

# gcc 12 calls libatomic to update an atomic of one or two bytes, and links it for -pthread.
set(port_libraries "%{pthread:--push-state --as-needed -latomic --pop-state}")

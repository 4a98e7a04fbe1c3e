set_source_files_properties("${port}/tls_entry.cpp" PROPERTIES COMPILE_OPTIONS "-mno-mmx;-mno-sse")

__thread char plugin_tag = 3;
__thread _Alignas(4096) char plugin_page[24];
char* tag_address(void) { return &plugin_tag; }
char* page_address(void) { return plugin_page; }

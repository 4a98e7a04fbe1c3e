int price(void) { return 100; }

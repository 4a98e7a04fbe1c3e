/* What -lc means in a static link. */
GROUP ( libbobbin.a )

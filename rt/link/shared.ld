/* What -lc means in a dynamic link. */
GROUP ( libbobbin.so libbobbin_nonshared.a )

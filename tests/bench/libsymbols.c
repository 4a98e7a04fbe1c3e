// A library that defines many symbols and refers to each, so that loading it looks up every one.
// There are 5,000, or with TENFOLD 50,000.
#define TEN(f, p) f(p##0) f(p##1) f(p##2) f(p##3) f(p##4) f(p##5) f(p##6) f(p##7) f(p##8) f(p##9)
#define FIFTY(f, p, a, b, c, d, e) TEN(f, p##a) TEN(f, p##b) TEN(f, p##c) TEN(f, p##d) TEN(f, p##e)
#define HUNDRED(f, p) FIFTY(f, p, 0, 1, 2, 3, 4) FIFTY(f, p, 5, 6, 7, 8, 9)
#define HALF_THOUSAND(f, p) \
  HUNDRED(f, p##0) HUNDRED(f, p##1) HUNDRED(f, p##2) HUNDRED(f, p##3) HUNDRED(f, p##4)
#define THOUSAND(f, p) HALF_THOUSAND(f, p##0) HALF_THOUSAND(f, p##1)
#define FIVE_THOUSAND(f, p) \
  THOUSAND(f, p##0) THOUSAND(f, p##1) THOUSAND(f, p##2) THOUSAND(f, p##3) THOUSAND(f, p##4)
#define TEN_THOUSAND(f, p) FIVE_THOUSAND(f, p##0) FIVE_THOUSAND(f, p##1)

#ifdef TENFOLD
#define ALL(f, p)       \
  TEN_THOUSAND(f, p##0) \
  TEN_THOUSAND(f, p##1) TEN_THOUSAND(f, p##2) TEN_THOUSAND(f, p##3) TEN_THOUSAND(f, p##4)
#else
#define ALL FIVE_THOUSAND
#endif

#define DEFINE(name) int name = 1;
#define REFER(name) &name,

ALL(DEFINE, library_symbol_)
int* const symbols[] = {ALL(REFER, library_symbol_)};

long count(void) { return *symbols[0]; }

// std::locale("") is the user's own locale. When LANG names one, libstdc++ builds each facet from
// nl_langinfo, and asks for items that only glibc has.
// env: LC_ALL=C.UTF-8
// glibc: it throws unless the locale is installed, in the byte order of the target.
#include <ctime>
#include <iomanip>
#include <iostream>
#include <locale>
#include <sstream>

int main() {
  const std::locale own("");
  std::tm date = {};
  std::istringstream in("Thursday 29 February 2024");
  in.imbue(own);
  in >> std::get_time(&date, "%A %d %B %Y");

  std::wostringstream out;
  out.imbue(own);
  out << 1234567.5 << L' ' << 1234567 << L' ' << std::put_time(&date, L"%a %b %e %F") << L' '
      << std::toupper(L'q', own) << std::use_facet<std::moneypunct<wchar_t>>(own).frac_digits()
      << own(std::string("B"), std::string("a")) << std::isalpha('_', own);
  for (const wchar_t letter : out.str()) std::cout << out.narrow(letter, '?');

  try {
    const std::locale absent("xx_YY");
  } catch (const std::runtime_error&) {
    std::cout << "\nxx_YY is refused\n";
  }
}

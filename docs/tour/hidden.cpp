// Chapter 6: storage that the compiler adds without giving it a name in the source.
#include <initializer_list>
#include <string>

int seed = 1;
thread_local std::initializer_list<int> list = {seed, 2, 3, 4, 5, 6};

int main() {
  delete[] new int[3];
  delete[] new std::string[3];
}

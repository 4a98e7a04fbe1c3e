// The array behind an initializer_list is a temporary, and the list acts like a reference to it
// ([dcl.init.list]). As an argument it dies at the end of the full expression; as a variable it
// lives as long as the variable. A copy of the list extends nothing, so a member that keeps one
// outlives the array. This holder never looks at its list again, which would be undefined.
//
// covers: D3
// axes: compiler opt
#include <initializer_list>

#include "../noisy.h"

struct Holder {
  explicit Holder(std::initializer_list<Noisy> list) : kept(list) { std::puts("holder made"); }
  ~Holder() { std::puts("holder destroyed"); }
  std::initializer_list<Noisy> kept;
};

static std::size_t count(std::initializer_list<Noisy> list) { return list.size(); }

int main() {
  std::puts("== an argument");
  std::printf("the call has returned %zu\n", count({Noisy("a"), Noisy("b")}));
  std::puts("the next statement");

  std::puts("== a variable");
  {
    const std::initializer_list<Noisy> list = {Noisy("c")};
    std::printf("the next statement uses %s\n", list.begin()->name());
  }

  std::puts("== a member");
  const Holder holder({Noisy("d")});
  std::puts("the next statement");
}

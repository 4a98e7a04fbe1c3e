// A std::initializer_list is a pointer and a length. The compiler puts the elements in a hidden
// `const T[N]`, copy-initialises them in order and destroys them in reverse ([dcl.init.list]).
//
// Copying the list copies no element. And since the elements are const, a container can only copy
// them, never move them, even out of a list that is about to die.
//
// covers: D1 D2
// axes: compiler opt
#include <initializer_list>
#include <type_traits>
#include <utility>
#include <vector>

#include "../support.h"

struct Item {
  // Copy-initialisation would reject an explicit constructor.
  Item(int number) : id(number) { printf("make %d\n", id); }  // NOLINT(*-explicit-*)
  Item(const Item& other) : id(other.id + 10) { printf("copy %d to %d\n", other.id, id); }
  Item(Item&& other) noexcept : id(other.id + 20) { printf("move %d to %d\n", other.id, id); }
  ~Item() { printf("destroy %d\n", id); }
  int id;
};

int main() {
  std::initializer_list<Item> list = {1, 2, 3};
  show("a list is two words",
       sizeof(std::initializer_list<Item>) == sizeof(void*) + sizeof(size_t));
  show("its elements are const", std::is_same_v<decltype(list.begin()), const Item*>);
  const std::initializer_list<Item> copy = list;
  show("a copy points at the same array", copy.begin() == list.begin() && copy.size() == 3);

  puts("moving the list into a vector");
  const std::vector<Item> items(std::move(list));  // NOLINT(*-move-const-arg): that is the lesson
  puts("the end of the scope");
}

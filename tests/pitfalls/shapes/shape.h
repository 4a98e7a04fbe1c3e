// Many small programs in one, so that each target compiles them once. The argument picks one, and
// without an argument the program lists them, each with the diagnosis that it must get.
#pragma once

struct Shape {
  Shape(const char* name, const char* diagnosis, void (*run)()) noexcept
      : name(name), diagnosis(diagnosis), run(run), next(first) {
    first = this;
  }

  static inline const Shape* first = nullptr;
  const char* name;
  const char* diagnosis;
  void (*run)();
  const Shape* next;
};

#define SHAPE(name, diagnosis)                               \
  static void name();                                        \
  static const Shape name##_shape(#name, diagnosis, (name)); \
  static void name()

// Hide values from the optimiser.
void use(long value);
void* opaque(const void* pointer);
template <class T>
T* hidden(T* pointer) {
  return static_cast<T*>(opaque(pointer));
}

void in_thread(void (*work)());

// Opens the plugin, and calls one of its functions.
void* open_plugin(const char* path = "./libplugin.so");
int* call(void* plugin, const char* function);

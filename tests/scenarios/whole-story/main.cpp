// The life of thread_local objects, from start to finish.
//
// Each is constructed when its thread first uses it, and destroyed when that thread ends, newest
// first. So a destructor may use an older object, a thread pays only for what it touches, and
// state carries over from one task to the next. The main thread's objects go before the statics.
//
// covers: A1 A2 A6 A7 A11 A13
// axes: compiler link
#include <iostream>
#include <random>
#include <string>
#include <thread>
#include <utility>

namespace {

class Tracer {
 public:
  explicit Tracer(std::string name) : name_(std::move(name)) {
    std::cout << "    [ctor] " << name_ << '\n';
  }
  ~Tracer() { std::cout << "    [dtor] " << name_ << '\n'; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  std::string name_;
};

const Tracer g_static_global("static  : g_staticGlobal");
thread_local Tracer g_tl_namespace("tl:ns   : g_tlNamespace");

Tracer& object_pool() {
  thread_local Tracer pool("tl:func : ObjectPool");
  return pool;
}

Tracer& log_buffer() {
  static thread_local Tracer buffer("tl:func : LogBuffer");
  return buffer;
}

// Its constructor uses the log buffer, which is therefore older, and alive in its destructor.
struct DumpOnExit {
  DumpOnExit() { log_buffer(); }
  ~DumpOnExit() {
    const std::string& name = log_buffer().name();
    std::cout << "    [dtor] tl:func : DumpOnExit -> touching " << name.substr(name.rfind(' ') + 1)
              << '\n';
  }
};

void worker1() {
  std::cout << "  Worker1: begin\n";
  object_pool();
  thread_local const DumpOnExit dump;
  static_cast<void>(g_tl_namespace.name());
  std::cout << "  Worker1: end\n";
}

void run_task(const char* name) {
  thread_local int counter = 0;
  thread_local std::mt19937 rng(12345);
  log_buffer();
  std::cout << "  Worker2/" << name << ": counter=" << ++counter << " roll=" << rng() % 100 << '\n';
}

void worker2() {
  std::cout << "  Worker2: begin\n";
  run_task("taskA");
  run_task("taskB");
  std::cout << "  Worker2: end\n";
}

}  // namespace

int main() {
  std::cout << "main: begin\n";
  std::cout << "main: spawn Worker1\n";
  std::thread(worker1).join();
  std::cout << "main: spawn Worker2\n";
  std::thread(worker2).join();
  std::cout << "main: touch LogBuffer on main thread\n";
  const Tracer* leaked = &log_buffer();  // Good for as long as this thread lives.
  std::cout << "main: leaked ptr name = " << leaked->name() << '\n';
  std::cout << "main: end\n";
}

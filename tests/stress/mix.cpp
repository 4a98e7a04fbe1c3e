// A random mix of thread start and exit, keys, dlopen, dlclose, fork and signals.
//
// Each thread is an `Actor`, which draws its steps from its own seed and keeps a model of what it
// should see: the value that it last gave each key, and each plugin's cell. Any other value came
// from another thread, or from an earlier load. The ledger checks that each object that is
// constructed is destroyed exactly once.
//
// A seed fixes every thread's steps, but not how the threads interleave.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iterator>
#include <random>

#include "tests/stress/stress.h"

namespace bobbin::stress {
namespace {

constexpr unsigned kSharedKeys = 40;
constexpr unsigned kPluginCount = std::size(kPlugins);
constexpr unsigned kMostSteps = 40;
constexpr int kGenerations = 2;  // A root thread has children, and they have none.
constexpr int kRootsAtOnce = 4;

pthread_key_t shared_keys[kSharedKeys];
std::atomic<long> threads_started, steps_taken, signals_handled, forks_made;

// A thread's plan, which its creator enters in the ledger so that none is overlooked.
struct Plan {
  unsigned long seed;
  int generation;
  Entry entry{};
};

// A shared key's value.
struct Owned {
  pthread_t owner = pthread_self();
  Entry entry;
};

void destroy_owned(void* value) {
  const auto* owned = static_cast<Owned*>(value);
  expect(owned->owner == pthread_self(), "a key's value is destroyed by its own thread");
  delete owned;
}

// The plugin, if any, that a signal handler may touch in this thread.
constinit thread_local std::atomic<const Plugin*> plugin_for_handler;

void on_signal(int /*number*/) {
  ++signals_handled;
  if (const Plugin* plugin = plugin_for_handler) {
    const pthread_t writer = plugin->cell().writer;
    expect(writer == 0 || writer == pthread_self(), "a signal handler sees its own thread's cell");
  }
}

pthread_t start_actor(unsigned long seed, int generation);

class Actor {
 public:
  explicit Actor(const Plan& plan) : random_(plan.seed), generation_(plan.generation) {}
  Actor(const Actor&) = delete;
  Actor& operator=(const Actor&) = delete;

  // Runs during pthread_exit and cancellation too.
  ~Actor() {
    plugin_for_handler = nullptr;
    for (Seen& seen : plugins_) {
      if (seen.plugin.handle) close_plugin(seen.plugin);
    }
    if (has_own_key_) pthread_key_delete(own_key_);
    if (child_) join(child_);
  }

  void live() {
    for (unsigned steps = below(kMostSteps); steps > 0; --steps) {
      take_step();
      check_model();
      ++steps_taken;
    }
    const unsigned ending = below(4);
    if (ending == 0) pthread_exit(nullptr);
    if (ending == 1) {
      pthread_cancel(pthread_self());
      pthread_testcancel();
    }
  }

 private:
  struct Seen {
    OpenPlugin plugin;
    long generation = 0;
    long value = kInitialValue;
    long object = 0;
  };

  unsigned below(unsigned limit) { return static_cast<unsigned>(random_() % limit); }

  void take_step() {
    const unsigned roll = below(100);
    if (roll < 20) return set_shared_key(below(kSharedKeys));
    if (roll < 30) return make_or_delete_own_key();
    if (roll < 55) return open_or_close(plugins_[below(kPluginCount)]);
    if (roll < 80) return write_to(plugins_[below(kPluginCount)]);
    if (roll < 90) return start_or_end_child();
    if (roll < 99) return send_signal();
    fork_and_check();
  }

  void check_model() const {
    for (unsigned i = 0; i < kSharedKeys; ++i) {
      expect(pthread_getspecific(shared_keys[i]) == key_values_[i], "a key keeps its value");
    }
    expect(!has_own_key_ || pthread_getspecific(own_key_) == this, "a new key keeps its value");
    for (const Seen& seen : plugins_) {
      if (!seen.plugin.handle) continue;
      expect(seen.plugin.calls->cell().value == seen.value, "a plugin's TLS keeps its value");
    }
  }

  void set_shared_key(unsigned index) {
    delete key_values_[index];
    key_values_[index] = below(4) == 0 ? nullptr : new Owned;
    expect(pthread_setspecific(shared_keys[index], key_values_[index]) == 0, "a key is set");
  }

  // The key is deleted with its value still set, and its index goes to whichever thread is next.
  void make_or_delete_own_key() {
    has_own_key_ = !has_own_key_;
    if (!has_own_key_) return expect(pthread_key_delete(own_key_) == 0, "a key is deleted");
    const auto never = [](void*) { fail("a deleted key's destructor does not run"); };
    expect(pthread_key_create(&own_key_, never) == 0, "a key is made");
    expect(pthread_getspecific(own_key_) == nullptr, "a new key is null");
    expect(pthread_setspecific(own_key_, this) == 0, "a key is set");
  }

  void open_or_close(Seen& seen) {
    plugin_for_handler = nullptr;
    if (seen.plugin.handle) return close_plugin(seen.plugin);
    seen.plugin = open_plugin(kPlugins[&seen - plugins_]);
    plugin_for_handler = seen.plugin.calls;
    const long generation = seen.plugin.calls->generation();
    expect(generation != 0, "dlopen returns a constructed library");
    if (generation == seen.generation) return;  // Somebody kept it loaded meanwhile.
    expect(seen.object == 0, "a pending destructor keeps its library");
    seen.generation = generation;
    seen.value = kInitialValue;
  }

  void write_to(Seen& seen) {
    if (!seen.plugin.handle) return;
    seen.value = below(1'000'000'000);
    seen.plugin.calls->cell() = {seen.value, pthread_self()};
    if (below(8) != 0) return;  // Seldom, or the plugins would never be unloaded.
    const long object = seen.plugin.calls->object();
    expect(seen.object == 0 || seen.object == object, "a thread_local is constructed once");
    seen.object = object;
  }

  void start_or_end_child() {
    if (child_) {
      below(2) == 0 ? join(child_) : expect(pthread_detach(child_) == 0, "a thread is detached");
      child_ = 0;
    } else if (generation_ < kGenerations) {
      child_ = start_actor(random_() ^ 0x5bd1e995, generation_ + 1);
    }
  }

  // The child may be anywhere in its life: not yet running, inside dlopen, or already gone.
  void send_signal() const {
    const int error = pthread_kill(child_ ? child_ : pthread_self(), SIGUSR1);
    expect(error == 0, "a signal is sent");
  }

  void fork_and_check() const {
    const pid_t process = fork();
    if (process == 0) {
      alarm(30);
      check_model();
      for (const char* path : kPlugins) {
        const pthread_t writer = open_plugin(path).calls->cell().writer;
        expect(writer == 0 || writer == pthread_self(), "a child process sees its own cell");
      }
      // QEMU itself may deadlock when the child of a threaded process starts a thread.
      if (!emulated) join(start([](void* nothing) { return nothing; }, nullptr));
      _exit(0);
    }
    int status = -1;
    expect(process > 0 && waitpid(process, &status, 0) == process && status == 0,
           "a child process succeeds");
    ++forks_made;
  }

  std::minstd_rand random_;
  int generation_;
  Owned* key_values_[kSharedKeys] = {};
  pthread_key_t own_key_{};
  bool has_own_key_ = false;
  Seen plugins_[kPluginCount];
  pthread_t child_ = 0;
};

pthread_t start_actor(unsigned long seed, int generation) {
  const Body body = [](void* argument) -> void* {
    thread_local const struct Adopted {
      const Plan* plan;
      ~Adopted() { delete plan; }
    } adopted{static_cast<Plan*>(argument)};
    Actor(*adopted.plan).live();
    return nullptr;
  };
  ++threads_started;
  return start(body, new Plan{seed, generation}, 256 << 10);
}

}  // namespace

void mix(long threads, long seed) {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGUSR1, &action, nullptr);
  for (pthread_key_t& key : shared_keys) {
    expect(pthread_key_create(&key, destroy_owned) == 0, "a key is made");
  }

  std::printf("mix: seed %ld\n", seed);
  std::fflush(stdout);  // Now, so that even a crash shows it.
  std::mt19937 seeds(static_cast<unsigned long>(seed));
  pthread_t roots[kRootsAtOnce] = {};
  for (long i = 0; i < threads + kRootsAtOnce; ++i) {
    pthread_t& root = roots[i % kRootsAtOnce];
    if (root) join(root);
    root = i < threads ? start_actor(seeds(), 1) : 0;
  }
  wait_until([] { return open_entries() == 0; },
             "every object is destroyed, every plugin unloaded");
  std::printf("  %ld threads, %ld steps, %ld signals, %ld forks\n", threads_started.load(),
              steps_taken.load(), signals_handled.load(), forks_made.load());
}

}  // namespace bobbin::stress

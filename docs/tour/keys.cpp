// Chapter 4: a key's destructor sets the key again, and is the first to use a thread_local.
#include <pthread.h>

#include <string>
#include <thread>

pthread_key_t key;
thread_local std::string journal;

void release(void* value) {
  if (value == &key) journal += "released\n";  // in the first round only
  pthread_setspecific(key, "again");
}

int main() {
  pthread_key_create(&key, release);
  std::thread([] { pthread_setspecific(key, &key); }).join();
}

// Objects marked process-shared work between two processes, each of which has only one thread.
#include <semaphore.h>
#include <sys/mman.h>

#include "../support.h"

enum { kTurns = 300 };

static struct {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  pthread_rwlock_t rwlock;
  pthread_barrier_t barrier;
  sem_t posted[2];
  int turn;
  volatile int written;
}* shared;

#define SHARE(kind, object, ...)                                                \
  do {                                                                          \
    pthread_##kind##attr_t attributes;                                          \
    int sharing = 0;                                                            \
    pthread_##kind##attr_init(&attributes);                                     \
    pthread_##kind##attr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);       \
    pthread_##kind##attr_getpshared(&attributes, &sharing);                     \
    require(sharing == PTHREAD_PROCESS_SHARED &&                                \
                pthread_##kind##_init(object, &attributes, ##__VA_ARGS__) == 0, \
            "share a " #kind);                                                  \
  } while (0)

static void take_turns(int side) {
  for (int i = 0; i < kTurns; ++i) {
    pthread_mutex_lock(&shared->mutex);
    while (shared->turn % 2 != side) pthread_cond_wait(&shared->changed, &shared->mutex);
    ++shared->turn;
    pthread_cond_signal(&shared->changed);
    pthread_mutex_unlock(&shared->mutex);

    sem_post(&shared->posted[1 - side]);
    sem_wait(&shared->posted[side]);

    pthread_rwlock_wrlock(&shared->rwlock);
    const int seen = shared->written;
    if (i % 50 == 0) usleep(100);
    shared->written = seen + 1;
    pthread_rwlock_unlock(&shared->rwlock);
    pthread_barrier_wait(&shared->barrier);
  }
}

int main(void) {
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "map shared memory");
  SHARE(mutex, &shared->mutex);
  SHARE(cond, &shared->changed);
  SHARE(rwlock, &shared->rwlock);
  SHARE(barrier, &shared->barrier, 2);
  sem_init(&shared->posted[0], 1, 0);
  sem_init(&shared->posted[1], 1, 0);

  const pid_t child = fork();
  require(child >= 0, "fork");
  take_turns(child == 0);
  if (child == 0) _exit(0);
  printf("turns: %d, writes: %d\n", shared->turn, shared->written);
  show("they can be destroyed", pthread_barrier_destroy(&shared->barrier) == 0 &&
                                    pthread_cond_destroy(&shared->changed) == 0);
  waitpid(child, NULL, 0);
}

// A named semaphore has one address in a process, and outlives its name.
#include <fcntl.h>
#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks.h"

int main(void) {
  char name[32];
  sprintf(name, "/bobbin-test-%d", getpid());
  FAILS_NULL(sem_open(name, 0), ENOENT);
  FAILS_NULL(sem_open("/a/b", O_CREAT, 0600, 0), EINVAL);
  sem_t* semaphore = sem_open(name, O_CREAT, 0600, 1);
  FAILS_NULL(sem_open(name, O_CREAT | O_EXCL, 0600, 1), EEXIST);
  CHECK(sem_open(name, O_CREAT, 0600, 5) == semaphore && sem_close(semaphore) == 0);
  CHECK(sem_trywait(semaphore) == 0);
  FAILS(sem_trywait(semaphore), EAGAIN);
  if (fork() == 0) {
    sem_close(semaphore);
    _exit(sem_post(sem_open(name, 0)));
  }
  CHECK(sem_wait(semaphore) == 0 && wait(NULL) > 0);
  CHECK(sem_unlink(name) == 0 && sem_post(semaphore) == 0 && sem_close(semaphore) == 0);
  FAILS(sem_unlink(name), ENOENT);
  passed("named semaphores");
}

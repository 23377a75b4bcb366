/*
 * The guest's first process. It joins the driver to the simulator, runs the command, and carries
 * the command's input, output, signals and exit status. GuestConsole is the other half.
 *
 * Usage: agent CONSOLE_PORT FABRIC_PORT. If it fails, the kernel panics and QEMU ends.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <mntent.h>
#include <poll.h>
#include <pthread.h>
#include <pty.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* A frame is its type, the size of its body, and the body. Lists are of strings that end in 0. */
enum frame {
  /* From weft. */
  PROBE,       /* the driver's cookie */
  SETUP,       /* the arguments of the setup script */
  WINDOW,      /* a struct winsize. One before COMMAND asks for a terminal. */
  ENVIRONMENT, /* a list */
  COMMAND,     /* the working directory and the command's words */
  INPUT,       /* bytes, or none at the end. No more follow until TAKEN. */
  SIGNAL,      /* its number */
  HANG_UP,     /* OUTPUT or ERRORS, which nobody reads any more */
  /* To weft. */
  READY,
  TAKEN,
  OUTPUT,
  ERRORS,
  EXITED, /* the status, as a shell gives it */
  FINISHED, /* not 0 if writes were lost */
};

/* The most that a virtio serial port takes in one write. */
enum { CHUNK = 32768 };

enum { CONSOLE, CHILDREN, STDIN, STDOUT, STDERR, WATCHED };

static struct pollfd watched[WATCHED] = {
    {.events = POLLIN}, {.events = POLLIN}, {.fd = -1}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};

static int driver;
static pid_t command;
static struct winsize *window;

static struct {
  char *bytes;
  size_t size;
  size_t done;
} input;

static long must(long result, const char *what) {
  if (result < 0) err(1, "%s", what);
  return result;
}

static void write_all(int fd, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    done += (size_t)must(write(fd, (const char *)bytes + done, size - done), "write");
  }
}

static void read_all(int fd, void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    long got = must(read(fd, (char *)bytes + done, size - done), "read");
    if (got == 0) errx(1, "weft has gone");
    done += (size_t)got;
  }
}

static void send_frame(enum frame type, const void *body, size_t size) {
  uint32_t header[] = {type, (uint32_t)size};
  write_all(watched[CONSOLE].fd, header, sizeof header);
  write_all(watched[CONSOLE].fd, body, size);
}

static void *relay(void *ends) {
  const int *fd = ends;
  char bytes[CHUNK];
  /* A disk's writes go through this thread, so it must never wait for them to free memory. */
  must(prctl(PR_SET_IO_FLUSHER, 1, 0, 0, 0), "prctl");
  for (long got; (got = must(read(fd[0], bytes, sizeof bytes), "relay")) > 0;) {
    write_all(fd[1], bytes, (size_t)got);
  }
  return NULL;
}

static void join_fabric(const char *port) {
  static int ends[3];
  pthread_t thread;
  ends[0] = ends[2] = driver = (int)must(open("/dev/ib_weft", O_RDWR | O_CLOEXEC), "the driver");
  ends[1] = (int)must(open(port, O_RDWR | O_CLOEXEC), port);
  if (pthread_create(&thread, NULL, relay, ends) || pthread_create(&thread, NULL, relay, ends + 1)) {
    errx(1, "cannot start the relay");
  }
}

static char **split(char *list, size_t size) {
  char **words = calloc(size + 1, sizeof *words);
  if (!words) err(1, "calloc");
  for (size_t at = 0, count = 0; at < size; at += strlen(list + at) + 1) words[count++] = list + at;
  return words;
}

static pid_t fork_plain(void) {
  pid_t child = (pid_t)must(fork(), "fork");
  if (child == 0) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
  }
  return child;
}

static int run_script(char **words) {
  int status;
  pid_t child = fork_plain();
  if (child == 0) must(execv(words[0], words), words[0]);
  must(waitpid(child, &status, 0), "waitpid");
  return status;
}

/* Gives the command's ends of its three streams, and watches the others. */
static void open_streams(int theirs[3]) {
  int ends[2];
  if (window) must(openpty(&ends[0], &ends[1], NULL, NULL, window), "openpty");
  for (int stream = 0; stream < 3; stream++) {
    if (!window) must(pipe(ends), "pipe");
    int ours = !window && stream == STDIN_FILENO;
    theirs[stream] = fcntl(ends[!ours], F_DUPFD_CLOEXEC, 0);
    if (!window || stream != STDERR_FILENO) {
      watched[STDIN + stream].fd = fcntl(ends[ours], F_DUPFD_CLOEXEC, 0);
      fcntl(ends[ours], F_SETFL, O_NONBLOCK);
    }
    if (!window || stream == STDERR_FILENO) {
      close(ends[0]);
      close(ends[1]);
    }
  }
}

static void start_command(const char *folder, char **words) {
  int theirs[3];
  open_streams(theirs);
  command = fork_plain();
  if (command == 0) {
    setsid();
    for (int stream = 0; stream < 3; stream++) dup2(theirs[stream], stream);
    if (window) ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    if (chdir(folder) == 0) execvp(words[0], words);
    int cause = errno;
    fprintf(stderr, "weft: cannot run %s: %s\n", words[0], strerror(cause));
    _exit(cause == ENOENT ? 127 : 126);
  }
  for (int stream = 0; stream < 3; stream++) close(theirs[stream]);
}

static void close_stream(int which) {
  close(watched[which].fd);
  watched[which].fd = -1;
}

static void feed_input(void) {
  long taken = write(watched[STDIN].fd, input.bytes + input.done, input.size - input.done);
  if (taken < 0 && errno != EAGAIN) {
    close_stream(STDIN);
  } else if (taken > 0 && (input.done += (size_t)taken) == input.size) {
    watched[STDIN].events = 0;
    send_frame(TAKEN, NULL, 0);
  }
}

/* Returns whether there may be more at once. */
static bool pass_output(int which) {
  char bytes[CHUNK];
  if (watched[which].fd < 0) return false;
  long got = read(watched[which].fd, bytes, sizeof bytes);
  if (got > 0) {
    send_frame(which == STDOUT ? OUTPUT : ERRORS, bytes, (size_t)got);
  } else if (got == 0 || errno != EAGAIN) {
    close_stream(which);
  }
  return got > 0;
}

/* Returns whether the body is still in use. */
static bool obey(enum frame type, char *body, size_t size) {
  switch (type) {
    case PROBE:
      must(ioctl(driver, 0, *(uint64_t *)body), "cannot register the adapters");
      return false;
    case SETUP:
      if (run_script(split(body, size))) errx(1, "the setup failed");
      send_frame(READY, NULL, 0);
      return false;
    case WINDOW:
      window = (struct winsize *)body;
      ioctl(watched[STDOUT].fd, TIOCSWINSZ, window);
      return true;
    case ENVIRONMENT:
      environ = split(body, size);
      return true;
    case COMMAND:
      start_command(body, split(body, size) + 1);
      return false;
    case INPUT:
      free(input.bytes);
      input.bytes = body;
      input.size = size;
      input.done = 0;
      watched[STDIN].events = POLLOUT;
      if (size == 0) close_stream(STDIN);
      return true;
    case SIGNAL:
      /* A terminal's Ctrl-C is for all that the command has started, and that is what weft hears. */
      kill(*(int *)body == SIGINT ? -command : command, *(int *)body);
      return false;
    case HANG_UP:
      close_stream(*(int *)body == OUTPUT ? STDOUT : STDERR);
      return false;
    default:
      errx(1, "a frame of type %d", type);
  }
}

static void take_frame(void) {
  uint32_t header[2];
  read_all(watched[CONSOLE].fd, header, sizeof header);
  char *body = malloc(header[1] + 1);
  if (!body) err(1, "malloc");
  read_all(watched[CONSOLE].fd, body, header[1]);
  if (!obey(header[0], body, header[1])) free(body);
}

/* Orphans are ours too. Returns the command's status once it has ended, and else -1. */
static int reap(void) {
  struct signalfd_siginfo signal;
  int status;
  read_all(watched[CHILDREN].fd, &signal, sizeof signal);
  for (pid_t child; (child = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (child == command) return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return -1;
}

static int serve(void) {
  for (int status = -1;;) {
    must(poll(watched, WATCHED, -1), "poll");
    if (watched[STDIN].revents & POLLOUT) {
      feed_input();
    } else if (watched[STDIN].revents) {
      close_stream(STDIN);
    }
    if (watched[STDOUT].revents) pass_output(STDOUT);
    if (watched[STDERR].revents) pass_output(STDERR);
    if (watched[CONSOLE].revents) take_frame();
    if (watched[CHILDREN].revents && (status = reap()) >= 0) return status;
  }
}

/* Goes through the rest of a table of mounts backwards. Returns false if a write has failed. */
static bool unmount_disks(FILE *mounts) {
  struct mntent entry;
  char text[8192];
  do {
    if (!mounts || !getmntent_r(mounts, &entry, text, sizeof text)) return true;
  } while (strncmp(entry.mnt_fsname, "/dev/", strlen("/dev/")) != 0);
  bool are_later_whole = unmount_disks(mounts);

  /* Unlike sync, this hears of the failures that nobody has been told of. */
  int folder = open(entry.mnt_dir, O_RDONLY | O_CLOEXEC);
  bool is_whole = folder < 0 || syncfs(folder) == 0;
  close(folder);
  if (umount(entry.mnt_dir) != 0) mount(NULL, entry.mnt_dir, NULL, MS_REMOUNT | MS_RDONLY, NULL);
  return is_whole && are_later_whole;
}

static int open_disk(const char *name) {
  char path[80];
  snprintf(path, sizeof path, "/dev/%s", name);
  return open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

/*
 * Returns false if a write to a raw disk has failed, and nobody has been told. Unlike fsync, this
 * sends nothing to a disk that has no dirty pages, so an idle path that is down is no failure.
 */
static bool flush_raw_disks(void) {
  const unsigned all =
      SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
  char line[256], name[64];
  bool is_whole = true;
  FILE *disks = fopen("/proc/partitions", "re");
  while (disks && fgets(line, sizeof line, disks)) {
    int disk = sscanf(line, "%*u %*u %*u %63s", name) == 1 ? open_disk(name) : -1;
    if (disk < 0) continue;
    if (sync_file_range(disk, 0, 0, all) != 0) is_whole = false;
    close(disk);
  }
  if (disks) fclose(disks);
  return is_whole;
}

/* A disk that is offline or gone cannot be asked, so only the kernel's log tells of its writes. */
static bool has_dead_disk_lost_writes(void) {
  char record[8192], name[64];
  bool has_lost = false;
  int log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  for (ssize_t size; log >= 0 && !has_lost && (size = read(log, record, sizeof record - 1));) {
    if (size < 0 && errno == EPIPE) continue; /* Older records were overwritten. */
    if (size < 0) break;
    record[size] = 0;
    if (strstr(record, "lost async page write") &&
        sscanf(record, "%*[^;];Buffer I/O error on dev %63[^,]", name) == 1) {
      int disk = open_disk(name);
      has_lost = disk < 0;
      close(disk);
    }
  }
  close(log);
  return has_lost;
}

int main(int count, char **ports) {
  sigset_t signals;
  if (count != 3 || getpid() != 1) errx(1, "this is the first process of a guest of weft's");
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  watched[CHILDREN].fd = (int)must(signalfd(-1, &signals, SFD_CLOEXEC), "signalfd");
  watched[CONSOLE].fd = (int)must(open(ports[1], O_RDWR | O_CLOEXEC), ports[1]);
  join_fabric(ports[2]);

  int status = serve();
  kill(-1, SIGKILL);
  while (pass_output(STDOUT) | pass_output(STDERR)) continue;
  send_frame(EXITED, &status, sizeof status);
  sync();
  status = !unmount_disks(setmntent("/proc/mounts", "r"));
  if (!flush_raw_disks() || has_dead_disk_lost_writes()) status = 1;
  send_frame(FINISHED, &status, sizeof status);
  for (;;) pause();
}

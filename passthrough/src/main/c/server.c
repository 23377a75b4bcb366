#include "server.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { MAGIC = 0x77654602, BAD_INPUT = 2, ENVIRONMENT = 3 };

__attribute__((format(printf, 2, 3))) static _Noreturn void die(int status, const char *format,
                                                                ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  fputs("weft: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  /* Exit handlers could wait for a thread that is itself waiting for the server. */
  _exit(status);
}

void server_lost(void) { die(ENVIRONMENT, "the simulated fabric is gone: its server has ended"); }

int server_connect(void) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  const char *path = getenv("WEFT_SOCKET");
  if (!path || strlen(path) >= sizeof address.sun_path) {
    die(ENVIRONMENT, "WEFT_SOCKET names no server; start this program with weft exec");
  }
  strcpy(address.sun_path, path);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  while (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) < 0) {
    if (errno != EINTR) {
      die(ENVIRONMENT, "cannot reach the simulated fabric at %s: %s", path, strerror(errno));
    }
  }
  return fd;
}

void server_send(int fd, enum request request, const void *body, size_t size) {
  uint32_t header[] = {MAGIC, request, (uint32_t)size};
  struct iovec parts[] = {{header, sizeof header}, {(void *)body, size}};
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    ssize_t sent = sendmsg(fd, &message, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) {
      server_lost();
    }
    for (struct iovec *part = parts; sent > 0; part++) {
      size_t step = (size_t)sent < part->iov_len ? (size_t)sent : part->iov_len;
      part->iov_base = (char *)part->iov_base + step;
      part->iov_len -= step;
      sent -= (ssize_t)step;
    }
  }
}

void server_read(int fd, void *buffer, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t got = recv(fd, (char *)buffer + done, size - done, 0);
    if (got > 0) {
      done += (size_t)got;
    } else if (got == 0 || errno != EINTR) {
      server_lost();
    }
  }
}

int server_call(int fd, enum request request, const void *body, size_t size) {
  struct {
    int32_t result;
    uint32_t complaint_size;
  } reply;
  server_send(fd, request, body, size);
  server_read(fd, &reply, sizeof reply);
  if (reply.complaint_size > 0) {
    char *complaint = allocate(reply.complaint_size + (size_t)1);
    server_read(fd, complaint, reply.complaint_size);
    die(BAD_INPUT, "%s", complaint);
  }
  return reply.result;
}

void *allocate(size_t size) {
  void *memory = calloc(1, size);
  if (!memory) {
    die(ENVIRONMENT, "out of memory");
  }
  return memory;
}

int fail(int result) {
  errno = -result;
  return result;
}

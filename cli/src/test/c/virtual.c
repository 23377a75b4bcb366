/* Stands before a libibumad, and makes virtual functions of the devices named in VIRTUAL. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* weft holds one port open at a time. */
static bool is_virtual;

int umad_open_port(const char *ca, int number) {
  int (*next)(const char *, int) = dlsym(RTLD_NEXT, "umad_open_port");
  is_virtual = strstr(getenv("VIRTUAL"), ca) != NULL;
  return next(ca, number);
}

int umad_register(int fd, int class, int version, uint8_t rmpp, long *methods) {
  int (*next)(int, int, int, uint8_t, long *) = dlsym(RTLD_NEXT, "umad_register");
  return is_virtual && (class & 0x7f) == 1 ? -EPERM : next(fd, class, version, rmpp, methods);
}

/*
 * Goes between weft and the library that attaches it to a served fabric. The switch next to the
 * local port then answers a Get of ARInfo, and each Set that is sent is a line on standard error.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

enum { CLASS = 1, METHOD = 3, STATUS = 4, HOP_COUNT = 7, ATTRIBUTE = 16 };
enum { DIRECTED_ROUTE = 0x81, SET = 0x02, GET_RESPONSE = 0x81, RETURNING = 0x80, AR_INFO = 0xff20 };

void *umad_get_mad(void *umad);

int umad_send(int fd, int agent, void *umad, int length, int timeout_ms, int retries) {
  int (*next)(int, int, void *, int, int, int) = dlsym(RTLD_NEXT, "umad_send");
  const unsigned char *mad = umad_get_mad(umad);
  if (mad[METHOD] == SET) {
    fputs("sent a Set\n", stderr);
  }
  return next(fd, agent, umad, length, timeout_ms, retries);
}

int umad_recv(int fd, void *umad, int *length, int timeout_ms) {
  int (*next)(int, void *, int *, int) = dlsym(RTLD_NEXT, "umad_recv");
  int agent = next(fd, umad, length, timeout_ms);
  unsigned char *mad = umad_get_mad(umad);
  if (agent >= 0 && mad[CLASS] == DIRECTED_ROUTE && mad[METHOD] == GET_RESPONSE &&
      mad[HOP_COUNT] == 1 && (mad[ATTRIBUTE] << 8 | mad[ATTRIBUTE + 1]) == AR_INFO) {
    mad[STATUS] = RETURNING;
    mad[STATUS + 1] = 0;
  }
  return agent;
}

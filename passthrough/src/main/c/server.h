/* Talking to the server. AttachProtocol.java describes the other end. */
#ifndef WEFT_SERVER_H
#define WEFT_SERVER_H

#include <stddef.h>
#include <stdint.h>

enum request { DESCRIBE, OPEN, COLLECT, REGISTER, UNREGISTER, SEND, HOLD_ISSM };

#define MAX_REQUEST_BYTES (64 << 20)

/* An end port of the fabric. */
struct place {
  uint32_t node;
  uint32_t port;
};

/*
 * None of these fails: without its server the process ends, with a message. OpenSM would answer an
 * error from umad_recv by trying again for ever.
 */
int server_connect(void);
void server_send(int fd, enum request request, const void *body, size_t size);
void server_read(int fd, void *buffer, size_t size);
_Noreturn void server_lost(void);

/* Sends a request and returns its result, which is a negative errno if it is refused. */
int server_call(int fd, enum request request, const void *body, size_t size);

/* Zeroed memory. */
void *allocate(size_t size);

/* Makes a negative errno a call's result in both the ways that libibumad does. */
int fail(int result);

#endif

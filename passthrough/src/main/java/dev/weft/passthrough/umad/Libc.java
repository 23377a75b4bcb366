package dev.weft.passthrough.umad;

/** The calls that open and close a device, such as issm. */
public interface Libc {
  int O_RDWR = 2;
  int O_NONBLOCK = 0x800;
  int O_CLOEXEC = 0x80000;

  int open(String path, int flags);

  int close(int fd);
}

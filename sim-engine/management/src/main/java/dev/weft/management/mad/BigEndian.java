package dev.weft.management.mad;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Numbers of three to eight bytes, most significant first. The usual sizes take one instruction.
 */
final class BigEndian {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private BigEndian() {}

  static long read(byte[] bytes, int at, int count) {
    if (count == Long.BYTES) {
      return readLong(bytes, at);
    }
    return count == Integer.BYTES ? readInt(bytes, at) : readOdd(bytes, at, count);
  }

  static void write(byte[] bytes, int at, int count, long value) {
    if (count == Long.BYTES) {
      writeLong(bytes, at, value);
    } else if (count == Integer.BYTES) {
      writeInt(bytes, at, (int) value);
    } else {
      writeOdd(bytes, at, count, value);
    }
  }

  private static long readLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  private static long readInt(byte[] bytes, int at) {
    return Integer.toUnsignedLong((int) INT.get(bytes, at));
  }

  private static long readOdd(byte[] bytes, int at, int count) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = value << Byte.SIZE | (bytes[at + i] & 0xFF);
    }
    return value;
  }

  private static void writeLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  private static void writeInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  private static void writeOdd(byte[] bytes, int at, int count, long value) {
    for (int i = 0; i < count; i++) {
      bytes[at + i] = (byte) (value >>> (Byte.SIZE * (count - 1 - i)));
    }
  }
}

package dev.weft.management.mad;

import java.util.Arrays;
import java.util.Objects;

/** A flyweight over some bytes of wire format, read and written through {@link Field}s. */
public final class Struct {
  private static final byte[] ZEROS = new byte[256];

  private final byte[] bytes;
  private final int offset;
  private final int length;

  public Struct(int length) {
    this(new byte[length], 0, length);
  }

  /** A view of the given bytes, not a copy. */
  public Struct(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  public int get(Field field) {
    return (int) field.read(bytes, offset, 0);
  }

  public long getLong(Field field) {
    return field.read(bytes, offset, 0);
  }

  /** Whether the field has any of the given bits set. */
  public boolean has(Field field, long bits) {
    return (getLong(field) & bits) != 0;
  }

  /** Whether any of the fields is other than 0. */
  public boolean hasAny(FieldSet fields) {
    return fields.isAnySetIn(bytes, offset);
  }

  public Struct set(Field field, long value) {
    field.write(bytes, offset, 0, value);
    return this;
  }

  public long get(Column column, int index) {
    return column.first().read(bytes, offset, bitsTo(column, index));
  }

  public Struct set(Column column, int index, long value) {
    column.first().write(bytes, offset, bitsTo(column, index), value);
    return this;
  }

  public void copyField(Field field, Struct source) {
    set(field, source.getLong(field));
  }

  public void copyFields(FieldSet fields, Struct source) {
    fields.copy(source.bytes, source.offset, bytes, offset);
  }

  public void copyFrom(Struct source) {
    copyFrom(source.bytes, source.offset);
  }

  public void copyFrom(byte[] source, int sourceOffset) {
    System.arraycopy(source, sourceOffset, bytes, offset, length);
  }

  public void copyTo(byte[] target, int targetOffset) {
    System.arraycopy(bytes, offset, target, targetOffset, length);
  }

  /** A view of some of these bytes. */
  public Struct slice(int from, int bytesLong) {
    Objects.checkFromIndexSize(from, bytesLong, length);
    return new Struct(bytes, offset + from, bytesLong);
  }

  public int length() {
    return length;
  }

  public boolean hasSameBytesAs(Struct other) {
    return Arrays.equals(
        bytes, offset, offset + length, other.bytes, other.offset, other.offset + other.length);
  }

  public Struct copy() {
    return new Struct(toByteArray(), 0, length);
  }

  public byte[] toByteArray() {
    return Arrays.copyOfRange(bytes, offset, offset + length);
  }

  /** Copies zeros, which is several times faster than the JVM's loop that fills a short array. */
  public void clear() {
    for (int done = 0; done < length; done += ZEROS.length) {
      System.arraycopy(ZEROS, 0, bytes, offset + done, Math.min(ZEROS.length, length - done));
    }
  }

  public Struct clear(FieldSet fields) {
    fields.clear(bytes, offset);
    return this;
  }

  public void fill(int value) {
    Arrays.fill(bytes, offset, offset + length, (byte) value);
  }

  private static int bitsTo(Column column, int index) {
    return Objects.checkIndex(index, column.length()) * column.strideBits();
  }
}

package dev.weft.management.mad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ROOT;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Peers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jnr.ffi.LibraryLoader;
import jnr.ffi.LibraryOption;
import jnr.ffi.annotations.In;

/** The stock tools' MAD library. All that it is told of our fields is their names. */
final class Libibmad {
  /** The C functions, whose names are these in snake case. */
  public interface Functions {
    String madFieldName(int field);

    void madDecodeField(@In byte[] buffer, int field, byte[] value);

    void madEncodeField(byte[] buffer, int field, @In byte[] value);

    void madDumpVal(int field, byte[] text, int capacity, @In byte[] value);
  }

  private static final Pattern ENUM = Pattern.compile("enum\\s*\\w*\\s*\\{([^}]*)}");
  private static final Pattern ENUMERATOR =
      Pattern.compile("(\\w+)(?:\\s*=\\s*\\(?(\\w+)(?:\\s*<<\\s*(\\d+))?)?[^,]*");
  private static final int ARRAY_BYTES = 64;

  private final Map<String, Integer> constants = new HashMap<>();
  private final Functions library;

  Libibmad() throws IOException {
    readEnums(Files.readString(Peers.header("infiniband/mad.h")));
    library =
        LibraryLoader.create(Functions.class)
            .library(Peers.library("libibumad.so.3").toString())
            .library(Peers.library("libibmad.so.5").toString())
            .mapper((name, context) -> name.replaceAll("(?=[A-Z])", "_").toLowerCase(ROOT))
            .option(LibraryOption.IgnoreError, true)
            .failImmediately()
            .load();
  }

  private void readEnums(String header) {
    Matcher body = ENUM.matcher(header.replaceAll("(?s)/\\*.*?\\*/", ""));
    while (body.find()) {
      int value = -1;
      for (Matcher entry = ENUMERATOR.matcher(body.group(1)); entry.find(); ) {
        value = entry.group(2) == null ? value + 1 : evaluate(entry.group(2), entry.group(3));
        constants.put(entry.group(1), value);
      }
    }
  }

  private int evaluate(String operand, String shift) {
    int value = Character.isDigit(operand.charAt(0)) ? Integer.decode(operand) : constant(operand);
    return shift == null ? value : value << Integer.parseInt(shift);
  }

  /** The value of an enumerator in mad.h. */
  int constant(String name) {
    return requireNonNull(constants.get(name), name);
  }

  /**
   * Finds the field that is printed under a name.
   *
   * @param family matches the start of its enumerator, since several attributes may use one name
   */
  int field(String family, String name) {
    List<Integer> found =
        constants.keySet().stream()
            .filter(Pattern.compile("IB_(" + family + ")_\\w+_F").asMatchPredicate())
            .map(constants::get)
            .filter(field -> name.equals(library.madFieldName(field)))
            .distinct()
            .toList();
    assertThat(found).as("libibmad's IB_%s fields named %s", family, name).hasSize(1);
    return found.get(0);
  }

  long get(byte[] buffer, int field) {
    return littleEndian(getArray(buffer, field)).getLong();
  }

  byte[] getArray(byte[] buffer, int field) {
    byte[] value = new byte[ARRAY_BYTES];
    library.madDecodeField(buffer, field, value);
    return value;
  }

  /** The value must fit, or its high bits may spill into the next field. */
  void set(byte[] buffer, int field, long value) {
    library.madEncodeField(buffer, field, bytes(value));
  }

  /** A field's value as the stock tools print it. */
  String print(int field, long value) {
    byte[] text = new byte[4096];
    library.madDumpVal(field, text, text.length, bytes(value));
    return new String(text, UTF_8).split("\0", 2)[0].strip();
  }

  private static byte[] bytes(long value) {
    return littleEndian(new byte[Long.BYTES]).putLong(value).array();
  }

  /** On such a host, eight bytes serve whether the library takes them for 32 bits or 64. */
  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}

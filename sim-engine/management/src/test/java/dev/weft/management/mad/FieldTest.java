package dev.weft.management.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Fields of any position and width, against reading and writing one bit at a time. */
class FieldTest {
  private static final int BASE = 3;
  private static final int LENGTH = 24;
  private static final int BUFFER = BASE + LENGTH + 2;

  @Provide
  Arbitrary<Field> fields() {
    return Combinators.combine(
            Arbitraries.integers().between(0, 128), Arbitraries.integers().between(1, 64))
        .filter((offset, bits) -> offset % 8 + bits <= 64)
        .as((offset, bits) -> new Field("Any", offset, bits));
  }

  @Property(seed = "1", tries = 2000, edgeCases = EdgeCasesMode.NONE)
  void readsItsOwnBits(@ForAll("fields") Field field, @ForAll @Size(BUFFER) byte[] bytes) {
    assertThat(view(bytes).getLong(field)).isEqualTo(read(bytes, field.bitOffset(), field.bits()));
  }

  @Property(seed = "1", tries = 2000, edgeCases = EdgeCasesMode.NONE)
  void writesItsOwnBitsAndNoOthers(
      @ForAll("fields") Field field, @ForAll @Size(BUFFER) byte[] bytes, @ForAll long value) {
    byte[] expected = written(bytes, field.bitOffset(), field.bits(), value);

    view(bytes).set(field, value & field.max());

    assertThat(bytes).isEqualTo(expected);
  }

  @Property(seed = "1")
  void refusesAValueThatDoesNotFit(
      @ForAll("fields") Field field, @ForAll @Size(BUFFER) byte[] bytes) {
    Assume.that(field.bits() < 64);
    byte[] before = bytes.clone();

    assertThatIllegalArgumentException().isThrownBy(() -> view(bytes).set(field, field.max() + 1));
    assertThatIllegalArgumentException().isThrownBy(() -> view(bytes).set(field, -1));
    assertThat(bytes).isEqualTo(before);
  }

  @Property(seed = "1", tries = 2000, edgeCases = EdgeCasesMode.NONE)
  void aColumnRepeatsItsFieldAtItsStride(
      @ForAll @IntRange(min = 1, max = 16) int bits,
      @ForAll @IntRange(max = 7) int gap,
      @ForAll @IntRange(max = 7) int index,
      @ForAll @Size(BUFFER) byte[] bytes,
      @ForAll long value) {
    Column column = new Column(new Field("Any", gap, bits), gap + bits, 8);
    int offset = index * (gap + bits) + gap;
    byte[] expected = written(bytes, offset, bits, value);

    assertThat(view(bytes).get(column, index)).isEqualTo(read(bytes, offset, bits));
    view(bytes).set(column, index, value & column.first().max());
    assertThat(bytes).isEqualTo(expected);
  }

  @Property(seed = "1")
  void clearingAViewLeavesItsSurroundings(
      @ForAll @IntRange(max = 9) int offset, @ForAll @IntRange(max = 700) int length) {
    byte[] bytes = new byte[offset + length + 2];
    Arrays.fill(bytes, (byte) 1);
    byte[] expected = bytes.clone();
    Arrays.fill(expected, offset, offset + length, (byte) 0);

    new Struct(bytes, offset, length).clear();

    assertThat(bytes).isEqualTo(expected);
  }

  @Property(seed = "1")
  void aSetOfFieldsActsAsEachOfThem(
      @ForAll @Size(max = 5) List<@From("fields") Field> fields,
      @ForAll @Size(BUFFER) byte[] bytes,
      @ForAll @Size(BUFFER) byte[] source) {
    FieldSet set = FieldSet.of(fields.toArray(Field[]::new));
    byte[] expected = bytes.clone();

    fields.forEach(field -> view(expected).copyField(field, view(source)));
    view(bytes).copyFields(set, view(source));
    assertThat(bytes).isEqualTo(expected);

    assertThat(view(bytes).hasAny(set))
        .isEqualTo(fields.stream().anyMatch(field -> view(bytes).getLong(field) != 0));

    fields.forEach(field -> view(expected).set(field, 0));
    view(bytes).clear(set);
    assertThat(bytes).isEqualTo(expected);
    assertThat(view(bytes).hasAny(set)).isFalse();
  }

  @Example
  void refusesWhatLiesOutOfReach() {
    assertThatIllegalArgumentException().isThrownBy(() -> new Field("NineBytes", 1, 64));
    assertThatIllegalArgumentException().isThrownBy(() -> new Field("Empty", 0, 0));
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> new Struct(LENGTH).get(Column.packed("Any", 8, 4), 4));
  }

  private static Struct view(byte[] bytes) {
    return new Struct(bytes, BASE, LENGTH);
  }

  private static long read(byte[] bytes, int offset, int bits) {
    long value = 0;
    for (int bit = offset; bit < offset + bits; bit++) {
      value = (value << 1) | ((bytes[BASE + bit / 8] >> (7 - bit % 8)) & 1);
    }
    return value;
  }

  private static byte[] written(byte[] bytes, int offset, int bits, long value) {
    byte[] result = bytes.clone();
    for (int bit = offset; bit < offset + bits; bit++) {
      boolean set = ((value >>> (offset + bits - 1 - bit)) & 1) != 0;
      int mask = 0x80 >> (bit % 8);
      int index = BASE + bit / 8;
      result[index] = (byte) (set ? result[index] | mask : result[index] & ~mask);
    }
    return result;
  }
}

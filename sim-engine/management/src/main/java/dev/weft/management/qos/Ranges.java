package dev.weft.management.qos;

import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.opensm.CNumbers;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.tree.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Some unsigned numbers, written as in {@code 0x10-0x1f, 64}. */
public record Ranges(List<Range> ranges) {
  static final Ranges NONE = new Ranges(List.of());
  static final ValueType<Ranges> NUMBERS = type(-1L);

  /** As in OpenSM, the bit for full membership does not count. */
  static final ValueType<Ranges> P_KEYS = type(PartitionKeys.partition(PartitionKeys.DEFAULT));

  /** Both ends are included, and may be given in either order. */
  public record Range(long first, long last) {
    static Range between(long one, long other) {
      return Long.compareUnsigned(one, other) <= 0 ? new Range(one, other) : new Range(other, one);
    }

    @Override
    public String toString() {
      return first == last ? "0x%x".formatted(first) : "0x%x-0x%x".formatted(first, last);
    }
  }

  public boolean isEmpty() {
    return ranges.isEmpty();
  }

  public boolean contains(long number) {
    for (Range range : ranges) {
      if (Long.compareUnsigned(range.first, number) <= 0
          && Long.compareUnsigned(number, range.last) <= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * As a rule's condition: none admits every query, and any other needs the query to have a value.
   */
  boolean admits(OptionalLong asked) {
    return isEmpty() || (asked.isPresent() && contains(asked.getAsLong()));
  }

  static List<Range> parse(String text, Location location) {
    List<Range> ranges = new ArrayList<>();
    for (String item : text.split(",", -1)) {
      String[] ends = item.split("-", 2);
      OptionalLong first = CNumbers.parse(ends[0].strip());
      OptionalLong last = CNumbers.parse(ends[ends.length - 1].strip());
      if (first.isEmpty() || last.isEmpty()) {
        throw location.error(
            "expected a number or a range such as 0x10-0x1f, but found " + Quotes.of(item.strip()));
      }
      ranges.add(Range.between(first.getAsLong(), last.getAsLong()));
    }
    return ranges;
  }

  private static ValueType<Ranges> type(long mask) {
    return ValueType.listOf(ValueType.scalar("numbers or ranges, such as 0x10-0x1f", Ranges::parse))
        .map(
            lists ->
                new Ranges(
                    lists.stream()
                        .flatMap(List::stream)
                        .map(range -> Range.between(range.first & mask, range.last & mask))
                        .toList()));
  }
}

package dev.weft.topology.hostlist;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a set of names as a hostlist, such as {@code io1,node[01-18,20]}. */
public final class HostlistFolding {
  /** Only a trailing number is folded, since old releases of Slurm read nothing else. */
  private static final Pattern NUMBERED = Pattern.compile("(.*[^0-9])([0-9]{1,9})");

  private HostlistFolding() {}

  public static String of(Collection<String> names) {
    Set<String> terms = new TreeSet<>();
    Map<String, List<NumberRange>> numbers = new TreeMap<>();
    for (String name : new HashSet<>(names)) {
      Matcher parts = NUMBERED.matcher(name);
      if (parts.matches()) {
        long number = Long.parseLong(parts.group(2));
        numbers
            .computeIfAbsent(parts.group(1), prefix -> new ArrayList<>())
            .add(new NumberRange(number, number, parts.group(2).length()));
      } else {
        terms.add(name);
      }
    }
    numbers.forEach(
        (prefix, ranges) ->
            terms.add(prefix + (ranges.size() == 1 ? ranges.get(0) : bracket(ranges))));
    return String.join(",", terms);
  }

  private static String bracket(List<NumberRange> numbers) {
    numbers.sort(Comparator.comparingInt(NumberRange::width).thenComparingLong(NumberRange::low));
    return NameRun.fold(numbers, HostlistFolding::join).stream()
        .map(
            range ->
                range.format(range.low())
                    + (range.size() == 1 ? "" : "-" + range.format(range.high())))
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static Optional<NumberRange> join(NumberRange first, NumberRange next) {
    return first.isFollowedBy(next)
        ? Optional.of(new NumberRange(first.low(), next.high(), first.width()))
        : Optional.empty();
  }
}

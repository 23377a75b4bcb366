package dev.weft.topology.hostlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names that follow one another so regularly that one hostlist term stands for them, in order. */
public final class NameRun {
  private static final Pattern NUMBER =
      Pattern.compile("(?<!\\d)\\d{1," + Hostlist.MAX_DIGITS + "}(?!\\d)");

  private final List<String> texts;
  private final List<NumberRange> numbers;
  private final long size;

  private NameRun(List<String> texts, List<NumberRange> numbers, long size) {
    this.texts = texts;
    this.numbers = numbers;
    this.size = size;
  }

  public static NameRun of(String name) {
    List<String> texts = new ArrayList<>(3);
    List<NumberRange> numbers = new ArrayList<>(2);
    int end = 0;
    for (Matcher digits = NUMBER.matcher(name); digits.find(); end = digits.end()) {
      long number = Long.parseLong(digits.group());
      texts.add(name.substring(end, digits.start()));
      numbers.add(new NumberRange(number, number, digits.group().length()));
    }
    texts.add(name.substring(end));
    return new NameRun(texts, numbers, 1);
  }

  /** Joins neighbours, and then the results, until no two can be joined. */
  public static <T> List<T> fold(List<T> items, BiFunction<T, T, Optional<T>> join) {
    List<T> folded = new ArrayList<>();
    for (T item : items) {
      int last = folded.size() - 1;
      Optional<T> joined = last < 0 ? Optional.empty() : join.apply(folded.get(last), item);
      joined.ifPresentOrElse(both -> folded.set(last, both), () -> folded.add(item));
    }
    return folded.size() == items.size() ? folded : fold(folded, join);
  }

  /** The text around the numbers. Only runs with the same outline can be joined. */
  public List<String> outline() {
    return List.copyOf(texts);
  }

  /** These names and then the next, if one term can say that. */
  public Optional<NameRun> join(NameRun next) {
    if (!texts.equals(next.texts) || size + next.size > Hostlist.MAX_NAMES) {
      return Optional.empty();
    }
    // Brackets to the left count slowest, so only the first that varies can be extended.
    for (int i = 0; i < numbers.size(); i++) {
      NumberRange mine = numbers.get(i);
      NumberRange theirs = next.numbers.get(i);
      if (mine.isFollowedBy(theirs) && after(i).equals(next.after(i))) {
        List<NumberRange> joined = new ArrayList<>(numbers);
        joined.set(i, new NumberRange(mine.low(), theirs.high(), mine.width()));
        return Optional.of(new NameRun(texts, joined, size + next.size));
      }
      if (mine.size() > 1 || !mine.equals(theirs)) {
        break;
      }
    }
    return Optional.empty();
  }

  private List<NumberRange> after(int index) {
    return numbers.subList(index + 1, numbers.size());
  }

  @Override
  public String toString() {
    StringBuilder term = new StringBuilder(texts.get(0));
    for (int i = 0; i < numbers.size(); i++) {
      term.append(numbers.get(i)).append(texts.get(i + 1));
    }
    return term.toString();
  }
}

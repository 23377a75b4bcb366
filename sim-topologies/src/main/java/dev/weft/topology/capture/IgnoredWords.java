package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.input.Location;
import dev.weft.topology.text.Words;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Skips the words in a net file that ibsim ignores, and warns of them once. */
final class IgnoredWords {
  private @Nullable Location first;
  private String firstWord = "";
  private int count;

  /** Takes one word, which ends where a comment or another option begins. */
  void skip(LineCursor in) {
    int start = in.position();
    String word = in.token().split("[#,]", -1)[0];
    // A quote belongs to a node's name, so this is two lines run together or half of one.
    if (word.contains("\"")) {
      in.moveTo(start);
      throw in.expected("a comment or the end of the line");
    }
    in.moveTo(start + Math.max(1, word.length()));
    if (!word.isEmpty() && count++ == 0) {
      first = in.location();
      firstWord = word;
    }
  }

  void skipToComment(LineCursor in) {
    while (in.hasMore() && in.peek() != '#') {
      skip(in);
    }
  }

  void report(Consumer<String> warnings) {
    if (first == null) {
      return;
    }
    String more = count == 1 ? "" : " and " + Words.count(count - 1, "more word");
    String remedy =
        Rate.named(firstWord)
            .map(rate -> "; to give a rate, end the line with '# lid 0 " + rate + "'")
            .orElse("");
    warnings.accept(
        "%s: ignored '%s'%s, as ibsim does%s"
            .formatted(first, LineCursor.excerpt(firstWord), more, remedy));
  }
}

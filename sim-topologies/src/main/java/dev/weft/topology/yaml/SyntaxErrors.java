package dev.weft.topology.yaml;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.ReaderException;

/** Rewords SnakeYAML's complaints for someone who has a file to mend. */
final class SyntaxErrors {
  private static final String NO_BREAK_SPACE = "\u00A0";

  private SyntaxErrors() {}

  static InputException explain(YAMLException error, String text, String source) {
    if (error instanceof MarkedYAMLException marked) {
      return explainMarked(marked, text, source);
    }
    if (error instanceof ReaderException unprintable) {
      int character = unprintable.getCodePoint();
      long line = text.substring(0, text.indexOf(character) + 1).lines().count();
      return new InputException(
          new Location(source, (int) line),
          "YAML does not allow the control character U+%04X".formatted(character));
    }
    return Location.of(source).error("not valid YAML: " + error.getMessage());
  }

  private static InputException explainMarked(
      MarkedYAMLException error, String text, String source) {
    String problem = String.valueOf(error.getProblem()).replaceAll("\\p{Cc}", "");
    String context = String.valueOf(error.getContext());
    Mark opening = error.getContextMark();
    Mark mark = error.getProblemMark();
    String cause;
    if (problem.contains("(TAB)")) {
      cause = "YAML does not allow a tab here; use spaces";
    } else if (context.contains("quoted scalar") && problem.contains("unexpected")) {
      mark = opening;
      cause = "this quote is never closed";
    } else if (context.contains("simple key")) {
      mark = opening;
      cause =
          "expected 'key: value', with a space after the colon and at most 1,024 characters before it";
    } else if (context.contains("flow mapping") || context.contains("flow sequence")) {
      String brackets = context.contains("mapping") ? "{ }" : "[ ]";
      cause =
          "%s; close the %s opened on line %d, and inside it put quotes around any text with [ ] , or :"
              .formatted(problem, brackets, opening.getLine() + 1);
    } else if (problem.contains("mapping values are not allowed")) {
      cause = "unexpected ': '; check the indentation, and put quotes around text that contains it";
    } else if (problem.contains("expected <block end>")) {
      cause =
          "this does not fit the block that starts on line %d; check the indentation, and put quotes around text that starts with [ or {"
              .formatted(opening.getLine() + 1);
    } else {
      cause = problem;
    }
    if (text.lines()
        .skip(Math.max(0, mark.getLine() - 1))
        .limit(2)
        .anyMatch(line -> line.contains(NO_BREAK_SPACE))) {
      cause += "; this line or the one before has a no-break space, which YAML takes for a letter";
    }
    return new InputException(
        new Location(source, mark.getLine() + 1).in(text), "not valid YAML: " + cause);
  }
}

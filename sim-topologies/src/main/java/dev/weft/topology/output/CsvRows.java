package dev.weft.topology.output;

import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Writes a table for spreadsheets and scripts. */
public final class CsvRows {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

  /** What a spreadsheet would take for a formula, a number, a truth value or a date. */
  private static final Pattern NOT_TEXT =
      Pattern.compile(
          "(?is)[=+@'\\s-].*|[\\d.][\\d.e+-]*|true|false"
              + "|[\\d.-]*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
              + "|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)[\\d.-]*");

  private CsvRows() {}

  public static void write(Appendable out, Object... cells) throws IOException {
    FORMAT.printRecord(out, cells);
  }

  /** Marks a user's text with an apostrophe, if a spreadsheet would take it for anything else. */
  public static String text(String cell) {
    return NOT_TEXT.matcher(cell).matches() ? "'" + cell : cell;
  }
}

package dev.weft.session.scenario.job;

import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.io.Reader;

/** Cuts a GOAL file into words, signs and line ends, and leaves its comments out. */
final class GoalTokens {
  static final String END_OF_LINE = "\n";
  static final String END_OF_FILE = "";

  private static final int LONGEST_WORD = 255;
  private static final int MOST_DIGITS = 18;

  /** What txt2bin writes begins with this. */
  private static final int COOKIE = 0x7f;

  private final Reader in;
  private final Location source;
  private final char[] buffer = new char[1 << 16];
  private final StringBuilder word = new StringBuilder();
  private int position;
  private int limit;
  private int line = 1;
  private int tokenLine = 1;
  private String token = END_OF_FILE;

  GoalTokens(Reader in, Location source) throws IOException {
    this.in = in;
    this.source = source;
    take();
  }

  String peek() {
    return token;
  }

  int line() {
    return tokenLine;
  }

  Location location() {
    return source.atLine(tokenLine);
  }

  String take() throws IOException {
    String taken = token;
    token = scan();
    return taken;
  }

  boolean takeIf(String wanted) throws IOException {
    boolean isThere = token.equals(wanted);
    if (isThere) {
      take();
    }
    return isThere;
  }

  void require(String wanted) throws IOException {
    if (!takeIf(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  void skipEmptyLines() throws IOException {
    while (token.equals(END_OF_LINE)) {
      take();
    }
  }

  /** {@code what} completes "expected ...". */
  long takeNumber(String what, long most) throws IOException {
    boolean isNumber = !token.isEmpty() && token.length() <= MOST_DIGITS;
    for (int i = 0; isNumber && i < token.length(); i++) {
      isNumber = isDigit(token.charAt(i));
    }
    if (!isNumber || Long.parseLong(token) > most) {
      throw expected(what + ", as a whole number from 0 to " + Words.number(most));
    }
    return Long.parseLong(take());
  }

  boolean isAtName() {
    return !token.isEmpty() && isLetter(token.charAt(0));
  }

  InputException expected(String what) {
    return location()
        .error(
            "expected "
                + what
                + ", but found "
                + switch (token) {
                  case END_OF_FILE -> "the end of the file";
                  case END_OF_LINE -> "the end of the line";
                  default -> Quotes.of(token);
                });
  }

  private String scan() throws IOException {
    int first = firstOfToken();
    if (first < 0) {
      return END_OF_FILE;
    }
    if (first == 0 || first == COOKIE) {
      throw source.error(
          "this is binary, not text; give the GOAL file that txt2bin reads, not the one that it writes");
    }
    word.setLength(0);
    word.append((char) first);
    // A number ends before its unit, as in 8b.
    boolean isName = isLetter(first);
    boolean isNumber = isDigit(first) || first == '-';
    while ((isName || isNumber)
        && (isDigit(next()) || (isName ? isLetter(next()) : next() == '.'))) {
      if (word.append((char) read()).length() > LONGEST_WORD) {
        throw location().error("a word is longer than the limit of 255 characters");
      }
    }
    return word.toString();
  }

  private int firstOfToken() throws IOException {
    while (true) {
      tokenLine = line;
      int first = read();
      if (first == '/' && next() == '/') {
        while (next() >= 0 && next() != '\n') {
          read();
        }
      } else if (first == '/' && next() == '*') {
        skipComment();
      } else if (first != ' ' && first != '\t' && first != '\r') {
        return first;
      }
    }
  }

  private void skipComment() throws IOException {
    read();
    for (int last = read(); last != '*' || next() != '/'; last = read()) {
      if (last < 0) {
        throw location().error("this comment is never closed");
      }
    }
    read();
  }

  private int read() throws IOException {
    int taken = next();
    position++;
    line += taken == '\n' ? 1 : 0;
    return taken;
  }

  private int next() throws IOException {
    if (position >= limit && limit >= 0) {
      limit = in.read(buffer);
      position = 0;
    }
    return limit < 0 ? -1 : buffer[position];
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }
}

package dev.weft.topology.capture;

import dev.weft.topology.Rate;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.nio.charset.StandardCharsets;

/** Walks through a text one line at a time. Nothing reads past the end of the current line. */
final class LineCursor {
  static final int NOT_FOUND = -1;

  private static final int QUOTED_IN_ERRORS = 30;
  private static final int GUID_DIGITS = 16;
  private static final String SURROGATE_PAIR = "[\\x{10000}-\\x{10FFFF}]";

  /** Text copied from a web page or a mail has these. */
  private static final byte NO_BREAK_SPACE = (byte) 0xA0;

  private final String text;

  /** One byte for each char of the text. A cold JVM scans an array much faster than a String. */
  private final byte[] bytes;

  private final String source;
  private int nextLine;
  private int lineNumber;
  private int start;
  private int end;
  private int at;
  private Rate lastRate = Rate.DEFAULT;
  private String lastRateText = lastRate.toString();

  LineCursor(String text, String source) {
    this.text = text;
    this.source = source;
    byte[] latin1 = text.getBytes(StandardCharsets.ISO_8859_1);
    this.bytes =
        latin1.length == text.length()
            ? latin1
            : text.replaceAll(SURROGATE_PAIR, "??").getBytes(StandardCharsets.ISO_8859_1);
  }

  /** Moves to the next line that is not blank, leaving out the white space around it. */
  boolean nextLine() {
    while (nextLine < bytes.length) {
      at = nextLine;
      end = endOfLine(bytes, at);
      nextLine =
          end + (end + 1 < bytes.length && bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
      lineNumber++;
      while (end > at && isSpace(bytes[end - 1])) {
        end--;
      }
      if (hasMore()) {
        start = at;
        return true;
      }
    }
    return false;
  }

  String line() {
    return text.substring(start, end);
  }

  /** What lies between two positions, of any line. */
  String between(int from, int to) {
    return text.substring(from, to);
  }

  Location location() {
    return new Location(source, lineNumber);
  }

  int position() {
    return at;
  }

  void moveTo(int position) {
    at = position;
  }

  /** Skips white space and tells whether the line goes on. */
  boolean hasMore() {
    return peek() != '\n';
  }

  /** The next character that is not white space, or a newline at the end of the line. */
  int peek() {
    for (; at < end; at++) {
      byte c = bytes[at];
      if (c > ' ' || !isSpace(c)) {
        return c;
      }
    }
    return '\n';
  }

  boolean atDigit() {
    return isDigit(peek());
  }

  boolean take(char wanted) {
    boolean found = peek() == wanted;
    if (found) {
      at++;
    }
    return found;
  }

  /** Takes {@code word} unless it is only the beginning of a longer one. */
  boolean take(String word) {
    if (peek() != word.charAt(0) || !text.startsWith(word, at)) {
      return false;
    }
    int after = at + word.length();
    if (after < end && isWordPart(bytes[after - 1]) && isWordPart(bytes[after])) {
      return false;
    }
    at = after;
    return true;
  }

  void expect(char wanted) {
    if (!take(wanted)) {
      throw expected("'" + wanted + "'");
    }
  }

  /** Where {@code wanted} next stands in this line. */
  int find(char wanted) {
    for (int i = at; i < end; i++) {
      if (bytes[i] == wanted) {
        return i;
      }
    }
    return NOT_FOUND;
  }

  int findLast(char wanted) {
    for (int i = end - 1; i >= at; i--) {
      if (bytes[i] == wanted) {
        return i;
      }
    }
    return NOT_FOUND;
  }

  /** Takes the text up to a closing character that was found, and steps over that character. */
  String upTo(int closing, String what) {
    if (closing == NOT_FOUND) {
      at = end;
      throw expected(what);
    }
    String taken = text.substring(at, closing);
    at = closing + 1;
    return taken;
  }

  String quoted(String what) {
    if (!take('"')) {
      throw expected(what + " in double quotes");
    }
    return upTo(find('"'), "a closing quote");
  }

  /** Takes everything up to the next white space. */
  String token() {
    int from = hasMore() ? at : end;
    while (at < end && !isSpace(bytes[at])) {
      at++;
    }
    return text.substring(from, at);
  }

  /** Takes a run of letters and digits, which may be empty. */
  String word() {
    int from = hasMore() ? at : end;
    while (at < end && isWordPart(bytes[at])) {
      at++;
    }
    return text.substring(from, at);
  }

  /** Takes a run of letters, which may be empty. */
  String letters() {
    int from = hasMore() ? at : end;
    while (at < end && isWordPart(bytes[at]) && !isDigit(bytes[at])) {
      at++;
    }
    return text.substring(from, at);
  }

  /** Takes a rate such as {@code 4xHDR}, which is nearly always the same as the last one. */
  Rate rate() {
    if (!take(lastRateText)) {
      String token = token();
      lastRateText = token.endsWith("x") ? token + token() : token;
      lastRate = Rate.parse(lastRateText, location());
    }
    return lastRate;
  }

  String rest() {
    return hasMore() ? text.substring(at, end) : "";
  }

  /** Takes a decimal number, or a hexadecimal one after {@code 0x}, of up to 64 bits. */
  long number(String what) {
    if (!atDigit()) {
      throw expected(what);
    }
    if (atHexPrefix()) {
      return hex(what);
    }
    int from = at;
    long value = 0;
    while (at < end && isDigit(bytes[at]) && value < Long.MAX_VALUE / 10) {
      value = value * 10 + (bytes[at++] - '0');
    }
    return endOfNumber(from, value, what);
  }

  int number(String what, int min, int max) {
    long value = number(what);
    if (value < min || value > max) {
      throw error(what + " is " + min + " to " + max + ", not " + Long.toUnsignedString(value));
    }
    return (int) value;
  }

  /** Takes hexadecimal digits, with or without {@code 0x}. */
  long hex(String what) {
    int from = hasMore() ? at : end;
    if (atHexPrefix()) {
      at += 2;
    }
    int first = at;
    long value = 0;
    int limit = Math.min(end, first + GUID_DIGITS);
    for (int digit; at < limit && (digit = hexDigit(bytes[at])) >= 0; at++) {
      value = value << 4 | digit;
    }
    if (at == first) {
      throw expected(what);
    }
    return endOfNumber(from, value, what);
  }

  /** Whether there is nothing but the digits of a GUID between here and {@code closing}. */
  boolean isHexUpTo(int closing) {
    int first = atHexPrefix() ? at + 2 : at;
    for (int i = first; i < closing; i++) {
      if (hexDigit(bytes[i]) < 0) {
        return false;
      }
    }
    return closing > first && closing - first <= GUID_DIGITS;
  }

  InputException expected(String what) {
    String rest = rest();
    if (rest.isEmpty()) {
      boolean lastLine = nextLine >= text.length();
      return error(
          "expected " + what + ", but the " + (lastLine ? "file is cut off" : "line ends"));
    }
    return error("expected " + what + ", not '" + excerpt(rest) + "'");
  }

  InputException error(String cause) {
    return location().error(cause);
  }

  /** The beginning of a user's text, fit to be shown in a message. */
  static String excerpt(String input) {
    String text = Quotes.withoutKeys(input);
    String shown = text.substring(0, Math.min(text.length(), QUOTED_IN_ERRORS));
    return shown.replaceAll("\\p{Cc}", " ") + (shown.length() < text.length() ? "..." : "");
  }

  private long endOfNumber(int from, long value, String what) {
    if (at < end && isWordPart(bytes[at])) {
      at = from;
      throw expected(what);
    }
    return value;
  }

  private boolean atHexPrefix() {
    return at + 1 < end && bytes[at] == '0' && (bytes[at + 1] == 'x' || bytes[at + 1] == 'X');
  }

  private static int endOfLine(byte[] bytes, int from) {
    int i = from;
    while (i < bytes.length && (bytes[i] > '\r' || (bytes[i] != '\n' && bytes[i] != '\r'))) {
      i++;
    }
    return i;
  }

  private static int hexDigit(int c) {
    int lower = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
  }

  private static boolean isSpace(byte c) {
    return (c >= 0 && c <= ' ') || c == NO_BREAK_SPACE;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(int c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }
}

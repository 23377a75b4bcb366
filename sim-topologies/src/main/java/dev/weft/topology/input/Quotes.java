package dev.weft.topology.input;

import java.util.regex.Pattern;

/** Repeats input in a message, without harm to a terminal or a secret. */
public final class Quotes {
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]");

  /** A slip such as a missing space can put an M_Key or an SM_Key into any other text. */
  private static final Pattern AFTER_KEY =
      Pattern.compile("(?is)((?:m|sa)[_-]?keys?[\\s:=\\[\"']+)\\w.*");

  private static final Pattern HEXADECIMAL = Pattern.compile("\\b(0[xX]|(?=\\d{7})).+");
  private static final int QUOTED_CHARACTERS = 80;

  private Quotes() {}

  /** On one line, cut short and with invisible characters spelled out. */
  public static String of(String input) {
    String text = withoutKeys(input);
    String shown =
        text.length() > QUOTED_CHARACTERS ? text.substring(0, QUOTED_CHARACTERS) + "..." : text;
    return "'"
        + INVISIBLE
            .matcher(shown)
            .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)))
        + "'";
  }

  /** For input in which a hexadecimal or long number may be a secret that has strayed. */
  public static String withoutHex(String input) {
    return of(HEXADECIMAL.matcher(input).replaceFirst("$1..."));
  }

  /** The text, cut off where an M_Key or an SM_Key would follow. */
  public static String withoutKeys(String input) {
    return AFTER_KEY.matcher(TypedKeys.in(input).hideIn(input)).replaceFirst("$1...");
  }
}

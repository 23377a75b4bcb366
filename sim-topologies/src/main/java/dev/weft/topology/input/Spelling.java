package dev.weft.topology.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
  /** Bounds the work that one absurdly long word can cause. */
  private static final int COMPARED_CHARACTERS = 64;

  private Spelling() {}

  /** Returns {@code "; did you mean 'x'?"} for the nearest valid word, or "" if none is near. */
  public static String hint(String typed, Collection<String> valid) {
    String folded = fold(typed);
    return valid.stream()
        .min(Comparator.comparingInt(word -> editDistance(folded, fold(word))))
        .filter(word -> editDistance(folded, fold(word)) <= Math.max(2, folded.length() / 2))
        .map(word -> "; did you mean '" + word + "'?")
        .orElse("");
  }

  /** Whether a word is one of the valid ones but for letter case and a slip of the finger. */
  public static boolean isSlip(String typed, Collection<String> valid) {
    String folded = fold(typed);
    return valid.stream()
        .anyMatch(word -> editDistance(folded, fold(word)) <= (word.length() + 1) / 5);
  }

  private static String fold(String word) {
    return word.substring(0, Math.min(word.length(), COMPARED_CHARACTERS)).toLowerCase(Locale.ROOT);
  }

  static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}

package dev.weft.session.events;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Files each search under a short piece of its pattern, so that a line is compared with few of
 * them, however many there are.
 */
final class SearchIndex {
  private static final int PIECE_LENGTH = 6;

  private final Map<String, Set<LineSearch>> byPiece = new HashMap<>();
  private final Map<LineSearch, String> pieces = new HashMap<>();
  private final int[] countsByLength = new int[PIECE_LENGTH + 1];

  void add(LineSearch search) {
    String rarest =
        search.literals().stream()
            .flatMap(SearchIndex::piecesOf)
            .min(
                Comparator.comparingInt(
                    (String piece) -> byPiece.getOrDefault(piece, Set.of()).size()))
            .orElse("");
    pieces.put(search, rarest);
    countsByLength[rarest.length()]++;
    byPiece.computeIfAbsent(rarest, unseen -> new HashSet<>()).add(search);
  }

  void remove(LineSearch search) {
    String piece = requireNonNull(pieces.remove(search));
    countsByLength[piece.length()]--;
    byPiece.computeIfPresent(
        piece, (same, searches) -> searches.remove(search) && searches.isEmpty() ? null : searches);
  }

  /** Every search that the line may match, some perhaps more than once. */
  void forEachCandidate(String line, Consumer<LineSearch> action) {
    for (int length = 0; length <= PIECE_LENGTH; length++) {
      for (int from = 0; countsByLength[length] > 0 && from + length <= line.length(); from++) {
        byPiece.getOrDefault(line.substring(from, from + length), Set.of()).forEach(action);
      }
    }
  }

  /** A short literal is one piece. */
  private static Stream<String> piecesOf(String literal) {
    int length = Math.min(PIECE_LENGTH, literal.length());
    return IntStream.rangeClosed(0, literal.length() - length)
        .filter(from -> length > 0)
        .mapToObj(from -> literal.substring(from, from + length));
  }
}

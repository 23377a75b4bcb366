package dev.weft.management.event;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of a sentence, whose nodes and ports get their names only when it is shown. */
public record Phrase(List<Object> parts) {
  public static final Phrase EMPTY = of();

  /** A part is a {@link NodeId}, a {@link NodePort}, a phrase, or anything else as its string. */
  public static Phrase of(Object... parts) {
    return new Phrase(Stream.of(parts).map(Phrase::immutable).toList());
  }

  public String describe(NodeNaming names) {
    return parts.stream().map(part -> describe(part, names)).collect(Collectors.joining());
  }

  private static Object immutable(Object part) {
    return part instanceof NodeId || part instanceof NodePort || part instanceof Phrase
        ? part
        : part.toString();
  }

  private static String describe(Object part, NodeNaming names) {
    if (part instanceof NodeId node) {
      return names.of(node);
    } else if (part instanceof NodePort port) {
      return names.of(port);
    }
    return part instanceof Phrase inner ? inner.describe(names) : part.toString();
  }
}

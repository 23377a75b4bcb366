package dev.weft.topology.tree;

import java.util.List;

/** What a {@link ValueType} accepts, as data from which help and schemas can be derived. */
public sealed interface Shape {
  /** Any tree at all. */
  record Anything() implements Shape {}

  /** A scalar, and what it means to a reader: "a rate such as 4xHDR". */
  record Text(String meaning) implements Shape {}

  /** The path of a file or folder, from the folder of the file that holds it. */
  record FileName() implements Shape {}

  /** A whole number within inclusive bounds. */
  record Whole(int min, int max) implements Shape {}

  /** True or false. */
  record Flag() implements Shape {}

  /** One of some words. */
  record Choice(List<String> words) implements Shape {}

  /** A list, or one item standing alone. */
  record ListOf(Shape item) implements Shape {}

  /** A mapping with declared keys. */
  record Fields(Keys keys) implements Shape {}

  /** A mapping whose keys the user chooses. */
  record MapOf(Shape value) implements Shape {}

  /** A scalar short form, or a long form. */
  record Either(Shape shortForm, Shape longForm) implements Shape {}

  /** One of several forms, which its reader tells apart. */
  record AnyOf(List<Shape> forms) implements Shape {}
}

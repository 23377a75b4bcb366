package dev.weft.management.mad;

import java.util.ArrayList;
import java.util.List;

/** The fields of one wire structure. They bear the names that the stock diagnostics print. */
public final class Layout {
  private final List<Field> fields = new ArrayList<>();

  /** Declares the next field. Only the structure's own static initialiser calls this. */
  public Field field(String name, int bitOffset, int bits) {
    Field field = new Field(name, bitOffset, bits);
    fields.add(field);
    return field;
  }

  public List<Field> fields() {
    return List.copyOf(fields);
  }
}

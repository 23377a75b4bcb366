package dev.weft.management.mad.sa;

import dev.weft.management.mad.Struct;

/** The bytes of an SA record that hold a subnet management attribute, such as a PortInfo. */
public record EmbeddedAttribute(int offset, int bytes) {
  /** Not a copy. */
  public Struct in(Struct record) {
    return record.slice(offset, bytes);
  }
}

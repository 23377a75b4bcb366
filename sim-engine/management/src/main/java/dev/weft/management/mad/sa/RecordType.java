package dev.weft.management.mad.sa;

import static java.util.Objects.requireNonNull;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The layout of one kind of SA record. Its components are declared in their order on the wire,
 * which is also their order in the component mask. Only the record's own static initialiser does
 * so.
 */
public final class RecordType {
  private final String name;
  private final int attribute;
  private final List<Component> components = new ArrayList<>();
  private final Map<Field, Component> embedded = new HashMap<>();
  private int nextBit;
  private int bitsSoFar;

  public RecordType(String name, int attribute) {
    this.name = name;
    this.attribute = attribute;
  }

  public Component component(String componentName, int bits) {
    Component component = new Component(componentName, nextBit++, bitsSoFar, bits);
    components.add(component);
    bitsSoFar += bits;
    return component;
  }

  /** Skips a gap that has a bit in the component mask. */
  public RecordType reserved(int bits) {
    nextBit++;
    return padding(bits);
  }

  /** Skips a gap that has none. */
  public RecordType padding(int bits) {
    bitsSoFar += bits;
    return this;
  }

  /** Declares an attribute that no query can match on. */
  public EmbeddedAttribute embed(int bytes) {
    return embed(bytes, List.of());
  }

  /** Declares an attribute whose fields, and the gaps between them, are components. */
  public EmbeddedAttribute embed(int bytes, List<Field> fields) {
    int start = bitsSoFar;
    for (Field field : fields) {
      int gap = start + field.bitOffset() - bitsSoFar;
      if (gap > 0) {
        reserved(gap);
      }
      embedded.put(field, component(field.name(), field.bits()));
    }
    bitsSoFar = start + bytes * Byte.SIZE;
    return new EmbeddedAttribute(start / Byte.SIZE, bytes);
  }

  /** The component that a field of an embedded attribute has become. */
  public Component embedded(Field field) {
    return requireNonNull(embedded.get(field), field.name());
  }

  public int attribute() {
    return attribute;
  }

  public List<Component> components() {
    return Collections.unmodifiableList(components);
  }

  /** The room that a record takes in a table: its size, rounded up to 8 bytes. */
  public int bytes() {
    return -Math.floorDiv(-bitsSoFar, Long.SIZE) * Long.BYTES;
  }

  /** {@code rid} are the values of the first components, which identify a record. */
  public Struct newRecord(int... rid) {
    Struct record = new Struct(bytes());
    for (int i = 0; i < rid.length; i++) {
      components.get(i).set(record, rid[i]);
    }
    return record;
  }

  @Override
  public String toString() {
    return name;
  }
}

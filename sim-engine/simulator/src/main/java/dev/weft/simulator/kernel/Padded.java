package dev.weft.simulator.kernel;

/** Keeps the fields that one thread writes all the time off the cache lines of another's. */
@SuppressWarnings({"unused", "checkstyle:MultipleVariableDeclarations"})
public abstract class Padded {
  // The int fills the gap after the header, where the JVM would otherwise put a subclass's field.
  private int gap;
  private long p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15;
}

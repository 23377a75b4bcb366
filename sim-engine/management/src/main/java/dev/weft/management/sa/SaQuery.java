package dev.weft.management.sa;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Selector;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A request to the SA.
 *
 * @param template the record that came with it, and whatever follows that
 * @param requester the end port that sent it
 * @param isTrusted whether it showed the SA's key
 */
record SaQuery(
    RecordType type,
    int method,
    int modifier,
    long mask,
    Struct template,
    SubnetPort requester,
    boolean isTrusted) {
  boolean has(Component component) {
    return (mask >>> component.bit() & 1) != 0;
  }

  boolean has(Component... components) {
    long wanted = Component.mask(components);
    return (mask & wanted) == wanted;
  }

  /** A component of the template, whether or not it is named. */
  int get(Component component) {
    return component.get(template);
  }

  Gid gid(Component component) {
    return Gid.read(component.in(template));
  }

  /** Whether a record equals the template in every component that is named, but for some. */
  boolean matchesExcept(Struct record, Component... except) {
    long compared = mask & ~Component.mask(except);
    if (compared == 0) {
      return true;
    }
    for (Component component : type.components()) {
      if (((compared >>> component.bit()) & 1) != 0 && !component.isEqualIn(template, record)) {
        return false;
      }
    }
    return true;
  }

  /** An MTU, rate or lifetime that is named without its selector is meant exactly. */
  Selector selector(Component selector, Component value) {
    return !has(value)
        ? Selector.BEST
        : has(selector) ? Selector.of(get(selector)) : Selector.EXACTLY;
  }

  /** The range from {@code first} to {@code end}, narrowed to one number if the query names it. */
  IntStream narrow(Component component, int first, int end) {
    int named = get(component);
    return has(component)
        ? IntStream.range(Math.max(first, named), Math.min(end, named + 1))
        : IntStream.range(first, end);
  }

  /** Whether a record equals the template in those of some components that are named. */
  boolean matchesIn(Struct record, Component... components) {
    return Stream.of(components)
        .allMatch(component -> !has(component) || component.isEqualIn(template, record));
  }

  Struct copyOfTemplate() {
    return template.slice(0, type.bytes()).copy();
  }
}

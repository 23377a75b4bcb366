package dev.weft.session.scenario.script;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts what an object keeps alive through weft's own fields, arrays and collections. */
final class ObjectGraph {
  private ObjectGraph() {}

  /** By class. It does not look into the skipped types. */
  static Map<String, Long> count(Object root, List<Class<?>> skipped) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Queue<Object> open = new ArrayDeque<>();
    open.add(root);
    while (!open.isEmpty()) {
      references(open.remove())
          .filter(Objects::nonNull)
          .filter(
              next -> skipped.stream().noneMatch(type -> type.isInstance(next)) && seen.add(next))
          .forEach(open::add);
    }
    return seen.stream()
        .collect(Collectors.groupingBy(each -> each.getClass().getName(), Collectors.counting()));
  }

  private static Stream<?> references(Object from) {
    if (from instanceof Object[] array) {
      return Arrays.stream(array);
    } else if (from instanceof Collection<?> collection) {
      return collection.stream();
    } else if (from instanceof Map<?, ?> map) {
      return Stream.concat(map.keySet().stream(), map.values().stream());
    } else if (from instanceof Optional<?> optional) {
      return optional.stream();
    }
    return Stream.<Class<?>>iterate(
            from.getClass(), type -> type.getName().startsWith("dev.weft."), Class::getSuperclass)
        .flatMap(type -> Stream.of(type.getDeclaredFields()))
        .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive())
        .map(field -> valueOf(field, from));
  }

  private static Object valueOf(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}

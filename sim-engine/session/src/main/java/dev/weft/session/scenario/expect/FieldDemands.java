package dev.weft.session.scenario.expect;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Struct;
import dev.weft.management.sm.Secrets;
import dev.weft.session.scenario.Comparison;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What some fields of an attribute or a record must hold. */
final class FieldDemands {
  static final ValueType<List<Named<Comparison>>> TYPE = ValueType.named("fields", Comparison.TYPE);

  private record Demand(Field field, Comparison value) {}

  private final List<Demand> demands;

  FieldDemands(List<Named<Comparison>> wanted, List<Field> fields) {
    demands =
        wanted.stream()
            .map(one -> new Demand(find(one, fields, Field::name), one.value()))
            .toList();
  }

  /** The item with a name, in any letter case. */
  static <T> T find(Named<?> wanted, List<T> items, Function<T, String> name) {
    List<String> names = items.stream().map(name).toList();
    return items.get(
        names.indexOf(
            ValueType.oneOf(names).read(new Tree.Scalar(wanted.name(), wanted.location()))));
  }

  /** The first field that is not as wanted, in words. */
  Optional<String> fault(Struct data) {
    return demands.stream()
        .filter(demand -> !demand.value.admits(data.getLong(demand.field)))
        .findFirst()
        .map(
            demand ->
                demand.field.name()
                    + " is "
                    + shown(demand.field, new Comparison("", data.getLong(demand.field))));
  }

  @Override
  public String toString() {
    return demands.stream()
        .map(demand -> demand.field.name() + " " + shown(demand.field, demand.value))
        .collect(Collectors.joining(", "));
  }

  private static String shown(Field field, Comparison value) {
    return Secrets.isKey(field) && value.operand() != 0
        ? (value.operator() + " (a key)").strip()
        : value.toString();
  }
}

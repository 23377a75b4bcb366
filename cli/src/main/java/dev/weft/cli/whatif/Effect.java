package dev.weft.cli.whatif;

import dev.weft.cli.output.Json;
import dev.weft.cli.shard.Shards;
import dev.weft.topology.Lids;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.ValueType;
import java.util.Comparator;
import java.util.List;

/**
 * What one failure would do, in names.
 *
 * @param hosts those that would have no port left
 * @param ports how many host ports would be cut off
 * @param busiest the port that sends {@code load} routes, or empty if none does
 */
record Effect(
    String kind,
    String name,
    List<String> hosts,
    int ports,
    boolean cutsOffManager,
    long load,
    String busiest) {
  static final Comparator<Effect> BY_LOAD =
      Comparator.comparingLong(Effect::load).reversed().thenComparing(Effect::name);

  static final Comparator<Effect> WORST_FIRST =
      Comparator.<Effect>comparingInt(effect -> effect.hosts.size())
          .thenComparingInt(Effect::ports)
          .reversed()
          .thenComparing(BY_LOAD);

  static final Key<String> NAME = new Key<>("name", ValueType.text(), "what it is about");
  static final Key<Long> LOAD = new Key<>("load", Shards.LONG, "the routes on the busiest link");
  static final Key<String> BUSIEST =
      new Key<>("busiest", ValueType.text(), "the port that sends those");
  private static final Key<String> KIND =
      new Key<>(
          "kind",
          ValueType.oneOf(List.of(Failure.LINK, Failure.SWITCH, Failure.SET)),
          "what kind of part fails");
  private static final Key<List<String>> HOSTS =
      new Key<>("hosts_cut_off", ValueType.listOf(ValueType.text()), "their names");
  private static final Key<Integer> PORTS =
      new Key<>("ports_cut_off", ValueType.integer(0, Lids.MAX_UNICAST), "how many");
  private static final Key<Boolean> MANAGER =
      new Key<>("sm_cut_off", ValueType.bool(), "whether the master is");
  private static final Key<Long> RISE = new Key<>("rise", Shards.LONG, "the change in load");

  static final ValueType<Effect> TYPE =
      ValueType.mapping(
              Keys.of("a failure", KIND, NAME, HOSTS, PORTS, MANAGER, LOAD, RISE, BUSIEST))
          .map(
              values ->
                  new Effect(
                      values.require(KIND),
                      values.require(NAME),
                      values.require(HOSTS),
                      values.require(PORTS),
                      values.require(MANAGER),
                      values.require(LOAD),
                      values.require(BUSIEST)));

  Json.Fields fields(long loadBefore) {
    return json -> {
      json.writeStringField(KIND.name(), kind);
      json.writeStringField(NAME.name(), name);
      Json.strings(json, HOSTS.name(), hosts);
      json.writeNumberField(PORTS.name(), ports);
      json.writeBooleanField(MANAGER.name(), cutsOffManager);
      json.writeNumberField(LOAD.name(), load);
      json.writeNumberField(RISE.name(), load - loadBefore);
      json.writeStringField(BUSIEST.name(), busiest.isEmpty() ? null : busiest);
    };
  }
}

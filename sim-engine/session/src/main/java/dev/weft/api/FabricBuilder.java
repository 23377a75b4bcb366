package dev.weft.api;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Builds a fabric in code. Names and ends are written as in a fabric file, hostlists included. */
public final class FabricBuilder {
  private final Map<String, Object> switches = new LinkedHashMap<>();
  private final Map<String, Object> hosts = new LinkedHashMap<>();
  private final List<Object> links = new ArrayList<>();
  private final List<Map<String, Object>> managers = new ArrayList<>();
  private boolean isAdaptive;

  FabricBuilder() {}

  /** Such as {@code switches("leaf[1-4]", 40)}. */
  public FabricBuilder switches(String names, int ports) {
    return add(switches, names, ports);
  }

  /** Hosts with one adapter, {@code mlx5_0}, of so many ports. */
  public FabricBuilder hosts(String names, int ports) {
    return add(hosts, names, ports);
  }

  /** Such as {@code link("node[1-8]", "leaf1:[1-8]")}, at 4xHDR. */
  public FabricBuilder link(String ends, String otherEnds) {
    links.add(ends + " -- " + otherEnds);
    return this;
  }

  /** The same with a lower rate, such as {@code 1xSDR}. */
  public FabricBuilder link(String ends, String otherEnds, String rate) {
    links.add(Map.of("ends", ends + " -- " + otherEnds, "rate", rate));
    return this;
  }

  /** Runs a subnet manager on a host. Without any, one runs on the first host with {@code auto}. */
  public FabricBuilder manager(String host, int priority, String routing) {
    managers.add(Map.of("host", host, "priority", priority, "routing", routing));
    return this;
  }

  /** Has every manager route adaptively, as {@code --adaptive-routing} does. */
  public FabricBuilder adaptiveRouting() {
    isAdaptive = true;
    return this;
  }

  /** Refuses what a fabric file with the same content would be refused for. */
  public Fabric build() {
    DumperOptions options = new DumperOptions();
    options.setDereferenceAliases(true);
    return Fabric.parse(
        new Yaml(options)
            .dump(
                new TreeMap<>(
                    Map.of(
                        "switches",
                        switches,
                        "hosts",
                        hosts,
                        "links",
                        links,
                        "sm",
                        managerEntries()))));
  }

  private List<Map<String, Object>> managerEntries() {
    if (!isAdaptive) {
      return managers;
    }
    List<Map<String, Object>> entries =
        new ArrayList<>(managers.isEmpty() ? List.of(Map.of()) : managers);
    entries.replaceAll(TreeMap::new);
    entries.forEach(entry -> entry.put("adaptive_routing", true));
    return entries;
  }

  private FabricBuilder add(Map<String, Object> nodes, String names, int ports) {
    if (nodes.putIfAbsent(names, Map.of("ports", ports)) != null) {
      throw new IllegalArgumentException(names + " has been added already");
    }
    return this;
  }
}

package dev.weft.simulator.fabric.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random fabric, with several kinds of traffic at once and faults in the midst of it. */
final class Turmoil {
  static final int HOSTS = 12;

  /** The hosts have joined the broadcast group by then. */
  static final int START_US = 50_000;

  private static final List<String> RATES =
      List.of("1xSDR", "4xQDR", "4xEDR", "4xHDR", "4xNDR", "4xXDR", "4xXDR", "12xXDR");

  private final Random random;
  private final int[] usedPorts;
  private final List<String> cabled = new ArrayList<>();
  private final StringBuilder yaml = new StringBuilder();

  private Turmoil(long seed) {
    random = new Random(seed);
    usedPorts = new int[3 + random.nextInt(5)];
  }

  static String yaml(long seed) {
    Turmoil turmoil = new Turmoil(seed);
    turmoil.layCables();
    turmoil.setPolicy();
    turmoil.startTraffic();
    turmoil.stageFaults();
    turmoil.setModel();
    return turmoil.yaml.toString();
  }

  /** The same with only what lets packets travel in trains. */
  static String bulkYaml(long seed) {
    Turmoil turmoil = new Turmoil(seed);
    turmoil.layCables();
    turmoil.line(
        "sm: {host: \"h0:1\", routing: %s}",
        turmoil.oneOf("minhop", "auto, adaptive_routing: true"));
    turmoil.line("scenario:");
    for (String pattern :
        List.of(
            "shift, hosts: \"h[0-11]:1\", distance: 2",
            "permutation, operation: read",
            "incast, connect: true")) {
      turmoil.line(
          "- {at: %dus, traffic: {size: %d, sl: %d, mtu: %d, pattern: %s}}",
          START_US,
          3_000_000 + turmoil.random.nextInt(3_000_000),
          turmoil.random.nextInt(3),
          2048 << turmoil.random.nextInt(2),
          pattern);
    }
    turmoil.stageFaults();
    return turmoil.yaml.toString().replaceAll("1x[SD]DR", "4xFDR");
  }

  private void layCables() {
    line("defaults: {rate: 12xXDR}");
    line("switches: {\"s[0-%d]\": {ports: 40}}", usedPorts.length - 1);
    line("hosts: {\"h[0-%d]\": {ports: 2}}", HOSTS - 1);
    line("links:");
    for (int at = 0; at < usedPorts.length; at++) {
      for (int cables = 1 + random.nextInt(2); cables > 0; cables--) {
        cable(freePort(at), (at + 1) % usedPorts.length);
      }
    }
    for (int host = 0; host < HOSTS; host++) {
      cable("h" + host + ":1", host % usedPorts.length);
      if (random.nextBoolean()) {
        cable("h" + host + ":2", anySwitch());
      }
    }
  }

  private void setPolicy() {
    line(
        "sm: {host: \"h0:1\", routing: %s, congestion_control: %s}",
        oneOf("auto", "minhop", "auto, adaptive_routing: true"),
        oneOf(
            "false",
            "true",
            "{per: sl, ccti_timer: 2, ccti_increase: 3, marking_rate: 1, packet_size: 0, victim_mask: 0xffffffffff}"));
    line(
        "qos: {head_of_queue_lifetime: %s, leaf_head_of_queue_lifetime: %s, %s}",
        oneOf("1", "6", "18"),
        oneOf("0", "16"),
        oneOf("max_vls: 2", "sl2vl: [0, 1, drop]", "vlarb_high: \"1:8\", high_limit: 1"));
    if (random.nextBoolean()) {
      line("partitions: [{name: most, pkey: 0x10, full: \"h[0-7]\", limited: \"h[8-10]\"}]");
    }
  }

  private void startTraffic() {
    line("scenario:");
    // Two hops round the ring, which minhop may deadlock.
    line(
        "- {at: %dus, traffic: {pattern: shift, hosts: \"h[0-11]:1\", distance: 2, size: 400kB}}",
        START_US);
    for (String pattern :
        List.of(
            "permutation, operation: read",
            "shift, connect: true",
            "incast, ack_timeout: 4",
            "all-to-all, operation: send, hosts: \"h[1-4]\"",
            "allreduce, hosts: \"h[3-7]\"",
            "uniform, load: 90%")) {
      line(
          "- {at: %dus, traffic: {size: %d, sl: %d, mtu: %d, pattern: %s}}",
          START_US + random.nextInt(3),
          1 + random.nextInt(80_000),
          random.nextInt(3),
          256 << random.nextInt(5),
          pattern);
    }
  }

  private void stageFaults() {
    Collections.shuffle(cabled, random);
    List<String> faults =
        new ArrayList<>(
            List.of(
                "link_down: \"%s\", for: 1us".formatted(cabled.get(0)),
                "cable_rate: {port: \"%s\", rate: 1xDDR}".formatted(cabled.get(1)),
                "move_cable: {from: \"%s\", to: \"%s\"}".formatted(cabled.get(2), "s0:40"),
                "power_off: s%d, for: 1ms".formatted(anySwitch()),
                "power_off: h%d, for: 2us".formatted(1 + random.nextInt(HOSTS - 1)),
                "mad_loss: {port: s%d, share: 20%%}, for: 1ms".formatted(anySwitch()),
                "mad_delay: {port: s%d, by: 40us}, for: 1ms".formatted(anySwitch()),
                "mad_duplication: {port: s%d}, for: 1ms".formatted(anySwitch())));
    Collections.shuffle(faults, random);
    long atNs = (START_US + 3) * 1000L;
    for (String fault : faults.subList(0, random.nextInt(faults.size() + 1))) {
      atNs += random.nextInt(8_000);
      line("- {at: %dns, %s}", atNs, fault);
    }
  }

  private void setModel() {
    line(
        "model: %s",
        oneOf(
            "ideal",
            "calibrated",
            "{base: ideal, switch_latency: 20ns, cable_length: 1m, host_bandwidth: 80Gb/s}",
            "{links: {s0: {cable_length: 700m}, s1: {bit_error_rate: 1e-7}}, nodes: {h2: {host_bandwidth: 5Gb/s}}}"));
  }

  private void cable(String end, int toSwitch) {
    String port = freePort(toSwitch);
    cabled.add(port);
    line("- {ends: \"%s -- %s\", rate: %s}", end, port, RATES.get(random.nextInt(RATES.size())));
  }

  private String freePort(int at) {
    return "s" + at + ":" + ++usedPorts[at];
  }

  private int anySwitch() {
    return random.nextInt(usedPorts.length);
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void line(String format, Object... values) {
    yaml.append(format.formatted(values)).append('\n');
  }
}

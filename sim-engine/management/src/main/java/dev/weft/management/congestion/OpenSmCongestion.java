package dev.weft.management.congestion;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.cc.CaCongestionSetting;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.opensm.OpenSmConf;
import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Puts the {@code cc_} options of an opensm.conf into the words of a fabric file. What it leaves
 * out is 0, as in OpenSM, and not weft's default.
 */
public final class OpenSmCongestion {
  private static final String OF_SWITCH = "cc_sw_cong_setting_";
  private static final String OF_CA = "cc_ca_cong_setting_";

  private final OpenSmConf conf;
  private final Location at;
  private final Consumer<String> warn;
  private final List<Tree.Entry> entries = new ArrayList<>();

  private OpenSmCongestion(OpenSmConf conf, Location at, Consumer<String> warn) {
    this.conf = conf;
    this.at = at;
    this.warn = warn;
  }

  /** The entry for a manager's settings, if the file turns congestion control on. */
  public static Optional<Tree.Entry> read(OpenSmConf conf, Consumer<String> warn) {
    return conf.takeTrue(CongestionSection.NAME)
        .map(at -> new OpenSmCongestion(conf, at, warn).entry());
  }

  private Tree.Entry entry() {
    putSwitches();
    putAdapters();
    Tree section = new Tree.Mapping(entries, at);
    if (!CongestionSection.KEY.type().read(section).isOn()) {
      warn.accept(
          at.say(
              "as in OpenSM, congestion_control slows nothing down without a threshold, a ccti_increase, their control maps and a cc_cct"));
    }
    return new Tree.Entry(CongestionSection.NAME, section, at);
  }

  private void putSwitches() {
    long map = number(OF_SWITCH + "control_map", SwitchCongestionSetting.CONTROL_MAP);
    boolean hasThreshold = (map & SwitchCongestionSetting.HAS_THRESHOLD_AND_SIZE) != 0;
    put(
        CongestionSection.THRESHOLD,
        hasThreshold ? number(OF_SWITCH + "threshold", SwitchCongestionSetting.THRESHOLD) : 0);
    put(
        CongestionSection.PACKET_SIZE,
        hasThreshold ? number(OF_SWITCH + "packet_size", SwitchCongestionSetting.PACKET_SIZE) : 0);
    put(
        CongestionSection.MARKING_RATE,
        (map & SwitchCongestionSetting.HAS_MARKING_RATE) != 0
            ? number(OF_SWITCH + "marking_rate", SwitchCongestionSetting.MARKING_RATE)
            : 0);
    Located<String> mask =
        conf.takeChanged(OF_SWITCH + "victim_mask")
            .filter(given -> (map & SwitchCongestionSetting.HAS_VICTIM_MASK) != 0)
            .orElse(new Located<>("0", at));
    put(
        CongestionSection.VICTIM_MASK,
        new Tree.Scalar("0x" + mask.value().replaceFirst("^0[xX]", ""), mask.location()));
    conf.takeChanged(OF_SWITCH + "credit_starvation_threshold")
        .ifPresent(
            given ->
                warn.accept(
                    given
                        .location()
                        .say("credit starvation is not applied: weft has no such setting")));
  }

  private void putAdapters() {
    boolean isPerSl =
        (number(OF_CA + "port_control", CaCongestionSetting.PORT_CONTROL)
                & CaCongestionSetting.PER_SL)
            != 0;
    put(CongestionSection.PER, new Tree.Scalar(isPerSl ? "sl" : "qp", at));
    List<Integer> levels =
        BitSet.valueOf(new long[] {number(OF_CA + "control_map", CaCongestionSetting.CONTROL_MAP)})
            .stream()
            .boxed()
            .toList();
    if (!levels.isEmpty()) {
      put(CongestionSection.SLS, list(levels.stream()));
    }
    putForEachSl(CongestionSection.TIMER, CaCongestionSetting.TIMER, levels);
    putForEachSl(CongestionSection.INCREASE, CaCongestionSetting.INCREASE, levels);
    putForEachSl(CongestionSection.TRIGGER, CaCongestionSetting.TRIGGER, levels);
    putForEachSl(CongestionSection.MINIMUM, CaCongestionSetting.MINIMUM, levels);
    Located<String> table = conf.takeChanged("cc_cct").orElse(new Located<>("0:0", at));
    put(
        CongestionSection.TABLE,
        new Tree.Scalar(table.value().replaceFirst(",+$", ""), table.location()));
  }

  private void putForEachSl(Key<?> key, Field field, List<Integer> levels) {
    String name = OF_CA + key.name();
    long[] bySl = new long[Cc.SERVICE_LEVELS];
    for (Located<String> line : conf.takeAll(name)) {
      String[] words = line.value().split("\\h+", -1);
      if (words.length != 2) {
        throw line.location().error(name + " needs an SL and a number");
      }
      long level =
          OpenSmConf.number(
                  "the SL of " + name,
                  new Located<>(words[0], line.location()),
                  Cc.SERVICE_LEVELS - 1)
              .value();
      bySl[(int) level] =
          OpenSmConf.number(name, new Located<>(words[1], line.location()), field.max()).value();
    }
    put(key, list(levels.isEmpty() ? Stream.of(0) : levels.stream().map(level -> bySl[level])));
  }

  private long number(String name, Field field) {
    return conf.takeChanged(name, field.max()).map(Located::value).orElse(0L);
  }

  private Tree list(Stream<?> numbers) {
    return new Tree.Sequence(
        numbers.<Tree>map(number -> new Tree.Scalar(number.toString(), at)).toList(), at);
  }

  private void put(Key<?> key, long number) {
    put(key, new Tree.Scalar(Long.toString(number), at));
  }

  private void put(Key<?> key, Tree value) {
    entries.add(new Tree.Entry(key.name(), value, value.location()));
  }
}

package dev.weft.management.sm;

import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.TableBlocks;
import dev.weft.management.qos.PortKind;
import dev.weft.management.qos.Qos;
import dev.weft.management.sa.SaPolicy;
import dev.weft.management.takeover.PortDefaults;
import dev.weft.management.takeover.SaReader;
import dev.weft.management.takeover.SaState;
import dev.weft.topology.Lids;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What a manager has learned of the subnet as another manager ran it. Each answer is what the file
 * states, or else what the subnet had, or else the default. It outlasts a {@link MasterState}.
 */
final class InheritedSettings {
  private final SmSettings settings;
  private final InheritedPKeys keys = new InheritedPKeys();
  private Optional<PortDefaults> ports = Optional.empty();
  private Optional<SaState> sa = Optional.empty();
  private Optional<Qos> qos = Optional.empty();
  private OptionalLong savedPrefix = OptionalLong.empty();
  private boolean isRefreshing;

  InheritedSettings(SmSettings settings) {
    this.settings = settings;
  }

  void learn(PortDefaults found) {
    ports = Optional.of(found);
  }

  void learn(SaState found) {
    sa = Optional.of(found);
  }

  void recall(SubnetMemory.Saved saved) {
    savedPrefix = OptionalLong.of(saved.gidPrefix());
    sa = Optional.of(saved.sa());
    keys.recall(saved.keys(), ports.isEmpty());
  }

  /** What a restart needs. Keys that the file gives are not this manager's to keep. */
  SubnetMemory.Saved toSave(SaPolicy served, SubnetPort own) {
    Map<Gid, Struct> lasting = new LinkedHashMap<>(served.groups());
    lasting.keySet().retainAll(served.neverEnding());
    return new SubnetMemory.Saved(
        gidPrefix(own),
        SaState.of(lasting, served.pathLevels(), served.qos().isPresent()),
        settings.policy().partitions().isEmpty() ? keys.tables() : Map.of());
  }

  void learnQos(Optional<Qos> found) {
    qos = found;
  }

  /** Asks the master's SA again in the background, if it has been asked before. */
  void refreshGroups(SaQueryBatch questions, SubnetPort own) {
    if (sa.isPresent() && !isRefreshing) {
      isRefreshing = true;
      SaReader.refresh(
          questions,
          settings.keys().smKey(),
          own,
          keys.entriesOf(own),
          sa.get(),
          state -> {
            isRefreshing = false;
            state.ifPresent(this::learn);
          });
    }
  }

  InheritedPKeys keys() {
    return keys;
  }

  Optional<PortDefaults> ports() {
    return ports;
  }

  Optional<SaState> sa() {
    return sa;
  }

  /** The QoS for links that come up. Only the file's own QoS changes links that work. */
  Optional<Qos> qosOfNewLinks() {
    return settings.policy().qos().or(() -> qos);
  }

  long gidPrefix(SubnetPort own) {
    long inUse =
        ports
            .map(PortDefaults::gidPrefix)
            .orElse(savedPrefix.orElse(own.info().getLong(PortInfo.GID_PREFIX)));
    return settings.subnetPrefix().orElse(inUse != 0 ? inUse : PortInfo.DEFAULT_GID_PREFIX);
  }

  /** The LMC for an adapter or a router. A port without a LID has rebooted and lost its own. */
  int lmc(SubnetPort port, Optional<LidBlock> remembered) {
    boolean hasLostIt = port.lid() == Lids.NONE && port.lmc() == 0;
    return settings
        .lmc()
        .orElse(
            hasLostIt
                ? remembered.map(LidBlock::lmc).or(() -> ports.map(PortDefaults::lmc)).orElse(0)
                : port.lmc());
  }

  /** The level on which hosts ask the SA. It must be one that QoS does not drop. */
  int smServiceLevel() {
    int usual = ports.map(PortDefaults::smServiceLevel).orElse(0);
    Qos given = settings.policy().qos().orElse(null);
    IntPredicate passes =
        level ->
            given == null
                || !(given.at(PortKind.CA).drops(level) || given.at(PortKind.SWE).drops(level));
    return passes.test(usual)
        ? usual
        : IntStream.range(0, TableBlocks.VL_OF_SL.length())
            .filter(passes)
            .findFirst()
            .orElse(usual);
  }

  /** As in OpenSM, it is also the PacketLifeTime of paths. */
  int subnetTimeout() {
    return ports
        .map(PortDefaults::subnetTimeout)
        .filter(known -> known != 0)
        .orElse(SaPolicy.USUAL_LIFETIME);
  }

  int keyProtection() {
    return keptWithKey(TakeoverRules.Setting.M_KEY_PROTECTION)
        .map(PortDefaults::keyProtection)
        .orElse(settings.keys().protection());
  }

  int keyLeaseSeconds() {
    return keptWithKey(TakeoverRules.Setting.M_KEY_LEASE)
        .map(PortDefaults::keyLeaseSeconds)
        .orElse(settings.keys().leaseSeconds());
  }

  SaPolicy saPolicy() {
    return new InheritedGroups(settings.policy(), sa, keys.partitions())
        .policy(qosOfNewLinks(), subnetTimeout());
  }

  private Optional<PortDefaults> keptWithKey(TakeoverRules.Setting setting) {
    return ports.filter(known -> settings.keys().mKey() != 0 && settings.takeover().keeps(setting));
  }
}

package dev.weft.management.takeover;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.JoinState;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaCapability;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.partition.GroupTerms;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Asks the running SA for its {@link SaState}, as any host may. */
public final class SaReader {
  /** Enough to notice levels that depend on the pair, as those of some routing engines do. */
  private static final int PATHS_IN_A_PARTITION = 16;

  private final SaQueryBatch questions;
  private final long smKey;
  private final PortSetting local;
  private final Map<Gid, Struct> groups = new LinkedHashMap<>();
  private final Set<Integer> hiddenQueueKeys = new TreeSet<>();
  private final Map<Integer, Set<Integer>> pathLevels = new TreeMap<>();
  private final Set<Integer> partitions = new TreeSet<>();
  private boolean hasQos;

  private SaReader(SaQueryBatch questions, long smKey, PortSetting local) {
    this.smKey = smKey;
    this.questions = questions;
    this.local = local;
  }

  /** Whether the local port is Active, and its SM LID leads to a port with a manager. */
  public static boolean canAsk(Subnet subnet) {
    SubnetPort own = subnet.localPort();
    int smLid = own.smLid();
    return (own.node().isSwitch() || own.isActive())
        && subnet.endPorts().stream().anyMatch(port -> port.answersTo(smLid) && port.hostsSm());
  }

  /**
   * Gives {@code then} nothing unless the SA answered every question.
   *
   * @param keys each end port's P_Key table
   */
  public static void read(
      SaQueryBatch questions,
      long smKey,
      Subnet subnet,
      Function<SubnetPort, List<Integer>> keys,
      Consumer<Optional<SaState>> then) {
    SubnetPort own = subnet.localPort();
    SaReader reader = new SaReader(questions, smKey, own.setting(keys.apply(own)));
    Map<Integer, List<SubnetPort>> members = new TreeMap<>();
    for (SubnetPort port : subnet.endPorts()) {
      for (int key : keys.apply(port)) {
        if (PartitionKeys.partition(key) != 0 && Lids.isUnicast(port.lid())) {
          members
              .computeIfAbsent(PartitionKeys.partition(key), number -> new ArrayList<>())
              .add(port);
        }
      }
    }
    reader.partitions.addAll(members.keySet());
    reader.start(
        members.keySet(),
        () -> members.forEach((number, ports) -> reader.samplePaths(number, ports, keys)),
        then);
  }

  /** Reads the groups again, and leaves the paths as they were. */
  public static void refresh(
      SaQueryBatch questions,
      long smKey,
      SubnetPort own,
      List<Integer> ownKeys,
      SaState known,
      Consumer<Optional<SaState>> then) {
    SaReader reader = new SaReader(questions, smKey, own.setting(ownKeys));
    reader.partitions.addAll(known.partitions());
    reader.pathLevels.putAll(known.pathLevels());
    reader.start(known.hiddenQueueKeys(), () -> {}, then);
  }

  /** {@code worthTheKey} are the partitions to ask about as a trusted caller, if need be. */
  private void start(
      Set<Integer> worthTheKey, Runnable askForPaths, Consumer<Optional<SaState>> then) {
    questions.ask(
        mad -> request(mad, Mad.GET, Sa.CLASS_PORT_INFO),
        () -> "the first query to the SA",
        answer -> {
          hasQos = SaCapability.QOS.isIn(Sa.data(answer));
          askForGroups();
          askForPaths.run();
        });
    questions.whenDone(
        problems -> {
          if (problems.isEmpty()) {
            askAsTrusted(worthTheKey, then);
          } else {
            then.accept(Optional.empty());
          }
        });
  }

  /** Unlike OpenSM, weft's SA shows the groups of other partitions only to a trusted caller. */
  private void askAsTrusted(Set<Integer> worthTheKey, Consumer<Optional<SaState>> then) {
    List<Integer> missing =
        worthTheKey.stream()
            .filter(number -> !isMember(number) && !groups.containsKey(SaState.broadcastOf(number)))
            .toList();
    Runnable finish =
        () ->
            then.accept(
                Optional.of(new SaState(partitions, groups, hiddenQueueKeys, pathLevels, hasQos)));
    if (missing.isEmpty() || smKey == 0) {
      finish.run();
      return;
    }
    for (int partition : missing) {
      questions.askAsTrusted(
          smKey,
          pathToGroup(partition),
          about(partition),
          answer -> addHiddenGroup(answer, partition));
    }
    questions.whenDone(refusals -> finish.run());
  }

  /** The table shows only our own partitions, and is truncated where there is no RMPP. */
  private void askForGroups() {
    questions.ask(
        mad -> request(mad, Sa.GET_TABLE, McMemberRecord.TYPE),
        () -> "the query for multicast groups",
        answer -> {
          Sa.records(answer).forEach(this::addGroup);
          partitions.stream()
              .filter(number -> !groups.containsKey(SaState.broadcastOf(number)))
              .forEach(this::askForBroadcastGroup);
        });
  }

  /** A port outside a partition may still ask for the path to its group, which lacks the Q_Key. */
  private void askForBroadcastGroup(int partition) {
    if (isMember(partition)) {
      questions.ask(
          naming(partition, McMemberRecord.TYPE, McMemberRecord.MGID),
          about(partition),
          answer -> addGroup(Sa.data(answer).slice(0, McMemberRecord.TYPE.bytes())));
    } else {
      questions.ask(
          pathToGroup(partition), about(partition), answer -> addHiddenGroup(answer, partition));
    }
  }

  private boolean isMember(int partition) {
    return local.partitionKeys().stream()
        .anyMatch(key -> PartitionKeys.partition(key) == partition);
  }

  private Consumer<Mad> pathToGroup(int partition) {
    return naming(partition, PathRecord.TYPE, PathRecord.DGID);
  }

  private Consumer<Mad> naming(int partition, RecordType type, Component mgid) {
    return mad ->
        SaState.broadcastOf(partition).write(mgid.in(Sa.data(request(mad, Mad.GET, type, mgid))));
  }

  private static Supplier<String> about(int partition) {
    return () -> "the query for the group " + SaState.broadcastOf(partition);
  }

  private void addHiddenGroup(Mad path, int partition) {
    Struct group = GroupTerms.DEFAULT.broadcastGroupIn(partition).record();
    PathRecord.FROM_GROUP.forEach(
        (ofPath, ofGroup) -> ofGroup.set(group, ofPath.get(Sa.data(path))));
    hiddenQueueKeys.add(partition);
    addGroup(group);
  }

  private void addGroup(Struct record) {
    Gid mgid = Gid.read(McMemberRecord.MGID.in(record));
    if (mgid.isMulticast()) {
      Struct group = record.copy();
      McMemberRecord.JOIN_STATE.set(group, JoinState.FULL);
      groups.put(mgid, group);
    }
  }

  /** Samples paths from the nearest member. A limited member has paths only to full ones. */
  private void samplePaths(
      int partition, List<SubnetPort> members, Function<SubnetPort, List<Integer>> keys) {
    Predicate<SubnetPort> isFull =
        port -> keys.apply(port).contains(partition | PartitionKeys.FULL);
    SubnetPort from = members.get(0);
    boolean reachesAll = isFull.test(from);
    List<SubnetPort> others =
        members.stream().skip(1).filter(port -> reachesAll || isFull.test(port)).toList();
    int count = Math.min(others.size(), PATHS_IN_A_PARTITION);
    if (count == 0) {
      askForPath(partition, from, from);
    }
    for (int i = 0; i < count; i++) {
      askForPath(partition, from, others.get(i * others.size() / count));
    }
  }

  private void askForPath(int partition, SubnetPort from, SubnetPort to) {
    Component[] given = {PathRecord.SLID, PathRecord.DLID, PathRecord.P_KEY};
    questions.ask(
        mad -> {
          Struct path = Sa.data(request(mad, Mad.GET, PathRecord.TYPE, given));
          PathRecord.SLID.set(path, from.lid());
          PathRecord.DLID.set(path, to.lid());
          PathRecord.P_KEY.set(path, partition | PartitionKeys.FULL);
        },
        () -> "the query for a path to " + to.id(),
        answer ->
            pathLevels
                .computeIfAbsent(partition, number -> new TreeSet<>())
                .add(PathRecord.SL.get(Sa.data(answer))));
  }

  private Mad request(Mad mad, int method, RecordType type, Component... given) {
    return Sa.request(mad, method, type, local.smLid(), given).service(local.saAddress());
  }
}

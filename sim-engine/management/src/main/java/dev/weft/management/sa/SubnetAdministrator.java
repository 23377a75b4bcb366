package dev.weft.management.sa;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.ArbitrationRecord;
import dev.weft.management.mad.sa.GuidInfoRecord;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.InformInfoRecord;
import dev.weft.management.mad.sa.LinearTableRecord;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.MftRecord;
import dev.weft.management.mad.sa.MultiPathRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PartitionTableRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaCapability;
import dev.weft.management.mad.sa.ServiceRecord;
import dev.weft.management.mad.sa.SlToVlRecord;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.multicast.MulticastGroups;
import dev.weft.management.multicast.MulticastRouter;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers queries about a subnet. It is silent unless its manager is master and has swept. */
public final class SubnetAdministrator {
  /** OpenSM's default SM_Key, and the form in which its old releases sent that. */
  private static final Set<Long> WELL_KNOWN_KEYS = Set.of(1L, Long.reverseBytes(1L));

  /** 4.096 µs × 2^18, about a second. */
  private static final int RESPONSE_TIME = 18;

  private static final Set<Integer> READ = Set.of(Mad.GET, Sa.GET_TABLE);
  private static final Set<Integer> READ_WRITE = Set.of(Mad.GET, Sa.GET_TABLE, Mad.SET, Sa.DELETE);

  /** Sends or refuses the reply to a query, now or later. */
  private interface Handler {
    void serve(SaQuery query, SubnetView view, SaReply reply);
  }

  private record Service(RecordType type, Set<Integer> methods, Handler handler) {}

  private final MadPort port;
  private final long smKey;
  private final Map<Integer, Service> services = new HashMap<>();

  private final boolean showsMKeys;
  private final LiveRecords live;
  private final Subscriptions subscriptions;
  private final MulticastRouter multicast;
  private final MulticastGroups groups;
  private final ServiceDirectory directory;
  private SaPolicy policy = SaPolicy.NONE;
  private @Nullable SubnetView view;

  /**
   * Callers that know {@code smKey} are trusted. If it is 0, none is. They are shown M_Keys only if
   * it is a secret.
   */
  public SubnetAdministrator(
      SharedPort shared,
      Clock clock,
      Transactions.Limits limits,
      long smKey,
      Consumer<Problem> problems) {
    this.smKey = smKey;
    port = shared.open();
    // A caller waits only for the second that our ClassPortInfo promises.
    SmpClient smp = new SmpClient(new Transactions(shared.open(), clock, limits.impatient()));
    showsMKeys = !WELL_KNOWN_KEYS.contains(smKey);
    live = new LiveRecords(new LiveReader(smp, limits.window()));
    subscriptions = new Subscriptions(new ReportSender(shared.open(), clock, limits), showsMKeys);
    multicast =
        new MulticastRouter(
            new SmpClient(new Transactions(shared.open(), clock, limits)), clock, problems);
    groups = new MulticastGroups(subscriptions::announce, multicast::reroute);
    directory = new ServiceDirectory(clock);
  }

  /** Takes the port's SA requests from now on. */
  public void listen() {
    InformService inform = new InformService(subscriptions);
    offer(Sa.CLASS_PORT_INFO, Set.of(Mad.GET), this::describeItself);
    offer(NodeRecord.TYPE, READ, SweptRecords::nodes);
    offer(PortInfoRecord.TYPE, READ, new PortInfoService(showsMKeys)::serve);
    offer(SwitchInfoRecord.TYPE, READ, SweptRecords::switchInfos);
    offer(LinkRecord.TYPE, READ, SweptRecords::links);
    offer(LinearTableRecord.TYPE, READ, SweptRecords::lfts);
    offer(MftRecord.TYPE, READ, new SweptRecords(multicast)::mfts);
    offer(PartitionTableRecord.TYPE, READ, live::pKeyTables);
    offer(SlToVlRecord.TYPE, READ, live::slToVlTables);
    offer(ArbitrationRecord.TYPE, READ, live::arbitrationTables);
    offer(GuidInfoRecord.TYPE, READ, live::guidInfos);
    offer(SmInfoRecord.TYPE, READ, live::smInfos);
    offer(PathRecord.TYPE, READ, new PathService(groups, () -> policy)::serve);
    offer(MultiPathRecord.TYPE, Set.of(Sa.GET_MULTI), new MultiPathService(() -> policy)::serve);
    offer(McMemberRecord.TYPE, READ_WRITE, new GroupService(groups)::serve);
    offer(ServiceRecord.TYPE, READ_WRITE, directory::serve);
    offer(InformInfo.TYPE, Set.of(Mad.SET), inform::serve);
    offer(InformInfoRecord.TYPE, READ, inform::list);

    port.listen(
        MadClass.SUBNET_ADMINISTRATION,
        this::receive,
        Mad.GET,
        Mad.SET,
        Sa.GET_TABLE,
        Sa.GET_TRACE_TABLE,
        Sa.GET_MULTI,
        Sa.DELETE);
  }

  /** Answers from the result of a sweep. */
  public void publish(SubnetView swept) {
    view = swept;

    subscriptions.follow(swept);
    groups.follow(swept.subnet(), swept::hasMember);
    multicast.follow(swept.subnet(), swept::portWithGuid, groups.all());
  }

  /** Replaces the groups and the terms of paths. Call it while the SA is silent. */
  public void establish(SaPolicy served) {
    policy = served;
    groups.establish(policy.groups().values(), policy.neverEnding());
  }

  /** Lets up to this many of the groups that clients create have one LID. */
  public void shareMulticastLids(int groupsPerLid) {
    groups.shareLids(groupsPerLid);
  }

  /**
   * Stops writing to switches until {@link #endSweep}, before which the sweep must publish or
   * withdraw. Tells whether an SMP was given up, and so may yet arrive.
   */
  public boolean beginSweep() {
    return multicast.pause();
  }

  public void endSweep() {
    multicast.resume();
  }

  /** Passes a device's trap on to those who have subscribed to it. */
  public void report(Struct notice) {
    subscriptions.forward(notice);
  }

  /** Falls silent, as the manager is no longer master. */
  public void withdraw() {
    view = null;
    subscriptions.withdraw();
    multicast.withdraw();
  }

  /** Drops all that clients have registered, as they now deal with another master. */
  public void forgetClients() {
    groups.clear();
    directory.clear();
    subscriptions.clear();
  }

  private void offer(RecordType type, Set<Integer> methods, Handler handler) {
    services.put(type.attribute(), new Service(type, methods, handler));
  }

  private void describeItself(SaQuery query, SubnetView current, SaReply reply) {
    Struct info = Sa.CLASS_PORT_INFO.newRecord();
    info.set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
        .set(ClassPortInfo.CLASS_VERSION, Sa.VERSION)
        .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
    Stream.of(SaCapability.values())
        .filter(capability -> capability != SaCapability.QOS || policy.qos().isPresent())
        .forEach(capability -> capability.addTo(info));
    reply.add(info).send();
  }

  /** A wrong key gets no answer, and nor does a LID that the manager never gave out. */
  private void receive(Mad received) {
    SubnetView current = view;
    long key = received.getLong(Sa.SM_KEY);
    SubnetPort requester =
        current == null ? null : current.portWithLid(received.remoteLid()).orElse(null);
    if (current == null || requester == null || (key != 0 && key != smKey)) {
      return;
    }
    Mad request = new Mad(received.length()).copyFrom(received);
    int method = request.get(Mad.METHOD);
    int attribute = request.get(Mad.ATTRIBUTE);
    Service service = services.get(attribute);
    RecordType type = service == null ? new RecordType("unknown", attribute) : service.type;
    SaReply reply =
        new SaReply(port, request, type.equals(MultiPathRecord.TYPE) ? PathRecord.TYPE : type);
    if (request.get(Mad.CLASS_VERSION) != Sa.VERSION) {
      reply.refuse(MadStatus.BAD_VERSION);
    } else if (service == null || !service.methods.contains(method)) {
      reply.refuse(MadStatus.UNSUPPORTED_ATTRIBUTE);
    } else {
      int modifier = request.get(Mad.MODIFIER);
      long mask = request.getLong(Sa.COMPONENT_MASK);
      SaQuery query =
          new SaQuery(type, method, modifier, mask, Sa.data(request), requester, key != 0);
      service.handler.serve(query, current, reply);
    }
  }
}

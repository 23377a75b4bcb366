package dev.weft.management.sa;

import dev.weft.management.discovery.Problem;
import dev.weft.management.discovery.SmpClient;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Answers queries about a subnet. It is silent unless its manager is master and has swept. */
public final class SubnetAdministrator {
  /** OpenSM's default SM_Key, and the form in which its old releases sent that. */
  private static final Set<Long> WELL_KNOWN_KEYS = Set.of(1L, Long.reverseBytes(1L));

  private final MadPort port;
  private final long smKey;
  private final Map<Integer, Service> services = new HashMap<>();

  private final PathLevels levels = new PathLevels();
  private final Subscriptions subscriptions;
  private final MulticastRouter multicast;
  private final Groups groups;
  private final ServiceDirectory directory;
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
    boolean showsMKeys = !WELL_KNOWN_KEYS.contains(smKey);
    LiveReader reader = new LiveReader(smp, limits.window());
    subscriptions = new Subscriptions(new Reporter(shared.open(), clock, limits), showsMKeys);
    multicast =
        new MulticastRouter(
            new SmpClient(new Transactions(shared.open(), clock, limits)), clock, problems);
    groups = new Groups(subscriptions, multicast::reroute);
    directory = new ServiceDirectory(clock);
    offer(new ClassPortInfoService(levels));
    offer(new NodeService());
    offer(new PortInfoService(showsMKeys));
    offer(new SwitchInfoService());
    offer(new LinkService());
    offer(new LinearTableService());
    offer(new PartitionTableService(reader));
    offer(new SlToVlService(reader));
    offer(new ArbitrationService(reader));
    offer(new GuidInfoService(reader));
    offer(new SmInfoService(reader));
    offer(new PathService(new GroupPathFinder(groups), levels));
    offer(new MultiPathService(levels));
    offer(new GroupService(groups));
    offer(new MftService(multicast));
    offer(directory);
    offer(new InformService(subscriptions));
    offer(new InformRecordService(subscriptions));
  }

  /** Takes the port's SA requests from now on. */
  public void listen() {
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
    groups.follow(swept);
    multicast.follow(swept, groups.all());
  }

  /** Replaces the groups and the terms of paths. Call it while the SA is silent. */
  public void establish(SaPolicy policy) {
    groups.establish(policy.groups().values(), policy.neverEnding());
    levels.follow(policy);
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

  private void offer(Service service) {
    services.put(service.type().attribute(), service);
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
    Reply reply =
        new Reply(
            port,
            request,
            service == null ? new RecordType("unknown", attribute) : service.answerType());
    if (request.get(Mad.CLASS_VERSION) != Sa.VERSION) {
      reply.refuse(MadStatus.BAD_VERSION);
    } else if (service == null || !service.supports(method)) {
      reply.refuse(MadStatus.UNSUPPORTED_ATTRIBUTE);
    } else {
      Query query =
          new Query(
              method,
              request.get(Mad.MODIFIER),
              request.getLong(Sa.COMPONENT_MASK),
              Sa.data(request),
              requester,
              key != 0);
      service.serve(query, current, reply);
    }
  }
}

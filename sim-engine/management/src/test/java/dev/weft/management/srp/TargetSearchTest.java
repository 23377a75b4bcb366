package dev.weft.management.srp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.dm.Dm;
import dev.weft.management.mad.dm.IoControllerProfile;
import dev.weft.management.mad.dm.IoUnitInfo;
import dev.weft.management.mad.dm.ServiceEntries;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scripted SA and target at LID 7, for what the simulated ones never do. */
class TargetSearchTest implements MadPort, Clock {
  private record Timer(long atNs, Runnable task) {}

  private final Queue<Timer> timers = new PriorityQueue<>(Comparator.comparingLong(Timer::atNs));
  private Consumer<Mad> receiver = response -> {};
  private long nowNs;
  private List<String> services = List.of("SRP.T10:00000000000000AB");
  private int busyAnswers;
  private long sendBytes;
  private boolean isTargetSilent;
  private long delayNs = 1;
  private PortSetting local = new PortSetting(true, 3, 1, 0, List.of(0xffff, 0));
  private final List<ServiceAddress> addresses = new ArrayList<>();

  @Test
  void anSaThatCannotMatchCapabilitiesIsAskedForEveryPort() {
    assertThat(search().targets())
        .extracting(target -> target.port() + " " + target.request())
        .containsExactly(
            "array/HCA-1:2 id_ext=00000000000000ab,ioc_guid=0000000000000005,dgid=00000000000000010000000000000002,pkey=ffff,service_id=0000000000000000,io_class=ff00");
  }

  @Test
  void aNameThatIsMoreThanAnIdentifierIsNoTarget() {
    services =
        List.of(
            "SRP.T10:1,max_sect=1",
            "SRP.T10:2\nqueue_size=1",
            "SRP.T10:",
            "NFS",
            "SRP.T10:5",
            "SRP.T10:6");

    assertThat(search().targets())
        .extracting(target -> target.request().idExt())
        .containsExactly(5L, 6L);
  }

  @ParameterizedTest
  @CsvSource({"4164, true", "8191, true", "8192, false", "4294967295, false", "0, false"})
  void aLimitBelowLinuxsImmediateDataIsPassedOn(long advertised, boolean isPassedOn) {
    sendBytes = advertised;
    assertThat(search().targets().get(0).request().toString())
        .endsWith(isPassedOn ? ",max_it_iu_size=" + advertised : ",io_class=ff00");
  }

  @Test
  void aBusySaIsWaitedFor() {
    busyAnswers = 3;

    assertThat(search().targets()).hasSize(1);
  }

  @Test
  void anSaThatStaysBusyIsAProblem() {
    busyAnswers = Integer.MAX_VALUE;

    assertThat(search().problems())
        .containsExactly(
            "the first query to the SA at LID 1 was refused with status 0x0001 (busy)");
  }

  @Test
  void aSilentTargetIsAProblem() {
    isTargetSilent = true;

    assertThat(search())
        .isEqualTo(
            new TargetSearchResult(
                List.of(),
                List.of("Get(IOUnitInfo) to array/HCA-1:2 with P_Key 0xffff was not answered")));
  }

  @Test
  void answersThatTakeFourSecondsAreHeard() {
    delayNs = 4_300_000_000L;

    assertThat(search().targets()).hasSize(1);
  }

  @Test
  void aPortThatNeedsAGrhNamesTheSaAndTheTargetByGid() {
    local = local.requiringGrh(1);

    assertThat(search().targets()).hasSize(1);
    assertThat(addresses.stream().map(ServiceAddress::grh).distinct())
        .containsExactly(
            Optional.of(ServiceAddress.Grh.to(1, 0x0200_0000_0000_0002L)),
            Optional.of(ServiceAddress.Grh.to(1, 2)));
  }

  private TargetSearchResult search() {
    List<TargetSearchResult> results = new ArrayList<>();
    TargetSearch.run(this, this, local, results::add);
    while (!timers.isEmpty()) {
      Timer next = timers.remove();
      nowNs = next.atNs;
      next.task.run();
    }
    assertThat(results).hasSize(1);
    return results.get(0);
  }

  @Override
  public void send(Mad request, long timeoutNs) {
    boolean isSa = request.get(Mad.CLASS) == MadClass.SUBNET_ADMINISTRATION;
    Mad answer =
        new Mad().copyFrom(request).respond(busyAnswers-- > 0 ? MadStatus.BUSY : MadStatus.OK);
    if (isSa) {
      answerAsSa(answer);
    } else {
      answerAsTarget(answer);
    }
    addresses.add(request.service());
    if ((isSa || !isTargetSilent) && delayNs < timeoutNs) {
      schedule(delayNs, () -> receiver.accept(answer));
    }
  }

  private static void answerAsSa(Mad answer) {
    Struct data = Sa.data(answer);
    int attribute = answer.get(Mad.ATTRIBUTE);
    if (attribute == PortInfoRecord.TYPE.attribute()) {
      assertThat(answer.getLong(Sa.COMPONENT_MASK)).isZero();
      answer.set(Sa.ATTRIBUTE_OFFSET, PortInfoRecord.TYPE.bytes() / Long.BYTES);
      PortInfoRecord.LID.set(data, 7);
      Capability.DEVICE_MANAGEMENT.addTo(PortInfoRecord.INFO.in(data));
    } else if (attribute == NodeRecord.TYPE.attribute()) {
      NodeDescription.write(NodeRecord.DESCRIPTION.in(data), "array HCA-1");
      NodeRecord.INFO.in(data).set(NodeInfo.ARRIVAL_PORT, 2);
    } else if (attribute == PathRecord.TYPE.attribute()) {
      new Gid(1, 2).write(PathRecord.DGID.in(data));
    }
  }

  private void answerAsTarget(Mad answer) {
    Struct data = Dm.data(answer);
    switch (answer.get(Mad.ATTRIBUTE)) {
      case IoUnitInfo.ATTRIBUTE ->
          data.set(IoUnitInfo.MAX_CONTROLLERS, 3)
              .set(IoUnitInfo.SLOTS, 0, IoUnitInfo.NO_SLOT)
              .set(IoUnitInfo.SLOTS, 2, IoUnitInfo.PRESENT);
      case IoControllerProfile.ATTRIBUTE ->
          data.set(IoControllerProfile.GUID, 2 + answer.get(Mad.MODIFIER))
              .set(IoControllerProfile.IO_CLASS, 0xff00)
              .set(IoControllerProfile.SEND_SIZE, sendBytes)
              .set(IoControllerProfile.SERVICE_ENTRIES, services.size());
      default -> {
        ServiceEntries.Range range = ServiceEntries.Range.of(answer.get(Mad.MODIFIER));
        IntStream.range(0, range.count())
            .forEach(i -> ServiceEntries.write(data, i, services.get(range.first() + i), 0));
      }
    }
  }

  @Override
  public void onResponse(Consumer<Mad> newReceiver) {
    receiver = newReceiver;
  }

  @Override
  public long nowNs() {
    return nowNs;
  }

  @Override
  public void schedule(long delayNs, Runnable task) {
    timers.add(new Timer(nowNs + delayNs, task));
  }

  @Override
  public long guid() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void hostSm(Consumer<Mad> manager) {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T> void compute(long simulatedNs, Supplier<T> work, Consumer<T> then) {
    throw new UnsupportedOperationException();
  }
}

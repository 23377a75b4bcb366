package dev.weft.management.sa;

import dev.weft.management.discovery.Subnet;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.SharedPort;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.MultiPathRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.partition.GroupTerms;
import dev.weft.management.partition.Partitions;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.SmKeys;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetManager;
import dev.weft.management.sm.SweepResult;
import dev.weft.simulator.Lab;
import dev.weft.simulator.PlacedSm;
import dev.weft.topology.file.FabricFile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A lab whose subnet is up and has an SA. */
record AdministeredLab(Lab lab, Subnet subnet) implements AutoCloseable {
  /** With the file's managers staying up. The first must be the one that becomes master. */
  static AdministeredLab serving(FabricFile file) {
    Lab lab = Lab.of(file.topology());
    return new AdministeredLab(lab, lab.serve(PlacedSm.in(file)).get(0).subnet().orElseThrow());
  }

  static AdministeredLab serving(String yaml) {
    return serving(Lab.file(yaml));
  }

  /** With a manager on the lab's current host, whose port is wrapped. */
  static AdministeredLab watched(Lab lab, SmSettings settings, UnaryOperator<MadPort> wrap) {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    SweepResult first =
        lab.run(
            (port, clock, observer, done) ->
                new SubnetManager(wrap.apply(port), clock, settings, observer)
                    .serve(
                        LidMemory.unsaved(),
                        sweep -> {
                          if (isFirst.getAndSet(false)) {
                            done.accept(sweep);
                          }
                        }));
    return new AdministeredLab(lab, first.subnet().orElseThrow());
  }

  /** With an SA that goes on answering from one sweep, whatever happens to the fabric. */
  static AdministeredLab frozen(String yaml, SubnetView.Membership membership) {
    Lab lab = Lab.of(yaml);
    SweepResult sweep = lab.sweep();
    Subnet subnet = sweep.subnet().orElseThrow();
    return lab.run(
        (port, clock, observer, done) -> {
          SubnetAdministrator sa =
              new SubnetAdministrator(
                  new SharedPort(port),
                  clock,
                  SmSettings.DEFAULT_LIMITS,
                  SmKeys.DEFAULT.smKey(),
                  problem -> {});
          PreconfiguredGroup broadcast = GroupTerms.DEFAULT.broadcastGroupIn(Partitions.DEFAULT);
          sa.establish(
              new SaPolicy(
                  Map.of(broadcast.mgid(), broadcast.record()),
                  Set.of(broadcast.mgid()),
                  Optional.empty(),
                  Map.of(),
                  SaPolicy.USUAL_LIFETIME));
          sa.listen();
          sa.publish(new SubnetView(subnet, sweep.routes().orElseThrow().tables(), membership));
          done.accept(new AdministeredLab(lab, subnet));
        });
  }

  AdministeredLab on(String host) {
    lab.on(host);
    return this;
  }

  Question ask(RecordType type) {
    return new Question(lab, smLid(), type, Mad.BYTES);
  }

  Question askPath(String from, String to) {
    return ask(PathRecord.TYPE).with(PathRecord.SGID, gid(from)).with(PathRecord.DGID, gid(to));
  }

  Question askMultiPath(List<Gid> sources, List<Gid> destinations) {
    List<Gid> gids = Stream.concat(sources.stream(), destinations.stream()).toList();
    Question question =
        new Question(
            lab,
            smLid(),
            MultiPathRecord.TYPE,
            Sa.HEADER_BYTES + MultiPathRecord.bytes(gids.size()));
    Struct record = Sa.data(Rmpp.activate(question.mad()));
    IntStream.range(0, gids.size()).forEach(i -> gids.get(i).write(MultiPathRecord.gid(record, i)));
    return question
        .method(Sa.GET_MULTI)
        .with(MultiPathRecord.SOURCE_COUNT, sources.size())
        .with(MultiPathRecord.DESTINATION_COUNT, destinations.size());
  }

  /** A subscription to one trap from anywhere. */
  Question subscribe(int trap) {
    return ask(InformInfo.TYPE)
        .method(Mad.SET)
        .with(InformInfo.SUBSCRIBE, 1)
        .with(InformInfo.IS_GENERIC, 1)
        .with(InformInfo.FIRST_LID, 0xFFFF)
        .with(InformInfo.NOTICE_TYPE, 0xFFFF)
        .with(InformInfo.TRAP_NUMBER, trap)
        .with(InformInfo.PRODUCER, 0xFF_FFFF);
  }

  int smLid() {
    return subnet.localPort().lid();
  }

  /** The first end port of a host or switch. */
  SubnetPort port(String name) {
    return subnet.endPorts().stream()
        .filter(port -> nameOf(port).equals(name))
        .findFirst()
        .orElseThrow();
  }

  int lid(String name) {
    return port(name).lid();
  }

  Gid gid(String name) {
    return new Gid(PortInfo.DEFAULT_GID_PREFIX, port(name).guid());
  }

  static String nameOf(SubnetPort port) {
    return port.node().description().replaceAll(" .*", "");
  }

  @Override
  public void close() {
    lab.close();
  }
}

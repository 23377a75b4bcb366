package dev.weft.session.storage;

import dev.weft.management.mad.sa.Gid;
import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.management.srp.SrpMapping;
import dev.weft.session.SimulatedSession;
import dev.weft.session.section.SrpSection;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.host.scsi.PortId;
import dev.weft.simulator.host.srp.initiator.InitiatorDriver;
import dev.weft.simulator.host.srp.initiator.ScsiDisk;
import dev.weft.simulator.host.srp.initiator.SrpSession;
import dev.weft.simulator.host.srp.iu.LoginReject;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The host from which a session looks at its fabric. Each call lets simulated time pass. */
public record SimulatedSrpHost(SimulatedSession session) implements SrpHost {
  @Override
  public Optional<SrpMapping> mapping() {
    return session.spec().section(SrpSection.class).flatMap(SrpSection::mapping);
  }

  @Override
  public boolean isDryRun() {
    return false;
  }

  @Override
  public <T> T run(BiConsumer<SrpInitiator, Consumer<T>> work) {
    return session.operate((testbed, done) -> work.accept(driver(testbed), done));
  }

  @Override
  public Optional<String> refusalOf(SrpConnector.Login login) {
    return login
        .refusal()
        .map(
            why ->
                !why.contains(LoginReject.CHANNEL_LIMIT.toString())
                    ? why
                    : why
                        + session
                            .read(testbed -> mismatch(testbed, login))
                            .map(text -> "; " + text)
                            .orElse(""));
  }

  /** The port from which the session looks. */
  public PortName vantage() {
    return session.read(testbed -> driver(testbed).nameOf(session.vantage()));
  }

  List<DiskPath> disks() {
    return session.read(
        testbed -> driver(testbed).disks().stream().map(disk -> path(testbed, disk)).toList());
  }

  private DiskPath path(Testbed testbed, ScsiDisk disk) {
    SrpSession connection = disk.session();
    AddTarget target = connection.target();
    return new DiskPath(
        disk.volume(),
        connection.number(),
        disk.lun(),
        driver(testbed).nameOf(connection.port()),
        testbed.nameOf(target.dgid()),
        Optional.of(target.dgid()),
        target.idExt(),
        disk.geometry().bytes(),
        connection.state().toString());
  }

  private Optional<String> mismatch(Testbed testbed, SrpConnector.Login login) {
    AddTarget request = login.request();
    Gid port = testbed.hostPort(driver(testbed).portNamed(login.from())).gid();
    PortId initiator = PortId.of(request.initiatorExt(), port.guid(), request.ioClass());
    PortId target = PortId.of(request.idExt(), request.iocGuid(), request.ioClass());
    return session.spec().section(SrpSection.class).stream()
        .flatMap(srp -> srp.targets().stream())
        .filter(
            each ->
                each.id().equals(target)
                    && testbed.hostPort(each.port()).gid().equals(request.dgid()))
        .flatMap(each -> each.allowed().stream())
        .filter(list -> !list.admits(port, initiator))
        .findFirst()
        .map(list -> list.mismatch(port, initiator));
  }

  private InitiatorDriver driver(Testbed testbed) {
    return testbed.host(session.vantage()).srpInitiator();
  }
}

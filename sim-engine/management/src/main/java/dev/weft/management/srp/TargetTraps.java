package dev.weft.management.srp;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.InformInfo;
import dev.weft.management.mad.sa.PortSetting;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaQueryBatch;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.Notice;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.topology.NodeKind;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * One port's subscriptions to the traps that srp_daemon listens for: 64, for a port that has come,
 * and 144, for one whose capabilities have changed.
 */
public final class TargetTraps {
  private static final int ANY_LID = 0xFFFF;

  private final MadPort port;
  private final SaQueryBatch questions;
  private final Consumer<Predicate<SrpTarget>> onNews;

  /**
   * Takes over the port's responses. {@code onNews} is called for each port that may have new
   * targets, with a test for those that were found on it before.
   */
  public TargetTraps(MadPort port, Clock clock, Consumer<Predicate<SrpTarget>> onNews) {
    this.port = port;
    this.onNews = onNews;
    questions = new SaQueryBatch(port, clock);
  }

  /** Answers a Report of the SA, which the port's owner must listen for. */
  public void receive(Mad report) {
    Optional<Predicate<SrpTarget>> news = subjectOf(Sa.data(report));
    port.send(report.respond(MadStatus.OK), 0);
    news.ifPresent(onNews);
  }

  /** Subscribes, or renews the subscriptions. {@code then} is told whether the SA took both. */
  public void subscribe(PortSetting local, Consumer<Boolean> then) {
    ask(local, Notice.Trap.PORT_APPEARED, Notice.CLASS_MANAGER);
    ask(local, Notice.Trap.LOCAL_CHANGE, NodeInfo.nodeType(NodeKind.CA));
    questions.whenDone(problems -> then.accept(problems.isEmpty()));
  }

  private void ask(PortSetting local, Notice.Trap trap, int producer) {
    questions.ask(
        mad -> {
          Struct info =
              Sa.data(
                  Sa.request(mad, Mad.SET, InformInfo.TYPE, local.smLid())
                      .service(local.saAddress()));
          InformInfo.FIRST_LID.set(info, ANY_LID);
          InformInfo.IS_GENERIC.set(info, 1);
          InformInfo.SUBSCRIBE.set(info, 1);
          InformInfo.NOTICE_TYPE.set(info, trap.type());
          InformInfo.TRAP_NUMBER.set(info, trap.number());
          InformInfo.PRODUCER.set(info, producer);
        },
        () -> "the subscription to trap " + trap.number(),
        answer -> {});
  }

  private static Optional<Predicate<SrpTarget>> subjectOf(Struct notice) {
    Notice.Trap trap = Notice.Trap.in(notice).orElse(null);
    if (trap == Notice.Trap.PORT_APPEARED) {
      Gid gid = Gid.read(Notice.subjectGid(notice));
      return Optional.of(target -> target.request().dgid().equals(gid));
    }
    Struct info =
        new Struct(Smp.DATA_BYTES)
            .set(PortInfo.CAPABILITIES, notice.getLong(Notice.NEW_CAPABILITIES));
    int lid = notice.get(Notice.CHANGED_LID);
    return trap == Notice.Trap.LOCAL_CHANGE && Capability.DEVICE_MANAGEMENT.isIn(info)
        ? Optional.of(target -> target.lid() == lid)
        : Optional.empty();
  }
}

package dev.weft.management.sm;

import dev.weft.management.congestion.CongestionControl;
import dev.weft.management.discovery.AsyncSteps;
import dev.weft.management.discovery.SubnetPort;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cc.Cc;
import dev.weft.management.mad.cc.CcAttribute;
import dev.weft.management.mad.cc.CongestionControlTable;
import dev.weft.management.mad.cc.SwitchCongestionSetting;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.topology.Rate;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one end port its settings for congestion control, a MAD at a time. It reads each, and
 * writes those that differ.
 */
final class CongestionWriter {
  static final String UNSUPPORTED = "the device does not support it";
  private static final String SILENT =
      "the device does not answer, so it lacks the feature or has another cc_key";

  /** {@code isFinal} if another try would end the same way. */
  interface FailureListener {
    void onFailure(String cause, boolean isFinal);
  }

  private final SweepContext sweep;
  private final SubnetPort port;
  private final FailureListener listener;

  CongestionWriter(SweepContext sweep, SubnetPort port, FailureListener listener) {
    this.sweep = sweep;
    this.port = port;
    this.listener = listener;
  }

  /** {@code victims} turns the victim mask that the switch has into the one that it is to have. */
  void setUpSwitch(
      CongestionControl settings, UnaryOperator<BigInteger> victims, Consumer<BigInteger> then) {
    get(
        CcAttribute.SWITCH_SETTING,
        0,
        held -> {
          BigInteger mask = victims.apply(Cc.readMask(SwitchCongestionSetting.victimMask(held)));
          change(
              CcAttribute.SWITCH_SETTING,
              0,
              held,
              settings.switchSetting(mask),
              () -> then.accept(mask));
        });
  }

  /** The table goes first, so that no index points at entries that are yet to come. */
  void setUpAdapter(CongestionControl settings, Runnable then) {
    double packetNs =
        (128 << port.info().get(PortInfo.NEIGHBOR_MTU))
            * Byte.SIZE
            / port.rate().orElse(Rate.DEFAULT).dataGbps();
    get(
        CcAttribute.INFO,
        0,
        info -> {
          List<Struct> blocks = settings.tableBlocks(info.get(Cc.TABLE_BLOCKS));
          if (blocks.isEmpty()) {
            listener.onFailure(UNSUPPORTED, true);
            return;
          }
          List<Consumer<Runnable>> steps = new ArrayList<>();
          for (int i = 0; i < blocks.size(); i++) {
            steps.add(step(CcAttribute.TABLE, i, blocks.get(i)));
          }
          steps.add(step(CcAttribute.CA_SETTING, 0, settings.caSetting(packetNs)));
          AsyncSteps.run(steps, then);
        });
  }

  private Consumer<Runnable> step(CcAttribute attribute, int modifier, Struct wanted) {
    return next ->
        get(attribute, modifier, held -> change(attribute, modifier, held, wanted, next));
  }

  /**
   * A dry run cannot ask a port that it has only pretended to bring up, so it takes that for new.
   */
  private void get(CcAttribute attribute, int modifier, Consumer<Struct> onValue) {
    DryRun dryRun = sweep.dryRun();
    if (dryRun == null || (dryRun.reaches(port) && dryRun.reaches(sweep.subnet().localPort()))) {
      send(attribute, modifier, null, onValue);
      return;
    }
    Struct fresh = new Struct(Cc.DATA_BYTES);
    onValue.accept(
        attribute == CcAttribute.INFO
            ? fresh.set(Cc.TABLE_BLOCKS, CongestionControlTable.USUAL_BLOCKS)
            : fresh);
  }

  private void change(
      CcAttribute attribute, int modifier, Struct held, Struct wanted, Runnable then) {
    List<DryRun.Change> changes =
        CongestionChanges.between(port, attribute, modifier, held, wanted);
    DryRun dryRun = sweep.dryRun();
    if (changes.isEmpty()) {
      then.run();
    } else if (dryRun != null) {
      dryRun.setCongestion(port, attribute, modifier, changes);
      then.run();
    } else {
      send(attribute, modifier, wanted, answer -> then.run());
    }
  }

  private void send(
      CcAttribute attribute, int modifier, @Nullable Struct newValue, Consumer<Struct> onValue) {
    sweep
        .smp()
        .transactions()
        .submit(
            new Request() {
              @Override
              public void write(Mad mad) {
                attribute
                    .request(
                        mad,
                        newValue == null ? Mad.GET : Mad.SET,
                        modifier,
                        port.lid(),
                        sweep.settings().keys().ccKey())
                    .service(ServiceAddress.DEFAULT.inPartition(defaultPartitionIndex()));
                if (newValue != null) {
                  attribute.in(mad).copyFrom(newValue);
                }
              }

              @Override
              public void onResponse(Mad response) {
                int status = response.get(Mad.STATUS);
                switch (status) {
                  case MadStatus.OK -> onValue.accept(attribute.in(response));
                  case MadStatus.BAD_VERSION,
                      MadStatus.UNSUPPORTED_METHOD,
                      MadStatus.UNSUPPORTED_ATTRIBUTE ->
                      listener.onFailure(UNSUPPORTED, true);
                  default ->
                      listener.onFailure(
                          attribute + " was refused with " + MadStatus.describe(status),
                          status != MadStatus.BUSY);
                }
              }

              @Override
              public void onTimeout() {
                listener.onFailure(SILENT, false);
              }
            });
  }

  /** Every end port is a member of that partition, and the manager's is a full one. */
  private int defaultPartitionIndex() {
    char[] keys = sweep.master().keyTables().of(sweep.subnet().localPort()).orElse(new char[0]);
    return IntStream.range(0, keys.length)
        .filter(index -> keys[index] == PartitionKeys.DEFAULT)
        .findFirst()
        .orElse(0);
  }
}

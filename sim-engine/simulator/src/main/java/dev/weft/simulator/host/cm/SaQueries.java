package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.sa.SaTransactions;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.Lids;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Puts one port's questions to the SA, wherever the port says that is now, until it answers. */
final class SaQueries {
  /** The twelve attempts last 92 s, so a standby manager has time to take over. */
  private static final SaTransactions.Backoff BACKOFF =
      new SaTransactions.Backoff(
          TimeUnit.MILLISECONDS.toNanos(125), TimeUnit.SECONDS.toNanos(16), 11, true);

  private static final Transactions.Limits LIMITS =
      new Transactions.Limits(8, TimeUnit.SECONDS.toNanos(1), 0);

  private final PortAddress address;
  private final Struct info;
  private final SaTransactions transactions;

  /** How to fail each query that is under way. */
  private final Map<Object, Consumer<String>> open = new LinkedHashMap<>();

  SaQueries(HostProcess process, PortAddress address) {
    this.address = address;
    info = address.port().info();
    transactions =
        new SaTransactions(
            new Transactions(process.port(), process, LIMITS),
            process,
            BACKOFF,
            () -> info.get(PortInfo.SM_LID) != Lids.NONE);
    String why = DisconnectReason.POWER_LOST.words();
    process.onKill(() -> List.copyOf(open.values()).forEach(fail -> fail.accept(why)));
  }

  /** The writer runs for each attempt, and need not address the request. */
  void ask(Consumer<Mad> writer, Consumer<Struct> then, Consumer<String> onFailure) {
    Object query = new Object();
    Consumer<String> fail =
        why -> {
          open.remove(query);
          onFailure.accept(why);
        };
    open.put(query, fail);
    transactions.ask(
        writer.andThen(this::addressToSa),
        response -> {
          int status = response.get(Mad.STATUS);
          // A Delete whose answer was lost or overtaken finds nothing left when it is repeated.
          boolean isGone =
              response.get(Mad.METHOD) == Sa.DELETE && status == SaStatus.INVALID_REQUEST;
          if (status == MadStatus.OK || isGone) {
            open.remove(query);
            then.accept(Sa.data(response).copy());
          } else {
            fail.accept(refusal(status));
          }
        },
        wasSent ->
            fail.accept(
                wasSent ? "the SA did not answer" : "no subnet manager has set the port up"));
  }

  private void addressToSa(Mad mad) {
    Optional<ServiceAddress> sa = address.service(info.get(PortInfo.SM_SL), PartitionKeys.DEFAULT);
    mad.remoteLid(info.get(PortInfo.SM_LID)).service(sa.orElse(ServiceAddress.DEFAULT));
  }

  private static String refusal(int status) {
    return switch (status) {
      case MadStatus.BUSY, SaStatus.NO_RESOURCES -> "the SA stayed busy or short of resources";
      case MadStatus.UNSUPPORTED_ATTRIBUTE -> "no SA runs at the manager's LID";
      case SaStatus.NO_RECORDS -> "the SA knows of none";
      default -> "the SA refused with status 0x%04x".formatted(status);
    };
  }
}

package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.Lids;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Puts one port's questions to the SA, wherever the port says that is now, until it answers. */
final class SaQueries {
  /** With the pauses between them these last 92 s, so a standby manager has time to take over. */
  private static final int ATTEMPTS = 12;

  private static final long FIRST_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(125);
  private static final long LONGEST_PAUSE_NS = TimeUnit.SECONDS.toNanos(16);
  private static final Transactions.Limits LIMITS =
      new Transactions.Limits(8, TimeUnit.SECONDS.toNanos(1), 0);

  private final class Query implements Request {
    private final Consumer<Mad> writer;
    private final Consumer<Struct> then;
    private final Consumer<String> onFailure;
    private int attempts;

    Query(Consumer<Mad> writer, Consumer<Struct> then, Consumer<String> onFailure) {
      this.writer = writer;
      this.then = then;
      this.onFailure = onFailure;
    }

    void attempt() {
      if (info.get(PortInfo.SM_LID) == Lids.NONE) {
        tryLater("no subnet manager has set the port up");
      } else {
        transactions.submit(this);
      }
    }

    @Override
    public void write(Mad mad) {
      writer.accept(mad);
      mad.remoteLid(info.get(PortInfo.SM_LID))
          .service(
              address
                  .service(info.get(PortInfo.SM_SL), PartitionKeys.DEFAULT)
                  .orElse(ServiceAddress.DEFAULT));
    }

    @Override
    public void onResponse(Mad response) {
      int status = response.get(Mad.STATUS);
      // A Delete whose answer was lost or overtaken finds nothing left when it is repeated.
      boolean isGone = response.get(Mad.METHOD) == Sa.DELETE && status == SaStatus.INVALID_REQUEST;
      if (status == MadStatus.OK || isGone) {
        open.remove(this);
        then.accept(Sa.data(response).copy());
      } else if (status == MadStatus.BUSY || status == SaStatus.NO_RESOURCES) {
        tryLater("the SA stayed busy or short of resources");
      } else if (status == MadStatus.UNSUPPORTED_ATTRIBUTE) {
        // The host's MAD layer says so when the manager has died.
        tryLater("no SA runs at the manager's LID");
      } else {
        fail(
            status == SaStatus.NO_RECORDS
                ? "the SA knows of none"
                : "the SA refused with status 0x%04x".formatted(status));
      }
    }

    @Override
    public void onTimeout() {
      tryLater("the SA did not answer");
    }

    private void tryLater(String why) {
      long pauseNs = Math.min(FIRST_PAUSE_NS << attempts, LONGEST_PAUSE_NS);
      if (++attempts == ATTEMPTS) {
        fail(why);
      } else {
        process.schedule(pauseNs, this::attempt);
      }
    }

    private void fail(String why) {
      open.remove(this);
      onFailure.accept(why);
    }
  }

  private final HostProcess process;
  private final PortAddress address;
  private final Struct info;
  private final Transactions transactions;
  private final Set<Query> open = new LinkedHashSet<>();

  SaQueries(HostProcess process, PortAddress address) {
    this.process = process;
    this.address = address;
    info = address.port().info();
    transactions = new Transactions(process.port(), process, LIMITS);
    process.onKill(
        () -> List.copyOf(open).forEach(query -> query.fail(DisconnectReason.POWER_LOST.words())));
  }

  /** The writer runs for each attempt, and need not address the request. */
  void ask(Consumer<Mad> writer, Consumer<Struct> then, Consumer<String> onFailure) {
    Query query = new Query(writer, then, onFailure);
    open.add(query);
    query.attempt();
  }
}

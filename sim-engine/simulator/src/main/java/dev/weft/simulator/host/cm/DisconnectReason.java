package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Rej;
import dev.weft.simulator.verbs.WorkRequest;
import java.util.Optional;

/** Why a connection closed or never opened, in words for a user. */
public record DisconnectReason(String words, Optional<Rejection> rejection) {
  /** What a REJ said. The reasons are in {@link Rej}. */
  public record Rejection(int reason, Struct privateData) {
    static Rejection of(int reason) {
      return new Rejection(reason, CmConnection.NO_DATA);
    }

    Mad answering(Mad request) {
      return CmMessage.REJ.withPrivateData(Rej.of(request, reason), privateData);
    }
  }

  public static final DisconnectReason DISCONNECTED = of("the far end disconnected");
  public static final DisconnectReason UNANSWERED =
      of("the far end's connection manager did not answer");
  public static final DisconnectReason STALE = of("the far end has restarted");
  public static final DisconnectReason POWER_LOST = of(WorkRequest.Status.POWER_LOST.toString());
  public static final DisconnectReason PORT_TAKEN =
      of("another program takes the port's CM messages");

  static DisconnectReason of(String words) {
    return new DisconnectReason(words, Optional.empty());
  }

  static DisconnectReason rejected(Mad reject) {
    int reason = reject.get(Rej.REASON);
    return new DisconnectReason(
        "the far end rejected the connection: " + Rej.describe(reason),
        Optional.of(new Rejection(reason, CmMessage.REJ.privateData(reject))));
  }
}

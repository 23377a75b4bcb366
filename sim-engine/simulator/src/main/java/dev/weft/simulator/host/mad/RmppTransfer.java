package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Mad;

/** What tells one RMPP message in transit from the others on a port. */
record RmppTransfer(long transactionId, int remoteLid, boolean isResponse) {
  static RmppTransfer of(Mad data) {
    return new RmppTransfer(data.getLong(Mad.TRANSACTION_ID), data.remoteLid(), data.isResponse());
  }

  /** An acknowledgement has the response bit of its message turned over. */
  static RmppTransfer acknowledgedBy(Mad ack) {
    return new RmppTransfer(ack.getLong(Mad.TRANSACTION_ID), ack.remoteLid(), !ack.isResponse());
  }
}

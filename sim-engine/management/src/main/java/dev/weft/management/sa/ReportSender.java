package dev.weft.management.sa;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.Attribute;
import java.util.ArrayDeque;
import java.util.Queue;

/** Sends Reports in order, each until it is answered or its retries are used up. */
final class ReportSender {
  /** Reports are flow-controlled, unlike SMPs, and a dead subscriber should not hold up others. */
  private static final int WINDOW = 64;

  /** Beyond this, reports are lost, as they may be on the wire. */
  private static final int MAX_WAITING = 1 << 18;

  private static final RecordType NOTICE = new RecordType("Notice", Attribute.NOTICE.id());

  private final class Report implements Request {
    private final int lid;
    private final ServiceAddress address;
    private final Struct notice;

    Report(int lid, ServiceAddress address, Struct notice) {
      this.lid = lid;
      this.address = address;
      this.notice = notice;
    }

    @Override
    public void write(Mad mad) {
      Sa.request(mad, Sa.REPORT, NOTICE, lid).service(address);
      Sa.data(mad).slice(0, notice.length()).copyFrom(notice);
    }

    @Override
    public void onResponse(Mad response) {
      makeRoom();
    }

    @Override
    public void onTimeout() {
      makeRoom();
    }
  }

  private final Transactions transactions;
  private final Queue<Report> waiting = new ArrayDeque<>();
  private int outstanding;

  ReportSender(MadPort port, Clock clock, Transactions.Limits limits) {
    transactions = new Transactions(port, clock, limits.withWindow(WINDOW));
  }

  /** The notice must not change afterwards. */
  void send(int lid, ServiceAddress address, Struct notice) {
    if (waiting.size() < MAX_WAITING) {
      waiting.add(new Report(lid, address, notice));
      fillWindow();
    }
  }

  /** Drops the reports that have not been sent yet. */
  void clear() {
    waiting.clear();
  }

  private void makeRoom() {
    assert outstanding > 0 : "a report ended twice";
    outstanding--;
    fillWindow();
  }

  private void fillWindow() {
    while (outstanding < WINDOW && !waiting.isEmpty()) {
      outstanding++;
      transactions.submit(waiting.remove());
    }
  }
}

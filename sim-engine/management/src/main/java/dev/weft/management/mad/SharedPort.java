package dev.weft.management.mad;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Lets several users of one port each get the responses to their own requests. */
public final class SharedPort {
  /** A user's transaction ids must fit in this many bits. Those above say whose they are. */
  static final int ID_BITS = 29;

  private static final long USER_BITS = 0xFFFF_FFFFL >>> ID_BITS << ID_BITS;

  private final class Share implements MadPort {
    private final long mark = (long) shares.size() << ID_BITS;
    private Consumer<Mad> receiver = response -> {};

    @Override
    public long guid() {
      return port.guid();
    }

    @Override
    public void send(Mad mad, long timeoutNs) {
      long id = mad.getLong(Mad.TRANSACTION_ID);
      if (mark == 0 || mad.answersAnother()) {
        port.send(mad, timeoutNs);
      } else {
        port.send(mad.set(Mad.TRANSACTION_ID, id | mark), timeoutNs);
        mad.set(Mad.TRANSACTION_ID, id);
      }
    }

    @Override
    public void onResponse(Consumer<Mad> newReceiver) {
      receiver = newReceiver;
    }

    @Override
    public void listen(int managementClass, Consumer<Mad> listener, int... methods) {
      port.listen(managementClass, listener, methods);
    }

    @Override
    public void hostSm(Consumer<Mad> manager) {
      port.hostSm(manager);
    }
  }

  private final MadPort port;
  private final List<Share> shares = new ArrayList<>();

  public SharedPort(MadPort port) {
    this.port = port;
    port.onResponse(this::receive);
  }

  /** A port for one more user, such as a {@link Transactions}. */
  public MadPort open() {
    if (shares.size() == 1 << (Integer.SIZE - ID_BITS)) {
      throw new IllegalStateException("the port has too many users");
    }
    Share share = new Share();
    shares.add(share);
    return share;
  }

  private void receive(Mad response) {
    long id = response.getLong(Mad.TRANSACTION_ID);
    int user = (int) id >>> ID_BITS;
    if (user < shares.size()) {
      shares
          .get(user)
          .receiver
          .accept(user == 0 ? response : response.set(Mad.TRANSACTION_ID, id & ~USER_BITS));
    }
  }
}

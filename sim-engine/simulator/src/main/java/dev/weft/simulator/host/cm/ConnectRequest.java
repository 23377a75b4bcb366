package dev.weft.simulator.host.cm;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.cm.CmMessage;
import dev.weft.management.mad.cm.Rej;

/** A request for a connection, as its service sees it. */
public final class ConnectRequest {
  private final ConnectionManager manager;
  private final Mad request;
  private final PortPath path;
  private boolean isOpen = true;

  ConnectRequest(ConnectionManager manager, Mad request, PortPath path) {
    this.manager = manager;
    this.request = request;
    this.path = path;
  }

  /** The way back to whoever asks. */
  public PortPath path() {
    return path;
  }

  /** All 92 bytes. */
  public Struct privateData() {
    return CmMessage.REQ.privateData(request);
  }

  /** Replies with up to 196 bytes. */
  public CmConnection accept(Struct privateData, CmConnection.Listener listener) {
    decide();
    CmConnection connection = new CmConnection(manager, path, listener);
    connection.reply(request, privateData);
    return connection;
  }

  /** Refuses with reason 28 and up to 148 bytes. */
  public void reject(Struct privateData) {
    decide();
    manager.reject(request, new DisconnectReason.Rejection(Rej.CONSUMER, privateData.copy()));
  }

  boolean isOpen() {
    return isOpen;
  }

  private void decide() {
    if (!isOpen) {
      throw new IllegalStateException("the offer has been answered");
    }
    isOpen = false;
  }
}

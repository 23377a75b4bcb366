package dev.weft.passthrough.guest;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a server tells {@code exec} of the host that it keeps for a guest.
 *
 * @param ticket by which the guest's driver claims the host
 * @param nodeGuid that of the first adapter
 */
public record GuestSettings(int ticket, String host, long nodeGuid, List<Address> addresses) {
  /** An IPoIB address. {@code port} counts the host's ports from 0, as Linux's names do. */
  public record Address(int port, int partitionKey, String withPrefix) {}

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(ticket);
    out.writeUTF(host);
    out.writeLong(nodeGuid);
    for (Address address : addresses) {
      out.writeInt(address.port);
      out.writeInt(address.partitionKey);
      out.writeUTF(address.withPrefix);
    }
    return bytes.toByteArray();
  }

  public static GuestSettings of(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    int ticket = in.readInt();
    String host = in.readUTF();
    long nodeGuid = in.readLong();
    List<Address> addresses = new ArrayList<>();
    while (in.available() > 0) {
      addresses.add(new Address(in.readInt(), in.readInt(), in.readUTF()));
    }
    return new GuestSettings(ticket, host, nodeGuid, addresses);
  }

  /** What the driver's probe says: the ticket, and the process id of the guest's QEMU. */
  public long cookie(long pid) {
    return ((long) ticket << Integer.SIZE) | pid;
  }
}

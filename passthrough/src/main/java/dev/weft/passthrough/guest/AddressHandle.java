package dev.weft.passthrough.guest;

import dev.weft.simulator.fabric.link.ExtendedHeader;
import dev.weft.simulator.verbs.AddressVector;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Where a guest sends: {@code struct weft_av}. */
record AddressHandle(
    int destinationLid,
    int serviceLevel,
    int pathBits,
    Optional<ExtendedHeader.GlobalRoute> globalRoute) {
  static AddressHandle read(ByteBuffer body) {
    int lid = body.getChar();
    int serviceLevel = body.get() & 0xF;
    int pathBits = body.get() & 0x7F;
    boolean isGlobal = body.getInt() != 0;
    ExtendedHeader.GlobalRoute route =
        new ExtendedHeader.GlobalRoute(GuestProtocol.readGid(body), GuestProtocol.readGid(body));
    return new AddressHandle(
        lid, serviceLevel, pathBits, isGlobal ? Optional.of(route) : Optional.empty());
  }

  /** With the LID and the P_Key that the port has now. */
  AddressVector from(GuestPort port, int partitionIndex, int mtuBytes) {
    return new AddressVector(
        port.lid() | port.pathBits(pathBits),
        destinationLid,
        serviceLevel,
        port.partitionKey(partitionIndex),
        mtuBytes);
  }
}

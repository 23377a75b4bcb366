package dev.weft.management.sa;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.ServiceAddress;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaStatus;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers the answer to one query. It is sent once, now or after SMPs have been waited for. */
final class SaReply {
  /** The most data in one answer. Every port of a full subnet fits; every path does not. */
  private static final int MAX_BYTES = 32 << 20;

  private final MadPort port;
  private final Mad request;
  private final RecordType type;
  private final ByteArrayOutputStream records = new ByteArrayOutputStream(0);

  /** Takes ownership of the request. */
  SaReply(MadPort port, Mad request, RecordType type) {
    this.port = port;
    this.request = request;
    this.type = type;
  }

  /** Where it goes, beside the requester's LID. */
  ServiceAddress address() {
    return request.service();
  }

  /** Whether a table of so many records could be sent. */
  boolean hasRoomFor(long count) {
    return count <= MAX_BYTES / type.bytes();
  }

  /** Whether further records would change nothing, as there are too many already. */
  boolean isFull() {
    return isTable() ? !hasRoomFor(count()) : count() > 1;
  }

  SaReply add(Struct record) {
    if (!isFull()) {
      records.write(record.toByteArray(), 0, type.bytes());
    }
    return this;
  }

  /** Sends these records, taking no more of them than can matter. */
  void sendAll(Stream<Struct> matching) {
    matching.limit(isTable() ? MAX_BYTES / type.bytes() + 1 : 2).forEachOrdered(this::add);
    send();
  }

  /** Sends one record, or says that there is none. */
  void send(Optional<Struct> only) {
    only.ifPresent(this::add);
    send();
  }

  void send() {
    if (isFull()) {
      refuse(isTable() ? SaStatus.NO_RESOURCES : SaStatus.TOO_MANY_RECORDS);
    } else if (count() == 0 && !isTable()) {
      refuse(SaStatus.NO_RECORDS);
    } else {
      Mad response = header(isTable() ? Sa.HEADER_BYTES + records.size() : Mad.BYTES, MadStatus.OK);
      System.arraycopy(records.toByteArray(), 0, response.bytes(), Sa.HEADER_BYTES, records.size());
      response.set(Sa.ATTRIBUTE_OFFSET, count() == 0 ? 0 : type.bytes() / Long.BYTES);
      port.send(isTable() ? Rmpp.activate(response) : response, 0);
    }
  }

  void refuse(int status) {
    port.send(header(Mad.BYTES, status).set(Sa.ATTRIBUTE_OFFSET, 0), 0);
  }

  private Mad header(int length, int status) {
    Mad response = new Mad(length).remoteLid(request.remoteLid()).service(request.service());
    System.arraycopy(request.bytes(), 0, response.bytes(), 0, Sa.HEADER_BYTES);
    Rmpp.clearHeader(response);
    return response.respond(status).set(Mad.ATTRIBUTE, type.attribute()).set(Sa.SM_KEY, 0);
  }

  private int count() {
    return records.size() / type.bytes();
  }

  private boolean isTable() {
    int method = request.get(Mad.METHOD);
    return method == Sa.GET_TABLE || method == Sa.GET_MULTI;
  }
}

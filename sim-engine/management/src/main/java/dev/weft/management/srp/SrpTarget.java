package dev.weft.management.srp;

/**
 * One SRP service of one target port, as a local port sees it in one partition.
 *
 * @param controller what the I/O controller calls itself
 */
public record SrpTarget(PortName port, int lid, String controller, AddTarget request) {
  public long portGuid() {
    return request.dgid().guid();
  }
}

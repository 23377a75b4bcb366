package dev.weft.topology;

/**
 * A port that has an address: port 0 of a switch, or any port of an end node.
 *
 * @param lid the base LID that the port holds at power-on, or {@link Lids#NONE}
 * @param lmc the port answers to 2^lmc consecutive LIDs
 * @param isGuidAssumed whether the GUID only stands in for one that a capture did not give
 */
public record EndPort(int number, long guid, int lid, int lmc, boolean isGuidAssumed) {
  public EndPort(int number, long guid, int lid, int lmc) {
    this(number, guid, lid, lmc, false);
  }

  public EndPort withLmc(int newLmc) {
    return new EndPort(number, guid, lid, newLmc, isGuidAssumed);
  }

  public EndPort withGuidAssumed(boolean isAssumed) {
    return new EndPort(number, guid, lid, lmc, isAssumed);
  }
}

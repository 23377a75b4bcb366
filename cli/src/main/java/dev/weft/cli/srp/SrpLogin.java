package dev.weft.cli.srp;

import dev.weft.management.srp.AddTarget;
import dev.weft.management.srp.PortName;
import java.util.Locale;
import java.util.Optional;

/**
 * What became of one connection that was asked for.
 *
 * @param targetPort its name if that is known, or else its GID
 */
public record SrpLogin(
    PortName localPort,
    String targetPort,
    AddTarget request,
    Result result,
    Optional<String> cause) {
  public enum Result {
    CONNECTED,
    EXISTS,
    PLANNED,
    REFUSED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}

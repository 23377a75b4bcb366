package dev.weft.session.storage;

import dev.weft.management.srp.PortName;
import dev.weft.management.srp.SrpConnector;
import dev.weft.management.srp.SrpInitiator;
import dev.weft.management.srp.SrpMapping;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** The host that the {@link SrpQuestions} are put to, simulated or real. */
public interface SrpHost {
  /** That of the fabric file's {@code srp} section. */
  Optional<SrpMapping> mapping();

  /** Whether logins are only planned. */
  boolean isDryRun();

  /** Works on the host's initiator until the work gives its result. */
  <T> T run(BiConsumer<SrpInitiator, Consumer<T>> work);

  /** Why a login was refused, with whatever more is known than the target has said. */
  default Optional<String> refusalOf(SrpConnector.Login login) {
    return login.refusal();
  }

  default <T> T read(Function<SrpInitiator, T> reader) {
    return run((initiator, done) -> done.accept(reader.apply(initiator)));
  }

  /** For what takes one port: the first that is Active, as the stock tools choose. */
  default PortName firstActive(List<PortName> ports) {
    return read(
        initiator -> ports.stream().filter(initiator::isActive).findFirst().orElse(ports.get(0)));
  }
}

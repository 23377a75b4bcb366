package dev.weft.passthrough.hardware;

import dev.weft.passthrough.umad.UmadPort;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to open a {@link HardwareSession}.
 *
 * @param ca with {@code port}, as the stock tools' {@code -C} and {@code -P}. Null and 0 choose
 *     none.
 * @param state where LIDs are kept, if not in the usual place
 */
public record HardwareSettings(
    @Nullable String ca, int port, UmadPort.Access access, int threads, Optional<Path> state) {}

package dev.weft.api;

import dev.weft.topology.input.InputException;
import java.util.function.Supplier;

/**
 * Bad input: a file, a name or a step. The message says where and why, as the command line would.
 */
public final class FabricException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  FabricException(InputException cause) {
    super(cause.getMessage(), cause);
  }

  static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new FabricException(e);
    }
  }
}

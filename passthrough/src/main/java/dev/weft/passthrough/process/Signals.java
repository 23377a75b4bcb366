package dev.weft.passthrough.process;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Only {@code sun.misc.Signal} tells signals apart, and javac has no way to name it without a
 * warning.
 */
public final class Signals {
  private static final String HANDLER = "sun.misc.SignalHandler";

  private Signals() {}

  public static void ignore(String name) {
    try {
      install(name, Class.forName(HANDLER).getField("SIG_IGN").get(null));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static Object handler(Runnable action) {
    try {
      var run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      return MethodHandleProxies.asInterfaceInstance(
          Class.forName(HANDLER), MethodHandles.dropArguments(run.bindTo(action), 0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns the handler that this one replaces. */
  static Object install(String name, Object handler) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      return signal
          .getMethod("handle", signal, Class.forName(HANDLER))
          .invoke(null, signal.getConstructor(String.class).newInstance(name), handler);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}

package dev.weft.management.mad;

/** A MAD to be sent by {@link Transactions}, and what to do with the outcome. */
public interface Request {
  /** Writes the request into a cleared buffer, all but its transaction id. */
  void write(Mad mad);

  /** The response came, with whatever status. */
  void onResponse(Mad response);

  /** No attempt was answered. */
  void onTimeout();
}

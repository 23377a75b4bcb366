package dev.weft.simulator.fabric.link;

import java.util.SplittableRandom;

/** The bits that one direction of a link flips, each by itself and at random. */
final class BitErrors {
  long bits;
  long packets;
  double rate;

  private final SplittableRandom random;

  private double bitsToNext;

  BitErrors(SplittableRandom random) {
    this.random = random;
  }

  void setRate(double newRate) {
    rate = newRate;
    bitsToNext = draw();
  }

  /** Lets a packet pass, and tells whether any of its bits was hit. */
  boolean hit(int bytes) {
    bitsToNext -= bytes * Byte.SIZE;
    if (bitsToNext >= 0) {
      return false;
    }
    for (; bitsToNext < 0; bitsToNext += draw()) {
      bits++;
    }
    packets++;
    return true;
  }

  private double draw() {
    return rate == 0 ? Double.POSITIVE_INFINITY : random.nextExponential() / rate;
  }
}

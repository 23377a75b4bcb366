package dev.weft.simulator.host.ipoib;

import java.time.Duration;

/** How many packets each sender sends, how far apart, and with how many bytes of data. */
public record PacketSeries(int count, Duration interval, int size) {}

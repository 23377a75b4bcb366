package dev.weft.management.srp;

import java.util.List;

/** One local port: what it sees, and the connections that it has. */
public record InitiatorPort(PortName port, List<SrpTarget> targets, List<AddTarget> connected) {}

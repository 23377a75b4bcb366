package dev.weft.simulator.host.cm;

import dev.weft.management.mad.sa.Gid;

/** A far port's number for something: a connection or a queue pair. */
record RemoteId(Gid port, int number) {}

/**
 * The discrete-event kernel: simulated time, the calendar, and the threads that run it. It knows
 * nothing of InfiniBand.
 *
 * <p>A device or a program schedules {@link dev.weft.simulator.kernel.CalendarEntry calendar
 * entries} through its {@link dev.weft.simulator.kernel.Scheduler}. Entries run in the order of
 * their times, and then of stamps that depend only on the scheduler's own history. So a run gives
 * the same result on any number of threads.
 *
 * <p>Devices are divided into device groups. A shard is one thread's calendar, and runs one or more
 * groups. Several shards advance together in windows as long as one hop, and pass entries over
 * Disruptor rings. Software runs between windows, and so may touch any device.
 *
 * <p>Start at {@link dev.weft.simulator.kernel.Scheduler}, then read {@link
 * dev.weft.simulator.kernel.Engine}.
 */
package dev.weft.simulator.kernel;

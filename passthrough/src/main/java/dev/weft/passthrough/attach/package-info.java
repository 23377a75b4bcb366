/**
 * Lets stock tools and OpenSM run on a simulated fabric. A C library ({@link
 * dev.weft.passthrough.attach.AttachLibrary}) stands in for libibumad, and sends their MADs over a
 * Unix socket. Start at {@link dev.weft.passthrough.attach.AttachServer}; {@code AttachProtocol}
 * lists the requests.
 *
 * <h2>How it runs, and the counterparts in Linux</h2>
 *
 * <p>{@code AttachServer} runs on the engine's thread. Between events the {@code Pacer} waits in
 * the server's selector, so a tool's MAD reaches its simulated port without crossing a thread.
 * While MADs come less than 50 µs apart it polls for that long before it sleeps.
 *
 * <ul>
 *   <li>{@code libweftumad.so}: libibumad. It holds no fabric state, and asks the server each time.
 *   <li>{@code AttachHosts}, {@code PortRecord}: sysfs
 *   <li>{@code OpenPort}, {@code UserAgent}: {@code ib_umad}: agents, waiting requests, retries and
 *       timeout notices
 *   <li>{@code simulator.host.mad}: The MAD layer: transaction ids, listeners and RMPP
 * </ul>
 *
 * <p>An open port is two connections, one for requests and one for arriving MADs, so that one
 * thread can register an agent while another waits in {@code umad_recv}. The library also
 * intercepts {@code open}, and gives a third connection for the issm path. Whatever a connection
 * holds ends with it. For {@code ibsrpdm} alone, it also stands in for a few verbs calls and sysfs
 * files.
 */
package dev.weft.passthrough.attach;

package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.Encapsulation;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.ipoib.wire.Reassembly;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** ARP, echo and UDP over one interface's driver. It lasts until its host loses power. */
final class IpStack implements IpoibDriver.Upper {
  /** An announcement is made twice, in case the first is lost. */
  private static final long REPEAT_NS = TimeUnit.SECONDS.toNanos(2);

  private final IpInterface owner;
  private final InterfaceSettings settings;
  private final HostProcess process;
  private final ArpCache arpCache;
  private final IpoibDriver driver;
  private @Nullable Reassembly reassembly;
  private int lastIdentification;

  IpStack(IpInterface owner, HostProcess process, IpoibNetwork network, boolean isFirstBoot) {
    this.owner = owner;
    this.process = process;
    settings = owner.settings();

    driver = new IpoibDriver(settings, process, network, this, isFirstBoot);
    arpCache = new ArpCache(process, settings, driver);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  IpoibDriver driver() {
    return driver;
  }

  void transmit(IpoibMessage message) {
    if (message.destination().isMulticast()) {
      driver.multicast(message.destination().groupOn(settings.broadcast()), message);
    } else {
      arpCache.send(message);
    }
  }

  @Override
  public boolean caresAbout(IpoibMessage.Arp arp) {
    return arp.destination().equals(settings.address()) || arpCache.cares(arp.source());
  }

  @Override
  public void receive(IpoibMessage message, Optional<Gid> sender) {
    boolean isForUs = message.destination().equals(settings.address());
    if (message instanceof IpoibMessage.Arp arp) {
      if (isForUs && !arp.isReply() && driver.ipoibQp().isPresent()) {
        driver.send(
            arp.sender(),
            new IpoibMessage.Arp(
                true, driver.address(), settings.address(), arp.sender(), arp.source()));
      }
      if (arp.source().equals(arp.destination())) {
        // The announcer may have lost its tables. Our next request will tell it whose our LID is.
        arpCache.forget(arp.source());
      } else if (caresAbout(arp)) {
        arpCache.learn(arp.source(), arp.sender());
      }
    } else if (isForUs || message.destination().isMulticast()) {
      if (message instanceof IpoibMessage.Fragment fragment) {
        reassembly = reassembly == null ? new Reassembly() : reassembly;
        reassembly.add(fragment, process.nowNs()).ifPresent(whole -> deliver(whole, sender));
      } else {
        deliver(message, sender);
      }
    }
  }

  /** Like Linux by default, it answers no echo request that was sent to a group. */
  private void deliver(IpoibMessage message, Optional<Gid> sender) {
    owner.deliver(message, sender);
    if (message instanceof IpoibMessage.Echo echo
        && !echo.isReply()
        && !echo.destination().isMulticast()) {
      int mtu = driver.ipoibQp().map(IpoibQueuePair::ipMtu).orElse(Integer.MAX_VALUE);
      lastIdentification = (lastIdentification + 1) & 0xFFFF;
      Encapsulation.fragment(echo.reply(), lastIdentification, mtu).forEach(this::transmit);
    }
  }

  @Override
  public void announce() {
    process.schedule(IpoibDriver.TREE_NS, () -> arpCache.solicit(settings.address()));
    process.schedule(REPEAT_NS, () -> arpCache.solicit(settings.address()));
  }
}

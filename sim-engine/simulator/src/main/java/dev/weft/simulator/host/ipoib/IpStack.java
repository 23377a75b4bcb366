package dev.weft.simulator.host.ipoib;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.IpAddress;
import dev.weft.simulator.host.ipoib.wire.IpoibMessage;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.simulator.host.mad.HostProcess;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** ARP, echo and UDP over one interface's driver. It lasts until its host loses power. */
final class IpStack implements IpoibDriver.Upper, Neighbours.Link {
  /** An announcement is made twice, in case the first is lost. */
  private static final long REPEAT_NS = TimeUnit.SECONDS.toNanos(2);

  private final IpInterface owner;
  private final InterfaceSettings settings;
  private final HostProcess process;
  private final Neighbours neighbours;
  private final IpoibDriver driver;

  IpStack(IpInterface owner, HostProcess process, IpoibNetwork network, boolean isFirstBoot) {
    this.owner = owner;
    this.process = process;
    settings = owner.settings();
    neighbours = new Neighbours(process, this);
    driver = new IpoibDriver(settings, process, network, this, isFirstBoot);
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
      neighbours.send(message);
    }
  }

  @Override
  public boolean caresAbout(IpoibMessage.Arp arp) {
    return arp.destination().equals(settings.address()) || neighbours.cares(arp.source());
  }

  @Override
  public void receive(IpoibMessage message, Optional<Gid> sender) {
    boolean isForUs = message.destination().equals(settings.address());
    if (message instanceof IpoibMessage.Arp arp) {
      if (isForUs && !arp.isReply()) {
        driver
            .transmitter()
            .ifPresent(
                out ->
                    driver.send(
                        arp.sender(),
                        new IpoibMessage.Arp(
                            true, out.address(), settings.address(), arp.sender(), arp.source())));
      }
      if (arp.source().equals(arp.destination())) {
        // The announcer may have lost its tables. Our next request will tell it whose our LID is.
        neighbours.forget(arp.source());
      } else if (caresAbout(arp)) {
        neighbours.learn(arp.source(), arp.sender());
      }
    } else if (isForUs || message.destination().isMulticast()) {
      owner.deliver(message, sender);
      if (message instanceof IpoibMessage.Echo echo && !echo.isReply()) {
        transmit(echo.reply());
      }
    }
  }

  @Override
  public void announce() {
    process.schedule(IpoibDriver.TREE_NS, () -> solicit(settings.address()));
    process.schedule(REPEAT_NS, () -> solicit(settings.address()));
  }

  @Override
  public void solicit(IpAddress address) {
    driver
        .transmitter()
        .filter(out -> driver.isUp())
        .ifPresent(
            out ->
                driver.multicast(
                    settings.broadcast(),
                    new IpoibMessage.Arp(
                        false, out.address(), settings.address(), LinkAddress.UNKNOWN, address)));
  }

  @Override
  public boolean send(LinkAddress to, IpoibMessage message) {
    return driver.send(to, message);
  }

  @Override
  public void unanswered(IpAddress address) {
    if (driver.isUp()) {
      driver.emit(new IpoibEvent.ArpUnanswered(settings.address(), address));
    }
  }

  @Override
  public void drop(IpoibMessage message, String why) {
    driver.drop(message, why);
  }
}

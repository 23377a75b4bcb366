package dev.weft.simulator.host.mad;

import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadClass;
import dev.weft.management.mad.Rmpp;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.device.CapabilityMask;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The MAD layer of one simulated end port. As in Linux, several programs share the port: the top
 * half of a transaction id says whose request it was, and each class and method of request has one
 * listener.
 */
public final class MadStack implements Device.Software {

  private record Listener(MadAgent owner, Consumer<Mad> consumer) {}

  /** Linux numbers its agents below this, so a guest's transaction ids are never taken for ours. */
  private static final int FIRST_ID = 1 << 24;

  private final Port port;
  private final Clock clock;
  private final Consumer<Mad> onSet;
  private final Int2ObjectMap<MadAgent> agents = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectMap<Listener> listeners = new Int2ObjectOpenHashMap<>(0);
  private final RmppSender rmppSender;
  private final RmppReceiver rmppReceiver;
  private @Nullable MadAgent advertiser;
  private Device.@Nullable Software guest;
  private int lastId = FIRST_ID;

  /** {@code onSet} runs for each Set that leaves. */
  public MadStack(Port endPort, Clock clock, Consumer<Mad> onSet) {
    this.clock = clock;
    this.onSet = onSet;
    port = endPort;
    rmppSender = new RmppSender(clock, this::transmit);
    rmppReceiver = new RmppReceiver(clock, this::transmit, this::dispatch);
    port.device().attach(port, this);
  }

  public MadAgent open() {
    MadAgent agent = new MadAgent(this, ++lastId);
    agents.put(agent.id(), agent);
    return agent;
  }

  /**
   * Gives a guest's kernel all that is not for the subnet manager or an answer to a program here.
   */
  public void lendTo(Device.@Nullable Software kernel) {
    guest = kernel;
  }

  Clock clock() {
    return clock;
  }

  long guid() {
    return port.device().node().endPort(port.number()).guid();
  }

  void send(MadAgent agent, Mad mad) {
    long id = mad.getLong(Mad.TRANSACTION_ID);
    if (!mad.answersAnother()) {
      mad.set(Mad.TRANSACTION_ID, ((long) agent.id() << Integer.SIZE) | (id & 0xFFFF_FFFFL));
    }
    if (Rmpp.isActive(mad)) {
      rmppSender.send(new Mad(mad.length()).copyFrom(mad));
    } else {
      transmit(mad);
    }
    mad.set(Mad.TRANSACTION_ID, id);
  }

  boolean listen(MadAgent agent, int managementClass, Consumer<Mad> consumer, int... methods) {
    int[] topics = IntStream.of(methods).map(method -> topic(managementClass, method)).toArray();
    if ((guest != null && managementClass == MadClass.COMMUNICATION)
        || IntStream.of(topics)
            .mapToObj(listeners::get)
            .anyMatch(held -> held != null && !held.owner.equals(agent))) {
      return false;
    }
    IntStream.of(topics).forEach(topic -> listeners.put(topic, new Listener(agent, consumer)));
    return true;
  }

  boolean advertiseSm(MadAgent agent) {
    if (advertiser == null) {
      advertiser = agent;
      CapabilityMask.show(port, Capability.IS_SM, true);
    }
    return agent.equals(advertiser);
  }

  void remove(MadAgent agent) {
    agents.remove(agent.id());
    listeners.values().removeIf(listener -> listener.owner.equals(agent));
    if (agent.equals(advertiser)) {
      advertiser = null;
      CapabilityMask.show(port, Capability.IS_SM, false);
    }
  }

  void transmit(Mad mad) {
    if (mad.get(Mad.METHOD) == Mad.SET) {
      onSet.accept(mad);
    }
    port.device().send(port, mad);
  }

  @Override
  public void reregister() {
    List.copyOf(agents.values()).forEach(MadAgent::reregister);
    if (guest != null) {
      guest.reregister();
    }
  }

  @Override
  public void followPort() {
    List.copyOf(agents.values()).forEach(MadAgent::followPort);
  }

  @Override
  public boolean take(Mad mad) {
    if (guest != null && !staysHere(mad)) {
      return guest.take(mad);
    }
    if (!Rmpp.isActive(mad)) {
      return dispatch(mad);
    }
    if (mad.get(Rmpp.TYPE) == Rmpp.DATA) {
      rmppReceiver.receive(mad);
    } else if (mad.get(Rmpp.TYPE) == Rmpp.ACK) {
      rmppSender.acknowledge(mad);
    }
    return true;
  }

  private boolean staysHere(Mad mad) {
    if (mad.isResponse()) {
      return askerOf(mad) != null;
    }
    int managementClass = mad.get(Mad.CLASS);
    int method = mad.get(Mad.METHOD);
    return listeners.containsKey(topic(managementClass, method))
        && (Smp.isSmp(mad)
            || (managementClass == MadClass.SUBNET_ADMINISTRATION && method != Sa.REPORT));
  }

  private @Nullable MadAgent askerOf(Mad response) {
    return agents.get((int) (response.getLong(Mad.TRANSACTION_ID) >>> Integer.SIZE));
  }

  private boolean dispatch(Mad mad) {
    if (mad.isResponse()) {
      MadAgent agent = askerOf(mad);
      if (agent != null) {
        agent.deliver(mad);
      }
      return true;
    }
    Listener listener = listeners.get(topic(mad.get(Mad.CLASS), mad.get(Mad.METHOD)));
    if (listener != null) {
      listener.consumer.accept(mad);
    }
    return listener != null;
  }

  private static int topic(int managementClass, int method) {
    return (managementClass << Byte.SIZE) | method;
  }
}

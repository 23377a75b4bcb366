package dev.weft.passthrough;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.discovery.SmpClient;
import dev.weft.management.event.Event;
import dev.weft.management.event.EventSink;
import dev.weft.management.mad.Clock;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadPort;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.NodeInfo;
import dev.weft.management.mad.smp.SmInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.management.sm.LidMemory;
import dev.weft.management.sm.ManagementProgram;
import dev.weft.management.sm.SmObserver;
import dev.weft.management.sm.SmSettings;
import dev.weft.management.sm.SubnetManager;
import dev.weft.passthrough.umad.RealFabric;
import dev.weft.passthrough.umad.UmadPort;
import dev.weft.session.events.EventRing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * What management logic may count on, whichever port and clock it is given. The fabric is a host on
 * port 2 of a switch, and another on port 3.
 */
enum MadPortContract implements ManagementProgram<Boolean> {
  A_RESPONSE_KEEPS_THE_LOW_HALF_OF_ITS_ID_AND_COMES_LATER_ON_THE_SAME_THREAD {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      Thread thread = Thread.currentThread();
      AtomicBoolean hasReturned = new AtomicBoolean();
      port.onResponse(
          response -> {
            assertThat(hasReturned).isTrue();
            assertThat(Thread.currentThread()).isSameAs(thread);
            assertThat(response.get(Mad.TRANSACTION_ID)).isEqualTo(0xCAFE_F00D);
            assertThat(response.smpData().getLong(NodeInfo.PORT_GUID)).isEqualTo(port.guid());
            passed.run();
          });
      Mad request = get(Attribute.NODE_INFO).set(Mad.TRANSACTION_ID, 0xCAFE_F00DL);
      port.send(request, TIMEOUT_NS);
      request.clear();
      hasReturned.set(true);
    }
  },
  MANY_REQUESTS_ARE_EACH_ANSWERED_ONCE {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      SmpClient smp = client(port, clock, TIMEOUT_NS);
      List<String> answers = new ArrayList<>();
      smp.forEach(
          Collections.nCopies(3_000, DirectedRoute.LOCAL.then(1).then(3)),
          route ->
              smp.get(
                  route,
                  Attribute.NODE_DESCRIPTION,
                  0,
                  data -> answers.add(NodeDescription.read(data)),
                  FAIL::accept),
          () -> {
            assertThat(answers).hasSize(3_000).containsOnly("far mlx5_0");
            passed.run();
          });
    }
  },
  A_REFUSAL_COMES_AS_A_STATUS {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      port.onResponse(
          response -> {
            assertThat(response.get(Smp.STATUS)).isEqualTo(MadStatus.INVALID_VALUE);
            passed.run();
          });
      port.send(get(Attribute.PORT_INFO).set(Mad.MODIFIER, 99), TIMEOUT_NS);
    }
  },
  A_DEAD_END_IS_SILENCE {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      port.hostSm(FAIL::accept);
      long startNs = clock.nowNs();
      SmpClient smp = client(port, clock, 20_000_000);
      smp.get(
          DirectedRoute.LOCAL.then(1).then(4),
          Attribute.NODE_INFO,
          0,
          FAIL::accept,
          failure -> {
            assertThat(failure.status()).isEmpty();
            assertThat(smp.sent()).isEqualTo(3);
            assertThat(clock.nowNs() - startNs).isGreaterThanOrEqualTo(60_000_000);
            passed.run();
          });
    }
  },
  A_HOSTED_MANAGER_IS_ADVERTISED_AND_GETS_ITS_REQUESTS {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      port.hostSm(
          request -> {
            request.smpData().set(SmInfo.PRIORITY, 11);
            port.send(Smp.respond(request, MadStatus.OK), 0);
          });
      SmpClient smp = client(port, clock, TIMEOUT_NS);
      Consumer<Struct> onSmInfo =
          info -> {
            assertThat(info.get(SmInfo.PRIORITY)).isEqualTo(11);
            passed.run();
          };
      smp.get(
          DirectedRoute.LOCAL,
          Attribute.PORT_INFO,
          0,
          info -> {
            assertThat(Capability.IS_SM.isIn(info)).isTrue();
            smp.get(DirectedRoute.LOCAL, Attribute.SM_INFO, 0, onSmInfo, FAIL::accept);
          },
          FAIL::accept);
    }
  },
  A_RESPONSE_COMES_ONCE_AND_ONLY_WHILE_ITS_REQUEST_IS_PENDING {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      port.hostSm(
          request -> {
            Mad response = Smp.respond(new Mad().copyFrom(request), MadStatus.OK);
            clock.schedule(
                1_000_000_000,
                () -> {
                  port.send(response, 0);
                  port.send(response, 0);
                });
          });
      List<Integer> heard = new ArrayList<>();
      port.onResponse(
          response -> {
            heard.add(response.get(Mad.TRANSACTION_ID));
            if (heard.size() == 1) {
              port.send(get(Attribute.SM_INFO).set(Mad.TRANSACTION_ID, 4), TIMEOUT_NS);
            } else {
              assertThat(heard).containsExactly(3, 4);
              passed.run();
            }
          });
      port.send(get(Attribute.SM_INFO).set(Mad.TRANSACTION_ID, 1), 0);
      port.send(get(Attribute.SM_INFO).set(Mad.TRANSACTION_ID, 2), 1_000_000);
      port.send(get(Attribute.SM_INFO).set(Mad.TRANSACTION_ID, 3), TIMEOUT_NS);
    }
  },

  AN_ID_IS_REFUSED_WHILE_IT_IS_PENDING_IN_ITS_CLASS {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      List<Integer> arrived = new ArrayList<>();
      port.hostSm(
          request -> {
            arrived.add(request.get(Mad.MODIFIER));
            if (request.get(Mad.MODIFIER) == 4) {
              assertThat(arrived).containsExactly(1, 3, 4);
              passed.run();
            }
          });
      Mad request = get(Attribute.SM_INFO).set(Mad.TRANSACTION_ID, 7);
      // No port has this LID, so it stays pending.
      port.send(
          Smp.request(new Mad(), Mad.GET, Attribute.NODE_INFO, 0, 99).set(Mad.TRANSACTION_ID, 7),
          TIMEOUT_NS);
      port.send(request.set(Mad.MODIFIER, 1), TIMEOUT_NS);
      port.send(request.set(Mad.MODIFIER, 2), TIMEOUT_NS);
      port.send(request.set(Mad.MODIFIER, 3).set(Mad.TRANSACTION_ID, 8), 1_000_000);
      clock.schedule(1_000_000_000, () -> port.send(request.set(Mad.MODIFIER, 4), TIMEOUT_NS));
    }
  },

  A_SLOW_ANSWER_IS_HEARD_WITH_THE_MANAGERS_LIMITS {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      port.hostSm(
          request -> {
            Mad response = Smp.respond(new Mad().copyFrom(request), MadStatus.OK);
            clock.schedule(900_000_000, () -> port.send(response, 0));
          });
      SmSettings.DEFAULT
          .smpClient(port, clock)
          .get(DirectedRoute.LOCAL, Attribute.SM_INFO, 0, info -> passed.run(), FAIL::accept);
    }
  },

  AFTER_A_SWEEP_LIDS_ROUTE_AND_A_RESPONSE_NAMES_ITS_SENDER {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      new SubnetManager(port, clock, SmSettings.DEFAULT, UNHEARD)
          .sweep(
              LidMemory.unsaved(),
              sweep -> {
                int farLid = sweep.subnet().orElseThrow().endPorts().get(2).lid();
                port.onResponse(
                    response -> {
                      assertThat(NodeDescription.read(response.smpData())).isEqualTo("far mlx5_0");
                      assertThat(response.remoteLid()).isEqualTo(farLid);
                      passed.run();
                    });
                port.send(
                    Smp.request(new Mad(), Mad.GET, Attribute.NODE_DESCRIPTION, 0, farLid),
                    TIMEOUT_NS);
              });
    }
  },
  A_COMPUTATION_RUNS_ELSEWHERE_WHILE_TIMERS_GO_ON {
    @Override
    void check(MadPort port, Clock clock, Runnable passed) {
      Thread thread = Thread.currentThread();
      CompletableFuture<Boolean> timer = new CompletableFuture<>();
      clock.compute(
          2_000_000,
          () -> timer.join() && Thread.currentThread() != thread,
          ranElsewhere -> {
            assertThat(ranElsewhere).isTrue();
            assertThat(Thread.currentThread()).isSameAs(thread);
            passed.run();
          });
      clock.schedule(1_000_000, () -> timer.complete(Thread.currentThread() == thread));
    }
  };

  /** What Linux's MAD layer sees to. ibsim has none. */
  static final Set<MadPortContract> OF_THE_KERNEL =
      EnumSet.of(
          A_RESPONSE_COMES_ONCE_AND_ONLY_WHILE_ITS_REQUEST_IS_PENDING,
          AN_ID_IS_REFUSED_WHILE_IT_IS_PENDING_IN_ITS_CLASS);

  static final String FABRIC =
      """
      switches: {s: {ports: 4}}
      hosts: {near: {}, far: {}}
      links: ["near,far -- s:[2-3]"]
      """;
  static final EventSink NOBODY = new EventRing(List.of());

  private static final SmObserver UNHEARD =
      new SmObserver() {
        @Override
        public void emit(Event event) {}

        @Override
        public void report(String stage, int done, int total) {}
      };

  private static final long TIMEOUT_NS = 30_000_000_000L;
  private static final Consumer<Object> FAIL =
      unexpected -> {
        throw new AssertionError("unexpected: " + unexpected);
      };

  abstract void check(MadPort port, Clock clock, Runnable passed);

  @Override
  public void start(MadPort port, Clock clock, SmObserver observer, Consumer<Boolean> done) {
    check(port, clock, () -> done.accept(true));
  }

  /** Checks one term on the real port, in a process that is attached to ibsim or to weft. */
  public static void main(String[] arguments) {
    try (RealFabric fabric = new RealFabric(arguments[1], 0, UmadPort.Access.READ_WRITE, 1)) {
      System.out.print(fabric.run(valueOf(arguments[0]), UNHEARD));
    }
  }

  private static Mad get(Attribute attribute) {
    return Smp.request(new Mad(), Mad.GET, attribute, 0, DirectedRoute.LOCAL);
  }

  private static SmpClient client(MadPort port, Clock clock, long timeoutNs) {
    return new SmpClient(new Transactions(port, clock, new Transactions.Limits(8, timeoutNs, 2)));
  }
}

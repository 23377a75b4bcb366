package dev.weft.session.scenario.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.session.spec.FabricSpec;
import dev.weft.session.spec.Overrides;
import dev.weft.simulator.Lab;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.file.InputFiles;
import dev.weft.topology.input.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StepsTest {
  private static final String TRIANGLE =
      """
      switches:
        s[1-3]: {ports: 6}
      hosts:
        h[1-3]: {}
      links:
        - h[1-3] -- s[1-3]:1
        - s[1-3]:2 -- s[2,3,1]:3
      scenario:
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        - {at: 1s, link_flap: {port: "s1:2", times: 7, period: 100ms}}
        - {at: 5s, expect: {counter: LinkDownedCounter, port: "s2:3", value: 7}}
        - expect: {port: s2, state: active}
        """,
        """
        - {at: 1s, cable_rate: {port: h2, rate: 1xDDR}}
        - {within: 3s, expect: {port: "s2:1", state: active, rate: 1xDDR}}
        - {at: 5s, expect: {record: PathRecord, where: {SGID: h1, DGID: h2}, fields: {Rate: 5}}}
        """,
        """
        - {at: 1s, power_off: s2, for: 2s}
        - {at: 2s, expect: {reachable: false, from: h2}}
        - expect: {reachable: true, from: h1, to: h3}
        - expect: {record: NodeRecord, count: 4}
        - {at: 6s, expect: {reachable: true}}
        - expect: {attribute: PortInfo, port: s2, fields: {Lid: 3}}
        """,
        """
        - {at: 1s, reboot: "h[1]/mlx5_[0]"}
        - {at: 1.5s, expect: {master: none}}
        - {at: 4s, expect: {master: h1}}
        - expect: {reachable: true}
        """,
        """
        - {at: 1s, move_cable: {from: "s3:1", to: "s2:5"}}
        - {at: 4s, expect: {record: LinkRecord, where: {FromLID: h3}, fields: {ToPort: 5}}}
        - {remove_cable: "s1:2"}
        - {add_cable: {ends: s1 -- s2, rate: 4xQDR}}
        - {at: 8s, expect: {port: "s1:2", state: active, rate: 4xQDR}}
        - expect: {reachable: true}
        """,
        """
        - {at: 1s, mad_loss: {port: h2, attribute: PortInfo}, for: 5s}
        - expect: {attribute: PortInfo, port: h2, answered: false}
        - expect: {attribute: NodeInfo, port: h2}
        - {at: 7s, expect: {attribute: PortInfo, port: h2}}
        """,
        """
        - {at: 1s, mad_delay: {port: "s1:1", by: 900ms}}
        - expect: {attribute: NodeInfo, port: h2, answered: false}
        - {at: 3s, heal: all}
        - expect: {attribute: NodeInfo, port: h2}
        """,
        """
        - {at: 1s, set_counter: {port: h2, counter: PortXmitPkts, value: 0}}
        - mad_duplication: {port: h2}
        - expect: {attribute: NodeInfo, port: h2}
        - {at: 2s, expect: {counter: PortXmitPkts, port: h2, value: 2}}
        """,
        """
        - {at: boot, mad_loss: {share: 10%}}
        - mad_duplication: {share: 20%}
        - mad_delay: {share: 20%, by: 30ms}
        - {at: 0s, within: 1min, expect: {reachable: true}}
        """,
        """
        - {at: 1s, silent_sma: s2, for: 1min}
        - {at: 30s, expect: {logged: "warning: *:2: the node beyond is silent", count: ">= 1"}}
        - expect: {reachable: true, from: h1, to: h3}
        - {at: 61s, within: 12s, expect: {reachable: true}}
        """,
        """
        - {at: 1s, symbol_errors: {port: "s1:[2-3]", count: 70000}}
        - expect: {counter: SymbolErrorCounter, port: "s1:[2-3]", value: 70000}
        - expect: {counter: SymbolErrorCounter, port: "s1:1", value: 0}
        """,
      })
  void aStepHasItsEffect(String steps) {
    assertThat(Rig.passing(TRIANGLE + steps).inactiveLinks()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {port: "s1:2", state: down} | s1:2 is Active at 4xHDR
          {port: h1, rate: 1xSDR} | h1/mlx5_0:1 is Active at 4xHDR
          {master: h2} | the master is h1/mlx5_0:1
          {master: none} | the master is h1/mlx5_0:1
          {reachable: false, from: h1, to: h2} | h1/mlx5_0:1 reaches h2/mlx5_0:1
          {counter: PortRcvErrors, port: s1, value: "> 0"} | at s1:1 it is 0
          {attribute: NodeInfo, port: s1, fields: {NumPorts: 7}} | NumPorts is 6
          {attribute: NodeInfo, port: s1, answered: false} | it is answered
          {attribute: SMInfo, port: h1, fields: {SmInfoKey: 0}} | SmInfoKey is (a key)
          {attribute: SwitchInfo, port: h2} | Get(SwitchInfo) was refused with status 0x000c
          {record: NodeRecord, count: 5} | it has 6
          {record: NodeRecord, where: {LID: s1}, fields: {NodeType: 1}} | NodeType is 2
          {logged: "lines with"} | there are 0
          {logged: "subnet up", since: 0.5s} | there are 0
          """)
  void aFalseExpectationSaysWhatIsSo(String expectation, String actual) {
    Rig rig = Rig.play(TRIANGLE + "- {at: 1s, within: 1s, expect: " + expectation + "}");

    assertThat(rig.ending().failures())
        .singleElement()
        .satisfies(
            failure -> {
              assertThat(failure.actual()).startsWith(actual);
              assertThat(failure.location().line()).isEqualTo(9);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {link_down: "s9:1"} | there is no switch or host 's9'; did you mean 's1'?
          {link_down: "s1:7"} | there is no port '7' on s1
          {link_down: "s1:[3-4]"} | s1:4 has no cable
          {link_dwon: "s1:1"} | did you mean 'link_down'?
          {at: 1s} | this step does nothing
          {at: 1, reboot: s1} | is not a time with its unit
          {reboot: s1, power_on: s2} | must be separate steps
          {reboot: "s1:1"} | is a port
          {reboot: s1, for: 1s} | takes no 'for'
          {reboot: s1, within: 1s} | only 'expect' takes 'within'
          {add_cable: "s1:1 -- s2:5"} | 's1:1' is not free
          {add_cable: "s1:5 -- s1:5"} | is not free
          {move_cable: {from: s1, to: s2}} | name one, as in s1:1
          {stop_sm: h2} | no subnet manager has been started on h2
          {mad_loss: {share: 0.1}} | is not a percentage
          {mad_delay: {}} | needs 'by'
          {at: boot, expect: {master: h1}} | nothing can be expected at boot
          {expect: {prot: h1}} | did you mean 'port'?
          {expect: {port: h1}} | needs 'state'
          {expect: {attribute: PortInfo, port: h1, fields: {Lids: 1}}} | did you mean 'Lid'?
          {expect: {record: NodeRecord, where: {LID: 70000}}} | does not suit the 16 bits
          {expect: {reachable: true, from: h1, to: h1}} | no two ports
          """)
  void aBadStepIsRefusedBeforeTheRun(String step, String cause) {
    FabricFile file = Lab.file(TRIANGLE + "- " + step);

    assertThatThrownBy(() -> Rig.steps(FabricSpec.of(file, new InputFiles(), Overrides.NONE)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(".yaml:9: ")
        .hasMessageContaining(cause);
  }

  @Test
  void stepsAreCheckedInOrderOfTimeAndNotOfLines() {
    String steps = "- {at: 2s, link_down: 's1:2'}\n- {at: 1s, remove_cable: 's2:3'}";

    assertThatThrownBy(() -> Rig.play(TRIANGLE + steps))
        .hasMessageContaining(":9: s1:2 has no cable at that time");
  }

  @Test
  void aRunGoesOnUntilTheLastFaultIsRepairedAndIsTheSameEveryTime() {
    String yaml = TRIANGLE + "- {at: 0s, mad_loss: {share: 5%}}\n- {at: 1s, link_down: 's1:2'}";
    List<String> timeline = Rig.play(yaml).timeline();

    assertThat(String.join("\n", timeline))
        .containsSubsequence(
            "link down: s1:2",
            "trap 128 from s1",
            "sweep started",
            "link lost: s1:2 -- s2:3",
            "subnet up");
    assertThat(Rig.play(yaml).timeline()).isEqualTo(timeline);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cable_rate: {port: b, rate: 1xSDR}",
        "move_cable: {from: 's:2', to: 's:4'}",
        "add_cable: c -- s"
      })
  void aCableThatIsLaidAtBootIsThereForTheFirstSweep(String step) {
    Rig.passing(
        """
        switches: {s: {ports: 4}}
        hosts: {a: {}, b: {}, c: {}}
        links: ["a,b -- s:[1-2]"]
        scenario:
          - {at: boot, %s}
          - {at: 0s, traffic: {pattern: shift, size: 1kB}}
          - {at: 1s, expect: {traffic: shift, completed: true}}
          - expect: {logged: "sweep started", count: 1}
        """
            .formatted(step));
  }

  @Test
  void aPatternMayNameANodeAsTheTimelineOrAsAWarningDoes() {
    Rig.passing(
        """
        switches: {s: {ports: 4}}
        hosts: {a: {}, b: {}, c: {}}
        links: ["a,b,c -- s:[1-3]"]
        scenario:
          - {at: boot, silent_sma: c}
          - {at: 20s, link_down: b}
          - {at: 40s, expect: {logged: "link lost: s:2 -- b/mlx5_0:1", count: 1}}
          - expect: {logged: "link lost: s:2 -- b mlx5_0:1", count: 1}
          - expect: {logged: "link lost", count: 1}
          - expect: {logged: "s:3: the node beyond is silent", count: 1}
          - expect: {logged: '"s" (0x*) port 3: the node beyond is silent', count: 1}
        """);
  }

  @Test
  void stepsAndExpectationsTakeLists() {
    Rig.passing(
        """
      switches: {"s[1-2]": {ports: 8}}
      hosts: {a: {hcas: 2}, b: {hcas: 2}, c: {}}
      links: ["a/mlx5_[0-1] -- s1", "b/mlx5_[0-1] -- s2", "c -- s1", "s1:8 -- s2:8"]
      """
            + """
            ipoib: {hosts: [a/mlx5_1, b, c], address: 10.2.0.1/24}
            srp: {targets: {port: [c], luns: 1GiB}}
            scenario:
              - {at: 2s, traffic: {pattern: allreduce, hosts: "a/mlx5_0,b/mlx5_1"}}
              - ping: {name: all, from: [a/mlx5_1, b], to: [10.2.0.3]}
              - srp_connect: [a, b]
              - reject_sets: {port: ["s1:7", c], attribute: GUIDInfo}
              - {at: 4s, expect: {traffic: allreduce, flows_completed: 4}}
              - expect: {ping: all, answered: 2}
              - expect: {port: [s2, "s1:1"], state: active}
              - expect: {reachable: true, from: [s2, "s1:1"], to: [b, c]}
              - link_down: [s2, "s1:2"]
              - {at: 5s, expect: {port: [b, a/mlx5_1], state: down}}
            """);
  }
}

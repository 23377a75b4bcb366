package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Captures;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Rectangle;

/** How the HTML report draws fabrics of each shape. */
class ReportDrawingTest extends ReportFixture {
  private static final String DRAGONFLY = "generate: {dragonfly: {}}";
  private static final String TORUS = "generate: {torus: {dims: 4x3x3}}";

  @Test
  void aTreeStandsInTiersInTheNaturalOrderOfNames() throws IOException {
    open(
        "run",
        fabric(
            """
        switches: {"leaf[1-10],spine[1-2]": {ports: 12}}
        hosts: {"h[1-10]": {}}
        links: ["h[1-10] -- leaf[1-10]:1", "leaf[1-10]:2 -- spine1", "leaf[1-10]:3 -- spine2"]
        """));
    assertThat(boxes(".box"))
        .startsWith("spine1", "spine2", "leaf1", "leaf2")
        .endsWith("leaf9", "leaf10");
    assertThat(box("leaf9").getRect().x).isLessThan(box("leaf10").getRect().x);
    assertThat(box("spine1").getRect().y).isLessThan(box("leaf1").getRect().y);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "links: [\"mgmt -- core01\"]",
        "hosts: {\"ufm[1-4]\": {}}\nlinks: [\"mgmt -- core01\", \"ufm[1-4] -- mgmt\"]"
      })
  void aManagementLeafOnACoreStaysBelowIt(String more) throws IOException {
    open(
        "run",
        fabric(
            "generate: {fat_tree: {radix: 8, levels: 3}}\nswitches: {mgmt: {ports: 8}, core01: {ports: 9}}\n"
                + more));
    assertThat(box("core01").getRect().y)
        .isEqualTo(box("core02").getRect().y)
        .isLessThan(box("mgmt").getRect().y);
  }

  @Test
  void aLargeTreeOpensAsPodsThatUnfold() throws IOException {
    open("run", fabric("generate: {fat_tree: {radix: 12, levels: 3}}"));
    assertThat(boxes(".box"))
        .hasSize(38)
        .contains("core[01…18]", "spine[07…12]", "leaf[07…12]", "36 CAs");
    box("leaf[07…12]").click();
    assertThat(boxes(".box")).hasSize(14).contains("core[01…18]", "spine07", "leaf12");
    box("leaf12").click();
    assertThat(browser.texts("#path > *")).containsExactly("Whole fabric", "leaf[07…12]", "leaf12");
  }

  @Test
  void seleneOpensAsPodsAndNamesTheNeighboursOfACore() {
    open("run", Captures.file("selene-compute.topo"));
    assertThat(boxes(".box")).hasSizeBetween(80, 130).contains("CSPINE1-[01…10]", "LG[01…07]-01");
    assertThat(box("MLG01-05").getRect().y).isEqualTo(box("LG[01…07]-01").getRect().y);
    assertReadable();
    search("CCORE1-001");
    assertThat(boxes(".box")).hasSize(35).contains("CSPINE4-71", "MSPINE3-01");
    assertReadableOnBoth();
  }

  @Test
  void aDragonflyShowsItsGroupsAndTheirLocalLinks() throws IOException {
    open("run", fabric(DRAGONFLY));
    assertThat(browser.texts(".frame")).hasSize(9).startsWith("group01", "group02");
    assertThat(browser.texts(".wire")).hasSize(9 * 6 + 36);
    Rectangle frame = browser.find(".frame rect").getRect();
    assertThat(box("group01-sw03").getRect().x).isBetween(frame.x, frame.x + frame.width);
    assertThat(box("group01-sw03").getRect().y).isBetween(frame.y, frame.y + frame.height);
  }

  @Test
  void aTorusShowsItsGrid() throws IOException {
    open("run", fabric(TORUS));
    assertThat(browser.texts(".frame")).hasSize(3);
    assertThat(browser.texts(".wire")).hasSize(3 * 36);
    assertThat(box("sw2-1-1").getRect().y).isEqualTo(box("sw4-1-1").getRect().y);
    assertThat(box("sw2-1-1").getRect().x).isEqualTo(box("sw2-3-1").getRect().x);
    box("sw1-1-1").click();
    assertThat(boxes(".box")).hasSize(8).contains("sw4-1-1", "sw1-3-1", "sw1-1-3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        DRAGONFLY,
        TORUS,
        "generate: {torus: {dims: 6x6x6}}",
        "generate: {rail: {hosts: 32}}",
        "hosts: {a: {}}",
        "hosts: {a: {}, b: {}}\nlinks: [a -- b]",
        "switches: {s: {ports: 2}}\nlinks: [\"s:1 -- s:2\"]",
        "switches: {s: {ports: 2}}\nhosts: {a: {}, dual: {ports: 2}, lone: {}}\nlinks: [a -- s, dual:1 -- s, dual:2 -- lone]"
      })
  void everyShapeIsReadableOnADesktopAndOnAPhone(String yaml) throws IOException {
    open("run", fabric(yaml));
    assertReadableOnBoth();
  }

  private static void assertReadableOnBoth() {
    assertReadable();
    Runnable restore = browser.asPhone();
    try {
      assertReadable();
    } finally {
      restore.run();
    }
  }

  /** The page needs no sideways scrolling, and its boxes are in sight, legible and apart. */
  private static void assertReadable() {
    assertThat(boxes(".box")).isNotEmpty();
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(
            (List<?>)
                browser.evaluate(
                    """
        (() => {
          const edge = drawing.getBoundingClientRect();
          const all = [...drawing.querySelectorAll('.box')].map((box) => [box.ariaLabel, box.firstChild.getBoundingClientRect()]);
          const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
          return all
              .filter(([, a]) => Math.min(a.width, a.height) < 12 || a.left < edge.left || a.right > edge.right
                  || a.bottom > edge.bottom || all.some(([, b]) => a !== b && meet(a, b)))
              .map(([name]) => name);
        })()"""))
        .isEmpty();
  }
}

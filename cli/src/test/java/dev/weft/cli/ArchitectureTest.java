package dev.weft.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.weft.cli.output.ProgressDisplay;
import dev.weft.management.event.Event;
import dev.weft.session.scenario.StepEvent;
import dev.weft.session.scenario.StepKind;
import dev.weft.testing.Project;
import dev.weft.topology.Link;
import dev.weft.topology.Topology;
import dev.weft.topology.file.FabricFile;
import dev.weft.topology.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("/dev/weft/testing/"))
          .importPackages("dev.weft");

  /** Logic that learns of a fabric by MADs alone. */
  private static final String[] MANAGEMENT = {
    "dev.weft.management..",
    "dev.weft.session.analysis.check..",
    "dev.weft.session.analysis.whatif.."
  };

  @Test
  void importsRunOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("cli")
        .definedBy("dev.weft.cli..")
        .layer("passthrough")
        .definedBy("dev.weft.passthrough..")
        .layer("api")
        .definedBy("dev.weft.api")
        .layer("results")
        .definedBy("dev.weft.api.result")
        .layer("session")
        .definedBy("dev.weft.session..")
        .layer("simulator")
        .definedBy("dev.weft.simulator..")
        .layer("management")
        .definedBy("dev.weft.management..")
        .layer("plug-ins")
        .definedBy("dev.weft.api.routing")
        .layer("topology")
        .definedBy("dev.weft.topology..")
        .whereLayer("cli")
        .mayOnlyAccessLayers("passthrough", "session", "results", "management", "topology")
        .whereLayer("api")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("passthrough")
        .mayOnlyAccessLayers("session", "simulator", "management", "topology")
        .whereLayer("session")
        .mayOnlyAccessLayers("results", "simulator", "management", "topology")
        .whereLayer("simulator")
        .mayOnlyAccessLayers("management", "topology")
        .whereLayer("management")
        .mayOnlyAccessLayers("plug-ins", "topology")
        .whereLayer("results")
        .mayNotAccessAnyLayer()
        .whereLayer("plug-ins")
        .mayNotAccessAnyLayer()
        .whereLayer("topology")
        .mayNotAccessAnyLayer()
        .check(MAIN);
  }

  @Test
  void thePublicPackagesShowNoOtherOfOurs() {
    List<JavaCodeUnit> shown =
        MAIN.stream()
            .filter(
                type ->
                    type.getPackageName().startsWith("dev.weft.api")
                        && type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
            .toList();

    assertThat(shown)
        .isNotEmpty()
        .allSatisfy(
            unit ->
                assertThat(unit.getAllInvolvedRawTypes())
                    .extracting(JavaClass::getPackageName)
                    .allMatch(
                        name ->
                            name.startsWith("java.")
                                || name.startsWith("dev.weft.api")
                                || name.isEmpty()));
  }

  @Test
  void everyPackageHasADoc() {
    for (String module : List.of("sim-topologies", "sim-engine", "passthrough", "cli")) {
      assertThat(
              Project.sources().stream()
                  .filter(file -> file.startsWith(module))
                  .map(Project.ROOT::resolve)
                  .filter(file -> file.toString().matches(".*/src/main/java/.*\\.java"))
                  .map(Path::getParent)
                  .distinct())
          .isNotEmpty()
          .allSatisfy(
              folder ->
                  assertThat(folder.resolve("package-info.java")).content().startsWith("/**"));
    }
  }

  @Test
  void theManualListsEveryKindOfEvent() throws IOException {
    Stream<String> ofRecords =
        MAIN.stream()
            .filter(
                type ->
                    type.isRecord()
                        && type.isAssignableTo(Event.class)
                        && type.tryGetMethod("kind").isEmpty())
            .map(type -> Words.snakeCase(type.getSimpleName()));
    Stream<String> ofSteps =
        Stream.of(StepKind.values()).map(step -> new StepEvent(step, List.of()).kind());
    Stream<String> others =
        Stream.of("expectation_met", "expectation_failed", "ready", "check", "trace");
    List<String> listed =
        Files.readAllLines(Project.ROOT.resolve("docs/reference/events.md")).stream()
            .filter(line -> line.startsWith("| `"))
            .flatMap(line -> Stream.of(line.split("\\|")[1].split(",")))
            .map(kind -> kind.strip().replace("`", ""))
            .toList();

    assertThat(listed)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(ofRecords, ofSteps, others).flatMap(kinds -> kinds).toList());
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.weft.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theManagerNeverLooksAtTheTopology() {
    noClasses()
        .that()
        .resideInAnyPackage(MANAGEMENT)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Topology.class, Link.class, FabricFile.class)
        .check(MAIN);
  }

  @Test
  void nothingThatIsSimulatedReadsAWallClockOrUnseededRandomness() {
    Pattern forbidden =
        Pattern.compile(
            "java.lang.System.(nanoTime|currentTimeMillis).*|java.time.*\\.now\\(.*|java.time.Clock.*"
                + "|java.lang.(Strict)?Math.random.*|java.util.(Splittable)?Random.<init>\\(\\)"
                + "|java.util.Date.*|.*(ThreadLocalRandom|SecureRandom|randomUUID).*"
                + "|java.util.Collections.shuffle\\(java.util.List\\)");
    DescribedPredicate<JavaCall<?>> isForbidden =
        DescribedPredicate.describe(
            "the time or chance is read",
            call -> forbidden.matcher(call.getTarget().getFullName()).matches());
    noClasses()
        .that()
        .resideInAnyPackage(MANAGEMENT)
        .or()
        .resideInAnyPackage("dev.weft.simulator..", "dev.weft.session..", "dev.weft.topology..")
        .and()
        .doNotHaveFullyQualifiedName("dev.weft.simulator.kernel.Pacer")
        .and()
        .doNotHaveFullyQualifiedName("dev.weft.topology.output.PartialFile")
        .should()
        .callCodeUnitWhere(isForbidden)
        .check(MAIN);
    assertThat(MAIN.get(ProgressDisplay.class).getCodeUnitCallsFromSelf())
        .as("the rule recognises a real use")
        .anyMatch(isForbidden);
  }
}

package io.zferry.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Dependencies point one way. This holds each module to the table in docs/architecture.md. */
class DependenciesTest {
  private static final Pattern MODULE = Pattern.compile(".*/([a-z-]+)/target/.*");
  private static final String BEAM = "org.apache.beam..";
  private static final String GRPC = "io.grpc..";
  private static final String GOOGLE = "com.google.api..";
  private static final String DUCKDB = "org.duckdb..";
  private static final String HADOOP = "org.apache.hadoop..";

  /** A module, the modules below it, and the large libraries that it may call itself. */
  private record Rule(String module, List<String> below, List<String> libraries) {}

  private static final List<Rule> TABLE =
      List.of(
          new Rule("copybook-layout", List.of(), List.of()),
          new Rule("file-store", List.of("copybook-layout"), List.of()),
          new Rule("masking", List.of("file-store"), List.of()),
          new Rule("copybook-core", List.of("masking"), List.of()),
          new Rule("formats", List.of("copybook-core"), List.of(HADOOP)),
          new Rule("copybook-transforms", List.of("copybook-core"), List.of(BEAM)),
          new Rule("run-protocol", List.of("file-store"), List.of()),
          new Rule("google-clients", List.of("run-protocol"), List.of(GOOGLE)),
          new Rule(
              "warehouse", List.of("formats", "google-clients"), List.of(GOOGLE, GRPC, DUCKDB)),
          new Rule("databases", List.of("warehouse"), List.of(GOOGLE)),
          new Rule("ibmi-journal", List.of("databases"), List.of(GOOGLE)),
          new Rule(
              "pipelines", List.of("copybook-transforms", "ibmi-journal"), List.of(BEAM, GOOGLE)),
          new Rule("uploader-zos", List.of("google-clients", "masking"), List.of(GOOGLE)),
          new Rule("bqsh", List.of("uploader-zos", "formats"), List.of(GOOGLE)),
          new Rule("cli", List.of("pipelines", "bqsh"), List.of(BEAM, GOOGLE)));

  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(
              place ->
                  !place.matches(Pattern.compile(".*(/testkit/|/test-classes/|-tests\\.jar).*")))
          .importPackages("io.zferry");

  private static String moduleOf(JavaClass type) {
    Matcher place =
        MODULE.matcher(type.getSource().map(source -> source.getUri().toString()).orElse(""));
    return type.getPackageName().startsWith("io.zferry") && place.matches() ? place.group(1) : "";
  }

  private static Stream<String> reach(String module) {
    return Stream.concat(
        Stream.of(module),
        TABLE.stream()
            .filter(rule -> rule.module.equals(module))
            .flatMap(rule -> rule.below.stream())
            .flatMap(DependenciesTest::reach));
  }

  private static JavaClasses classesOf(String module) {
    return CLASSES.that(DescribedPredicate.describe(module, type -> moduleOf(type).equals(module)));
  }

  static List<Rule> table() {
    return TABLE;
  }

  @ParameterizedTest
  @MethodSource("table")
  void aModuleUsesOnlyWhatIsBelowIt(Rule rule) {
    JavaClasses classes = classesOf(rule.module);
    Set<String> used =
        classes.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .map(Dependency::getTargetClass)
            .map(DependenciesTest::moduleOf)
            .filter(module -> !module.isEmpty())
            .collect(Collectors.toSet());

    assertThat(used).isNotEmpty().isSubsetOf(reach(rule.module).toList());
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(BEAM, GRPC, GOOGLE, DUCKDB, HADOOP)
                .filter(library -> !rule.libraries.contains(library))
                .toArray(String[]::new))
        .check(classes);
  }

  @Test
  void theManualShowsTheSameTable() throws IOException {
    List<String> lines = Files.readAllLines(Path.of("../docs/architecture.md"));
    for (Rule rule : TABLE) {
      assertThat(lines)
          .filteredOn(line -> line.startsWith("| `" + rule.module + "` |"))
          .singleElement()
          .satisfies(
              line ->
                  assertThat(
                          line.substring(line.lastIndexOf('|', line.length() - 2))
                              .replace("|", "")
                              .strip())
                      .isEqualTo(String.join(", ", rule.below)));
    }
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.zferry.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void layoutsNeedTheJdkAlone() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("io.zferry..", "java..", "org.jspecify..")
        .check(classesOf("copybook-layout"));
  }
}

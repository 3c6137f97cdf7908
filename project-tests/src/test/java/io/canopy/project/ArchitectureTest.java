package io.canopy.project;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleName;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.simpleNameStartingWith;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the arrows that docs/architecture.md draws. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("jmh_generated"))
          .importPackages("io.canopy");

  private static final String[] CORE = {"io.canopy.filter..", "io.canopy.routing.."};

  private static final Set<String> API =
      Set.of(
          "io.canopy.filter",
          "io.canopy.routing",
          "io.canopy.routing.bus",
          "io.canopy.routing.thin",
          "io.canopy.format",
          "io.canopy.broker",
          "io.canopy.nats");

  @Test
  void theArrowsBetweenModulesPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("filter")
        .definedBy("io.canopy.filter..")
        .layer("routing")
        .definedBy("io.canopy.routing..")
        .layer("format")
        .definedBy("io.canopy.format..")
        .layer("broker")
        .definedBy("io.canopy.broker..")
        .layer("nats")
        .definedBy("io.canopy.nats..")
        .layer("kafka")
        .definedBy("io.canopy.kafka..")
        .layer("sandbox")
        .definedBy("io.canopy.sandbox..")
        .layer("cli")
        .definedBy("io.canopy.cli..")
        .layer("bench")
        .definedBy("io.canopy.bench..")
        .whereLayer("filter")
        .mayNotAccessAnyLayer()
        .whereLayer("routing")
        .mayOnlyAccessLayers("filter")
        .whereLayer("format")
        .mayOnlyAccessLayers("filter")
        .whereLayer("broker")
        .mayOnlyAccessLayers("filter", "routing", "format")
        .whereLayer("nats")
        .mayOnlyAccessLayers("filter", "routing")
        .whereLayer("kafka")
        .mayOnlyAccessLayers("filter", "routing", "format")
        .whereLayer("sandbox")
        .mayNotAccessAnyLayer()
        .whereLayer("cli")
        .mayOnlyAccessLayers("filter", "routing", "format", "broker")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .check(CODE);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("io.canopy.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void noTwoTopLevelClassesShareAName() {
    assertThat(
            CODE.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.endsWith("-info")))
        .contains("Filter", "Broker", "BenchmarkCommand")
        .doesNotHaveDuplicates();
  }

  @Test
  void theCoreNeedsOnlyGuavaFastutilAndJSpecify() {
    classes()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "io.canopy..",
            "java..",
            "com.google.common..",
            "it.unimi.dsi.fastutil..",
            "org.jspecify..")
        .check(CODE);
  }

  @Test
  void theCoreKnowsNoFilesOrSocketsAndStartsNoThread() {
    noClasses()
        .that()
        .resideInAnyPackage(CORE)
        .should()
        .dependOnClassesThat()
        .haveNameMatching("java\\.(nio\\.(file|channels)\\..*|io\\.File.*|net\\..*(Socket|URL).*)")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Executors.class)
        .orShould()
        .callMethod(Thread.class, "start")
        .check(CODE);
  }

  @Test
  void theApiNamesOnlyItsOwnTypesAndTheJdks() {
    List<String> packages =
        CODE.stream()
            .filter(type -> API.contains(type.getPackageName()) && isVisible(type))
            .flatMap(ArchitectureTest::typesInSignatures)
            .map(type -> type.getBaseComponentType().getPackageName())
            .filter(name -> !name.startsWith("java."))
            .distinct()
            .toList();

    assertThat(packages).contains("io.canopy.filter").isSubsetOf(API);
  }

  @Test
  void otherModulesSeeOnlyTheInternalViewOfFilters() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.canopy.filter..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.canopy.filter.selector", "io.canopy.filter.logic")
        .check(CODE);
  }

  @Test
  void theWriterOfPostgreSqlNeedsOnlyWhatAUserHas() {
    classes()
        .that()
        .haveSimpleNameStartingWith("PostgreSql")
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(
                    "java..", "com.google.common..", "org.jspecify..", "io.canopy.filter")
                .or(simpleNameStartingWith("PostgreSql"))
                .or(simpleName("CustomTarget")))
        .check(CODE);
  }

  private static boolean isVisible(JavaClass type) {
    return type.getModifiers().contains(JavaModifier.PUBLIC)
        && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
  }

  /** Returns the supertypes of a type, and the types in its public and protected members. */
  private static Stream<JavaClass> typesInSignatures(JavaClass type) {
    Set<JavaModifier> shown = Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED);
    return Streams.concat(
        type.getAllRawSuperclasses().stream(),
        type.getAllRawInterfaces().stream(),
        type.getMembers().stream()
            .filter(member -> !Collections.disjoint(member.getModifiers(), shown))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream()));
  }
}

package io.zferry.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.zferry.benchmarks.beam.EmptyPipeline;
import io.zferry.benchmarks.beam.RowsPipeline;
import io.zferry.benchmarks.workload.Dataset;
import io.zferry.benchmarks.workload.Workload;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The command lines that are timed. */
record Programs(String launcher, String zferryClasspath, String cobrixClasspath) {
  static final String TABLE = "records";

  /** What Spark's own launcher opens on Java 17, as far as this job needs it. */
  private static final List<String> SPARK_OPENS =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private static final String CLASSPATH = System.getProperty("java.class.path");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  List<String> convert(Dataset dataset, Format format, Path output) {
    return zferry(
        dataset,
        "convert",
        dataset.glob(),
        "--output",
        output.toString(),
        "--format",
        format.label());
  }

  List<String> load(Dataset dataset, Path database) {
    return zferry(
        dataset, "load", dataset.glob(), "--warehouse", database.toString(), "--table", TABLE);
  }

  List<String> show(Dataset dataset) {
    return zferry(dataset, "show", dataset.files().get(0).toString(), "--format", "jsonl");
  }

  List<String> export(Dataset dataset, Path input, Path output) {
    return zferry(dataset, "export", "--input", input.toString(), "--output", output.toString());
  }

  /** DuckDB's own import of a folder of Parquet. */
  static List<String> bareImport(Path parquet, Path database) {
    List<String> command = plainJava(CLASSPATH, BareImport.class);
    Collections.addAll(command, parquet.toString(), database.toString());
    return command;
  }

  List<String> rows(Dataset dataset) {
    List<String> command = plainJava(onZferrysJars(), RowsPipeline.class);
    Collections.addAll(command, dataset.glob(), dataset.copybook().toString());
    dataset.options().ifPresent(file -> command.add(file.toString()));
    return command;
  }

  /** With the jars that zferry runs on, whose file systems and options Beam finds and loads. */
  List<String> emptyPipeline() {
    return plainJava(onZferrysJars(), EmptyPipeline.class);
  }

  private String onZferrysJars() {
    return CLASSPATH.split(File.pathSeparator)[0] + File.pathSeparator + zferryClasspath;
  }

  /** The programs of a checkout that its launcher has built. */
  static Programs of(Path checkout) throws IOException {
    Path root = checkout.toAbsolutePath();
    return new Programs(
        root.resolve("zferry").toString(),
        Files.readString(root.resolve("cli/target/classpath"), UTF_8).strip(),
        "");
  }

  /** With only those of Beam's jars that the DirectRunner needs. */
  static List<String> bareEmptyPipeline() {
    return plainJava(CLASSPATH, EmptyPipeline.class);
  }

  List<String> cobrix(Dataset dataset, Path output) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx4g", "-XX:+UseParallelGC"));
    SPARK_OPENS.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    Collections.addAll(command, "-cp", cobrixClasspath, "io.zferry.benchmarks.cobrix.CobrixToOrc");
    Collections.addAll(
        command, dataset.data().toString(), output.toString(), "copybook=" + dataset.copybook());
    command.addAll(cobrixOptions(dataset.workload()));
    return command;
  }

  /**
   * As Cobrix's README advises. Of these code pages it has only 037, and takes a class for others.
   */
  private static List<String> cobrixOptions(Workload workload) {
    List<String> options = new ArrayList<>(List.of("string_trimming_policy=right"));
    options.add(
        workload.codePage().equals("037")
            ? "ebcdic_code_page=cp037"
            : "ebcdic_code_page_class=io.zferry.benchmarks.cobrix.CodePage" + workload.codePage());
    options.add("record_format=" + (workload.isVariable() ? "V" : "F"));
    if (workload.isVariable()) {
      Collections.addAll(
          options,
          "is_rdw_big_endian=true",
          "is_rdw_part_of_record_length=true",
          "variable_size_occurs=true");
    }
    if (!workload.overlays().isEmpty()) {
      options.add("segment_field=" + workload.selector());
      workload
          .overlays()
          .forEach(
              (value, overlay) ->
                  options.add("redefine-segment-id-map:" + value + "=" + overlay + " => " + value));
    }
    return options;
  }

  private List<String> zferry(Dataset dataset, String... arguments) {
    List<String> command = new ArrayList<>(List.of(launcher));
    Collections.addAll(command, arguments);
    command.addAll(dataset.readingArguments());
    return command;
  }

  private static List<String> plainJava(String classpath, Class<?> main) {
    return new ArrayList<>(List.of(JAVA, "-cp", classpath, main.getName()));
  }
}

package io.zferry.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.zferry.cli.report.ReportedFiles.Asked;
import io.zferry.error.ControlCharacters;
import io.zferry.error.ZferryException;
import io.zferry.files.FileStores;
import io.zferry.print.Wording;
import io.zferry.run.json.StoredFiles;
import io.zferry.run.json.StoredJson;
import io.zferry.run.stats.Comparison;
import io.zferry.run.stats.ExportStats;
import io.zferry.run.stats.FailedRun;
import io.zferry.run.stats.NightStats;
import io.zferry.run.stats.RunStats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The report of one run, made from its sidecar and its rejects file alone. */
public final class RunReport {
  /** How many rejected records a report shows, unless it is told otherwise. */
  public static final int USUAL_EXAMPLES = 50;

  private static final String ENDING = ".report.html";
  private static final int MOST_BYTES = 1 << 28;

  private final ReportedFiles files;
  private final Page page;

  /**
   * Reads a run's files.
   *
   * @param name its stats file, table or output folder, or null for the only run in this folder
   * @param examples the most rejected records to show
   */
  public RunReport(@Nullable String name, int examples) throws IOException {
    files = name == null ? ReportedFiles.here() : ReportedFiles.named(name);
    try {
      page = read(files, examples);
    } catch (DateTimeException | JsonParseException damaged) {
      throw new ZferryException(
          ZferryException.Kind.SETUP,
          files.sidecar() + " is damaged, or is not the stats file of a run.",
          damaged);
    }
  }

  private static Page read(ReportedFiles files, int examples) throws IOException {
    String title = FileStores.nameOf(files.stem());
    if (files.sidecar().endsWith(Comparison.SUFFIX)) {
      return ComparisonText.page(StoredFiles.required(Comparison.class, files.sidecar()), examples);
    } else if (files.sidecar().endsWith(NightStats.SUFFIX)) {
      return NightPage.of(title, StoredFiles.required(NightStats.class, files.sidecar()), examples);
    }
    Optional<FailedRun> failed = StoredFiles.read(FailedRun.class, files.failure());
    Optional<byte[]> sidecar =
        files.asked() == Asked.FAILED
            ? Optional.empty()
            : FileStores.read(files.sidecar(), MOST_BYTES);
    if (sidecar.isEmpty()) {
      return FailurePage.of(title, failed.orElseThrow(), examples);
    }
    JsonElement json = JsonParser.parseString(new String(sidecar.get(), UTF_8));
    if (json.isJsonObject() && json.getAsJsonObject().has("dataset")) {
      if (failed.isPresent() && files.asked() == Asked.LATEST) {
        return FailurePage.of(title, failed.get(), examples);
      }
      ExportStats stats = StoredJson.read(ExportStats.class, files.sidecar(), sidecar.get());
      return ExportPage.of(
          title, stats, RejectCounts.beside(files.sidecar(), stats.rejectsFile(), examples));
    }
    if (!json.isJsonObject() || !json.getAsJsonObject().has("recordsRead")) {
      throw new JsonParseException("no counts");
    }
    RunStats stats = StoredJson.read(RunStats.class, files.sidecar(), sidecar.get());
    Optional<FailedRun> later =
        failed.filter(
            run ->
                !run.runKey().equals(stats.runKey())
                    && Instant.parse(run.finishedAt()).isAfter(Instant.parse(stats.finishedAt())));
    if (later.isPresent() && files.asked() == Asked.LATEST) {
      return FailurePage.of(title, later.get(), examples);
    }
    List<String> notices =
        later
            .map(
                run ->
                    "A later run failed, at "
                        + Wording.time(run.finishedAt())
                        + ". Its report comes from "
                        + files.failure()
                        + ".")
            .stream()
            .toList();
    return LoadPage.of(
        title, stats, RejectCounts.beside(files.sidecar(), stats.rejectsFile(), examples), notices);
  }

  public String html() {
    return Html.of(page);
  }

  /** The verdict in a line, and anything that qualifies it. */
  public List<String> verdict() {
    return Stream.concat(Stream.of(page.verdict().heading() + "."), page.notices().stream())
        .map(ControlCharacters::of)
        .toList();
  }

  /**
   * Writes the page, and returns its path.
   *
   * @param output a file or a folder. With none, the page goes beside a local sidecar, or else into
   *     the working folder
   */
  public String write(@Nullable String output) throws IOException {
    String name = FileStores.nameOf(files.stem()) + ENDING;
    String path;
    if (output == null) {
      path = FileStores.isLocal(files.stem()) ? files.stem() + ENDING : name;
    } else if (output.isEmpty() || output.endsWith("/")) {
      path = output + name;
    } else {
      path =
          FileStores.isLocal(output) && Files.isDirectory(Path.of(output))
              ? output + "/" + name
              : output;
    }
    if (!path.matches("(?is).*\\.html?") && ReportedFiles.exists(path)) {
      throw ZferryException.setup(
          "%s exists, and is not an .html file. Choose another name with --output.", path);
    }
    FileStores.of(path).replace(path, html().getBytes(UTF_8), true);
    return path;
  }
}
